//! A strip's transfer matrix, as a product of sparse ones: a *step* for each cell of a line.
//!
//! States that can never get to an end are left out, since they add nothing to any count.

use std::mem;

use num_bigint::BigInt;

use super::graph::{Edge, StateGraph};
use super::Lines;
use crate::math::algebra::prime::Ring;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, Result, Run};

pub(crate) struct Matrix {
    steps: Vec<Step>,
    /// One application of the matrix goes over a stride of these.
    lines: Lines,
    /// A strip starts in one of the first so many states.
    pub(super) starts: usize,
    /// The states in which it may end.
    ends: Vec<Id>,
    _claim: Claim,
}

struct Step {
    /// The number of states after it.
    targets: usize,
    edges: Vec<Edge>,
}

impl Matrix {
    /// The matrix for the `lines` of a strip. The first cells of `puzzle` must be a
    /// line, and the puzzle must be long enough for every placement that starts there. Its limits
    /// must be those of an endless strip, with `u64::MAX` for a supply that cannot run out.
    pub(crate) fn new(puzzle: &Puzzle, lines: Lines, run: &Run<'_>) -> Result<Self> {
        let width = lines.width;
        let graph = StateGraph::explore(puzzle, lines, run)?;
        let is_useful = graph.lead_to_an_end();

        let mut counts = vec![0; width];
        let mut numbers = vec![0; is_useful.len()];
        for state in (0..is_useful.len()).filter(|&state| is_useful[state]) {
            let count = &mut counts[graph.cell(state as Id)];
            numbers[state] = *count as Id;
            *count += 1;
        }
        let step = |cell| Step { targets: counts[(cell + 1) % width], edges: Vec::new() };
        let mut steps: Vec<Step> = (0..width).map(step).collect();
        for &Edge { from, to } in graph.edges.iter().filter(|edge| is_useful[edge.to as usize]) {
            let edge = Edge { from: numbers[from as usize], to: numbers[to as usize] };
            steps[graph.cell(from)].edges.push(edge);
        }
        let starts = is_useful[..graph.starts].iter().filter(|&&is_useful| is_useful).count();
        let ends = graph.ends.iter().map(|&end| numbers[end as usize]).collect();
        let room = steps.iter().map(|step| step.edges.capacity()).sum();
        Ok(Self { steps, lines, starts, ends, _claim: run.memory.reserve(bytes_of::<Edge>(room))? })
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
        for _ in 0..self.lines.stride {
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
    /// Here `v` is the vector of term 0. Horner's rule gives `q[0] M^k v + … + q[k] v` for each `k`
    /// in turn. The sum of its entries for the ends
    /// is the numerator's coefficient of `x^k`, and the last of these vectors must be 0.
    pub(super) fn numerator_over(
        &self,
        denominator: &[BigInt],
        run: &Run<'_>,
    ) -> Result<Option<Vec<BigInt>>> {
        let mut vector = vec![BigInt::ZERO; self.most_states()];
        let mut spare = vector.clone();
        let mut first = vector.clone();
        first[..self.starts].fill(1.into());
        let mut first_claim = Claim::new(&run.memory);
        for _ in 0..self.lines.offset {
            run.stop_if_cancelled()?;
            self.pass_line(&mut first, &mut spare);
            first_claim.raise_to(2 * self.bytes_of(&first))?;
        }

        let mut numerator = Vec::new();
        let mut _claim = None;
        for (power, coefficient) in denominator.iter().enumerate() {
            _claim = None;
            _claim = Some(run.memory.reserve(2 * self.bytes_of(&vector))?);
            run.report(power, denominator.len(), self.states() as u64)?;

            for _ in 0..self.lines.stride {
                self.pass_line(&mut vector, &mut spare);
            }
            for (entry, term) in vector.iter_mut().zip(&first[..self.states()]) {
                *entry += coefficient * term;
            }
            numerator.push(self.ends.iter().map(|&end| &vector[end as usize]).sum());
        }
        let is_zero = vector[..self.states()].iter().all(|entry| *entry == BigInt::ZERO);
        Ok(is_zero.then_some(numerator))
    }

    /// Takes `vector` over one line, exactly. `spare` is as long, and is room to work in.
    fn pass_line(&self, vector: &mut Vec<BigInt>, spare: &mut Vec<BigInt>) {
        for step in &self.steps {
            step.apply_exactly(vector, spare);
            mem::swap(vector, spare);
        }
    }

    /// The memory of a vector, in which a number's allocation may be twice its digits.
    fn bytes_of(&self, vector: &[BigInt]) -> usize {
        let longest = vector[..self.states()].iter().map(BigInt::bits).max().unwrap_or(0);
        vector.len() * (2 * size_of::<BigInt>() + longest as usize / 4)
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
