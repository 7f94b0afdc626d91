//! Exact counts in the memory of one word for each state, from several sweeps.
//!
//! One sweep in floating point finds the leading bits of a count. Then each sweep modulo a prime
//! finds 62 bits of the estimate's error, until only one error that small has those remainders:
//!
//! ```text
//! count = | 20 bits: the estimate | 62 bits | 62 bits | ... by the Chinese remainder theorem
//! ```

use num_bigint::{BigInt, BigUint};

use super::executor::Executor;
use super::numbers::Numbers;
use super::schedule::Schedule;
use super::{driver, StagedError};
use crate::math::algebra::lift::Lift;
use crate::math::algebra::prime;
use crate::runtime::{Claim, Pass, Subproblem};

/// An estimate is off by less than one part in 2 to this power. All its terms are positive, so each
/// rounding on the way adds at most 2^-53 to its relative error, and no way has 2^32 of them: a
/// stage has fewer than 2^15, and one job of a join fewer than 2^31.
const TRUSTED_BITS: usize = 20;
/// The most stages for which that holds.
const MOST_STAGES: usize = 1 << 16;

/// Gives `exact` the counts that `schedule` leads to, all at the end.
pub(super) fn count(
    schedule: &mut Schedule<'_>,
    exact: &Pass<'_>,
    executor: Executor<'_>,
) -> Result<(), StagedError> {
    let estimates = sweep(schedule, exact.subproblem, Numbers::Rounded, executor)?;
    if schedule.spans.len() > MOST_STAGES {
        return Err(StagedError::Unsuited);
    }
    let largest_error = estimates.iter().max().map_or(BigInt::ZERO, |it| it >> TRUSTED_BITS);
    let mut errors = Lift::new(estimates.len());
    let mut primes = prime::primes();
    while !errors.settles(&largest_error) {
        let ring = primes.next().expect("there are primes enough");
        let remainders =
            sweep(schedule, exact.subproblem, Numbers::Modulo(ring.modulus), executor)?;
        let error = |(count, estimate)| ring.reduce(&(count - estimate));
        errors.add(ring, &Vec::from_iter(remainders.iter().zip(&estimates).map(error)));
    }
    for (position, (estimate, error)) in estimates.iter().zip(&errors.numbers).enumerate() {
        let is_small = error.magnitude() <= &(estimate.magnitude() >> TRUSTED_BITS);
        assert!(is_small, "the remainders agree with the estimate");
        exact.record(position, (estimate + error).into_parts().1)?;
    }
    Ok(())
}

/// All the counts of one pass.
fn sweep(
    schedule: &mut Schedule<'_>,
    subproblem: &Subproblem<'_>,
    numbers: Numbers,
    executor: Executor<'_>,
) -> Result<Vec<BigInt>, StagedError> {
    let mut counts = Vec::new();
    let mut claim = Claim::new(&executor.run.memory);
    let mut record = |count: BigUint| {
        claim.add(size_of::<BigUint>() + count.bits() as usize / 8)?;
        counts.push(count.into());
        Ok(())
    };
    subproblem.pass(numbers, &mut record, |pass| driver::sweep(schedule, pass, executor))?;
    Ok(counts)
}
