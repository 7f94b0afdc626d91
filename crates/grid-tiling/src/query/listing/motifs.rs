//! Looks for a tiling of a rectangle among those that have a [`Motif`], by clause learning.

use std::sync::atomic::AtomicBool;

use crate::engine::learning::{Finding, Learner};
use crate::puzzle::Id;
use crate::runtime::{Result, Run};
use crate::space::flat::{FlatPuzzle, Motif, Rectangle};
use crate::space::BoardPuzzle;

/// So many motifs share a turn. A further one waits until one of them proves to have no tiling.
const AT_ONCE: usize = 4;
/// The steps that it takes to set a solver up, for each class of cells.
const STEPS_PER_CLASS: u64 = 50;

#[derive(Default)]
pub(super) struct Motifs {
    /// Those that have not been tried, the next one last. `None` before the first turn.
    waiting: Option<Vec<Motif>>,
    under_way: Vec<Attempt>,
}

struct Attempt {
    motif: Motif,
    /// That of each option.
    placements: Vec<Id>,
    learner: Learner,
}

impl Motifs {
    /// A tiling that pays no regard to supplies, if so many `steps` find one.
    pub(super) fn take_turn(
        &mut self,
        on_board: &BoardPuzzle,
        steps: u64,
        run: &Run<'_>,
    ) -> Result<Option<Vec<Id>>> {
        let rectangle = FlatPuzzle::new(on_board).map(Rectangle::new).transpose()?;
        let Some(rectangle) = &rectangle.flatten() else { return Ok(None) };
        let waiting =
            self.waiting.get_or_insert_with(|| Motif::all(rectangle).into_iter().rev().collect());
        let mut for_setting_up = steps;
        let mut index = 0;
        while index < AT_ONCE {
            if index == self.under_way.len() {
                let cost = |motif: &Motif| STEPS_PER_CLASS * motif.classes() as u64;
                let Some(motif) = waiting.pop_if(|it| cost(it) <= for_setting_up) else { break };
                for_setting_up -= cost(&motif);
                let (placements, options) = motif.options(rectangle);
                let learner = Learner::new(motif.classes(), options, &run.memory)?;
                self.under_way.push(Attempt { motif, placements, learner });
            }
            let rivals = AT_ONCE.min(self.under_way.len() + waiting.len());
            let Attempt { motif, placements, learner } = &mut self.under_way[index];
            match learner.take_turn(steps / rivals as u64, &AtomicBool::new(false), run)? {
                Finding::Found(options) => {
                    log::debug!("clause learning has tiled {motif:?}");
                    let chosen = Vec::from_iter(options.iter().map(|&it| placements[it as usize]));
                    return Ok(Some(motif.repeated(&chosen, rectangle)));
                }
                Finding::NoTiling => drop(self.under_way.remove(index)),
                Finding::GaveUp => index += 1,
            }
        }
        Ok(None)
    }
}
