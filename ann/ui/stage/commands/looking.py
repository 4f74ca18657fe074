"""Commands that choose what to look at."""

import re

from ann.errors import InputError
from ann.explanation.selection import Selection
from ann.figures.panels.output import input_axes
from ann.ui.stage import views
from ann.ui.stage.commands.points import click_on_data
from ann.ui.stage.wire import Command
from ann.ui.typed import read_matrix, read_number
from ann.ui.viewing.viewer import Viewer

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def set_option(viewer: Viewer, command: Command) -> None:
    viewer.choose_option(command["name"], command["value"])


def deselect(viewer: Viewer, command: Command) -> None:
    viewer.select(None)


def move_selection(viewer: Viewer, command: Command) -> None:
    """Walk the graph by keyboard: across through neurons and weights, down within them."""
    across, down = ARROWS[command["value"]]
    viewer.select(_neighbour(viewer.selection, viewer.run.experiment.sizes, across, down))


def _neighbour(at: Selection | None, sizes: tuple[int, ...], across: int, down: int) -> Selection:
    if at is None:
        return Selection("neuron", 0, 0)
    kind, k, i, j = at
    if kind == "neuron":
        if across > 0 and k + 1 < len(sizes):
            return Selection("weight", k + 1, 0, i)
        if across < 0 < k:
            return Selection("weight", k, i, 0)
        return Selection("neuron", k, (i + down) % sizes[k])
    if across:
        return Selection("neuron", k, i) if across > 0 else Selection("neuron", k - 1, j)
    row = sizes[k - 1] + 1  # a neuron's weights, then its bias
    i, j = divmod((i * row + (j if kind == "weight" else row - 1) + down) % (sizes[k] * row), row)
    return Selection("weight", k, i, j) if j < row - 1 else Selection("bias", k, i)


def try_input(viewer: Viewer, command: Command) -> None:
    has_categories = any(column.categories for column in viewer.run.data.input_columns)
    if has_categories and re.search(r"[^\W\de]", command["value"], re.IGNORECASE):
        raise InputError("try_categories")
    inputs = read_matrix(viewer.words("stage.input"), command["value"]).ravel()
    if len(inputs) != (needed := viewer.run.data.X.shape[1]):
        raise InputError("input_count", given=len(inputs), needed=needed)
    viewer.begin_trial(inputs)


def end_trial(viewer: Viewer, command: Command) -> None:
    viewer.end_trial()


def point(viewer: Viewer, command: Command) -> None:
    view, scene = command["view"], viewer.scene_on_screen()
    x, y = (read_number(axis, command[axis]) for axis in "xy")
    if view != "output":
        viewer.select(views.selection_at(scene, view, viewer.sizes[view], x, y))
    elif (axes := input_axes(scene, viewer.sizes[view])) is not None:
        click_on_data(viewer, axes, x, y)


COMMANDS = (set_option, deselect, move_selection, try_input, end_trial, point)
