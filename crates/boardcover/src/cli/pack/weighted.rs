//! `boardcover pack --weighted`: reads its grid of numbers, and shows its result.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use boardcover::WeightedPacking;
use grid_core::board::MAX_CELLS;
use grid_core::cli::SvgFile;
use grid_core::picture::Picture;
use grid_core::program::{self, Failure};
use grid_core::values::{Decimal, Dialect, GridReader, Map};
use grid_core::{Cell, Grid};
use serde::{Serialize, Serializer};

/// A grid is drawn in the terminal if it has at most so many rows and columns.
const LONGEST_SIDE_IN_TEXT: usize = 60;
/// A grid with more cells is drawn in an SVG only within a margin around each tile.
const MOST_CELLS_IN_SVG: usize = 200 * 200;
const MARGIN: usize = 6;

/// A grid of numbers, in which NaN is a missing cell.
pub(super) struct Sheet {
    pub(super) grid: Grid<f64>,
    map: Option<Map>,
}

impl Sheet {
    pub(super) fn read(path: &Path, dialect: &Dialect) -> Result<Self, Failure> {
        program::read(path, |reader| {
            let mut grids = GridReader::new(reader, dialect);
            let map = grids.next_grid()?.and_then(|layout| layout.map);
            let grid = grids.collect_decimals(MAX_CELLS)?;
            if let Some(second) = grids.next_grid()? {
                let message =
                    format!("`pack` takes one grid, but line {} starts a second", second.line);
                return Err(Failure::new(message));
            }
            Ok(Self { grid, map })
        })
    }

    pub(super) fn draw(&self, packing: &WeightedPacking, mut svg: SvgFile) -> Result<(), Failure> {
        if self.grid.size().area() <= MOST_CELLS_IN_SVG {
            svg.add(&packing.heat_map(&self.grid))?;
            return svg.finish();
        }
        for picture in packing.close_ups(&self.grid, MARGIN).take(Picture::MAX_IN_SVG) {
            svg.add(&picture)?;
        }
        if packing.sums().len() > Picture::MAX_IN_SVG {
            program::note(format_args!(
                "the SVG holds only the first {} tiles",
                Picture::MAX_IN_SVG
            ));
        }
        svg.finish()
    }

    /// The `heading`, a line for each tile, and a picture if the grid is small.
    pub(super) fn print_text(&self, packing: &WeightedPacking, heading: &str) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        write!(out, "{heading}")?;
        let tiling = packing.tiling();
        for (placed, sum) in tiling.tiles().iter().zip(packing.sums()) {
            write!(out, "{sum} by {}:", tiling.name(placed))?;
            for Cell { row, column } in &placed.cells {
                write!(out, " ({}, {})", row + 1, column + 1)?;
            }
            if let Some(map) = &self.map {
                write!(out, "; {}", map.extent(&placed.cells))?;
            }
            writeln!(out)?;
        }
        let size = self.grid.size();
        if size.rows.max(size.columns) <= LONGEST_SIDE_IN_TEXT {
            let picture = packing.heat_map(&self.grid).text(grid_core::cli::ink());
            writeln!(out, "{}", picture.trim_end())?;
        }
        out.flush()
    }

    pub(super) fn print_json(&self, packing: &WeightedPacking) -> io::Result<()> {
        let optimal = packing.is_optimal();
        let bound = (!optimal).then_some(JsonNumber(packing.bound()));
        let tiles = JsonTiles { packing, map: self.map };
        let json = Json { value: JsonNumber(packing.value()), optimal, bound, tiles };
        let mut out = BufWriter::new(io::stdout().lock());
        serde_json::to_writer(&mut out, &json)?;
        writeln!(out)?;
        out.flush()
    }
}

#[derive(Serialize)]
struct Json<'p> {
    value: JsonNumber,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<JsonNumber>,
    tiles: JsonTiles<'p>,
}

/// An integer with all its digits, or else the nearest number in floating point.
struct JsonNumber(Decimal);

impl Serialize for JsonNumber {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0.to_integer() {
            Some(integer) => out.serialize_i128(integer),
            None => out.serialize_f64(self.0.to_f64()),
        }
    }
}

/// Writes a tile at a time, so that no copy of the packing is made.
struct JsonTiles<'p> {
    packing: &'p WeightedPacking,
    map: Option<Map>,
}

impl Serialize for JsonTiles<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Tile<'a> {
            sum: JsonNumber,
            name: &'a str,
            cells: Vec<[usize; 2]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            bbox: Option<[f64; 4]>,
        }
        let tiling = self.packing.tiling();
        out.collect_seq(tiling.tiles().iter().zip(self.packing.sums()).map(|(placed, &sum)| Tile {
            sum: JsonNumber(sum),
            name: tiling.name(placed),
            cells: placed.cells.iter().map(|cell| [cell.row, cell.column]).collect(),
            bbox: self.map.map(|map| map.extent(&placed.cells).bbox),
        }))
    }
}
