//! The kinds of output, and how a file of each is known.

use std::fmt;
use std::sync::Arc;

/// A kind of file that a program writes, and so may replace.
///
/// A file is known by what it holds. Its name says nothing: a slip can put any name after a flag.
#[derive(Clone)]
pub struct Kind {
    name: &'static str,
    matches: Arc<dyn Fn(&str) -> bool + Send + Sync>,
}

impl Kind {
    /// A kind that messages call `name`, such as `a bundle`. `matches` sees a file's first MiB.
    pub fn new(name: &'static str, matches: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Self { name, matches: Arc::new(matches) }
    }

    /// A picture in SVG.
    pub fn svg() -> Self {
        Self::new("an SVG", |start| root_element(start) == Some("svg"))
    }

    /// The judge's report in JUnit's XML.
    pub fn junit_report() -> Self {
        Self::new("a JUnit report", |start| {
            matches!(root_element(start), Some("testsuites" | "testsuite"))
        })
    }

    /// The judge's report in JSON, however it has been indented since.
    pub fn json_report() -> Self {
        Self::new("a JSON report", |start| {
            let marks = start.chars().filter(|mark| !mark.is_whitespace());
            let start: String = marks.take(32).collect();
            start.starts_with(r#"{"cases":[]"#) || start.starts_with(r#"{"cases":[{"problem":"#)
        })
    }

    pub(crate) fn matches(&self, start: &str) -> bool {
        (self.matches)(start)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The name of the first element of an XML document, past any declarations and comments.
fn root_element(mut text: &str) -> Option<&str> {
    loop {
        let tag = text.trim_start().strip_prefix('<')?;
        let end = match tag.as_bytes() {
            [b'!', b'-', b'-', ..] => "-->",
            [b'!' | b'?', ..] => ">",
            _ => return tag.split([' ', '\t', '\r', '\n', '/', '>']).next(),
        };
        text = tag.split_once(end)?.1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_is_known_by_its_root() {
        let svg = Kind::svg();
        assert!(svg.matches("<svg/>"));
        assert!(svg.matches("<?xml version=\"1.0\"?>\r\n<!-- a > b -->\n<!DOCTYPE svg>\n<svg\n>"));
        for other in ["<html><svg></svg></html>", "<svgs>", "print('<svg>')", "<!-- <svg>"] {
            assert!(!svg.matches(other), "{other}");
        }
        assert!(Kind::junit_report().matches("<?xml?>\n<testsuites name=\"verify\">"));
        assert!(!Kind::junit_report().matches("<?xml?>\n<problem name=\"testsuites\">"));
    }

    #[test]
    fn other_json_is_no_report() {
        let report = Kind::json_report();
        assert!(report.matches("{\n  \"cases\": [\n    {\n      \"problem\": \"a\""));
        assert!(report.matches("{\"cases\":[],\"errors\":[]}"));
        assert!(!report.matches("{\"cases\":[{\"input\":\"1 2\"}]}"));
        assert!(!report.matches("{\"name\":\"A. Sum\",\"tests\":[]}"));
    }
}
