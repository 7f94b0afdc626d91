//! Every threshold and price by which a method is chosen, or given up for another.
//!
//! *States* are those that [`cost`](crate::puzzle::cost) estimates for a whole sweep. *Work* is in
//! nanoseconds of one core, but only ratios matter. The times are CPU seconds of
//! `boardcover count --threads 1` on an AMD EPYC. Each group says how to measure it again.

use crate::engine::search::bitboard::Branching;
use crate::engine::staged::Work;
use crate::engine::subsets;

// Sweep against search. The benchmarks named "auto" in boardcover's `bench.toml` time both engines
// on 14 puzzles, and hold the choice within 3 times the better one.

/// With fewer states than this, a sweep is over before a search would have been probed.
pub(super) const QUICK_SWEEP: f64 = 20_000.0;
/// A search of less work is over before a sweep would have got going.
pub(super) const QUICK_SEARCH: f64 = 1e6;
/// Against a longer search the sweep goes unwatched: it will end or fill the memory about as soon.
pub(super) const LONG_SEARCH: f64 = 2e11;
/// A search of no more work lists the tilings, and no other method is tried.
pub(super) const SHORT_LISTING: f64 = 2e9;
/// A sweep that numbers tilings does so much work for each word of a key.
pub(crate) const WORK_PER_KEY_WORD: f64 = 50.0;
/// A longer search is no remedy for a lack of memory. This is about a day.
pub(super) const ENDLESS_SEARCH: f64 = 1e14;
/// The work of a sweep for each state and cell, and for each placement that begins there.
pub(super) const WORK_PER_STATE: f64 = 8.0;
pub(super) const WORK_PER_PLACEMENT: f64 = 0.6;
/// Layers that have been growing are expected to go on, but by no more than this factor.
pub(super) const MOST_GROWTH: f64 = 2.5;

/// With no limited supply, a search is probed only against a sweep of so many states on so few cells.
pub(super) const DAUNTING_SWEEP: f64 = 1e12;
pub(super) const COMPACT_CELLS: usize = 255;

/// The work of a search by the first open cell for each partial tiling, with so many `words` in a
/// bitboard and `lookups`.
pub(super) fn search_node(words: usize, lookups: usize) -> f64 {
    3.5 + 0.8 * words as f64 + 0.8 * lookups as f64
}

/// The work of a search by the rarest item. It lies between that with AVX2 and that with AVX-512.
pub(super) fn search_by_rarest(nodes: f64, words_read: f64) -> f64 {
    20.0 * nodes + 0.3 * words_read
}

// The two sweeps over sets of pieces, fitted to pentominoes on 6x10 and the one-sided ones on 6x15
// and 9x10. `--verbose` shows the size of their graph.

/// Their work.
pub(crate) fn subsets(work: subsets::Work) -> f64 {
    200.0 * work.edges + 5.0 * work.sets
}

/// Their memory.
pub(crate) fn subsets_bytes(work: subsets::Work) -> f64 {
    30.0 * work.edges + 0.5 * work.sets
}

/// What they are likely to do with so many `pieces`, where a sweep without supplies has such `states`.
/// The wider a board is, the more of those states are dead. An edge near the middle carries about one
/// in a hundred of the sets of half the pieces.
pub(crate) fn subsets_forecast(states: f64, pieces: usize) -> subsets::Work {
    let edges = states.powf(0.8);
    let halves = num_integer::binomial(pieces, pieces / 2) as f64;
    subsets::Work { edges, sets: edges * halves / 100.0 }
}

/// They are tried if a search would take so many times as long as the forecast for their graph.
pub(super) const SUBSETS_MARGIN: f64 = 1.5;

// Planning a search. These keep its share of the search to a few percent, which `--verbose` shows as
// the phases "probing the search" and "choosing a start".

/// The partial tilings on each level of a first probe.
pub(super) const ROUGH_SAMPLE: usize = 128;
/// A shorter search branches on the first open cell, and one that is shorter than the second figure
/// starts from the first pivot.
pub(super) const WORTH_TWO_PROBES: f64 = 6e7;
pub(super) const WORTH_TUNING: f64 = 5e8;
/// The most pivots that are tried.
pub(super) const MOST_PIVOTS: usize = 16;

/// The sample that a search of so much `work` is worth.
pub(super) fn sample(branching: Branching, work: f64) -> usize {
    let (work_for_each, largest) = match branching {
        Branching::FirstCell => (1e6, 4096),
        Branching::RarestItem => (1e7, 1024),
    };
    ((work / work_for_each) as usize).clamp(ROUGH_SAMPLE, largest)
}

// Dominoes, timed with and without `--engine sweep`. A determinant of 12x200 takes 0.02 s against
// 0.03 s, and one of 18x200 takes 0.05 s against 0.55 s. One sweep for the terms of 18x2..30 takes
// 0.02 s, and each two more rows take four or five times as long.

/// A cell of a determinant, for one prime, takes about as long as so many states of a sweep.
pub(super) const STATES_PER_PRIME: f64 = 1000.0;
/// From this width on, a determinant for each term is quicker than one sweep.
pub(super) const WIDE_FOR_DOMINOES: usize = 20;
/// From this width on, and up to a length of its square over the second number, about one tiling in
/// a thousand or more is fault-free. `count` with and without `--fault-free` gives the share.
pub(super) const WIDE_FOR_FAULTS: usize = 12;
pub(super) const LONG_FOR_FAULTS: usize = 5;

