//! Tables whose columns line up on a terminal, Korean included. The first row is the heading.

use console::{measure_text_width, pad_str, Alignment};
use grid_judge::text;
use itertools::Itertools;

/// Columns with two spaces between them.
pub(super) fn plain<const N: usize>(rows: &[[String; N]]) -> String {
    padded(rows).iter().map(|row| format!("{}\n", row.join("  ").trim_end())).collect()
}

/// A table in Markdown, in which every cell is shown literally.
pub fn markdown_table<const N: usize>(rows: &[[String; N]]) -> String {
    let escaped = rows.iter().map(|row| row.each_ref().map(|cell| text::markdown(cell)));
    let rows = padded(&escaped.collect_vec());
    let mut lines = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect_vec();
    let rule = rows[0].iter().map(|cell| "-".repeat(measure_text_width(cell) + 2)).join("|");
    lines.insert(1, format!("|{rule}|\n"));
    lines.concat()
}

fn padded<const N: usize>(rows: &[[String; N]]) -> Vec<[String; N]> {
    let mut rows = rows.to_vec();
    for column in 0..N {
        let width = rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
        for row in &mut rows {
            row[column] = pad_str(&row[column], width, Alignment::Left, None).into_owned();
        }
    }
    rows
}
