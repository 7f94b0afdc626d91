//! `boardcover show`.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use boardcover::{Error, Position, Start, Tiler, Tiling};
use grid_core::cli::positive;
use grid_core::program::{self, Failure};

use super::board_argument::{BoardArgument, OneBoard};
use super::gallery::{Format, Gallery, PictureArgs};
use super::meter::Meter;
use super::{failure_of, no_tiling, Resources, RuleArgs};

static IS_OUT_OF_TIME: AtomicBool = AtomicBool::new(false);

/// Draw one tiling of each board, or several, or make a challenge
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover show 60x60
  boardcover show 4x4 --tiles tetrominoes --distinct --all
  boardcover show 3x20 --tiles pentominoes:1 --all --json
  boardcover show 12x12 --random --seed 7 --svg tiling.svg
  boardcover show 5x6 --tiles dominoes --fault-free
  boardcover show game.txt --placed --tiles pentominoes:1 --labels
  boardcover show 3x3x3 --tiles soma --letters
  boardcover show 6x10 --tiles pentominoes:1 --challenge --seed 7
  boardcover show 45x46 --tiles Y5 --time-limit 10s
  boardcover show burr.xmpuzzle --svg burr.svg

The tiles are L3 unless given. A supply follows a colon: T4:2 is exactly two, I1:0-1 at most one.")]
#[command(group(clap::ArgGroup::new("chance").args(["random", "challenge"])))]
pub(super) struct Args {
    #[command(flatten)]
    board: OneBoard,

    #[command(flatten)]
    rules: RuleArgs,

    /// Draw up to N tilings, or make N challenges
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive::<NonZeroU64>)]
    limit: NonZeroU64,

    /// Draw every tiling
    #[arg(long, conflicts_with_all = ["limit", "random", "challenge"])]
    all: bool,

    /// Choose each tiling uniformly at random
    #[arg(long)]
    random: bool,

    /// Print a letter on each piece, as --placed reads them
    #[arg(long, conflicts_with = "json")]
    letters: bool,

    /// Print in letters some pieces that have exactly one completion, and of which none can be spared
    #[arg(long, conflicts_with = "distinct")]
    challenge: bool,

    /// Make --random or --challenge repeatable
    #[arg(long, value_name = "S", requires = "chance")]
    seed: Option<u64>,

    /// Stop after this long, such as 10s or 2m, and say that the answer is not known
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    pictures: PictureArgs,
}

/// What the JSON has before its tiles.
#[derive(serde::Serialize)]
struct Facts {
    /// From 1, if the file has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<u64>,
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    if let Some(limit) = args.time_limit {
        thread::Builder::new().spawn(move || {
            thread::sleep(limit);
            IS_OUT_OF_TIME.store(true, Relaxed);
        })?;
    }
    let rules = &args.rules;
    let has_letters = (args.letters || args.challenge) && !rules.json;
    let format = if has_letters { Format::Letters } else { Format::json_if(rules.json) };
    let mut gallery = Gallery::new(&args.pictures, format)?;
    let (mut boards, tiles) =
        BoardArgument::open(&args.board.board, args.board.flags, &rules.tiles, resources)?;
    boards.note_mirrors(rules.distinct);
    let most = if args.all { u64::MAX } else { args.limit.get() };
    if most > 1 || boards.count() > 1 {
        gallery.expect_several();
    }
    let meter = &Meter::new();
    let on_progress = |progress| meter.show(progress);
    let tiler = rules.apply(resources.tiler(tiles, &on_progress)).cancel_on(&IS_OUT_OF_TIME);
    let seed = (args.random || args.challenge).then(|| args.seed.unwrap_or_else(fresh_seed));
    let show = Show { args, tiler, meter, gallery, most, seed };
    if boards.count() > 1 {
        return show.several(boards);
    }
    let only = boards.only("show", show.tiler.tiles())?;
    let position = only.into_position("show", show.tiler.tiles()).map_err(failure_of)?;
    show.one(&position)
}

struct Show<'a> {
    args: &'a Args,
    tiler: Tiler<'a>,
    meter: &'a Meter,
    gallery: Gallery,
    /// The most tilings or challenges for one board.
    most: u64,
    seed: Option<u64>,
}

