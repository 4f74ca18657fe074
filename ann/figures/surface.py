"""A slice of the loss, as a contour map or in 3-D, with the run's path on it."""

import math
from dataclasses import dataclass

import numpy as np

from ann.arrays import Floats
from ann.explanation.selection import LETTERS, Selection
from ann.figures.kit import charts
from ann.figures.kit.charts import Figure, Part
from ann.figures.kit.marks import FONT_SIZE, Size
from ann.figures.kit.palette import Palette, signed
from ann.figures.kit.scales import HUGE, TINY, label, raised, ticks
from ann.lab.surface import Surface
from ann.text import Words

BANDS = 14
LOG_FROM = 20  # the highest loss over the lowest
DEEPEST = 1e-6  # of the highest loss. A perfect fit would otherwise be a bottomless well.
HIGHEST = 1e307  # the last losses of a diverging run are about this large
LIFT = 0.02  # of the height, which keeps the path from sinking into the 3-D surface


@dataclass(frozen=True)
class Heights:
    """Takes losses to heights from 0 to 1, by their logarithms where they differ widely."""

    least: float
    most: float

    @classmethod
    def of(cls, losses: Floats) -> "Heights":
        finite = np.clip(losses[np.isfinite(losses)], TINY, HIGHEST)
        most = float(finite.max()) if len(finite) else HIGHEST
        least = max(float(finite.min(initial=most)), most * DEEPEST)
        return cls(least, max(most, least * 1.001))  # rounding errors must not look like hills

    @property
    def is_log(self) -> bool:
        return self.most > min(LOG_FROM * self.least, HUGE)

    def __call__(self, losses: Floats) -> Floats:
        losses = np.clip(losses, self.least, self.most)
        if self.is_log:
            return np.asarray(np.log(losses / self.least) / math.log(self.most / self.least))
        return (losses - self.least) / (self.most - self.least)

    def ticks(self) -> Part:
        if self.is_log:
            first, last = math.floor(math.log10(self.least)), math.ceil(math.log10(self.most))
            leads = (1, 2, 5) if last - first <= 3 else (1,)
            rounds = (lead * 10.0**power for power in range(first, last + 1) for lead in leads)
            values = [value for value in rounds if self.least <= value <= self.most]
        else:
            values = ticks(self.least, self.most, 6)
        return {"tickvals": self(np.array(values)).tolist(), "ticktext": [*map(label, values)]}


def contour_figure(surface: Surface, palette: Palette, words: Words, size: Size) -> Figure:
    heights = Heights.of(surface.losses)
    contours = _ground(surface, heights, palette) | {
        "type": "contour",
        "contours": {"start": 1 / BANDS, "end": 1 - 0.5 / BANDS, "size": 1 / BANDS},
        "line": {"color": palette.panel, "width": 0.7},
        "zmin": 0,
        "zmax": 1,
        "colorbar": heights.ticks()
        | {"title": {"text": words("surface.loss")}, "thickness": 14, "outlinewidth": 0},
    }
    x, y = surface.path.T
    path = [
        trace | {"type": "scatter", "x": x[part], "y": y[part]}
        for trace, part in _path(surface, palette, words)
    ]
    x_axis, y_axis = _axes(surface, words)
    return charts.figure(
        [contours, *path, _targets(surface, palette, words)],
        palette,
        size,
        charts.Margins(left=72, right=96, top=36, bottom=52),
        # On equal scales, downhill is at right angles to the contours.
        xaxis=x_axis | {"ticks": "", "constrain": "domain"},
        yaxis=y_axis | {"ticks": "", "constrain": "domain", "scaleanchor": "x"},
        hoverdistance=-1,  # however coarse the grid, a click finds its nearest point
        showlegend=True,
        legend=charts.LEGEND_ABOVE,
    )


