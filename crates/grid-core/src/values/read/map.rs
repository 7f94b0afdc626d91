//! Where the cells of an ESRI grid lie on a map.

use std::fmt;

use crate::grid::Cell;

/// Coordinates are rounded to so many digits of the largest number that went into them, which hides
/// the errors of floating point.
const DIGITS: f64 = 14.0;

/// The place of a grid on a map. Its first row is the northernmost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Map {
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) rows: u64,
}

/// Where a grid begins in one direction, and how long a cell is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axis {
    pub(super) start: f64,
    pub(super) step: f64,
}

/// A rectangle on a map. Displays as `x 0 to 60, y 30 to 90`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// Its least x and y, and then its greatest, as in GeoJSON.
    pub bbox: [f64; 4],
}

/// No number in a map is NaN.
impl Eq for Extent {}

impl Map {
    /// The outer edges of the rectangle around some `cells`.
    pub fn extent(&self, cells: &[Cell]) -> Extent {
        let span = |coordinate: fn(&Cell) -> usize| {
            let all = cells.iter().map(|cell| coordinate(cell) as u64);
            (all.clone().min().unwrap_or(0), all.max().map_or(0, |last| last + 1))
        };
        let (left, right) = span(|cell| cell.column);
        let (top, bottom) = span(|cell| cell.row);
        let y = |row: u64| self.y.after(self.rows.saturating_sub(row));
        Extent { bbox: [self.x.after(left), y(bottom), self.x.after(right), y(top)] }
    }
}

impl Axis {
    /// The coordinate that so many `cells` lead to.
    fn after(self, cells: u64) -> f64 {
        let distance = cells as f64 * self.step;
        let largest = self.start.abs().max(distance).max(self.step);
        let places = (DIGITS - largest.log10().ceil()).max(0.0) as usize;
        let rounded = format!("{:.places$}", self.start + distance).parse::<f64>();
        // Adding zero drops the sign of a zero.
        rounded.expect("a number reads back") + 0.0
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [west, south, east, north] = self.bbox;
        write!(f, "x {west} to {east}, y {south} to {north}")
    }
}