// Far terms, timed on both sides of the threshold. With `--modulo`, L3 on 8x19998 is swept in
// 0.16 s, and 8x20001 takes 0.01 s by its recurrence. A wider strip may take a minute to prove.

/// With a strip of so many lines for each term that is wanted, the recurrence is tried first.
pub(super) const FAR_LINES_PER_TERM: u64 = 20_000;

// Stages against merging. `--verbose` shows where stages are given up, and the slow benchmarks
// time them on seven sets of tiles.

/// Layers with fewer states than 2 to this power are quicker to merge.
pub(super) const LEAST_LAYER_BITS: f64 = 11.0;
/// A sweep's plans begin to repeat after it has gone about so many times the reach of a placement.
pub(super) const SETTLING_REACHES: usize = 4;
/// The first row seldom pays for its planning, so some work may be lost on it. That follows the
/// states, within bounds, since their estimate is far too high for tiles that seldom fit.
pub(super) const ALLOWED_LOSS_PER_STATE: f64 = 0.002;
pub(super) const LEAST_ALLOWED_LOSS: f64 = 5e5;
pub(super) const MOST_ALLOWED_LOSS: f64 = 1e7;

/// The work of planning some stages, where up to so many `placements` begin at a cell.
pub(super) fn planning(work: &Work, placements: f64) -> f64 {
    (100.0 + 3.0 * placements) * work.nodes + 2000.0 * work.classes + 5.0 * work.table_bytes
}

/// The work of running them.
pub(super) fn running(work: &Work) -> f64 {
    1e4 * work.stages + 3.0 * work.words + 5.0 * work.contexts + 4.0 * work.row_additions
}

/// The work of a merging sweep over the same cells.
pub(super) fn merging(work: &Work, placements: f64) -> f64 {
    (6.0 + 0.8 * placements) * work.states_by_cell + 1.5 * work.words_by_cell
}

// Jobs and folded boards. These are orders of magnitude, and are not fitted. The benchmark
// "distinct bars" holds the last two.

/// In a job, each rank makes a sweep of fewer states than this on its own.
pub(super) const WORTH_SPREADING: f64 = 1e5;
/// And one of fewer than this, if it cannot be spread.
pub(super) const BEARABLE_ALONE: f64 = 1e9;
/// With fewer states than this, trying other orders would take longer than it could save.
pub(super) const WORTH_TRIALS: f64 = 1e7;
/// The trial of an order ends at a layer of more states than this.
pub(super) const LARGEST_TRIED_LAYER: u64 = 1024;

// The search for a colouring, whose steps take about a nanosecond. These cap its share of a run,
// which `--verbose` shows as the phase "looking for a colouring".

/// With fewer steps than this, it would hardly get past the chessboard.
pub(super) const FEW_STEPS: f64 = 20_000.0;
/// At first sight it may take a step for each so many states.
pub(super) const STATES_PER_STEP: f64 = 50.0;
/// That is capped for each cell of a placement, at about a tenth of the time of arranging a wide
/// board, and in all at a few milliseconds.
pub(super) const STEPS_PER_PLACED_CELL: f64 = 50.0;
pub(super) const MOST_STEPS_AT_FIRST_SIGHT: f64 = 2e6;
/// Before a count, the cap for each cell of a placement is this.
pub(super) const STEPS_PER_PLACED_CELL_OF_A_COUNT: f64 = 1000.0;
/// If neither side of a board is shorter than this, even listing its placements is costly. So the
/// search comes before that, with so many steps for each cell.
pub(super) const VAST_SIDE: usize = 256;
pub(super) const STEPS_PER_VAST_CELL: f64 = 20.0;

/// A sweep stops at a pivot if the board has so many times the reach of a placement. The layers
/// near a pivot are larger, which on a shorter board costs more than the second half would.
pub(super) const REACHES_FOR_PIVOT: usize = 7;

// Listing. A change to any of these changes the order of some tilings, or what a seed draws. The
// benchmarks named "a tiling by" time them.

/// So many tiles, each with at most so many copies, leave a sweep few states to merge.
pub(super) const MANY_TILES: usize = 6;
pub(super) const FEW_COPIES: u64 = 2;
/// With fewer states than this, numbering the tilings takes a blink.
pub(super) const QUICK_NUMBERING: f64 = 4e6;
/// Counts grow with the board: each so many cells add about as much work as a state itself takes.
pub(super) const CELLS_PER_EXTRA_COST: f64 = 1000.0;
/// A step of backjumping in each order takes about as long as this many words of keys in a sweep.
pub(crate) const KEY_WORDS_PER_STEP: u64 = 128;
/// And about as long as this many steps of the search for a colouring.
pub(crate) const COLOURING_STEPS_PER_STEP: u64 = 512;
/// One step of backjumping takes about as long as this many steps of clause learning.
pub(crate) const LEARNING_STEPS_PER_STEP: u64 = 3;
/// A repair gets so many of its own steps for each. Where tiles are limited it is the likelier to
/// succeed, so this gives it most of the time.
pub(crate) const REPAIR_STEPS_PER_STEP: u64 = 64;
