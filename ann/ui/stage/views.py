"""The stage's views: which picture each one shows, and what a click there selects."""

from collections.abc import Callable, Mapping
from typing import Any

from ann.explanation.pointing import pointed
from ann.explanation.selection import Selection
from ann.explanation.style import Style
from ann.explanation.working import working
from ann.figures.kit.charts import Figure
from ann.figures.kit.marks import Drawing, Size
from ann.figures.panels import over_time
from ann.figures.panels.graph import graph_drawing, graph_selection_at
from ann.figures.panels.heatmap import heatmap_figure, weight_at
from ann.figures.panels.loss import loss_figure
from ann.figures.panels.output import OUTPUT_DRAWINGS, output_view
from ann.figures.panels.pictures import is_picture, weight_image_at, weight_images
from ann.figures.panels.signals import signal_at, signals_figure
from ann.figures.panels.tangent import has_curve, tangent_drawing
from ann.figures.scene import Scene

Picture = Drawing | Figure | str  # a str is HTML
Sizes = Mapping[str, Size]
PADDING = 4  # around the equations, whose italic letters overhang
TANGENT_SHARE = 0.32  # of the step's panel


def weights_view(scene: Scene) -> str:
    chosen = scene.options.weights
    return "value" if chosen == "images" and not is_picture(scene.run.data) else chosen


def style_of(scene: Scene, size: Size | None = None) -> Style:
    form: Any = "neuron" if scene.options.working == "neuron" else "matrix"
    width, height = (size.width - 2 * PADDING, size.height - PADDING) if size else (None, None)
    return Style(scene.words, scene.notation, scene.options.digits, form, width, height)


def _weights(scene: Scene, size: Size) -> Picture:
    if (view := weights_view(scene)) == "images":
        return weight_images(scene, size)
    return (over_time.weights_figure if view == "over_time" else heatmap_figure)(scene, size)


def _signals(scene: Scene, size: Size) -> Picture:
    is_over_time = scene.options.signals == "over_time"
    return (over_time.norms_figure if is_over_time else signals_figure)(scene, size)


def _output(scene: Scene, size: Size) -> Picture:
    if (view := output_view(scene)) == "over_time":
        return over_time.outputs_figure(scene, size)
    return OUTPUT_DRAWINGS[view](scene, size)


def _working(scene: Scene, size: Size) -> Picture:
    record, phase, selection = scene.record, scene.phase, scene.selection
    if selection and scene.options.working == "selected":
        room = Size(size.width - _tangent_size(scene, size).width, size.height)
        return pointed(record, phase, style_of(scene, room), selection, scene.sample).html()
    return working(record, phase, style_of(scene, size), selection, scene.sample).html()


def _tangent_size(scene: Scene, panel: Size) -> Size:
    is_shown = scene.options.working == "selected" and has_curve(scene) and panel.width >= 480
    return Size(int(panel.width * TANGENT_SHARE), panel.height) if is_shown else Size(0, 0)


VIEWS: dict[str, Callable[[Scene, Size], Picture]] = {
    "graph": graph_drawing,
    "output": _output,
    "loss": loss_figure,
    "weights": _weights,
    "signals": _signals,
    "working": _working,
}


def pictures(scene: Scene, sizes: Sizes, names: tuple[str, ...]) -> dict[str, tuple[Picture, Size]]:
    """Draw these views. The tangent comes with the working, whose panel it shares."""
    drawn = {name: (VIEWS[name](scene, sizes[name]), sizes[name]) for name in names}
    if "working" in names:
        size = _tangent_size(scene, sizes["working"])
        drawn["tangent"] = (tangent_drawing(scene, size) if size.width else "", size)
    return drawn


def selection_at(scene: Scene, view: str, size: Size, x: float, y: float) -> Selection | None:
    """Return what lies under a click. A chart over time leaves the selection as it is."""
    if view == "graph":
        return graph_selection_at(scene, size, x, y)
    if view == "weights" and weights_view(scene) != "over_time":
        find = weight_image_at if weights_view(scene) == "images" else weight_at
        return find(scene, size, x, y)
    if view == "signals" and scene.options.signals != "over_time":
        return signal_at(scene, size, x, y)
    return scene.selection
