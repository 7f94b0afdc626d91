//! Burnside's lemma: the number of classes of tilings is the mean, over all symmetries, of the
//! number of tilings that the symmetry leaves unchanged.
//!
//! The identity leaves all of them unchanged, and is in no list of symmetries. For any other, they
//! are the tilings of the board folded by it. The mean takes a division, so the counts must be exact.

use num_bigint::BigUint;

use crate::puzzle::Symmetry;
use crate::runtime::{Result, Run};
use crate::space::Arranged;
use crate::strategy::fold;

/// The classes among `all` the tilings, of which so many other `symmetries` leave so many
/// `unchanged` between them.
pub(super) fn classes(all: BigUint, unchanged: &BigUint, symmetries: usize) -> BigUint {
    (all + unchanged) / (symmetries + 1)
}

/// The bits by which the sum in that mean may be longer than the number of all tilings.
pub(super) fn extra_bits(symmetries: usize) -> u64 {
    (symmetries + 1).next_power_of_two().ilog2().into()
}

/// The classes among `all` the tilings of a puzzle. `count` counts those of a folded one.
pub(super) fn classes_of(
    arranged: &Arranged,
    all: BigUint,
    symmetries: &[Symmetry],
    count: &dyn Fn(&Arranged) -> Result<BigUint>,
    run: &Run<'_>,
) -> Result<BigUint> {
    let mut unchanged = BigUint::ZERO;
    for (symmetry, number) in symmetries.iter().zip(1..) {
        log::debug!("folding the board by symmetry {number} of {}", symmetries.len());
        unchanged += count(&fold::arrange(arranged, symmetry, run)?)?;
    }
    Ok(classes(all, &unchanged, symmetries.len()))
}
