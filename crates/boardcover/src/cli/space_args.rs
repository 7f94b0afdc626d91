//! `--lattice`, `--wrap` and `--gaps`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grid_core::space::{Geometry, Lattice, Wrap};

/// The name and the help of each value of a flag.
type Choices = &'static [(&'static str, &'static str)];

const LATTICES: Choices = &[
    ("square", "Squares, or cubes if the board or a tile has layers"),
    ("hex", "Hexagons, drawn in every second column"),
    ("triangle", "Triangles, drawn as ^ and v"),
];

const WRAPS: Choices = &[
    ("cylinder", "The left edge to the right"),
    ("torus", "Those, and the top to the bottom"),
    ("moebius", "The left edge to the right, upside down"),
    ("klein", "Those, and the top to the bottom"),
];

#[derive(Clone, Copy, clap::Args)]
pub(super) struct LatticeArg {
    /// What the board and the tiles are made of
    #[arg(long, default_value = "square", value_parser = one_of(LATTICES).try_map(|name| name.parse::<Lattice>()))]
    pub(super) lattice: Lattice,
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct SpaceArgs {
    #[command(flatten)]
    lattice: LatticeArg,

    /// Join the edges of a flat board of squares
    #[arg(long, value_name = "HOW", value_parser = one_of(WRAPS).try_map(|name| name.parse::<Wrap>()))]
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

fn one_of(choices: Choices) -> PossibleValuesParser {
    PossibleValuesParser::new(
        choices.iter().map(|&(name, help)| PossibleValue::new(name).help(help)),
    )
}
