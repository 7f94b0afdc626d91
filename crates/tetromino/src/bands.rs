//! Shares a large file among threads, a band of whole lines each.
//!
//! A band does not know its row numbers until all are done, so it counts from its own first row. It
//! reads on into the next band just far enough to finish the placements that it owns.
//!
//! Bands handle only the common case: one grid, with nothing to report below its first rows. On
//! anything else they give up and one thread reads the file from the top. So there is one source of
//! messages and line numbers, however many threads there are.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use grid_core::values::{Dialect, GridReader, Layout, Map};
use grid_core::{Note, Reader, Workers};
use itertools::Itertools;

use crate::scan::{Entry, Found, Query, Scan};

/// A smaller band would be read before its thread had started.
pub(crate) const LEAST_BYTES: u64 = 1 << 20;
/// More bands than threads even out the work.
const BANDS_PER_THREAD: usize = 4;
/// Each band fills a ranking of its own, which should cost little beside reading it.
const BYTES_PER_RANK: u64 = 1 << 10;

/// The size from which a band is worth a thread.
pub(crate) fn least_bytes(query: &Query) -> u64 {
    LEAST_BYTES.max(BYTES_PER_RANK * query.top as u64)
}

/// What was found in some rows of a file.
#[derive(Default)]
pub(crate) struct Band {
    rows: usize,
    pub(crate) found: Found,
    pub(crate) notes: Vec<Note>,
    pub(crate) map: Option<Map>,
}

/// The whole file at `path` as one band, or `None` if one thread must read it from the top.
pub(crate) fn scan(
    path: &Path,
    query: &Query,
    dialect: &Dialect,
    workers: &Workers,
    least_bytes: u64,
) -> Option<Band> {
    if path == Path::new("-") || query.is_large() {
        return None;
    }
    let metadata = path.metadata().ok()?;
    let length = metadata.len();
    if !metadata.is_file() || length < 2 * least_bytes || workers.count() == 1 {
        return None;
    }
    let mut reader = Reader::open(path).ok()?;
    let layout = &GridReader::new(&mut reader, dialect).next_grid().ok()??.clone();
    drop(reader);
    let file = GridFile { path, length, dialect, layout };

    // The rows that are read twice should be few beside those that are read once.
    let cells_read_twice = query.carried_rows() * layout.columns;
    let least_bytes = least_bytes.max(8 * cells_read_twice as u64);
    // Every band keeps all its areas for a disjoint query, and so there are as few as can be.
    let per_thread = if query.is_disjoint { 1 } else { BANDS_PER_THREAD };
    let count = (length / least_bytes).min((per_thread * workers.count()) as u64);
    let ranges = file.cut(count).ok()?;
    if ranges.len() < 2 {
        return None;
    }

    log::debug!("reading {} bands on {} threads: {layout}", ranges.len(), workers.count());
    let mut whole = Band { map: layout.map, ..Band::default() };
    for band in workers.map(ranges, |bytes| file.scan_band(query, bytes)) {
        let band = band?;
        let entries = band.found.entries.into_iter();
        whole.found.entries.extend(entries.map(|entry| entry.moved_down(whole.rows)));
        whole.found.is_decimal |= band.found.is_decimal;
        whole.found.may_round |= band.found.may_round;
        whole.notes.extend(band.notes);
        whole.rows += band.rows;
    }
    log::debug!("scanned a grid of {}x{}", whole.rows, layout.columns);
    let contradicts_header = layout.rows.is_some_and(|promised| promised != whole.rows as u64);
    let found = &mut whole.found;
    // Which huge sums are rounded depends on the rows that are at hand when the first fraction comes.
    let depends_on_cuts = found.is_decimal && found.may_round;
    if contradicts_header || depends_on_cuts || found.entries.is_empty() {
        return None;
    }
    if found.is_decimal {
        found.entries =
            std::mem::take(&mut found.entries).into_iter().map(Entry::into_decimal).collect();
    }
    if !query.is_disjoint {
        found.entries.sort_unstable();
        found.entries.truncate(query.top);
    }
    Some(whole)
}

/// A regular file, and the layout of the grid that it starts with.
struct GridFile<'a> {
    path: &'a Path,
    length: u64,
    dialect: &'a Dialect,
    layout: &'a Layout,
}

impl GridFile<'_> {
    /// Up to `count` ranges of bytes, each of whole lines, that together are the file.
    fn cut(&self, count: u64) -> io::Result<Vec<Range<u64>>> {
        let mut bounds = vec![0];
        for band in 1..count {
            bounds.push(self.next_line_start(self.length / count * band)?);
        }
        bounds.push(self.length);
        bounds.dedup();
        Ok(bounds.into_iter().tuple_windows().map(|(start, end)| start..end).collect())
    }

    fn scan_band(&self, query: &Query, bytes: Range<u64>) -> Option<Band> {
        let is_first = bytes.start == 0;
        let mut own = self.open(bytes.clone())?;
        let mut grids = GridReader::new(&mut own, self.dialect);
        if is_first && grids.next_grid().ok()? != Some(self.layout) {
            return None;
        }
        grids.resume(self.layout);
        // The first rows of a band only frame its pictures: the band above owns their placements.
        let first_row = if is_first { 0 } else { query.margin };
        let mut scan = Scan::new(query, self.layout.columns, first_row);
        let rows = scan.read(&mut grids, usize::MAX).ok()?;
        // The next band would not know of a gap above its first row.
        if bytes.end < self.length && !grids.may_go_on() {
            return None;
        }

        let mut beyond = self.open(bytes.end..u64::MAX)?;
        let mut grids = GridReader::new(&mut beyond, self.dialect);
        grids.resume(self.layout);
        scan.read(&mut grids, query.carried_rows()).ok()?;
        let found = scan.finish(rows + query.margin).ok()?;
        // The notes of a later band would have the wrong line numbers.
        (is_first || own.notes().is_empty()).then(|| Band {
            rows,
            found,
            notes: own.notes().to_vec(),
            map: None,
        })
    }

    fn open(&self, bytes: Range<u64>) -> Option<Reader<'static>> {
        let mut file = File::open(self.path).ok()?;
        file.seek(SeekFrom::Start(bytes.start)).ok()?;
        let mut source = BufReader::with_capacity(1, file.take(bytes.end - bytes.start));
        // Only the start of the file may be taken for a byte order mark.
        if bytes.start > 0 && matches!(source.fill_buf().ok()?, [0xEF | 0xFE | 0xFF, ..]) {
            return None;
        }
        Some(Reader::new(&self.path.to_string_lossy(), source))
    }

    /// The offset just past the first line end from `offset` on, or the length of the file.
    fn next_line_start(&self, offset: u64) -> io::Result<u64> {
        let mut file = BufReader::new(File::open(self.path)?);
        file.seek(SeekFrom::Start(offset))?;
        let end = file.by_ref().bytes().find(|byte| matches!(byte, Ok(b'\n' | b'\r') | Err(_)));
        if end.transpose()? == Some(b'\r') {
            // CR LF is one line end, and so is CR CR LF.
            let rest_of_end = match file.fill_buf()? {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => 0,
            };
            file.consume(rest_of_end);
        }
        file.stream_position()
    }
}
