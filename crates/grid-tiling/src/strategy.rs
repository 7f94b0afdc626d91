//! Chooses the method for a question. [`choose`] is the only place that does. A puzzle may fall
//! into parts of any width, so [`choose_sweep`] then picks the kind of sweep for each.
//!
//! Its result is a value. A question runs that [`Strategy`], an estimate prices it, and the log
//! names it. Every threshold and price stands in [`costs`]. Work is counted in steps and never by
//! the clock, so a question always goes the same way.
//!
//! A new engine gets a variant of [`Strategy`] and a rule here, or in [`listing`] for lists and draws.
//! The other modules carry a choice out:
//!
//! - [`prepare`] makes the puzzle, unless an obstacle spares the engines the work.
//! - [`probed`] plans a search.
//! - [`race`] gives a sweep up for a search, and [`stages`] one kind of sweep for the other.
//! - [`sweeps`] takes a puzzle through its sweeps, which a checkpoint knows by a [`fingerprint`].
//! - [`fold`] orders a board that is folded by a symmetry.

pub(crate) mod costs;
pub(crate) mod fingerprint;
pub(crate) mod fold;
mod listing;
pub(crate) mod prepare;
mod probed;
mod race;
mod stages;
pub(crate) mod sweeps;

use std::ops::RangeInclusive;
use std::str::FromStr;

use grid_core::board::MAX_CELLS;
use grid_core::space::UnknownName;
use grid_core::tiles::{Supply, Tile, TileSet};
use grid_core::Size;

use crate::engine::kasteleyn::{self, Surface};
use crate::engine::search::bitboard;
use crate::engine::transfer::Ends;
use crate::engine::{staged, subsets};
use crate::math::arithmetic::Modulus;
use crate::puzzle::{Part, Puzzle, Symmetry};
use crate::runtime::{Result, Run};
use crate::space::dimers::{self, Flips};
use crate::space::flat::{dominoes, FaultFree};
use crate::space::{Arranged, BoardPuzzle, Frame, Order, Space, Strip};
use listing::{for_draws, for_list};
pub(crate) use prepare::Effort;
pub(crate) use probed::Probed;
pub(crate) use race::SweepOrSearch;
pub(crate) use sweeps::{numbers, reduced};

/// How tilings are counted. Every engine gives the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is likely to be quickest: the sweep, the search where supplies are limited, or a
    /// determinant or a matching for dominoes on a wide board.
    #[default]
    Auto,
    /// Merges partial tilings that have the same frontier. Its cost follows the board's width.
    Sweep,
    /// Visits each tiling, in little memory. Takes up to 1023 open cells and tiles together.
    Search,
}

impl FromStr for Engine {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let values = [("auto", Self::Auto), ("sweep", Self::Sweep), ("search", Self::Search)];
        UnknownName::look_up("engine", name, &values)
    }
}

/// What a question holds fixed, whichever board it is at.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub(crate) tiles: &'a TileSet,
    pub(crate) distinct: bool,
    pub(crate) engine: Engine,
    /// Counts are remainders of this.
    pub(crate) modulus: Option<Modulus>,
    pub(crate) fault_free: Option<FaultFree<'a>>,
}

impl<'a> Rules<'a> {
    /// The first tile whose copies must be counted.
    pub(crate) fn limited_tile(self) -> Option<&'a Tile> {
        let is_limited = |supply: Supply| supply != Supply::UNLIMITED && supply.most() != Some(0);
        self.tiles.tiles().iter().find(|tile| is_limited(tile.supply()))
    }

    /// The same rules, for exact counts.
    pub(crate) fn exact(self) -> Self {
        Self { modulus: None, ..self }
    }

    /// The puzzle of `space` under these rules, or `None` if it is seen to have no tiling.
    pub(crate) fn arrange(
        self,
        space: Space<'_>,
        effort: Effort,
        run: &Run<'_>,
    ) -> Result<Option<Arranged>> {
        let arranged = prepare::arranged(space, self.tiles, effort, run)?;
        let (Some(fault_free), Some(arranged)) = (self.fault_free, &arranged) else {
            return Ok(arranged);
        };
        log::debug!("order: by {} instead, in which most faults are cuts", Order::Across);
        let mut on_board = Order::Across.apply(&arranged.on_board)?;
        fault_free.demand(&mut on_board)?;
        let can_be_met = on_board.puzzle.demands().iter().all(|demand| !demand.is_empty());
        Ok(can_be_met.then(|| Arranged::as_numbered(on_board)))
    }

    fn allow_domino_methods(self) -> bool {
        self.engine == Engine::Auto
            && self.fault_free.is_none()
            && dominoes::are_pairings(self.tiles)
    }

    /// Whether the methods for perfect matchings may be used on `puzzle`.
    pub(crate) fn allow_matchings(self, puzzle: &Puzzle) -> bool {
        self.engine == Engine::Auto && puzzle.is_pairing()
    }
}

