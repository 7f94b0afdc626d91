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
use super::step::Sweep;
use crate::engine::seam::Seam;
use crate::math::arithmetic::limbs;
use crate::math::bits::Bits;
use crate::runtime::{Pass, Result};

/// The number of tilings of a puzzle that is all one part. A modular one is not yet reduced.
pub(super) fn count<K: Bits>(sweep: &Sweep<'_, K>, seam: Seam, pass: &Pass<'_>) -> Result<BigUint> {
    let mut cursor = sweep.resume(pass)?;
    sweep.advance_to(seam.shorter_half(), &mut cursor, Some(pass))?;
    let mut shorter = None;
    if seam.longer_half() > seam.shorter_half() {
        // The first step is taken apart, so that it does not use the shorter half up.
        let next = sweep.advance(&mut cursor.planner, &mut cursor.plan, &cursor.layer)?;
        shorter = Some(std::mem::replace(&mut cursor.layer, next));
        sweep.advance_to(seam.longer_half(), &mut cursor, None)?;
    }
    let longer = &cursor.layer;

    let whole_seam = !K::below(K::WIDTH - seam.width());
    let blocks = shorter.as_ref().unwrap_or(longer).blocks().collect();
    Ok(sweep.run.threads().map(blocks, |block| join_block(block, longer, whole_seam)).sum())
}

/// The tilings whose shorter half is one of the states in `block`.
fn join_block<K: Bits>(block: States<'_, K>, longer: &Layer<K>, whole_seam: K) -> BigUint {
    // The extra limb holds the carries of a whole block.
    let mut sum = vec![0; block.words + longer.words + 1];
    for (key, count) in block.iter() {
        if let Some(completions) = longer.value_of(key ^ whole_seam) {
            limbs::add_product(&mut sum, count, completions);
        }
    }
    limbs::number(&sum)
}
