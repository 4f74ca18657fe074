"""What the network answers, in the ways that suit its data."""

from collections.abc import Callable

import numpy as np

from ann.arrays import Floats
from ann.data.dataset import class_of
from ann.figures.effort import picture_inputs
from ann.figures.kit import palette
from ann.figures.kit.axes import Axes, span_of
from ann.figures.kit.marks import Boxes, Drawing, Lines, Path, Size, Texts, cut, dots, text_width
from ann.figures.kit.palette import ACCENT, MUTED, OUTLINE, PANEL, PLUS, TEXT
from ann.figures.kit.scales import drawable
from ann.figures.names import class_names, shown
from ann.figures.panels import plane
from ann.figures.panels.pictures import image_drawing, is_picture
from ann.figures.panels.warp import warp_drawing
from ann.figures.scene import Scene
from ann.run import Run

LARGEST_TABLE = 12
MOST_CLASSES = 20


def output_views(run: Run) -> list[str]:
    """Return the views that suit a run, the best first."""
    data, inputs = run.data, run.data.X.shape[1]
    is_small = max(data.T.shape) <= LARGEST_TABLE
    suits = {
        "curve": inputs == 1 and len(data) > 1,
        "map": plane.is_plane(data),
        "table": is_small,
        "confusion": 0 < data.classes <= MOST_CLASSES and not is_small,
        "image": is_picture(data),
        "fit": not 0 < data.classes <= MOST_CLASSES and not is_small,
        "hidden": len(run.experiment.hidden) > 0 and len(data) > 1,
        "over_time": True,
    }
    return [view for view, it_does in suits.items() if it_does]


def output_view(scene: Scene) -> str:
    views = output_views(scene.run)
    return scene.options.output if scene.options.output in views else views[0]


def input_axes(scene: Scene, size: Size) -> Axes | None:
    """Return the axes of the map or the curve, where a click stands for an input."""
    axes = {"map": plane.map_axes, "curve": _curve_axes}.get(output_view(scene))
    return axes(scene, size) if axes else None


def _curve_axes(scene: Scene, size: Size) -> Axes:
    data = scene.run.experiment.dataset
    return Axes.within(size, span_of(data.X, 0.05), span_of(data.T, 0.2))


def _curve(scene: Scene, size: Size) -> Drawing:
    """Draw the fitted curve of each output through the data."""
    run, axes = scene.run, _curve_axes(scene, size)
    x = np.linspace(*axes.x_span, min(max(picture_inputs(run, scene.hurried), 40), 160))
    drawing = axes.frame(shown(run.data.input_names[0]), shown(run.data.target_names[0]))
    tested = plane.some_of(run.prepared.test_rows if scene.options.test_points else np.arange(0))
    for rows, fill, edge in (
        (plane.some_of(run.prepared.train_rows), OUTLINE, PANEL),
        (tested, PANEL, TEXT),
    ):
        for T in run.data.T[rows].T[: palette.HUES]:
            drawing.append(dots(axes.x(run.data.X[rows, 0]), axes.y(T), 4, fill, edge))
    for i, Y in enumerate(run.predict(x[:, None]).T[: palette.HUES]):
        drawing.append(Path(axes.x(x), axes.y(Y), int(palette.of_class(i + 1))))
    answer = (
        run.predict(scene.inputs[None])[0, 0] if scene.row is None else run.data.T[scene.row, 0]
    )
    return [*drawing, plane.ring(axes.x(scene.inputs[0]), axes.y(answer))]


def _table(scene: Scene, size: Size) -> Drawing:
    """Draw every output for every sample: a column per sample, as Y has it."""
    data, words = scene.run.data, scene.words
    Y = drawable(scene.run.predict(data.X).T)
    texts = [[_cell_text(value) for value in row] for row in Y.tolist()]
    rows, columns = ([str(n + 1) for n in range(count)] for count in Y.shape)
    shares = Y / max(float(np.abs(data.T).max()), 1)
    is_ahead = scene.phase.kind == "update" and not scene.hurried  # of the Y in the graph
    titles = words("views.sample"), words("views.output_after" if is_ahead else "views.output")
    return _cells(size, shares, texts, rows, columns, titles, scene.row)


