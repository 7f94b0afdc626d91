import tracemalloc

import numpy as np
import pytest

import gridwork

GRID = np.random.default_rng(2).integers(0, 100, (300, 200))


def best_square(grid):
    return np.nanmax(grid[1:, 1:] + grid[:-1, 1:] + grid[1:, :-1] + grid[:-1, :-1])


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i4", "i8", "u8", "f2", "f4", ">f8", "g"])
def test_every_type_order_and_stride_gives_one_result(dtype):
    expected = gridwork.best(GRID, tiles="O4", top=5)
    assert expected[0].sum == best_square(GRID)
    grid = GRID.astype(dtype)
    unaligned = np.frombuffer(b" " + grid.tobytes(), dtype, offset=1).reshape(grid.shape)
    spread = np.repeat(grid, 2, axis=1)[:, ::2]
    for form in [grid, np.asfortranarray(grid), spread, grid[::-1].copy()[::-1], unaligned]:
        found = gridwork.best(form, tiles="O4", top=5)
        assert found == expected and type(found[0].sum) is int


def test_no_tile_covers_a_missing_cell():
    masked = np.ma.masked_greater(GRID, 80)
    with_nan = masked.astype(float).filled(np.nan)
    for grid in [masked, with_nan]:
        assert gridwork.best(grid, tiles="O4")[0].sum == best_square(with_nan)
    assert gridwork.best(GRID / 8, tiles="O4", min=True)[0].sum == -best_square(-GRID / 8)
    assert gridwork.best(np.ones((0, 3))) == gridwork.best(np.ones((3, 0))) == []


def test_a_large_rectangle():
    windows = np.lib.stride_tricks.sliding_window_view(GRID, (20, 20))
    assert gridwork.best(GRID, tiles="20x20")[0].sum == windows.sum(axis=(2, 3)).max()


def test_a_grid_is_not_copied():
    grid = np.ones((2000, 2000), np.float32)
    tracemalloc.start()
    gridwork.best(grid)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < grid.nbytes / 10


def test_a_packing_beats_the_greedy_choice():
    row = [[3, 4, 4.5, 3]]
    assert [it.sum for it in gridwork.best(row, tiles="I2", top=2, disjoint=True)] == [8.5]
    packing = gridwork.pack(row, tiles="I2", weighted=True)
    assert (packing.value, packing.optimal) == (14.5, True)
    assert packing.tiling.to_array().tolist() == [[0, 0, 1, 1]]


@pytest.mark.parametrize(
    ("grid", "error", "cause"),
    [
        ([[1, np.inf]], ValueError, r"\[0, 1\]"),
        (np.array([[0], [2**64 - 1]], "u8"), ValueError, r"\[1, 0\]"),
        (np.array([[-(2**63)]]), ValueError, "limit"),
        ([[1j]], TypeError, "real numbers"),
        ([["1"]], TypeError, "real numbers"),
        ([1, 2], ValueError, "two dimensions"),
    ],
)
def test_a_bad_grid_is_refused(grid, error, cause):
    with pytest.raises(error, match=cause):
        gridwork.best(grid)
