//! Solves for weights under which the tiles leave one remainder, and the region another.
//!
//! Modulo `m`, an optional tile must cover 0 wherever it lies, and a required one must always cover
//! the same. Those are linear equations in the weights. This keeps a set of solutions that generates
//! all the others, and adds the equations one at a time. For `n` classes that takes about `n³` steps.
//!
//! The modulus is a power of a prime, so that of any two numbers, one is a multiple of the other.

use itertools::Itertools;
use num_integer::gcd;

use super::census::Census;
use crate::math::sort;

/// Each set of weights that is found, with few large weights first.
pub(super) fn weights(census: &Census<'_>, modulus: u8) -> Vec<Vec<u8>> {
    let mut solutions = Solutions::all(census.lattice.classes(), modulus.into());
    for tile in &census.tiles {
        let same_as = if tile.allowance.optional() > 0 { &[][..] } else { &tile.classes[0] };
        for classes in &tile.classes {
            solutions.keep_equal(classes, same_as);
        }
    }
    let Solutions { mut generators, modulus } = solutions;
    let modulus = u64::from(modulus);
    generators.retain(|weights| {
        let in_region = census.cells.iter().zip(weights).map(|(&cells, &it)| cells * u64::from(it));
        let required = census
            .tiles
            .iter()
            .map(|tile| tile.allowance.least * u64::from(sum(weights, &tile.classes[0])));
        in_region.sum::<u64>() % modulus != required.sum::<u64>() % modulus
    });
    sort::by_key(&mut generators, |weights| weights.iter().map(|&it| u32::from(it)).sum::<u32>());
    generators
}

struct Solutions {
    generators: Vec<Vec<u8>>,
    modulus: u32,
}

impl Solutions {
    fn all(classes: usize, modulus: u32) -> Self {
        let only = |class| (0..classes).map(|other| u8::from(other == class)).collect();
        Self { generators: (0..classes).map(only).collect(), modulus }
    }

    /// Keeps the solutions under which two lists of classes have the same sum.
    fn keep_equal(&mut self, one: &[u16], other: &[u16]) {
        let modulus = self.modulus;
        let error =
            |weights: &[u8]| (sum(weights, one) + (modulus - 1) * sum(weights, other)) % modulus;
        let divisors = self.generators.iter().map(|weights| gcd(error(weights), modulus));
        let Some((index, divisor)) = divisors.enumerate().min_by_key(|&(_, it)| it) else { return };
        if divisor == modulus {
            return;
        }

        // Every error is a multiple of the pivot's, so adding the pivot often enough cancels it.
        let mut pivot = self.generators.remove(index);
        let pivot_error = error(&pivot);
        for weights in &mut self.generators {
            let own_error = error(weights);
            let cancels = |times: &u32| (own_error + times * pivot_error).is_multiple_of(modulus);
            let times = (0..modulus).find(cancels).expect("the modulus is a power of a prime");
            if times > 0 {
                for (weight, &added) in weights.iter_mut().zip_eq(&pivot) {
                    *weight = ((u32::from(*weight) + times * u32::from(added)) % modulus) as u8;
                }
            }
        }
        for weight in &mut pivot {
            *weight = (u32::from(*weight) * (modulus / divisor) % modulus) as u8;
        }
        if pivot.iter().any(|&weight| weight > 0) {
            self.generators.push(pivot);
        }
    }
}

fn sum(weights: &[u8], classes: &[u16]) -> u32 {
    classes.iter().map(|&class| u32::from(weights[usize::from(class)])).sum()
}
