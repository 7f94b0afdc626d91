//! Burnside's lemma: the number of classes of tilings is the mean, over all symmetries, of the
//! number of tilings that the symmetry leaves unchanged.
//!
//! The identity leaves all of them unchanged, and is in no list of symmetries. For any other, they
//! are the tilings of the board folded by it. The mean takes a division, so the counts must be exact.
//!
//! Two symmetries are *conjugate* if one is the other seen from another side, as the quarter turns of
//! a cube about its three axes are. Those leave equally many unchanged, so only one is counted.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::puzzle::{Id, Symmetry};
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
    for (index, conjugates) in conjugacy_classes(symmetries, run)? {
        log::debug!("folding the board by symmetry {} of {}", index + 1, symmetries.len());
        unchanged += conjugates
            * match &symmetries[index] {
                symmetry if symmetry.changes_nothing(arranged.puzzle()) => all.clone(),
                symmetry => count(&fold::arrange(arranged, symmetry, run)?)?,
            };
    }
    Ok(classes(all, &unchanged, symmetries.len()))
}

/// The index of the first of each set of conjugate `symmetries`, and how many those are.
fn conjugacy_classes(symmetries: &[Symmetry], run: &Run<'_>) -> Result<Vec<(usize, usize)>> {
    let mut by_effect: FxHashMap<(&[Id], &[usize]), Vec<usize>> = FxHashMap::default();
    for (index, symmetry) in symmetries.iter().enumerate() {
        // Their cells and tiles do not tell what symmetries do to twins.
        if symmetry.twins.is_empty() {
            by_effect.entry((&symmetry.cells, &symmetry.tiles)).or_default().push(index);
        }
    }
    let mut sizes = vec![1; symmetries.len()];
    let mut is_first = vec![true; symmetries.len()];
    for (first, symmetry) in symmetries.iter().enumerate() {
        if !is_first[first] || !symmetry.twins.is_empty() {
            continue;
        }
        run.stop_if_cancelled()?;
        for side in symmetries {
            let (cells, tiles) = symmetry.seen_after(side);
            let conjugates = by_effect.get(&(&cells[..], &tiles[..])).into_iter().flatten();
            for &conjugate in conjugates.filter(|&&conjugate| conjugate != first) {
                sizes[first] += usize::from(std::mem::take(&mut is_first[conjugate]));
            }
        }
    }
    Ok(is_first.iter().positions(|&is_first| is_first).map(|first| (first, sizes[first])).collect())
}