/// The symmetries that a search may use. They are found only if one is probed.
pub(crate) type Symmetries<'a> = &'a dyn Fn() -> Result<&'a [Symmetry]>;

/// What a strategy is wanted for.
pub(crate) enum Aim<'a> {
    /// The number of tilings. A search may use the `symmetries`.
    Count { arranged: &'a Arranged, symmetries: &'a [Symmetry], run: &'a Run<'a> },
    /// The same, for a board that is too large to be made a puzzle in good time.
    CountBySize(Space<'a>),
    /// The number of tilings for each number of copies of a tile.
    Table { arranged: &'a Arranged, run: &'a Run<'a> },
    /// The counts of some terms of a strip. `may_recur` is false once a recurrence has failed.
    Terms { strip: Strip, terms: RangeInclusive<u64>, may_recur: bool },
    /// The fault-free tilings of open rectangles of one width, of which this is the longest.
    FaultFree { width: usize, length: usize },
    /// Each tiling in turn. The strategy decides their order.
    List { arranged: &'a Arranged, symmetries: Symmetries<'a>, run: &'a Run<'a> },
    /// Uniform draws. The strategy decides what a seed draws.
    Draw { arranged: &'a Arranged, symmetries: Symmetries<'a>, run: &'a Run<'a> },
}

/// A method. Only the sweep serves every aim.
pub(crate) enum Strategy<'a> {
    Sweep,
    /// A sweep, and a search if that runs out of memory.
    SweepElseSearch,
    /// A sweep that is given up for the search once it has lost to it.
    Race(Box<Probed<'a>>),
    Search,
    /// A search that has been probed already.
    QuickSearch(Box<Probed<'a>>),
    /// Two sweeps over sets of pieces. If those would take more than `most_work`, or run out of
    /// memory, the `other` strategy takes over.
    Subsets {
        most_work: f64,
        other: Box<Self>,
    },
    /// Kasteleyn's, for a graph in this surface.
    Determinant(Surface),
    /// A walk from one perfect matching to the next.
    Matching,
    /// Coupling from the past, with these flips.
    Coupling(Flips),
    /// Several methods take turns until one finds a tiling.
    Portfolio,
    Recurrence,
    /// From the plain counts of smaller rectangles.
    InclusionExclusion,
    /// Each term is a board of its own, with a strategy of its own.
    EachBoard,
}

impl Strategy<'_> {
    fn name(&self) -> &'static str {
        match self {
            Self::Sweep => "sweep",
            Self::SweepElseSearch => "sweep, or search if the memory runs out",
            Self::Race(_) => "sweep, or search once the sweep has lost to it",
            Self::Search | Self::QuickSearch(_) => "search",
            Self::Subsets { .. } => "a sweep from each end, or search if those would take longer",
            Self::Determinant(_) => "determinant",
            Self::Matching => "matching",
            Self::Coupling(_) => "coupling from the past",
            Self::Portfolio => "searches, sweeps, bands and clause learning in turn",
            Self::Recurrence => "recurrence",
            Self::InclusionExclusion => "inclusion and exclusion",
            Self::EachBoard => "each board on its own",
        }
    }
}

/// A strategy, and why it was chosen.
type Decision<'a> = (Strategy<'a>, &'static str);

const AS_ASKED: &str = "as asked";
const WIDE_DOMINOES: &str = "since dominoes on a board this wide need no sweep";
const DIFFERENT_PIECES: &str = "since the pieces all differ";
const SCARCE_TILES: &str = "since there are many tiles, and few copies of each";

/// The strategy for `aim`.
pub(crate) fn choose<'a>(aim: Aim<'a>, rules: Rules<'_>) -> Result<Strategy<'a>> {
    let (strategy, reason) = match (aim, rules.engine) {
        (Aim::Terms { strip, terms, may_recur }, _) => for_terms(strip, terms, may_recur, rules),
        (_, Engine::Sweep) => (Strategy::Sweep, AS_ASKED),
        (_, Engine::Search) => (Strategy::Search, AS_ASKED),

        (Aim::Count { arranged, symmetries, run }, _) => match determinant(arranged, rules) {
            Some(surface) => (Strategy::Determinant(surface), WIDE_DOMINOES),
            None => for_count(arranged, symmetries, true, run)?,
        },
        (Aim::FaultFree { width, length }, _) => for_fault_free(width, length, rules),
        (Aim::Table { arranged, run }, _) => for_count(arranged, &[], false, run)?,
        (Aim::CountBySize(space), _) => for_vast_count(space, rules),
        (Aim::List { arranged, symmetries, run }, _) => for_list(arranged, symmetries, rules, run)?,
        (Aim::Draw { arranged, symmetries, run }, _) => {
            for_draws(arranged, symmetries, rules, run)?
        }
    };
    log::debug!("engine: {}, {reason}", strategy.name());
    Ok(strategy)
}

