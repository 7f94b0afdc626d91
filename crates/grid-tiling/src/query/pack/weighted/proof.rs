//! Finds a best packing of an instance with weights, and proves it.
//!
//! The *gap* is how far the total of the prices is above the best packing so far. A better packing
//! has no placement whose loss is as large as that. Three methods take turns to narrow it:
//!
//! - The price solver lowers the prices.
//! - Patches improve the packing.
//! - A sweep packs the *core*: the placements with the least losses. It grows with each turn.
//!
//! Once the gap rules out enough placements, the work goes on without them. What is left often falls
//! into parts. Unless they share supplies, each is proved apart, with a smaller gap of its own.

use itertools::Itertools;

use crate::engine::packing::beam::{self, Beam};
use crate::engine::packing::clock::Clock;
use crate::engine::packing::laid::Laid;
use crate::engine::packing::patches::Patches;
use crate::engine::packing::price_solver::PriceSolver;
use crate::engine::packing::prices::Prices;
use crate::engine::packing::subset::{Subset, Supplies};
use crate::engine::packing::{Instance, Score};
use crate::puzzle::{Id, Part};
use crate::runtime::Result;

/// A turn that closes less than this share of the gap makes its method wait twice as long.
const GOOD_PROGRESS: Score = 50;
const LONGEST_WAIT: u64 = 32;
/// A turn of patches takes at least so many steps for each placement.
const PATCH_STEPS: u64 = 100;

/// How hard the next turn of each method works.
#[derive(Clone, Copy)]
struct Effort {
    rounds: usize,
    width: usize,
    /// The core has so many placements for each that is laid.
    core: usize,
}

const FIRST_EFFORT: Effort = Effort { rounds: 32, width: 16, core: 3 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    Prices,
    Sweep,
    Patches,
}

struct Member {
    method: Method,
    /// Its steps, each counted as often as it had to `wait`.
    steps: u64,
    wait: u64,
}

/// A packing, and a score that none passes.
pub(super) struct Outcome {
    pub(super) packing: Vec<Id>,
    pub(super) bound: Score,
}

pub(super) struct Proof<'t> {
    laid: Laid<'t>,
    bound: Score,
    prices: Prices,
    solver: PriceSolver<'t>,
    patches: Patches,
    effort: Effort,
    /// Whether it is one of several parts, which are too many to log.
    is_part: bool,
}

impl<'t> Proof<'t> {
    /// Starts from any `packing` and any `prices`.
    pub(super) fn new(instance: Instance<'t>, packing: &[Id], prices: Prices) -> Result<Self> {
        let laid = Laid::new(instance, packing)?;
        let covered: usize = packing.iter().map(|&it| instance.puzzle.cells(it).len()).sum();
        let error = (prices.total - laid.score()) / covered.max(1) as Score;
        Ok(Self {
            laid,
            bound: prices.bound(instance),
            solver: PriceSolver::new(instance, &prices, error)?,
            prices,
            patches: Patches::new(),
            effort: FIRST_EFFORT,
            is_part: false,
        })
    }

