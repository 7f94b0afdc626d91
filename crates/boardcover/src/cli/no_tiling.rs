//! Says why a board has no tiling, and draws the colouring that shows it.

use boardcover::{NoTiling, Position, Tiler};
use grid_core::cli::SvgFile;
use grid_core::picture::{Ink, Picture};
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
    let (message, reason) = reason(tiler, position);
    let written = || Some(write_svg(svg?, reason?.picture(position)?));
    if let Some(Err(failure)) = written() {
        program::note(message);
        return failure;
    }
    Failure::new(message)
}

/// The message, and the reason that it gives if one is found.
pub(super) fn reason(tiler: &Tiler<'_>, position: &Position) -> (String, Option<NoTiling>) {
    match tiler.explain(position) {
        Ok(reason) => {
            let drawing = drawing(&reason, position).unwrap_or_default();
            (format!("{}{drawing}", reason.message), Some(reason))
        }
        Err(error) => {
            (format!("no such tiling, and no reason for it: {}", with_flag(&error)), None)
        }
    }
}

/// The lines that follow the message.
fn drawing(reason: &NoTiling, position: &Position) -> Option<String> {
    let Size { rows, columns } = position.cells_left().size();
    let (heading, picture) = if rows <= LARGEST_DRAWN.rows && columns <= LARGEST_DRAWN.columns {
        ("", reason.picture(position)?)
    } else {
        let is_of_squares = position.region_left().layout().lattice() == Lattice::Square;
        let size = Size::new(rows.min(CORNER.rows), columns.min(CORNER.columns));
        let corner = reason.obstacle.as_ref().filter(|_| is_of_squares)?.pattern(size)?;
        ("\nFrom row 1, column 1, and with no cell blocked, the pattern begins like this:", corner)
    };
    Some(format!("{heading}\n{}", picture.text(Ink::Plain).trim_end()))
}

fn write_svg(mut svg: SvgFile, mut picture: Picture) -> Result<(), Failure> {
    picture.set_caption("No tiling");
    svg.add(&picture)?;
    svg.finish()
}
