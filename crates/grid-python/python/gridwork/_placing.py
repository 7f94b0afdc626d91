"""The best placements of one tile, and the best packings of several."""

from collections.abc import Mapping
from datetime import timedelta
from numbers import Real
from typing import Unpack, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import as_grid, blocks, floats
from ._results import Packing, Placement, Tiling
from ._settings import Board, Checked, Settings, TileSettings, flag, optional, puzzle, whole

LONGEST_TIME_LIMIT = 1e9


def best(
    grid: ArrayLike,
    *,
    top: int = 1,
    min: bool = False,
    disjoint: bool = False,
    **settings: Unpack[TileSettings],
) -> list[Placement]:
    """The `top` placements of a tile that cover the largest sums, or with `min` the smallest.

    The tiles are the tetrominoes unless given. None covers NaN or a masked cell, and the list is
    empty if none fits. With `disjoint`, no placement overlaps a better one.

    >>> best([[1, 9, 2], [8, 7, 6]])
    [Placement(sum=30, name='T4', cells=((0, 1), (1, 0), (1, 1), (1, 2)))]
    """
    array = as_grid(grid)
    ranking = _native.best(
        blocks(array),
        array.shape[1],
        Checked(settings, TileSettings),
        whole("top", top),
        flag("min", min),
        flag("disjoint", disjoint),
    )
    return [Placement(total, name, tuple(cells), array) for total, name, cells in ranking]


def pack(
    board: Board,
    *,
    value: Mapping[str, int] | None = None,
    weighted: bool = False,
    copies: int | None = None,
    time_limit: float | timedelta | None = None,
    **settings: Unpack[Settings],
) -> Packing:
    """The most valuable tiles that fit together. A tile is worth its area, or its `value`.

    >>> pack("10x10", tiles="T4").value
    96

    With `weighted`, the board is a grid of numbers, and a tile is worth the cells that it covers.
    `copies` then lays exactly so many. After `time_limit` seconds it gives the best so far.

    >>> pack([[3, 4, 4, 3, -9]], tiles="I2", weighted=True, copies=2).value
    14
    """
    limit = _duration(time_limit)
    if settings.get("gaps"):
        raise ValueError("gaps does not go with pack, which leaves cells empty in any case")
    if not flag("weighted", weighted):
        if copies is not None:
            raise ValueError("copies needs weighted=True")
        total, bound, tiling = _native.pack(puzzle(board, settings), _values(value), limit)
        return Packing(total, bound, Tiling(tiling))

    if value is not None or settings.get("wrap") is not None:
        raise ValueError("value and wrap do not go with weighted")
    grid = floats(as_grid(cast(ArrayLike, board)))
    question = puzzle(~np.isnan(grid), settings)
    found = _native.pack_weighted(question, grid, optional("copies", copies), limit)
    return Packing(found[0], found[1], Tiling(found[2]), grid)


def _values(values: Mapping[str, int] | None) -> list[tuple[str, int]]:
    if values is not None and not isinstance(values, Mapping):
        raise TypeError(f"value maps tiles to integers, and is not {type(values).__name__}")
    return [(tile, whole("a value", worth, 1, 2**32 - 1)) for tile, worth in (values or {}).items()]


def _duration(limit: object) -> timedelta | None:
    if limit is None:
        return None
    seconds = limit.total_seconds() if isinstance(limit, timedelta) else limit
    if not isinstance(seconds, Real):
        raise TypeError(f"time_limit is a number of seconds, not {type(limit).__name__}")
    if not 0 <= float(seconds) <= LONGEST_TIME_LIMIT:
        raise ValueError(f"time_limit is from 0 to {LONGEST_TIME_LIMIT:.0f} seconds")
    return timedelta(seconds=float(seconds))
