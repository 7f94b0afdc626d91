//! One step of each kind of method, as the page draws it.

use boardcover::covering::{self, Event};
use boardcover::plain_sweep::{self, Layer};
use grid_core::Cell;
use serde::Serialize;
use tetromino::dfs;

use crate::{place, Place};

/// A layer is shown in groups of so many states.
const STATES_SHOWN: usize = 12;

/// A step. Its `event` is the name of the method's own. Numbers that may be large are text.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum Step {
    Search {
        event: &'static str,
        /// The cell, or the top left of the window.
        at: Option<Place>,
        /// The tiles that fit there, or the one that was taken back.
        ghosts: Vec<Choice>,
        choices: Vec<Choice>,
        tilings: u64,
    },
    Sweep {
        event: &'static str,
        at: Place,
        /// The tile that was laid.
        tile: Vec<Place>,
        layer: States,
        next: States,
        tilings: String,
    },
    Paths {
        event: &'static str,
        path: Vec<Place>,
        sum: String,
        /// The best so far, and its sum.
        best: Vec<Place>,
        best_sum: Option<String>,
        is_best: bool,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    at: Place,
    shape: usize,
    cells: [Place; 3],
}

/// The part of a layer that has the state of the step.
#[derive(Clone, Debug, Serialize)]
pub struct States {
    total: usize,
    shown: Vec<State>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct State {
    cells: Vec<Place>,
    ways: String,
    is_current: bool,
}

impl From<covering::Choice> for Choice {
    fn from(covering::Choice { at, shape, cells }: covering::Choice) -> Self {
        Self { at: place(at), shape, cells: cells.map(place) }
    }
}

pub(super) fn of_search(step: &covering::Step<'_>) -> Step {
    let at = step.focus.map(|(cell, _)| cell);
    let mut ghosts = Vec::new();
    let event = match step.event {
        Event::WrongArea => "wrongArea",
        Event::Looked(fits) => {
            let choice =
                |shape: usize| Some(covering::Choice { at: at?, shape, cells: fits[shape]? });
            ghosts.extend((0..fits.len()).filter_map(choice).map(Choice::from));
            "looked"
        }
        Event::DeadEnd => "deadEnd",
        Event::Passed => "passed",
        Event::Placed => "placed",
        Event::TookBack(choice) => {
            ghosts.push(choice.into());
            "tookBack"
        }
        Event::Found => "found",
        Event::LeftOpen => "leftOpen",
        Event::Finished => "finished",
    };
    let choices = step.choices.iter().copied().map(Choice::from).collect();
    Step::Search { event, at: at.map(place), ghosts, choices, tilings: step.tilings }
}

pub(super) fn of_sweep(step: &plain_sweep::Step<'_>) -> Step {
    use plain_sweep::Event::{DeadEnd, Finished, Moved};

    let (event, from, to, tile, tilings) = match step.event {
        Moved { from, to, tile, has_merged } => {
            let event = match (has_merged, tile) {
                (true, _) => "merged",
                (false, 0) => "passed",
                (false, _) => "placed",
            };
            (event, Some(from), Some(to), tile, 0)
        }
        DeadEnd(state) => ("deadEnd", Some(state), None, 0, 0),
        Finished(tilings) => ("finished", None, None, 0, tilings),
    };
    let states = |layer: &Layer, current: Option<plain_sweep::State>| {
        let rank = current.map_or(0, |current| layer.range(..current).count());
        let shown = layer.iter().skip(rank / STATES_SHOWN * STATES_SHOWN).take(STATES_SHOWN);
        let shown = shown.map(|(&state, ways)| State {
            cells: places(step.cells(state)),
            ways: ways.to_string(),
            is_current: Some(state) == current,
        });
        States { total: layer.len(), shown: shown.collect() }
    };
    Step::Sweep {
        event,
        at: place(step.cell),
        tile: places(step.cells(tile)),
        layer: states(step.layer, from),
        next: states(step.next, to),
        tilings: tilings.to_string(),
    }
}

pub(super) fn of_paths(step: &dfs::Step<'_>) -> Step {
    let event = match (step.event, step.path.len()) {
        (dfs::Event::Finished, _) => "finished",
        (dfs::Event::Branched, _) => "branched",
        (dfs::Event::Walked, 1) => "started",
        (dfs::Event::Walked, 4) => "completed",
        (dfs::Event::Walked, _) => "walked",
    };
    Step::Paths {
        event,
        path: places(step.path.iter().copied()),
        sum: step.sum.to_string(),
        best: places(step.best.into_iter().flat_map(|best| best.cells)),
        best_sum: step.best.map(|best| best.sum.to_string()),
        is_best: step.is_best,
    }
}

fn places(cells: impl Iterator<Item = Cell>) -> Vec<Place> {
    cells.map(place).collect()
}
