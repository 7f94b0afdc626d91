"""Tilings themselves: in order, at random, as a challenge, or why there is none."""

import secrets
from collections.abc import Iterator
from typing import Unpack

from . import _native
from ._results import Challenge, Tiling
from ._settings import Board, Settings, flag, puzzle, whole


def tilings(
    board: Board, *, random: bool = False, seed: int | None = None, **settings: Unpack[Settings]
) -> Iterator[Tiling]:
    """The tilings of a board, found as they are asked for. A long listing runs a little ahead.

    >>> sum(1 for _ in tilings("3x20", tiles="pentominoes:1"))
    8
    >>> next(tilings("3x3x3", tiles="soma")).to_array().shape
    (3, 3, 3)

    With `random`, they are uniform draws without end. A `seed` makes those repeatable.
    """
    if seed is not None and not random:
        raise ValueError("seed needs random=True")
    seed = _seed(seed) if flag("random", random) else None
    return map(Tiling, _native.tilings(puzzle(board, settings), seed))


def random_tiling(board: Board, *, seed: int | None = None, **settings: Unpack[Settings]) -> Tiling:
    """One of the tilings, each as likely as any other. If there is none, `ValueError` says why.

    >>> len(random_tiling("aztec:4", tiles="dominoes", seed=1).pieces)
    20
    """
    question = puzzle(board, settings)
    tiling = next(_native.tilings(question, _seed(seed)), None)
    if tiling is None:
        raise ValueError(_native.explain(question))
    return Tiling(tiling)


def challenge(board: Board, *, seed: int | None = None, **settings: Unpack[Settings]) -> Challenge:
    """Some pieces that have exactly one completion, and of which none can be spared.

    >>> given, solution = challenge("2x9", seed=7)
    >>> len(given.pieces), len(solution.pieces)
    (3, 6)
    """
    question = puzzle(board, settings)
    found = _native.challenge(question, _seed(seed))
    if found is None:
        raise ValueError(_native.explain(question))
    return Challenge(Tiling(found[0]), Tiling(found[1]))


def why_no_tiling(board: Board, **settings: Unpack[Settings]) -> str | None:
    """Why a board has no tiling, or `None` if it has one.

    >>> why_no_tiling("10x10", tiles="T4").startswith("no tiling: shade")
    True
    """
    question = puzzle(board, settings)
    has_tiling = next(_native.tilings(question, None), None) is not None
    return None if has_tiling else _native.explain(question)


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed, 0)
