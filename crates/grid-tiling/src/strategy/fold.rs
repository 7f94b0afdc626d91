//! Orders the cells of a board that is folded by a symmetry.
//!
//! The estimate of a sweep's cost takes cells one by one. It cannot see that long bars force each
//! other, and on a folded board it may choose an order with millions of states where another has a
//! handful. So before a costly sweep, each plain order gets a short trial, and one that ends is kept.

use std::ops::ControlFlow;

use super::costs::{LARGEST_TRIED_LAYER, WORTH_TRIALS};
use crate::engine::sweep;
use crate::math::arithmetic::Modulus;
use crate::progress::Progress;
use crate::puzzle::Symmetry;
use crate::runtime::{trial, Result, Run, RunError};
use crate::space::{Arranged, Order};

/// The puzzle of the tilings that `symmetry` leaves unchanged, ready for an engine.
pub(crate) fn arrange(whole: &Arranged, symmetry: &Symmetry, run: &Run<'_>) -> Result<Arranged> {
    let estimated = Arranged::best(whole.on_board.quotient(symmetry)?)?;
    if estimated.states() < WORTH_TRIALS {
        return Ok(estimated);
    }
    for order in [Order::Across, Order::Along] {
        let rival = Arranged::as_numbered(order.apply(&estimated.on_board)?);
        if stays_small(&rival, run)? {
            log::debug!("order: by {order} instead, since a trial of it stays small");
            return Ok(rival);
        }
    }
    Ok(estimated)
}

/// Whether a sweep ends with no layer above [`LARGEST_TRIED_LAYER`].
fn stays_small(arranged: &Arranged, run: &Run<'_>) -> Result<bool> {
    let mut watch = |layer: Progress| {
        if layer.states > LARGEST_TRIED_LAYER {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    let shortest_values = Modulus::new(1).expect("it is in range");
    let outcome = trial(run, &mut watch, |run| {
        sweep::evaluate(arranged.puzzle(), &arranged.joined(), &shortest_values, run)
    });
    match outcome {
        Err(RunError::TooWide { .. }) => Ok(false),
        outcome => Ok(outcome?.is_some()),
    }
}
