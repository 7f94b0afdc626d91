//! Reads the puzzles of cubes that [BurrTools](https://github.com/burr-tools/burr-tools) saves.
//!
//! A file is XML, gzipped or plain. It has shapes, and problems that each name one shape as the
//! result and others as pieces. BurrTools' x, y and z are the row, the column and the layer.
//!
//! ```
//! let file = r#"<puzzle version="2">
//!   <shapes><voxel x="1" y="3" z="1">##+</voxel><voxel x="2" y="1" z="1" name="bar">##</voxel></shapes>
//!   <problems><problem><shapes><shape id="1" count="1"/></shapes><result id="0"/></problem></problems>
//! </puzzle>"#;
//! let puzzle = grid_core::burrtools::read("in", file.as_bytes(), 1, usize::MAX)?;
//! assert_eq!(puzzle.region.to_string(), "..+\n");
//! assert_eq!(puzzle.tiles.tiles()[0].to_string(), "bar:1");
//! # Ok::<(), grid_core::InputError>(())
//! ```

mod document;
mod mirrors;
mod voxels;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use itertools::Itertools;

use crate::board::{Board, Square};
use crate::error::{counted, quoted, unreadable, InputError};
use crate::grid::{Grid, Size};
use crate::polyomino::Polyomino;
use crate::reader::decoded;
use crate::space::{Colours, Lattice, Layout, Polyform, Region};
use crate::symmetry::Turns;
use crate::tiles::TileSet;
use crate::ByteSize;
use document::{Document, Fault, Shape};
use voxels::Voxel;

/// The most that a file may hold, packed or unpacked.
pub const MAX_BYTES: usize = 64 << 20;
/// The most cubes that the different pieces of a problem may have together.
pub const MAX_CUBES: usize = 100_000;
/// What a cube of a piece takes in all its orientations, and as it is read.
const BYTES_PER_CUBE: usize = 1024;
/// A piece with a longer name is known by its number.
const LONGEST_NAME: usize = 64;

/// One problem of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The result. Its variable voxels may stay empty.
    pub region: Region,
    /// The pieces, which are turned and never mirrored. One with no name of its own has BurrTools'
    /// number, such as `S2`.
    pub tiles: TileSet,
    /// How many problems the file has.
    pub problems: usize,
}

impl Puzzle {
    /// The name of a piece that makes BurrTools' assemblies fewer than the distinct tilings.
    ///
    /// A mirror is a symmetry only if it keeps the whole set of tiles. BurrTools also drops a
    /// mirror image if just the pieces that one assembly uses can make it.
    pub fn piece_that_mirrors_in_part(&self) -> Option<&str> {
        mirrors::unmatched_piece(&self.tiles).filter(|_| mirrors::has_mirror(&self.region))
    }
}

/// Whether `path` is named as BurrTools names its files, with or without `.gz`.
pub fn is_file(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name.strip_suffix(".gz").unwrap_or(&name).ends_with(".xmpuzzle")
}

/// Like [`read`], for the file at `path`.
pub fn open(path: &Path, problem: usize, memory: usize) -> Result<Puzzle, InputError> {
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|cause| InputError::new(&name, None, unreadable(cause)))?;
    read(&name, file, problem, memory)
}

/// Reads the `problem` with this number, from 1, out of `source`. Messages call that by `name`.
///
/// The text may take a 16th of the `memory` that the program has, and the pieces a quarter.
pub fn read(
    name: &str,
    source: impl Read,
    problem: usize,
    memory: usize,
) -> Result<Puzzle, InputError> {
    let limit = MAX_BYTES.min(memory / 16);
    let bytes = unpack(source, limit as u64).map_err(|cause| InputError::new(name, None, cause))?;
    // Only names and comments can be anything but ASCII.
    let text = String::from_utf8_lossy(&bytes);
    let blame = |Fault { at, message }| {
        let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
        InputError::new(name, Some(line as u64), message)
    };
    let document = Document::parse(&text, problem).map_err(blame)?;
    let problems = document.problems;
    if !(1..=problems).contains(&problem) {
        let found = counted(problems, "problem");
        let message = format!("there is no problem {problem}: the file has {found}");
        return Err(InputError::new(name, None, message));
    }
    let region = region(&document, memory).map_err(blame)?;
    let tiles = tiles(&document, MAX_CUBES.min(memory / 4 / BYTES_PER_CUBE)).map_err(blame)?;
    check_holes(&document, &region, &tiles).map_err(blame)?;
    Ok(Puzzle { region, tiles, problems })
}

fn unpack(source: impl Read, limit: u64) -> Result<Vec<u8>, String> {
    let mut source = BufReader::new(source.take(limit + 1));
    let mut bytes = Vec::new();
    let mut read = |text: &mut dyn Read| decoded(text).take(limit + 1).read_to_end(&mut bytes);
    let outcome: io::Result<_> = match source.fill_buf().map_err(unreadable)? {
        [0x1F, 0x8B, ..] => read(&mut MultiGzDecoder::new(&mut source)),
        _ => read(&mut source),
    };
    if source.get_ref().limit() == 0 || bytes.len() as u64 > limit {
        return Err(format!(
            "the file is past the limit of {}, packed or unpacked",
            ByteSize(limit)
        ));
    }
    outcome.map_err(unreadable)?;
    Ok(bytes)
}

