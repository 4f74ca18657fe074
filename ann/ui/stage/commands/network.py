"""Commands that change the network, its data or its rate."""

from ann import checks
from ann.figures.limits import MOST_NEURONS
from ann.lessons import builtin_lessons
from ann.seeds import seed_after
from ann.ui.stage.wire import Command
from ann.ui.typed import read_number, read_whole
from ann.ui.viewing.bench import RATES
from ann.ui.viewing.viewer import Viewer

LESSON = "lesson:"  # before the name of one, in the menu of data


def set_rate(viewer: Viewer, command: Command) -> None:
    name = viewer.words("stage.rate")
    viewer.change(rate=checks.positive(name, read_number(name, command["value"])))


def slide_rate(viewer: Viewer, command: Command) -> None:
    viewer.change(rate=RATES[read_whole("rate", command["value"], 0, len(RATES) - 1)])


def edit(viewer: Viewer, command: Command) -> None:
    if viewer.selection and viewer.selection.kind != "neuron":
        value = read_number(viewer.words("stage.new_value"), command["value"])
        kind = "weights" if viewer.selection.kind == "weight" else "biases"
        viewer.change(**{kind: {viewer.selection.place: value}})


def new_weights(viewer: Viewer, command: Command) -> None:
    viewer.adjust(seed=seed_after(viewer.run.experiment.seed))


def add_layer(viewer: Viewer, command: Command) -> None:
    hidden = viewer.run.experiment.hidden
    viewer.adjust(hidden=(*hidden, hidden[-1] if hidden else 3))


def remove_layer(viewer: Viewer, command: Command) -> None:
    if viewer.K > 1:
        _resize(viewer, viewer.K - 1, 0)


def resize_layer(viewer: Viewer, command: Command) -> None:
    size = read_whole(viewer.words("stage.neurons"), command["value"], 0, MOST_NEURONS)
    _resize(viewer, read_whole("layer", command["layer"], 1, viewer.K - 1), size)


def grow_layer(viewer: Viewer, command: Command) -> None:
    k = read_whole("layer", command["layer"], 1, viewer.K - 1)
    _resize(viewer, k, viewer.run.experiment.sizes[k] + {"+": 1, "-": -1}[command["value"]])


def _resize(viewer: Viewer, k: int, size: int) -> None:
    """A layer with no neurons goes, and takes its activation with it."""
    experiment = viewer.run.experiment
    hidden, activations = list(experiment.hidden), list(experiment.layer_activations)
    hidden[k - 1] = size
    if size == 0:
        del hidden[k - 1], activations[k - 1]
    viewer.adjust(hidden=hidden, activations=activations)


def set_activation(viewer: Viewer, command: Command) -> None:
    activations = list(viewer.run.experiment.layer_activations)
    activations[read_whole("layer", command["layer"], 1, viewer.K) - 1] = command["value"]
    viewer.adjust(activations=activations)


def choose_data(viewer: Viewer, command: Command) -> None:
    name = command["value"].removeprefix(LESSON)
    if command["value"].startswith(LESSON):
        viewer.open_lesson(builtin_lessons()[name], name)
    else:
        viewer.choose_data(name)


COMMANDS = (
    set_rate,
    slide_rate,
    edit,
    new_weights,
    add_layer,
    remove_layer,
    resize_layer,
    grow_layer,
    set_activation,
    choose_data,
)
