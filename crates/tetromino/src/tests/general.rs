//! Streaming through the fast parsers gives the values, messages and notes of the general reader.
//!
//! The fuzz target includes this file too.

use std::ops::ControlFlow;

use grid_core::tiles::TileSet;
use grid_core::values::{Dialect, GridReader, Number};
use grid_core::{Grid, Reader, Size, Turns};

use super::{Error, Finder, Placement};

/// Each bit of `flags` turns on one way of reading.
pub(super) fn check(flags: u8, bytes: &[u8]) {
    let is_set = |bit: usize| flags >> bit & 1 == 1;
    let mut dialect = if is_set(0) { Dialect::judge() } else { Dialect::default() };
    dialect = dialect.row_labels(is_set(1)).header(is_set(6)).plain(is_set(7));
    for (bit, value) in (2..).zip(["", "9", "-0.5", "?"]) {
        if is_set(bit) {
            dialect = dialect.no_data(value);
        }
    }
    // Ranking every single cell shows every value.
    let tiles = TileSet::parse("I1", Turns::Free).unwrap();
    let finder = Finder::new(&tiles).top(usize::MAX).dialect(dialect.clone());

    let [mut fast, mut general] = [Reader::new("in", bytes), Reader::new("in", bytes)];
    let mut rankings = Vec::new();
    let outcome = finder.each_in_reader(&mut fast, |ranking| {
        rankings.push(ranking);
        ControlFlow::<()>::Continue(())
    });
    let expected = slowly(&finder, GridReader::new(&mut general, &dialect));
    assert_eq!(outcome.map(|_| rankings), expected);
    assert_eq!(fast.notes(), general.notes());
}

fn slowly<'a>(
    finder: &Finder<'a>,
    mut grids: GridReader<'_, '_>,
) -> Result<Vec<Vec<Placement<'a, Number>>>, Error> {
    let mut rankings = Vec::new();
    while let Some(columns) = grids.next_grid()?.map(|layout| layout.columns) {
        let mut cells = Vec::new();
        while let Some(row) = grids.next_row()? {
            cells.extend_from_slice(row);
        }
        let size = Size::new(cells.len() / columns, columns);
        let ranking = finder.in_decimal_grid(&Grid::from_vec(size, cells).unwrap())?;
        if ranking.is_empty() {
            return Err(grids.no_fit(size).into());
        }
        rankings.push(ranking);
    }
    Ok(rankings)
}
