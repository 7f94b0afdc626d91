"""Counts, sequences, recurrences and estimates."""

import re
from itertools import groupby
from typing import Unpack, overload

from . import _native
from ._results import Estimate, Recurrence
from ._settings import Board, Settings, optional, puzzle, text, whole


@overload
def count(
    board: Board,
    *,
    by: None = None,
    modulo: int | None = None,
    limit: int | None = None,
    **settings: Unpack[Settings],
) -> int: ...
@overload
def count(
    board: Board, *, by: str, modulo: int | None = None, **settings: Unpack[Settings]
) -> list[int]: ...
def count(
    board: Board,
    *,
    by: str | None = None,
    modulo: int | None = None,
    limit: int | None = None,
    **settings: Unpack[Settings],
) -> int | list[int]:
    """The number of tilings of a board, exactly.

    >>> count("8x8", tiles="dominoes")
    12988816
    >>> count(["..#", "..."], tiles="L3,I2")
    2

    `modulo` gives the remainder, and `limit` stops the count at that number. `by` names a tile,
    and gives a list: the tilings that have 0, 1, 2, ... copies of it.

    >>> count("3x3", tiles="I1,I2", by="I2")
    [1, 12, 44, 56, 18]
    """
    if isinstance(board, str) and re.search(r"\d\.\.=?\d", board):
        raise ValueError("count takes one board; for a sequence, use terms")
    lines = _lines(puzzle(board, settings), None, modulo, by, limit)
    counts = [number for _, _, number in lines]
    return counts[0] if by is None else counts


@overload
def terms(
    pattern: str,
    terms: range | None = None,
    *,
    by: None = None,
    modulo: int | None = None,
    limit: int | None = None,
    **settings: Unpack[Settings],
) -> list[int]: ...
@overload
def terms(
    pattern: str,
    terms: range | None = None,
    *,
    by: str,
    modulo: int | None = None,
    **settings: Unpack[Settings],
) -> list[list[int]]: ...
def terms(
    pattern: str,
    terms: range | None = None,
    *,
    by: str | None = None,
    modulo: int | None = None,
    limit: int | None = None,
    **settings: Unpack[Settings],
) -> list[int] | list[list[int]]:
    """The count for each `n` of a range. A sequence such as "2x1..6" needs none.

    >>> terms("2xn", range(7), tiles="dominoes")
    [1, 1, 2, 3, 5, 8, 13]
    >>> terms("1xn", range(2, 5), tiles="I1,I2", by="I2")
    [[1, 1], [1, 2], [1, 3, 1]]
    """
    question = puzzle(pattern, settings)
    if terms is not None and not isinstance(terms, range):
        raise TypeError(f"terms is a range, not {type(terms).__name__}")
    if terms is not None and not terms:
        return []
    if terms is not None and terms.step != 1:
        raise ValueError("the range has a step of 1; for every second term, write 2n")
    ends = None if terms is None else (whole("n", terms[0], 0), whole("n", terms[-1], 0, 2**64 - 2))
    lines = _lines(question, ends, modulo, by, limit)
    if by is None:
        return [number for _, _, number in lines]
    return [[number for _, _, number in table] for _, table in groupby(lines, lambda it: it[0])]


def _lines(
    question: _native.Puzzle,
    ends: tuple[int, int] | None,
    modulo: int | None,
    by: str | None,
    limit: int | None,
) -> list[tuple[int | None, int | None, int]]:
    modulo, limit = optional("modulo", modulo), optional("limit", limit)
    return _native.count(question, ends, modulo, text("by", by), limit)


def recurrence(pattern: str, **settings: Unpack[Settings]) -> Recurrence:
    """The proved linear recurrence of a pattern that has one side with `n` in it.

    >>> strips = recurrence("3x2n", tiles="dominoes")
    >>> strips.coefficients
    [4, -1]
    >>> strips.terms(5)
    [1, 3, 11, 41, 153]
    >>> strips.term(4, modulo=100)
    53
    """
    return Recurrence(_native.recurrence(puzzle(pattern, settings)))


def estimate(board: Board, *, modulo: int | None = None, **settings: Unpack[Settings]) -> Estimate:
    """What `count` would take on this machine. It returns within ten seconds.

    >>> estimate("60x60", max_memory="8M").fits
    False
    """
    return Estimate(*_native.estimate(puzzle(board, settings), optional("modulo", modulo)))
