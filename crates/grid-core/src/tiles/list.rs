//! Gathers the items of lists and files into a set, and refuses repeats that may be mistakes.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::{file, names, Supply, TileError, TileSet};
use crate::error::{quoted, InputError};
use crate::polyomino::Polyomino;
use crate::reader::Reader;

/// A list that is longer than this is no help in a message.
const LONGEST_ADVICE: usize = 80;

/// A set that is being filled.
pub(crate) struct Listing<'a> {
    tiles: &'a mut TileSet,
    /// Whether it matters how many copies of a tile there are. If not, no repeat is a mistake.
    counts_copies: bool,
}

/// Supplies of one shape whose sum cannot be what their author meant.
#[derive(Clone, Copy)]
enum Clash {
    /// This supply, and no limit.
    Unlimited(Supply),
    /// A supply of 0, which takes nothing away from another.
    Zero,
}

impl<'a> Listing<'a> {
    pub(crate) fn new(tiles: &'a mut TileSet, counts_copies: bool) -> Self {
        Self { tiles, counts_copies }
    }

    pub(crate) fn add_list(&mut self, list: &str) -> Result<(), TileError> {
        let items = list.split(',').map(unquoted).collect_vec();
        let mut first_clash = None;
        for item in &items {
            let (text, supply) = match item.split_once(':') {
                Some((text, supply)) => {
                    let supply =
                        Supply::parse(supply).ok_or_else(|| TileError::Supply(item.clone()))?;
                    (text.trim(), supply)
                }
                None => (item.as_str(), Supply::UNLIMITED),
            };
            for shape in names::shapes(text, self.tiles.turns)? {
                let count = self.tiles.tiles.len();
                let (index, clash) = self.add(shape, supply);
                first_clash = first_clash.or(clash.map(|clash| (index, clash)));
                let tile = &mut self.tiles.tiles[index];
                let is_new_drawing = index == count && tile.name.starts_with('#');
                if let Some(size) = names::rectangle(text).filter(|_| is_new_drawing) {
                    tile.name = size.to_string();
                }
            }
        }
        let repeat = first_clash.map(|(index, clash)| self.explain(index, clash));
        match repeat.or_else(|| written_twice(&items)) {
            Some(repeat) if self.counts_copies => Err(TileError::Repeat(repeat)),
            _ => Ok(()),
        }
    }

    pub(crate) fn add_file(&mut self, reader: &mut Reader<'_>) -> Result<(), InputError> {
        let named = self.tiles.tiles.iter().enumerate();
        let mut owners: HashMap<String, usize> =
            named.filter_map(|(index, tile)| Some((tile.given_name.clone()?, index))).collect();
        let mut unlimited = HashSet::new();
        file::skip_titles(reader)?;
        while let Some(entry) = file::read_entry(reader)? {
            let (index, clash) = self.add(entry.shape.clone(), entry.supply);
            if self.tiles.bytes > reader.memory() / 4 {
                return Err(reader.error("the tiles take more than a quarter of the memory limit"));
            }
            let mut repeat = clash.map(|clash| self.explain(index, clash));
            let tile = &mut self.tiles.tiles[index];
            let orientation = tile.orientations.iter().position(|form| *form == entry.shape);
            if entry.supply == Supply::UNLIMITED && !unlimited.insert((index, orientation)) {
                repeat = Some(DRAWN_TWICE.to_owned());
            }
            if let Some(name) = entry.name {
                if *owners.entry(name.clone()).or_insert(index) != index {
                    let message = format!("{} is already the name of another shape", quoted(&name));
                    return Err(reader.error_at(entry.line, message));
                }
                let first_name = tile.given_name.get_or_insert_with(|| name.clone());
                if *first_name != name {
                    repeat = Some(format!(
                        "{} has the shape of {}, and tiles of one shape cannot be told apart; to \
                         count them as copies of one tile, draw it once, with their total supply",
                        quoted(&name),
                        quoted(first_name)
                    ));
                }
            }
            if let Some(repeat) = repeat.filter(|_| self.counts_copies) {
                return Err(reader.error_at(entry.line, repeat));
            }
        }
        Ok(())
    }

    /// Adds a shape, and gives the index of its tile.
    fn add(&mut self, shape: Polyomino, supply: Supply) -> (usize, Option<Clash>) {
        let earlier = self.tiles.position(&shape);
        let clash = earlier.and_then(|index| clash(self.tiles.tiles[index].supply, supply));
        self.tiles.add(shape, supply);
        (earlier.unwrap_or(self.tiles.tiles.len() - 1), clash)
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

/// What is wrong with the first item that has no supply and is there more than once.
fn written_twice(items: &[String]) -> Option<String> {
    let times = items.iter().map(|item| item.to_lowercase()).counts();
    let mut unlimited = items.iter().filter(|item| !item.contains(':'));
    let item = unlimited.find(|item| times[&item.to_lowercase()] > 1)?;
    let times = times[&item.to_lowercase()];
    Some(format!(
        "{} is listed {times} times with no supply, which leaves it unlimited; \
         for exactly {times} copies, write {}",
        quoted(item),
        quoted(&format!("{item}:{times}"))
    ))
}

/// An item without spaces around it, or the single quotes that the Windows command prompt passes on.
pub(super) fn unquoted(item: &str) -> String {
    item.trim().replace('\'', "")
}
