//! What a run printed, as the body of an insta snapshot file.
//!
//! The body is stdout, line for line. Lines that start with `===` say everything else:
//!
//! ```text
//! === "a\r"                  a line that a text file would not keep, or that starts with ===
//! === no newline at end
//! === cut: 70000 bytes, sha256 …, as compared …
//! === stderr                 the lines below are stderr
//! === exit status 1
//! === end                    keeps the blank space above it, which insta would trim
//! ```
//!
//! So outputs that differ have bodies that differ, and stdout can be read back.
//!
//! The header of a `.gen` case's snapshot also holds a digest of the input, since no file does.
//!
//! insta parses the files and `cargo insta` reviews them, but they are compared and written here.
//! insta's assertion forgives a leading blank line, obeys environment variables that force a pass,
//! writes in place, and lists the whole folder each time, which is quadratic.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use anyhow::{anyhow, bail, Context, Result};
use grid_judge::problem::Comparison;
use grid_judge::process::{Ending, Outcome};
use grid_judge::text;
use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::workspace::SnapshotScope;

/// insta wants the test that a snapshot comes from.
const SOURCE: &str = "testdata/snapshots.rs";
/// The start of the header's description, which insta keeps and shows in its review.
const GENERATED_INPUT: &str = "generated input ";
const MARK: &str = "=== ";
const NO_NEWLINE: &str = "no newline at end";
const ONLY_INPUT: &str = "=== only the input is recorded";
const EXIT_STATUS: &str = "exit status";
const AS_COMPARED: &str = ", as compared ";

/// An output longer than either of these is cut.
const MOST_LINES: usize = 200;
const MOST_BYTES: usize = 16 << 10;
/// A cut output keeps no more than these.
const KEPT_LINES: usize = 20;
const KEPT_BYTES: usize = 2 << 10;

pub(crate) struct Snapshot {
    body: String,
    /// The digest of a generated input, if it is known.
    pub(super) input: Option<String>,
}

/// What a snapshot knows of stdout.
pub(super) enum Stdout<'a> {
    Whole(Vec<u8>),
    /// The [`fingerprint`] of an output too long to keep.
    Cut(&'a str),
}

impl Snapshot {
    pub(crate) fn of(outcome: &Outcome, comparison: Comparison) -> Self {
        let mut body = render(&outcome.stdout, comparison);
        if !outcome.stderr.is_empty() {
            body += &format!("{MARK}stderr\n{}", render(&outcome.stderr, Comparison::Exact));
        }
        match outcome.ending {
            Ending::Exited(status) if status != 0 => {
                body += &format!("{MARK}{EXIT_STATUS} {status}\n");
            }
            _ => {}
        }
        Self::of_lines(body)
    }

    /// One that holds the digest of a generated input, and no output.
    pub(crate) fn of_input(file: &Path) -> Result<Self> {
        Ok(Self { body: ONLY_INPUT.into(), input: Some(input_digest(file)?) })
    }

    pub(super) fn has_output(&self) -> bool {
        self.body != ONLY_INPUT
    }

    /// Takes lines that each end with a newline.
    fn of_lines(mut body: String) -> Self {
        if body.len() > body.trim_end().len() + 1 || body == "\n" {
            body += &format!("{MARK}end");
        }
        body.truncate(body.trim_end().len());
        Self { body, input: None }
    }

