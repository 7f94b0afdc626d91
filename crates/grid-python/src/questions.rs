//! A function for each question of `grid-tiling`.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grid_core::{Grid, Size};
use grid_tiling::{Answer, Boards, Error, Options, Packer, Position, Question, Tiler};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

use crate::job::{self, Job};
use crate::numbers::{modulus, Int, Sum};
use crate::puzzle::{bad_value, Puzzle};
use crate::tiling::Tiling;

/// A line of an answer: its term, its number of copies, and its count.
type Line = (Option<u64>, Option<usize>, Int);

#[pyfunction]
pub(crate) fn count(
    py: Python<'_>,
    puzzle: &Puzzle,
    terms: Option<(u64, u64)>,
    modulo: Option<u64>,
    by: Option<String>,
    limit: Option<NonZeroU64>,
) -> PyResult<Vec<Line>> {
    let terms = terms.map(|(first, last)| first..=last);
    let options =
        Options { terms, modulo: modulo.map(modulus).transpose()?, by, limit, estimate: false };
    let line = |answer| match answer {
        Answer::Count(count) => (None, None, Int::new(count)),
        Answer::Term { n, count } => (Some(n), None, Int::new(count)),
        Answer::Copies { k, count } => (None, Some(k), Int::new(count)),
        Answer::TermCopies { n, k, count } => (Some(n), Some(k), Int::new(count)),
        Answer::Estimate(_) => unreachable!("no estimate was asked for"),
    };
    Ok(answers(py, puzzle, options)?.into_iter().map(line).collect())
}

/// The logarithm of the count, the seconds, the bytes, and whether those fit.
#[pyfunction]
pub(crate) fn estimate(
    py: Python<'_>,
    puzzle: &Puzzle,
    modulo: Option<u64>,
) -> PyResult<(Option<f64>, f64, f64, bool)> {
    let options =
        Options { modulo: modulo.map(modulus).transpose()?, estimate: true, ..Options::default() };
    let [Answer::Estimate(it)] = &answers(py, puzzle, options)?[..] else {
        unreachable!("an estimate is one line")
    };
    Ok((it.log_count, it.seconds, it.bytes, it.fits()))
}

fn answers(py: Python<'_>, puzzle: &Puzzle, options: Options) -> PyResult<Vec<Answer>> {
    job::run(py, puzzle, move |tiler, boards| {
        let mut answers = Vec::new();
        let _ = Question::new(tiler, boards, &options)?.answer(|answer| {
            answers.push(answer);
            ControlFlow::<()>::Continue(())
        })?;
        Ok(answers)
    })
}

/// An iterator over tilings.
#[pyclass(frozen, module = "gridwork._native")]
pub(crate) struct Listing(Mutex<Job<Tiling>>);

#[pymethods]
impl Listing {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Tiling>> {
        self.0.try_lock().map_err(|_| bad_value("the iterator is already running"))?.next(py)
    }
}

/// With a `seed` they are drawn at random.
#[pyfunction]
pub(crate) fn tilings(py: Python<'_>, puzzle: &Puzzle, seed: Option<u64>) -> PyResult<Listing> {
    let job = Job::new(py, puzzle, move |tiler, boards, give| {
        let board = position("tilings", tiler, boards)?;
        let tilings = match seed {
            Some(seed) => tiler.random_tilings(&*board, seed)?,
            None => tiler.tilings(&*board)?,
        };
        for tiling in tilings {
            if !give(Tiling { tiling: tiling?, board: board.clone() }) {
                break;
            }
        }
        Ok(())
    })?;
    Ok(Listing(Mutex::new(job)))
}

/// Why there is no tiling, once that is known.
#[pyfunction]
pub(crate) fn explain(py: Python<'_>, puzzle: &Puzzle) -> PyResult<String> {
    job::run(py, puzzle, |tiler, boards| {
        Ok(tiler.explain(&*position("why_no_tiling", tiler, boards)?)?.message)
    })
}

/// The pieces that are given, and their one completion.
#[pyfunction]
pub(crate) fn challenge(
    py: Python<'_>,
    puzzle: &Puzzle,
    seed: u64,
) -> PyResult<Option<(Tiling, Tiling)>> {
    job::run(py, puzzle, move |tiler, boards| {
        let challenge = tiler.challenge(&*position("challenge", tiler, boards)?, seed)?;
        Ok(challenge.map(|it| {
            let board = Arc::new(Position::from(it.board));
            (
                Tiling { tiling: it.given, board: board.clone() },
                Tiling { tiling: it.solution, board },
            )
        }))
    })
}

