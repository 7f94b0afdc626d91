//! Gathers the items of lists and files into a set, and refuses repeats that may be mistakes.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::file::{Entry, TileFile};
use super::names::Item;
use super::{Supply, TileError, TileSet};
use crate::error::{quoted, InputError};
use crate::space::{Lattice, Polyform};
use crate::symmetry::Turns;

/// A list that is longer than this is no help in a message.
const LONGEST_ADVICE: usize = 80;

/// A set that is being filled.
pub(crate) struct Listing {
    tiles: TileSet,
    /// Whether it matters how many copies of a tile there are, and what they are called. If not, a
    /// shape is one tile, no repeat is a mistake, and a rectangle may have any size.
    counts_copies: bool,
}

/// Supplies of one tile whose sum cannot be what their author meant.
#[derive(Clone, Copy)]
enum Clash {
    /// This supply, and no limit.
    Unlimited(Supply),
    /// A supply of 0, which takes nothing away from another.
    Zero,
}

/// Whether an item of `list` needs cubes.
pub(crate) fn has_solids(list: &str) -> bool {
    let is_solid = |item: String| {
        let (text, _) = item.split_once(':').unwrap_or((&item, ""));
        Item::parse(text).is_ok_and(|item| item.lattice() == Some(Lattice::Cube))
    };
    list.split(',').map(unquoted).any(is_solid)
}

impl Listing {
    /// If it is to have a solid tile, squares become cubes. Without `turns`, those of the lattice hold.
    pub(crate) fn new(
        lattice: Lattice,
        has_solids: bool,
        turns: Option<Turns>,
        counts_copies: bool,
    ) -> Self {
        let lattice = if has_solids && !lattice.is_staggered() { Lattice::Cube } else { lattice };
        Self { tiles: TileSet::on(lattice, turns.unwrap_or(lattice.usual_turns())), counts_copies }
    }

    pub(crate) fn finish(self) -> TileSet {
        self.tiles
    }

    pub(crate) fn add_list(&mut self, list: &str) -> Result<(), TileError> {
        let items = list.split(',').map(unquoted).collect_vec();
        let mut unlimited = Vec::new();
        let mut first_clash = None;
        for written in &items {
            let (text, supply) = match written.split_once(':') {
                Some((text, supply)) => {
                    let bad_supply = || TileError::Supply(written.trim().to_owned());
                    (text, Some(Supply::parse(supply.trim()).ok_or_else(bad_supply)?))
                }
                None => (written.as_str(), None),
            };
            let item = Item::parse(text)?;
            if supply.is_none() && item.usual_supply() == Supply::UNLIMITED {
                unlimited.push(text.trim());
            }
            let is_for_sums = !self.counts_copies && self.tiles.lattice == Lattice::Square;
            let shapes = match item.large_rectangle().filter(|_| is_for_sums) {
                Some(size) => {
                    vec![Polyform::rectangle(size).ok_or(TileError::Vast(text.to_owned()))?]
                }
                None => item.shapes(text, self.tiles.lattice, self.tiles.turns)?,
            };
            for shape in shapes {
                let count = self.tiles.tiles.len();
                let (index, clash) = self.add(None, shape, supply.unwrap_or(item.usual_supply()));
                first_clash = first_clash.or(clash.map(|clash| (index, clash)));
                let tile = &mut self.tiles.tiles[index];
                let is_new_drawing = index == count && !tile.name.contains(char::is_numeric);
                if let (Item::Block(outline), true) = (item, is_new_drawing) {
                    tile.name = outline.sizes().iter().join("x");
                }
            }
        }
        let repeat = first_clash.map(|(index, clash)| self.explain(index, clash));
        match repeat.or_else(|| written_twice(&unlimited)) {
            Some(repeat) if self.counts_copies => Err(TileError::Repeat(repeat)),
            _ => Ok(()),
        }
    }

