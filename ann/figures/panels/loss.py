"""The loss curve, with the test loss and any pinned runs beside it."""

import numpy as np

from ann.arrays import Floats
from ann.figures.kit import charts
from ann.figures.kit.charts import Figure, Part
from ann.figures.kit.marks import Size, cut
from ann.figures.kit.scales import TINY, drawable, round_up
from ann.figures.scene import Scene
from ann.figures.trends import ROWS
from ann.run import Run


def loss_figure(scene: Scene, size: Size) -> Figure:
    run, palette, words, per = scene.run, scene.palette, scene.words, scene.options.loss_per
    stretches, room = size.width // 2, size.width - 100
    x, y = curve(run, per, stretches)
    width = 2.5 if per == "epoch" else 1.2
    own = words("views.this_run", label=scene.label) if scene.pinned else words("views.training")
    traces = [charts.line(x, y, palette.plus, cut(own, room), width=width)]

    per_epoch = 1 if per == "epoch" else run.updates_per_epoch
    if scene.test_survey:
        epochs, losses = scene.trends.series(run, "test loss", _test_loss)
        name = words("views.test")
        traces.append(charts.line(epochs * per_epoch, losses[:, 0], palette.muted, name, width=1.5))
    for (name, other), colour in zip(scene.pinned, palette.others, strict=False):
        traces.append(
            charts.line(*curve(other, per, stretches), colour, cut(name, room), width=width - 0.5)
        )

    now = run.updates / run.updates_per_epoch * per_epoch
    dot = charts.line([now], drawable(np.array([scene.survey.loss])), palette.accent, "")
    dot |= {"mode": "markers", "marker": {"size": 9}, "showlegend": False, "cliponaxis": False}
    traces.append(dot)

    losses = np.concatenate([trace["y"] for trace in traces])
    most_ticks, grid = size.height // 50, charts.grid(palette)
    if scene.options.loss_axis == "log":
        least = float(np.min(losses, where=losses > 0, initial=1.0))
        y_axis = charts.log_axis(least, losses.max(), most_ticks, **grid)
        for trace in traces:  # a loss of exactly 0 lies on the floor
            trace["y"] = np.maximum(trace["y"], 10.0 ** y_axis["range"][0])
    else:
        y_axis = charts.linear_axis(0, round_up(max(losses.max(), TINY)), most_ticks, **grid)

    if scene.test_survey and not scene.pinned:
        dot |= _with_key(dot, scene, y_axis, size)

    end = max(trace["x"][-1] for trace in traces if len(trace["x"]))
    return charts.figure(
        traces,
        palette,
        size,
        charts.Margins(),
        xaxis=charts.time_axis(end, words(f"views.{per}"), size),
        yaxis=y_axis,
        showlegend=bool(scene.pinned),
        legend={"x": 0.03, "y": 0.01, "bgcolor": f"{palette.panel}c0", "itemclick": False},
    )


def _with_key(dot: Part, scene: Scene, y_axis: Part, size: Size) -> Part:
    """Let the dot's trace name the two curves, which is much quicker to draw than a legend."""
    palette, (low, high) = scene.palette, y_axis["range"]
    heights = low + (high - low) * np.array([38, 18]) / size.height
    return {
        "x": [*dot["x"], 0, 0],
        "y": np.append(dot["y"], 10**heights if y_axis["type"] == "log" else heights),
        "mode": "markers+text",
        "marker": {"size": [9, 0, 0], "color": palette.accent, "opacity": 1, "line": {"width": 0}},
        "text": ["", "  ━ " + scene.words("views.training"), "  ─ " + scene.words("views.test")],
        "textposition": "middle right",
        "textfont": {"color": [palette.accent, palette.plus, palette.muted]},
        "hoverinfo": "skip",
        "hovertemplate": "",
    }


def curve(run: Run, per: str, stretches: int) -> tuple[Floats, Floats]:
    """Return a line through the highest and the lowest loss of each stretch: no spike is lost."""
    ends, lowest, highest = run.losses("epoch" if per == "epoch" else "update", stretches)
    return np.repeat(ends, 2).astype(float), drawable(np.column_stack([highest, lowest]).ravel())


def _test_loss(run: Run) -> Floats:
    return np.array([run.survey(test=True, most=ROWS).loss])
