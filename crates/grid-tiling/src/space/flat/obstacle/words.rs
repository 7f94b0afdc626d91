//! Puts a colouring, or the areas of the tiles, into words that can be checked by hand.

use std::fmt;

use grid_core::tiles::TileSet;
use itertools::Itertools;

use super::allowance::Allowance;
use super::proof::{Colouring, Totals};
use super::Obstacle;
use crate::math::sort;
use crate::space::flat::lattice::{Lattice, Weights};

/// More tiles than this that cover the same are counted, and not named.
const MOST_NAMES: usize = 12;
/// More sums than this are given as a range.
const MOST_SUMS: usize = 5;

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cells, total, .. } = *self;
        if let Some(first) = self.room.as_ref().and_then(|room| room.cells().next()) {
            write!(f, "in the room that has the cell at {first}, ")?;
        }
        let covers = self.covers_in_words();
        if self.pattern.is_shading() {
            let shading = shading(&self.pattern);
            let are = if total == 1 { "is" } else { "are" };
            write!(f, "shade {shading}, and {total} of the {cells} cells {are} dark. ")?;
            write!(f, "Of the dark cells, {covers}. ")?;
        } else {
            write!(f, "number the cells as drawn, and the {cells} numbers add up to {total}. ")?;
            write!(f, "Adding up the numbers under a tile, {covers}. ")?;
        }
        match self.copies {
            Some(1) => write!(f, "So one tile covers ")?,
            Some(copies) => write!(f, "So the {copies} tiles cover ")?,
            None => write!(f, "So tiles with {cells} cells in all cover ")?,
        }
        write!(f, "{}, never {total}", contrast(self.possible, total))
    }
}

impl Colouring {
    fn covers_in_words(&self) -> String {
        let mut by_sums = self.covers.iter().collect_vec();
        sort::by_key(&mut by_sums, |&cover| &cover.sums);
        let mut clauses = Vec::new();
        for (sums, alike) in &by_sums.into_iter().chunk_by(|cover| &cover.sums) {
            let names = alike.map(|cover| &cover.tile).collect_vec();
            let subject = match names.len() {
                1 => format!("{} always covers", names[0]),
                ..=MOST_NAMES => format!("{} always cover", listed(&names, "and")),
                count => format!("{count} of the tiles always cover"),
            };
            let object = match Totals::around(sums.iter().copied()) {
                Some(Totals { least, most, step: 1 }) if sums.len() > 2 => {
                    format!("{least} to {most}")
                }
                Some(Totals { least, most, step }) if sums.len() > MOST_SUMS => {
                    format!("{least} to {most} in steps of {step}")
                }
                _ => listed(sums, "or"),
            };
            clauses.push(format!("{subject} {object}"));
        }
        clauses.join("; ")
    }
}

/// The cells that are dark, as the object of "shade".
fn shading(pattern: &Weights) -> String {
    const AS_DRAWN: &str = "the cells as drawn";
    let dark_classes = pattern.weights.iter().positions(|&weight| weight == 1);
    let Ok(class) = dark_classes.exactly_one() else { return AS_DRAWN.to_owned() };
    let first = pattern.lattice.first_cell(class);
    let diagonals = |period, slope| {
        format!("{} {slope} diagonal, counting from the one through {first}", every(period))
    };
    match pattern.lattice {
        Lattice::CHESSBOARD => format!("the cells like a chessboard, starting at {first}"),
        Lattice { rows, columns: 1, .. } => {
            format!("{} row, starting with row {}", every(rows), first.row + 1)
        }
        Lattice { rows: 1, columns, shift: 0 } => {
            format!("{} column, starting with column {}", every(columns), first.column + 1)
        }
        Lattice { rows: 1, columns, shift: 1 } => diagonals(columns, "rising"),
        Lattice { rows: 1, columns, shift } if shift + 1 == columns => {
            diagonals(columns, "falling")
        }
        Lattice { rows, columns, shift: 0 } => {
            format!("{} cell of {} row, starting at {first}", every(columns), every(rows))
        }
        _ => AS_DRAWN.to_owned(),
    }
}

fn every(period: usize) -> String {
    let ending = match (period % 10, period % 100) {
        _ if period == 2 => return "every other".to_owned(),
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("every {period}{ending}")
}

/// What all the `possible` totals are, and `total` is not.
fn contrast(Totals { least, most, step }: Totals, total: u64) -> String {
    if step == 0 {
        return format!("exactly {least}");
    }
    match (step, least % step) {
        _ if total > most => format!("at most {most}"),
        _ if total < least => format!("at least {least}"),
        (2, 0) => "an even number".to_owned(),
        (2, _) => "an odd number".to_owned(),
        (_, 0) => format!("a multiple of {step}"),
        (_, remainder) => format!("{remainder} more than a multiple of {step}"),
    }
}

impl Obstacle {
    /// It in words. Where it is about an area, they give those of the `tiles` too. For a position,
    /// those are its [`tiles_left`](crate::Position::tiles_left).
    pub fn describe(&self, tiles: &TileSet) -> String {
        match self {
            Self::Area(_) | Self::AreaRange(_) => {
                format!("{self}: {}", areas_of(&Allowance::for_board(tiles)))
            }
            Self::RoomArea { .. } => format!("{self}: {}", areas_of(&Allowance::for_room(tiles))),
            _ => self.to_string(),
        }
    }
}

fn areas_of(allowances: &[Allowance<'_>]) -> String {
    let mut kinds = Vec::new();
    let mut cells = Some(0);
    let mut by_area = allowances.iter().collect_vec();
    sort::by_key(&mut by_area, |it| it.area());
    for (area, alike) in &by_area.into_iter().chunk_by(|it| it.area()) {
        let alike = alike.collect_vec();
        let least: u64 = alike.iter().map(|allowance| allowance.least).sum();
        let most: Option<u64> = alike.iter().map(|allowance| allowance.tile.supply().most()).sum();
        let copies = match most {
            None if least == 0 => "any number of".to_owned(),
            None => format!("{least} or more"),
            Some(most) if least == most => most.to_string(),
            Some(most) if least == 0 => format!("up to {most}"),
            Some(most) => format!("{least} to {most}"),
        };
        let noun = if most == Some(1) { "tile" } else { "tiles" };
        kinds.push(format!("{copies} {noun} of area {area}"));
        cells = cells.zip(most).map(|(cells, most)| cells + u128::from(most) * u128::from(area));
    }
    let kinds = listed(&kinds, "and");
    let is_exact = allowances.iter().all(|allowance| allowance.optional() == 0);
    match cells {
        None => format!("you have {kinds}"),
        Some(0) => "you have none".to_owned(),
        Some(cells) if is_exact => format!("you have {kinds}, or {cells} in all"),
        Some(cells) => format!("you have {kinds}, or at most {cells} in all"),
    }
}

/// `a`, `a or b`, `a, b or c`.
fn listed(items: &[impl fmt::Display], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.iter().join(", "))
        }
        _ => items.iter().join(""),
    }
}
