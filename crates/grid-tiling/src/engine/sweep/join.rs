//! Sweeps half of a symmetric board, and joins that half to its own mirror image.
//!
//! Suppose a *seam* of cells such that every placement reaches out of it on exactly one side:
//!
//! ```text
//! a a b b c c
//! a D E b F c    <- the seam: the front covers `a`, `b` and `c`, and the back the rest
//! D D E E F F
//! ```
//!
//! A tiling is then a front that covers some of the seam, and a back that covers the rest. If a
//! symmetry takes the back to the front, one sweep counts both, and the answer is the sum of
//! `front[state] * back[complement of state]`. That halves the steps and the length of the counts.
//!
//! Any row is a seam for tiles that are always two rows tall, and any diagonal is one for dominoes.

use num_bigint::BigUint;

use super::layer::{Layer, States};
use super::plan::Plan;
use super::step::Sweep;
use crate::engine::seam::Seam;
use crate::math::arithmetic::limbs;
use crate::math::bits::Bits;
use crate::runtime::run::RunError;
use crate::runtime::subproblem::Pass;

/// The number of tilings of a puzzle that is all one part. A modular one is not yet reduced.
pub(super) fn count<K: Bits>(
    sweep: &Sweep<'_, K>,
    seam: Seam,
    pass: &Pass<'_>,
) -> Result<BigUint, RunError> {
    sweep.enter(|| {
        let (mut planner, first) = sweep.resume(Some(pass))?;
        let mut plan = Plan::default();
        let shorter =
            sweep.advance_to(seam.shorter_half(), &mut planner, &mut plan, first, Some(pass))?;

        let extra_steps = seam.longer_half() - seam.shorter_half();
        let mut longer = None;
        if extra_steps > 0 {
            // The first of these steps is taken apart, so that it does not use `shorter` up.
            let next = sweep.advance(&mut planner, &mut plan, &shorter)?;
            longer = Some(sweep.advance_by(extra_steps - 1, &mut planner, &mut plan, next)?);
        }
        let longer = longer.as_ref().unwrap_or(&shorter);

        let whole_seam = !K::below(K::WIDTH - seam.width());
        let blocks = shorter.blocks().collect();
        let sums = sweep.run.threads().map(blocks, |block| join_block(block, longer, whole_seam));
        Ok(sums.sum())
    })
}

/// The tilings whose shorter half is one of the states in `block`.
fn join_block<K: Bits>(block: States<'_, K>, longer: &Layer<K>, whole_seam: K) -> BigUint {
    // The extra limb holds the carries of a whole block.
    let mut sum = vec![0; block.words + longer.words() + 1];
    for (key, count) in block.iter() {
        if let Some(completions) = longer.value_of(key ^ whole_seam) {
            limbs::add_product(&mut sum, count, completions);
        }
    }
    limbs::number(&sum)
}
