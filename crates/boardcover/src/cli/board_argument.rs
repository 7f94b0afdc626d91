//! The BOARD argument: a size, a sequence of sizes, a pattern or a file.

use std::ops::RangeInclusive;
use std::path::Path;

use boardcover::{Error, Pattern, Position, Side};
use grid_core::board::{self, Board, Square};
use grid_core::program::Failure;
use grid_core::tiles::TileSet;
use grid_core::{quoted, Size};

use super::board_file::BoardFile;
use super::Resources;

/// The flag that makes the letters of a board mean pieces.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct Placed {
    /// Go on from a position: each letter in the board is a piece that lies there already
    #[arg(long)]
    placed: bool,
}

pub(super) enum Boards {
    File(Listed),
    Rectangle {
        rows: u64,
        columns: u64,
    },
    /// A side is a range, as in `4x1..200`.
    Sequence(Pattern, RangeInclusive<u64>),
    /// A side has `n` in it, as in `4x3n`.
    Pattern(Pattern),
}

/// The boards of a file, or the one that a size stands for.
pub(super) enum Listed {
    Rectangle(Option<Board>),
    File(Box<BoardFile>),
}

impl Listed {
    fn next_board(&mut self) -> Result<Option<Board>, Failure> {
        match self {
            Self::Rectangle(board) => Ok(board.take()),
            Self::File(file) => file.next_unlettered(),
        }
    }

    /// The next board, with the pieces from `tiles` that lie on it if there is `--placed`.
    pub(super) fn next_position<'t>(
        &mut self,
        Placed { placed }: Placed,
        tiles: &'t TileSet,
    ) -> Result<Option<Position<'t>>, Failure> {
        match self {
            Self::File(file) if placed => file.next_position(tiles),
            _ => {
                let position = self.next_board()?.map(|board| Position::new(board, tiles, []));
                position.transpose().map_err(Failure::new)
            }
        }
    }

    /// The position, for a `command` that takes only one.
    pub(super) fn only_position<'t>(
        mut self,
        command: &str,
        placed: Placed,
        tiles: &'t TileSet,
    ) -> Result<Position<'t>, Failure> {
        let first = self.next_position(placed, tiles)?;
        let mut count = u64::from(first.is_some());
        while self.next_position(placed, tiles)?.is_some() {
            count += 1;
        }
        match first {
            Some(position) if count == 1 => Ok(position),
            _ => Err(Failure::new(format_args!(
                "`{command}` takes one board, but the file holds {count}"
            ))),
        }
    }
}

/// The position that `argument` stands for, for a `command` that takes only one.
pub(super) fn position<'t>(
    command: &str,
    argument: &Path,
    placed: Placed,
    tiles: &'t TileSet,
    resources: &Resources,
) -> Result<Position<'t>, Failure> {
    match load(argument, resources)?.listed(resources)? {
        Some(boards) => boards.only_position(command, placed, tiles),
        None => Err(Failure::new(format_args!("`{command}` takes one board, not a sequence"))),
    }
}

/// A name that reads as a size is a size; `./6x6` is the file.
pub(super) fn load(argument: &Path, resources: &Resources) -> Result<Boards, Failure> {
    let text = argument.to_string_lossy();
    let refuse =
        |cause: &str| Err(Failure::new(format_args!("the board {} {cause}", quoted(&text))));
    // A file that is named like a pattern is still the file.
    let is_file = text.contains(['n', 'N']) && argument.is_file();
    let Some((rows, columns)) = sides(&text).filter(|_| !is_file) else {
        if text != "-" && !argument.exists() {
            return refuse("is neither a file nor a size such as 6x8");
        }
        let file = Box::new(BoardFile::open(argument, resources.max_memory)?);
        return Ok(Boards::File(Listed::File(file)));
    };
    for side in [&rows, &columns] {
        match side {
            Written::Number(0) | Written::Times(0) | Written::Range(0, _) => {
                return refuse("has a side of 0, but a side is at least 1")
            }
            Written::Range(first, last) if first > last => {
                return refuse("has a range that runs backwards")
            }
            Written::Number(u64::MAX) | Written::Times(u64::MAX) | Written::Range(_, u64::MAX) => {
                return Err(Failure::new(Error::TooLarge))
            }
            _ => {}
        }
    }
    let pattern = Pattern { rows: rows.side(), columns: columns.side() };
    Ok(match (rows, columns) {
        (Written::Number(rows), Written::Number(columns)) => Boards::Rectangle { rows, columns },
        (Written::Number(_), Written::Range(first, last))
        | (Written::Range(first, last), Written::Number(_)) => {
            Boards::Sequence(pattern, first..=last)
        }
        (Written::Range(..), Written::Range(..)) => {
            return refuse("has two ranges, but only one side may grow; try nxn --terms A..B")
        }
        (Written::Range(..), _) | (_, Written::Range(..)) => {
            return refuse("has both a range and n")
        }
        _ => Boards::Pattern(pattern),
    })
}

impl Boards {
    /// The single boards that the argument stands for. `None` if it is a sequence or a pattern.
    pub(super) fn listed(self, resources: &Resources) -> Result<Option<Listed>, Failure> {
        match self {
            Self::File(listed) => Ok(Some(listed)),
            Self::Rectangle { rows, columns } => {
                if rows.saturating_mul(columns) > board::MAX_CELLS as u64 {
                    return Err(Failure::new(Error::TooLarge));
                }
                let size = Size::new(rows as usize, columns as usize);
                resources.allow("the board", size.area())?;
                Ok(Some(Listed::Rectangle(Some(open_board(size)?))))
            }
            Self::Sequence(..) | Self::Pattern(_) => Ok(None),
        }
    }
}

pub(super) fn is_size(argument: &Path) -> bool {
    sides(&argument.to_string_lossy()).is_some()
}

fn open_board(size: Size) -> Result<Board, Failure> {
    let mut squares = Vec::new();
    squares
        .try_reserve_exact(size.area())
        .map_err(|_| Failure::new("the board does not fit in the memory at hand"))?;
    squares.resize(size.area(), Square::Open);
    Ok(Board::from_vec(size, squares).expect("there is a square per cell"))
}

/// One side of a rectangle, as it was written. A number that is too long is `u64::MAX`.
#[derive(Clone, Copy)]
enum Written {
    Number(u64),
    Range(u64, u64),
    /// So many times `n`.
    Times(u64),
}

impl Written {
    fn side(self) -> Side {
        match self {
            Self::Number(length) => Side::Fixed(length),
            Self::Range(..) => Side::Times(1),
            Self::Times(factor) => Side::Times(factor),
        }
    }
}

fn sides(text: &str) -> Option<(Written, Written)> {
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    side(rows).zip(side(columns))
}

fn side(text: &str) -> Option<Written> {
    match text.strip_suffix(['n', 'N']) {
        Some("") => Some(Written::Times(1)),
        Some(factor) => number(factor).map(Written::Times),
        None if text.contains("..") => range(text).map(|(first, last)| Written::Range(first, last)),
        None => number(text).map(Written::Number),
    }
}

/// The value of `--terms`: `A..B` with both ends included, or one number.
pub(super) fn terms(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    match range(text).or(number(text).map(|n| (n, n))) {
        Some((_, u64::MAX)) => Err("the last term is too large"),
        Some((first, last)) if first <= last => Ok(first..=last),
        Some(_) => Err("the range runs backwards"),
        None => Err("expected a range such as 0..20"),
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
