//! The question about a board, as the address of the page holds it.

use grid_core::space::{Geometry, Layout, Point};
use grid_core::tiles::{TileChoice, TileSet};
use grid_core::Cell;
use grid_tiling::{Document, Position, Setup, Written};
use serde::{Deserialize, Serialize};

use crate::Refusal;

/// More cells could not be told apart on a screen.
const MOST_CELLS: usize = 20_000;
const MOST_TILES: usize = 400;

/// A cell of any lattice: its row, column and layer. A triangle points up if the first two add up
/// to an even number.
pub type Site = [i32; 3];

pub(super) fn site(Point { row, column, layer }: Point) -> Site {
    [row, column, layer]
}

pub(super) fn point([row, column, layer]: Site) -> Point {
    Point::new(row, column, layer)
}

/// Each field is the argument of `boardcover` with that name, or the text of its file. Empty text
/// is an argument that is not given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Puzzle {
    pub board: String,
    pub lattice: String,
    pub wrap: String,
    pub gaps: bool,
    pub placed: bool,
    pub tiles: String,
    pub tiles_file: String,
    pub without: String,
    pub turns: String,
    pub distinct: bool,
    pub fault_free: bool,
}

/// A puzzle that has been read.
pub(super) struct Loaded {
    pub(super) position: Position,
    pub(super) tiles: TileSet,
    pub(super) notes: Vec<String>,
}

impl Puzzle {
    pub(super) fn load(&self) -> Result<Loaded, Refusal> {
        Loaded::new(Setup::read(&self.written()?)?)
    }

    /// Reads it as it is drawn: only its own `+` cells may stay empty.
    pub(super) fn load_drawing(&self) -> Result<Loaded, Refusal> {
        Self { gaps: false, ..self.clone() }.load()
    }

    fn written(&self) -> Result<Written, Refusal> {
        let lattice = parsed(&self.lattice)?.unwrap_or_default();
        let (tiles, without) = (given(&self.tiles), given(&self.without));
        Ok(Written {
            board: Document { name: "board".into(), bytes: self.board.clone().into() },
            geometry: Geometry { lattice, wrap: parsed(&self.wrap)?, gaps: self.gaps },
            placed: self.placed,
            problem: None,
            tiles: TileChoice { tiles, without, turns: parsed(&self.turns)? },
            tiles_file: given(&self.tiles_file)
                .map(|text| Document { name: "tile file".into(), bytes: text.into() }),
        })
    }
}

impl Loaded {
    pub(super) fn new(Setup { boards, tiles, notes }: Setup) -> Result<Self, Refusal> {
        let position = boards.into_position("the page", &tiles)?;
        if position.cells_left().size().area() > MOST_CELLS || tiles.tiles().len() > MOST_TILES {
            return Err(Refusal::new(format!(
                "the page draws up to {MOST_CELLS} cells and {MOST_TILES} tiles; \
                 the command line takes more"
            )));
        }
        Ok(Self { position, tiles, notes })
    }

    pub(super) fn layout(&self) -> Layout {
        self.position.region_left().layout()
    }

    /// The cell of the drawing that stands for `site`.
    pub(super) fn cell(&self, site: Site) -> Option<Cell> {
        self.layout().cell(point(site), self.position.cells_left().size())
    }
}

pub(super) fn given(text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| text.to_owned())
}

pub(super) fn parsed<T: std::str::FromStr<Err: ToString>>(
    name: &str,
) -> Result<Option<T>, Refusal> {
    given(name).map(|name| name.parse()).transpose().map_err(Refusal::new)
}
