"""Says whether one tile covers a rectangle, by the plain model under MiniSat 2.2.

Usage: sat_tiling.py ROWSxCOLUMNS DRAWING

There is a variable for each placement, and exactly one is true over each cell.
"""

import sys
from itertools import combinations, product

from pysat.solvers import Minisat22

Shape = frozenset[tuple[int, int]]


def orientations(drawing: str) -> set[Shape]:
    rows = enumerate(drawing.split("/"))
    cells = [(r, c) for r, row in rows for c, mark in enumerate(row) if mark == "#"]
    shapes = set()
    for down, right, is_swapped in product((1, -1), (1, -1), (False, True)):
        moved = [(c * down, r * right) if is_swapped else (r * down, c * right) for r, c in cells]
        top, left = map(min, zip(*moved, strict=True))
        shapes.add(frozenset((r - top, c - left) for r, c in moved))
    return shapes


def main() -> None:
    rows, columns = map(int, sys.argv[1].split("x"))
    over: dict[tuple[int, int], list[int]] = {it: [] for it in product(range(rows), range(columns))}
    variable = 0
    for (top, left), shape in product(over, orientations(sys.argv[2])):
        cells = [(top + r, left + c) for r, c in shape]
        if all(cell in over for cell in cells):
            variable += 1
            for cell in cells:
                over[cell].append(variable)
    with Minisat22() as solver:
        for variables in over.values():
            solver.add_clause(variables)
            for one, other in combinations(variables, 2):
                solver.add_clause([-one, -other])
        print("a tiling" if solver.solve() else "no tiling")


if __name__ == "__main__":
    main()
