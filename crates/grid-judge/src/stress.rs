//! Looks for a failing input, and then for a smaller one.
//!
//! Each case depends only on the seed and its own number, and of several failures the one with
//! the lowest number counts. So a seed gives the same result on any number of threads.

mod finding;
mod keep;
mod shrink;
mod trial;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::OnceLock;

use anyhow::{ensure, Context, Result};
use fs_err as fs;
use itertools::Itertools;
use rayon::prelude::*;

pub use self::finding::Finding;
pub(crate) use self::finding::History;
pub(crate) use self::keep::keep;
use self::shrink::{shrink, Attempt, Example, Recording};
pub(crate) use self::trial::Failure;
use self::trial::Trial;
use crate::files::shown;
use crate::judge::{Judge, Verdict};
use crate::problem::Role;
use crate::process::{Limits, Program, Run};

/// Cases are handed to the threads this many at a time, which keeps the small ones first.
const BATCH: usize = 64;

/// What shrinking may spend, counted in runs on tiny inputs.
const EFFORT: usize = 6000;

/// How many fresh inputs are tried against a shrunk one, in case it is only a local minimum.
const SECOND_LOOKS: u64 = 400;

/// The size at which a generator reaches the statement's limits.
pub(crate) const FULL_SIZE: u64 = 100;

/// A hunt for a counterexample, with the generator, reference and validator of a judge's tools.
pub struct Search<'a> {
    generator: &'a Program,
    trial: Trial<'a>,
    seed: u64,
    cases: u64,
    max_size: Option<u64>,
    on_progress: &'a (dyn Fn(Progress) + Sync),
    first_input: OnceLock<Vec<u8>>,
    /// Whether any two inputs differed.
    has_variety: AtomicBool,
}

/// What a search has just done.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// It has tried this many more cases.
    Tried(u64),
    /// An input has failed, and it looks for a smaller one.
    Shrinking,
}

impl<'a> Search<'a> {
    /// A search over this many cases. An error means that a tool is missing.
    pub fn new(judge: Judge<'a>, seed: u64, cases: u64) -> Result<Self> {
        let generator = judge.tools.require(Role::Generator)?;
        Ok(Self {
            generator,
            trial: Trial::new(judge)?,
            seed,
            cases,
            max_size: None,
            on_progress: &|_| {},
            first_input: OnceLock::new(),
            has_variety: AtomicBool::new(false),
        })
    }

    /// Keeps the generator's size at most this. An error means that the generator takes no size.
    pub(crate) fn up_to_size(self, max_size: u64) -> Result<Self> {
        if !self.can_shrink() {
            let input = |seed: u64, size: u64| self.generate(&[seed.to_string(), size.to_string()]);
            let mut takes_size = false;
            for seed in 1..=5 {
                takes_size = takes_size || input(seed, 0)? != input(seed, FULL_SIZE)?;
            }
            ensure!(
                takes_size,
                "--max-size does not apply: the generator ignores its second argument, the size \
                 from 0 to {FULL_SIZE}"
            );
        }
        Ok(Self { max_size: Some(max_size), ..self })
    }

    /// Has the search say how far it has come, from any of its threads.
    pub(crate) fn on_progress(self, on_progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { on_progress, ..self }
    }

    /// Searches.
    pub fn run(&self) -> Result<Option<Finding>> {
        if self.can_shrink() {
            self.with_shrinking()
        } else {
            self.without_shrinking()
        }
    }

    /// A generator with no source in the problem is taken to be built on `grid_core::kit`.
    fn can_shrink(&self) -> bool {
        !self.trial.judge.problem.sources.contains_key(&Role::Generator)
    }

    /// Whether the generator has been asked for several inputs, and all were the same.
    pub(crate) fn lacks_variety(&self) -> bool {
        self.cases > 1 && !self.has_variety.load(Ordering::Relaxed)
    }

