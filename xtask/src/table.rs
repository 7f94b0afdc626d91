//! Tables whose columns line up on a terminal, Korean included. The first row is the heading.

use console::{measure_text_width, pad_str, Alignment};
use itertools::Itertools;

use crate::text;

pub(crate) fn plain<const N: usize>(rows: &[[String; N]]) -> String {
    padded(rows).map(|cells| cells.join("  ").trim_end().to_owned() + "\n").collect()
}

/// Every cell is shown literally.
pub(crate) fn markdown<const N: usize>(rows: &[[String; N]]) -> String {
    let escaped = rows.iter().map(|row| row.each_ref().map(|cell| escape(cell))).collect_vec();
    let mut lines = padded(&escaped).collect_vec();
    let rule = lines[0].iter().map(|cell| "-".repeat(measure_text_width(cell))).collect();
    lines.insert(1, rule);
    lines.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}

fn escape(cell: &str) -> String {
    let mut escaped = String::new();
    for character in text::visible(cell).chars() {
        // An underscore inside a word, as in a file's name, means nothing in Markdown.
        let is_inside_word = character == '_' && escaped.ends_with(char::is_alphanumeric);
        if r"\`*_[]<>|&~$".contains(character) && !is_inside_word {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn padded<const N: usize>(rows: &[[String; N]]) -> impl Iterator<Item = Vec<String>> + '_ {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
    });
    let pad =
        |(cell, width): (&String, usize)| pad_str(cell, width, Alignment::Left, None).into_owned();
    rows.iter().map(move |row| row.iter().zip(widths).map(pad).collect_vec())
}