def relief_figure(surface: Surface, palette: Palette, words: Words, size: Size) -> Figure:
    heights = Heights.of(surface.losses)
    levels = {"show": True, "start": 0, "end": 1, "size": 1 / BANDS, "color": palette.outline}
    still = {"highlight": False}
    relief = _ground(surface, heights, palette) | {
        "type": "surface",
        "showscale": False,
        "cmin": 0,
        "cmax": 1,
        "opacity": 0.8,
        "contours": {"x": still, "y": still, "z": levels | still},
        "lighting": {"ambient": 0.85, "diffuse": 0.3, "specular": 0},
    }
    (x, y), z = surface.path.T, heights(surface.path_losses) + LIFT
    path = [
        trace | {"type": "scatter3d", "x": x[part], "y": y[part], "z": z[part]}
        for trace, part in _path(surface, palette, words, is_solid=True)
    ]
    # A pit can hide the present point, so a pin stands in it.
    pin = charts.line(x[[-1, -1]], y[[-1, -1]], palette.accent, "", width=5)
    pin |= {"type": "scatter3d", "z": [z[-1], 1 + LIFT], "showlegend": False}
    pin |= {
        "mode": "lines+markers",
        "marker": {"size": [0, 12], "opacity": 1, "line": {"width": 0}},
    }
    z_axis = heights.ticks() | {
        "range": [0, 1 + 2 * LIFT],
        "title": {"text": words("surface.loss")},
    }
    walls = charts.grid(palette) | {"showspikes": False, "zeroline": False}
    scene: Part = {
        name: {key: axis[key] for key in z_axis} | walls
        for name, axis in zip(
            ("xaxis", "yaxis", "zaxis"), (*_axes(surface, words), z_axis), strict=True
        )
    }
    scene |= {
        "aspectratio": {"x": 1.54, "y": 1.1, "z": 0.6},
        "camera": {"eye": {"x": 0.45, "y": -1.45, "z": 1.35}, "center": {"z": -0.2}},
        "hovermode": False,
    }
    margins = charts.Margins(left=0, right=0, top=36, bottom=0)
    return charts.figure(
        [relief, *path, pin],
        palette,
        size,
        margins,
        scene=scene,
        dragmode="turntable",
        showlegend=True,
        legend=charts.LEGEND_ABOVE,
    )


def parameter_name(chosen: Selection) -> str:
    """Return W⁽²⁾[1, 3] or b⁽²⁾[1], counting from 1."""
    return f"{LETTERS[chosen.kind]}{raised(chosen.k)}{[index + 1 for index in chosen.place[1:]]}"


def axis_names(surface: Surface, words: Words) -> list[str]:
    if surface.pair:
        return [parameter_name(chosen) for chosen in surface.pair]
    return [words("surface.first_direction"), words("surface.second_direction")]


def _ground(surface: Surface, heights: Heights, palette: Palette) -> Part:
    """The loss is never negative, so it takes the blue half of the scale of every other view."""
    colours = [(0, palette.zero), (1, palette.css(signed(0.68).item()))]
    z = heights(surface.losses)
    return {"x": surface.x, "y": surface.y, "z": z, "colorscale": colours, "hoverinfo": "skip"}


def _axes(surface: Surface, words: Words) -> list[Part]:
    return [
        charts.linear_axis(
            values[0], values[-1], 7, title={"text": name, "font": {"size": FONT_SIZE + 2}}
        )
        for values, name in zip((surface.x, surface.y), axis_names(surface, words), strict=True)
    ]


def _path(
    surface: Surface, palette: Palette, words: Words, is_solid: bool = False
) -> list[tuple[Part, slice]]:
    """Return the style of each trace, and the part of the path that it shows."""

    def dot(name: str, colour: str, size: float) -> Part:
        edge = {"color": palette.panel, "width": 2}
        marker = {"color": colour, "size": size * (0.6 if is_solid else 1), "line": edge}
        return {"mode": "markers", "name": words(f"surface.{name}"), "marker": marker}

    stroke = {"color": palette.text, "width": 6 if is_solid else 2.5}
    line = {"mode": "lines", "name": words("surface.path"), "line": stroke}
    past = [(dot("start", palette.text, 12), slice(1)), (line, slice(None))]
    now = (dot("now", palette.accent, 18), slice(-1, None))
    traces = [now] if surface.share is None else [*past, now]
    return [(trace | {"hoverinfo": "skip"}, part) for trace, part in traces]


def _targets(surface: Surface, palette: Palette, words: Words) -> Part:
    """Contours cannot be clicked, so an unseen marker lies on every point of the grid."""
    x, y = (values.ravel() for values in np.meshgrid(surface.x, surface.y))
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "customdata": list(range(len(x))),
        "hovertext": [words("surface.hover", loss=loss) for loss in surface.losses.flat],
        "hoverinfo": "text",
        "marker": {"opacity": 0, "color": palette.panel},
        "showlegend": False,
    }
