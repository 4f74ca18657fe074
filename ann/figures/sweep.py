"""A sweep: a dot for every run's last loss, with the median and the spread at each value."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ann.figures.kit import charts
from ann.figures.kit.charts import Figure, Part
from ann.figures.kit.marks import Size
from ann.figures.kit.palette import Palette
from ann.figures.kit.scales import label, round_up
from ann.lab.sweep_plan import CHOICES
from ann.lab.sweep_result import Outcome, Row, Sweep, value_name
from ann.text import Words

# The axis reaches this far from the pass mark at most, so that one wild run squashes no others.
FURTHEST_BELOW, FURTHEST_ABOVE = 1e-9, 1e3
COLUMN = 0.6  # the share of a value's room that its dots take
LANE = 0.15  # the share of the height that is kept for diverged runs
SYMBOLS = {"learned": "circle", "unlearned": "circle-open", "diverged": "x-thin-open"}


class Dot(NamedTuple):
    number: int  # the place in `Sweep.outcomes`, which a click hands back
    x: float
    y: float
    outcome: Outcome


def sweep_figure(
    sweep: Sweep, on_stage: Outcome | None, palette: Palette, words: Words, size: Size
) -> Figure:
    y_axis, floor, ceiling, lane = _loss_axis(sweep, palette, words, size)

    def height(loss: float) -> float:
        return lane if loss == math.inf else min(max(loss, floor), ceiling)

    placed = [pair for place, row in enumerate(sweep.rows) for pair in _side_by_side(place, row)]
    dots = [Dot(n, x, height(outcome.loss), outcome) for n, (x, outcome) in enumerate(placed)]
    traces = [
        _spreads([[*map(height, row.spread)] for row in sweep.rows], palette, words),
        _medians(sweep.setting, [height(row.median) for row in sweep.rows], palette, words),
        _pass_mark(sweep, palette, words),
    ]
    by_fate = ([dot for dot in dots if dot.outcome.fate == fate] for fate in SYMBOLS)
    traces += [_runs(alike, palette, words) for alike in by_fate if alike]
    traces += [_ring(dot, palette, words) for dot in dots if dot.outcome is on_stage]
    return charts.figure(
        traces,
        palette,
        size,
        charts.Margins(left=84, top=36, bottom=76),
        xaxis=_value_axis(sweep, palette, words),
        yaxis=y_axis,
        showlegend=True,
        legend=charts.LEGEND_ABOVE,
    )


def _loss_axis(
    sweep: Sweep, palette: Palette, words: Words, size: Size
) -> tuple[Part, float, float, float]:
    """Return the axis, its lowest and highest loss, and the height for diverged runs."""
    losses = [outcome.loss for outcome in sweep.outcomes if outcome.fate != "diverged"]
    mark = sweep.pass_mark
    lowest, highest = min([mark, *losses]), max([mark, *losses])
    least, most = max(lowest / 1.3, mark * FURTHEST_BELOW), min(highest, mark * FURTHEST_ABOVE)
    axis = charts.log_axis(least, 1.3 * most, size.height // 50, **charts.grid(palette))
    axis["title"] = {"text": words("sweep.loss_axis", epochs=sweep.epochs)}

    floor, ceiling = 10.0 ** axis["range"][0], round_up(1.3 * most)
    lane = ceiling * (ceiling / floor) ** (LANE / 2)
    values, texts = axis["tickvals"], axis["ticktext"]  # from the top down
    if lowest < floor:
        values[-1], texts[-1] = floor, f"≤ {label(floor)}"
    if highest > ceiling:
        values[0], texts[0] = ceiling, f"≥ {label(ceiling)}"
    if len(losses) < len(sweep.outcomes):
        axis["range"][1] += LANE * math.log10(ceiling / floor)
        axis |= {"tickvals": [lane, *values], "ticktext": ["∞", *texts]}
    return axis, floor, ceiling, lane


def _side_by_side(place: int, row: Row) -> list[tuple[float, Outcome]]:
    """Give each seed its own x, so that runs with the same loss can be told apart and clicked."""
    count = len(row.outcomes)
    xs = place + COLUMN * ((np.arange(count) + 0.5) / count - 0.5)
    return list(zip(xs.tolist(), row.outcomes, strict=True))


def _value_axis(sweep: Sweep, palette: Palette, words: Words) -> Part:
    texts = []
    for row in sweep.rows:
        failed = words("sweep.failed", failed=row.failed, runs=len(row.outcomes))
        name = f"<b>{value_name(sweep.setting, row.value, words)}</b>"
        under = _tinted(failed, palette.warning if row.failed else palette.muted)
        texts.append(f"{_tinted(name, palette.text)}<br>{under}")
    title = {"text": words(f"sweep.setting.{sweep.setting}"), "standoff": 8}
    places: list[float] = list(range(len(texts)))
    return charts.axis(-0.5, len(texts) - 0.5, places, texts, title=title)


def _spreads(spreads: Sequence[Sequence[float]], palette: Palette, words: Words) -> Part:
    x: list[float | None] = []
    y: list[float | None] = []
    for place, (low, high) in enumerate(spreads):
        left, right = place - 0.55 * COLUMN, place + 0.55 * COLUMN
        x += [left, right, right, left, left, None]
        y += [low, low, high, high, low, None]
    boxes = charts.line(x, y, palette.plus, words("sweep.column.spread"), width=0)
    return _unclickable(boxes) | {"fill": "toself", "fillcolor": palette.plus, "opacity": 0.2}


def _medians(setting: str, medians: list[float], palette: Palette, words: Words) -> Part:
    name = words("sweep.column.median")
    if setting not in CHOICES:
        return _unclickable(charts.line(list(range(len(medians))), medians, palette.text, name))
    # Names have no order, so nothing joins them.
    ends = (-0.55 * COLUMN, 0.55 * COLUMN, math.nan)
    x = np.add.outer(np.arange(len(medians)), ends).ravel()
    return _unclickable(charts.line(x, np.repeat(medians, len(ends)), palette.text, name))


def _pass_mark(sweep: Sweep, palette: Palette, words: Words) -> Part:
    x, y = [-0.5, len(sweep.rows) - 0.5], [sweep.pass_mark] * 2
    name = words("sweep.pass_mark")
    return _unclickable(charts.line(x, y, palette.warning, name, width=1, dash="dash"))


def _runs(dots: Sequence[Dot], palette: Palette, words: Words) -> Part:
    """Return the dots of runs that met the same fate."""
    numbers, x, y, outcomes = zip(*dots, strict=True)
    fate = outcomes[0].fate
    colour = palette.plus if fate == "learned" else palette.warning
    edge = {"width": 0 if fate == "learned" else 1.8}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": words(f"sweep.fate.{fate}"),
        "x": list(x),
        "y": list(y),
        "customdata": list(numbers),
        "hovertext": [describe(outcome, words) for outcome in outcomes],
        "hoverinfo": "text",
        "marker": {"symbol": SYMBOLS[fate], "size": 8, "color": colour, "line": edge},
        "cliponaxis": False,
    }


def _ring(dot: Dot, palette: Palette, words: Words) -> Part:
    ring = _unclickable(charts.line([dot.x], [dot.y], palette.accent, words("sweep.on_stage")))
    marker = {"symbol": "circle-open", "size": 18, "color": palette.accent, "line": {"width": 3}}
    return ring | {"mode": "markers", "marker": marker, "cliponaxis": False}


def describe(outcome: Outcome, words: Words) -> str:
    key: str = outcome.fate
    if key != "diverged" and outcome.test_loss is not None:
        key += "_with_test"
    return words(
        f"sweep.outcome.{key}",
        seed=outcome.seed,
        loss=outcome.loss,
        test_loss=outcome.test_loss,
        update=outcome.updates + 1,
    )


def _unclickable(trace: Part) -> Part:
    return trace | {"hoverinfo": "skip", "hovertemplate": ""}


def _tinted(text: str, colour: str) -> str:
    return f'<span style="color:{colour}">{text}</span>'
