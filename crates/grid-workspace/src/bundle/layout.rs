//! Saves the white space of a bundle's libraries, without changing any string.

use std::ops::Range;

use anyhow::{anyhow, Result};
use proc_macro2::{TokenStream, TokenTree};

#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// Indented with tabs, less the blank lines that pruning left in pairs or just inside braces.
    Readable,
    /// With no comments, no indentation, and no spaces beside brackets and commas.
    Bare,
}

/// Lays out `text` from byte `from` on.
pub(super) fn tidy(text: &str, from: usize, layout: Layout) -> Result<String> {
    let mut tokens = Vec::new();
    let stream = text.parse().map_err(|error| anyhow!("the bundle: {error}"))?;
    find_tokens(stream, &mut tokens);
    let mut tidied = text[..from].to_owned();
    let mut done = from;
    for token in tokens {
        // The tokens that a doc comment stands for all have its place.
        if token.start < done {
            continue;
        }
        let gap = &text[done..token.start];
        let token = &text[token];
        match layout {
            Layout::Readable => push_readable(&mut tidied, gap, token),
            Layout::Bare => push_bare(&mut tidied, gap, token),
        }
        tidied += token;
        done += gap.len() + token.len();
    }
    Ok(tidied + &text[done..])
}

/// Adds the `gap` that stands before `token`: white space and comments.
fn push_readable(tidied: &mut String, gap: &str, token: &str) {
    let mut lines = gap.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        if !tidied.ends_with('\n') {
            tidied.push_str(line);
            continue;
        }
        let is_last = lines.peek().is_none_or(|next| next.trim_matches(' ').is_empty());
        let is_at_brace = tidied.ends_with("{\n") || (is_last && token == "}");
        if line != "\n" || !(is_at_brace || tidied.ends_with("\n\n")) {
            let rest = line.trim_start_matches("    ");
            tidied.push_str(&"\t".repeat((line.len() - rest.len()) / 4));
            tidied.push_str(rest);
        }
    }
}

fn push_bare(tidied: &mut String, gap: &str, token: &str) {
    const NEED_NO_SPACE: [char; 8] = ['(', ')', '[', ']', '{', '}', ',', ';'];
    let needs_space = !tidied.ends_with(NEED_NO_SPACE) && !token.starts_with(NEED_NO_SPACE);
    if gap.contains('\n') {
        tidied.push('\n');
    } else if !gap.is_empty() && needs_space {
        tidied.push(' ');
    }
}

/// The place of each token, brackets included, in order.
fn find_tokens(tokens: TokenStream, found: &mut Vec<Range<usize>>) {
    for token in tokens {
        if let TokenTree::Group(group) = token {
            found.push(group.span_open().byte_range());
            find_tokens(group.stream(), found);
            found.push(group.span_close().byte_range());
        } else {
            found.push(token.span().byte_range());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solver_and_strings_are_left_alone() {
        let solver = "fn main() {\n\n    a();\n}\n";
        let string = "const A: &str = \"{\n\n\n    }\";";
        let text =
            format!("{solver}mod a {{\n\n\n    {string}\n\n\n    // c\n    fn b() {{}}\n\n}}\n");
        let tidied = format!("{solver}mod a {{\n\t{string}\n\n\t// c\n\tfn b() {{}}\n}}\n");
        assert_eq!(tidy(&text, solver.len(), Layout::Readable).unwrap(), tidied);
        let bare = format!("{solver}mod a{{\n{string}\nfn b(){{}}\n}}\n");
        assert_eq!(tidy(&text, solver.len(), Layout::Bare).unwrap(), bare);
    }
}
