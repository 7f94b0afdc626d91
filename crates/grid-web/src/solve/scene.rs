//! A puzzle as the page draws it.

use grid_core::picture::Picture;
use grid_core::space::{Lattice, Layout, Point, Polyform};
use grid_core::tiles::{Supply, Tile};
use grid_core::Cell;
use grid_tiling::Tiling;
use serde::{Deserialize, Serialize};

use super::files;
use super::puzzle::{site, Loaded, Puzzle, Site};
use crate::Refusal;

/// A board, the pieces on it, and its tiles.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    lattice: &'static str,
    /// Every site of the drawing.
    cells: Vec<(Site, Mark)>,
    pieces: Vec<Piece>,
    tiles: Vec<Stock>,
    /// The board with its pieces, and all the tiles, as files of the command line.
    board_file: String,
    tile_file: String,
    notes: Vec<String>,
}

/// What a site of a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Mark {
    Open,
    Optional,
    Blocked,
}

/// A tile that lies on the board.
#[derive(Clone, Debug, Serialize)]
pub struct Piece {
    name: String,
    colour: String,
    sites: Vec<Site>,
}

/// A tile that may be laid.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Stock {
    name: String,
    colour: String,
    /// What is left of its supply, if that is limited.
    supply: Option<String>,
    is_used_up: bool,
    orientations: Vec<Vec<Site>>,
}

impl Scene {
    pub(super) fn new(puzzle: &Puzzle) -> Result<Self, Refusal> {
        let loaded = puzzle.load_drawing()?;
        let (board, layout) = (loaded.position.board(), loaded.layout());
        let mark = |cell: Cell| match board.optional() {
            _ if !board.is_open(cell) => Mark::Blocked,
            Some(optional) if optional[cell] => Mark::Optional,
            _ => Mark::Open,
        };
        let cells = board.size().cells().filter(|&cell| layout.is_site(cell));
        let left = loaded.position.tiles_left().unwrap_or(&loaded.tiles);
        Ok(Self {
            lattice: match layout.lattice() {
                Lattice::Square => "square",
                Lattice::Cube => "cube",
                Lattice::Hex => "hex",
                Lattice::Triangle => "triangle",
            },
            cells: cells.map(|cell| (site(layout.point(cell)), mark(cell))).collect(),
            pieces: Piece::all(&loaded.position.pieces(&loaded.tiles), layout),
            tiles: left.tiles().iter().enumerate().map(Stock::new).collect(),
            board_file: files::board_text(&loaded.position, &loaded.tiles)?,
            tile_file: files::tile_text(&loaded.tiles),
            notes: loaded.notes,
        })
    }
}

impl Piece {
    pub(super) fn all(tiling: &Tiling, layout: Layout) -> Vec<Self> {
        let pieces = tiling.tiles().iter().zip(tiling.colours(layout));
        let pieces = pieces.map(|(placed, colour)| Self {
            name: tiling.name(placed).to_owned(),
            colour: css(colour),
            sites: placed.cells.iter().map(|&cell| site(layout.point(cell))).collect(),
        });
        pieces.collect()
    }
}

impl Stock {
    fn new((index, tile): (usize, &Tile)) -> Self {
        let supply = tile.supply();
        let sites = |shape: &Polyform| shape.points().map(site).collect();
        Self {
            name: tile.name().to_owned(),
            colour: css(index),
            supply: (supply != Supply::UNLIMITED).then(|| supply.to_string()),
            is_used_up: supply.most() == Some(0),
            orientations: tile.orientations().iter().map(sites).collect(),
        }
    }
}

fn css(colour: usize) -> String {
    let [red, green, blue] = Picture::rgb(colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The sites of each way to lay a `tile` in one `orientation` on the cells that are free.
pub(super) fn placements(loaded: &Loaded, tile: usize, orientation: usize) -> Vec<Vec<Site>> {
    let tile = loaded.tiles.tiles().get(tile);
    let Some(shape) = tile.and_then(|tile| tile.orientations().get(orientation)) else {
        return Vec::new();
    };
    let (free, layout) = (loaded.position.region_left(), loaded.layout());
    let first = shape.points().next().expect("a shape has a cell");
    let moved = |step: Point| {
        let cell =
            |point| layout.cell(point + step, free.size()).filter(|&cell| free.is_open(cell));
        shape.points().map(|point| Some(site(layout.point(cell(point)?)))).collect()
    };
    let steps = free.size().cells().map(|cell| layout.point(cell) - first);
    steps.filter(|&step| layout.lattice().repeats_after(step)).filter_map(moved).collect()
}
