"""Packs every layer's W | b onto one grid of square cells, because one trace draws fastest."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ann.explanation.selection import Selection
from ann.figures.kit.marks import Size
from ann.figures.kit.windows import GAP, hidden_by, windows

SMALLEST_CELL, LARGEST_CELL = 6, 46
TITLE_HEIGHT, TITLE_WIDTH = 20, 46
SCALE_WIDTH = 62  # the colour scale and its labels
BLOCK_GAP = 12


@dataclass(frozen=True)
class Block:
    """One layer: W, an empty column, then b."""

    k: int
    top: int
    left: int
    rows: tuple[int, ...]  # the receiving neurons
    columns: tuple[int, ...]  # the sending ones

    @property
    def bias_column(self) -> int:
        return self.left + len(self.columns) + 1

    @property
    def is_abbreviated(self) -> bool:
        return GAP in self.rows or GAP in self.columns


@dataclass(frozen=True)
class Grid:
    cell: int  # pixels
    rows: int
    columns: int
    blocks: tuple[Block, ...]

    def selection_at(self, x: float, y: float) -> Selection | None:
        row, column = int(y // self.cell), int(x // self.cell)
        for block in self.blocks:
            if 0 <= row - block.top < len(block.rows):
                i = hidden_by(block.rows, row - block.top)
                if column == block.bias_column:
                    return Selection("bias", block.k, i)
                if 0 <= column - block.left < len(block.columns):
                    j = hidden_by(block.columns, column - block.left)
                    return Selection("weight", block.k, i, j)
        return None


@lru_cache(maxsize=64)
def heatmap_grid(sizes: tuple[int, ...], size: Size, selection: Selection | None) -> Grid:
    """Show as many neurons as fit at all, in the largest cells that then fit."""
    rooms = sorted({min(max(sizes), room) for room in (128, 64, 48, 32, 24, 16, 12, 8, 6, 5)})
    tries = (
        _pack(windows(sizes, room, selection), size, cell)
        for room in reversed(rooms)
        for cell in range(LARGEST_CELL, SMALLEST_CELL - 1, -1)
    )
    best = next((grid for grid in tries if _fits(grid, size)), None)
    if best is None:
        return _pack(windows(sizes, 5, selection), size, 4)
    # One row of layers reads better than two, and is worth somewhat smaller cells.
    shown = (best.blocks[0].columns, *(block.rows for block in best.blocks))
    smaller = (
        _pack(shown, size, cell) for cell in range(best.cell, max(best.cell * 2 // 3, 8), -1)
    )
    return next((grid for grid in smaller if grid.blocks[-1].top == grid.blocks[0].top), best)


def _pack(shown: tuple[tuple[int, ...], ...], size: Size, cell: int) -> Grid:
    """Lay the blocks out as words on a page, and centre the page."""
    columns = (size.width - SCALE_WIDTH) // cell
    title, gap = math.ceil(TITLE_HEIGHT / cell), math.ceil(BLOCK_GAP / cell)
    shelves: list[list[tuple[int, int]]] = [[]]  # of (k, width)
    for k, (senders, _) in enumerate(pairwise(shown), start=1):
        width = max(len(senders) + 2, math.ceil(TITLE_WIDTH / cell)) + gap
        if shelves[-1] and sum(used for _, used in shelves[-1]) + width > columns:
            shelves.append([])
        shelves[-1].append((k, width))

    heights = [title + max(len(shown[k]) for k, _ in shelf) for shelf in shelves]
    widest = max(sum(width for _, width in shelf) for shelf in shelves)
    top, blocks = max((size.height // cell - sum(heights)) // 2, 0), []
    for shelf, height in zip(shelves, heights, strict=True):
        lefts = np.cumsum([max(columns - widest, 0) // 2 + gap, *(width for _, width in shelf)])
        for (k, _), left in zip(shelf, lefts.tolist(), strict=False):
            blocks.append(Block(k, top + title, left, shown[k], shown[k - 1]))
        top += height
    return Grid(cell, top, max(columns, widest), tuple(blocks))


def _fits(grid: Grid, size: Size) -> bool:
    return (
        grid.rows * grid.cell <= size.height - 4
        and grid.columns * grid.cell <= size.width - SCALE_WIDTH
    )
