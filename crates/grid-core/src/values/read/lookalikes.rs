//! Files that would pass for a table of values, and are something else.

use super::dialect::Dialect;
use super::fields::Separator;
use super::layout::Layout;
use super::sample::Sample;
use super::spelling;
use crate::reader::is_digits;

const CONVERT: &str = "convert it to CSV or an ESRI grid, as `gdal_translate -of AAIGrid` does";
/// What the first two columns of a list of points are called, in either order.
const AXES: [[&str; 2]; 8] = [
    ["x", "y"],
    ["i", "j"],
    ["row", "col"],
    ["row", "column"],
    ["lon", "lat"],
    ["lng", "lat"],
    ["longitude", "latitude"],
    ["easting", "northing"],
];

/// Why a file is refused if it has this `title`, which belongs to another format's header.
pub(super) fn other_format(title: &str, is_first_line: bool) -> Option<String> {
    if title.starts_with("%%MatrixMarket") {
        return Some(format!("this is a Matrix Market file, which is not read; {CONVERT}"));
    }
    let mut words = title.split_whitespace();
    let word = words.next()?.to_ascii_lowercase();
    // `P1 results` and `North: field A` are only titles.
    if words.any(|word| !word.starts_with(|mark: char| mark.is_ascii_digit() || mark == '-')) {
        return None;
    }
    let format = match word.as_str() {
        "p1" | "p2" | "p3" | "p4" | "p5" | "p6" if is_first_line => {
            "a Netpbm image (PBM, PGM or PPM)"
        }
        "dsaa" if is_first_line => "a Surfer grid",
        _ if word.starts_with("north:") || word.starts_with("cols:") => "a GRASS ASCII grid",
        _ => return None,
    };
    Some(format!("this is {format}, which is not read; {CONVERT}"))
}

/// What else a table of this `layout` may be, whose values start in the column `left`.
pub(super) fn other_reading(
    sample: &Sample,
    names: &[&str],
    left: usize,
    layout: &Layout,
    dialect: &Dialect,
) -> Option<String> {
    if layout.columns == 1 && left == 0 && are_digit_rows(&sample.column(0)) {
        let advice = dialect.advise("--digits");
        Some(format!("each row may be a string of digits: if each digit is a cell, {advice}"))
    } else if layout.columns == 3 && (are_axes(names) || are_points(sample, left, dialect)) {
        Some(format!("this may be a list of points (XYZ), which is no grid: if so, {CONVERT}"))
    } else if !layout.has_labels && may_group_thousands(sample) {
        let mark = if sample.separator == Separator::Comma { "commas" } else { "spaces" };
        Some(format!("the {mark} may group thousands: if so, write numbers without them"))
    } else {
        None
    }
}

fn are_digit_rows(rows: &[&str]) -> bool {
    let is_map = |row: &&str| row.bytes().all(|mark| mark.is_ascii_digit() || mark == b'#');
    rows[0].len() > 1 && rows.iter().all(|row| is_map(row) && row.len() == rows[0].len())
}

fn are_axes(names: &[&str]) -> bool {
    let has = |axis: &&str| names.iter().take(2).any(|name| name.eq_ignore_ascii_case(axis));
    AXES.iter().any(|axes| axes.iter().all(has))
}

/// Whether the first two columns walk along the lines of a lattice, and visit no point twice.
fn are_points(sample: &Sample, left: usize, dialect: &Dialect) -> bool {
    let points = sample
        .rows
        .iter()
        .map(|row| Some([dialect.number(row.field(left))?, dialect.number(row.field(left + 1))?]));
    let Some(points) = points.collect::<Option<Vec<_>>>().filter(|all| all.len() > 3) else {
        return false;
    };
    let are_different = (1..points.len()).all(|at| !points[..at].contains(&points[at]));
    let walks_along = |axis: usize| {
        let lines = Vec::from_iter(points.chunk_by(|a, b| a[1 - axis] == b[1 - axis]));
        let stops = |line: &[[f64; 2]]| Vec::from_iter(line.iter().map(|point| point[axis]));
        let first = stops(lines[0]);
        let is_ordered = first.is_sorted() || first.iter().rev().is_sorted();
        // One line alone shows a lattice only if it fills the whole sample.
        let is_enough = first.len() > 1 && (lines.len() > 1 || first.len() > 8);
        is_enough && is_ordered && lines.iter().all(|line| first.starts_with(&stops(line)))
    };
    are_different && (walks_along(0) || walks_along(1))
}

/// Whether a row has a group such as the `050` in `7,1,050`, or all are one number as `1,500` is.
fn may_group_thousands(sample: &Sample) -> bool {
    if !matches!(sample.separator, Separator::Comma | Separator::Spaces) {
        return false;
    }
    let is_short = |field: &str| field.len() < 3 && is_digits(field);
    let is_padded = |field: &str| {
        let whole = field.split('.').next().unwrap_or_default();
        whole.len() == 3 && whole.starts_with('0') && is_digits(whole)
    };
    let fields = sample.fields_from(0);
    if fields.clone().any(is_padded)
        && fields.clone().any(|field| is_short(field.trim_start_matches('-')))
    {
        return true;
    }
    let is_one_number = |fields: &[String]| {
        let line = fields.join(",");
        let (whole, decimals) = line.split_once('.').unwrap_or((&line, ""));
        spelling::is_grouped(whole, &[',']) && !decimals.contains(',')
    };
    let leads = sample.column(0);
    let short_leads = leads.iter().filter(|lead| is_short(lead.trim_start_matches('-'))).count();
    // Many values have three digits, so a wide row needs a short one in front every time.
    let needed = if sample.rows[0].fields.len() == 2 { 1 } else { leads.len() };
    sample.separator == Separator::Comma
        && short_leads >= needed
        && sample.rows.iter().all(|row| is_one_number(&row.fields))
}
