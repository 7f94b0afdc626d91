//! Lets several methods take turns at one packing, until a bound proves it best.
//!
//! No one method suits every board, and it is hard to tell beforehand which will. So each gets a
//! fixed share of the steps, and the one that is furthest behind goes next. Each gains from what
//! the others find, and the whole costs a small multiple of the best one's work.

use super::occupancy::Occupancy;
use crate::engine::packing::clock::Clock;
use crate::runtime::Result;

/// The best packing so far, and a value that no packing passes.
pub(super) struct Best<'a> {
    pub(super) laid: Occupancy<'a>,
    pub(super) bound: u64,
}

impl<'a> Best<'a> {
    pub(super) fn keep_if_better(&mut self, laid: Occupancy<'a>) {
        if laid.value() > self.laid.value() {
            self.laid = laid;
        }
    }

    pub(super) fn lower_bound_to(&mut self, bound: u64) {
        debug_assert!(bound >= self.laid.value());
        self.bound = self.bound.min(bound);
    }

    pub(super) fn is_proved(&self) -> bool {
        self.laid.value() == self.bound
    }
}

pub(super) trait PackingMethod<'a> {
    /// Works a little. Even if it fails, it leaves `best` true and no worse.
    fn take_turn(&mut self, best: &mut Best<'a>, clock: &mut Clock<'a>) -> Result<Next>;
}

/// Whether a method wants another turn.
pub(super) enum Next {
    Again,
    Done,
}

struct Member<'m, 'a> {
    name: &'static str,
    method: Box<dyn PackingMethod<'a> + 'm>,
    share: u64,
    steps: u64,
}

#[derive(Default)]
pub(super) struct Scheduler<'m, 'a> {
    members: Vec<Member<'m, 'a>>,
}

impl<'m, 'a> Scheduler<'m, 'a> {
    pub(super) fn add(
        &mut self,
        name: &'static str,
        method: impl PackingMethod<'a> + 'm,
        share: u64,
    ) {
        self.members.push(Member { name, method: Box::new(method), share, steps: 0 });
    }

    /// Gives turns until `best` is proved, no method is left, or the clock passes `last_step`.
    pub(super) fn run(
        &mut self,
        best: &mut Best<'a>,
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
