//! Says why a board has no tiling, and draws the colouring that shows it.

use boardcover::{Obstacle, Position, Tiler};
use grid_core::board::Board;
use grid_core::cli::SvgFile;
use grid_core::picture::Ink;
use grid_core::program::{self, Failure};
use grid_core::space::Lattice;
use grid_core::Size;

use super::with_flag;

/// The largest board that is drawn whole in a message. Its picture is 80 columns wide.
const LARGEST_DRAWN: Size = Size::new(39, 39);
/// Of a larger one, so much of the pattern is drawn.
const CORNER: Size = Size::new(12, 18);

/// If the reason is a colouring it goes to the `svg` too, and otherwise no file is written.
pub(super) fn explain(svg: Option<SvgFile>, tiler: &Tiler<'_>, position: &Position) -> Failure {
    let (message, obstacle) = reason(tiler, position);
    let written = || Some(write_svg(svg?, &obstacle?, squares(position)?));
    if let Some(Err(failure)) = written() {
        program::note(message);
        return failure;
    }
    Failure::new(message)
}

/// The message, and the obstacle that it describes if one is found.
pub(super) fn reason(tiler: &Tiler<'_>, position: &Position) -> (String, Option<Obstacle>) {
    let obstacle = match tiler.obstacle(position) {
        Ok(Some(obstacle)) => obstacle,
        Ok(None) => {
            return ("no tiling: every way to place the tiles comes to a dead end".to_owned(), None)
        }
        Err(error) => {
            return (format!("no tiling, and no reason for it: {}", with_flag(&error)), None)
        }
    };
    let hint = match obstacle {
        Obstacle::NeedsFlip(_) => "; try --turns free",
        Obstacle::NeedsTurn(_) => "; try --turns rotate",
        _ => "",
    };
    let reason = obstacle.describe(position.tiles_left().unwrap_or(tiler.tiles()));
    let drawing = squares(position).and_then(|it| drawing(&obstacle, it)).unwrap_or_default();
    (format!("no tiling: {reason}{hint}{drawing}"), Some(obstacle))
}

/// The board, if a colouring can be drawn on it.
fn squares(position: &Position) -> Option<&Board> {
    (position.region_left().layout().lattice() == Lattice::Square).then(|| position.cells_left())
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
