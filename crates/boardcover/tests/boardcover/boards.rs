//! Boards and tiles for the tests.

use std::ops::{ControlFlow, RangeInclusive};

use boardcover::{BigUint, Error, Modulus, Pattern, Side, Start, Tiler, Tiling};
use grid_core::board::{self, Board, Square};
use grid_core::tiles::TileSet;
use grid_core::{Reader, Size, Turns};
use itertools::Itertools;

use crate::naive;

pub(crate) fn board(rows: usize, columns: usize, is_open: impl Fn(usize, usize) -> bool) -> Board {
    let square = |is_open| if is_open { Square::Open } else { Square::Blocked };
    Board::from_fn(Size::new(rows, columns), |cell| square(is_open(cell.row, cell.column)))
}

pub(crate) fn open(rows: usize, columns: usize) -> Board {
    board(rows, columns, |_, _| true)
}

pub(crate) fn aztec_diamond(order: usize) -> Board {
    let side = 2 * order;
    let from_middle = |index: usize| (2 * index + 1).abs_diff(side);
    board(side, side, |row, column| from_middle(row) + from_middle(column) <= side)
}

/// A board from rows separated by `/`.
pub(crate) fn drawn(rows: &str) -> Board {
    board::read_all(&mut Reader::new("test", rows.replace('/', "\n").as_bytes())).unwrap().remove(0)
}

pub(crate) fn tiles(list: &str) -> TileSet {
    TileSet::parse(list, Turns::Free).unwrap()
}

/// The tiles of some `items`, with their supplies added up even where a list would be refused.
pub(crate) fn summed(items: &[String], turns: Turns) -> TileSet {
    let mut sum = TileSet::new(turns);
    for item in items {
        for tile in TileSet::parse(item, turns).unwrap().tiles() {
            sum.add(tile.shape().clone(), tile.supply());
        }
    }
    sum
}

/// Up to `most` tilings: the first ones, or draws from `seed`.
pub(crate) fn take<'b>(
    tiler: &Tiler<'_>,
    board: impl Into<Start<'b>>,
    seed: Option<u64>,
    most: usize,
) -> Vec<Tiling> {
    let tilings = match seed {
        Some(seed) => tiler.random_tilings(board, seed),
        None => tiler.tilings(board),
    };
    tilings.unwrap().take(most).map(Result::unwrap).collect()
}

/// Exactly so many tilings, each of which is right and unlike the others.
pub(crate) fn take_checked(
    tiler: &Tiler<'_>,
    board: &Board,
    seed: Option<u64>,
    count: usize,
) -> Vec<Tiling> {
    let tilings = take(tiler, board, seed, count);
    tilings.iter().for_each(|tiling| naive::check(tiling, board, tiler.tiles()));
    assert_eq!(tilings.iter().map(naive::partition).unique().count(), count, "{}", tiler.tiles());
    tilings
}

/// The counts of the rectangles of so many `rows`, for each number of `columns`.
pub(crate) fn strips(
    tiler: &Tiler<'_>,
    rows: u64,
    columns: RangeInclusive<u64>,
) -> Result<Vec<BigUint>, Error> {
    terms(tiler, Pattern::rectangle(Side::fixed(rows), Side::times(1)), columns, None)
}

/// The count for each `n` of `range`, all of which must come in turn.
pub(crate) fn terms(
    tiler: &Tiler<'_>,
    pattern: Pattern,
    range: RangeInclusive<u64>,
    modulus: Option<Modulus>,
) -> Result<Vec<BigUint>, Error> {
    let mut found = Vec::new();
    let flow = tiler.terms(pattern, range.clone(), modulus, |n, count| {
        found.push((n, count));
        ControlFlow::<()>::Continue(())
    })?;
    assert!(flow.is_continue() && found.iter().map(|(n, _)| *n).eq(range));
    Ok(found.into_iter().map(|(_, count)| count).collect())
}
