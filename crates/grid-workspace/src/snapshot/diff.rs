//! The difference between two outputs, safe to print.

use grid_judge::text::{head, lines, visible};

/// A unified diff, made visible, trailing spaces too.
pub(crate) struct Diff {
    pub(crate) lines: String,
    /// Whether lines, or the end of a long one, are left out.
    pub(crate) is_cut: bool,
}

/// The difference between two texts, cut to `count` lines.
pub(crate) fn diff(old: &[u8], new: &[u8], count: usize) -> Diff {
    let shown = |line: &[u8]| match line.strip_suffix(b" ") {
        Some(start) => visible(start) + "\\x20\n",
        None => visible(line) + "\n",
    };
    let exact = |bytes| lines(bytes).map(shown).collect::<String>();
    let (before, after) = (exact(old), exact(new));
    let diff = similar::TextDiff::configure()
        .timeout(std::time::Duration::from_secs(2))
        .diff_lines(&before, &after);
    let whole = diff.unified_diff().context_radius(2).to_string();
    let lines = head(whole.as_bytes(), count);
    Diff { is_cut: lines != whole.trim_end_matches('\n'), lines }
}
