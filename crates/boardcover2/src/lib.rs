//! Packs as many copies of a block as fit on a board: Algospot's BOARDCOVER2.
//!
//! ```
//! // A 2x5 board holds three L-trominoes.
//! let input = "1\n2 5 2 2\n.....\n.....\n#.\n##\n";
//! let mut reader = grid_core::Reader::new("example", input.as_bytes());
//! assert_eq!(boardcover2::solve(&mut reader)?, "3\n");
//! # Ok::<(), grid_core::InputError>(())
//! ```

mod packing;
mod relaxation;

use grid_core::board::{self, Board, Square};
use grid_core::{Cell, InputError, Polyomino, Reader, Size};

use packing::{most_copies, MAX_SIDE};

/// The search takes time exponential in the white cells, so the statement's limit is ours too.
const MAX_WHITE_CELLS: usize = 50;

/// Reads cases in the judge's format and returns a line for each.
pub fn solve(reader: &mut Reader<'_>) -> Result<String, InputError> {
    let count: u32 = reader.integer("the number of cases", 1..=1_000_000)?;
    let cases: Vec<_> = (0..count).map(|_| read_case(reader)).collect::<Result<_, _>>()?;
    reader.finish()?;
    let mut output = String::new();
    for (white, block) in &cases {
        output += &format!("{}\n", most_copies(white, block));
    }
    Ok(output)
}

/// The white cells of a board, and its block.
fn read_case(reader: &mut Reader<'_>) -> Result<(Vec<Cell>, Polyomino), InputError> {
    let mut side = |what| reader.integer(what, 1..=MAX_SIDE);
    let board_size = Size::new(side("the board's height")?, side("the board's width")?);
    let block_size = Size::new(side("the block's height")?, side("the block's width")?);
    let size_line = reader.line_number();

    let white = cells_of(&board::read_sized(reader, board_size, size_line)?, Square::Open);
    if white.len() > MAX_WHITE_CELLS {
        let message = format!(
            "this board has {} white cells, but the limit is {MAX_WHITE_CELLS}",
            white.len()
        );
        return Err(reader.error_at(size_line, message));
    }
    // A block is drawn like a board, but there it is the `#` cells that count.
    let filled = cells_of(&board::read_sized(reader, block_size, size_line)?, Square::Blocked);
    let block = Polyomino::from_cells(filled)
        .map_err(|fault| reader.error(format!("the block {fault}")))?;
    Ok((white, block))
}

fn cells_of(drawing: &Board, wanted: Square) -> Vec<Cell> {
    drawing.iter().filter(|(_, square)| **square == wanted).map(|(cell, _)| cell).collect()
}
