//! The names in a Java source file that decide how it must be compiled and run.

use std::iter;

use itertools::Itertools;

#[derive(Debug, Default, PartialEq)]
pub(super) struct JavaNames<'a> {
    pub(super) package: Option<&'a str>,
    pub(super) public_class: Option<&'a str>,
    /// The outermost class around each `void main`, if there is one.
    pub(super) main_classes: Vec<Option<&'a str>>,
}

impl<'a> JavaNames<'a> {
    pub(super) fn in_code(code: &'a str) -> Self {
        let mut names = Self::default();
        let mut outer = None;
        let mut is_public = false;
        let mut depth = 0;
        for pair in tokens(code).tuple_windows() {
            match pair {
                ("{", _) => {
                    depth += 1;
                    is_public = false;
                }
                ("}", _) => depth -= 1,
                ("public", _) if depth == 0 => is_public = true,
                ("package", name) if depth == 0 => names.package = Some(name),
                ("class" | "interface" | "enum" | "record", name) if depth == 0 => {
                    outer = Some(name);
                    names.public_class = outer.filter(|_| is_public).or(names.public_class);
                }
                ("void", "main") => names.main_classes.push(outer.filter(|_| depth > 0)),
                _ => {}
            }
        }
        names
    }
}

/// Words and single marks, without spaces, comments and literals of text.
fn tokens(mut code: &str) -> impl Iterator<Item = &str> {
    const ENCLOSURES: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let in_word = |mark: char| mark.is_alphanumeric() || "_$.".contains(mark);
    iter::from_fn(move || loop {
        code = code.trim_start();
        if let Some((open, close)) = ENCLOSURES.iter().find(|(open, _)| code.starts_with(open)) {
            code = after(&code[open.len()..], close, !open.starts_with('/'));
            continue;
        }
        let word = code.len() - code.trim_start_matches(in_word).len();
        let token;
        (token, code) = code.split_at(word.max(code.chars().next()?.len_utf8()));
        return Some(token);
    })
}

/// What follows the first `close`.
fn after<'a>(code: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut marks = code.chars();
    while !marks.as_str().is_empty() && !marks.as_str().starts_with(close) {
        if marks.next() == Some('\\') && has_escapes {
            marks.next();
        }
    }
    marks.as_str().strip_prefix(close).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_class_to_run_among_comments_and_literals() {
        let code = r#"package a.b; // my class Foo {
            class Pair { char open = '{', quote = '\''; String text = "\"{ void main"; public int x; }
            /* public class Old {
               두 배 \*/ public final
            class Main { static class Inner {} public static void main(String[] words) {} }"#;
        let expected = JavaNames {
            package: Some("a.b"),
            public_class: Some("Main"),
            main_classes: vec![Some("Main")],
        };
        assert_eq!(JavaNames::in_code(code), expected);
    }
}
