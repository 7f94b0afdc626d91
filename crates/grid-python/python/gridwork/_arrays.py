"""Grids of numbers, on their way to the library."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Grid: TypeAlias = NDArray[Any]

# A block stays in the cache while it is converted and scanned.
CELLS_PER_BLOCK = 1 << 15
# The cells that a heat map shows on each side of its tiles, and the most that it shows in all.
MARGIN = 6
MOST_CELLS_DRAWN = 200 * 200


def as_grid(values: ArrayLike) -> Grid:
    """The same memory, if it is an array already."""
    grid = values if isinstance(values, np.ma.MaskedArray) else np.asarray(values)
    if grid.dtype.kind not in "biuf":
        raise TypeError(f"a grid holds real numbers, not {grid.dtype}")
    if grid.ndim != 2:
        raise ValueError(f"a grid has two dimensions, not {grid.ndim}")
    return grid


def floats(grid: Grid) -> NDArray[np.float64]:
    """With NaN for a masked cell. Every integer within the library's limit is exact."""
    return np.require(
        np.ma.filled(grid.astype(np.float64, copy=False), np.nan), requirements=["C", "A"]
    )


def blocks(grid: Grid) -> Iterator[NDArray[np.int64] | NDArray[np.float64]]:
    """A few rows at a time, so that the grid is never copied whole."""
    rows = max(1, CELLS_PER_BLOCK // max(1, grid.shape[1]))
    is_integral = np.can_cast(grid.dtype, np.int64) and not np.ma.isMaskedArray(grid)
    for top in range(0, len(grid), rows):
        block = grid[top : top + rows]
        yield np.require(block, np.int64, ["C", "A"]) if is_integral else floats(block)


def heat_map(grid: Grid, tiles: Sequence[Sequence[Sequence[int]]], caption: str) -> str | None:
    """The tiles and the cells around them as SVG, unless those are too many."""
    cells = np.array([cell for tile in tiles for cell in tile] or [(0, 0)])
    top, left = np.maximum(cells.min(axis=0) - MARGIN, 0).tolist()
    bottom, right = (cells.max(axis=0) + MARGIN + 1).tolist()
    part = grid[top:bottom, left:right]
    if part.size > MOST_CELLS_DRAWN:
        return None
    moved = [[(row - top, column - left) for row, column in tile] for tile in tiles]
    return _native.heat_map(floats(part), (top, left), moved, caption)
