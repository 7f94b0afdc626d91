//! The counts of a whole sequence of rectangles, from one sweep of the longest.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::error::Error;
use crate::math::arithmetic::{Counting, Exact, Modulus};
use crate::query::pattern::{Pattern, Side};
use crate::query::tiler::Tiler;
use crate::runtime::memory::{bytes_of, Claim, Memory, OutOfMemory};
use crate::runtime::run::{Run, RunError};

impl Tiler<'_> {
    /// The count for each of `strips`, or its remainder, from one sweep of the longest.
    ///
    /// Each strip is counted on its own if the engine is the search, or if every strip is shorter
    /// than it is wide. [`terms`](Self::terms) gives each count as soon as it is known.
    ///
    /// ```
    /// use grid_tiling::{Strips, Tiler};
    /// use grid_core::tiles::TileSet;
    ///
    /// let dominoes = TileSet::parse("dominoes", grid_core::Turns::Free)?;
    /// let counts = Tiler::new(&dominoes).sequence(&Strips::Wider { rows: 2, columns: 1..=5 }, None)?;
    /// assert_eq!(counts, [1u32, 2, 3, 5, 8].map(Into::into));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sequence(
        &self,
        strips: &Strips,
        modulus: Option<Modulus>,
    ) -> Result<Vec<BigUint>, Error> {
        let (first, last) = strips.lengths().into_inner();
        let lengths = first as u64..=last as u64;
        let question = || self.terms_question(strips.pattern(), &lengths, modulus);
        self.run_count(strips.pattern().size(last as u64), question, |run| match modulus {
            Some(modulus) => self.count_strips(strips, &modulus, run),
            None => self.count_strips(strips, &Exact, run),
        })
    }

    fn count_strips(
        &self,
        strips: &Strips,
        arithmetic: &impl Counting,
        run: &Run<'_>,
    ) -> Result<Vec<BigUint>, RunError> {
        let mut terms = Terms::new(strips.lengths().count(), &run.memory)?;
        let (first, last) = strips.lengths().into_inner();
        if first <= last {
            let mut record = |_, count| Ok(terms.push(count)?);
            let lengths = first as u64..=last as u64;
            self.count_terms(strips.pattern(), lengths, arithmetic, run, &mut record)?;
        }
        Ok(terms.counts)
    }
}

/// The counts so far, and the memory that they take.
struct Terms {
    counts: Vec<BigUint>,
    claim: Claim,
}

impl Terms {
    /// What the allocator keeps beside the digits of a count.
    const ALLOCATOR_OVERHEAD: usize = 24;

    fn new(terms: usize, memory: &Memory) -> Result<Self, OutOfMemory> {
        let bytes_per_term = 2 * size_of::<BigUint>() + Self::ALLOCATOR_OVERHEAD;
        let claim = memory.reserve(terms.saturating_mul(bytes_per_term))?;
        Ok(Self { counts: Vec::new(), claim })
    }

    fn push(&mut self, count: BigUint) -> Result<(), OutOfMemory> {
        let digits = count.iter_u64_digits().len();
        self.claim.add(bytes_of::<u64>(digits))?;
        self.counts.push(count);
        Ok(())
    }
}

/// Open rectangles with one side fixed and the other growing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strips {
    /// As in `4x1..200`.
    Wider {
        /// The fixed side.
        rows: usize,
        /// The side that grows.
        columns: RangeInclusive<usize>,
    },
    /// As in `1..200x4`.
    Taller {
        /// The side that grows.
        rows: RangeInclusive<usize>,
        /// The fixed side.
        columns: usize,
    },
}

impl Strips {
    /// The values of the side that grows.
    pub fn lengths(&self) -> RangeInclusive<usize> {
        let (Self::Wider { columns: lengths, .. } | Self::Taller { rows: lengths, .. }) = self;
        lengths.clone()
    }

    /// The same rectangles, with the side that grows as `n`.
    pub fn pattern(&self) -> Pattern {
        match *self {
            Self::Wider { rows, .. } => {
                Pattern { rows: Side::Fixed(rows as u64), columns: Side::Times(1) }
            }
            Self::Taller { columns, .. } => {
                Pattern { rows: Side::Times(1), columns: Side::Fixed(columns as u64) }
            }
        }
    }
}
