//! Finds where code names a crate, and points those places into the bundle.
//!
//! In a bundle each library is a module of the root, so inside `grid_core`, `crate::Grid` must
//! become `crate::grid_core::Grid`, and elsewhere `grid_core::Grid` must become the same. This
//! works on tokens, not on syntax, so that it reaches into macros, `$crate` included.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

use super::crates::Crate;
use super::edits::Edits;

/// A name, with what its neighbours say about it.
pub(super) struct Mention {
    pub(super) name: Ident,
    /// It is the first segment of a path or of a `use`, so it may be a crate.
    pub(super) starts_path: bool,
    /// The path opens with `::`, which stands at this byte.
    leading_colons: Option<usize>,
}

/// Every name in `tokens`, in order.
pub(super) fn mentions(tokens: TokenStream) -> Vec<Mention> {
    let mut found = Vec::new();
    gather(tokens, Place::default(), &mut found);
    found
}

/// Rewrites the paths of `krate`, whose text is `tokens`.
pub(super) fn rewrite(krate: &Crate, tokens: TokenStream, edits: &mut Edits) {
    settle_features(krate, tokens.clone(), edits);
    for Mention { name, leading_colons, .. } in
        mentions(tokens).into_iter().filter(|mention| mention.starts_path)
    {
        let (place, name) = (name.span().byte_range(), name.to_string());
        if let Some(module) = krate.module.as_ref().filter(|_| name == "crate") {
            edits.insert(place.end, format!("::{module}"));
        } else if let Some(module) = krate.libraries.get(&name) {
            let start = leading_colons.unwrap_or(place.start);
            edits.replace(start..place.end, format!("crate::{module}"));
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Place {
    in_use: bool,
    /// Within the braces of `use prefix::{…}`, where no name starts a path.
    after_prefix: bool,
}

fn gather(tokens: TokenStream, outer: Place, found: &mut Vec<Mention>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut place = outer;
    for (at, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        let colons_before = match before {
            [rest @ .., first, second] if is_colons(first, second) => Some((rest, first)),
            _ => None,
        };
        let continues = colons_before.is_some_and(|(rest, _)| ends_in_segment(rest));
        match token {
            TokenTree::Ident(name) if name == "use" => place.in_use = true,
            TokenTree::Ident(name) => {
                // `name::<T>` is a function or a type.
                let leads_on = matches!(after, [first, second, next, ..]
                    if is_colons(first, second) && !is_punct(next, '<'));
                let renamed = matches!(before, [.., TokenTree::Ident(word)] if word == "as");
                let variable = name != "crate" && before.last().is_some_and(|t| is_punct(t, '$'));
                let in_path = leads_on || (place.in_use && !renamed);
                found.push(Mention {
                    name: name.clone(),
                    starts_path: in_path && !continues && !place.after_prefix && !variable,
                    leading_colons: colons_before.map(|(_, first)| first.span().byte_range().start),
                });
            }
            TokenTree::Group(group) => {
                let in_use = place.in_use && group.delimiter() == Delimiter::Brace;
                let after_prefix = in_use && (place.after_prefix || continues);
                gather(group.stream(), Place { in_use, after_prefix }, found);
            }
            _ if is_punct(token, ';') => place = outer,
            _ => {}
        }
    }
}

/// Whether a `::` after `tokens` goes on with a path, rather than opening one.
fn ends_in_segment(tokens: &[TokenTree]) -> bool {
    const KEYWORDS: [&str; 12] =
        ["use", "as", "in", "for", "impl", "dyn", "mut", "let", "if", "match", "while", "return"];
    match tokens {
        [.., TokenTree::Ident(word)] => !KEYWORDS.iter().any(|keyword| word == keyword),
        [.., shaft, last] => is_punct(last, '>') && !is_punct(shaft, '-') && !is_punct(shaft, '='),
        _ => false,
    }
}

/// Bare rustc has no features, so within the conditions that remain, one that is on becomes
/// `all()`, which is always true.
fn settle_features(krate: &Crate, tokens: TokenStream, edits: &mut Edits) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for at in 0..tokens.len() {
        match &tokens[at..] {
            [TokenTree::Group(group), ..] => settle_features(krate, group.stream(), edits),
            [TokenTree::Ident(word), equals, TokenTree::Literal(name), rest @ ..]
                if word == "feature"
                    && is_punct(equals, '=')
                    && rest.first().is_none_or(|next| is_punct(next, ','))
                    && krate.features.contains(name.to_string().trim_matches('"')) =>
            {
                edits
                    .replace(word.span().byte_range().start..name.span().byte_range().end, "all()");
            }
            _ => {}
        }
    }
}

pub(super) fn is_colons(first: &TokenTree, second: &TokenTree) -> bool {
    matches!(first, TokenTree::Punct(colon)
        if colon.as_char() == ':' && colon.spacing() == proc_macro2::Spacing::Joint)
        && is_punct(second, ':')
}

pub(super) fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}
