//! Says why a board has no tiling, and draws the colouring that shows it.

use boardcover::{Obstacle, Position, Tiler};
use grid_core::board::Board;
use grid_core::cli::SvgFile;
use grid_core::picture::Ink;
use grid_core::program::{self, Failure};
use grid_core::Size;

use super::with_flag;

/// The largest board that is drawn whole in a message. Its picture is 80 columns wide.
const LARGEST_DRAWN: Size = Size::new(39, 39);
/// Of a larger one, so much of the pattern is drawn.
const CORNER: Size = Size::new(12, 18);

/// If the reason is a colouring it goes to the `svg` too, and otherwise no file is written.
pub(super) fn explain(svg: Option<SvgFile>, tiler: &Tiler<'_>, position: &Position) -> Failure {
    let board = position.cells_left();
    let obstacle = match tiler.obstacle(position) {
        Ok(Some(obstacle)) => obstacle,
        Ok(None) => {
            return Failure::new("no tiling: every way to place the tiles comes to a dead end")
        }
        Err(error) => {
            return Failure::new(format_args!(
                "no tiling, and no reason for it: {}",
                with_flag(&error)
            ))
        }
    };
    let hint = match obstacle {
        Obstacle::NeedsFlip(_) => "; try --turns free",
        Obstacle::NeedsTurn(_) => "; try --turns rotate",
        _ => "",
    };
    let reason = obstacle.describe(position.tiles_left().unwrap_or(tiler.tiles()));
    let drawing = drawing(&obstacle, board).unwrap_or_default();
    let message = format!("no tiling: {reason}{hint}{drawing}");
    if let Some(Err(failure)) = svg.map(|svg| write_svg(svg, &obstacle, board)) {
        program::note(message);
        return failure;
    }
    Failure::new(message)
}

/// The lines that follow the message.
fn drawing(obstacle: &Obstacle, board: &Board) -> Option<String> {
    let Size { rows, columns } = board.size();
    let (heading, picture) = if rows <= LARGEST_DRAWN.rows && columns <= LARGEST_DRAWN.columns {
        ("", obstacle.picture(board)?)
    } else {
        let size = Size::new(rows.min(CORNER.rows), columns.min(CORNER.columns));
        let corner = obstacle.pattern(size)?;
        ("\nFrom row 1, column 1, and with no cell blocked, the pattern begins like this:", corner)
    };
    Some(format!("{heading}\n{}", picture.text(Ink::Plain).trim_end()))
}

fn write_svg(mut svg: SvgFile, obstacle: &Obstacle, board: &Board) -> Result<(), Failure> {
    let Some(mut picture) = obstacle.picture(board) else { return Ok(()) };
    picture.set_caption("No tiling");
    svg.add(&picture)?;
    svg.finish()
}
