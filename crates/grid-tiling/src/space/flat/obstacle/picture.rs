//! Draws the colouring of an obstacle.

use grid_core::board::{Board, Square};
use grid_core::picture::Picture;
use grid_core::{Cell, Size};

use super::Obstacle;
use crate::space::flat::lattice::{Lattice, Weights};

/// An index into the palette of `Picture`.
const BLUE: usize = 1;

impl Obstacle {
    /// The `board` in its colours, if the reason is a colouring.
    ///
    /// A dark cell is marked `X`. If there are more than two colours, each cell has its number.
    pub fn picture(&self, board: &Board) -> Option<Picture> {
        let is_coloured = |&cell: &Cell| match self {
            Self::Unbalanced(colouring) => colouring.weight(cell).is_some(),
            _ => true,
        };
        Some(draw(&self.repeating()?, board, board.cells_with(Square::Open).filter(is_coloured)))
    }

    /// The pattern of that [`picture`](Self::picture), on an open rectangle at the board's top left.
    pub fn pattern(&self, size: Size) -> Option<Picture> {
        Some(draw(&self.repeating()?, &Board::filled(size, Square::Open), size.cells()))
    }

    fn repeating(&self) -> Option<Weights> {
        match self {
            Self::Colouring(_) => Some(Weights::shaded(Lattice::CHESSBOARD, &[0])),
            Self::Unbalanced(colouring) => Some(colouring.pattern.clone()),
            _ => None,
        }
    }
}

fn draw(pattern: &Weights, board: &Board, cells: impl Iterator<Item = Cell>) -> Picture {
    let is_shading = pattern.is_shading();
    let mut picture = Picture::of_board(board);
    for cell in cells {
        match pattern.weight(cell) {
            0 if is_shading => {}
            _ if is_shading => picture.paint(cell, BLUE, "X"),
            weight => picture.paint(cell, weight.into(), &weight.to_string()),
        }
    }
    picture
}
