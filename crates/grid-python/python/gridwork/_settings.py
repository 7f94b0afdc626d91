"""Checks the types of the arguments, and puts them in the form that the library takes."""

import operator
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _native

Board: TypeAlias = str | Sequence[str] | os.PathLike[str] | ArrayLike


class Progress(NamedTuple):
    """How far a run has got. It may make several passes over the cells."""

    done: int
    total: int
    states: int
    bytes: int


class TileSettings(TypedDict, total=False):
    """The keywords that choose tiles. Each is the flag of the command line with that name."""

    tiles: str | Sequence[str] | None
    tiles_file: str | os.PathLike[str] | None
    without: str | Sequence[str] | None
    turns: Literal["free", "rotate", "fixed"] | None


class Settings(TileSettings, total=False):
    """The keywords of a question about a board. Each but `progress` is a flag of `boardcover`.

    `tiles` is a list such as "T4,I1:0-2", and is "L3" unless given. `max_memory` is a number of
    bytes, or a size such as "4G". `progress` is called up to ten times a second. A setting that a
    question cannot honour raises `ValueError`.
    """

    lattice: Literal["square", "hex", "triangle"] | None
    wrap: Literal["cylinder", "torus", "moebius", "klein"] | None
    gaps: bool
    placed: bool
    problem: int | None
    distinct: bool
    fault_free: bool
    engine: Literal["auto", "sweep", "search"] | None
    threads: int | None
    max_memory: int | str | None
    checkpoint: str | os.PathLike[str] | None
    progress: Callable[[Progress], object] | None


class Checked:
    """The settings, as attributes that the library reads."""

    def __init__(self, given: Mapping[str, Any], known: type = Settings) -> None:
        for name in given.keys() - known.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {name!r}")
        get = given.get
        self.tiles = _list("tiles", get("tiles"))
        self.without = _list("without", get("without"))
        self.tiles_file = None if get("tiles_file") is None else _read(given["tiles_file"])
        self.turns = text("turns", get("turns"))
        self.lattice = text("lattice", get("lattice"))
        self.wrap = text("wrap", get("wrap"))
        self.engine = text("engine", get("engine"))
        self.gaps = flag("gaps", get("gaps", False))
        self.placed = flag("placed", get("placed", False))
        self.distinct = flag("distinct", get("distinct", False))
        self.fault_free = flag("fault_free", get("fault_free", False))
        self.problem = optional("problem", get("problem"))
        self.threads = optional("threads", get("threads"))
        self.max_memory = _size(get("max_memory"))
        self.checkpoint = None if get("checkpoint") is None else os.fspath(given["checkpoint"])
        self.progress = _listener(get("progress"))


def puzzle(board: Board, settings: Mapping[str, Any]) -> _native.Puzzle:
    return _native.Puzzle(_board(board), Checked(settings))


def _board(board: Board) -> tuple[str, bytes] | tuple[tuple[int, ...], bytes]:
    if isinstance(board, str):
        return "board", board.encode()
    if isinstance(board, os.PathLike):
        return _read(board)
    mask: np.ma.MaskedArray[Any, Any] = np.ma.asarray(board)
    if mask.dtype.kind == "U" and mask.ndim == 1:
        return "board", "\n".join(mask).encode()
    if mask.dtype.kind not in "biuf" or mask.ndim == 0:
        raise TypeError("a board is text, a list of rows, a path, or an array of booleans")
    cells = mask.filled(0)
    if cells.size == 0:
        raise ValueError("the board has a side of 0")
    if cells.dtype.kind != "b" and not np.isin(cells, (0, 1)).all():
        raise ValueError("an array that is a board holds only True and False, or 1 and 0")
    return cells.shape, cells.astype(np.uint8).tobytes()


def _read(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    return Path(path).name, Path(path).read_bytes()


def _list(name: str, items: object) -> str | None:
    if isinstance(items, list | tuple) and all(isinstance(item, str) for item in items):
        return ",".join(items)
    return text(name, items)


def _size(size: Any) -> str | None:
    return size if size is None or isinstance(size, str) else str(whole("max_memory", size))


def _listener(progress: Any) -> Callable[..., object] | None:
    if progress is None:
        return None
    if not callable(progress):
        raise TypeError(f"progress is a function, not {type(progress).__name__}")
    return lambda *fields: progress(Progress(*fields))


def text(name: str, value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise TypeError(f"{name} is a string, not {type(value).__name__}")


def flag(name: str, value: object) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise TypeError(f"{name} is True or False, not {type(value).__name__}")


def whole(name: str, value: object, least: int = 1, most: int = 2**64 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} is an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} is from {least} to {most}")
    return number


def optional(name: str, value: object) -> int | None:
    return None if value is None else whole(name, value)
