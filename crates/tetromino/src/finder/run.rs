//! Takes grids from memory, a reader or a file through the scan, and hands on their rankings.

use std::ops::ControlFlow;
use std::path::Path;

use grid_core::values::{GridReader, Map, Number};
use grid_core::{room_for, Cell, Grid, Note, Reader, Size};

use super::Finder;
use crate::bands::{self, Band};
use crate::error::{out_of_memory, Error};
use crate::placement::Placement;
use crate::rows::Rows;
use crate::scan::{disjoint, large, Entry, Scan};

/// The placements on one grid, best first.
type Ranking<'a> = Vec<Placement<'a, Number>>;
/// Takes each grid's ranking, and says whether to go on.
type Visitor<'v, 'a> = &'v mut dyn FnMut(Ranking<'a>) -> ControlFlow<()>;

impl<'a> Finder<'a> {
    pub(super) fn rank_rows(
        &self,
        columns: usize,
        all: &mut dyn Iterator<Item = Rows>,
    ) -> Result<Ranking<'a>, Error> {
        if columns == 0 {
            return Ok(Vec::new());
        }
        let mut seen = 0;
        let checked = all.map(|rows| {
            assert!(rows.cells().is_multiple_of(columns), "the rows are whole");
            if let Some(index) = rows.first_out_of_range().map(|index| seen + index) {
                return Err(Error::OutOfRange(Cell::new(index / columns, index % columns)));
            }
            seen += rows.cells();
            Ok(rows)
        });

        if self.query.is_large() {
            let mut cells = Vec::new();
            for rows in checked {
                let rows = rows?.into_decimals();
                cells.try_reserve(rows.len()).map_err(out_of_memory)?;
                cells.extend(rows);
            }
            let grid = Grid::from_vec(Size::new(cells.len() / columns, columns), cells);
            let entries = large::rank(&grid.expect("the rows are whole"), &self.query)?;
            return self.placements(entries, None);
        }
        let mut scan = Scan::new(&self.query, columns, 0);
        for rows in checked {
            match rows? {
                Rows::Integers(cells) => {
                    cells.chunks(columns).try_for_each(|it| scan.push_integers(it))
                }
                Rows::Decimals(cells) => {
                    cells.chunks(columns).try_for_each(|it| scan.push_cells(it))
                }
            }?;
        }
        self.placements(scan.finish(usize::MAX)?.entries, None)
    }

    pub(super) fn read(
        &self,
        reader: &mut Reader<'_>,
        visit: Visitor<'_, 'a>,
    ) -> Result<(), Error> {
        let mut grids = GridReader::new(reader, &self.dialect);
        while let Some(layout) = grids.next_grid()? {
            log::debug!("reading on one thread: {layout}");
            let (columns, map) = (layout.columns, layout.map);
            let (rows, entries) = if self.query.is_large() {
                let grid = grids.collect_decimals(usize::MAX)?;
                (grid.size().rows, large::rank(&grid, &self.query)?)
            } else {
                let mut scan = Scan::new(&self.query, columns, 0);
                (scan.read(&mut grids, usize::MAX)?, scan.finish(usize::MAX)?.entries)
            };
            log::debug!("scanned a grid of {rows}x{columns}");
            let ranking = self.placements(entries, map)?;
            if ranking.is_empty() {
                return Err(grids.no_fit(Size::new(rows, columns)).into());
            }
            if visit(ranking).is_break() {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn read_file(
        &self,
        path: &Path,
        note: &mut dyn FnMut(&Note),
        visit: Visitor<'_, 'a>,
    ) -> Result<(), Error> {
        if let Some(whole) = self.in_bands(path, bands::least_bytes(&self.query)) {
            let outcome = self.placements(whole.found.entries, whole.map).map(visit);
            whole.notes.iter().for_each(note);
            return outcome.map(drop);
        }
        let mut reader = Reader::open(path)?;
        let outcome = self.read(&mut reader, visit);
        reader.notes().iter().for_each(note);
        outcome
    }

    pub(crate) fn in_bands(&self, path: &Path, least_bytes: u64) -> Option<Band> {
        bands::scan(path, &self.query, &self.dialect, &self.workers, least_bytes)
    }

    pub(crate) fn placements(
        &self,
        mut entries: Vec<Entry>,
        map: Option<Map>,
    ) -> Result<Ranking<'a>, Error> {
        if self.query.is_disjoint && !self.query.is_large() {
            entries = disjoint::pick(entries, &self.query)?;
        }
        if entries.len() > Self::MAX_TOP {
            return Err(Error::TooMany);
        }
        // A placement's cells have a small allocation each, which could only abort if it failed.
        let cells = self.query.shapes.area * size_of::<Cell>();
        let bytes = entries.len() * (size_of::<Placement<'_, Number>>() + 2 * cells);
        room_for(bytes).ok_or(Error::OutOfMemory)?;
        Ok(entries
            .into_iter()
            .map(|entry| Placement::new(entry, &self.query, self.tiles, map))
            .collect())
    }
}

/// Gives `read` a visitor that is not generic, and keeps what `visit` breaks with.
pub(super) fn until_break<'a, B>(
    mut visit: impl FnMut(Ranking<'a>) -> ControlFlow<B>,
    read: impl FnOnce(Visitor<'_, 'a>) -> Result<(), Error>,
) -> Result<ControlFlow<B>, Error> {
    let mut flow = ControlFlow::Continue(());
    read(&mut |ranking| {
        flow = visit(ranking);
        match flow {
            ControlFlow::Continue(()) => ControlFlow::Continue(()),
            ControlFlow::Break(_) => ControlFlow::Break(()),
        }
    })?;
    Ok(flow)
}
