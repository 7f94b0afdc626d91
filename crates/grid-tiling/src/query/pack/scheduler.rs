//! Lets several methods take turns at one packing, until a bound proves it best.
//!
//! No one method suits every board, and it is hard to tell beforehand which will. So each gets a
//! fixed share of the steps, and the one that is furthest behind goes next. Each gains from what
//! the others find, and the whole costs a small multiple of the best one's work.

use super::occupancy::Occupancy;
use super::region::PackingRegion;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::laid::Laid;
use crate::puzzle::Id;
use crate::runtime::Result;

/// A packing in the form in which its methods work on it.
pub(super) trait Lying {
    fn value(&self) -> u64;

    /// Lifts every piece, and lays these `placements` of `region`.
    fn adopt(&mut self, placements: &[Id], region: &PackingRegion<'_>);
}

impl Lying for Occupancy<'_> {
    fn value(&self) -> u64 {
        self.value()
    }

    fn adopt(&mut self, placements: &[Id], region: &PackingRegion<'_>) {
        self.replace(region.pieces(placements));
    }
}

impl Lying for Laid<'_> {
    fn value(&self) -> u64 {
        self.instance.stock.value(self.score())
    }

    fn adopt(&mut self, placements: &[Id], _: &PackingRegion<'_>) {
        self.replace(placements);
    }
}

/// The best packing so far, and a value that no packing passes.
pub(super) struct Best<L> {
    pub(super) laid: L,
    pub(super) bound: u64,
    /// A value, if the only question is whether some packing reaches it.
    pub(super) goal: Option<u64>,
}

impl<L: Lying> Best<L> {
    pub(super) fn keep_if_better(&mut self, laid: L) {
        if laid.value() > self.laid.value() {
            self.laid = laid;
        }
    }

    pub(super) fn lower_bound_to(&mut self, bound: u64) {
        debug_assert!(bound >= self.laid.value());
        self.bound = self.bound.min(bound);
    }

    pub(super) fn is_proved(&self) -> bool {
        let is_settled = |goal| self.laid.value() >= goal || self.bound < goal;
        self.laid.value() == self.bound || self.goal.is_some_and(is_settled)
    }
}

pub(super) trait PackingMethod<'a, L = Occupancy<'a>> {
    /// Works a little. Even if it fails, it leaves `best` true and no worse.
    fn take_turn(&mut self, best: &mut Best<L>, clock: &mut Clock<'a>) -> Result<Next>;
}

/// Whether a method wants another turn.
pub(super) enum Next {
    Again,
    Done,
}

struct Member<'m, 'a, L> {
    name: &'static str,
    method: Box<dyn PackingMethod<'a, L> + 'm>,
    share: u64,
    steps: u64,
}

pub(super) struct Scheduler<'m, 'a, L> {
    members: Vec<Member<'m, 'a, L>>,
}

impl<'m, 'a, L: Lying> Scheduler<'m, 'a, L> {
    pub(super) fn new() -> Self {
        Self { members: Vec::new() }
    }

    pub(super) fn add(
        &mut self,
        name: &'static str,
        method: impl PackingMethod<'a, L> + 'm,
        share: u64,
    ) {
        self.members.push(Member { name, method: Box::new(method), share, steps: 0 });
    }

    /// Gives turns until `best` is proved, no method is left, or the clock passes `last_step`.
    pub(super) fn run(
        &mut self,
        best: &mut Best<L>,
        last_step: u64,
        clock: &mut Clock<'a>,
    ) -> Result<()> {
        while !best.is_proved() && clock.steps() < last_step {
            let lag = |&index: &usize| self.members[index].steps / self.members[index].share;
            let Some(index) = (0..self.members.len()).min_by_key(lag) else { break };
            let member = &mut self.members[index];
            let start = clock.steps();
            let before = (best.laid.value(), best.bound);
            let outcome = member.method.take_turn(best, clock);
            let (value, bound) = (best.laid.value(), best.bound);
            if (value, bound) != before {
                log::debug!("{}: the value is {value}, and the bound {bound}", member.name);
            }
            member.steps += clock.steps() - start + 1;
            if !matches!(clock.optional(outcome)?, Some(Next::Again)) {
                self.members.remove(index);
            }
        }
        Ok(())
    }
}
