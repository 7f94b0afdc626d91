//! What a question is about: one board, or a rectangle that grows.

use std::ops::RangeInclusive;

use grid_core::board::{Board, Square, MAX_CELLS};
use grid_core::{quoted, Size};

use crate::error::Error;
use crate::space::flat::{Pattern, Side};
use crate::space::Position;

/// The board or boards of a [`Question`](crate::Question).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Boards {
    /// A board that is drawn, perhaps with pieces on it.
    Drawn(Position),
    /// Its rows and columns, as in `6x8`. It may be too long to be drawn.
    Rectangle(u64, u64),
    /// A side is a range, as in `4x1..200`.
    Sequence(Pattern, RangeInclusive<u64>),
    /// A side has `n` in it, as in `4x3n`.
    Pattern(Pattern),
}

impl Boards {
    /// Reads a size, a sequence or a pattern. `None` if `text` has none of those forms.
    pub fn parse(text: &str) -> Option<Result<Self, Error>> {
        let (rows, columns) = text.split_once(['x', 'X', '×'])?;
        let sides = [WrittenSide::parse(rows)?, WrittenSide::parse(columns)?];
        Some(Self::of_sides(sides, text))
    }

    /// Reads the values of `n`: `A..B` with both ends included, or one number.
    pub fn parse_terms(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
        match range(text).or(number(text).map(|n| (n, n))) {
            Some((_, u64::MAX)) => Err("the last term is too large"),
            Some((first, last)) if first <= last => Ok(first..=last),
            Some(_) => Err("the range runs backwards"),
            None => Err("expected a range such as 0..20"),
        }
    }

    fn of_sides([rows, columns]: [WrittenSide; 2], text: &str) -> Result<Self, Error> {
        let refuse =
            |cause| Err(Error::refused("board", format!("the board {} {cause}", quoted(text))));
        for side in [&rows, &columns] {
            match side {
                WrittenSide::Number(0) | WrittenSide::Times(0) => {
                    return refuse("has a side of 0, but a side is at least 1")
                }
                WrittenSide::Range(first, last) if first > last => {
                    return refuse("has a range that runs backwards")
                }
                WrittenSide::Number(u64::MAX)
                | WrittenSide::Times(u64::MAX)
                | WrittenSide::Range(_, u64::MAX) => return Err(Error::TooLarge),
                _ => {}
            }
        }
        let pattern = Pattern { rows: rows.side(), columns: columns.side() };
        Ok(match (rows, columns) {
            (WrittenSide::Number(rows), WrittenSide::Number(columns)) => {
                Self::Rectangle(rows, columns)
            }
            (WrittenSide::Number(_), WrittenSide::Range(first, last))
            | (WrittenSide::Range(first, last), WrittenSide::Number(_)) => {
                Self::Sequence(pattern, first..=last)
            }
            (WrittenSide::Range(..), WrittenSide::Range(..)) => {
                return refuse("has two ranges, but only one side may grow; try nxn --terms A..B")
            }
            (WrittenSide::Range(..), _) | (_, WrittenSide::Range(..)) => {
                return refuse("has both a range and n")
            }
            _ => Self::Pattern(pattern),
        })
    }

    /// The one board, for something that takes no more. A refusal calls that by this `name`.
    pub fn into_position(self, name: &str) -> Result<Position, Error> {
        match self {
            Self::Drawn(position) => Ok(position),
            Self::Rectangle(rows, columns) if rows.saturating_mul(columns) > MAX_CELLS as u64 => {
                Err(Error::TooLarge)
            }
            Self::Rectangle(rows, columns) => {
                Ok(Board::filled(Size::new(rows as usize, columns as usize), Square::Open).into())
            }
            Self::Sequence(..) | Self::Pattern(_) => {
                Err(Error::refused("board", format!("`{name}` takes one board, not a sequence")))
            }
        }
    }
}

/// One side of a rectangle, as it was written. A number that is too long is `u64::MAX`.
#[derive(Clone, Copy)]
enum WrittenSide {
    Number(u64),
    Range(u64, u64),
    /// So many times `n`.
    Times(u64),
}

impl WrittenSide {
    fn parse(text: &str) -> Option<Self> {
        match text.strip_suffix(['n', 'N']) {
            Some("") => Some(Self::Times(1)),
            Some(factor) => number(factor).map(Self::Times),
            None if text.contains("..") => {
                range(text).map(|(first, last)| Self::Range(first, last))
            }
            None => number(text).map(Self::Number),
        }
    }

    fn side(self) -> Side {
        match self {
            Self::Number(length) => Side::Fixed(length),
            Self::Range(..) => Side::Times(1),
            Self::Times(factor) => Side::Times(factor),
        }
    }
}

fn range(text: &str) -> Option<(u64, u64)> {
    let (first, last) = text.split_once("..=").or(text.split_once(".."))?;
    number(first).zip(number(last))
}

fn number(digits: &str) -> Option<u64> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}