    /// What is left of it for a problem that keeps only `scope`.
    pub(super) fn within(self, scope: SnapshotScope) -> Self {
        let is_stderr = |line: &&str| line.strip_prefix(MARK) == Some("stderr");
        if scope == SnapshotScope::All || !self.body.lines().any(|line| is_stderr(&line)) {
            return self;
        }
        let stdout = self.body.lines().take_while(|line| !is_stderr(line));
        let status_mark = format!("{MARK}{EXIT_STATUS}");
        let status = self.body.lines().filter(|line| line.starts_with(&status_mark));
        let lines = stdout.chain(status).map(|line| format!("{line}\n")).collect();
        Self { input: self.input, ..Self::of_lines(lines) }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        // insta would take a file with no header, or half of one, for an empty snapshot.
        let file = fs_err::read(path)?;
        if !file.starts_with(b"---") || without_header(&file).len() == file.len() {
            bail!("it has no header between two lines `---`");
        }
        let snapshot = insta::Snapshot::from_file(path).map_err(|error| anyhow!("{error}"))?;
        let body = snapshot.as_text().context("it is not text")?.to_string();
        Ok(Self { body, input: recorded_input(&file) })
    }

    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        let mut header = format!("source: {SOURCE}\n");
        if let Some(digest) = &self.input {
            header += &format!("description: {GENERATED_INPUT}{digest}\n");
        }
        Ok(grid_cli::write_whole(path, format!("---\n{header}---\n{}\n", self.body))?)
    }

    /// Whether the two are known to come from different inputs.
    pub(super) fn has_other_input_than(&self, other: &Self) -> bool {
        self.input.is_some() && other.input.is_some() && self.input != other.input
    }

    pub(crate) fn body(&self) -> &str {
        &self.body
    }

    pub(super) fn stdout(&self) -> Result<Stdout<'_>> {
        let mut stdout = Vec::new();
        for line in self.body.lines() {
            let Some(note) = line.strip_prefix(MARK) else {
                writeln!(stdout, "{line}")?;
                continue;
            };
            if let Some(quoted) = note.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                stdout.extend(unescape(quoted).with_context(|| format!("bad escape in {line}"))?);
                stdout.push(b'\n');
            } else if note == NO_NEWLINE {
                stdout.pop();
            } else if let Some((_, fingerprint)) = note.split_once(AS_COMPARED) {
                return Ok(Stdout::Cut(fingerprint));
            } else {
                break;
            }
        }
        Ok(Stdout::Whole(stdout))
    }
}

/// The part of a snapshot file below its header.
pub(crate) fn without_header(file: &[u8]) -> &[u8] {
    let mut end = 0;
    let mut rules = 0;
    for line in lines(file) {
        end += line.len();
        if line.trim_ascii_end() == b"---" {
            rules += 1;
        }
        if rules == 2 {
            return &file[end..];
        }
    }
    file
}

/// The digest of the generated input in a snapshot file's header.
pub(crate) fn recorded_input(file: &[u8]) -> Option<String> {
    let header = str::from_utf8(&file[..file.len() - without_header(file).len()]).ok()?;
    let (_, rest) = header.split_once(GENERATED_INPUT)?;
    Some(rest.chars().take_while(char::is_ascii_hexdigit).collect())
}

/// A digest of an input. It leaves out carriage returns, which generators print on Windows.
pub(super) fn input_digest(path: &Path) -> Result<String> {
    let mut hasher = Sha256::new();
    let mut input = BufReader::with_capacity(1 << 16, fs_err::File::open(path)?);
    loop {
        let chunk = input.fill_buf()?;
        if chunk.is_empty() {
            return Ok(hex::encode(&hasher.finalize()[..8]));
        }
        for piece in BufRead::split(chunk, b'\r') {
            hasher.update(piece?);
        }
        let length = chunk.len();
        input.consume(length);
    }
}

/// A digest that is equal for outputs which differ only in white space that `comparison` forgives.
pub(super) fn fingerprint(output: &[u8], comparison: Comparison) -> String {
    let mut canonical = Vec::new();
    comparison.write_canonical(output, &mut canonical).expect("a vector takes any bytes");
    hex::encode(&Sha256::digest(canonical)[..8])
}

