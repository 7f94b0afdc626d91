//! C and C++ as the preprocessor sees them: lines, some of which are directives.

/// A line, with those that a backslash, a comment or a raw string joins to it.
pub(super) struct Line<'a> {
    /// Where it starts, from 1.
    pub(super) number: usize,
    /// As it is written, without its end.
    pub(super) text: &'a str,
    /// The same without comments and joints.
    code: String,
}

#[derive(Debug, PartialEq)]
pub(super) enum Directive<'a> {
    Include {
        name: &'a str,
        is_quoted: bool,
    },
    PragmaOnce,
    /// `unless` is the macro, if the condition is just that one is not defined.
    If {
        unless: Option<&'a str>,
    },
    /// `#else`, `#elif` and their like.
    Else,
    EndIf,
    Define(&'a str),
    Undefine(&'a str),
    /// Another directive, or none.
    Other,
}

impl Line<'_> {
    pub(super) fn directive(&self) -> Directive<'_> {
        let Some(rest) = self.code.trim_start().strip_prefix('#') else { return Directive::Other };
        let rest = rest.trim_start();
        let (keyword, rest) = rest.split_at(word_length(rest));
        let rest = rest.trim();
        let word = &rest[..word_length(rest)];
        match keyword {
            "include" => {
                let between = |open, close| Some(rest.strip_prefix(open)?.split_once(close)?.0);
                match between('"', '"').or(between('<', '>')) {
                    Some(name) => Directive::Include { name, is_quoted: rest.starts_with('"') },
                    None => Directive::Other,
                }
            }
            "pragma" if rest == "once" => Directive::PragmaOnce,
            "ifndef" => Directive::If { unless: Some(word) },
            "if" | "ifdef" => {
                let name =
                    rest.strip_prefix('!').and_then(|rest| rest.trim().strip_prefix("defined"));
                let name = name.map(|name| name.trim_matches([' ', '\t', '(', ')']));
                Directive::If { unless: name.filter(|name| word_length(name) == name.len()) }
            }
            "else" | "elif" | "elifdef" | "elifndef" => Directive::Else,
            "endif" => Directive::EndIf,
            "define" => Directive::Define(word),
            "undef" => Directive::Undefine(word),
            _ => Directive::Other,
        }
    }
}

/// The lines of a source whose line ends are `\n`.
pub(super) fn split(mut source: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut number = 1;
    while !source.is_empty() {
        let mut code = String::new();
        let mut rest = source;
        while !rest.is_empty() && !rest.starts_with('\n') {
            let (token, after) = rest.split_at(token_length(rest));
            let is_comment = token.starts_with("//") || token.starts_with("/*");
            if token != "\\\n" {
                code += if is_comment { " " } else { token };
            }
            rest = after;
        }
        let text = &source[..source.len() - rest.len()];
        lines.push(Line { number, text, code });
        number += 1 + text.matches('\n').count();
        source = rest.strip_prefix('\n').unwrap_or(rest);
    }
    lines
}

/// The macro of an include guard, if one holds all the code.
pub(super) fn guard<'a>(lines: &'a [Line]) -> Option<&'a str> {
    let code = lines.iter().filter(|line| !line.code.trim().is_empty());
    let mut directives = code.map(Line::directive).filter(|one| *one != Directive::PragmaOnce);
    let Directive::If { unless: Some(name) } = directives.next()? else { return None };
    if directives.next()? != Directive::Define(name) {
        return None;
    }
    let mut depth = 1;
    while depth > 0 {
        match directives.next()? {
            Directive::If { .. } => depth += 1,
            Directive::Else if depth == 1 => return None,
            Directive::EndIf => depth -= 1,
            _ => {}
        }
    }
    directives.next().is_none().then_some(name)
}

/// The length of the comment, literal, word or other character that `text` starts with.
fn token_length(text: &str) -> usize {
    let through = |start: usize, end: &str| {
        text[start..].find(end).map_or(text.len(), |found| start + found + end.len())
    };
    let (word, rest) = text.split_at(word_length(text));
    match text.as_bytes() {
        [b'\\', b'\n', ..] => 2,
        [b'/', b'*', ..] => through(2, "*/"),
        [b'/', b'/', ..] => {
            let mut ends = text.match_indices('\n').map(|(end, _)| end);
            ends.find(|&end| !text[..end].ends_with('\\')).unwrap_or(text.len())
        }
        [quote @ (b'"' | b'\''), ..] => literal_length(text.as_bytes(), *quote),
        // The apostrophe in `1'000` opens nothing.
        [b'0'..=b'9', ..] => {
            text.find(|mark| !is_in_word(mark) && mark != '\'').unwrap_or(text.len())
        }
        _ if matches!(word, "R" | "LR" | "uR" | "UR" | "u8R") && rest.starts_with('"') => {
            let delimiter = rest[1..].split('(').next().unwrap_or_default();
            through(word.len(), &format!("){delimiter}\""))
        }
        _ => word.len().max(text.chars().next().map_or(0, char::len_utf8)),
    }
}

/// A quote that is not closed, as in `#error don't`, ends with its line.
fn literal_length(bytes: &[u8], quote: u8) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' => return at,
            b'\\' => at += 2,
            _ if byte == quote => return at + 1,
            _ => at += 1,
        }
    }
    bytes.len()
}

fn word_length(text: &str) -> usize {
    text.find(|mark| !is_in_word(mark)).unwrap_or(text.len())
}

fn is_in_word(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_include_is_no_part_of_a_comment_or_a_string() {
        for (before, is_directive) in [
            ("/* a */ ", true),
            ("f(\"/*\", '\"', \"\\\"/*\");\n", true),
            ("#error don't\n", true),
            ("// /*\n", true),
            ("R\"(\")\";\n", true),
            ("n = 1'000; /*\n", false),
            ("// a \\\n", false),
            ("#define A \\\n", false),
            ("u8R\"x()\"\n", false),
            ("int a; ", false),
        ] {
            let source = format!("{before}# include \\\n\"a.h\" // b");
            let include = Directive::Include { name: "a.h", is_quoted: true };
            let is_found = split(&source).iter().any(|line| line.directive() == include);
            assert_eq!(is_found, is_directive, "{before}");
        }
    }

    #[test]
    fn a_guard_holds_the_whole_file() {
        for (source, expected) in [
            ("// a\n#ifndef A\n#define A 1\n#if B\n#else\n#endif\n#endif // A\n", Some("A")),
            ("#if !defined(A)\n#define A\n#endif", Some("A")),
            ("#if !defined(A) && B\n#define A\n#endif", None),
            ("#ifndef A\n#define A\n#else\n#endif", None),
            ("#ifndef A\n#define A\n#endif\nint a;", None),
        ] {
            assert_eq!(guard(&split(source)), expected, "{source}");
        }
    }
}
