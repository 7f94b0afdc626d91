//! The files of the command line, into a puzzle and out of it.

use grid_core::space::Lattice;
use grid_core::tiles::{Supply, Tile, TileSet};
use grid_core::Cell;
use grid_tiling::{Document, Position, Setup, Written};
use itertools::Itertools;
use serde::Deserialize;

use super::puzzle::{Loaded, Puzzle};
use crate::Refusal;

/// A file that the user has opened.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Upload {
    /// A board, which may have pieces on it.
    Board {
        text: String,
    },
    Tiles {
        text: String,
    },
    BurrTools {
        bytes: Vec<u8>,
    },
}

impl Upload {
    /// It is refused unless the new puzzle can be read.
    pub(super) fn apply(self, puzzle: Puzzle) -> Result<Puzzle, Refusal> {
        let no_list = Puzzle { tiles: String::new(), without: String::new(), ..puzzle.clone() };
        let opened = match self {
            Self::Board { text } => {
                let plain = Puzzle { board: text, placed: false, ..puzzle };
                let lettered = Puzzle { placed: true, ..plain.clone() };
                if plain.load().is_err() && lettered.load().is_ok() {
                    lettered
                } else {
                    plain
                }
            }
            Self::Tiles { text } => Puzzle { tiles_file: text, ..no_list },
            Self::BurrTools { bytes } => of_burrtools(bytes)?,
        };
        opened.load()?;
        Ok(opened)
    }
}

fn of_burrtools(bytes: Vec<u8>) -> Result<Puzzle, Refusal> {
    let board = Document { name: "file.xmpuzzle".into(), bytes };
    let Loaded { position, tiles, notes } =
        Loaded::new(Setup::read(&Written { board, ..Written::default() })?)?;
    if position.region_left().colours().is_some() {
        return Err(Refusal::new(
            "the page has no colours for cells; the command line reads this file",
        ));
    }
    // A note becomes a title, which is shown when the board is read.
    let titles: String = notes.iter().map(|note| format!("{note}\n")).collect();
    Ok(Puzzle {
        board: titles + &board_text(&position, &tiles)?,
        tiles_file: tile_text(&tiles),
        turns: "rotate".into(),
        distinct: true,
        ..Puzzle::default()
    })
}

/// A board with its pieces in letters. Each blocked site is drawn, so that the frame stays as it is.
pub(super) fn board_text(position: &Position, tiles: &TileSet) -> Result<String, Refusal> {
    let letters = position.pieces(tiles).letters(position)?;
    let (layout, size) = (position.region_left().layout(), position.cells_left().size());
    // Without a `^` or a `v`, the first mark of a drawing says which way its triangles point.
    if layout.lattice() == Lattice::Triangle && !letters.contains(['^', 'v']) {
        return Ok(letters);
    }
    let framed = |(row, line): (usize, &str)| {
        let marks = line.chars().pad_using(size.columns, |_| ' ').enumerate();
        let marks = marks.map(|(column, mark)| match mark {
            ' ' if layout.is_site(Cell::new(row, column)) => '#',
            _ => mark,
        });
        String::from_iter(marks).trim_end().to_owned() + "\n"
    };
    Ok(letters.lines().enumerate().map(framed).collect())
}

pub(super) fn tile_text(tiles: &TileSet) -> String {
    let entry = |tile: &Tile| {
        let supply = match tile.supply() {
            Supply::UNLIMITED => String::new(),
            supply => format!(":{supply}"),
        };
        let drawing = tile.shape().to_string().replace('/', "\n");
        format!("[{}{supply}]\n{drawing}\n", tile.name().replace(':', " "))
    };
    tiles.tiles().iter().map(entry).join("\n")
}
