//! What a mistyped name may have meant.

use itertools::Itertools;

const MOST_SUGGESTIONS: usize = 3;

/// A question that offers the names nearest to `typed`, if any is near.
pub(crate) fn suggest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let typed = typed.to_lowercase();
    let allowed = typed.chars().count().div_ceil(3);
    let mut near = Vec::new();
    for name in names.unique() {
        let small = name.to_lowercase();
        let edits = strsim::damerau_levenshtein(&typed, &small);
        if edits <= allowed || typed.len() > 2 && small.contains(&typed) {
            near.push((edits, name));
        }
    }
    near.sort_unstable();
    let nearest = near.iter().take(MOST_SUGGESTIONS).map(|(_, name)| name).join(" or ");
    (!near.is_empty()).then(|| format!("did you mean {nearest}?"))
}