/// How one part of a puzzle is swept.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SweepKind {
    Merging,
    /// In stages, until those have lost to merging.
    Staged,
    /// In stages however slow they are, since the ranks of a job cannot share a merging sweep.
    StagedOverRanks,
    MergingOnEachRank,
}

/// The sweep for `part`, in a count and in the trials of an estimate alike.
fn choose_sweep(on_board: &BoardPuzzle, part: &Part, run: &Run<'_>) -> Result<SweepKind> {
    let puzzle = &on_board.puzzle;
    let states = part.cost.states();
    // A folded board is small beside the whole one, however high its estimate is.
    let must_spread = states >= costs::BEARABLE_ALONE && !on_board.is_folded();
    let (kind, reason) = if !puzzle.limits.is_empty() {
        run.need_one_process("only a sweep of unlimited tiles can be")?;
        (SweepKind::Merging, "merging, since stages keep no count of supplies")
    } else if puzzle.has_demands() {
        (SweepKind::Merging, "merging, since stages do not watch for faults")
    } else if run.ranks().is_job() {
        if must_spread || (states >= costs::WORTH_SPREADING && staged::fits(puzzle, part)) {
            (SweepKind::StagedOverRanks, "in stages, since the ranks can share those")
        } else {
            (SweepKind::MergingOnEachRank, "merging on each rank, since that is soon done")
        }
    } else if part.layer_bits() >= costs::LEAST_LAYER_BITS {
        (SweepKind::Staged, "in stages, since the layers are large")
    } else {
        (SweepKind::Merging, "merging, since the layers are small")
    };
    log::debug!("sweep: {reason}");
    Ok(kind)
}

/// A sweep wins where many partial tilings merge. With limited supplies they must also agree on the
/// copies used, and in a solid few agree on their frontier. Whether enough still merge shows only in
/// a [`race`].
fn for_count<'a>(
    arranged: &'a Arranged,
    symmetries: &'a [Symmetry],
    is_total: bool,
    run: &'a Run<'a>,
) -> Result<Decision<'a>> {
    let puzzle = arranged.puzzle();
    let may_be_saved = run.store.is_some_and(|store| store.has_search());
    if may_be_saved && fingerprint::whole(&arranged.on_board, run)?.has_saved_search() {
        return Ok((Strategy::Search, "since the checkpoint holds one"));
    }
    if run.ranks().is_job() {
        return Ok((Strategy::Sweep, "since nothing else is spread over ranks"));
    }
    let states = arranged.joined().cost.states();
    // Any other count has to see each tiling, and so has only the plain search.
    let is_plain_count = is_total && !puzzle.has_demands();
    let is_compact = states >= costs::DAUNTING_SWEEP && puzzle.area() <= costs::COMPACT_CELLS;
    if puzzle.limits.is_empty() && !(is_plain_count && is_compact) {
        return Ok((Strategy::SweepElseSearch, "since no supply is limited"));
    }
    if states <= costs::QUICK_SWEEP {
        return Ok((Strategy::SweepElseSearch, "since it has few states"));
    }

    let suits_subsets = is_plain_count
        && probed::has_scarce_tiles(puzzle)
        && subsets::takes(puzzle)
        && fingerprint::whole(&arranged.on_board, run)?.cells_done().is_none();
    let most_work = if suits_subsets { costs::ENDLESS_SEARCH } else { costs::LONG_SEARCH };
    let probed = Probed::within(most_work, puzzle, symmetries, run)?;
    let most_work = probed.as_ref().map_or(f64::INFINITY, |probed| probed.best.work);
    let graph = costs::subsets(costs::subsets_forecast(arranged.states(), 0));
    let otherwise = |other| Strategy::Subsets { most_work, other: Box::new(other) };
    Ok(match (probed, suits_subsets) {
        (Some(probed), _) if most_work <= costs::QUICK_SEARCH => {
            (Strategy::QuickSearch(probed), "since it ends before a sweep would get going")
        }
        (Some(probed), true) if most_work <= costs::SUBSETS_MARGIN * graph => {
            (Strategy::QuickSearch(probed), "since a sweep would meet too many frontiers")
        }
        (Some(probed), true) => (otherwise(Strategy::QuickSearch(probed)), DIFFERENT_PIECES),
        (None, true) => (otherwise(Strategy::SweepElseSearch), DIFFERENT_PIECES),
        (Some(probed), false) => (Strategy::Race(probed), "since few states may merge"),
        (None, false) => (Strategy::SweepElseSearch, "since no probe promises a short search"),
    })
}

