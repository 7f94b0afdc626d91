//! A strip's transfer matrix, as a product of sparse ones: a *step* for each cell of a line.
//!
//! As in a sweep, a state is the set of cells ahead that are covered. States that can never get
//! back to the empty one are left out, since they add nothing to any count.

use std::mem;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::error::NoRecurrence;
use crate::math::algebra::prime::Ring;
use crate::puzzle::lists::Lists;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, Result, Run, RunError};

/// The most states that are explored, over all the cells of a line.
const MOST_STATES: usize = 1_000_000;
/// What a state or an edge takes at most while the matrix is built, with a hash table's slack.
const BYTES_PER_ITEM: usize = 3 * size_of::<(Key, Id)>();

/// Bit `i` says that the cell `i` places after the current one is covered.
type Key = u128;

pub(crate) struct Matrix {
    steps: Vec<Step>,
    /// One application of the matrix goes over this many lines.
    lines: u64,
    _claim: Claim,
}

struct Step {
    /// The number of states after it.
    targets: usize,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: Id,
    to: Id,
}

/// All the states that can be reached, numbered together. State 0 is the empty one between lines.
struct StateGraph {
    /// The cell of the line that each state stands before.
    cells: Vec<Id>,
    edges: Vec<Edge>,
}

impl Matrix {
    /// The matrix for so many `lines` of a strip. The first `width` cells of `puzzle` must be a
    /// line, and the puzzle must be long enough for every placement that starts there.
    pub(crate) fn new(puzzle: &Puzzle, width: usize, lines: u64, run: &Run<'_>) -> Result<Self> {
        let mut graph_claim = Claim::new(&run.memory);
        let graph = StateGraph::explore(puzzle, width as Id, run, &mut graph_claim)?;
        let is_useful = graph.lead_back();

        let mut counts = vec![0; width];
        let mut numbers = vec![0; graph.cells.len()];
        for (state, &cell) in graph.cells.iter().enumerate().filter(|&(state, _)| is_useful[state])
        {
            numbers[state] = counts[cell as usize] as Id;
            counts[cell as usize] += 1;
        }
        let step = |cell| Step { targets: counts[(cell + 1) % width], edges: Vec::new() };
        let mut steps: Vec<Step> = (0..width).map(step).collect();
        for &Edge { from, to } in graph.edges.iter().filter(|edge| is_useful[edge.to as usize]) {
            let edge = Edge { from: numbers[from as usize], to: numbers[to as usize] };
            steps[graph.cells[from as usize] as usize].edges.push(edge);
        }
        let room = steps.iter().map(|step| step.edges.capacity()).sum();
        Ok(Self { steps, lines, _claim: run.memory.reserve(bytes_of::<Edge>(room))? })
    }

    /// The number of states between lines.
    pub(super) fn states(&self) -> usize {
        self.steps[self.steps.len() - 1].targets
    }

    pub(super) fn most_states(&self) -> usize {
        self.steps.iter().map(|step| step.targets).max().unwrap_or(0)
    }

    pub(super) fn edges(&self) -> usize {
        self.steps.iter().map(|step| step.edges.len()).sum()
    }

    /// Multiplies `vector` by the matrix, modulo a prime. `spare` is room to work in.
    pub(super) fn apply(
        &self,
        vector: &mut Vec<u64>,
        spare: &mut Vec<u64>,
        ring: Ring,
        run: &Run<'_>,
    ) -> Result<()> {
        for _ in 0..self.lines {
            run.stop_if_cancelled()?;
            for step in &self.steps {
                spare.clear();
                spare.resize(step.targets, 0);
                for &Edge { from, to } in &step.edges {
                    spare[to as usize] = ring.plus(spare[to as usize], vector[from as usize]);
                }
                mem::swap(vector, spare);
            }
        }
        Ok(())
    }

