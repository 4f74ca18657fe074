"""Where the network's nodes and edges go, and what lies under a click."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ann.arrays import Floats, Ints
from ann.explanation.selection import Selection
from ann.figures.kit.marks import Size
from ann.figures.kit.windows import GAP, hidden_by, windows

BIAS = -1  # the sender of a bias's edge
TIGHTEST_ROW, LOOSEST_ROW = 24, 76
NUMBER_WIDTH = 46
BIAS_ROW, BIAS_WIDTH = 26, 28
ONE_LINE_HEADING = 150  # the pitch of columns at which a layer's controls fit on one line
ONE_LINE, TWO_LINES = 26, 42
TARGET_WIDTH, S_WIDTH = 56, 66


@dataclass(frozen=True, eq=False)
class Column:
    x: float
    shown: tuple[int, ...]
    places: Floats  # the y of each entry in `shown`
    neurons: Ints  # `shown` without its gaps
    y: Floats
    row_pitch: float


@dataclass(frozen=True, eq=False)
class Edges:
    """Every drawn weight and bias, layer by layer: from neuron j to neuron i of layer k."""

    k: Ints
    i: Ints
    j: Ints
    ends: Floats  # four rows: x, y, to_x, to_y


@dataclass(frozen=True, eq=False)
class Layout:
    columns: tuple[Column, ...]
    edges: Edges
    pitch: float
    top: float  # below the layers' controls
    bias_y: float
    node_width: float
    node_height: float
    map_width: float  # of the response map at a node's left; 0 without
    fits_maps: bool
    has_S_column: bool

    @property
    def is_crowded(self) -> bool:
        """Whether each layer's controls take two lines."""
        return self.top == TWO_LINES

    @property
    def target_x(self) -> float:
        return self.columns[-1].x + self.node_width / 2 + TARGET_WIDTH / 2 + 4

    def selection_at(self, x: float, y: float) -> Selection | None:
        for k, column in enumerate(self.columns):
            place = int(np.abs(column.places - y).argmin())
            dx, dy = abs(column.x - x), abs(column.places[place] - y)
            if dx <= self.node_width / 2 + 2 and dy <= self.node_height / 2 + 2:
                return Selection("neuron", k, hidden_by(column.shown, place))

        start, end = self.edges.ends[:2].T, self.edges.ends[2:].T
        along, point = end - start, np.array([x, y]) - start
        share = np.clip((point * along).sum(axis=1) / (along * along).sum(axis=1), 0, 1)
        distance = np.linalg.norm(point - share[:, None] * along, axis=1)
        nearest = int(distance.argmin())
        if distance[nearest] > 8:
            return None
        k, i, j = (int(index[nearest]) for index in (self.edges.k, self.edges.i, self.edges.j))
        return Selection("bias", k, i) if j == BIAS else Selection("weight", k, i, j)


@lru_cache(maxsize=64)
def graph_layout(
    sizes: tuple[int, ...], size: Size, selection: Selection | None, names: float, maps: bool
) -> Layout:
    """`names` is the width of the inputs' names, and `maps` asks for room for response maps."""
    is_roomy = (size.width - 160 - names) / (len(sizes) - 1) >= ONE_LINE_HEADING
    top = ONE_LINE if is_roomy else TWO_LINES
    height = size.height - top - BIAS_ROW
    shown = windows(sizes, int(height // TIGHTEST_ROW), selection)
    tightest = min(height / max(map(len, shown)), LOOSEST_ROW)
    node_height = min(tightest - 3, max(tightest - 20, 26), 44 if maps else 32)

    fits_maps = size.width / len(sizes) >= 72 + min(node_height, 32)
    map_width = node_height if maps and fits_maps else 0
    node_width = NUMBER_WIDTH + (map_width - 2 if map_width else 6 * is_roomy)
    has_S_column = is_roomy and height / len(shown[-1]) < node_height + 18
    left = max(names + node_width / 2 + 8, 38)
    right = size.width - node_width / 2 - TARGET_WIDTH - S_WIDTH * has_S_column - 6
    xs = np.linspace(left, right, len(sizes)).tolist()
    columns = tuple(_column(x, row, top, height) for x, row in zip(xs, shown, strict=True))

    bias_y = size.height - BIAS_ROW / 2 - 1
    edges = _edges(columns, node_width, bias_y)
    pitch = xs[1] - xs[0]
    return Layout(
        columns,
        edges,
        pitch,
        top,
        bias_y,
        node_width,
        node_height,
        map_width,
        fits_maps,
        has_S_column,
    )


def _column(x: float, shown: tuple[int, ...], top: float, height: float) -> Column:
    pitch = min(height / len(shown), LOOSEST_ROW)
    places = top + height / 2 + (np.arange(len(shown)) - (len(shown) - 1) / 2) * pitch
    places -= 7 * (pitch >= 44)  # leave room for an S under the last node
    real = np.array(shown) != GAP
    return Column(x, shown, places, np.array(shown)[real], places[real], pitch)


def _edges(columns: tuple[Column, ...], node_width: float, bias_y: float) -> Edges:
    parts = []
    for k, (senders, receivers) in enumerate(pairwise(columns), start=1):
        j, i = np.meshgrid(np.append(senders.neurons, BIAS), receivers.neurons)
        y, to_y = np.meshgrid(np.append(senders.y, bias_y), receivers.y)
        x = senders.x + np.where(j == BIAS, BIAS_WIDTH, node_width) / 2
        to_x = receivers.x - node_width / 2
        parts.append(np.stack(np.broadcast_arrays(k, i, j, x, y, to_x, to_y)).reshape(7, -1))
    table = np.hstack(parts)
    k_of, i_of, j_of = table[:3].astype(np.int64)
    return Edges(k_of, i_of, j_of, table[3:])
