//! The header of an ESRI ASCII grid: lines of a key and a number, in any order and letter case.
//!
//! ```text
//! ncols 4
//! nrows 3
//! xllcorner 0
//! yllcorner 0
//! cellsize 30
//! NODATA_value 255
//! ```

use std::collections::BTreeMap;

use super::layout::{Layout, MAX_COLUMNS};
use super::map::{Axis, Map};
use super::source::Source;
use super::spelling;
use crate::error::{quoted, InputError};

const KEYS: [&str; 3] = ["ncols", "nrows", "nodata_value"];
/// The keys that put the grid on a map. GDAL writes `dx` and `dy` for cells that are not square.
const MAP_KEYS: [&str; 7] =
    ["xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"];
/// Nothing on a map is farther away, or longer.
const FARTHEST: f64 = 1e100;
/// What the format says of a header that gives none.
const DEFAULT_NO_DATA: f64 = -9999.0;

/// Whether `line` gives the size or the no-data value, and so starts a header.
pub(super) fn starts_header(line: &str) -> bool {
    entry(line).is_some_and(|(key, _)| KEYS.contains(&key))
}

fn entry(line: &str) -> Option<(&'static str, &str)> {
    let (word, text) = line.trim().split_once(char::is_whitespace)?;
    let key = KEYS.into_iter().chain(MAP_KEYS).find(|key| key.eq_ignore_ascii_case(word))?;
    let text = text.trim();
    // A line of column names may start with `ncols` too.
    (!text.contains(char::is_whitespace)).then_some((key, text))
}

/// Reads the header that starts at `first_line`, which comes next.
pub(super) fn read_header(
    source: &mut Source<'_, '_>,
    first_line: u64,
) -> Result<Layout, InputError> {
    let dialect = source.dialect;
    if dialect.has_header || dialect.has_row_labels || dialect.has_digits {
        let message = "this is an ESRI grid, which takes no --header, --row-labels or --digits";
        return Err(source.error(first_line, message));
    }
    let mut rows = None;
    let mut columns = None;
    let mut no_data = None;
    let mut decimal_mark = None;
    let mut on_map = BTreeMap::new();
    while let Some(line) = source.next()? {
        let Some((key, text)) = entry(&line.text) else {
            decimal_mark = line.text.split_whitespace().find_map(spelling::certain_mark);
            source.ahead.push_front(line);
            break;
        };
        let expected = |what: &str| {
            source.error(
                line.number,
                format!("expected `{key}` to be {what}, found {}", quoted(text)),
            )
        };
        let side = |most: u64| {
            let side = text.parse().ok().filter(|side| (1..=most).contains(side));
            side.ok_or_else(|| expected(&format!("from 1 to {most}")))
        };
        let is_repeated = match key {
            "nrows" => rows.replace(side(u64::MAX)?).is_some(),
            "ncols" => columns.replace(side(MAX_COLUMNS as u64)? as usize).is_some(),
            "nodata_value" => {
                let is_missing = dialect.is_missing(text.as_bytes());
                let number = spelling::loosely(text).or(is_missing.then_some(f64::NAN));
                no_data.replace(number.ok_or_else(|| expected("a number"))?).is_some()
            }
            _ => {
                let is_length = matches!(key, "cellsize" | "dx" | "dy");
                let is_allowed =
                    |number: &f64| number.abs() <= FARTHEST && (!is_length || *number > 0.0);
                let number = spelling::loosely(text).filter(is_allowed);
                let what = if is_length { "a positive number" } else { "a coordinate" };
                on_map.insert(key, number.ok_or_else(|| expected(what))?).is_some()
            }
        };
        if is_repeated {
            return Err(source.error(line.number, format!("the ESRI header has a second `{key}`")));
        }
    }
    let Some(columns) = columns.filter(|_| rows.is_some()) else {
        return Err(source.error(first_line, "an ESRI header needs both `ncols` and `nrows`"));
    };
    Ok(Layout {
        rows,
        columns,
        line: first_line,
        map: rows.and_then(|rows| map(&on_map, rows)),
        decimal_mark: decimal_mark.or(Some('.')),
        no_data: no_data_numbers(no_data.unwrap_or(DEFAULT_NO_DATA)),
        wraps: true,
        ..Layout::default()
    })
}

/// The place of a grid with so many `rows`, unless one of the `entries` for it is missing.
fn map(entries: &BTreeMap<&str, f64>, rows: u64) -> Option<Map> {
    let axis = |corner: &str, centre: &str, length: &str| {
        let step = *entries.get(length).or(entries.get("cellsize"))?;
        let by_centre = || entries.get(centre).map(|centre| centre - step / 2.0);
        Some(Axis { start: entries.get(corner).copied().or_else(by_centre)?, step })
    };
    Some(Map {
        x: axis("xllcorner", "xllcenter", "dx")?,
        y: axis("yllcorner", "yllcenter", "dy")?,
        rows,
    })
}

/// GDAL writes the header's value in 64 bits and the cells in 32, and masks them all the same.
fn no_data_numbers(number: f64) -> Vec<f64> {
    let mut numbers = vec![number];
    numbers.extend(spelling::in_32_bits(number));
    numbers.dedup();
    numbers.retain(|number| !number.is_nan());
    numbers
}
