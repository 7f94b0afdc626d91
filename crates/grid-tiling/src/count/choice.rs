//! Chooses between the search and the sweep.

use crate::engine::search::bitboard;
use crate::puzzle::Puzzle;
use crate::tiler::{Engine, Tiler};

impl Tiler<'_> {
    /// Whether `puzzle` goes to the search rather than to the sweep.
    pub(crate) fn searches(&self, puzzle: &Puzzle<'_>) -> bool {
        match self.engine {
            Engine::Auto => bitboard::suits(puzzle),
            Engine::Sweep => false,
            Engine::Search => true,
        }
    }
}
