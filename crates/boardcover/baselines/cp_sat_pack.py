"""Solves `pack --weighted` with OR-Tools' CP-SAT, as a peer for the benchmarks.

    pip install ortools && python cp_sat_pack.py GRID TILES [COPIES]

GRID has a line of its size and then its rows. TILES are rectangles, drawings and the families from
dominoes to pentominoes, each with an optional supply. The model is the plain one: a Boolean for each
placement, and at most one over each cell. It prints the best total, and on stderr the solver's time.
"""

import sys
from collections import defaultdict
from decimal import Decimal
from itertools import product

from ortools.sat.python import cp_model

Shape = frozenset[tuple[int, int]]
FAMILIES = {"dominoes": 2, "trominoes": 3, "tetrominoes": 4, "pentominoes": 5}
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def orientations(cells: Shape) -> frozenset[Shape]:
    found = set()
    for down, right, swap in product([1, -1], [1, -1], [1, -1]):
        moved = [(r * down, c * right)[::swap] for r, c in cells]
        top, left = map(min, zip(*moved))
        found.add(frozenset((r - top, c - left) for r, c in moved))
    return frozenset(found)


def family(area: int) -> set[frozenset[Shape]]:
    if area == 1:
        return {orientations(frozenset([(0, 0)]))}
    smaller = [next(iter(tile)) for tile in family(area - 1)]
    grown = [shape | {(r + y, c + x)} for shape in smaller for r, c in shape for y, x in SIDES]
    return {orientations(shape) for shape in grown if len(shape) == area}


def tiles_named(name: str) -> set[frozenset[Shape]]:
    if name in FAMILIES:
        return family(FAMILIES[name])
    if "x" in name:
        return {orientations(frozenset(product(*(range(int(side)) for side in name.split("x")))))}
    rows = enumerate(name.split("/"))
    return {orientations(frozenset((r, c) for r, row in rows for c in range(len(row)) if row[c] == "#"))}


def best(grid: dict[tuple[int, int], int], tiles: str, copies: int | None) -> int:
    model = cp_model.CpModel()
    over = defaultdict(list)
    chosen, sums = [], []
    corners = list(product(*(range(max(line) + 1) for line in zip(*grid))))
    for name, _, supply in (item.partition(":") for item in tiles.split(",")):
        for tile in tiles_named(name):
            first = len(chosen)
            for (top, left), shape in product(corners, tile):
                cells = [(top + r, left + c) for r, c in shape]
                if all(cell in grid for cell in cells):
                    chosen.append(model.new_bool_var(""))
                    sums.append(sum(grid[cell] for cell in cells))
                    for cell in cells:
                        over[cell].append(chosen[-1])
            if supply:
                model.add(cp_model.LinearExpr.sum(chosen[first:]) <= int(supply))
    for placements in over.values():
        model.add_at_most_one(placements)
    if copies is not None:
        model.add(cp_model.LinearExpr.sum(chosen) == copies)
    total = cp_model.LinearExpr.weighted_sum(chosen, sums)
    model.maximize(total)
    solver = cp_model.CpSolver()
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit("the tiles do not fit")
    print(f"solved in {solver.wall_time:.3f} s", file=sys.stderr)
    return solver.value(total)


if __name__ == "__main__":
    path, tiles, *copies = sys.argv[1:]
    with open(path) as file:
        rows = enumerate(line.split() for line in file.readlines()[1:])
    values = {(r, c): Decimal(it) for r, row in rows for c, it in enumerate(row) if it != "NA"}
    places = max(-value.as_tuple().exponent for value in values.values())
    grid = {cell: int(value.scaleb(places)) for cell, value in values.items()}
    total = best(grid, tiles, int(copies[0]) if copies else None)
    print(f"{Decimal(total).scaleb(-places).normalize():f}")
