"""The loss curve, with the test loss and any pinned runs beside it."""

import numpy as np

from ann.arrays import Floats
from ann.core.curves import thin
from ann.figures.kit import charts
from ann.figures.kit.charts import Figure, Part
from ann.figures.kit.marks import Size, cut
from ann.figures.kit.scales import TINY, drawable, round_up
from ann.figures.scene import Scene
from ann.figures.trends import ROWS
from ann.run import Run

KEY_WIDTH = 110  # pixels


def loss_figure(scene: Scene, size: Size) -> Figure:
    run, palette, words, per = scene.run, scene.palette, scene.words, scene.options.loss_per
    stretches, room = size.width // 2, size.width - 100
    x, y = _curve(run, per, stretches)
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
            charts.line(*_curve(other, per, stretches), colour, cut(name, room), width=width - 0.5)
        )

    # After going back, what lies ahead stays in view. A blow-up there must not flatten the rest.
    highest = max(trace["y"].max(initial=0) for trace in traces)
    if scene.furthest > run.updates:
        faded = charts.line(
            *_curve(run, per, stretches, scene.furthest), palette.plus, "", width=width
        )
        traces.append(faded | {"opacity": 0.25, "showlegend": False})

    now = run.updates / run.updates_per_epoch * per_epoch
    dot = charts.line([now], drawable(np.array([scene.survey.loss])), palette.accent, "")
    dot |= {"mode": "markers", "marker": {"size": 9}, "showlegend": False, "cliponaxis": False}
    traces.append(dot)

    losses = np.concatenate([trace["y"] for trace in traces])
    highest = max(highest, dot["y"][0])
    most_ticks, grid = size.height // 50, charts.grid(palette)
    if scene.options.loss_axis == "log":
        least = float(np.min(losses, where=losses > 0, initial=1.0))
        y_axis = charts.log_axis(least, highest, most_ticks, **grid)
        for trace in traces:  # a loss of exactly 0 lies on the floor
            trace["y"] = np.maximum(trace["y"], 10.0 ** y_axis["range"][0])
    else:
        y_axis = charts.linear_axis(0, round_up(max(highest, TINY)), most_ticks, **grid)

    end = max(trace["x"][-1] for trace in traces if len(trace["x"]))
    x_axis, is_high = charts.time_axis(end, words(f"views.{per}"), size), _ends_high(traces, y_axis)
    if scene.test_survey and not scene.pinned:
        dot |= _key(dot, scene, (x_axis, y_axis), size, is_high)
    corner = {"x": 0.03, "y": 0.01} if is_high else {"x": 1, "y": 1, "xanchor": "right"}
    return charts.figure(
        traces,
        palette,
        size,
        charts.Margins(),
        xaxis=x_axis,
        yaxis=y_axis,
        showlegend=bool(scene.pinned),
        legend=corner | {"bgcolor": f"{palette.panel}c0", "itemclick": False},
    )


def _ends_high(traces: list[Part], y_axis: Part) -> bool:
    """Whether a curve ends in the top third. If none does, the key has room at the top right."""
    low, high = y_axis["range"]
    mark = low + 2 * (high - low) / 3
    last = max(trace["y"][-1] for trace in traces if len(trace["y"]))
    return bool(last > (10**mark if y_axis["type"] == "log" else mark))


def _key(dot: Part, scene: Scene, axes: tuple[Part, Part], size: Size, is_low: bool) -> Part:
    """Let the dot's trace name the two curves, which is much quicker to draw than a legend."""
    palette, (x_axis, y_axis) = scene.palette, axes
    low, high = y_axis["range"]
    shares = np.array([38, 18]) / size.height
    heights = low + (high - low) * (shares if is_low else 1 - shares[::-1])
    x = 0 if is_low else x_axis["range"][1] * (1 - KEY_WIDTH / size.width)
    return {
        "x": [*dot["x"], x, x],
        "y": np.append(dot["y"], 10**heights if y_axis["type"] == "log" else heights),
        "mode": "markers+text",
        "marker": {"size": [9, 0, 0], "color": palette.accent, "opacity": 1, "line": {"width": 0}},
        "text": ["", "  ━ " + scene.words("views.training"), "  ─ " + scene.words("views.test")],
        "textposition": "middle right",
        "textfont": {"color": [palette.accent, palette.plus, palette.muted]},
        "hoverinfo": "skip",
        "hovertemplate": "",
    }


def _curve(run: Run, per: str, stretches: int, updates: int = 0) -> tuple[Floats, Floats]:
    """Return a line through the highest and the lowest loss of each stretch: no spike is lost.

    It reaches to the present, or to a later number of updates that the run has gone back from.
    """
    tally, updates = run.engine.tally, max(updates, run.updates)
    if per == "epoch":
        ends, lowest, highest = thin(tally.per_epoch, updates // run.updates_per_epoch, stretches)
    else:
        ends, lowest, highest = thin(tally.per_update, updates, stretches)
    return np.repeat(ends, 2).astype(float), drawable(np.column_stack([highest, lowest]).ravel())


def _test_loss(run: Run) -> Floats:
    return np.array([run.survey(test=True, most=ROWS).loss])
