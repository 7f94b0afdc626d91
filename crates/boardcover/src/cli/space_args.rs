//! `--lattice`, `--wrap` and `--gaps`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grid_core::space::{Geometry, Lattice, Wrap};

/// Each value of a flag: its name, its help, and what it stands for.
type Choices<T> = &'static [(&'static str, &'static str, T)];

const LATTICES: Choices<Lattice> = &[
    ("square", "Squares, or cubes if the board or a tile has layers", Lattice::Square),
    ("hex", "Hexagons, drawn in every second column", Lattice::Hex),
    ("triangle", "Triangles, drawn as ^ and v", Lattice::Triangle),
];

const WRAPS: Choices<Wrap> = &[
    ("cylinder", "The left edge to the right", Wrap::Cylinder),
    ("torus", "Those, and the top to the bottom", Wrap::Torus),
    ("moebius", "The left edge to the right, upside down", Wrap::Moebius),
    ("klein", "Those, and the top to the bottom", Wrap::Klein),
];

#[derive(Clone, Copy, clap::Args)]
pub(super) struct LatticeArg {
    /// What the board and the tiles are made of
    #[arg(long, default_value = "square", value_parser = one_of(LATTICES))]
    pub(super) lattice: Lattice,
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct SpaceArgs {
    #[command(flatten)]
    lattice: LatticeArg,

    /// Join the edges of a flat board of squares
    #[arg(long, value_name = "HOW", value_parser = one_of(WRAPS))]
    wrap: Option<Wrap>,

    /// Let any cell stay empty, as `+` does in a drawing
    #[arg(long)]
    gaps: bool,
}

impl SpaceArgs {
    pub(super) fn geometry(self) -> Geometry {
        Geometry { lattice: self.lattice.lattice, wrap: self.wrap, gaps: self.gaps }
    }
}

fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let values = choices.iter().map(|&(name, help, _)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).map(move |chosen| {
        let choice = choices.iter().find(|&&(name, ..)| name == chosen);
        choice.expect("the parser has checked the name").2
    })
}
