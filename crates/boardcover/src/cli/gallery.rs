//! Prints tilings as pictures or as JSON, and draws them in an SVG.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use boardcover::Tiling;
use grid_core::board::Board;
use grid_core::cli::{refuse, HeldOutput, SvgFile};
use grid_core::program::{self, Failure};
use serde::{Serialize, Serializer};

use super::Cli;

/// The flags for pictures.
#[derive(clap::Args)]
pub(super) struct PictureArgs {
    /// Also write an SVG file, with at most 100 pictures
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Write each piece's name on it
    #[arg(long)]
    labels: bool,
}

/// Prints tilings as they come. Those for an SVG are held until it is written, so that a failure
/// leaves stdout empty and a closed pipe does not cost the file.
pub(super) struct Gallery {
    is_json: bool,
    has_labels: bool,
    shown: u64,
    /// The SVG until it is written, and the text that waits for it.
    held: Option<(SvgFile, HeldOutput)>,
}

impl Gallery {
    pub(super) fn new(args: &PictureArgs, is_json: bool) -> Result<Self, Failure> {
        if args.labels && is_json && args.svg.is_none() {
            refuse::<Cli>("--labels needs a picture, and --json draws none without --svg");
        }
        let svg = args.svg.as_deref().map(SvgFile::new).transpose()?;
        let held = svg.map(|svg| (svg, HeldOutput::default()));
        Ok(Self { is_json, has_labels: args.labels, shown: 0, held })
    }

    /// The SVG, if nothing has been written to it yet.
    pub(super) fn into_svg(self) -> Option<SvgFile> {
        self.held.map(|(svg, _)| svg)
    }

    pub(super) fn shown(&self) -> u64 {
        self.shown
    }

    /// Shows a tiling of `board`. The lines of `heading` stand above its picture, or the fields of
    /// `facts` before the tiles in its JSON.
    pub(super) fn add(
        &mut self,
        tiling: &Tiling,
        board: &Board,
        heading: &str,
        facts: impl Serialize,
    ) -> Result<(), Failure> {
        if self.held.as_ref().is_some_and(|(svg, _)| svg.is_full()) {
            program::note(format_args!("the SVG holds only the first {} tilings", self.shown));
            self.finish()?;
        }
        self.shown += 1;
        let draw = if self.has_labels { Tiling::labelled_picture } else { Tiling::picture };
        let mut stdout = BufWriter::new(io::stdout().lock());
        let out: &mut dyn Write = match &mut self.held {
            Some((svg, text)) => {
                svg.add(&draw(tiling, board))?;
                text
            }
            None => &mut stdout,
        };
        if self.is_json {
            let json = Json { facts, tiles: tiling };
            serde_json::to_writer(&mut *out, &json).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            let gap = if self.shown > 1 { "\n" } else { "" };
            write!(out, "{gap}{heading}")?;
            draw(tiling, board).write_text(grid_core::cli::ink(), out)?;
        }
        Ok(stdout.flush()?)
    }

    /// Writes the SVG, and then the text that waits for it.
    pub(super) fn finish(&mut self) -> Result<(), Failure> {
        let Some((svg, text)) = self.held.take() else { return Ok(()) };
        svg.finish()?;
        text.print()
    }
}

#[derive(Serialize)]
struct Json<'t, Facts> {
    #[serde(flatten)]
    facts: Facts,
    #[serde(serialize_with = "write_tiles")]
    tiles: &'t Tiling,
}

/// Writes a tile at a time, so that no copy of the tiling is made.
fn write_tiles<S: Serializer>(tiling: &Tiling, out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Tile<'a> {
        name: &'a str,
        cells: Vec<[usize; 2]>,
    }
    out.collect_seq(tiling.tiles().iter().map(|placed| Tile {
        name: tiling.name(placed),
        cells: placed.cells.iter().map(|cell| [cell.row, cell.column]).collect(),
    }))
}