fn render(output: &[u8], comparison: Comparison) -> String {
    if output.len() <= MOST_BYTES && lines(output).count() <= MOST_LINES {
        let mut rendered = lines(output).map(render_line).join("");
        if output.last().is_some_and(|&byte| byte != b'\n') {
            rendered += &format!("{MARK}{NO_NEWLINE}\n");
        }
        return rendered;
    }
    let first_lines: usize = lines(output).take(KEPT_LINES).map(<[u8]>::len).sum();
    let mut kept = &output[..first_lines.min(KEPT_BYTES)];
    if let Some(last_newline) = kept.iter().rposition(|&byte| byte == b'\n') {
        kept = &kept[..=last_newline];
    }
    format!(
        "{}{MARK}cut: {} bytes, sha256 {}{AS_COMPARED}{}\n",
        lines(kept).map(render_line).join(""),
        output.len(),
        hex::encode(Sha256::digest(output)),
        fingerprint(output, comparison),
    )
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

fn render_line(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    match str::from_utf8(line) {
        Ok(text)
            if !text.starts_with(MARK) && !text.contains(|c| c != '\t' && text::is_hidden(c)) =>
        {
            format!("{text}\n")
        }
        _ => format!("{MARK}\"{}\"\n", line.escape_ascii()),
    }
}

/// Undoes `escape_ascii`.
fn unescape(text: &str) -> Option<Vec<u8>> {
    let literal: syn::LitByteStr = syn::parse_str(&format!("b\"{text}\"")).ok()?;
    Some(literal.value())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(stdout: &[u8], stderr: &[u8], status: i32) -> Snapshot {
        let (stdout, stderr, usage) = (stdout.into(), stderr.into(), Default::default());
        let outcome = Outcome { ending: Ending::Exited(status), usage, stdout, stderr };
        Snapshot::of(&outcome, Comparison::Lines)
    }

    #[test]
    fn any_short_output_comes_back_from_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("case.snap");
        let pieces: [&[u8]; 9] = [
            b"",
            b"\n",
            b"1",
            b" ",
            b"\r",
            b"---\n",
            b"=== stderr",
            b"\xff\\x\"\t",
            "가\u{a0}".as_bytes(),
        ];
        for pieces in [pieces; 3].into_iter().multi_cartesian_product() {
            for stderr in [&b""[..], b"note\n"] {
                let stdout = pieces.concat();
                let snapshot = of(&stdout, stderr, 0);
                snapshot.write(&path).unwrap();
                assert_eq!(Snapshot::read(&path).unwrap().body, snapshot.body);
                assert!(matches!(snapshot.stdout(), Ok(Stdout::Whole(back)) if back == stdout));
            }
        }
    }

    #[test]
    fn an_inputs_digest_is_the_same_with_either_line_end() {
        let folder = tempfile::tempdir().unwrap();
        let digest = |input: &str| {
            std::fs::write(folder.path().join("1.in"), input).unwrap();
            input_digest(&folder.path().join("1.in")).unwrap()
        };
        assert_eq!(digest(&"a".repeat(1_000_000)), "cdc76e5c9914fb92");
        assert_eq!(digest(&"1 2\r\n".repeat(50_000)), digest(&"1 2\n".repeat(50_000)));
    }

    #[test]
    fn stderr_and_status_appear_when_they_say_something() {
        assert_eq!(of(b"19\n", b"", 0).body, "19");
        assert_eq!(of(b"", b"bad\n", 1).body, "=== stderr\nbad\n=== exit status 1");
    }

    #[test]
    fn leaving_out_stderr_is_the_same_as_never_printing_it() {
        for stdout in ["", "\n", "1", "1\n", "1 \n", "1\n\n", "=== stderr\n"].map(str::as_bytes) {
            for (stderr, status) in [("note\n\n", 0), ("=== exit status 2\n", 1), ("", 0)] {
                let kept = of(stdout, stderr.as_bytes(), status).within(SnapshotScope::Stdout);
                assert_eq!(kept.body, of(stdout, b"", status).body);
            }
        }
    }

    #[test]
    fn a_long_output_keeps_its_start_length_and_digest() {
        // The digest is the million-a test vector of FIPS 180-2.
        let body = of(&[b'a'; 1_000_000], b"", 0).body;
        assert!(body.len() < KEPT_BYTES + 200);
        assert!(body.contains("a\n=== cut: 1000000 bytes, sha256 cdc76e5c9914fb9281a1c7e284d73e67"));
    }
}
