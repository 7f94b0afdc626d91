//! Joins the halves of a symmetric board, at a seam or at a pivot.
//!
//! Both halves end with stages that have the same local cells. So the states that complete each
//! other do so in their contexts, and apart from that in their local states. At a seam:
//!
//! ```text
//!           context   local
//! front     0 1 1 0   1 0 0
//! back      1 0 0 1   0 1 1
//! ```
//!
//! The local states are matched once for each pair of classes, and the rest is a dot product.
//! In a job, each context of the back half is first sent to the rank that holds its complement.

use num_bigint::BigUint;
use num_traits::FromPrimitive;
use rustc_hash::FxHashMap;

use super::counts::{Workspace, DIGIT_BITS};
use super::executor::Executor;
use super::front::Middle;
use super::key::Key;
use super::layer::StagedLayer;
use super::numbers::Numbers;
use super::plane::Plane;
use super::routes::Routes;
use super::shape::{Shape, Source};
use super::StagedError;
use crate::runtime::bytes_of;

/// The contexts in one job.
const JOB_CONTEXTS: usize = 512;

/// Which states of the two halves make a tiling together.
pub(super) struct Meeting<'a> {
    pub(super) rule: Rule<'a>,
    /// The cells that were local in the last stage of both.
    pub(super) local: Key,
}

pub(super) enum Rule<'a> {
    /// The keys differ in just these bits.
    Seam(Key),
    Pivot(Middle<'a>),
}

impl Meeting<'_> {
    fn partner(&self, key: Key) -> Key {
        match &self.rule {
            Rule::Seam(seam) => key ^ seam,
            Rule::Pivot(middle) => middle.partner(key),
        }
    }

    /// The pairs of positions whose local states complete each other, once for each way.
    fn match_states(&self, front: &[Key], back: &[Key]) -> Vec<[u32; 2]> {
        let wanted = back.iter().map(|&key| self.partner(key) & self.local);
        let positions: FxHashMap<Key, u32> = wanted.zip(0..).collect();
        let mut offsets = Vec::new();
        for (&key, offset) in front.iter().zip(0..) {
            let mut look_up = |key| offsets.extend(positions.get(&key).map(|&it| [offset, it]));
            match &self.rule {
                Rule::Seam(_) => look_up(key),
                Rule::Pivot(middle) => middle.fill(key, &mut look_up),
            }
        }
        offsets
    }
}

/// The number of tilings that the two halves make.
pub(super) fn join(
    front: &StagedLayer,
    back: &StagedLayer,
    meeting: &Meeting<'_>,
    workspace: &mut Workspace,
    executor: Executor<'_>,
) -> Result<BigUint, StagedError> {
    let complement = |context| back.shape.source(meeting.partner(context) & !meeting.local);
    let sources = front.shape.keyed_sources();
    let mut complements = sources.filter_map(|(key, source)| Some((source, complement(key)?)));
    let _claim = executor.run.memory.reserve(bytes_of::<[usize; 4]>(front.shape.sources.len()))?;
    let mut halves =
        Halves { front, back: &back.shape, meeting, starts: FxHashMap::default(), executor };
    let total = if executor.run.ranks().count == 1 {
        for (source, partner) in complements {
            halves.pair(source, partner.class, partner.start);
        }
        halves.product(&back.counts.planes)?
    } else {
        halves.product_across_ranks(&mut complements, &back.counts.planes, workspace)?
    };
    Ok(front.counts.numbers.reduce(total))
}

/// This rank's contexts of the front, each with its complement in the back.
struct Halves<'a> {
    front: &'a StagedLayer,
    back: &'a Shape,
    meeting: &'a Meeting<'a>,
    /// For a class of the front and one of the back, where each pair of their contexts starts.
    starts: FxHashMap<[u32; 2], Vec<[usize; 2]>>,
    executor: Executor<'a>,
}

impl<'a> Halves<'a> {
    /// Pairs a context of the front with one of the back that has this `class` and `start`.
    fn pair(&mut self, source: &Source, class: u32, start: usize) {
        self.starts.entry([source.class, class]).or_default().push([source.start, start]);
    }

