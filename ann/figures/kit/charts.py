"""What all the Plotly figures share.

A figure is a plain dict, as `plotly.graph_objects.Figure` takes it. Building that class would
cost more than a whole frame, so it is the tests that validate each figure through it.
"""

import math
from html import escape
from typing import Any, NamedTuple

from ann.figures.kit.marks import FONT_SIZE, Size
from ann.figures.kit.palette import Palette
from ann.figures.kit.scales import HUGE, TINY, label, round_up, ticks

Figure = dict[str, Any]
Part = dict[str, Any]  # a trace, an axis or a shape

APART = {"ticklabelstandoff": 3}  # keeps the two axes' labels clear of each other
LEGEND_ABOVE = {
    "orientation": "h",
    "y": 1.01,
    "yanchor": "bottom",
    "itemclick": False,
    "itemdoubleclick": False,
}
FONT = '"Source Sans", sans-serif'


class Margins(NamedTuple):
    left: int = 54
    right: int = 18
    top: int = 8
    bottom: int = 44


def figure(
    traces: list[Part], palette: Palette, size: Size, margins: Margins, **layout: Any
) -> Figure:
    left, right, top, bottom = margins
    shared = {
        "width": size.width,
        "height": size.height,
        "margin": {"l": left, "r": right, "t": top, "b": bottom, "autoexpand": False},
        "font": {"family": FONT, "size": FONT_SIZE, "color": palette.muted},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
        "dragmode": False,
        "hoverlabel": {"font": {"family": FONT, "size": FONT_SIZE}},
    }
    return {"data": traces, "layout": shared | layout}


def axis(low: float, high: float, values: list[float], texts: list[str], **more: Any) -> Part:
    """Return an axis with nothing left for Plotly to work out, which keeps redrawing quick."""
    fixed = {"type": "linear", "range": [low, high], "fixedrange": True, "zeroline": False}
    return fixed | {"tickvals": values, "ticktext": texts, "showgrid": False} | APART | more


def linear_axis(low: float, high: float, most_ticks: int, **more: Any) -> Part:
    values = ticks(low, high, most_ticks)
    return axis(low, high, values, [label(value) for value in values], **more)


def log_axis(least: float, most: float, most_ticks: int, **more: Any) -> Part:
    """Span whole powers of ten, at least two, so that a flat curve looks flat."""
    top = math.log10(round_up(min(max(most, TINY), HUGE)))
    bottom = min(math.floor(math.log10(min(max(least, TINY), HUGE))), math.floor(top) - 2)
    every = math.ceil((top - bottom) / max(most_ticks, 1))
    values = [10.0**power for power in range(math.floor(top), bottom - 1, -every)]
    return axis(bottom, top + 0.02, values, [label(v) for v in values], type="log", **more)


def time_axis(now: float, title: str, size: Size) -> Part:
    """Run from 0 to the next round number, so that the curve grows into a still frame."""
    end = round_up(max(now, 1))
    titled = {"text": title, "standoff": 0, "font": {"size": FONT_SIZE}}
    return linear_axis(0, end, min(max(size.width // 70, 2), int(end)), title=titled)


def grid(palette: Palette) -> Part:
    return {"showgrid": True, "gridcolor": palette.grid}


def line(x: Any, y: Any, colour: str, name: str, **style: Any) -> Part:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "name": escape(name),
        "line": {"color": colour, "width": 2.5} | style,
        "hovertemplate": "%{x:,.6~g}: %{y:.4g}",
    }


def outline(left: float, right: float, top: float, bottom: float, palette: Palette) -> Part:
    """Return the frame around a selection."""
    line = {"color": palette.accent, "width": 3}
    return {"type": "rect", "x0": left, "x1": right, "y0": top, "y1": bottom, "line": line}