    /// The first failure, shrunk.
    fn with_shrinking(&self) -> Result<Option<Finding>> {
        for batch in self.batches() {
            let found = batch.par_iter().find_map_first(|&case| {
                let input = self.generate(&self.arguments(case, self.size(case)));
                let failure = input.and_then(|input| self.try_case(case, &input));
                (self.on_progress)(Progress::Tried(1));
                Some((case, failure.transpose()?))
            });
            if let Some((case, failure)) = found {
                return self.shrunk(case, failure?).map(Some);
            }
        }
        Ok(None)
    }

    /// The shortest failing input of all.
    fn without_shrinking(&self) -> Result<Option<Finding>> {
        let mut best: Option<Finding> = None;
        for batch in self.batches() {
            let inputs = batch
                .par_iter()
                .map(|&case| Ok((case, self.generate(&self.plain_arguments(case))?)));
            let mut inputs: Vec<_> = inputs.collect::<Result<_>>()?;
            if let Some(best) = &best {
                inputs.retain(|(_, input)| input.len() < best.failure.input.len());
            }
            inputs.sort_by_key(|(_, input)| input.len());
            let tried = AtomicU64::new(0);
            let found =
                inputs.par_iter().by_exponential_blocks().find_map_first(|(case, input)| {
                    let failure = self.try_case(*case, input);
                    tried.fetch_add(1, Ordering::Relaxed);
                    (self.on_progress)(Progress::Tried(1));
                    Some((*case, failure.transpose()?))
                });
            if let Some((case, failure)) = found {
                let failure = failure?;
                let seed = self.case_seed(case);
                let is_repeatable = self.repeats(&self.plain_arguments(case), &failure.input)?;
                (self.on_progress)(Progress::Shrinking);
                let history = History::Smallest { seed };
                best = Some(Finding { failure, case: case + 1, history, is_repeatable });
            }
            (self.on_progress)(Progress::Tried(batch.len() as u64 - tried.into_inner()));
        }
        Ok(best)
    }

    fn batches(&self) -> impl Iterator<Item = Vec<u64>> {
        let cases = self.cases;
        (0..cases).step_by(BATCH).map(move |first| (first..cases).take(BATCH).collect())
    }

    /// Fits a 32-bit `int`, which is how most outside generators read it.
    fn case_seed(&self, case: u64) -> u64 {
        self.seed.wrapping_mul(1_000_003).wrapping_add(case) % i32::MAX as u64
    }

    /// From 0 to the largest over the run, staying low for long, where cases are cheap.
    fn size(&self, case: u64) -> u64 {
        let progress = 1000 * (case + 1) / self.cases;
        progress * progress * self.max_size.unwrap_or(FULL_SIZE) / 1_000_000
    }

    /// A generator from outside gets a seed, and a size too if that is bounded.
    fn plain_arguments(&self, case: u64) -> Vec<String> {
        let size = self.max_size.map(|_| self.size(case));
        [self.case_seed(case)].iter().chain(&size).map(u64::to_string).collect()
    }

    fn arguments(&self, case: u64, size: u64) -> Vec<String> {
        vec![format!("--seed={}", self.case_seed(case)), format!("--size={size}")]
    }

    fn generate(&self, arguments: &[String]) -> Result<Vec<u8>> {
        let outcome = Run::new(self.generator).arguments(arguments).finish()?;
        let role = format!("the generator, given {},", arguments.join(" "));
        let input = outcome.require_success(&role)?.stdout;
        let differs = *self.first_input.get_or_init(|| input.clone()) != input;
        self.has_variety.fetch_or(differs, Ordering::Relaxed);
        Ok(input)
    }

