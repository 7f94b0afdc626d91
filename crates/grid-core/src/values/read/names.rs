//! Tells the names of columns and rows from values, by how they are spelled.

use super::dialect::Dialect;
use super::spelling;

/// What a column is called that says which row is which.
const KEYS: [&str; 18] = [
    "lat",
    "latitude",
    "id",
    "index",
    "key",
    "no",
    "no.",
    "#",
    "name",
    "label",
    "row",
    "plot",
    "site",
    "station",
    "year",
    "date",
    "time",
    "unnamed: 0",
];

/// Whether `field` is a number, one with a unit such as `10%` or `$5`, or a sign such as `?`.
pub(super) fn is_like_value(field: &str, dialect: &Dialect) -> bool {
    let core = field.trim_start_matches(|mark: char| !mark.is_alphanumeric());
    let number = core.trim_end_matches(|mark: char| !mark.is_ascii_digit());
    let is_sign = core.is_empty() && !field.is_empty() && !dialect.is_missing(field.as_bytes());
    is_sign || spelling::loosely(number).is_some()
}

/// Whether `fields` are different words or dates, as the labels of rows are.
pub(super) fn are_labels(fields: &[&str], dialect: &Dialect) -> bool {
    let is_label = |field: &&str| {
        !field.is_empty() && !dialect.is_cell(field) && !is_like_value(field, dialect)
    };
    let are_all_alike = fields.len() > 1 && fields.iter().all(|field| *field == fields[0]);
    fields.iter().all(is_label) && !are_all_alike
}

/// Whether a line of `fields` can only be names. A word that is repeated may mark missing cells.
pub(super) fn are_names(fields: &[&str], dialect: &Dialect) -> bool {
    let is_word = |field: &&str| !field.is_empty() && !dialect.is_cell(field);
    let words = Vec::from_iter(fields.iter().copied().filter(is_word));
    let Some(last) = words.last() else { return false };
    let is_unit = last.starts_with(['(', '[']);
    // The first word may be the label of a row.
    let repeats = words.iter().filter(|word| *word == last).count();
    let is_marker = repeats > 1 && repeats + 1 >= words.len() && !is_unit;
    !is_marker && !fields.iter().any(|field| is_like_value(field, dialect))
}

/// Whether the first of some `names` is that of a key, or is the odd one out as in `plot,a,b,c`.
pub(super) fn starts_with_key(names: &[&str]) -> bool {
    let [first, rest @ ..] = names else { return false };
    let lowered = first.to_lowercase();
    let is_known = KEYS.contains(&lowered.as_str())
        || ["_id", " id", ".id"].iter().any(|end| lowered.ends_with(end));
    let is_numbered = |name: &&str| name.contains(|mark: char| mark.is_ascii_digit());
    let is_letter = |name: &&str| name.chars().count() == 1 && !is_numbered(name);
    let is_odd = rest.len() > 1
        && !first.is_empty()
        && ((rest.iter().all(is_numbered) && !is_numbered(first))
            || (rest.iter().all(is_letter) && !is_letter(first)));
    is_known || is_odd
}
