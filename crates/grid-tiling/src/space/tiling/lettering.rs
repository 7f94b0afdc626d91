//! Gives each piece of a tiling a letter, so that a reader finds the same pieces.
//!
//! Like letters that touch are one piece, so neighbours must differ. A piece whose cells could also
//! be another tile needs a letter of its name that tells them apart; those choose first. Then a tile
//! that comes only once takes its initial, if no other has that. The rest go through the alphabet.

use grid_core::Grid;
use itertools::Itertools;

use super::{PlacedTile, Tiling};
use crate::space::piece::Recogniser;
use crate::space::Space;

/// `v` is a triangle.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuwxyz";

pub(super) struct Lettering<'t> {
    tiling: &'t Tiling,
    space: Space<'t>,
    /// `None` if cells always tell the tile.
    recogniser: Option<Recogniser<'t>>,
}

impl<'t> Lettering<'t> {
    /// The cells under the pieces are open in `space`.
    pub(super) fn new(tiling: &'t Tiling, space: Space<'t>) -> Self {
        let tiles = tiling.tiles.iter().map(|placed| placed.tile);
        let has_doubt =
            space.layout().wrap().is_some() || tiles.unique().any(|tile| tiling.has_twin(tile));
        Self { tiling, space, recogniser: has_doubt.then(|| Recogniser::new(space, &tiling.set)) }
    }

    /// Whether a reader who finds `letter` on the cells of `placed` knows its tile.
    pub(super) fn tells(&self, placed: &PlacedTile, letter: Option<char>) -> bool {
        self.recogniser.as_ref().is_none_or(|recogniser| {
            let found = recogniser.recognise(&placed.cells, letter, &self.tiling.set);
            found.is_ok_and(|found| found.tile == placed.tile)
        })
    }

    /// The letter of each piece.
    pub(super) fn choose(&self) -> Vec<char> {
        let pieces = &self.tiling.tiles;
        let mut choice = Choice::new(pieces, self.space);
        let tiles = self.tiling.set.tiles();

        // Going from neighbour to neighbour, two letters are enough whenever they can be.
        let mut waiting = (0..pieces.len()).rev().collect_vec();
        while let Some(index) = waiting.pop() {
            let piece = &pieces[index];
            let telling =
                letters_of(tiles[piece.tile].name()).filter(|&it| self.tells(piece, Some(it)));
            let is_in_doubt = choice.letters[index].is_none() && !self.tells(piece, None);
            if is_in_doubt && choice.take_first(index, telling) {
                waiting.extend(choice.beside(index).filter(|&it| pieces[it].tile == piece.tile));
            }
        }

        let initial = |tile: usize| letters_of(tiles[tile].name()).next();
        let uses = (0..tiles.len()).counts_by(initial);
        for (index, &PlacedTile { tile, .. }) in pieces.iter().enumerate() {
            if tiles[tile].supply().most() == Some(1) && uses[&initial(tile)] == 1 {
                choice.take_first(index, initial(tile).into_iter());
            }
        }

        let unused = ALPHABET.chars().filter(|&it| !choice.letters.contains(&Some(it)));
        let mut next = unused.collect_vec().into_iter().chain(ALPHABET.chars().cycle());
        for index in 0..pieces.len() {
            // A large piece may touch all of the alphabet.
            let further = ('À'..).filter(|letter| letter.is_alphabetic());
            choice.take_first(index, next.by_ref().take(2 * ALPHABET.len()).chain(further));
        }
        choice.letters.into_iter().flatten().collect()
    }
}

/// Each letter of `name`, large and then small.
fn letters_of(name: &str) -> impl Iterator<Item = char> + '_ {
    let cases = |mark: char| mark.to_uppercase().take(1).chain(mark.to_lowercase().take(1));
    name.chars().flat_map(cases).filter(|&mark| mark.is_alphabetic() && mark != 'v')
}

/// The letters that have been given so far.
struct Choice<'t> {
    pieces: &'t [PlacedTile],
    space: Space<'t>,
    /// The piece on each cell.
    owners: Grid<Option<u32>>,
    letters: Vec<Option<char>>,
}

impl<'t> Choice<'t> {
    fn new(pieces: &'t [PlacedTile], space: Space<'t>) -> Self {
        let mut owners = Grid::filled(space.size(), None);
        for (index, piece) in (0..).zip(pieces) {
            piece.cells.iter().for_each(|&cell| owners[cell] = Some(index));
        }
        Self { pieces, space, owners, letters: vec![None; pieces.len()] }
    }

    /// The pieces that touch the one at `index`, some of them several times.
    fn beside(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let (layout, size) = (self.space.layout(), self.space.size());
        let cells = self.pieces[index].cells.iter();
        let around = cells.flat_map(move |&cell| layout.neighbours(cell, size));
        around.filter_map(|cell| Some(self.owners[cell]? as usize)).filter(move |&it| it != index)
    }

    /// Gives a piece that has no letter the first of the `wanted` that no neighbour has, if any.
    fn take_first(&mut self, index: usize, mut wanted: impl Iterator<Item = char>) -> bool {
        if self.letters[index].is_none() {
            let taken = self.beside(index).filter_map(|it| self.letters[it]).collect_vec();
            self.letters[index] = wanted.find(|letter| !taken.contains(letter));
        }
        self.letters[index].is_some()
    }
}
