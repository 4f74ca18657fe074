"""Pictures over the plane of two inputs: the decision map, and each neuron's response."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ann.arrays import Floats, Ints
from ann.data.dataset import Dataset, class_of
from ann.data.prepare import even_sample
from ann.figures.effort import picture_inputs
from ann.figures.kit import palette
from ann.figures.kit.axes import Axes, Span, span_of
from ann.figures.kit.marks import Boxes, Drawing, Images, Size
from ann.figures.kit.palette import ACCENT, PANEL, TEXT, Inks
from ann.figures.kit.scales import drawable
from ann.figures.names import shown
from ann.figures.scene import Scene
from ann.run import Run

MOST_POINTS = 500
BEHIND_POINTS = 0.62  # the map's strength, which leaves full colour to the data


def is_plane(data: Dataset) -> bool:
    """A single sample, as in an exercise, spans no plane worth drawing."""
    return data.X.shape[1] == 2 and len(data) > 1


def map_axes(scene: Scene, size: Size) -> Axes:
    return Axes.within(size, *spans(scene.run), square=True)


def map_drawing(scene: Scene, size: Size) -> Drawing:
    """Colour the plane by the output, or by the selected hidden neuron, under the data."""
    data, hard = scene.run.data, scene.options.hard_boundary
    axes = map_axes(scene, size)
    side = _side(scene, most=128 if hard else 56)
    x_name, y_name = map(shown, data.input_names)
    k, i = scene.neuron
    if scene.selection and scene.selection.kind == "neuron" and k < scene.record.K:
        Y = scene.run.forward(lattice(spans(scene.run), min(side, 48))).Y[k][i]
        cells = _response_inks(scene, k, Y[None], BEHIND_POINTS)
        symbol = scene.named(scene.notation.Y, k)
        y_name += "   " + scene.words("views.response_of", symbol=symbol, neuron=i + 1)
    else:
        outputs = drawable(scene.run.predict(lattice(spans(scene.run), side)))
        cells = target_inks(data, outputs, BEHIND_POINTS, hard).reshape(1, side, side)
    return [
        *axes.frame(x_name, y_name),
        Images(*axes.centre, axes.width, axes.height, cells, smooth=True),
        *data_points(scene, axes, data.X),
        ring(axes.x(scene.inputs[0]), axes.y(scene.inputs[1])),
    ]


def responses(scene: Scene, neurons: Sequence[Ints], pixels: float) -> Inks:
    """Return a small map for each of these neurons of each layer."""
    side = _side(scene, most=min(int(pixels / 1.6), 28))
    Y = scene.run.forward(lattice(spans(scene.run), side)).Y
    return np.concatenate([_response_inks(scene, k, Y[k][some]) for k, some in enumerate(neurons)])


def data_points(scene: Scene, axes: Axes, where: Floats) -> Drawing:
    """Draw the training rows, and on request the test rows with a dark edge."""
    prepared, data = scene.run.prepared, scene.run.data
    drawing: Drawing = []
    radius = 7 if len(data) <= 20 else 3.2 if axes.width < 350 else 4.5
    for rows, edge in [(prepared.train_rows, PANEL), (prepared.test_rows, TEXT)]:
        if edge == PANEL or scene.options.test_points:
            few = some_of(rows)
            inks = target_inks(data, data.T[few])
            is_square = (class_of(data.T[few]) == 0) & bool(data.classes)  # colour is not enough
            x, y, side = axes.x(where[few, 0]), axes.y(where[few, 1]), 2 * radius - is_square
            drawing.append(Boxes(x, y, side, side, inks, edge, rounding=radius * ~is_square))
    return drawing


def some_of(rows: Ints) -> Ints:
    """Return no more rows than a picture can tell apart."""
    return rows.take(even_sample(len(rows), MOST_POINTS))


def ring(x: Floats, y: Floats) -> Boxes:
    """Mark the sample of this step."""
    return Boxes(x, y, 19, 19, stroke=ACCENT, stroke_width=3, rounding=9.5)


def target_inks(data: Dataset, rows: Floats, strength: float = 1, hard: bool = False) -> Inks:
    """Colour outputs or targets: by class and certainty, or by the first value."""
    if data.classes > 2 or (data.classes and rows.shape[1] == 2):
        ranked = np.sort(rows, axis=1)
        lead = 1.0 if hard else np.minimum(ranked[:, -1] - ranked[:, -2], 1)
        return palette.of_class(class_of(rows), strength * lead)
    low, high = (0.0, 1.0) if data.classes else span_of(data.T[:, 0], margin=0)
    share = np.clip(2 * (rows[:, 0] - low) / (high - low) - 1, -1, 1)
    return palette.signed(strength * (np.sign(share) if hard else share))


@lru_cache(maxsize=8)
def lattice(spans: tuple[Span, Span], side: int) -> Floats:
    """Return the centres of a picture's cells, row by row from the top."""
    centres = (np.arange(side) + 0.5) / side
    (left, right), (bottom, top) = spans
    x, y = np.meshgrid(left + centres * (right - left), top - centres * (top - bottom))
    return np.column_stack([x.ravel(), y.ravel()])


def spans(run: Run) -> tuple[Span, Span]:
    data = run.experiment.dataset  # without the user's own points, so the frame stands still
    margin = 0.3 if len(data) <= 20 else 0.06
    return span_of(data.X[:, 0], margin), span_of(data.X[:, 1], margin)


def _side(scene: Scene, most: int) -> int:
    return min(max(math.isqrt(picture_inputs(scene.run, scene.hurried)), 12), most)


def _response_inks(scene: Scene, k: int, Y: Floats, strength: float = 1) -> Inks:
    """Colour each neuron's row of outputs. A sigmoid's are taken from ½, where it decides."""
    Y, side = drawable(Y), math.isqrt(Y.shape[1])
    if scene.record.activations.get(k) in ("sigmoid", "softmax"):
        Y = 2 * Y - 1
    limit = np.maximum(np.abs(Y).max(axis=1, keepdims=True), 1)
    return palette.signed(strength * Y / limit).reshape(-1, side, side)
