//! One exact cover, or the proof that there is none, by clause learning.
//!
//! A search forgets why it failed, and fails for that reason again and again. A SAT solver keeps each
//! reason as a clause. Here it gets a variable for each *option*, which is a set of cells, and a
//! clause for each cell: some option over it is taken.
//!
//! That no two options overlap would take a clause for each such pair, some hundred for each
//! option. So the solver is told as it goes, through its hook for theories: once it takes an option,
//! those that overlap it are ruled out. That is quicker, and takes no memory.
//!
//! What is true of one corner of a board is true of the others. So every short clause that the solver
//! learns is given back to it under each symmetry, which saves it about three quarters of its work.
//!
//! Work is counted in *steps*, each a variable that gets a value, of about a quarter of a microsecond.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use batsat::{
    lbool, Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Theory, TheoryArg,
};
use itertools::iproduct;

use crate::puzzle::lists::Lists;
use crate::puzzle::{Id, Puzzle, Symmetry};
use crate::runtime::threads::lock;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory, Result, Run};

/// The solver keeps at least so many clauses. By default it goes by the number that it was given,
/// which leaves out the overlaps. Found by trial.
const LEAST_LEARNT: i32 = 2000;
/// The conflicts before the first restart. With the usual 100, an unlucky start costs more.
const FIRST_RESTART: i32 = 30;
/// Clauses of up to so many literals get their images, under up to so many symmetries, after each
/// stretch of so many steps. Found by trial.
const SHORT_CLAUSE: usize = 8;
const MOST_SYMMETRIES: usize = 7;
const STRETCH: u64 = 150_000;
/// What the solver takes for a variable, for a clause and for each of its literals, at most.
const BYTES_PER_OPTION: usize = 256;
const BYTES_PER_CLAUSE: usize = 64;
const BYTES_PER_LITERAL: usize = 12;
/// The steps between two looks at the run.
const STEPS_PER_LOOK: u64 = 1 << 14;

/// What a method with a budget has found out.
pub(crate) enum Finding<T> {
    Found(T),
    NoTiling,
    GaveUp,
}

/// A solver that goes on from turn to turn.
pub(crate) struct Learner {
    solver: Solver<Listener>,
    model: Model,
    signals: Arc<Signals>,
    /// What each symmetry makes of each option.
    images: Vec<Vec<Id>>,
    /// For the clauses.
    claim: Claim,
}

struct Model {
    options: Lists,
    /// The options over each cell.
    covering: Lists,
    /// For each option, that it is taken.
    literals: Vec<Lit>,
    /// For each option that is ruled out, the one that it overlaps.
    reasons: Vec<Lit>,
    /// How much of the solver's trail has been seen, now and at the start of each level.
    seen: usize,
    seen_at_levels: Vec<usize>,
    _claim: Claim,
}

/// What passes between the solver and a turn.
#[derive(Default)]
struct Signals {
    must_stop: AtomicBool,
    clause_bytes: AtomicUsize,
    /// The short clauses that have no images yet.
    learnt: Mutex<Vec<Vec<Lit>>>,
}