    /// The proof for a `subset` that has all that is laid in its cells.
    fn within<'s>(&self, subset: &'s Subset, clock: &mut Clock) -> Result<Proof<'s>> {
        let prices = self.prices.within(subset, clock)?;
        Ok(Proof {
            laid: Laid::new(subset.instance(), &subset.those(|it| self.laid.has(it)))?,
            bound: prices.bound(subset.instance()),
            solver: self.solver.within(subset, &prices)?,
            prices,
            patches: Patches::new(),
            ..*self
        })
    }

    /// A best packing, or the best that there is time for.
    pub(super) fn finish(mut self, clock: &mut Clock) -> Result<Outcome> {
        let methods = [Method::Prices, Method::Sweep, Method::Patches];
        let mut members = Vec::from(methods.map(|method| Member { method, steps: 0, wait: 1 }));
        while self.laid.score() < self.bound {
            let Some(index) = members.iter().position_min_by_key(|it| it.steps) else { break };
            let member = &mut members[index];
            let (start, gap, open) = (clock.steps(), self.gap(), self.bound - self.laid.score());
            let outcome = self.take_turn(member.method, clock);
            let is_good = member.method == Method::Sweep || gap - self.gap() > gap / GOOD_PROGRESS;
            member.wait = if is_good { 1 } else { LONGEST_WAIT.min(2 * member.wait) };
            member.steps += (clock.steps() - start + 1) * member.wait;
            if !self.is_part && self.bound - self.laid.score() < open {
                let placements = self.laid.instance.puzzle.placements().len();
                let gap = (self.bound - self.laid.score()) as f64 / self.bound.abs().max(1) as f64;
                log::debug!("{:?} on {placements} placements: a gap of {gap:.1e}", member.method);
            }
            if clock.optional(outcome)?.is_none() {
                members.remove(index);
            }
        }
        Ok(Outcome { packing: self.laid.placements(), bound: self.bound })
    }

    fn gap(&self) -> Score {
        self.prices.total - self.laid.score()
    }

    fn take_turn(&mut self, method: Method, clock: &mut Clock) -> Result<()> {
        let instance = self.laid.instance;
        let placements = instance.puzzle.placements().len();
        clock.spend(placements)?;
        let useful = self.up_to(self.gap() - instance.unit());
        if 4 * useful.len() <= 3 * placements {
            let (subset, parts) = Subset::arranged(instance, &useful, clock)?;
            return self.descend(&subset, &parts, clock);
        }
        match method {
            Method::Prices => self.lower_prices(clock),
            Method::Sweep => self.sweep(clock),
            Method::Patches => {
                let last_step = clock.steps() + PATCH_STEPS * placements as u64;
                while clock.steps() < last_step {
                    self.patches.improve(&mut self.laid, Some(&self.prices), clock)?;
                }
                Ok(())
            }
        }
    }

    /// The placements that are laid, or lose no more than `loss`.
    fn up_to(&self, loss: Score) -> Vec<Id> {
        let is_kept = |&it: &Id| self.prices.losses[it as usize] <= loss || self.laid.has(it);
        self.laid.instance.puzzle.placements().filter(is_kept).collect()
    }

    fn lower_prices(&mut self, clock: &mut Clock) -> Result<()> {
        let instance = self.laid.instance;
        let prices = self.solver.iterate(self.effort.rounds, clock)?;
        self.effort.rounds += self.effort.rounds / 4;
        self.bound = self.bound.min(prices.bound(instance));
        if prices.are_below(&self.prices, instance) {
            self.prices = prices;
        }
        Ok(())
    }

    fn sweep(&mut self, clock: &mut Clock) -> Result<()> {
        let instance = self.laid.instance;
        let greatest_useful = self.gap() - instance.unit();
        let size = self.effort.core.saturating_mul(self.laid.placements().len() + 1);
        let greatest = nth_least(&self.prices.losses, size).min(greatest_useful);
        let (core, parts) = Subset::arranged(instance, &self.up_to(greatest), clock)?;
        if greatest == greatest_useful && parts.len() > 1 && !core.instance().shares_supplies() {
            return self.descend(&core, &parts, clock);
        }

        let prices = self.prices.within(&core, clock)?;
        let wanted = self.laid.score() + instance.unit();
        let width = self.effort.width;
        let beam = Beam { wanted, width, seed: width as u64, prices: Some(&prices) };
        let findings = beam::pack(core.instance(), beam, clock)?;
        if let Some(packing) = findings.packing {
            self.laid.replace(&core.in_whole(&packing));
        }
        let outside = self.prices.total - greatest - 1;
        let bound = findings.bound.max(outside).max(self.laid.score());
        self.bound = self.bound.min(instance.rounded_down(bound));

        let was_exact = instance.rounded_down(findings.bound) <= self.laid.score();
        if was_exact {
            self.effort.core = self.effort.core.saturating_mul(2);
        } else {
            self.effort.core = self.effort.core.saturating_add(self.effort.core.div_ceil(2));
            self.effort.width = width.saturating_mul(3);
        }
        Ok(())
    }

    /// Finishes the proof in a `subset` that holds a best packing, and the one that is laid.
    fn descend(&mut self, subset: &Subset, parts: &[Part], clock: &mut Clock) -> Result<()> {
        let mut proof = self.within(subset, clock)?;
        let Outcome { packing, bound } = if parts.len() > 1 && !subset.instance().shares_supplies()
        {
            proof.finish_apart(parts, clock)?
        } else {
            proof.bound = proof.bound.min(self.bound);
            proof.finish(clock)?
        };
        self.laid.replace(&subset.in_whole(&packing));
        self.bound = self.bound.min(bound);
        // All that the subset could not finish is out of time, or of memory.
        if self.laid.score() < self.bound {
            return Err(crate::runtime::RunError::OutOfTime);
        }
        Ok(())
    }

    /// Finishes each part on its own, the cheapest first.
    fn finish_apart(&self, parts: &[Part], clock: &mut Clock) -> Result<Outcome> {
        let instance @ Instance { puzzle, .. } = self.laid.instance;
        if !self.is_part {
            log::debug!("proving {} parts apart", parts.len());
        }
        let mut parts = parts.iter().collect_vec();
        crate::math::sort::by(&mut parts, |one, other| one.cells.len().cmp(&other.cells.len()));
        let outcomes = clock.map(parts, |Part { cells, .. }, clock| {
            let all = puzzle.starting_at(cells.start).start..puzzle.starting_at(cells.end - 1).end;
            let placements = all.collect_vec();
            let finished = Subset::new(instance, &placements, Supplies::of(instance), clock)
                .and_then(|part| self.finish_part(&part, clock));
            Ok(clock.optional(finished)?.unwrap_or_else(|| Outcome {
                packing: placements.into_iter().filter(|&it| self.laid.has(it)).collect(),
                bound: self.prices.of_cells(cells.clone()),
            }))
        })?;
        let bound = instance.rounded_down(outcomes.iter().map(|outcome| outcome.bound).sum());
        Ok(Outcome { packing: outcomes.into_iter().flat_map(|it| it.packing).collect(), bound })
    }

    fn finish_part(&self, part: &Subset, clock: &mut Clock) -> Result<Outcome> {
        let proof = Proof { effort: FIRST_EFFORT, is_part: true, ..self.within(part, clock)? };
        let Outcome { packing, bound } = proof.finish(clock)?;
        Ok(Outcome { packing: part.in_whole(&packing), bound })
    }
}

/// The score that so many others are no greater than, or the greatest possible if there is none.
fn nth_least(scores: &[Score], index: usize) -> Score {
    if index >= scores.len() {
        return Score::MAX;
    }
    *scores.to_vec().select_nth_unstable(index).1
}
