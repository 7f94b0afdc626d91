//! Draws a tiling, with whatever a person needs to build it.

use std::borrow::Cow;

use grid_core::board::{Board, Square};
use grid_core::picture::Picture;
use grid_core::space::{Lattice, Layout, Polyform};
use itertools::Itertools;

use super::lettering::Lettering;
use super::{PlacedTile, Tiling};
use crate::space::flat::dominoes;
use crate::space::Start;

impl Tiling {
    /// A picture with a colour per tile, or per orientation if the set has only one tile.
    /// Dominoes get four colours, by their direction and the chessboard colour of their first cell.
    /// The rest is drawn as by [`Picture::of_region`].
    ///
    /// A piece of a solid, or one that crosses a join, has a letter on each of its parts. One that
    /// has the shape of another tile has its name.
    ///
    /// # Panics
    ///
    /// If the tiling does not lie within `board`.
    pub fn picture<'b>(&self, board: impl Into<Start<'b>>) -> Picture {
        self.draw(board.into(), false)
    }

    /// The [`picture`](Self::picture), with each tile's name on it.
    pub fn labelled_picture<'b>(&self, board: impl Into<Start<'b>>) -> Picture {
        self.draw(board.into(), true)
    }

    fn draw(&self, start: Start<'_>, names_all: bool) -> Picture {
        let sites = self.sites(start);
        let space = start.space().with_sites(&sites);
        let layout = space.layout();
        let mut picture = Picture::of_sites(layout, &sites);

        let is_solid = layout.lattice() == Lattice::Cube;
        let is_cut = |placed: &PlacedTile| is_solid || placed.unwrapped.is_some();
        let letters = self.tiles.iter().any(is_cut).then(|| Lettering::new(self, space).choose());
        let copies = self.tiles.iter().counts_by(|placed| placed.tile);
        let is_named = |tile: usize| names_all || self.has_twin(tile);
        let named = copies.keys().copied().filter(|&tile| is_named(tile)).sorted().collect_vec();

        for (index, (placed, colour)) in self.tiles.iter().zip(self.colours(layout)).enumerate() {
            picture.add_tile(&placed.cells, colour);
            if let Some(points) = &placed.unwrapped {
                picture.cross_joins(points);
            }
            let letter = letters.as_ref().filter(|_| is_cut(placed)).map(|letters| letters[index]);
            let name = named.binary_search(&placed.tile).is_ok().then(|| self.name(placed));
            let label = match (letter, name) {
                (Some(letter), Some(name)) if copies[&placed.tile] > 1 => {
                    format!("{letter} {name}")
                }
                (_, Some(name)) => name.to_owned(),
                (Some(letter), None) => letter.to_string(),
                (None, None) => continue,
            };
            picture.label(&placed.cells, &label);
        }
        picture
    }

    /// The drawing of `start`, with the cells under its pieces open again.
    fn sites<'s>(&self, start: Start<'s>) -> Cow<'s, Board> {
        let mut sites = Cow::Borrowed(start.space().sites());
        for &cell in self.tiles.iter().flat_map(|placed| &placed.cells) {
            if sites[cell] == Square::Blocked {
                sites.to_mut()[cell] = Square::Open;
            }
        }
        sites
    }

    /// The colour that its [`picture`](Self::picture) gives each tile, on a board with this `layout`.
    pub fn colours(&self, layout: Layout) -> impl Iterator<Item = usize> + '_ {
        let are_dominoes = layout.lattice() == Lattice::Square && dominoes::are_pairings(&self.set);
        self.tiles.iter().map(move |placed| match are_dominoes {
            true => domino_colour(placed, layout),
            false => self.colour(placed, layout),
        })
    }

    fn colour(&self, placed: &PlacedTile, layout: Layout) -> usize {
        let [only] = self.set.tiles() else { return placed.tile };
        let shape = Polyform::new(layout.lattice(), placed.points(layout)).ok();
        only.orientations().iter().position(|other| Some(other) == shape.as_ref()).unwrap_or(0)
    }
}

/// In a random tiling of an Aztec diamond, each of these fills one corner.
fn domino_colour(placed: &PlacedTile, layout: Layout) -> usize {
    // Indices into the palette of `Picture`.
    const BLUE: usize = 1;
    const GREEN: usize = 2;
    const RED: usize = 3;
    const YELLOW: usize = 5;
    let (one, other) = placed.points(layout).collect_tuple().expect("a domino has two cells");
    match (one.row == other.row, one.min(other).is_even()) {
        (true, true) => BLUE,
        (true, false) => GREEN,
        (false, true) => RED,
        (false, false) => YELLOW,
    }
}
