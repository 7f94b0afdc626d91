"""Counts are from the literature, or from the plain search below."""

import doctest
import importlib
import pkgutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import gridwork

CHECKOUT = Path(__file__).parents[3]


def domino_tilings(cells):
    if not cells:
        return 1
    first = min(cells)
    steps = np.eye(len(first), dtype=int)
    others = {tuple(first + step) for step in steps} & cells
    return sum(domino_tilings(cells - {first, other}) for other in others)


@pytest.mark.parametrize("name", [""] + [it.name for it in pkgutil.iter_modules(gridwork.__path__)])
def test_the_examples_in_the_docstrings(name):
    assert doctest.testmod(importlib.import_module(f"gridwork.{name}".rstrip("."))).failed == 0


def test_the_examples_in_the_manual():
    results = doctest.testfile(str(CHECKOUT / "crates/grid-python/README.md"), False)
    assert results.attempted > 0 and results.failed == 0


@pytest.mark.parametrize(
    ("board", "settings", "expected"),
    [
        ("18x18", {}, 15105645789047859299613180380516),
        ("3x3x3", {"tiles": "soma", "distinct": True}, 240),
        ("2x2", {"tiles": "dominoes", "wrap": "torus"}, 8),
        ("hexagon:3", {"tiles": "any2", "lattice": "triangle"}, 980),
        ("hexagon:2", {"tiles": ["any1:1", "any2"], "lattice": "hex"}, 20),
        ("8x8", {"tiles": "dominoes", "fault_free": True}, 25506),
        ("8x8", {"tiles": "dominoes", "modulo": 1000}, 816),
        ("60x60", {"limit": 2}, 2),
        ("1x3", {"tiles": "I2", "gaps": True}, 3),
        (["AA.", "A.."], {"placed": True}, 1),
        ("2x3", {"tiles": "trominoes", "without": "L3"}, 1),
    ],
)
def test_counts_in_every_space(board, settings, expected):
    assert gridwork.count(board, **settings) == expected


def test_files_of_the_command_line():
    examples = CHECKOUT / "docs/examples"
    assert gridwork.count(examples / "calendar.txt", tiles_file=examples / "calendar.tiles") == 48
    solid = next(gridwork.tilings(examples / "cubes.xmpuzzle", problem=1)).to_array()
    assert solid.ndim == 3


@pytest.mark.parametrize("shape", [(4, 5), (1, 6), (2, 3, 3), (3, 4, 1)])
def test_a_mask_is_counted_and_tiled_as_it_lies(shape):
    random = np.random.default_rng(1)
    tiled = 0
    for _ in range(60):
        mask = random.random(shape) < 0.85
        expected = domino_tilings(set(map(tuple, np.argwhere(mask))))
        for form in [mask, np.asfortranarray(mask), mask.astype(int).tolist()]:
            assert gridwork.count(form, tiles="dominoes") == expected
        arrays = [tiling.to_array() for tiling in gridwork.tilings(mask, tiles="dominoes")]
        assert len({array.tobytes() for array in arrays}) == expected
        assert all(((array >= 0) == mask).all() for array in arrays)
        tiled += expected > 0
    assert tiled > 5


@pytest.mark.parametrize(("lattice", "tiles"), [("hex", "any1:1,any2"), ("triangle", "any2")])
def test_the_array_of_a_tiling_is_a_board_again(lattice, tiles):
    settings = {"lattice": lattice, "tiles": tiles}
    mask = next(gridwork.tilings("hexagon:2", **settings)).to_array() >= 0
    if lattice == "triangle":
        # The hexagon's first triangle points up, so it belongs in an even column.
        mask = np.pad(mask, ((0, 0), (mask[0].argmax() % 2, 0)))
    assert gridwork.count(mask, **settings) == 20


def test_a_far_term_is_that_of_the_fibonacci_numbers():
    strips = gridwork.recurrence("2xn", tiles="dominoes")
    # The remainders by 1000 repeat after 1500 terms.
    assert strips.term(1500 * 10**15 + 10, modulo=1000) == strips.term(10) == 89
    assert (strips.numerator, strips.denominator) == ([1], [1, -1, -1])


def test_a_seed_repeats_a_draw():
    draws = [gridwork.random_tiling("12x12", seed=seed).letters() for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_a_challenge_has_one_completion():
    given, _ = gridwork.challenge("6x10", tiles="pentominoes:1", seed=3)
    assert gridwork.count(given.letters(), tiles="pentominoes:1", placed=True) == 1


def test_results_draw_themselves(tmp_path):
    (tmp_path / "tiles").write_text("[<b>&]\n##\n")
    tiling = next(gridwork.tilings("2x2", tiles_file=tmp_path / "tiles"))
    assert "<b>&" in "".join(ElementTree.fromstring(tiling.svg(labels=True)).itertext())
    grid = np.arange(400.0).reshape(20, 20)
    weighted = gridwork.pack(grid, weighted=True, copies=2)
    for result in [tiling, gridwork.best(grid)[0], gridwork.pack("4x4"), weighted]:
        assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: gridwork.count("6x"), ValueError, "neither a size"),
        (lambda: gridwork.count("0x3"), ValueError, "side of 0"),
        (lambda: gridwork.count("99999x99999"), ValueError, "16 million"),
        (lambda: gridwork.count("2x1..9"), ValueError, "use terms"),
        (lambda: gridwork.count(["..", "."]), ValueError, "board:2"),
        (lambda: gridwork.count(None), TypeError, "a board is"),
        (lambda: gridwork.count([[2, 1]]), ValueError, "True and False"),
        (lambda: gridwork.count(np.ones(4, bool)), ValueError, "two dimensions"),
        (lambda: gridwork.count(np.ones((2, 2), bool), lattice="hex"), ValueError, "second column"),
        (lambda: gridwork.count("4x4", tile="T4"), TypeError, "'tile'"),
        (lambda: gridwork.count("4x4", tiles=4), TypeError, "tiles is a string"),
        (lambda: gridwork.tilings("4x4", tiles="Q9"), ValueError, "Q9"),
        (lambda: gridwork.count("4x4", wrap="ball"), ValueError, "cylinder, torus"),
        (lambda: gridwork.count("4x4", modulo=-1), ValueError, "modulo"),
        (lambda: gridwork.count("4x4", distinct="no"), TypeError, "distinct"),
        (lambda: gridwork.pack("4x4", distinct=True), ValueError, "distinct"),
        (lambda: gridwork.recurrence("4x4"), ValueError, "n in it"),
        (lambda: gridwork.random_tiling("4x4"), ValueError, "no tiling"),
        (lambda: gridwork.count("27x27", max_memory="8M"), MemoryError, "8 MiB"),
    ],
)
def test_a_refusal_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