    /// The tilings that the pairs make, with the counts of the back in `back_planes`.
    fn product(&self, back_planes: &[Plane]) -> Result<BigUint, StagedError> {
        let jobs = self.starts.iter().flat_map(|(&classes, starts)| {
            starts.chunks(JOB_CONTEXTS).map(move |starts| (classes, starts))
        });
        let sums = self.executor.map(jobs.collect(), |([front_class, back_class], starts)| {
            self.executor.run.stop_if_cancelled()?;
            let front_keys = self.front.shape.written_states(front_class);
            let back_keys = self.back.written_states(back_class);
            let offsets = self.meeting.match_states(&front_keys, &back_keys);
            dot_product(self.front, back_planes, starts, &offsets).ok_or(StagedError::Unsuited)
        });
        sums.sum()
    }

    /// The product of the whole job. There is room to receive only one plane at a time.
    fn product_across_ranks(
        &mut self,
        complements: &mut dyn Iterator<Item = (&'a Source, &'a Source)>,
        back_planes: &[Plane],
        workspace: &mut Workspace,
    ) -> Result<BigUint, StagedError> {
        let (ranks, memory) = (self.executor.run.ranks(), &self.executor.run.memory);
        let length_of = |class| self.back.length(class, 0..self.back.families.len());
        let lengths: Vec<_> = (0..self.back.last_classes()).map(length_of).collect();
        let mut routes = Routes::new(ranks, memory);
        let mut arrivals = Vec::new();
        for (source, partner) in complements {
            let words = partner.start..partner.start + lengths[partner.class as usize];
            let offset = routes.add(partner.rank as usize, source.rank as usize, words)?;
            arrivals.extend(offset.map(|offset| (source, partner, offset)));
        }
        let sender_starts = routes.starts();
        for (source, partner, offset) in arrivals {
            self.pair(source, partner.class, sender_starts[partner.rank as usize] + offset);
        }

        let mut share = BigUint::ZERO;
        let mut moved = workspace.spare_plane(routes.words(), memory)?;
        for (digit, plane) in back_planes.iter().enumerate() {
            routes.exchange(plane, &mut moved, ranks)?;
            share += self.product(std::slice::from_ref(&moved))? << (DIGIT_BITS * digit);
        }
        Ok(ranks.sum(share)?)
    }
}

/// The sum of the products of the counts at all `offsets` from all `starts`, unless they are
/// rounded and overflow.
fn dot_product(
    front: &StagedLayer,
    back_planes: &[Plane],
    starts: &[[usize; 2]],
    offsets: &[[u32; 2]],
) -> Option<BigUint> {
    let mut total = BigUint::ZERO;
    for (front_digit, front_plane) in front.counts.planes.iter().enumerate() {
        for (back_digit, back_plane) in back_planes.iter().enumerate() {
            let (front_words, back_words) = (&front_plane[..], &back_plane[..]);
            let factors = starts.iter().flat_map(|start| {
                let words = |at: &[u32; 2]| {
                    (front_words[start[0] + at[0] as usize], back_words[start[1] + at[1] as usize])
                };
                offsets.iter().map(words)
            });
            let sum = match front.counts.numbers {
                Numbers::Rounded => rounded_sum(factors)?,
                Numbers::Exact | Numbers::Modulo(_) => exact_sum(factors),
            };
            total += sum << (DIGIT_BITS * (front_digit + back_digit));
        }
    }
    Some(total)
}

fn exact_sum(factors: impl Iterator<Item = (u64, u64)>) -> BigUint {
    let (low, carries) = factors.fold((0u128, 0u64), |(sum, carries), (one, other)| {
        let (sum, carry) = sum.overflowing_add(u128::from(one) * u128::from(other));
        (sum, carries + u64::from(carry))
    });
    (BigUint::from(carries) << u128::BITS) + low
}

fn rounded_sum(factors: impl Iterator<Item = (u64, u64)>) -> Option<BigUint> {
    BigUint::from_f64(factors.map(|(one, other)| f64::from_bits(one) * f64::from_bits(other)).sum())
}
