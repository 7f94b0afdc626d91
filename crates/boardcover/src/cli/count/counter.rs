//! Asks the library for counts, and prints them.

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};

use boardcover::{BigUint, Error, Pattern, Position, Progress, Side, Tiler};
use grid_core::board::Board;
use grid_core::cli::HeldOutput;
use grid_core::program::Failure;
use grid_core::tiles::TileSet;

use super::saving::Saving;
use super::{Args, Job};
use crate::cli::board_argument::Listed;
use crate::cli::meter::Meter;
use crate::cli::{limit_reached, with_flag, Resources};

/// A line of output. `n` numbers a term, and `k` is a number of copies.
#[derive(Default, serde::Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<u64>,
    count: String,
}

/// A run of the command.
pub(super) struct Counter<'a> {
    pub(super) args: &'a Args,
    pub(super) resources: &'a Resources,
    pub(super) tiles: &'a TileSet,
    pub(super) on_progress: &'a (dyn Fn(Progress) + Sync),
    pub(super) meter: &'a Meter,
    pub(super) saving: Option<&'a Saving>,
    pub(super) job: Option<&'a Job>,
}

impl Counter<'_> {
    /// A tiler of `tiles`, with the settings of the command.
    fn tiler<'t>(&'t self, tiles: &'t TileSet) -> Tiler<'t> {
        let mut tiler = self.args.rules.apply(self.resources.tiler(tiles, self.on_progress));
        if let Some(saving) = self.saving {
            tiler = saving.apply(tiler);
        }
        if let Some(job) = self.job {
            tiler = job.apply(tiler, self.resources.threads);
        }
        tiler
    }

    /// In a job, only rank 0 prints the results.
    fn prints(&self) -> bool {
        self.job.is_none_or(|job| job.rank() == 0)
    }

    fn failure(&self, error: Error) -> Failure {
        match (error, self.saving, self.job) {
            (Error::Cancelled { .. }, Some(saving), _) => saving.interrupted(),
            (error @ Error::OutOfMemory { .. }, _, Some(job)) => {
                Failure::new(format_args!("rank {}: {}", job.rank(), with_flag(&error)))
            }
            (error, ..) => limit_reached(error),
        }
    }

    /// Prints a line or more for each board, but nothing unless all are done.
    pub(super) fn print_for_each(
        &self,
        mut boards: Listed,
        text: impl Fn(&Tiler<'_>, &Board) -> Result<String, Error>,
    ) -> Result<(), Failure> {
        let mut out = HeldOutput::default();
        // Boards with no pieces on them share a tiler, and so its threads.
        let shared = self.tiler(self.tiles);
        while let Some(position) = boards.next_position(self.args.placed, self.tiles)? {
            let text = if position.pieces().is_empty() {
                text(&shared, position.cells_left())
            } else {
                text(&self.tiler(position.tiles_left()), position.cells_left())
            };
            out.write_all(text.map_err(|error| self.failure(error))?.as_bytes())?;
        }
        self.meter.clear();
        if self.prints() {
            out.print()?;
        }
        Ok(())
    }

    pub(super) fn print_counts(&self, boards: Listed) -> Result<(), Failure> {
        self.print_for_each(boards, |tiler, board| self.count_line(tiler, board))
    }

    pub(super) fn print_count(&self, position: &Position<'_>) -> Result<(), Failure> {
        let line = self.count_line(&self.tiler(position.tiles_left()), position.cells_left());
        self.print_line(&line.map_err(|error| self.failure(error))?)?;
        Ok(())
    }

    fn count_line(&self, tiler: &Tiler<'_>, board: &Board) -> Result<String, Error> {
        let count = match self.args.modulo {
            Some(modulus) => tiler.count_modulo(board, modulus)?.into(),
            None => tiler.count(board)?,
        };
        Ok(Line { count: count.to_string(), ..Line::default() }.text(self.args.rules.json))
    }

    /// Makes one write of the whole line, so that a run which is killed leaves no part of a number.
    fn print_line(&self, line: &str) -> io::Result<()> {
        self.meter.clear();
        if self.prints() {
            io::stdout().write_all(line.as_bytes())?;
        }
        Ok(())
    }

    /// A rectangle is a term of the strip along its longer side, which may be too long to be a board.
    pub(super) fn print_rectangle(&self, rows: u64, columns: u64) -> Result<(), Failure> {
        let (pattern, length) = if rows > columns {
            (Pattern { rows: Side::Times(1), columns: Side::Fixed(columns) }, rows)
        } else {
            (Pattern { rows: Side::Fixed(rows), columns: Side::Times(1) }, columns)
        };
        self.print_each(pattern, length..=length, |_| None)
    }

    pub(super) fn print_terms(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
    ) -> Result<(), Failure> {
        self.print_each(pattern, terms, Some)
    }

    /// Prints each term as it is found, so that an interrupted run keeps those.
    fn print_each(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        label: fn(u64) -> Option<u64>,
    ) -> Result<(), Failure> {
        let flow = self.tiler(self.tiles).terms(pattern, terms, self.args.modulo, |n, count| {
            let line = Line { n: label(n), k: None, count: count.to_string() };
            match self.print_line(&line.text(self.args.rules.json)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(error),
            }
        });
        self.meter.clear();
        match flow {
            Ok(ControlFlow::Continue(())) => Ok(()),
            Ok(ControlFlow::Break(error)) => Err(error.into()),
            Err(error @ Error::NoRecurrence(_)) => Err(Failure::new(format_args!(
                "a board this long is counted by its recurrence, but {error}"
            ))),
            Err(error) => Err(self.failure(error)),
        }
    }

    pub(super) fn print_table(
        &self,
        position: &Position<'_>,
        counted: &[usize],
    ) -> Result<(), Failure> {
        let tiler = self.tiler(position.tiles_left());
        let mut table = tiler.count_by(position.cells_left(), counted).map_err(limit_reached)?;
        self.meter.clear();
        // No tiling has fewer copies than lie there already, and there is always a line for 0.
        let zeros = if table.is_empty() { 1 } else { position.copies(counted) };
        table.splice(..0, vec![BigUint::ZERO; zeros]);
        let mut out = HeldOutput::default();
        for (mut count, k) in table.into_iter().zip(0..) {
            if let Some(modulus) = self.args.modulo {
                count %= modulus.get();
            }
            let line = Line { n: None, k: Some(k), count: count.to_string() };
            out.write_all(line.text(self.args.rules.json).as_bytes())?;
        }
        out.print()
    }
}

impl Line {
    fn text(&self, is_json: bool) -> String {
        match self.n.or(self.k) {
            _ if is_json => serde_json::to_string(self).expect("a line is plain data") + "\n",
            Some(number) => format!("{number} {}\n", self.count),
            None => format!("{}\n", self.count),
        }
    }
}
