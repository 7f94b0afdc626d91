//! The requests of the two solvers' views.

mod best;
mod edit;
mod files;
mod puzzle;
mod scene;

use std::time::Duration;

use grid_core::picture::svg;
use grid_tiling::{Packer, Progress, Tiler, Tiling, Tilings};
use serde::{Deserialize, Serialize};

use crate::Refusal;
pub use best::{GridQuestion, Ranking};
pub use edit::Edit;
pub use files::Upload;
use puzzle::Loaded;
pub use puzzle::{Puzzle, Site};
pub use scene::{Mark, Piece, Scene};

/// A browser's tab may be closed by the system well before its 4 GiB of addresses are used.
const MAX_MEMORY: u64 = 1 << 30;
const TIME_FOR_PACKING: Duration = Duration::from_secs(10);

/// What the page may ask.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Request {
    /// What to draw.
    Scene {
        puzzle: Puzzle,
    },
    /// Where a tile fits, in one of its orientations.
    Placements {
        puzzle: Puzzle,
        tile: usize,
        orientation: usize,
    },
    Edit {
        puzzle: Puzzle,
        edit: Edit,
    },
    Open {
        puzzle: Puzzle,
        upload: Upload,
    },
    /// The board and its pieces as SVG.
    Picture {
        puzzle: Puzzle,
    },
    Count {
        puzzle: Puzzle,
    },
    /// The first tiling of a list, or with a seed, a random one.
    First {
        puzzle: Puzzle,
        seed: Option<u64>,
    },
    /// The next of that list.
    Next,
    /// Why there is no tiling, once that is known.
    Explain {
        puzzle: Puzzle,
    },
    Pack {
        puzzle: Puzzle,
    },
    Best {
        question: GridQuestion,
    },
}

/// The answer to the [`Request`] that it is named for.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Reply {
    Scene(Scene),
    Placements(Vec<Vec<Site>>),
    Puzzle(Puzzle),
    /// A count, or an SVG.
    Text(String),
    /// `None` after the last.
    Tiling(Option<Shown>),
    Explanation {
        message: String,
        svg: Option<String>,
    },
    Packing {
        value: u64,
        bound: u64,
        tiling: Shown,
    },
    Ranking(Ranking),
}

/// A tiling, to be drawn and to be saved.
#[derive(Clone, Debug, Serialize)]
pub struct Shown {
    /// Its pieces.
    pub pieces: Vec<Piece>,
    /// Its picture.
    pub svg: String,
}

/// Answers requests, and keeps its place in a list of tilings.
pub struct Solver {
    on_progress: &'static (dyn Fn(Progress) + Sync),
    listing: Option<(Loaded, Tilings<'static>)>,
}

impl Solver {
    /// It tells `on_progress` how long work is going.
    pub fn new(on_progress: &'static (dyn Fn(Progress) + Sync)) -> Self {
        Self { on_progress, listing: None }
    }

    /// Answers one `request`.
    pub fn answer(&mut self, request: Request) -> Result<Reply, Refusal> {
        Ok(match request {
            Request::Scene { puzzle } => Reply::Scene(Scene::new(&puzzle)?),
            Request::Placements { puzzle, tile, orientation } => {
                Reply::Placements(scene::placements(&puzzle.load()?, tile, orientation))
            }
            Request::Edit { puzzle, edit } => Reply::Puzzle(edit.apply(puzzle)?),
            Request::Open { puzzle, upload } => Reply::Puzzle(upload.apply(puzzle)?),
            Request::Picture { puzzle } => {
                let loaded = puzzle.load()?;
                Reply::Text(show(&loaded.position.pieces(&loaded.tiles), &loaded).svg)
            }
            Request::Count { puzzle } => {
                let (loaded, tiler) = self.begin(&puzzle)?;
                Reply::Text(tiler.count(&loaded.position)?.to_string())
            }
            Request::First { puzzle, seed } => self.first(&puzzle, seed)?,
            Request::Next => self.next()?,
            Request::Explain { puzzle } => {
                let (Loaded { position, .. }, tiler) = self.begin(&puzzle)?;
                let reason = tiler.explain(&position)?;
                let svg = reason.picture(&position).map(|picture| svg(&[picture]));
                Reply::Explanation { message: reason.message, svg }
            }
            Request::Pack { puzzle } => {
                let (loaded, tiler) = self.begin(&puzzle)?;
                let packing =
                    Packer::new(&tiler).time_limit(TIME_FOR_PACKING).pack(&loaded.position)?;
                let tiling = show(packing.tiling(), &loaded);
                Reply::Packing { value: packing.value(), bound: packing.bound(), tiling }
            }
            Request::Best { question } => Reply::Ranking(question.answer()?),
        })
    }

    fn begin(&self, puzzle: &Puzzle) -> Result<(Loaded, Tiler<'static>), Refusal> {
        let loaded = puzzle.load()?;
        let tiler = Tiler::new(&loaded.tiles).max_memory(MAX_MEMORY).on_progress(self.on_progress);
        Ok((loaded, tiler.distinct(puzzle.distinct).fault_free(puzzle.fault_free)))
    }

    fn first(&mut self, puzzle: &Puzzle, seed: Option<u64>) -> Result<Reply, Refusal> {
        // The last list may hold much of the memory.
        self.listing = None;
        let (loaded, tiler) = self.begin(puzzle)?;
        let tilings = match seed {
            Some(seed) => tiler.random_tilings(&loaded.position, seed)?,
            None => tiler.tilings(&loaded.position)?,
        };
        self.listing = Some((loaded, tilings));
        self.next()
    }

    fn next(&mut self) -> Result<Reply, Refusal> {
        let (loaded, tilings) =
            self.listing.as_mut().ok_or(Refusal::new("no list has been begun"))?;
        Ok(Reply::Tiling(tilings.next().transpose()?.map(|tiling| show(&tiling, loaded))))
    }
}

fn show(tiling: &Tiling, loaded: &Loaded) -> Shown {
    Shown {
        pieces: Piece::all(tiling, loaded.layout()),
        svg: svg(&[tiling.picture(&loaded.position)]),
    }
}