impl Learner {
    /// It is to cover so many `cells` with some of the `options`.
    pub(crate) fn new(cells: usize, options: Lists, memory: &Memory) -> Result<Self, OutOfMemory> {
        let entries = options.items().len();
        let for_entries = bytes_of::<Id>(2 * entries) + BYTES_PER_LITERAL * entries;
        let _claim = memory.reserve(BYTES_PER_OPTION * options.len() + for_entries)?;
        let over = |option: Id| options.get(option).iter().map(move |&cell| (cell, option));
        let covering = Lists::grouped(cells, (0..options.len() as Id).flat_map(over));

        let signals = Arc::new(Signals::default());
        let settings = SolverOpts {
            min_learnts_lim: LEAST_LEARNT,
            restart_first: FIRST_RESTART,
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(settings, Listener(signals.clone()));
        // Taking an option settles far more than leaving it out, so the solver tries that first.
        let literals: Vec<Lit> =
            (0..options.len()).map(|_| Lit::new(solver.new_var(lbool::TRUE, true), true)).collect();
        for cell in 0..cells as Id {
            let over = covering.get(cell).iter().map(|&option| literals[option as usize]);
            solver.add_clause_reuse(&mut over.collect());
        }
        let (reasons, seen_at_levels) = (literals.clone(), Vec::new());
        let model = Model { options, covering, literals, reasons, seen: 0, seen_at_levels, _claim };
        Ok(Self { solver, model, signals, images: Vec::new(), claim: Claim::new(memory) })
    }

    /// Its options are the placements. It knows nothing of supplies and demands.
    pub(crate) fn of_puzzle(puzzle: &Puzzle, symmetries: &[Symmetry]) -> Result<Self, OutOfMemory> {
        let all = puzzle.placements();
        let mut options = Lists::with_capacity(all.len(), puzzle.cells_of_all(all.clone()).len());
        all.clone().for_each(|placement| options.push(puzzle.cells(placement).iter().copied()));
        let learner = Self::new(puzzle.area(), options, puzzle.memory())?;
        let images = |symmetry| all.clone().map(|it| puzzle.image(it, symmetry)).collect();
        Ok(Self {
            images: symmetries.iter().take(MOST_SYMMETRIES).map(images).collect(),
            ..learner
        })
    }

    /// Goes on for about so many `steps`, or until another thread says that it `is_over`. It finds
    /// the numbers of some options, in rising order.
    pub(crate) fn take_turn(
        &mut self,
        steps: u64,
        is_over: &AtomicBool,
        run: &Run<'_>,
    ) -> Result<Finding<Vec<Id>>> {
        for done in (0..steps).step_by(STRETCH as usize) {
            let finding = self.solve(STRETCH.min(steps - done), is_over, run)?;
            if !matches!(finding, Finding::GaveUp) || is_over.load(Relaxed) {
                return Ok(finding);
            }
            self.add_images();
        }
        Ok(Finding::GaveUp)
    }

    fn add_images(&mut self) {
        let learnt = std::mem::take(&mut *lock(&self.signals.learnt));
        for (clause, images) in iproduct!(&learnt, &self.images) {
            let image = |literal: &Lit| {
                let taken = self.model.literals[images[literal.var().idx() as usize] as usize];
                Lit::new(taken.var(), literal.sign())
            };
            self.solver.add_clause_reuse(&mut clause.iter().map(image).collect());
            self.signals.clause_bytes.fetch_add(bytes_of_clause(clause), Relaxed);
        }
    }

    fn solve(
        &mut self,
        steps: u64,
        is_over: &AtomicBool,
        run: &Run<'_>,
    ) -> Result<Finding<Vec<Id>>> {
        let Self { solver, model, signals, claim, .. } = self;
        signals.must_stop.store(false, Relaxed);
        let mut failure = Ok(());
        let mut next_look = 0;
        let mut look = |done: u64| {
            if done >= next_look {
                next_look = done + STEPS_PER_LOOK;
                let claimed = claim.raise_to(signals.clause_bytes.load(Relaxed));
                failure = claimed.map_err(Into::into).and(run.stop_if_cancelled());
            }
            if done >= steps || failure.is_err() || is_over.load(Relaxed) {
                signals.must_stop.store(true, Relaxed);
            }
        };
        let outcome = solver.solve_limited_th(&mut Turn { model, steps: 0, look: &mut look }, &[]);
        failure?;
        if outcome == lbool::UNDEF {
            return Ok(Finding::GaveUp);
        }
        if outcome == lbool::FALSE {
            return Ok(Finding::NoTiling);
        }
        let is_taken =
            |&option: &Id| solver.value_lit(model.literals[option as usize]) == lbool::TRUE;
        Ok(Finding::Found((0..model.literals.len() as Id).filter(is_taken).collect()))
    }
}

/// The theory that no two options overlap.
struct Turn<'t> {
    model: &'t mut Model,
    steps: u64,
    look: &'t mut dyn FnMut(u64),
}

impl Theory for Turn<'_> {
    fn partial_check(&mut self, solver: &mut TheoryArg<'_>) {
        (self.look)(self.steps);
        let Model { options, covering, literals, reasons, seen, .. } = self.model;
        while let Some(&taken) = solver.model().get(*seen) {
            *seen += 1;
            self.steps += 1;
            if !taken.sign() {
                continue;
            }
            let option = taken.var().idx();
            let overlapping = options.get(option).iter().flat_map(|&cell| covering.get(cell));
            for &other in overlapping.filter(|&&other| other != option) {
                let literal = literals[other as usize];
                let value = solver.value(literal.var());
                if value == lbool::TRUE {
                    // It may outlast the conflict, and must then be seen again.
                    *seen -= 1;
                    return solver.raise_conflict(&[!taken, !literal], false);
                }
                if value == lbool::UNDEF {
                    reasons[other as usize] = taken;
                    solver.propagate(!literal);
                }
            }
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg<'_>) {
        self.partial_check(solver);
    }

    fn explain_propagation(&mut self, ruled_out: Lit) -> &[Lit] {
        std::slice::from_ref(&self.model.reasons[ruled_out.var().idx() as usize])
    }

    fn create_level(&mut self) {
        self.model.seen_at_levels.push(self.model.seen);
    }

    fn pop_levels(&mut self, levels: usize) {
        let Model { seen, seen_at_levels, .. } = self.model;
        if let Some(earliest) = seen_at_levels.drain(seen_at_levels.len() - levels..).next() {
            *seen = earliest;
        }
    }

    fn n_levels(&self) -> usize {
        self.model.seen_at_levels.len()
    }
}

struct Listener(Arc<Signals>);

impl Callbacks for Listener {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        if clause.len() <= SHORT_CLAUSE {
            lock(&self.0.learnt).push(clause.to_vec());
        }
        self.0.clause_bytes.fetch_add(bytes_of_clause(clause), Relaxed);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        let bytes = self.0.clause_bytes.load(Relaxed);
        self.0.clause_bytes.store(bytes.saturating_sub(bytes_of_clause(clause)), Relaxed);
    }

    fn stop(&self) -> bool {
        self.0.must_stop.load(Relaxed)
    }
}

fn bytes_of_clause(clause: &[Lit]) -> usize {
    BYTES_PER_CLAUSE + BYTES_PER_LITERAL * clause.len()
}
