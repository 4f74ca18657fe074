"""The weight heatmaps: W and b of every layer on one scale, or their gradient, or last change."""

from functools import cache
from typing import NamedTuple
from urllib.parse import quote

import numpy as np

from ann.arrays import Floats
from ann.core.records import Layers
from ann.explanation.numbers import MINUS
from ann.explanation.selection import Selection
from ann.figures.kit import charts
from ann.figures.kit.charts import Figure, Part
from ann.figures.kit.marks import LETTER_WIDTH, Size
from ann.figures.kit.palette import Palette
from ann.figures.kit.scales import brief, drawable, label, largest, raised
from ann.figures.kit.windows import GAP
from ann.figures.panels.heatmap_layout import SCALE_WIDTH, Block, Grid, heatmap_grid
from ann.figures.scene import Scene

MOST_SIGNS = 120  # more would slow a step down
ROOM_FOR_A_SIGN, ROOM_FOR_A_NUMBER = 12, 33  # pixels
SYMBOLS = {"value": "{}", "gradient": "∂L/∂{}", "change": "Δ{}"}


class _Label(NamedTuple):
    x: float
    y: float
    text: str
    colour: str
    side: str = "middle center"


def heatmap_figure(scene: Scene, size: Size) -> Figure:
    grid, palette = heatmap_grid(scene.sizes, size, scene.selection), scene.palette
    W, b, limit = _values(scene)
    z = np.full((grid.rows, grid.columns), np.nan)
    labels, shapes = [], []
    for block in grid.blocks:
        labels += _titles(scene, block, grid)
        if block.k in W:
            _fill(z, block, W[block.k], b[block.k])
        else:
            shapes.append(_empty(block, scene))
    if grid.cell >= ROOM_FOR_A_NUMBER and not scene.hurried:
        for row, column in np.argwhere(~np.isnan(z)).tolist():
            colour = palette.panel if abs(z[row, column]) > 0.68 * limit else palette.text
            labels.append(_Label(column, row, brief(z[row, column]), colour))
    elif grid.cell >= ROOM_FOR_A_SIGN and not scene.hurried and (z < 0).sum() <= MOST_SIGNS:
        negative = np.argwhere(z < 0).tolist()  # marked, for those who see no colour
        labels += [_Label(column, row, MINUS, palette.text) for row, column in negative]

    cells: Part = {"type": "heatmap", "z": z, "xgap": 1, "ygap": 1, "hoverongaps": False}
    cells |= {"colorscale": palette.diverging, "zmin": -limit, "zmax": limit, "showscale": False}
    cells["hovertemplate"] = "%{z:.4g}<extra></extra>"
    scale, scale_labels = _colour_scale(scene, size, grid, limit)
    x, y, texts, inks, sides = zip(*labels, *scale_labels, strict=True)
    captions: Part = {"type": "scatter", "mode": "text", "x": x, "y": y, "text": texts}
    captions |= {"textfont": {"color": inks}, "textposition": sides, "hoverinfo": "skip"}
    return charts.figure(
        [cells, captions],
        palette,
        size,
        charts.Margins(0, 0, 0, 0),
        xaxis=charts.axis(-0.5, size.width / grid.cell - 0.5, [], [], visible=False),
        yaxis=charts.axis(size.height / grid.cell - 0.5, -0.5, [], [], visible=False),
        images=[scale],
        shapes=shapes + _frames(scene, grid),
    )


def weight_at(scene: Scene, size: Size, x: float, y: float) -> Selection | None:
    return heatmap_grid(scene.sizes, size, scene.selection).selection_at(x, y)


def _values(scene: Scene) -> tuple[Layers, Layers, float]:
    """Return the layers that are known by now, and the limit of their scale."""
    mode = scene.options.weights
    if mode == "gradient" and scene.step:
        W, b = scene.step.dW, scene.step.db
    elif mode == "change" and scene.last_step:
        W, b = scene.last_step.weights.change, scene.last_step.biases.change
    elif mode in ("gradient", "change"):
        W, b = {}, {}
    else:
        return scene.W, scene.b, scene.weight_limit
    slack = 1000 if scene.hurried else 12
    limit = scene.scales.limit(mode, largest([*W.values(), *b.values()]), slack)
    return {k: W[k] for k in W if mode == "change" or scene.phase.knows_S(k)}, b, limit


