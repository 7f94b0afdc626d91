//! Streaming through the fast parser gives the values, messages and notes of the general reader.
#![no_main]

use grid_core::tiles::TileSet;
use grid_core::values::{Format, GridReader};
use grid_core::{Reader, Turns};
use tetromino::{Error, Finder, Placement};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Ranking every single cell shows every value.
    let tiles = TileSet::parse("I1", Turns::Free).unwrap();
    let finder = Finder::new(&tiles).top(usize::MAX);
    let [mut fast, mut general] = [Reader::new("in", bytes), Reader::new("in", bytes)];
    assert_eq!(finder.in_reader(&mut fast), slowly(&finder, &mut general));
    assert_eq!(fast.notes(), general.notes());
});

fn slowly<'a>(
    finder: &Finder<'a>,
    reader: &mut Reader<'_>,
) -> Result<Vec<Vec<Placement<'a>>>, Error> {
    let (mut grids, mut rankings) = (GridReader::new(reader, Format::Any), Vec::new());
    while grids.next_grid()?.is_some() {
        let grid = grids.collect_rows()?;
        let ranking = finder.in_grid(&grid)?;
        if ranking.is_empty() {
            return Err(grids.error(format!("no tile fits this {} grid", grid.size())).into());
        }
        rankings.push(ranking);
    }
    Ok(rankings)
}
