//! What a question is about: one board, or a board that grows.

use std::ops::RangeInclusive;

use grid_core::quoted;
use grid_core::space::{Geometry, Lattice, Outline};
use grid_core::tiles::TileSet;
use itertools::Itertools;

use crate::error::Error;
use crate::space::{Pattern, Position, Side};

/// The board or boards of a [`Question`](crate::Question).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Boards {
    /// A board that is drawn, perhaps with pieces on it.
    Drawn(Position),
    /// All its sizes are fixed, as in `6x8` or `aztec:5`. It may be too long to be drawn.
    Sized(Pattern),
    /// A size is a range, as in `4x1..200`.
    Sequence(Pattern, RangeInclusive<u64>),
    /// A size has `n` in it, as in `4x3n` or `nxn+1`.
    Pattern(Pattern),
}

impl Boards {
    /// Reads sizes, a sequence or a pattern. `None` if `text` has none of those forms.
    pub fn parse(text: &str, geometry: Geometry) -> Option<Result<Self, Error>> {
        let outline = match text.split_once(':') {
            Some((name, size)) => Outline::named(name, WrittenSide::parse(size)?)?,
            None => {
                let sides: Option<Vec<_>> =
                    text.split(['x', 'X', '×']).map(WrittenSide::parse).collect();
                match sides?[..] {
                    [rows, columns] => Outline::Rectangle([rows, columns]),
                    [rows, columns, layers] => Outline::Box([rows, columns, layers]),
                    _ => return None,
                }
            }
        };
        Some(Self::of_outline(outline, geometry, text))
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

    fn of_outline(
        outline: Outline<WrittenSide>,
        geometry: Geometry,
        text: &str,
    ) -> Result<Self, Error> {
        let refuse =
            |cause| Err(Error::refused("board", format!("the board {} {cause}", quoted(text))));
        let mut ranges = Vec::new();
        let mut has_n = false;
        for &side in outline.sizes() {
            match side {
                WrittenSide::Number(0) | WrittenSide::Linear(0, _) => {
                    return refuse("has a side of 0, but a side is at least 1")
                }
                WrittenSide::Range(first, last) if first > last => {
                    return refuse("has a range that runs backwards")
                }
                WrittenSide::Lessened => {
                    return refuse(
                        "subtracts from n, but an offset is added: 2n-1 from 1 is 2n+1 from 0",
                    )
                }
                WrittenSide::Number(u64::MAX)
                | WrittenSide::Linear(u64::MAX, _)
                | WrittenSide::Linear(_, u64::MAX)
                | WrittenSide::Range(_, u64::MAX) => return Err(Error::TooLarge),
                WrittenSide::Range(first, last) => ranges.push(first..=last),
                WrittenSide::Linear(..) => has_n = true,
                WrittenSide::Number(_) => {}
            }
        }
        let pattern = Pattern { outline: outline.map(WrittenSide::side), geometry };
        pattern.lattice()?;
        match (ranges.into_iter().at_most_one(), has_n) {
            (Ok(None), false) => Ok(Self::Sized(pattern)),
            (Ok(None), true) => Ok(Self::Pattern(pattern)),
            (Ok(Some(terms)), false) => Ok(Self::Sequence(pattern, terms)),
            (Ok(Some(_)), true) => refuse("has both a range and n"),
            (Err(_), _) => {
                refuse("has two ranges, but only one side may grow; try nxn --terms A..B")
            }
        }
    }

    /// What the boards are made of.
    pub fn lattice(&self) -> Result<Lattice, Error> {
        match self {
            Self::Drawn(position) => Ok(position.region_left().layout().lattice()),
            Self::Sized(pattern) | Self::Sequence(pattern, _) | Self::Pattern(pattern) => {
                pattern.lattice()
            }
        }
    }

    /// The one board, ready for `tiles`, for something that takes no more. A refusal calls that by
    /// this `name`.
    pub fn into_position(self, name: &str, tiles: &TileSet) -> Result<Position, Error> {
        match self {
            Self::Drawn(position) => Ok(position),
            Self::Sized(board) => {
                Ok(board.for_tiles(tiles)?.region(0).ok_or(Error::TooLarge)?.into())
            }
            Self::Sequence(..) | Self::Pattern(_) => {
                Err(Error::refused("board", format!("`{name}` takes one board, not a sequence")))
            }
        }
    }
}

/// One size of a board, as it was written. A number that is too long is `u64::MAX`.
#[derive(Clone, Copy)]
enum WrittenSide {
    Number(u64),
    Range(u64, u64),
    /// So many times `n`, and so many more.
    Linear(u64, u64),
    /// A multiple of `n`, less a number.
    Lessened,
}

impl WrittenSide {
    fn parse(text: &str) -> Option<Self> {
        if text.contains("..") {
            return range(text).map(|(first, last)| Self::Range(first, last));
        }
        let Some((factor, rest)) = text.split_once(['n', 'N']) else {
            return number(text).map(Self::Number);
        };
        let factor = if factor.is_empty() { 1 } else { number(factor)? };
        match rest.split_at_checked(1) {
            None if rest.is_empty() => Some(Self::Linear(factor, 0)),
            Some(("+", offset)) => Some(Self::Linear(factor, number(offset)?)),
            Some(("-", offset)) => number(offset).map(|_| Self::Lessened),
            _ => None,
        }
    }

    fn side(self) -> Side {
        match self {
            Self::Number(length) => Side::fixed(length),
            Self::Range(..) | Self::Lessened => Side::times(1),
            Self::Linear(factor, offset) => Side { factor, offset },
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