    /// Whether the generator prints `input` again. A few tries catch most that ignore their seed,
    /// even where there are few inputs to choose from.
    fn repeats(&self, arguments: &[String], input: &[u8]) -> Result<bool> {
        for _ in 0..5 {
            if self.generate(arguments)? != input {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs the trial, and keeps the input if one of the tools breaks on it.
    fn try_case(&self, case: u64, input: &[u8]) -> Result<Option<Failure>> {
        self.trial.run(input).or_else(|error| {
            let judge = &self.trial.judge;
            let path = keep(judge.scratch, &judge.problem.name, self.seed, input, None)?;
            Err(error.context(format!("cannot judge case {}, kept as {}", case + 1, shown(&path))))
        })
    }

    fn shrunk(&self, case: u64, failure: Failure) -> Result<Finding> {
        let size = self.size(case);
        let verdict = failure.judgement.verdict();
        let (input, record) = self.record(self.arguments(case, size), None)?;
        let Some(record) = record.filter(|_| input == failure.input) else {
            let is_repeatable = self.repeats(&self.arguments(case, size), &failure.input)?;
            let history = History::NotReplayable;
            return Ok(Finding { failure, case: case + 1, history, is_repeatable });
        };

        let replay = |choices: &[u64], to_beat: &Recording| {
            self.attempt(Vec::new(), Some(choices), to_beat, verdict)
        };
        let mut effort = EFFORT;
        let mut best = shrink(Example { record, failure }, &mut effort, &replay)?;
        for look in 0..SECOND_LOOKS {
            if effort == 0 {
                break;
            }
            let arguments = self.arguments(self.cases + look, look % (size + 1));
            let attempt = self.attempt(arguments, None, &best.record, verdict)?;
            effort = effort.saturating_sub(attempt.effort);
            if let Some(better) = attempt.better {
                best = shrink(better, &mut effort, &replay)?;
            }
        }
        let history = if best.failure.input == input {
            History::AsGenerated
        } else {
            History::Shrunk { from_bytes: input.len() }
        };
        Ok(Finding { failure: best.failure, case: case + 1, history, is_repeatable: true })
    }

    /// Whether the generator makes an input simpler than `to_beat` that gets the same verdict.
    fn attempt(
        &self,
        arguments: Vec<String>,
        choices: Option<&[u64]>,
        to_beat: &Recording,
        verdict: Verdict,
    ) -> Result<Attempt<Failure>> {
        (self.on_progress)(Progress::Shrinking);
        let (input, record) = self.record(arguments, choices)?;
        let mut effort = 1 + input.len() / 20_000;
        let Some(record) = record.filter(|record| record.is_simpler_than(to_beat)) else {
            return Ok(Attempt { better: None, effort });
        };
        // An input that only just runs out of time would pass on another day.
        let Limits { time, memory } = self.trial.judge.limits;
        let time = if verdict == Verdict::TimeLimit { time * 3 / 2 } else { time };
        let trial = Trial { judge: self.trial.judge.with_limits(Limits { time, memory }) };
        // An input that a tool breaks on is no counterexample, and must not cost us the one we have.
        let failure = trial.run(&input).unwrap_or_default();
        effort += match failure.as_ref().map(|failure| failure.judgement.verdict()) {
            Some(Verdict::TimeLimit) => time.as_millis() as usize / 4,
            Some(Verdict::MemoryLimit | Verdict::OutputLimit) => 100,
            _ => 0,
        };
        let failure = failure.filter(|failure| failure.judgement.verdict() == verdict);
        Ok(Attempt { better: failure.map(|failure| Example { record, failure }), effort })
    }

    /// An input, made from `choices` if they are given, and the generator's record of it.
    fn record(
        &self,
        mut arguments: Vec<String>,
        choices: Option<&[u64]>,
    ) -> Result<(Vec<u8>, Option<Recording>)> {
        let folder = self.trial.judge.scratch.temporary_folder()?;
        let record = folder.path().join("record");
        let replay = folder.path().join("replay");
        arguments.push(format!("--record={}", record.display()));
        if let Some(choices) = choices {
            fs::write(&replay, choices.iter().join(" "))?;
            arguments.push(format!("--replay={}", replay.display()));
        }
        let input = self.generate(&arguments)?;
        if !record.exists() {
            return Ok((input, None));
        }
        let record = serde_json::from_slice(&fs::read(&record)?);
        Ok((input, Some(record.context("the generator's record is corrupt")?)))
    }
}
