"""Times the package beside its yardsticks, in turns. The exit status is 1 if a target is missed.

It needs `boardcover` on the PATH, and `pip install xcover`.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from xcover import covers_bool

import gridwork

Shape = tuple[tuple[int, ...], ...]


def placements(board: str, tiles: str) -> list[gridwork.Piece]:
    """Every way to lay one of the tiles."""
    rows, columns = map(int, board.split("x"))
    ranking = gridwork.best(np.zeros((rows, columns)), tiles=tiles, top=10**6)
    return [gridwork.Piece(it.name, it.cells) for it in ranking]


def best_by_slices(grid: NDArray[np.int64], shapes: list[Shape]) -> int:
    def best(shape: Shape) -> int:
        rows, columns = np.subtract(grid.shape, np.max(shape, axis=0))
        one, two, three, four = (grid[r : r + rows, c : c + columns] for r, c in shape)
        return int((one + two + three + four).max())

    return max(map(best, shapes))


def exact_cover_of_6x10() -> NDArray[np.bool_]:
    pieces = placements("6x10", "pentominoes")
    names = sorted({piece.name for piece in pieces})
    matrix = np.zeros((len(pieces), 72), bool)
    for option, piece in zip(matrix, pieces, strict=True):
        option[[10 * row + column for row, column in piece.cells]] = True
        option[60 + names.index(piece.name)] = True
    return matrix


def compare(
    name: str, ours: Callable[[], float], theirs: Callable[[], float], faster: float, runs: int
) -> bool:
    times: tuple[list[float], list[float]] = ([], [])
    results = set()
    for _ in range(runs):
        for work, taken in zip((ours, theirs), times, strict=True):
            start = time.perf_counter()
            results.add(work())
            taken.append(time.perf_counter() - start)
    own, other = map(statistics.median, times)
    is_met = len(results) == 1 and other / own >= faster
    verdict = "met" if is_met else "MISSED"
    print(f"{name}: {own:.3f} s against {other:.3f} s, {other / own:.2f}x; {faster:.2f}x {verdict}")
    return is_met


def main() -> int:
    grid = np.random.default_rng(1).integers(1, 1001, (5000, 5000))
    cornered = [it.cells for it in placements("4x4", "tetrominoes")]
    shapes = [shape for shape in cornered if not np.min(shape, axis=0).any()]
    matrix = exact_cover_of_6x10()
    # This compiles xcover's search.
    next(covers_bool(matrix))
    are_met = [
        compare(
            "count L3 24x24, against the command line",
            lambda: gridwork.count("24x24"),
            lambda: int(subprocess.check_output(["boardcover", "count", "24x24"])),
            1 / 1.1,
            15,
        ),
        compare(
            "best on 5000x5000, against NumPy",
            lambda: gridwork.best(grid)[0].sum,
            lambda: best_by_slices(grid, shapes),
            20,
            3,
        ),
        compare(
            "all pentomino tilings of 6x10, against xcover",
            lambda: len(list(gridwork.tilings("6x10", tiles="pentominoes:1"))),
            lambda: len(list(covers_bool(matrix))),
            20,
            3,
        ),
    ]
    return 0 if all(are_met) else 1


if __name__ == "__main__":
    sys.exit(main())
