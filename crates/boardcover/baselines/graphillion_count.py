"""Counts the tilings of a rectangle with graphillion, as a peer for the benchmarks.

    pip install graphillion && python graphillion_count.py L3|dominoes ROWS COLUMNS

Dominoes are perfect matchings. For L3, each placement is a vertex joined to its cells: a cell takes
one edge, and a placement none or all three. Edges are listed in reading order, which is the order
that keeps the decision diagram narrow.
"""

import sys
from itertools import combinations, product

from graphillion import GraphSet

Cell = tuple[int, int]


def dominoes(cells: list[Cell]) -> int:
    inside = set(cells)
    edges = [((r, c), to) for r, c in cells for to in [(r, c + 1), (r + 1, c)] if to in inside]
    GraphSet.set_universe(edges, traversal="as-is")
    return GraphSet.perfect_matchings().len()


def trominoes(cells: list[Cell]) -> int:
    inside = set(cells)
    windows = [list(product([r, r + 1], [c, c + 1])) for r, c in cells if (r + 1, c + 1) in inside]
    placements = [placement for window in windows for placement in combinations(window, 3)]
    edges = [(placement, cell) for placement in placements for cell in placement]
    GraphSet.set_universe(edges, traversal="as-is")
    degrees = {**dict.fromkeys(cells, 1), **dict.fromkeys(placements, range(0, 4, 3))}
    return GraphSet.graphs(degree_constraints=degrees).len()


if __name__ == "__main__":
    tiles, rows, columns = sys.argv[1:]
    count = {"dominoes": dominoes, "L3": trominoes}[tiles]
    print(count(list(product(range(int(rows)), range(int(columns))))))