/// The value, the bound and the tiles.
#[pyfunction]
pub(crate) fn pack(
    py: Python<'_>,
    puzzle: &Puzzle,
    values: Vec<(String, NonZeroU32)>,
    time_limit: Option<Duration>,
) -> PyResult<(u64, u64, Tiling)> {
    job::run(py, puzzle, move |tiler, boards| {
        let board = position("pack", tiler, boards)?;
        let mut packer = packer(tiler, time_limit);
        for (item, value) in &values {
            packer = packer.value_of(item, *value)?;
        }
        let packing = packer.pack(&*board)?;
        Ok((packing.value(), packing.bound(), Tiling { tiling: packing.tiling().clone(), board }))
    })
}

/// The same on a `grid`, which has the shape of the puzzle's board.
#[pyfunction]
pub(crate) fn pack_weighted(
    py: Python<'_>,
    puzzle: &Puzzle,
    grid: PyBuffer<f64>,
    copies: Option<NonZeroUsize>,
    time_limit: Option<Duration>,
) -> PyResult<(Sum, Sum, Tiling)> {
    let &[rows, columns] = grid.shape() else { return Err(bad_value("a grid has two dimensions")) };
    let grid =
        Grid::from_vec(Size::new(rows, columns), grid.to_vec(py)?).expect("it has that shape");
    job::run(py, puzzle, move |tiler, boards| {
        let board = position("pack", tiler, boards)?;
        let packing = packer(tiler, time_limit).pack_weighted(&grid, copies)?;
        let tiling = Tiling { tiling: packing.tiling().clone(), board };
        Ok((packing.value().into(), packing.bound().into(), tiling))
    })
}

fn packer<'t, 'a>(tiler: &'t Tiler<'a>, time_limit: Option<Duration>) -> Packer<'t, 'a> {
    time_limit.into_iter().fold(Packer::new(tiler), Packer::time_limit)
}

fn position(name: &str, tiler: &Tiler<'_>, boards: Boards) -> Result<Arc<Position>, Error> {
    boards.into_position(name, tiler.tiles()).map(Arc::new)
}

#[pyclass(frozen, module = "gridwork._native")]
pub(crate) struct Recurrence {
    recurrence: Arc<grid_tiling::Recurrence>,
    puzzle: Py<Puzzle>,
}

#[pyfunction]
pub(crate) fn recurrence(py: Python<'_>, puzzle: Py<Puzzle>) -> PyResult<Recurrence> {
    let Boards::Pattern(pattern) = puzzle.get().boards else {
        return Err(bad_value("a recurrence needs a board with n in it, such as 4xn or 4x3n"));
    };
    let recurrence = job::run(py, puzzle.get(), move |tiler, _| tiler.recurrence(pattern))?;
    Ok(Recurrence { recurrence: Arc::new(recurrence), puzzle })
}

#[pymethods]
impl Recurrence {
    /// The coefficients, the numerator and the denominator.
    fn polynomials(&self) -> [Vec<Int>; 3] {
        let recurrence = &self.recurrence;
        let coefficients = recurrence.coefficients();
        let lists = [&coefficients[..], recurrence.numerator(), recurrence.denominator()];
        lists.map(|list| list.iter().cloned().map(Int::new).collect())
    }

    fn holds_from(&self) -> usize {
        self.recurrence.holds_from()
    }

    fn terms(&self, py: Python<'_>, count: usize) -> PyResult<Vec<Int>> {
        let recurrence = self.recurrence.clone();
        let terms = job::run(py, self.puzzle.get(), move |_, _| Ok(recurrence.terms(count)))?;
        Ok(terms.into_iter().map(Int::new).collect())
    }

    fn term_modulo(&self, py: Python<'_>, n: u64, modulo: u64) -> PyResult<u64> {
        let (recurrence, modulus) = (self.recurrence.clone(), modulus(modulo)?);
        job::run(py, self.puzzle.get(), move |_, _| Ok(recurrence.term_modulo(n, modulus)))
    }
}
