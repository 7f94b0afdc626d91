//! The reasons that take a search: a room of the wrong area, and colourings.

use grid_core::board::Board;
use grid_core::tiles::TileSet;

use super::allowance::{self, Allowance};
use super::proof::Colouring;
use super::region::Region;
use super::search::ColouringSearch;
use super::Obstacle;
use crate::runtime::{Result, Run};
use crate::space::flat::dominoes;

/// A small board is given so many steps times the cube of its area, since it has little use for
/// long periods. A step takes about a nanosecond.
const STEPS_PER_CUBED_CELL: u64 = 8;
const LEAST_STEPS: u64 = 50_000;
const MOST_STEPS: u64 = 500_000_000;
/// Each pattern takes a pass over the board, so a vast one is given these as well.
const STEPS_PER_CELL: u64 = 100;

/// Takes about `steps` at most, and as many again if the board has several rooms.
pub(crate) fn by_searching(
    board: &Board,
    tiles: &TileSet,
    steps: u64,
    run: &Run<'_>,
) -> Result<Option<Obstacle>> {
    let _claim = run.memory.reserve(Region::most_bytes(board))?;
    let whole = Region::whole(board);
    let steps = steps.min(enough_steps(whole.area()));
    let mut rooms = whole.rooms();
    if rooms.len() == 1 {
        rooms.clear();
    }
    let for_board = Allowance::for_board(tiles);
    let for_room = Allowance::for_room(tiles);

    // Narrowing the supplies compares each tile with every other.
    let narrowing_steps = (for_board.len() as u64).pow(2).saturating_mul(1 + rooms.len() as u64);
    if narrowing_steps > steps {
        return Ok(None);
    }
    if allowance::narrowed(&for_board, whole.area() as u64).is_none() {
        return Ok(Some(Obstacle::Area(whole.area())));
    }
    for room in &rooms {
        run.stop_if_cancelled()?;
        if allowance::narrowed(&for_room, room.area() as u64).is_none() {
            let near = room.cells().next().expect("a room has a cell");
            return Ok(Some(Obstacle::RoomArea { near, cells: room.area() }));
        }
    }
    // A matching settles dominoes, and gives a reason of its own.
    if dominoes::are_pairings(tiles) {
        return Ok(None);
    }

    let colour = |region: &Region, allowances: &[Allowance<'_>], steps_left: u64| {
        let Some(narrowed) = &allowance::narrowed(allowances, region.area() as u64) else {
            return Ok(None);
        };
        ColouringSearch { board, region, allowances, narrowed, run, steps_left }.find()
    };
    if let Some(colouring) = colour(&whole, &for_board, steps)? {
        return Ok(Some(Obstacle::Unbalanced(colouring)));
    }
    for room in rooms {
        // The rooms share the steps by their areas.
        let share = steps / whole.area() as u64 * room.area() as u64;
        if let Some(colouring) = colour(&room, &for_room, share.min(enough_steps(room.area())))? {
            let of_room = Colouring { room: Some(room), ..*colouring };
            return Ok(Some(Obstacle::Unbalanced(Box::new(of_room))));
        }
    }
    Ok(None)
}

fn enough_steps(area: usize) -> u64 {
    let area = area as u64;
    let by_cube = area.saturating_pow(3).saturating_mul(STEPS_PER_CUBED_CELL);
    by_cube.clamp(LEAST_STEPS, MOST_STEPS) + STEPS_PER_CELL * area
}
