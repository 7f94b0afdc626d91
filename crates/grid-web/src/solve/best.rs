//! The best placements on a grid of numbers.

use grid_core::picture::{svg, Picture};
use grid_core::tiles::TileChoice;
use grid_core::values::{Dialect, GridReader};
use grid_core::Reader;
use serde::{Deserialize, Serialize};
use tetromino::Finder;

use super::puzzle::{given, parsed};
use crate::{place, Place, Refusal};

const MOST_CELLS: usize = 1_000_000;
/// The side of a heat map in the SVG.
const SVG_SIDE: u8 = 24;
/// The most cells of a tile that is drawn.
const LARGEST_TILE: usize = 100 * 100;

/// Each field is the argument of `tetromino best` with that name, or the text of its file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct GridQuestion {
    pub grid: String,
    pub header: bool,
    pub row_labels: bool,
    pub digits: bool,
    pub plain: bool,
    pub no_data: String,
    pub tiles: String,
    pub turns: String,
    pub top: String,
    pub min: bool,
    pub disjoint: bool,
}

/// A grid, and its best placements.
#[derive(Clone, Debug, Serialize)]
pub struct Ranking {
    columns: usize,
    /// Row by row. JSON has `null` for a missing one.
    values: Vec<f64>,
    placements: Vec<Ranked>,
    svg: String,
    notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Ranked {
    sum: String,
    name: String,
    cells: Vec<Place>,
}

impl GridQuestion {
    pub(super) fn answer(&self) -> Result<Ranking, Refusal> {
        let top =
            self.top.trim().parse().ok().filter(|top| (1..=Picture::MAX_IN_SVG).contains(top));
        let top = top.ok_or(Refusal::new("the page ranks from 1 to 100 placements"))?;
        let choice =
            TileChoice { tiles: given(&self.tiles), without: None, turns: parsed(&self.turns)? };
        let tiles = choice.load_shapes(Finder::DEFAULT_TILES, None).map_err(Refusal::new)?.tiles;
        if tiles.tiles().iter().any(|tile| tile.area() > LARGEST_TILE) {
            return Err(Refusal::new(format!(
                "the page draws tiles of up to {LARGEST_TILE} cells"
            )));
        }

        let mut reader = Reader::new("grid", self.grid.as_bytes());
        let dialect = self.dialect();
        let mut grids = GridReader::new(&mut reader, &dialect);
        grids.next_grid()?;
        let grid = grids.collect_decimals(MOST_CELLS)?;
        let finder = Finder::new(&tiles).top(top).lowest(self.min).disjoint(self.disjoint);
        let found = finder.margin(SVG_SIDE).in_decimal_grid(&grid).map_err(Refusal::new)?;
        if found.is_empty() {
            return Err(grids.no_fit(grid.size()).into());
        }
        if let Some(second) = grids.next_grid()? {
            return Err(Refusal::new(format!(
                "the page takes one grid, but line {} starts a second",
                second.line
            )));
        }

        let pictures = Vec::from_iter(found.iter().map(|it| it.wide_picture(SVG_SIDE.into())));
        let placements = found.iter().map(|it| Ranked {
            sum: it.sum.to_string(),
            name: it.tile.name().to_owned(),
            cells: it.cells.iter().copied().map(place).collect(),
        });
        Ok(Ranking {
            columns: grid.size().columns,
            values: grid.values().to_vec(),
            placements: placements.collect(),
            svg: svg(&pictures),
            notes: reader.notes().iter().map(ToString::to_string).collect(),
        })
    }

    fn dialect(&self) -> Dialect {
        let dialect = Dialect::default().header(self.header).row_labels(self.row_labels);
        let dialect = dialect.digits(self.digits).plain(self.plain);
        match self.no_data.trim() {
            "" => dialect,
            // As in a shell, this is the empty cell.
            "''" => dialect.no_data(""),
            value => dialect.no_data(value),
        }
    }
}
