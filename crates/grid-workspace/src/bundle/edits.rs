//! Changes to a text, gathered by position and made all at once.

use std::ops::Range;
use std::slice::SliceIndex;

pub(super) struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub(super) fn original(&self, range: impl SliceIndex<str, Output = str>) -> &'a str {
        &self.text[range]
    }

    pub(super) fn replace(&mut self, range: Range<usize>, with: impl Into<String>) {
        self.changes.push((range, with.into()));
    }

    pub(super) fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Removes `range`, and its lines too if nothing else stands on them.
    pub(super) fn remove(&mut self, range: Range<usize>) {
        self.replace(self.whole_lines(&range).unwrap_or(range), "");
    }

    /// Removes an item with the comment lines right above it, and leaves no double gap.
    pub(super) fn remove_with_comments(&mut self, range: Range<usize>) {
        let Some(mut lines) = self.whole_lines(&range) else { return self.replace(range, "") };
        let above = self.text[..lines.start].split_inclusive('\n').rev();
        let comments = above.take_while(|line| line.trim_start().starts_with("// "));
        lines.start -= comments.map(str::len).sum::<usize>();
        let after = &self.text[lines.end..];
        let gap_follows = after.starts_with('\n') || after.trim().is_empty();
        if gap_follows && self.text[..lines.start].ends_with("\n\n") {
            lines.start -= 1;
        }
        self.replace(lines, "");
    }

    /// The text with every change made. One that lies within another is dropped.
    pub(super) fn apply(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let (mut result, mut done) = (String::new(), 0);
        for (range, with) in &self.changes {
            if range.end >= done {
                result += &self.text[done..range.start.max(done)];
                result += with;
                done = range.end;
            }
        }
        result + &self.text[done..]
    }

    fn whole_lines(&self, range: &Range<usize>) -> Option<Range<usize>> {
        let start = self.text[..range.start].rfind('\n').map_or(0, |newline| newline + 1);
        let rest = self.text[range.end..].split_inclusive('\n').next().unwrap_or("");
        let alone = self.text[start..range.start].trim().is_empty()
            && (rest.trim().is_empty() || rest.trim_start().starts_with("// "));
        alone.then_some(start..range.end + rest.len())
    }
}
