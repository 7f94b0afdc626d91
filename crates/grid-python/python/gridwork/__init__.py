"""Exact counts of tilings, and the best placements of tiles on a grid.

>>> import gridwork
>>> gridwork.count("6x10", tiles="pentominoes:1", distinct=True)
2339

A board is one of these:

- a size or a name, such as "6x10", "3x3x3" or "aztec:5";
- a drawing in `.` and `#`, as one string or as a list of rows;
- an array of two or three dimensions, which is True where a cell is open;
- a `pathlib.Path` to a drawing or to a file of BurrTools.

`Settings` lists the keywords that every question about a board takes.
"""

from importlib.metadata import version as _version

from ._counting import count, estimate, recurrence, terms
from ._listing import challenge, random_tiling, tilings, why_no_tiling
from ._placing import best, pack
from ._results import Challenge, Estimate, Packing, Piece, Placement, Recurrence, Tiling
from ._settings import Board, Progress, Settings

__version__ = _version("gridwork")

__all__ = [
    "Board",
    "Challenge",
    "Estimate",
    "Packing",
    "Piece",
    "Placement",
    "Progress",
    "Recurrence",
    "Settings",
    "Tiling",
    "best",
    "challenge",
    "count",
    "estimate",
    "pack",
    "random_tiling",
    "recurrence",
    "terms",
    "tilings",
    "why_no_tiling",
]
