//! Joins the halves of a symmetric board at a seam, as the [merging sweep](crate::engine::sweep::join) does.
//!
//! Both halves end with stages that have the same local cells. So a state and its complement have
//! complementary contexts, and complementary local states:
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
use rustc_hash::FxHashMap;

use super::counts::{Workspace, DIGIT_BITS};
use super::crew::Crew;
use super::key::{self, Key};
use super::numbers::{self, Numbers};
use super::plane::Plane;
use super::routes::Routes;
use super::shape::Shape;
use super::walk::Layer;
use super::Halt;
use crate::runtime::memory::{bytes_of, Claim, OutOfMemory};

/// The contexts in one job.
const JOB_CONTEXTS: usize = 512;

/// The sum of `front[key] * back[key ^ seam]`. The cells in `local` were local in the last stage of both.
pub(super) fn join(
    front: &Layer,
    back: &Layer,
    seam: Key,
    local: Key,
    workspace: &mut Workspace,
    crew: Crew<'_>,
) -> Result<BigUint, Halt> {
    let (ranks, memory) = (crew.run.ranks(), &crew.run.memory);
    let pairs = Pairs::new(&front.shape.shape, &back.shape.shape, seam & !local, crew)?;
    let product = |back_planes: &[Plane]| -> Result<BigUint, Halt> {
        let join_job = |([front_class, back_class], starts): Job<'_>| {
            crew.run.stop_if_cancelled()?;
            let front_keys = front.shape.shape.written_states(front_class);
            let back_keys = back.shape.shape.written_states(back_class);
            let offsets = match_states(&front_keys, &back_keys, seam & local);
            dot_product(front, back_planes, starts, &offsets).ok_or(Halt::Unsuited)
        };
        crew.map(pairs.jobs().collect(), join_job).into_iter().sum()
    };

    let mut share = BigUint::ZERO;
    if ranks.count == 1 {
        share = product(&back.counts.planes)?;
    } else {
        // There is room for only one plane at a time.
        let mut moved = workspace.spare_plane(pairs.routes.words(), memory)?;
        for (digit, plane) in back.counts.planes.iter().enumerate() {
            pairs.routes.exchange(plane, &mut moved, ranks)?;
            share += product(std::slice::from_ref(&moved))? << (DIGIT_BITS * digit);
        }
    }
    let mut total = ranks.sum(share)?;
    if let Numbers::Modulo(modulus) = front.counts.numbers {
        total %= modulus;
    }
    Ok(total)
}

/// A class of the front and one of the back, and where some of their pairs of contexts start.
type Job<'a> = ([u32; 2], &'a [[usize; 2]]);

/// This rank's contexts of the front, each with its complement in the back.
struct Pairs {
    /// For each pair of classes, where each pair of contexts starts.
    starts: FxHashMap<[u32; 2], Vec<[usize; 2]>>,
    /// Brings the complements, if there are several ranks.
    routes: Routes,
    _claim: Claim,
}

impl Pairs {
    /// Two contexts are complements if they differ in just the bits of `seam`.
    fn new(front: &Shape, back: &Shape, seam: Key, crew: Crew<'_>) -> Result<Self, OutOfMemory> {
        let (ranks, memory) = (crew.run.ranks(), &crew.run.memory);
        let pairs = || {
            let sources = front.keyed_sources();
            sources.filter_map(|(key, source)| Some((source, back.source(key ^ seam)?)))
        };
        let mut _claim = memory.reserve(bytes_of::<[usize; 4]>(front.sources.len()))?;
        let mut routes = Routes::new(ranks, memory);
        let mut next_from = vec![0; ranks.count];
        let length_of = |class| back.length(class, 0..back.families.len());
        let lengths: Vec<_> = (0..back.last_classes()).map(length_of).collect();
        if ranks.count > 1 {
            for (source, partner) in pairs() {
                let words = partner.start..partner.start + lengths[partner.class as usize];
                routes.add(partner.rank as usize, source.rank as usize, words)?;
            }
            next_from = routes.starts();
        }

        let mut starts: FxHashMap<[u32; 2], Vec<[usize; 2]>> = FxHashMap::default();
        for (source, partner) in pairs().filter(|(source, _)| source.rank as usize == ranks.own) {
            let mut partner_start = partner.start;
            if ranks.count > 1 {
                partner_start = next_from[partner.rank as usize];
                next_from[partner.rank as usize] += lengths[partner.class as usize];
            }
            let classes = [source.class, partner.class];
            starts.entry(classes).or_default().push([source.start, partner_start]);
        }
        let jobs = starts.len() + front.sources.len() / JOB_CONTEXTS;
        _claim.add(bytes_of::<[BigUint; 4]>(jobs))?;
        Ok(Self { starts, routes, _claim })
    }

    fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        self.starts.iter().flat_map(|(&classes, starts)| {
            starts.chunks(JOB_CONTEXTS).map(move |starts| (classes, starts))
        })
    }
}

/// The pairs of positions whose keys differ in just the bits of `seam`.
fn match_states(front: &[Key], back: &[Key], seam: Key) -> Vec<[usize; 2]> {
    let complements = key::sorted(back.iter().map(|key| key ^ seam));
    let mut offsets = Vec::new();
    for (offset, key) in front.iter().enumerate() {
        if let Ok(found) = complements.binary_search_by_key(key, |&(key, _)| key) {
            offsets.push([offset, complements[found].1 as usize]);
        }
    }
    offsets
}

/// The sum of the products of the counts at all `offsets` from all `starts`, unless they are
/// rounded and overflow.
fn dot_product(
    front: &Layer,
    back_planes: &[Plane],
    starts: &[[usize; 2]],
    offsets: &[[usize; 2]],
) -> Option<BigUint> {
    let mut total = BigUint::ZERO;
    for (front_digit, front_plane) in front.counts.planes.iter().enumerate() {
        for (back_digit, back_plane) in back_planes.iter().enumerate() {
            let (front_words, back_words) = (&front_plane[..], &back_plane[..]);
            let factors = starts.iter().flat_map(|start| {
                let words =
                    |at: &[usize; 2]| (front_words[start[0] + at[0]], back_words[start[1] + at[1]]);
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
    numbers::whole(factors.map(|(one, other)| f64::from_bits(one) * f64::from_bits(other)).sum())
}
