//! Prints tilings as pictures, letters or JSON, and draws them in an SVG.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use boardcover::{Start, Tiling};
use grid_core::cli::{refuse, HeldOutput, SvgFile};
use grid_core::program::{self, Failure};
use grid_core::space::{Lattice, Layout, Point};
use grid_core::Cell;
use serde::{Serialize, Serializer};

use super::{failure_of, Cli};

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

/// What stdout gets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Pictures,
    Json,
    /// One board with a letter on each piece.
    Letters,
    /// A file of such boards, each under its size.
    SizedLetters,
}

impl Format {
    pub(super) fn json_if(is_json: bool) -> Self {
        if is_json {
            return Self::Json;
        }
        Self::Pictures
    }
}

/// Prints tilings as they come. Those for an SVG are held until it is written, so that a failure
/// leaves stdout empty and a closed pipe does not cost the file.
pub(super) struct Gallery {
    format: Format,
    has_labels: bool,
    /// What the SVG has above the next pictures.
    caption: String,
    shown: u64,
    /// The SVG until it is written, and the text that waits for it.
    held: Option<(SvgFile, HeldOutput)>,
}

impl Gallery {
    pub(super) fn new(args: &PictureArgs, format: Format) -> Result<Self, Failure> {
        if args.labels && format != Format::Pictures && args.svg.is_none() {
            let form = if format == Format::Json { "--json draws" } else { "letters are" };
            refuse::<Cli>(&format!("--labels needs a picture, and {form} none without --svg"));
        }
        let svg = args.svg.as_deref().map(SvgFile::new).transpose()?;
        let held = svg.map(|svg| (svg, HeldOutput::default()));
        Ok(Self { format, has_labels: args.labels, caption: String::new(), shown: 0, held })
    }

    /// Gets ready for more than one tiling.
    pub(super) fn expect_several(&mut self) {
        if self.format == Format::Letters {
            self.format = Format::SizedLetters;
        }
    }

    pub(super) fn set_caption(&mut self, caption: String) {
        self.caption = caption;
    }

    /// The SVG, if nothing has been written to it yet.
    pub(super) fn into_svg(self) -> Option<SvgFile> {
        self.held.map(|(svg, _)| svg)
    }

    pub(super) fn has_svg(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn shown(&self) -> u64 {
        self.shown
    }

    /// Shows a tiling of `board`. The lines of `heading` stand above its picture, or the fields of
    /// `facts` before the tiles in its JSON.
    pub(super) fn add(
        &mut self,
        tiling: &Tiling,
        board: Start<'_>,
        heading: &str,
        facts: impl Serialize,
    ) -> Result<(), Failure> {
        if self.held.as_ref().is_some_and(|(svg, _)| svg.is_full()) {
            program::note(format_args!("the SVG holds only the first {} tilings", self.shown));
            self.finish()?;
        }
        self.shown += 1;
        let picture =
            || if self.has_labels { tiling.labelled_picture(board) } else { tiling.picture(board) };
        let mut stdout = BufWriter::new(io::stdout().lock());
        let out: &mut dyn Write = match &mut self.held {
            Some((svg, text)) => {
                let mut picture = picture();
                picture.set_caption(&self.caption);
                svg.add(&picture)?;
                text
            }
            None => &mut stdout,
        };
        let gap = if self.shown > 1 { "\n" } else { "" };
        match self.format {
            Format::Pictures => {
                write!(out, "{gap}{heading}")?;
                picture().write_text(grid_core::cli::ink(), out)?;
            }
            Format::Json => {
                let json = Json { facts, tiles: Tiles(tiling, board.layout()) };
                serde_json::to_writer(&mut *out, &json).map_err(io::Error::from)?;
                writeln!(out)?;
            }
            Format::Letters => write!(out, "{}", tiling.letters(board).map_err(failure_of)?)?,
            Format::SizedLetters => {
                let letters = tiling.letters(board).map_err(failure_of)?;
                let (rows, columns) = size_of_drawing(&letters, board.layout());
                write!(out, "{gap}{rows} {columns}\n{letters}")?;
            }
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

/// What the size line above `letters` must say.
fn size_of_drawing(letters: &str, layout: Layout) -> (usize, usize) {
    let widest = letters.lines().map(|row| row.chars().count()).max().unwrap_or(0);
    let columns = if let Layout::Solid { columns } = layout { columns } else { widest };
    (letters.lines().count(), columns)
}

#[derive(Serialize)]
struct Json<'t, Facts> {
    #[serde(flatten)]
    facts: Facts,
    tiles: Tiles<'t>,
}

/// Writes a tile at a time, so that no copy of the tiling is made.
struct Tiles<'t>(&'t Tiling, Layout);

#[derive(Serialize)]
struct Tile<'t> {
    name: &'t str,
    cells: Vec<Place>,
    /// The same cells, going on past the joins that the tile crosses.
    #[serde(skip_serializing_if = "Option::is_none")]
    unwrapped: Option<Vec<[i32; 2]>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Place {
    Flat([usize; 2]),
    Solid([i32; 3]),
}

impl Serialize for Tiles<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(tiling, layout) = *self;
        let place = |&cell: &Cell| {
            if layout.lattice() != Lattice::Cube {
                return Place::Flat([cell.row, cell.column]);
            }
            let Point { row, column, layer } = layout.point(cell);
            Place::Solid([row, column, layer])
        };
        let on_plane = |points: &[Point]| points.iter().map(|it| [it.row, it.column]).collect();
        out.collect_seq(tiling.tiles().iter().map(|placed| Tile {
            name: tiling.name(placed),
            cells: placed.cells.iter().map(place).collect(),
            unwrapped: placed.unwrapped.as_deref().map(on_plane),
        }))
    }
}
