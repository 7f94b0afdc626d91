//! A board as a graph, when every placement is a *dimer*: two cells that touch.
//!
//! - [`drawing`] lays the graph in the plane, for a count by determinants.
//! - [`flips`] leads from tiling to tiling, for random draws.

mod drawing;
mod flips;

use super::flat::dominoes::is_black;
use super::BoardPuzzle;
use crate::puzzle::pairs::{self, Pairs};
use crate::runtime::OutOfMemory;
pub(crate) use drawing::surface;
pub(crate) use flips::{Dominoes, Flips};

impl BoardPuzzle {
    /// The puzzle as a bipartite graph, if it is one. Every placement must have two cells.
    pub(crate) fn pairs(&self) -> Result<Option<Pairs>, OutOfMemory> {
        self.colours().map(|is_black| Pairs::new(&self.puzzle, is_black)).transpose()
    }

    /// Whether each cell is black, if every placement can have one of each colour. On a flat board
    /// of squares, these are the colours of a chessboard.
    pub(crate) fn colours(&self) -> Option<Vec<bool>> {
        pairs::colours(&self.puzzle, |cell| is_black(self.place(cell)))
    }
}
