//! Settings that are not read: another judge's, or those of a package that the folder lies in.
//!
//! They may hold a checker, a tolerance or a limit, without which verdicts would be false. So the
//! folder is refused, unless the caller has a replacement for each thing that they mention.

use std::path::Path;

use anyhow::{bail, Result};
use itertools::Itertools;

use super::manifest;
use crate::files::shown;
use crate::problem::Package;

/// The files of DMOJ, CMS, UOJ, DOMjudge and their like.
const FOREIGN_FILES: [&str; 7] = [
    "init.yml",
    "task.yaml",
    "problem.conf",
    manifest::DOMJUDGE,
    "problem.yml",
    "problem.json",
    "problem.cfg",
];

/// Those of Hydro, Sinol, SYZOJ and QDUOJ. Such names count only around the cases.
const COMMON_FILES: [&str; 5] = ["config.yaml", "config.yml", "config.json", "data.yml", "info"];

/// The ends of the keys that name a file in place of a stream.
const FILE_KEYS: [&str; 5] = ["putfile=", "put=", "\ninfile:", "\noutfile:", "\nfilename:"];

/// How many folders above the cases a package's settings may lie.
const MAX_HEIGHT: usize = 3;

/// Something that decides verdicts, and that a caller may set by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Override {
    /// A comparison or a checker.
    Comparison,
    /// An interactor.
    Interactor,
    /// The limit on time.
    TimeLimit,
    /// The limit on memory.
    MemoryLimit,
    /// Files in place of stdin and stdout.
    Files,
    /// The answers that are missing, which the caller is about to write.
    Answers,
}

impl Override {
    /// Every one, for a caller that wants only the cases.
    pub const ALL: [Self; 6] = [
        Self::Comparison,
        Self::Interactor,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::Files,
        Self::Answers,
    ];

    /// Whether a manifest speaks of it. `text` is in lowercase, without `-`, `_` or spaces.
    fn is_in(self, text: &str) -> bool {
        let unquoted = text.replace('"', "");
        let has_any = |words: &[&str]| words.iter().any(|word| unquoted.contains(word));
        // Polygon has these keys for streams too, with an empty name.
        let names_file = |key| {
            let mut values =
                text.split(key).skip(1).map(|rest| rest.strip_prefix('"').unwrap_or(rest));
            values
                .any(|value| value.starts_with(char::is_alphanumeric) && !value.starts_with("std"))
        };
        match self {
            Self::Comparison => {
                has_any(&["checker", "compar", "spj", "judge:", "grader", "validat", "toleran"])
            }
            Self::Interactor => has_any(&["interactor", "interactive", "communication"]),
            Self::TimeLimit => has_any(&["timelimit", "\ntime:"]),
            Self::MemoryLimit => has_any(&["memorylimit", "\nmemory:"]),
            Self::Files => FILE_KEYS.into_iter().any(names_file),
            Self::Answers => false,
        }
    }

    fn flag(self) -> &'static str {
        match self {
            Self::Comparison => "--compare or --checker",
            Self::Interactor => "--interactor",
            Self::TimeLimit => "--time-limit",
            Self::MemoryLimit => "--memory-limit",
            Self::Files => "--files",
            Self::Answers => "--reference",
        }
    }
}

/// Refuses a folder with no manifest of its own, if there are settings around its cases.
pub(super) fn refuse(package: &Package, overrides: &[Override]) -> Result<()> {
    let folder = &package.folder;
    let around_cases = package.cases.iter().flat_map(|case| case.file.ancestors().skip(1));
    let inside = around_cases.filter(|around| around.starts_with(folder)).unique().collect_vec();
    let above = folder.ancestors().skip(1).take(MAX_HEIGHT);
    let mut files = Vec::new();
    for place in inside.iter().copied().chain(above) {
        files.extend(FOREIGN_FILES.iter().chain(&manifest::ALL).map(|name| place.join(name)));
    }
    files.extend(inside.iter().flat_map(|place| COMMON_FILES.map(|name| place.join(name))));

    for file in files.iter().filter(|file| file.is_file()) {
        let mut missing = mentioned_in(file)?;
        missing.retain(|wanted| !overrides.contains(wanted));
        if missing.is_empty() {
            continue;
        }
        let flags = missing.iter().map(|wanted| wanted.flag()).join(", and ");
        let other_way = match file.parent() {
            Some(package) if manifest::is_manifest(file) => {
                format!("give the folder {}, and choose cases with --case", shown(package))
            }
            _ => format!("write them in {}", shown(&folder.join(manifest::OWN))),
        };
        bail!(
            "{} is not read, and its settings decide verdicts; give {flags}; or {other_way}",
            shown(file)
        );
    }
    Ok(())
}

fn mentioned_in(file: &Path) -> Result<Vec<Override>> {
    let bytes = fs_err::read(file)?;
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let text = format!("\n{}", lines.format("\n")).to_lowercase();
    let text = text.replace(['-', '_', ' ', '\t'], "").replace('\'', "\"");
    let mut mentioned = Vec::from_iter(Override::ALL.into_iter().filter(|what| what.is_in(&text)));

    // Every judge has a comparison of its own, where a problem names none.
    let is_other_judges = !file.ends_with(manifest::OWN) && !mentioned.is_empty();
    let has_default = is_other_judges || file.ends_with(manifest::KATTIS);
    let is_decided =
        [Override::Comparison, Override::Interactor].iter().any(|way| mentioned.contains(way));
    if has_default && !is_decided {
        mentioned.insert(0, Override::Comparison);
    }
    Ok(mentioned)
}
