//! Shrinks a failing input by editing the choices that generated it.
//!
//! A generator reports the numbers it drew, and which of them make up each element of its lists
//! (see `grid_core::kit`). The passes here propose simpler sequences: an element fewer, a run of
//! zeros, a smaller number. The generator replays each one, so every proposal is a valid input,
//! and it is kept if it still fails. Rounds go on until no pass gains anything.
//!
//! Every step makes the sequence strictly simpler, so shrinking ends. It also ends when a fixed
//! amount of effort is spent. Effort is counted, not timed, and only up to the first proposal
//! that works, so the result depends neither on the machine's load nor on the number of threads.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Deserialize;

/// The choices behind one input, as a generator's `--record` writes them.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Recording {
    choices: Vec<u64>,
    lists: Vec<List>,
}

#[derive(Clone, Debug, Deserialize)]
struct List {
    /// Where the choice of the length stands. That choice is how many elements can go.
    counter: usize,
    /// For each element, the start and end of each run of its choices.
    elements: Vec<Vec<[usize; 2]>>,
}

impl Recording {
    /// Fewer choices are simpler, then a smaller sum, then smaller ones first.
    pub(super) fn is_simpler_than(&self, other: &Self) -> bool {
        let key = |record: &Self| {
            (record.choices.len(), record.choices.iter().map(|&c| u128::from(c)).sum::<u128>())
        };
        (key(self), &self.choices) < (key(other), &other.choices)
    }
}

/// A failing input: its choices, and whatever the caller wants to know of it.
pub(super) struct Example<T> {
    pub(super) record: Recording,
    pub(super) failure: T,
}

/// The result of trying one sequence.
pub(super) struct Attempt<T> {
    /// The example, if it is simpler than the one to beat and fails in the same way.
    pub(super) better: Option<Example<T>>,
    /// What the attempt cost, where 1 is a run on a tiny input.
    pub(super) effort: usize,
}

/// Tries a proposal against the record to beat.
type Replay<'a, T> = dyn Fn(&[u64], &Recording) -> Result<Attempt<T>> + Sync + 'a;

/// Makes `example` as simple as `effort` allows, and takes what was spent out of `effort`.
pub(super) fn shrink<T: Send>(
    example: Example<T>,
    effort: &mut usize,
    attempt: &Replay<T>,
) -> Result<Example<T>> {
    let mut shrinker = Shrinker { best: example, effort, attempt };
    loop {
        let before = shrinker.best.record.choices.clone();
        shrinker.delete_elements()?;
        shrinker.zero_runs()?;
        shrinker.halve_all()?;
        shrinker.lower_each()?;
        if shrinker.best.record.choices == before {
            shrinker.edit_pairs()?;
        }
        if shrinker.best.record.choices == before {
            return Ok(shrinker.best);
        }
    }
}

/// Beyond this many choices, trying all pairs of them costs more than it is likely to gain.
const MAX_CHOICES_FOR_PAIRS: usize = 48;

struct Shrinker<'a, T> {
    best: Example<T>,
    effort: &'a mut usize,
    attempt: &'a Replay<'a, T>,
}

