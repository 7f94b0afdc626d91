//! Finds the tile that some cells of a board are.

use std::fmt;

use grid_core::space::{Layout, Polyform};
use grid_core::tiles::TileSet;
use grid_core::{quoted, Cell, ShapeError, Turns};
use itertools::Itertools;

use super::form::Form;
use super::{PlacedTile, Space};

/// Knows every way in which the tiles can lie in one space.
pub(super) struct Recogniser<'a> {
    space: Space<'a>,
    tiles: &'a TileSet,
    forms: Vec<Form>,
}

impl<'a> Recogniser<'a> {
    pub(super) fn new(space: Space<'a>, tiles: &'a TileSet) -> Self {
        let is_on_lattice = tiles.lattice() == space.layout.lattice();
        let all = (0..tiles.tiles().len()).filter(|_| is_on_lattice);
        let forms = all.flat_map(|tile| Form::all(tile, tiles, space.layout)).collect();
        Self { space, tiles, forms }
    }

    /// The placement that has these `cells`, which are sites in reading order.
    ///
    /// If several have, one that crosses no join goes first. Then comes a tile whose name begins with
    /// the `letter` of the piece, then one whose name has it, and then one of which some copy is `left`.
    pub(super) fn recognise(
        &self,
        cells: &[Cell],
        letter: Option<char>,
        left: &TileSet,
    ) -> Result<PlacedTile, PieceFault> {
        let (layout, size) = (self.space.layout, self.space.size());
        let &first = cells.first().ok_or(PieceFault::Shape(ShapeError::Empty))?;
        let mut covered = Vec::new();
        let has_the_cells =
            |form: &&Form| form.fits(self.space, first, &mut covered) && covered == cells;
        let placed =
            |form: &Form| PlacedTile::of_dots(form.tile, form.dots(layout, first), layout, size);
        let mut found = self.forms.iter().filter(has_the_cells).map(placed).collect_vec();

        let name = |placed: &PlacedTile| self.tiles.tiles()[placed.tile].name();
        let mut prefer = |is_better: &dyn Fn(&PlacedTile) -> bool| {
            if found.iter().any(is_better) {
                found.retain(is_better);
            }
        };
        prefer(&|placed| placed.unwrapped.is_none());
        if let Some(letter) = letter {
            let is_it = |mark: char| mark.to_lowercase().eq(letter.to_lowercase());
            prefer(&|placed| name(placed).starts_with(is_it));
            prefer(&|placed| name(placed).contains(is_it));
        }
        prefer(&|placed| left.tiles()[placed.tile].supply().most() != Some(0));

        let names = found.iter().map(name).dedup().map(str::to_owned).collect_vec();
        match found.into_iter().at_most_one() {
            Ok(Some(placed)) => Ok(placed),
            Ok(None) => Err(mismatch(cells, layout, self.tiles)),
            Err(_) => Err(PieceFault::Ambiguous(names)),
        }
    }
}

/// Why some `cells` are none of the `tiles`.
fn mismatch(cells: &[Cell], layout: Layout, tiles: &TileSet) -> PieceFault {
    let shape = match Polyform::from_cells(layout, cells.iter().copied()) {
        Ok(shape) => shape,
        Err(ShapeError::NotConnected) if layout.wrap().is_some() => {
            return PieceFault::NoTileAcross
        }
        Err(cause) => return PieceFault::Shape(cause),
    };
    for turns in [Turns::Rotate, Turns::Free] {
        let forms = shape.orientations(turns);
        if let Some(index) = forms.iter().find_map(|form| tiles.position(form)) {
            let name = tiles.tiles()[index].name().to_owned();
            return PieceFault::NeedsTurns { name, turns };
        }
    }
    PieceFault::NoTile(shape)
}

/// What is wrong with a [`BadPiece`](crate::BadPiece). Displays as the end of a sentence about the piece.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceFault {
    /// This cell is off the board, blocked or covered already.
    NotFree(Cell),
    /// Its cells are no shape.
    Shape(ShapeError),
    /// No tile has this shape, however it is turned.
    NoTile(Polyform),
    /// It crosses a join, and no tile covers its cells.
    NoTileAcross,
    /// Several placements have its cells. These are the names of their tiles.
    Ambiguous(Vec<String>),
    /// It is a tile only if that is moved more freely than the set allows.
    NeedsTurns {
        /// The name of the tile.
        name: String,
        /// The strictest rule that allows it.
        turns: Turns,
    },
    /// Earlier pieces have used up its tile.
    Overdrawn {
        /// The name of the tile.
        name: String,
        /// The most copies that there may be.
        supply: usize,
    },
}

impl fmt::Display for PieceFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFree(Cell { row, column }) => {
                let (row, column) = (row.saturating_add(1), column.saturating_add(1));
                write!(f, "covers row {row}, column {column}, which is not free")
            }
            Self::Shape(cause) => write!(f, "{cause}"),
            Self::NoTile(shape) => {
                write!(f, "matches no tile: its shape is {}", quoted(&shape.to_string()))
            }
            Self::NoTileAcross => write!(f, "goes on across a join, and matches no tile"),
            Self::Ambiguous(names) if names.len() == 1 => {
                write!(f, "is {}, but that can lie on its cells in several ways", quoted(&names[0]))
            }
            Self::Ambiguous(names) => {
                let names = names.iter().map(|name| quoted(name)).join(" or ");
                write!(f, "may be {names}; a letter that only one name has tells them apart")
            }
            Self::NeedsTurns { name, turns } => {
                let moved = if *turns == Turns::Free { "flipped" } else { "turned" };
                write!(f, "matches no tile: it is {} {moved}", quoted(name))
            }
            Self::Overdrawn { name, supply } => {
                let copy = supply.saturating_add(1);
                write!(f, "is copy {copy} of {}, but the supply allows {supply}", quoted(name))
            }
        }
    }
}