fn shape(document: &Document, index: usize) -> Result<&Shape, Fault> {
    document.shapes.get(index).ok_or_else(|| {
        let found = counted(document.shapes.len(), "shape");
        let message =
            format!("the problem uses the id {index}, but the file has {found}, from id 0");
        Fault::new(document.problem.at, message)
    })
}

fn region(document: &Document, memory: usize) -> Result<Region, Fault> {
    let problem = &document.problem;
    let index = problem.result.ok_or(Fault::new(problem.at, "the problem has no result shape"))?;
    let result = shape(document, index)?;
    let voxels = voxels::of(result)?;
    let [rows, columns, layers] = result.size;
    let layout = Layout::Solid { columns };
    let size = Size::new(rows, layers * (columns + 1) - 1);
    if size.area() > memory / 8 {
        return Err(Fault::new(result.at, "the result takes too much of the memory limit"));
    }
    let mut region = Region::new(layout, Board::filled(size, Square::Blocked));
    let mut cells = Grid::filled(size, 0);
    for Voxel { point, colour, is_variable } in voxels {
        let cell = layout.cell(point, size).expect("a voxel lies in its box");
        region.set(cell, Square::Open);
        if is_variable {
            region.make_optional(cell);
        }
        cells[cell] = colour;
    }
    if region.sites().cell_with(Square::Open).is_none() {
        return Err(Fault::new(result.at, "the result has no cube"));
    }
    if cells.values().iter().all(|&colour| colour == 0) {
        return Ok(region);
    }
    let from_one =
        |&(piece, result): &(u8, u8)| (piece.saturating_add(1), result.saturating_add(1));
    Ok(region
        .with_colours(Colours { cells, allowed: problem.pairs.iter().map(from_one).collect() }))
}

fn tiles(document: &Document, most_cubes: usize) -> Result<TileSet, Fault> {
    let problem = &document.problem;
    let refuse = |message: String| Err(Fault::new(problem.at, message));
    if problem.parts.is_empty() {
        return refuse("the problem has no piece".to_owned());
    }
    if let Some(index) = problem.parts.iter().map(|&(index, _)| index).duplicates().next() {
        return refuse(format!("the problem lists the id {index} twice"));
    }
    let uses = document.shapes.iter().map(|shape| &shape.name).counts();
    let mut tiles = TileSet::on(Lattice::Cube, Turns::Rotate);
    let mut cubes = 0;
    for &(index, supply) in &problem.parts {
        let shape = shape(document, index)?;
        let number = format!("S{}", index + 1);
        let name = match &shape.name {
            name if name.is_empty() || name.chars().count() > LONGEST_NAME => number,
            name if uses[name] > 1 || is_number(name) => format!("{number} {name}"),
            name => name.clone(),
        };
        let piece = piece(shape, &name)?;
        cubes += piece.cells().len();
        if cubes > most_cubes {
            return refuse(format!("the pieces are past the limit of {most_cubes} cubes in all"));
        }
        tiles.add_named(&name, piece, supply);
    }
    Ok(tiles)
}

/// Whether `name` could be taken for that of a piece which has none.
fn is_number(name: &str) -> bool {
    name.strip_prefix('S').is_some_and(|digits| digits.parse::<usize>().is_ok())
}

fn piece(shape: &Shape, name: &str) -> Result<Polyform, Fault> {
    let refuse = |cause| Fault::new(shape.at, format_args!("the piece {} {cause}", quoted(name)));
    let voxels = voxels::of(shape)?.take(Polyomino::MAX_CELLS + 1).collect_vec();
    if voxels.iter().any(|voxel| voxel.is_variable) {
        return Err(refuse("has variable voxels, which only a result may have".to_owned()));
    }
    let points = voxels.iter().map(|voxel| (voxel.point, voxel.colour));
    Polyform::coloured(Lattice::Cube, points).map_err(|cause| refuse(cause.to_string()))
}

/// BurrTools heeds `maxHoles` only if some piece has a range, and it may be too high to matter.
fn check_holes(document: &Document, region: &Region, tiles: &TileSet) -> Result<(), Fault> {
    let Some(most) = document.problem.most_holes else { return Ok(()) };
    let has_range = tiles.tiles().iter().any(|it| it.supply().most() != Some(it.supply().least()));
    let filled = tiles.tiles().iter().map(|tile| tile.area() as u64 * tile.supply().least()).sum();
    let unfilled = (region.sites().cells_with(Square::Open).count() as u64).saturating_sub(filled);
    let variable = region.optional().map_or(0, |optional| optional.cells_with(true).count());
    if has_range && most < unfilled.min(variable as u64) {
        let message = format!(
            "the problem allows at most {}, but `maxHoles` is not supported; without it, any \
             variable voxel may stay empty",
            counted(most, "hole")
        );
        return Err(Fault::new(document.problem.at, message));
    }
    Ok(())
}
