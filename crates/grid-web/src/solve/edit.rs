//! The changes that a user makes by drawing. Each gives a puzzle that is text again.

use grid_core::board::Square;
use grid_core::space::Polyform;
use grid_core::tiles::{Supply, TileSet};
use grid_core::Cell;
use grid_tiling::Position;
use itertools::Itertools;
use serde::Deserialize;

use super::files;
use super::puzzle::{given, point, Loaded, Puzzle, Site};
use super::scene::Mark;
use crate::Refusal;

/// One change, which is undone as a whole.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum Edit {
    /// Any piece on those sites is lifted.
    Paint {
        sites: Vec<Site>,
        mark: Mark,
    },
    Lay {
        tile: usize,
        sites: Vec<Site>,
    },
    /// Lifts the pieces that cover any of the sites.
    Lift {
        sites: Vec<Site>,
    },
    /// A tile that is used once, or else any number of times.
    AddTile {
        sites: Vec<Site>,
        is_single: bool,
        replaces_all: bool,
    },
    DropTile {
        tile: usize,
    },
}

impl Edit {
    pub(super) fn apply(self, puzzle: Puzzle) -> Result<Puzzle, Refusal> {
        let loaded = puzzle.load_drawing()?;
        let cells =
            |sites: &[Site]| sites.iter().filter_map(|&site| loaded.cell(site)).collect_vec();
        let hint = |tile: usize| loaded.tiles.tiles().get(tile)?.name().chars().next();
        let mut board = loaded.position.board();
        let laid = loaded.position.pieces(&loaded.tiles);
        let mut pieces =
            laid.tiles().iter().map(|it| (it.cells.clone(), hint(it.tile))).collect_vec();
        let mut lift =
            |cells: &[Cell]| pieces.retain(|(its, _)| !its.iter().any(|it| cells.contains(it)));

        match self {
            Self::Paint { sites, mark } => {
                let cells = cells(&sites);
                lift(&cells);
                for cell in cells {
                    board.set(
                        cell,
                        if mark == Mark::Blocked { Square::Blocked } else { Square::Open },
                    );
                    if mark == Mark::Optional {
                        board.make_optional(cell);
                    }
                }
            }
            Self::Lift { sites } => lift(&cells(&sites)),
            Self::Lay { tile, sites } => pieces.push((cells(&sites), hint(tile))),
            Self::AddTile { sites, is_single, replaces_all } => {
                let item = item(&sites, is_single, &loaded)?;
                let puzzle = with_no_piece(puzzle, &loaded)?;
                return Ok(if replaces_all {
                    with_only(puzzle, item)
                } else {
                    with_more(puzzle, item, &loaded)
                });
            }
            Self::DropTile { tile } => {
                return less(with_no_piece(puzzle, &loaded)?, tile, loaded.tiles)
            }
        }
        let placed = !pieces.is_empty();
        let position =
            Position::with_letters(board, &loaded.tiles, pieces).map_err(Refusal::new)?;
        Ok(Puzzle { board: files::board_text(&position, &loaded.tiles)?, placed, ..puzzle })
    }
}

/// Pieces might not be of the tiles any more once those have changed.
fn with_no_piece(puzzle: Puzzle, loaded: &Loaded) -> Result<Puzzle, Refusal> {
    if !puzzle.placed {
        return Ok(puzzle);
    }
    let board = files::board_text(&loaded.position.board().into(), &loaded.tiles)?;
    Ok(Puzzle { board, placed: false, ..puzzle })
}

/// What a list calls the tile that has these `sites`.
fn item(sites: &[Site], is_single: bool, loaded: &Loaded) -> Result<String, Refusal> {
    let lattice = loaded.tiles.lattice();
    let shape = Polyform::new(lattice, sites.iter().copied().map(point));
    let shape = shape.map_err(|cause| Refusal::new(format!("the drawing {cause}")))?;
    let mut alone = TileSet::on(lattice, loaded.tiles.turns());
    alone.add(shape, Supply::new(1, Some(1)).filter(|_| is_single).unwrap_or(Supply::UNLIMITED));
    Ok(alone.to_string())
}

fn with_only(puzzle: Puzzle, list: String) -> Puzzle {
    Puzzle { tiles: list, tiles_file: String::new(), without: String::new(), ..puzzle }
}

fn with_more(puzzle: Puzzle, item: String, loaded: &Loaded) -> Puzzle {
    let is_listed = given(&puzzle.tiles).is_some() && given(&puzzle.without).is_none();
    match given(&puzzle.tiles_file) {
        _ if is_listed => Puzzle { tiles: format!("{},{item}", puzzle.tiles), ..puzzle },
        Some(_) => {
            Puzzle { tiles_file: files::tile_text(&loaded.tiles), ..with_only(puzzle, item) }
        }
        None => with_only(puzzle, format!("{},{item}", loaded.tiles)),
    }
}

fn less(puzzle: Puzzle, tile: usize, tiles: TileSet) -> Result<Puzzle, Refusal> {
    let rest = tiles.without(&[tile]);
    if rest.tiles().is_empty() {
        return Err(Refusal::new("a puzzle needs at least one tile"));
    }
    Ok(match given(&puzzle.tiles_file) {
        Some(_) => {
            Puzzle { tiles_file: files::tile_text(&rest), ..with_only(puzzle, String::new()) }
        }
        None => with_only(puzzle, rest.to_string()),
    })
}
