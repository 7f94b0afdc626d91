//! Tables whose columns line up on a terminal, Korean included. The first row is the heading.

use console::{measure_text_width, pad_str, Alignment};
use itertools::Itertools;

pub(crate) fn plain<const N: usize>(rows: &[[String; N]]) -> String {
    padded(rows).map(|cells| cells.join("  ").trim_end().to_owned() + "\n").collect()
}

fn padded<const N: usize>(rows: &[[String; N]]) -> impl Iterator<Item = Vec<String>> + '_ {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
    });
    let pad =
        |(cell, width): (&String, usize)| pad_str(cell, width, Alignment::Left, None).into_owned();
    rows.iter().map(move |row| row.iter().zip(widths).map(pad).collect_vec())
}