/// Why the work on a board ended early.
enum Stop {
    OutOfTime,
    Failure(Failure),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error {
            Error::Cancelled { .. } => Self::OutOfTime,
            error => Self::Failure(failure_of(error)),
        }
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

impl Show<'_> {
    fn one(mut self, position: &Position) -> Result<(), Failure> {
        if self.add_board(position, None)? {
            return self.gallery.finish();
        }
        Err(no_tiling::explain(self.gallery.into_svg(), &self.tiler, position))
    }

    /// A board with no tiling gets its reason, and does not stop the others.
    fn several(mut self, mut boards: BoardArgument) -> Result<(), Failure> {
        let mut failed = 0u64;
        for number in 1.. {
            let Some(next) = boards.next(self.tiler.tiles())? else { break };
            let position = next.into_position("show", self.tiler.tiles()).map_err(failure_of)?;
            self.gallery.set_caption(format!("board {number}"));
            if self.add_board(&position, Some(number))? {
                continue;
            }
            failed += 1;
            let (reason, _) = no_tiling::reason(&self.tiler, &position);
            self.meter.clear();
            program::tell(format_args!("board {number}: {reason}"));
        }
        if self.gallery.shown() > 0 {
            self.gallery.finish()?;
        }
        if failed > 0 {
            let all = boards.count();
            return Err(Failure::new(format_args!("no tiling for {failed} of the {all} boards")));
        }
        Ok(())
    }

    /// Shows what is asked of the board with this `number`. False if it has no tiling.
    fn add_board(&mut self, position: &Position, number: Option<u64>) -> Result<bool, Failure> {
        let before = self.gallery.shown();
        let outcome = match self.seed {
            Some(seed) if self.args.challenge => self.add_challenges(position, number, seed),
            _ => self.add_tilings(position, number),
        };
        self.meter.clear();
        let has_tiling = self.gallery.shown() > before;
        match outcome {
            Ok(()) => Ok(has_tiling),
            Err(Stop::Failure(failure)) => Err(failure),
            Err(Stop::OutOfTime) => Err(self.out_of_time(has_tiling, number)),
        }
    }

    /// What has been found by then is still shown.
    fn out_of_time(&mut self, has_tiling: bool, number: Option<u64>) -> Failure {
        if self.gallery.shown() > 0 {
            if let Err(failure) = self.gallery.finish() {
                return failure;
            }
        }
        let board = number.map_or("the board".to_owned(), |number| format!("board {number}"));
        let unknown = match (self.seed, has_tiling) {
            (Some(_), _) => format!("not all that was asked of {board} has been drawn"),
            (None, true) => format!("it is not known whether {board} has more tilings"),
            (None, false) => format!("it is not known whether {board} has a tiling"),
        };
        Failure::new(format_args!("the time limit has passed, and {unknown}"))
    }

    fn add_tilings(&mut self, position: &Position, number: Option<u64>) -> Result<(), Stop> {
        let tilings = match self.seed {
            Some(seed) => self.tiler.random_tilings(position, seed),
            None => self.tiler.tilings(position),
        };
        for (_, tiling) in (0..self.most).zip(tilings?) {
            self.add(&tiling?, position.into(), number)?;
        }
        Ok(())
    }

    /// Each further one has the next seed.
    fn add_challenges(
        &mut self,
        position: &Position,
        number: Option<u64>,
        seed: u64,
    ) -> Result<(), Stop> {
        for index in 0..self.most {
            let challenge = self.tiler.challenge(position, seed.wrapping_add(index));
            let Some(challenge) = challenge? else { break };
            self.add(&challenge.given, (&challenge.board).into(), number)?;
        }
        Ok(())
    }

    fn add(&mut self, tiling: &Tiling, on: Start<'_>, number: Option<u64>) -> Result<(), Failure> {
        self.meter.clear();
        let heading = number.map(|number| format!("board {number}\n")).unwrap_or_default();
        self.gallery.add(tiling, on, &heading, Facts { board: number })
    }
}

fn fresh_seed() -> u64 {
    let seed = rand::random::<u32>();
    program::note(format_args!("--seed {seed} repeats this draw"));
    seed.into()
}
