"""Charts over the whole run: each layer's ‖S‖, and one neuron's weights and outputs."""

from collections.abc import Sequence

import numpy as np

from ann.arrays import Floats
from ann.figures.kit import charts
from ann.figures.kit.charts import Figure, Part
from ann.figures.kit.marks import Size
from ann.figures.kit.scales import largest, raised
from ann.figures.kit.windows import GAP, window
from ann.figures.scene import Scene
from ann.figures.trends import ROWS
from ann.run import Run

MOST_LINES = 9
LABEL_HEIGHT = 15


def norms_figure(scene: Scene, size: Size) -> Figure:
    """Chart each layer's ‖S‖, as a mean over the training rows: how fast that layer learns."""

    def norms(run: Run) -> Floats:
        return np.array(
            [np.linalg.norm(S, axis=0).mean() for S in run.survey(most=ROWS).S.values()]
        )

    epochs, rows = scene.trends.series(scene.run, "norms", norms)
    names = [f"‖{scene.named('S', k)}‖" for k in scene.W]
    least = float(np.min(rows, where=rows > 0, initial=1.0))
    y_axis = charts.log_axis(least, rows.max(), size.height // 45)
    return _lines(scene, size, epochs, np.maximum(rows, 10.0 ** y_axis["range"][0]), names, y_axis)


def weights_figure(scene: Scene, size: Size) -> Figure:
    """Chart the weights into the selected neuron, and its bias."""
    k, i = scene.neuron if scene.neuron[0] else (1, 0)
    chosen = scene.selection.j if scene.selection else 0
    sources = [j for j in window(scene.sizes[k - 1], MOST_LINES, chosen) if j != GAP]

    def weights(run: Run) -> Floats:
        return np.append(run.W[k][i, sources], run.b[k][i])

    epochs, rows = scene.trends.series(scene.run, ("weights", k, i, *sources), weights)
    names = [f"W{raised(k)} {i + 1},{j + 1}" for j in sources] + [f"b{raised(k)} {i + 1}"]
    limit = scene.scales.limit("weights over time", largest([rows]))
    return _lines(scene, size, epochs, rows, names, charts.linear_axis(-limit, limit, 4))


def outputs_figure(scene: Scene, size: Size) -> Figure:
    """Chart the selected neuron's output for the first few samples: a hidden code forming."""
    k, i = scene.neuron
    samples = scene.run.prepared.train_rows[:8]

    def outputs(run: Run) -> Floats:
        return run.forward(run.data.X[samples]).Y[k][i, :]

    epochs, rows = scene.trends.series(scene.run, ("outputs", k, i), outputs)
    limit = scene.scales.limit("outputs over time", largest([rows]))
    y_axis = charts.linear_axis(-limit if rows.min() < 0 else 0, limit, 5)
    figure = _lines(scene, size, epochs, rows, [str(row + 1) for row in samples], y_axis, top=26)
    symbol = scene.named(scene.notation.Y, k)
    title = scene.words("views.output_by_sample", symbol=symbol, neuron=i + 1)
    figure["layout"]["title"] = {"text": title, "font": {"size": 14}, "y": 1, "yanchor": "top"}
    figure["layout"]["title"]["pad"] = {"t": 4}
    return figure


def _lines(
    scene: Scene,
    size: Size,
    epochs: Floats,
    rows: Floats,
    names: Sequence[str],
    y_axis: Part,
    top: int = 8,
) -> Figure:
    """Chart a line per column, named in the right margin in the order of their last values."""
    hues = scene.palette.hues
    colours = [hues[(n + 1) % len(hues)] for n in range(len(names))]
    traces = [
        charts.line(epochs, values, colour, name, width=2)
        for values, colour, name in zip(rows.T, colours, names, strict=True)
    ]
    x_axis = charts.time_axis(epochs[-1], scene.words("views.epoch"), size)
    order = np.argsort(-rows[-1], kind="stable")
    low, high = y_axis["range"]
    # The names may reach down into the bottom margin, beside the axis's own labels.
    pitch = min(2 * LABEL_HEIGHT, (size.height - top - 14) / len(names))
    heights = high - (np.arange(len(names)) + 0.3) * pitch * (high - low) / (size.height - top - 42)
    notes = [
        {"text": names[n], "font": {"color": colours[n]}, "showarrow": False}
        | {"x": 1, "xref": "paper", "xanchor": "left", "xshift": 14}
        | {"yref": "paper", "y": (height - low) / (high - low), "yanchor": "middle"}
        for n, height in zip(order, heights.tolist(), strict=True)
    ]
    margins = charts.Margins(right=22 + 7 * max(map(len, names)), top=top)
    y_axis |= charts.grid(scene.palette)
    return charts.figure(
        traces, scene.palette, size, margins, xaxis=x_axis, yaxis=y_axis, annotations=notes
    )