    pub(crate) fn add_file(&mut self, mut file: TileFile) -> Result<(), InputError> {
        let mut owners = HashMap::new();
        let mut unlimited = HashSet::new();
        for Entry { line, name, supply, shape } in std::mem::take(&mut file.entries) {
            let shape = shape.on(self.tiles.lattice);
            let (index, clash) = self.add(name.as_deref(), shape.clone(), supply);
            file.check_memory(self.tiles.bytes, line)?;
            if let Some(name) = name {
                if *owners.entry(name.clone()).or_insert(index) != index {
                    let message = format!("{} is already the name of another shape", quoted(&name));
                    return Err(file.error(line, message));
                }
            }
            let mut repeat = clash.map(|clash| self.explain(index, clash));
            if supply == Supply::UNLIMITED && !unlimited.insert((index, shape)) {
                repeat = Some(DRAWN_TWICE.to_owned());
            }
            if let Some(repeat) = repeat.filter(|_| self.counts_copies) {
                return Err(file.error(line, repeat));
            }
        }
        Ok(())
    }

    /// Adds a shape, and gives the index of its tile.
    fn add(
        &mut self,
        name: Option<&str>,
        shape: Polyform,
        supply: Supply,
    ) -> (usize, Option<Clash>) {
        let tiles = &mut self.tiles;
        let earlier = match self.counts_copies {
            true => tiles.called(name, &shape),
            false => tiles.position(&shape),
        };
        let Some(index) = earlier else { return (tiles.add_new(name, shape, supply), None) };
        let tile = &mut tiles.tiles[index];
        let clash = clash(tile.supply, supply);
        tile.supply = tile.supply.plus(supply);
        tile.given_name = tile.given_name.take().or(name.map(str::to_owned));
        (index, clash)
    }

    /// What is wrong with the supplies of the tile at `index`, and what was probably meant.
    fn explain(&self, index: usize, clash: Clash) -> String {
        let tiles = &self.tiles.tiles;
        let name = quoted(tiles[index].name());
        let Clash::Unlimited(supply) = clash else {
            let flag = quoted(&format!("--without {}", tiles[index].name()));
            return format!(
                "{name} is listed twice, and `:0` takes nothing from its other supply; \
                 to leave it out, use {flag}"
            );
        };
        let supplied = |(at, tile): (usize, &super::Tile)| {
            if at == index { supply } else { tile.supply }.after(&tile.name)
        };
        let list = tiles.iter().enumerate().map(supplied).join(",");
        let advice = match list.len() {
            ..=LONGEST_ADVICE => format!("list it once, as in `{list}`"),
            _ => "list it once, and the other shapes one by one".to_owned(),
        };
        format!("{name} is listed with the supply {supply}, and also with no limit; {advice}")
    }
}

const DRAWN_TWICE: &str = "this tile is drawn twice with no supply, which leaves it unlimited; \
                           for two copies, draw it once under a line such as `[red:2]`";

fn clash(earlier: Supply, later: Supply) -> Option<Clash> {
    let is_zero = |supply: Supply| supply.most() == Some(0);
    match (earlier, later) {
        _ if is_zero(earlier) != is_zero(later) => Some(Clash::Zero),
        (Supply::UNLIMITED, Supply::UNLIMITED) => None,
        (Supply::UNLIMITED, supply) | (supply, Supply::UNLIMITED) => Some(Clash::Unlimited(supply)),
        _ => None,
    }
}

/// What is wrong with the first of the `unlimited` items that is there more than once.
fn written_twice(unlimited: &[&str]) -> Option<String> {
    let times = unlimited.iter().map(|item| item.to_lowercase()).counts();
    let item = unlimited.iter().find(|item| times[&item.to_lowercase()] > 1)?;
    let times = times[&item.to_lowercase()];
    Some(format!(
        "{} is listed {times} times with no supply, which leaves it unlimited; \
         for exactly {times} copies, write {}",
        quoted(item),
        quoted(&format!("{item}:{times}"))
    ))
}

/// An item without the single quotes that the Windows command prompt passes on. Spaces before a
/// drawing may be part of it.
pub(super) fn unquoted(item: &str) -> String {
    item.replace('\'', "")
}
