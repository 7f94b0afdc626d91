//! Spares the engines a puzzle that an obstacle rules out.
//!
//! Most puzzles have a tiling, so the search for a colouring gets only a small share of the time that
//! they take anyway. It tries the simplest first, and those settle nearly all that any would.

use grid_core::board::Board;
use grid_core::tiles::TileSet;
use num_integer::gcd;

use super::Arranged;
use crate::puzzle::parts::Part;
use crate::puzzle::Puzzle;
use crate::runtime::memory::{Memory, OutOfMemory};
use crate::space::{obstacle, BoardPuzzle};

/// With fewer steps than this, the search would hardly get past the chessboard.
const FEW_STEPS: f64 = 20_000.0;
/// At first sight it may take a step for each so many states of a sweep.
const STATES_PER_STEP: f64 = 50.0;
/// That is capped for each cell of a placement, at about a tenth of the time of arranging a wide
/// board, and in all at a few milliseconds.
const STEPS_PER_PLACED_CELL: f64 = 50.0;
const MOST_STEPS_AT_FIRST_SIGHT: f64 = 2e6;
/// Before a count, the cap for each cell of a placement is this.
const STEPS_PER_PLACED_CELL_OF_A_COUNT: f64 = 1000.0;
/// If neither side of a board is shorter than this, even listing its placements is costly. So the
/// search comes before that, with so many steps for each cell.
const VAST_SIDE: usize = 256;
const STEPS_PER_VAST_CELL: f64 = 20.0;

impl Arranged {
    /// The puzzle of `board` in its best order, or `None` if an obstacle rules out any tiling. The
    /// costlier a count would be, the longer this looks for one.
    pub(crate) fn if_fillable(
        board: &Board,
        tiles: &TileSet,
        memory: &Memory,
    ) -> Result<Option<Self>, OutOfMemory> {
        Self::unless_ruled_out(board, tiles, memory, Self::steps_before_a_count)
    }

    /// The same, with a look that takes less time than arranging the puzzle does.
    pub(crate) fn if_fillable_at_first_sight(
        board: &Board,
        tiles: &TileSet,
        memory: &Memory,
    ) -> Result<Option<Self>, OutOfMemory> {
        Self::unless_ruled_out(board, tiles, memory, Self::steps_at_first_sight)
    }

    fn unless_ruled_out(
        board: &Board,
        tiles: &TileSet,
        memory: &Memory,
        steps: fn(&Self) -> f64,
    ) -> Result<Option<Self>, OutOfMemory> {
        if obstacle::by_counting(board, tiles).is_some() {
            return Ok(None);
        }
        let is_ruled_out = |steps: f64| {
            steps >= FEW_STEPS
                && obstacle::by_searching(board, tiles, steps as u64, memory).is_some()
        };
        let size = board.size();
        let is_vast = size.rows.min(size.columns) >= VAST_SIDE;
        if is_vast && is_ruled_out(STEPS_PER_VAST_CELL * size.area() as f64) {
            return Ok(None);
        }

        let arranged = Self::best(BoardPuzzle::new(board, tiles, memory)?)?;
        let divisor = tiles.tiles().iter().map(|tile| tile.area()).fold(0, gcd);
        let is_fillable = |part: &Part| part.cells.len().is_multiple_of(divisor);
        let is_hopeless = !arranged.parts.iter().all(is_fillable)
            || lacks_room_for_a_tile(arranged.puzzle())
            || is_ruled_out(steps(&arranged));
        Ok((!is_hopeless).then_some(arranged))
    }

    fn steps_at_first_sight(&self) -> f64 {
        let without_supplies: f64 = self.parts.iter().map(|part| part.cost.states()).sum();
        let steps = (without_supplies / STATES_PER_STEP).max(self.root_of_estimate());
        steps.min(STEPS_PER_PLACED_CELL * self.placed_cells()).min(MOST_STEPS_AT_FIRST_SIGHT)
    }

    fn steps_before_a_count(&self) -> f64 {
        let most = STEPS_PER_PLACED_CELL_OF_A_COUNT * self.placed_cells();
        self.root_of_estimate().min(most).max(self.steps_at_first_sight())
    }

    fn placed_cells(&self) -> f64 {
        let puzzle = self.puzzle();
        puzzle.cells_of_all(puzzle.placements()).len() as f64
    }

    /// The estimate of a sweep is far too high where few states can be reached, or where a search
    /// does better. Its square root is seldom more than a small share of the count.
    fn root_of_estimate(&self) -> f64 {
        self.joined().cost.states().sqrt()
    }
}

/// Whether a tile that must be used has no placement.
fn lacks_room_for_a_tile(puzzle: &Puzzle) -> bool {
    let mut required = puzzle.limits.iter().filter(|limit| limit.least > 0);
    required.any(|limit| puzzle.placements().all(|placement| puzzle.copies(placement, limit) == 0))
}
