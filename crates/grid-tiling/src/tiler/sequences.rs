//! A method for each question about a pattern.

use std::ops::{ControlFlow, RangeInclusive};

use grid_core::board::MAX_CELLS;
use grid_core::space::Outline;
use num_bigint::BigUint;

use super::{Tiler, COUNT, FAR_TERMS, FAULT_FREE, RECURRENCE, TABLE};
use crate::error::Error;
use crate::math::arithmetic::Modulus;
use crate::query::recurrence::{recurrence, Recurrence};
use crate::query::terms::{RecordTable, RecordTerm};
use crate::query::{fault_free, terms};
use crate::runtime::{Result, RunError};
use crate::space::Pattern;
use crate::strategy::{fingerprint, Rules};

impl Tiler<'_> {
    /// Shows `visit` each `n` of `terms` in turn, with the count of the pattern's board or its
    /// remainder, until it breaks. A board with a side of 0 has the empty tiling.
    ///
    /// If one side is fixed, all the terms cost about as much as the last. With a `modulus`, such
    /// a strip may be of any length, provided that it has a [recurrence](Self::recurrence).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use grid_core::tiles::TileSet;
    /// use grid_tiling::{Pattern, Side, Tiler};
    ///
    /// let dominoes = TileSet::parse("dominoes", grid_core::Turns::Free)?;
    /// let squares = Pattern::rectangle(Side::times(2), Side::times(2));
    /// let mut counts = Vec::new();
    /// let _ = Tiler::new(&dominoes).terms(squares, 0..=3, None, |_, count| {
    ///     counts.push(count);
    ///     ControlFlow::<()>::Continue(())
    /// })?;
    /// assert_eq!(counts, [1u32, 2, 36, 6728].map(Into::into));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn terms<B: Send>(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        modulus: Option<Modulus>,
        visit: impl FnMut(u64, BigUint) -> ControlFlow<B> + Send,
    ) -> Result<ControlFlow<B>, Error> {
        visiting(visit, |record| self.record_terms(pattern, terms, modulus, record))
    }

    fn record_terms(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        modulus: Option<Modulus>,
        record: RecordTerm<'_>,
    ) -> Result<(), Error> {
        let pattern = self.checked(pattern)?;
        if terms.is_empty() {
            return Ok(());
        }
        let kind = if self.fault_free { FAULT_FREE } else { COUNT };
        let run = match pattern.size(*terms.end()).area() {
            cells @ ..=MAX_CELLS => self.new_run(kind, cells, 0)?,
            _ if pattern.strip_or_ring().is_some() && modulus.is_some() => {
                self.new_run(FAR_TERMS, 0, 0)?
            }
            _ => return Err(Error::TooLarge),
        };
        let rules = Rules { modulus, ..self.rules() };
        if self.fault_free {
            let outcome = fault_free::terms(pattern, terms, rules, &run, record);
            return outcome.map_err(|it| run.explain(it));
        }
        let fingerprint = || fingerprint::of_terms(pattern, &terms, rules);
        self.run_saved(run, fingerprint, |run| {
            terms::terms(pattern, terms.clone(), rules, run, record)
        })
    }

    /// Like [`terms`](Self::terms), with the table that [`count_by`](Self::count_by) gives for each.
    pub fn terms_by<B: Send>(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        counted: &[usize],
        visit: impl FnMut(u64, Vec<BigUint>) -> ControlFlow<B> + Send,
    ) -> Result<ControlFlow<B>, Error> {
        visiting(visit, |record| self.record_tables(pattern, terms, counted, record))
    }

    fn record_tables(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        counted: &[usize],
        record: RecordTable<'_>,
    ) -> Result<(), Error> {
        self.check_indices(counted)?;
        let pattern = self.checked(pattern)?;
        if terms.is_empty() {
            return Ok(());
        }
        let cells @ ..=MAX_CELLS = pattern.size(*terms.end()).area() else {
            return Err(Error::TooLarge);
        };
        let run = self.new_run(TABLE, cells, 0)?;
        terms::tables(pattern, terms, counted, self.rules(), &run, record)
            .map_err(|it| run.explain(it))
    }

    /// The recurrence of the counts of a pattern that has one fixed side. They must not be distinct.
    ///
    /// The cost is exponential in the fixed side. Past a limit it stops with [`Error::NoRecurrence`].
    ///
    /// ```
    /// use grid_core::tiles::TileSet;
    /// use grid_tiling::{Modulus, Pattern, Side, Tiler};
    ///
    /// let dominoes = TileSet::parse("dominoes", grid_core::Turns::Free)?;
    /// let pattern = Pattern::rectangle(Side::fixed(3), Side::times(2));
    /// let recurrence = Tiler::new(&dominoes).recurrence(pattern)?;
    /// assert_eq!(recurrence.coefficients(), [4, -1].map(Into::into));
    /// assert_eq!(recurrence.terms(4), [1u32, 3, 11, 41].map(Into::into));
    /// assert_eq!(recurrence.term_modulo(3, Modulus::new(10).unwrap()), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recurrence(&self, pattern: Pattern) -> Result<Recurrence, Error> {
        let pattern = self.checked(pattern)?;
        let run = self.new_run(RECURRENCE, pattern.size(1).area().min(MAX_CELLS), 0)?;
        recurrence(pattern, self.rules(), &run).map_err(|it| run.explain(it))
    }

    fn checked(&self, pattern: Pattern) -> Result<Pattern, Error> {
        let pattern = pattern.for_tiles(&self.tiles)?;
        if self.fault_free
            && !(pattern.is_flat() && matches!(pattern.outline, Outline::Rectangle(_)))
        {
            return Err(Error::refused(
                "fault-free",
                "--fault-free needs a flat rectangle of squares",
            ));
        }
        Ok(pattern)
    }
}

/// Does `work` with a record that shows each term to `visit`, and that stops it if `visit` breaks.
fn visiting<T, B: Send>(
    mut visit: impl FnMut(u64, T) -> ControlFlow<B> + Send,
    work: impl FnOnce(&mut (dyn FnMut(u64, T) -> Result<()> + Send)) -> Result<(), Error>,
) -> Result<ControlFlow<B>, Error> {
    let mut flow = ControlFlow::Continue(());
    let outcome = work(&mut |n, term| {
        flow = visit(n, term);
        match flow {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(_) => Err(RunError::Cancelled),
        }
    });
    if flow.is_continue() {
        outcome?;
    }
    Ok(flow)
}
