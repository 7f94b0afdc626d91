"""What the questions give. In a notebook, those that have a picture show it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import MOST_CELLS_DRAWN, Grid, heat_map
from ._settings import flag, whole

# Exact terms grow without end, so that a long list of them would not fit the memory.
MOST_EXACT_TERMS = 10_000


class Piece(NamedTuple):
    """A tile on a board. Each of its cells is an index into the board's array."""

    name: str
    cells: tuple[tuple[int, ...], ...]


class Tiling:
    """Tiles that lie on a board. `print` draws it in text.

    >>> from gridwork import tilings
    >>> tiling = next(tilings(["#.", ".."]))
    >>> tiling.pieces
    (Piece(name='L3', cells=((0, 1), (1, 0), (1, 1))),)
    >>> tiling.to_array().tolist()
    [[-1, 0], [0, 0]]
    """

    def __init__(self, native: _native.Tiling) -> None:
        self._native = native

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """In the reading order of their first cells."""
        pieces = self._native.pieces()
        return tuple(Piece(name, tuple(map(tuple, cells))) for name, cells in pieces)

    def to_array(self) -> NDArray[np.int32]:
        """The index in `pieces` of the piece on each cell, and -1 where there is none."""
        array = np.full(self._native.shape(), -1, np.int32)
        for index, piece in enumerate(self.pieces):
            for cell in piece.cells:
                array[cell] = index
        return array

    def letters(self) -> str:
        """The board with a letter on each piece, as `placed=True` reads it."""
        return self._native.letters()

    def svg(self, *, labels: bool = False) -> str:
        """Its picture. With `labels`, each piece has its name on it."""
        return self._native.svg(flag("labels", labels))

    def _repr_svg_(self) -> str | None:
        return self.svg() if np.prod(self._native.shape()) <= MOST_CELLS_DRAWN else None

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"<Tiling of {len(self.pieces)} pieces>"


class Challenge(NamedTuple):
    """The pieces that a player is given, and their one completion."""

    given: Tiling
    solution: Tiling

    def _repr_svg_(self) -> str | None:
        return self.given._repr_svg_()


@dataclass(frozen=True)
class Packing:
    """Tiles that fit together, and their total `value`. No packing is worth more than `bound`."""

    value: float
    bound: float
    tiling: Tiling
    _grid: Grid | None = field(default=None, repr=False, compare=False)

    @property
    def optimal(self) -> bool:
        """Whether it is proved to be a best packing. Without a time limit it always is."""
        return self.value == self.bound

    def _repr_svg_(self) -> str | None:
        if self._grid is None:
            return self.tiling._repr_svg_()
        tiles = [piece.cells for piece in self.tiling.pieces]
        return heat_map(self._grid, tiles, f"total {self.value}")


@dataclass(frozen=True)
class Placement:
    """A tile on a grid. Its `sum` is an `int` unless the grid has a fraction."""

    sum: float
    name: str
    cells: tuple[tuple[int, int], ...]
    _grid: Grid = field(repr=False, compare=False)

    def _repr_svg_(self) -> str | None:
        return heat_map(self._grid, [self.cells], f"{self.name}, sum {self.sum:.16g}")


class Estimate(NamedTuple):
    """What a count would take. `log_count` is the decimal logarithm of a rough count, if known."""

    log_count: float | None
    seconds: float
    bytes: float
    fits: bool


class Recurrence:
    """`a(n) = c[0] a(n-1) + c[1] a(n-2) + ...` for `n >= holds_from`, where `c` is `coefficients`.

    The generating function is `numerator` over `denominator`, with the constant terms first.
    """

    coefficients: list[int]
    numerator: list[int]
    denominator: list[int]
    holds_from: int

    def __init__(self, native: _native.Recurrence) -> None:
        self._native = native
        self.coefficients, self.numerator, self.denominator = native.polynomials()
        self.holds_from = native.holds_from()

    def terms(self, count: int) -> list[int]:
        """The first terms, from `a(0)`; at most 10,000 of them."""
        return self._native.terms(whole("count", count, 0, MOST_EXACT_TERMS))

    def term(self, n: int, *, modulo: int | None = None) -> int:
        """`a(n)`. From 10,000 on it needs a `modulo`, and then takes any `n` below 2**64."""
        if modulo is None:
            return self.terms(whole("with no modulo, n", n, 0, MOST_EXACT_TERMS - 1) + 1)[-1]
        return self._native.term_modulo(whole("n", n, 0), whole("modulo", modulo))

    def __repr__(self) -> str:
        return f"Recurrence(coefficients={self.coefficients}, holds_from={self.holds_from})"
