//! Shares a large file among threads, a band of whole lines each.
//!
//! A band does not know its row numbers until all are done, so it counts from its own first row. It
//! reads on into the next band just far enough to finish the placements that it owns.
//!
//! Bands handle only the common case: one grid, with nothing to report below its first rows. On
//! anything else they give up and one thread reads the file from the top. So there is one source of
//! messages and line numbers, however many threads there are.

use std::fs::{File, Metadata};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use grid_core::values::{GridReader, Layout};
use grid_core::{Note, Reader};
use itertools::Itertools;

use crate::finder::Finder;
use crate::scan::{Entry, Query, Scanner};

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

struct Band {
    rows: usize,
    entries: Vec<Entry>,
    notes: Vec<Note>,
}

/// The ranking and the notes for the file at `path`, or `None` if it is not one for bands.
pub(crate) fn scan(
    finder: &Finder<'_>,
    path: &Path,
    least_bytes: u64,
) -> Option<(Vec<Entry>, Vec<Note>)> {
    let metadata = (path != Path::new("-")).then(|| path.metadata())?;
    let length = metadata.ok().filter(Metadata::is_file)?.len();
    if length < 2 * least_bytes || finder.workers.count() == 1 {
        return None;
    }
    let layout =
        GridReader::new(&mut Reader::open(path).ok()?, finder.format).next_grid().ok()??;
    // The rows that are read twice should be few beside those that are read once.
    let least_bytes = least_bytes.max(8 * (finder.query.carried_rows() * layout.columns) as u64);
    let count = (length / least_bytes).min((BANDS_PER_THREAD * finder.workers.count()) as u64);
    let cuts: Vec<_> =
        (1..count).map(|band| next_line_start(path, length / count * band)).try_collect().ok()?;
    let bounds = [0].into_iter().chain(cuts).chain([length]).dedup();
    let ranges = bounds.tuple_windows().map(|(start, end)| start..end).collect_vec();
    if ranges.len() < 2 {
        return None;
    }

    let (mut entries, mut notes, mut rows) = (Vec::new(), Vec::new(), 0);
    for band in finder.workers.map(ranges, |bytes| scan_band(finder, path, length, layout, bytes)) {
        let band = band?;
        entries.extend(band.entries.into_iter().map(|entry| entry.moved_down(rows)));
        notes.extend(band.notes);
        rows += band.rows;
    }
    entries.sort_unstable();
    entries.truncate(finder.query.top);
    let is_whole = layout.rows.is_none_or(|promised| promised == rows as u64);
    (is_whole && !entries.is_empty()).then_some((entries, notes))
}

fn scan_band(
    finder: &Finder<'_>,
    path: &Path,
    length: u64,
    layout: Layout,
    bytes: Range<u64>,
) -> Option<Band> {
    let (is_first, is_last, query) = (bytes.start == 0, bytes.end == length, &finder.query);
    let mut own = open(path, bytes.clone())?;
    if is_first && GridReader::new(&mut own, finder.format).next_grid().ok()? != Some(layout) {
        return None;
    }
    // The first rows of a band only frame its pictures: the band above owns their placements.
    let mut scanner = Scanner::new(query, layout.columns, if is_first { 0 } else { query.margin });
    let rows = scanner.read(&mut GridReader::resume(&mut own, layout), usize::MAX).ok()?;
    let mut beyond = open(path, bytes.end..u64::MAX)?;
    scanner.read(&mut GridReader::resume(&mut beyond, layout), query.carried_rows()).ok()?;
    let entries = scanner.finish(rows + query.margin).ok()?;

    // A lone first line would be taken for a whole input that was pasted.
    let are_notes_right = if is_first { rows > 1 } else { own.notes().is_empty() };
    // Without a header a blank line earns a note, but neither band would see one that is between them.
    let lines_above = if is_first { layout.line - 1 } else { 0 };
    let is_seamless =
        layout.rows.is_some() || is_last || own.line_number() == lines_above + rows as u64;
    (are_notes_right && is_seamless).then(|| Band { rows, entries, notes: own.notes().to_vec() })
}

fn open(path: &Path, bytes: Range<u64>) -> Option<Reader<'static>> {
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(bytes.start)).ok()?;
    let mut source = BufReader::with_capacity(1, file.take(bytes.end - bytes.start));
    // Only the start of the file may be taken for a byte order mark.
    let is_plain = bytes.start == 0 || source.fill_buf().ok()?.is_ascii();
    is_plain.then(|| Reader::new(&path.to_string_lossy(), source))
}

/// The offset just past the first line end from `offset` on, or the length of the file.
fn next_line_start(path: &Path, offset: u64) -> std::io::Result<u64> {
    let mut file = BufReader::new(File::open(path)?);
    file.seek(SeekFrom::Start(offset))?;
    let end = file.by_ref().bytes().find(|byte| matches!(byte, Ok(b'\n' | b'\r') | Err(_)));
    if end.transpose()? == Some(b'\r') {
        let rest = file.fill_buf()?;
        let line_feed = [&b"\n"[..], b"\r\n"].into_iter().find(|end| rest.starts_with(end));
        file.consume(line_feed.map_or(0, <[u8]>::len));
    }
    file.stream_position()
}