fn for_vast_count(space: Space<'_>, rules: Rules<'_>) -> Decision<'static> {
    let is_wide = Frame::around(space).width() >= costs::WIDE_FOR_DOMINOES;
    match dimers::surface(space.layout(), space.size()) {
        Some(surface) if is_wide && rules.allow_domino_methods() && !space.has_gaps() => {
            (Strategy::Determinant(surface), WIDE_DOMINOES)
        }
        _ => (Strategy::Sweep, "since the board is too large to search"),
    }
}

fn for_terms(
    strip: Strip,
    terms: RangeInclusive<u64>,
    may_recur: bool,
    rules: Rules<'_>,
) -> Decision<'static> {
    let (first, last) = terms.into_inner();
    let longest = strip.pattern().size(last);
    let is_flat = strip.pattern().is_flat();
    let lines_per_term = strip.length(last) as u64 / (last - first).saturating_add(1);
    let has_recurrence = may_recur && !rules.distinct && rules.fault_free.is_none();
    let is_far = lines_per_term >= costs::FAR_LINES_PER_TERM;
    // A strip that is too long to be a board has no other way, and its recurrence says what is wrong.
    let recurs = longest.area() > MAX_CELLS || (is_far && has_recurrence);
    if recurs && rules.modulus.is_some() && rules.engine == Engine::Auto {
        (Strategy::Recurrence, "since the terms lie far out")
    } else if strip.ends != Ends::Open {
        (Strategy::EachBoard, "since no board with joined ends begins the next")
    } else if first == last || strip.length(last) < strip.breadth() {
        (Strategy::EachBoard, "since one board, or a short one, has a better order")
    } else if rules.distinct && rules.fault_free.is_some() {
        (Strategy::EachBoard, "since each has faults of its own at its fold")
    } else if rules.engine == Engine::Search {
        (Strategy::EachBoard, "since a search gives one count")
    } else if rules.distinct && !is_flat {
        (Strategy::EachBoard, "since only a flat strip is folded into strips")
    } else if strip.pattern().has_surface()
        && rules.allow_domino_methods()
        && strip.breadth() >= costs::WIDE_FOR_DOMINOES
    {
        (Strategy::EachBoard, WIDE_DOMINOES)
    } else if rules.engine == Engine::Auto
        && are_scarce_on(longest, *strip.covered(last).end(), rules.tiles)
    {
        (Strategy::EachBoard, SCARCE_TILES)
    } else {
        (Strategy::Sweep, "since it passes the end of every shorter strip")
    }
}

/// A sweep has up to 2^width times the usual states. Inclusion and exclusion has the usual ones,
/// and then takes time in the square of the length.
fn for_fault_free(width: usize, length: usize, rules: Rules<'_>) -> Decision<'static> {
    if rules.distinct || rules.limited_tile().is_some() {
        (Strategy::Sweep, "or a search, since the parts beside a fault are not independent")
    } else if length.checked_ilog2().is_some_and(|bits| bits as usize >= width) {
        (Strategy::Sweep, "since the rectangle is long and narrow")
    } else {
        (Strategy::InclusionExclusion, "since the parts beside a fault are independent")
    }
}

/// The surface of a puzzle that a determinant counts sooner than a sweep.
///
/// A determinant is always exact, so it takes more primes as the board grows. An exact sweep takes
/// longer numbers in the same way, but a modular one does not.
fn determinant(arranged: &Arranged, rules: Rules<'_>) -> Option<Surface> {
    let surface = arranged.on_board.surface().filter(|_| !arranged.puzzle().has_demands())?;
    let cells = arranged.puzzle().area();
    let primes = if rules.modulus.is_some() { kasteleyn::primes_for(cells) } else { 1 };
    let work = costs::STATES_PER_PRIME * (primes * surface.pfaffians()) as f64 * cells as f64;
    let is_wide = arranged.joined().cost.states() > work;
    (is_wide && rules.allow_matchings(arranged.puzzle())).then_some(surface)
}

/// Whether the tiles are scarce, and fit a bitboard with so many `cells` in a drawing of `size`. It
/// lists no placement.
fn are_scarce_on(size: Size, cells: usize, tiles: &TileSet) -> bool {
    let fits = |tile: &&Tile| {
        let mut shapes = tile.orientations().iter();
        shapes.any(|shape| shape.cells().iter().all(|&cell| size.contains(cell)))
    };
    let supplies = tiles.tiles().iter().filter(fits).map(|tile| tile.supply().most());
    let supplies: Vec<_> = supplies.filter(|&most| most != Some(0)).collect();
    supplies.len() >= costs::MANY_TILES
        && supplies.iter().all(|most| most.is_some_and(|most| most <= costs::FEW_COPIES))
        && bitboard::check_width(cells.saturating_add(supplies.len())).is_ok()
}
