//! What a piece of code mentions. This works on tokens, so that it reaches into macros.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use crate::bundle::paths::{is_colons, is_punct, mentions};

/// The segments of a path. A lone name is a path too, though it may well be a local variable.
pub(super) type Path = Vec<String>;

#[derive(Clone, Default)]
pub(super) struct Uses {
    pub(super) paths: Vec<Path>,
    /// What is called after a dot, or stands after `::`.
    pub(super) members: Vec<String>,
    /// Each macro that is called, with the names in its arguments.
    pub(super) macro_calls: Vec<(String, Vec<String>)>,
    /// Each macro that is defined, with the names in its rules.
    pub(super) macro_rules: Vec<(String, Vec<String>)>,
}

impl Uses {
    pub(super) fn add(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            match token {
                TokenTree::Ident(name) => self.add_name(name.to_string(), before, after),
                TokenTree::Group(group) if !is_doc(group) => self.add(group.stream()),
                TokenTree::Literal(literal) => self.add_captures(&literal.to_string()),
                _ => {}
            }
        }
    }

    fn add_name(&mut self, name: String, before: &[TokenTree], after: &[TokenTree]) {
        match after {
            [bang, TokenTree::Group(arguments), ..] if is_punct(bang, '!') => {
                self.macro_calls.push((name.clone(), names_in(arguments)));
            }
            [_, TokenTree::Ident(defined), TokenTree::Group(rules), ..]
                if name == "macro_rules" =>
            {
                self.macro_rules.push((defined.to_string(), names_in(rules)));
            }
            _ => {}
        }
        match before {
            [.., TokenTree::Ident(word)] if word == "fn" => {}
            [.., previous, first, second] if is_colons(first, second) => {
                if let (TokenTree::Ident(_), Some(path)) = (previous, self.paths.last_mut()) {
                    path.push(name.clone());
                }
                self.members.push(name);
            }
            [.., previous, dot] if is_punct(dot, '.') && !is_punct(previous, '.') => {
                if is_call(after) {
                    self.members.push(name);
                }
            }
            _ => self.paths.push(vec![name]),
        }
    }

    /// A format string such as `"{LIMIT:WIDTH$}"` names constants.
    fn add_captures(&mut self, literal: &str) {
        for piece in literal.split('{').skip(1) {
            let inside = piece.split('}').next().unwrap_or_default();
            let names = inside.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
            self.paths.extend(names.map(|name| vec![name.to_owned()]));
        }
    }
}

/// Whether these tokens, which follow a name, make it a method and not a field.
fn is_call(after: &[TokenTree]) -> bool {
    match after {
        [TokenTree::Group(group), ..] => group.delimiter() == Delimiter::Parenthesis,
        [first, second, ..] => is_colons(first, second),
        _ => false,
    }
}

fn is_doc(group: &Group) -> bool {
    let tokens = Vec::from_iter(group.stream());
    group.delimiter() == Delimiter::Bracket
        && matches!(&tokens[..], [TokenTree::Ident(name), equals, TokenTree::Literal(_)]
            if name == "doc" && is_punct(equals, '='))
}

fn names_in(group: &Group) -> Vec<String> {
    let mut captures = Uses::default();
    captures.add(group.stream());
    let names = mentions(group.stream()).into_iter().map(|mention| mention.name.to_string());
    names.chain(captures.paths.into_iter().flatten()).collect()
}