    /// The numerator of the counts' generating function, if this is a denominator for it.
    ///
    /// Horner's rule gives `q[0] M^k v + … + q[k] v` for each `k` in turn. Its entry for the empty
    /// state is the numerator's coefficient of `x^k`, and the last of these vectors must be 0.
    pub(super) fn numerator_over(
        &self,
        denominator: &[BigInt],
        run: &Run<'_>,
    ) -> Result<Option<Vec<BigInt>>> {
        let mut vector = vec![BigInt::ZERO; self.most_states()];
        let mut spare = vector.clone();
        let mut numerator = Vec::new();
        let mut _claim = None;
        for (power, coefficient) in denominator.iter().enumerate() {
            let longest = vector[..self.states()].iter().map(BigInt::bits).max().unwrap_or(0);
            // A number's allocation may be twice its digits, and there are two vectors.
            let bytes_per_state = 2 * (2 * size_of::<BigInt>() + longest as usize / 4);
            _claim = None;
            _claim = Some(run.memory.reserve(bytes_per_state * vector.len())?);
            run.report(power, denominator.len(), self.states() as u64)?;

            for _ in 0..self.lines {
                for step in &self.steps {
                    step.apply_exactly(&vector, &mut spare);
                    mem::swap(&mut vector, &mut spare);
                }
            }
            vector[0] += coefficient;
            numerator.push(vector[0].clone());
        }
        let is_zero = vector[..self.states()].iter().all(|entry| *entry == BigInt::ZERO);
        Ok(is_zero.then_some(numerator))
    }
}

impl Step {
    fn apply_exactly(&self, vector: &[BigInt], next: &mut [BigInt]) {
        for entry in &mut next[..self.targets] {
            // This keeps the entry's allocation.
            entry.clone_from(&BigInt::ZERO);
        }
        for &Edge { from, to } in &self.edges {
            next[to as usize] += &vector[from as usize];
        }
    }
}

impl StateGraph {
    fn explore(puzzle: &Puzzle, width: Id, run: &Run<'_>, claim: &mut Claim) -> Result<Self> {
        let shapes: Vec<Vec<Key>> =
            (0..width).map(|cell| shapes_at(puzzle, cell)).collect::<Result<_, _>>()?;
        let mut graph = Self { cells: vec![0], edges: Vec::new() };
        let mut keys: Vec<Key> = vec![0];
        let mut numbers = vec![FxHashMap::default(); width as usize];
        numbers[0].insert(0, 0);

        let mut from = 0;
        while let Some(&key) = keys.get(from) {
            if keys.len() > MOST_STATES {
                return Err(RunError::NoRecurrence(NoRecurrence::TooManyStates(MOST_STATES)));
            }
            run.stop_if_cancelled()?;
            claim.raise_to((keys.len() + graph.edges.len() / 4) * BYTES_PER_ITEM)?;
            let cell = graph.cells[from];
            let next_cell = (cell + 1) % width;
            // A covered cell is passed over, as if by a placement of no cells.
            let choices = if key & 1 == 1 { &[0][..] } else { &shapes[cell as usize] };
            for &shape in choices.iter().filter(|&&shape| shape & key == 0) {
                let next_key = (key | shape) >> 1;
                let to = *numbers[next_cell as usize].entry(next_key).or_insert_with(|| {
                    keys.push(next_key);
                    graph.cells.push(next_cell);
                    keys.len() as Id - 1
                });
                graph.edges.push(Edge { from: from as Id, to });
            }
            from += 1;
        }
        Ok(graph)
    }

    /// Whether each state leads back to the empty one.
    fn lead_back(&self) -> Vec<bool> {
        let sources =
            Lists::grouped(self.cells.len(), self.edges.iter().map(|edge| (edge.to, edge.from)));
        let mut leads_back = vec![false; self.cells.len()];
        leads_back[0] = true;
        let mut to_visit = vec![0];
        while let Some(state) = to_visit.pop() {
            for &source in sources.get(state) {
                if !mem::replace(&mut leads_back[source as usize], true) {
                    to_visit.push(source);
                }
            }
        }
        leads_back
    }
}

/// The placements that start at `cell`, each as a key.
fn shapes_at(puzzle: &Puzzle, cell: Id) -> Result<Vec<Key>> {
    let mut shapes = Vec::new();
    for placement in puzzle.starting_at(cell) {
        let bits = (puzzle.last(placement) - cell + 1) as usize;
        if bits > Key::BITS as usize {
            return Err(RunError::TooWide { bits, limit: Key::BITS as usize });
        }
        shapes.push(puzzle.cells(placement).iter().map(|&other| 1 << (other - cell)).sum());
    }
    Ok(shapes)
}
