from collections.abc import Iterator
from datetime import timedelta
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from ._settings import Checked

__all__ = [
    "Listing",
    "Puzzle",
    "Recurrence",
    "Tiling",
    "best",
    "challenge",
    "count",
    "estimate",
    "explain",
    "heat_map",
    "pack",
    "pack_weighted",
    "recurrence",
    "tilings",
]

@final
class Puzzle:
    def __new__(
        cls, board: tuple[str, bytes] | tuple[tuple[int, ...], bytes], settings: Checked
    ) -> Self: ...

@final
class Tiling:
    def shape(self) -> list[int]: ...
    def pieces(self) -> list[tuple[str, list[list[int]]]]: ...
    def svg(self, labels: bool) -> str: ...
    def text(self) -> str: ...
    def letters(self) -> str: ...

@final
class Listing:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Tiling: ...

@final
class Recurrence:
    def polynomials(self) -> list[list[int]]: ...
    def holds_from(self) -> int: ...
    def terms(self, count: int) -> list[int]: ...
    def term_modulo(self, n: int, modulo: int) -> int: ...

def count(
    puzzle: Puzzle,
    terms: tuple[int, int] | None,
    modulo: int | None,
    by: str | None,
    limit: int | None,
) -> list[tuple[int | None, int | None, int]]: ...
def estimate(puzzle: Puzzle, modulo: int | None) -> tuple[float | None, float, float, bool]: ...
def tilings(puzzle: Puzzle, seed: int | None) -> Listing: ...
def explain(puzzle: Puzzle) -> str: ...
def challenge(puzzle: Puzzle, seed: int) -> tuple[Tiling, Tiling] | None: ...
def pack(
    puzzle: Puzzle, values: list[tuple[str, int]], time_limit: timedelta | None
) -> tuple[int, int, Tiling]: ...
def pack_weighted(
    puzzle: Puzzle, grid: NDArray[np.float64], copies: int | None, time_limit: timedelta | None
) -> tuple[float, float, Tiling]: ...
def recurrence(puzzle: Puzzle) -> Recurrence: ...
def best(
    blocks: Iterator[NDArray[np.int64] | NDArray[np.float64]],
    columns: int,
    settings: Checked,
    top: int,
    is_lowest: bool,
    is_disjoint: bool,
) -> list[tuple[float, str, list[tuple[int, int]]]]: ...
def heat_map(
    part: NDArray[np.float64],
    corner: tuple[int, int],
    tiles: list[list[tuple[int, int]]],
    caption: str,
) -> str: ...
