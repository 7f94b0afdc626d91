//! The flags that say how to read a grid of numbers.

use crate::values::Dialect;

/// `--no-data`, `--header`, `--row-labels`, `--digits` and `--plain`.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct GridArgs {
    /// A number or a word for a cell that no tile may cover; '' is an empty cell. May be repeated
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    no_data: Vec<String>,

    /// The first row names the columns
    #[arg(long)]
    header: bool,

    /// The first column names the rows
    #[arg(long)]
    row_labels: bool,

    /// Each character is a cell, as in Advent of Code
    #[arg(long, conflicts_with = "row_labels")]
    digits: bool,

    /// Guess nothing: every field is a value, apart from what the flags above name
    #[arg(long)]
    plain: bool,
}

impl GridArgs {
    /// What the flags say of a file.
    pub fn dialect(&self) -> Dialect {
        let dialect = Dialect::default().header(self.header).row_labels(self.row_labels);
        let dialect = dialect.digits(self.digits).plain(self.plain);
        self.no_data.iter().fold(dialect, |dialect, value| dialect.no_data(value))
    }
}
