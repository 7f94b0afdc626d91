//! Decodes a shape: `_` is an empty voxel, `#` a filled one and `+` a variable one. The number of
//! its colour may follow. x runs fastest, and then y.

use itertools::Itertools;

use super::document::{Fault, Shape};
use crate::board::MAX_CELLS;
use crate::error::{counted, quoted};
use crate::space::Point;

const MARKS: [char; 3] = ['_', '#', '+'];
const LAST_COLOUR: u8 = 63;

/// A voxel that is not empty.
pub(super) struct Voxel {
    pub(super) point: Point,
    /// 0 if it has none.
    pub(super) colour: u8,
    pub(super) is_variable: bool,
}

/// The voxels of `shape`, once all of it has been checked.
pub(super) fn of(shape: &Shape) -> Result<impl Iterator<Item = Voxel> + '_, Fault> {
    let refuse = |message: String| Err(Fault::new(shape.at, message));
    let [x, y, z] = shape.size;
    if x.saturating_mul(y.saturating_add(1)).saturating_mul(z) > MAX_CELLS {
        return refuse(format!("a shape of {x}x{y}x{z} is past the limit of 16 million cells"));
    }
    let text = shape.voxels.trim();
    let (before, rest) = text.split_at(text.find(MARKS).unwrap_or(text.len()));
    let suffixes = || rest.split(MARKS).skip(1);
    let wrong = suffixes().find(|suffix| colour(suffix).is_none());
    if let Some(wrong) = Some(before).filter(|before| !before.is_empty()).or(wrong) {
        return refuse(format!(
            "found {}, but a voxel is `_`, `#` or `+`, and its colour at most {LAST_COLOUR}",
            quoted(wrong.trim())
        ));
    }
    let found = suffixes().count();
    if found != x * y * z || found == 0 {
        return refuse(format!("a shape of {x}x{y}x{z} has {}", counted(found, "voxel")));
    }
    let voxels = rest.matches(MARKS).zip_eq(suffixes()).enumerate();
    Ok(voxels.filter(|(_, (mark, _))| *mark != "_").map(move |(index, (mark, suffix))| Voxel {
        point: Point::new((index % x) as i32, (index / x % y) as i32, (index / x / y) as i32),
        colour: colour(suffix).unwrap_or(0),
        is_variable: mark == "+",
    }))
}

fn colour(suffix: &str) -> Option<u8> {
    match suffix.trim() {
        "" => Some(0),
        digits => digits.parse().ok().filter(|&colour| colour <= LAST_COLOUR),
    }
}