def _cell_text(value: float) -> str:
    """Write hundredths as .97, which fits a small cell."""
    text = f"{value:.2f}" if abs(value) < 0.995 else f"{value:.1f}" if abs(value) < 100 else "…"
    return text.replace("0.", ".", abs(value) < 0.995).replace("-", "−")


def _confusion(scene: Scene, size: Size) -> Drawing:
    """Count the samples by true and by predicted class: the test rows, if there are any."""
    survey, names = scene.test_survey or scene.survey, class_names(scene.run.data)
    counts = np.zeros((len(names), len(names)))
    np.add.at(counts, (class_of(survey.T.T), class_of(survey.Y[survey.K].T)), 1)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    shares = np.where(np.eye(len(names)), shares, -np.sqrt(shares))
    texts = [[f"{count:.0f}" if count else "" for count in row] for row in counts.tolist()]
    true = scene.words("views.true_test" if scene.test_survey else "views.true")
    return _cells(size, shares, texts, names, names, (scene.words("views.predicted"), true), None)


def _cells(
    size: Size,
    shares: Floats,
    texts: list[list[str]],
    rows: list[str],
    columns: list[str],
    titles: tuple[str, str],
    marked: int | None,
) -> Drawing:
    margin = min(max(map(text_width, rows)), size.width / 4) + 16
    room = size.width - margin - 8, size.height - 58
    width = min(room[0] / len(columns), 72)
    height = min(room[1] / len(rows), width * 1.1)
    left, top = (
        margin + (room[0] - width * len(columns)) / 2,
        20 + (room[1] - height * len(rows)) / 2,
    )
    xs, ys = (
        left + (np.arange(len(columns)) + 0.5) * width,
        top + (np.arange(len(rows)) + 0.5) * height,
    )
    x, y = (grid.ravel() for grid in np.meshgrid(xs, ys))
    fill, bottom = palette.signed(shares.ravel()), top + height * len(rows)
    fitting = [t if len(t) * 6.6 <= width and height >= 15 else "" for row in texts for t in row]
    drawing: Drawing = [
        Boxes(x, y, width - 1, height - 1, fill),
        Texts(x, y, fitting, palette.legible_on(fill)),
        Texts(left - 6, ys, [cut(name, margin - 8) for name in rows], MUTED, align="right"),
        Texts(xs, bottom + 11, [cut(name, width) for name in columns], MUTED),
        Texts(xs.mean(), bottom + 28, [titles[0]], MUTED),
        Texts(max(left - margin, 0) + 10, top - 11, [titles[1]], MUTED, align="left"),
    ]
    if marked is not None:
        frame = Boxes(
            xs[marked], ys.mean(), width + 1, bottom - top + 1, stroke=ACCENT, stroke_width=3
        )
        drawing.append(frame)
    return drawing


def _fit(scene: Scene, size: Size) -> Drawing:
    """Plot predicted against true. A perfect network puts every point on the diagonal."""
    run, words = scene.run, scene.words
    k, i = scene.neuron
    target = i if scene.selection and k == scene.record.K else 0
    span = span_of(run.data.T[:, target])
    axes = Axes.within(size, span, span, square=True)
    name = shown(run.data.target_names[target])
    drawing = axes.frame(words("views.true_value", name=name), words("views.predicted"))
    drawing.append(
        Lines(axes.x(span[0]), axes.y(span[0]), axes.x(span[1]), axes.y(span[1]), OUTLINE)
    )
    for survey, fill, edge in ((scene.survey, PLUS, PANEL), (scene.test_survey, PANEL, TEXT)):
        if survey and (fill == PLUS or scene.options.test_points):
            few = plane.some_of(np.arange(survey.samples))
            T, Y = (
                run.prepared.target_scaling.undo(v.T[few]) for v in (survey.T, survey.Y[survey.K])
            )
            drawing.append(dots(axes.x(T[:, target]), axes.y(Y[:, target]), 3.2, fill, edge))
    return drawing


OUTPUT_DRAWINGS: dict[str, Callable[[Scene, Size], Drawing]] = {
    "curve": _curve,
    "map": plane.map_drawing,
    "table": _table,
    "confusion": _confusion,
    "image": image_drawing,
    "fit": _fit,
    "hidden": warp_drawing,
}