def _fill(z: Floats, block: Block, W: Floats, b: Floats) -> None:
    rows, columns = np.array(block.rows), np.array(block.columns)
    values = drawable(np.hstack([W[rows][:, columns], b[rows], b[rows]]))
    values[rows == GAP] = np.nan
    values[:, np.append(columns == GAP, [True, False])] = np.nan
    z[block.top : block.top + len(rows), block.left : block.bias_column + 1] = values


def _titles(scene: Scene, block: Block, grid: Grid) -> list[_Label]:
    """Name a block as fully as its width allows, and mark what it leaves out."""
    k, phase, palette = block.k, scene.phase, scene.palette
    symbol = SYMBOLS.get(scene.options.weights, "{}")
    W, b = (symbol.format(letter + raised(k)) for letter in "Wb")
    shape = f"  {scene.sizes[k]}×{scene.sizes[k - 1]}" if block.is_abbreviated else ""
    names = [f"{W} | {b}{shape}", f"{W} | {b}", f"{W} | b", W, f"W{raised(k)}"]
    room = (len(block.columns) + 2) * grid.cell + 8
    name = next((name for name in names if 0.85 * LETTER_WIDTH * len(name) <= room), names[-1])
    colour = palette.accent if phase.layer == k else palette.text
    labels = [
        _Label(block.left - 0.5, block.top - 0.5 - 10 / grid.cell, name, colour, "middle right")
    ]

    across = [block.left + n for n, j in enumerate(block.columns) if j == GAP]
    down = [block.top + n for n, i in enumerate(block.rows) if i == GAP]
    second_row = block.top + min(1, len(block.rows) - 1)
    labels += [_Label(x, second_row, "⋮", palette.muted) for x in across]
    return labels + [_Label(block.left + 1, y, "⋯", palette.muted) for y in down]


def _colour_scale(scene: Scene, size: Size, grid: Grid, limit: float) -> tuple[Part, list[_Label]]:
    """Draw the scale as a picture: Plotly's own colour bar would double the drawing time."""
    across = size.width - SCALE_WIDTH + np.array([6, 19])
    left, text = (across / grid.cell - 0.5).tolist()
    heights = (np.linspace(20, size.height - 14, 3) / grid.cell - 0.5).tolist()
    bar: Part = {"source": _gradient(scene.palette), "xref": "x", "yref": "y", "sizing": "stretch"}
    bar |= {"x": left, "y": heights[0], "sizex": 10 / grid.cell, "sizey": heights[2] - heights[0]}
    return bar, [
        _Label(text, height, label(value), scene.palette.muted, "middle right")
        for height, value in zip(heights, (limit, 0, -limit), strict=True)
    ]


@cache
def _gradient(palette: Palette) -> str:
    stops = (
        f'<stop offset="{1 - at}" stop-color="{colour}"/>' for at, colour in palette.diverging[::-1]
    )
    return "data:image/svg+xml," + quote(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1" preserveAspectRatio="none">'
        f'<linearGradient id="g" x2="0" y2="1">{"".join(stops)}</linearGradient>'
        '<rect width="1" height="1" fill="url(#g)"/></svg>'
    )


def _empty(block: Block, scene: Scene) -> Part:
    """Mark the place of values that are still to come."""
    frame = _frame(scene, block.left, block.bias_column, block.top, block.top + len(block.rows) - 1)
    return frame | {"line": {"color": scene.palette.outline, "width": 1, "dash": "dot"}}


def _frames(scene: Scene, grid: Grid) -> list[Part]:
    """Frame a weight or a bias, or a neuron's row of inputs and column of outputs."""
    if not scene.selection:
        return []
    kind, k, i, j = scene.selection
    frames = []
    if k > 0:
        block = grid.blocks[k - 1]
        row, left, right = block.top + block.rows.index(i), block.left, block.bias_column
        if kind != "neuron":
            left = right = block.left + block.columns.index(j) if kind == "weight" else right
        frames.append(_frame(scene, left, right, row, row))
    if kind == "neuron" and k < len(grid.blocks):
        block = grid.blocks[k]
        column = block.left + block.columns.index(i)
        frames.append(_frame(scene, column, column, block.top, block.top + len(block.rows) - 1))
    return frames


def _frame(scene: Scene, left: int, right: int, top: int, bottom: int) -> Part:
    return charts.outline(left - 0.5, right + 0.5, top - 0.5, bottom + 0.5, scene.palette)