impl<T: Send> Shrinker<'_, T> {
    /// Deletes runs of elements from each list, outer lists and long runs first.
    fn delete_elements(&mut self) -> Result<()> {
        let mut done = None;
        loop {
            let Recording { choices, lists } = &self.best.record;
            let later = lists.iter().filter(|list| Some(list.counter) > done);
            let Some(list) = later.min_by_key(|list| list.counter).cloned() else { return Ok(()) };
            let choices = choices.clone();
            let spare = choices.get(list.counter).map_or(0, |&spare| spare as usize);
            let proposals = runs(list.elements.len(), spare).map(|run| {
                let mut kept: Vec<_> = choices.iter().copied().map(Some).collect();
                kept[list.counter] = Some((spare - run.len()) as u64);
                for &[start, end] in list.elements[run].iter().flatten() {
                    kept.iter_mut().take(end).skip(start).for_each(|choice| *choice = None);
                }
                kept.into_iter().flatten().collect()
            });
            if !self.take_first(proposals)? {
                done = Some(list.counter);
            }
        }
    }

    /// Sets runs of choices to zero, long runs first.
    fn zero_runs(&mut self) -> Result<()> {
        let length = self.best.record.choices.len();
        for run in runs(length, length).filter(|run| run.len() > 1) {
            let Some(values) = self.best.record.choices.get(run.clone()) else { break };
            if *self.effort > 0 && values.iter().any(|&choice| choice > 0) {
                let mut zeroed = self.best.record.choices.clone();
                zeroed[run].fill(0);
                self.take_first([zeroed])?;
            }
        }
        Ok(())
    }

    /// Halves all the values at once, which keeps their order where lowering one would not.
    fn halve_all(&mut self) -> Result<()> {
        loop {
            let Recording { choices, lists } = &self.best.record;
            let mut halved: Vec<_> = choices.iter().map(|choice| choice / 2).collect();
            for list in lists.iter().filter(|list| list.counter < choices.len()) {
                halved[list.counter] = choices[list.counter];
            }
            if halved == *choices || !self.take_first([halved])? {
                return Ok(());
            }
        }
    }

    /// Lowers each choice alone: to 0, 1 or 2, or else by half, by a quarter and so on.
    fn lower_each(&mut self) -> Result<()> {
        let mut at = 0;
        while let Some(&value) = self.best.record.choices.get(at).filter(|_| *self.effort > 0) {
            if value > 0 {
                let choices = self.best.record.choices.clone();
                let steps = (1..=value.ilog2()).map(|shift| value - (value >> shift));
                let lower = (0..value.min(3)).chain(steps).unique();
                if self.take_first(lower.map(|lower| edited(&choices, &[(at, lower)])))? {
                    continue;
                }
            }
            at += 1;
        }
        Ok(())
    }

    /// Gets past choices that only matter together: lowers two at once, or swaps them. Also drops
    /// single choices, for generators that repeat a draw without saying so through a list.
    fn edit_pairs(&mut self) -> Result<()> {
        let choices = self.best.record.choices.clone();
        if choices.len() > MAX_CHOICES_FOR_PAIRS {
            return Ok(());
        }
        let pairs = (0..choices.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        let proposals = pairs.filter(|&(i, _)| choices[i] > 0).flat_map(|(i, j)| {
            let (first, second) = (choices[i], choices[j]);
            let common = first.min(second);
            let mut dropped = edited(&choices, &[(i, first - 1)]);
            dropped.remove(j);
            [
                Some(dropped),
                (common > 0)
                    .then(|| edited(&choices, &[(i, first - common), (j, second - common)])),
                (common > 1).then(|| edited(&choices, &[(i, first - 1), (j, second - 1)])),
                (first > second).then(|| edited(&choices, &[(i, second), (j, first)])),
            ]
        });
        self.take_first(proposals.flatten().unique()).map(drop)
    }

    /// Moves to the first of `proposals` that is better, and says whether there was one.
    fn take_first(&mut self, proposals: impl IntoIterator<Item = Vec<u64>>) -> Result<bool> {
        let mut proposals = proposals.into_iter();
        while *self.effort > 0 {
            let batch = proposals.by_ref().take(rayon::current_num_threads()).collect_vec();
            if batch.is_empty() {
                break;
            }
            let (attempt, to_beat) = (self.attempt, &self.best.record);
            let attempts: Vec<_> =
                batch.par_iter().map(|choices| attempt(choices, to_beat)).collect();
            for attempt in attempts {
                if *self.effort == 0 {
                    break;
                }
                let Attempt { better, effort } = attempt?;
                *self.effort = self.effort.saturating_sub(effort);
                if let Some(better) = better {
                    self.best = better;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Cuts `0..length` into runs of `longest`, then of half that, and so on down to single places.
fn runs(length: usize, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(longest), |width| Some(width / 2));
    widths.take_while(|&width| width > 0).flat_map(move |width| {
        (0..length).step_by(width).map(move |start| start..length.min(start + width))
    })
}

fn edited(choices: &[u64], edits: &[(usize, u64)]) -> Vec<u64> {
    let mut choices = choices.to_vec();
    for &(at, value) in edits {
        choices[at] = value;
    }
    choices
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replays a generator that draws a length and then that many numbers.
    fn list_of(choices: &[u64]) -> Example<Vec<u64>> {
        let length = choices[0] as usize;
        let choices = choices.iter().copied().pad_using(length + 1, |_| 0).take(length + 1);
        let choices = choices.collect_vec();
        let elements = (1..=length).map(|at| vec![[at, at + 1]]).collect();
        let failure = choices[1..].to_vec();
        Example {
            record: Recording { choices, lists: vec![List { counter: 0, elements }] },
            failure,
        }
    }

    fn shrunk(list: &[u64], mut effort: usize, fails: fn(&[u64]) -> bool) -> Vec<u64> {
        let attempt = |choices: &[u64], to_beat: &Recording| {
            let better = Some(list_of(choices)).filter(|example| {
                example.record.is_simpler_than(to_beat) && fails(&example.failure)
            });
            Ok(Attempt { better, effort: 1 })
        };
        let start = list_of(&[&[list.len() as u64], list].concat());
        shrink(start, &mut effort, &attempt).unwrap().failure
    }

    const LIST: [u64; 9] = [70, 941, 3, 512, 88, 512, 6, 777, 19];

    #[test]
    fn reaches_the_smallest_example() {
        assert_eq!(shrunk(&LIST, 9999, |list| list.iter().any(|&value| value >= 600)), [600]);
        assert_eq!(shrunk(&LIST, 9999, |list| !list.is_sorted()), [1, 0]);
        assert_eq!(shrunk(&LIST, 9999, |list| !list.iter().all_unique()), [0, 0]);
    }

    #[test]
    fn a_short_effort_gives_one_result_on_any_number_of_threads() {
        let results = [1, 2, 7].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| shrunk(&LIST, 12, |list| list.iter().sum::<u64>() > 1500))
        });
        assert!(results.iter().all_equal(), "{results:?}");
        assert!(results[0].len() < LIST.len() && results[0].iter().sum::<u64>() > 1501);
    }
}
