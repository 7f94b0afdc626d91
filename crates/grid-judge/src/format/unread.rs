//! Settings that are not read: another judge's, or those of a package that the folder lies in.
//!
//! They may hold a checker, a tolerance or a limit, without which verdicts would be false. So the
//! folder is refused, unless the caller has a replacement for each thing that they mention.

use std::path::Path;

use anyhow::{bail, Result};
use itertools::Itertools;

use super::{kattis, MANIFESTS};
use crate::files::shown;

pub(super) const POLYGON_FILE: &str = "problem.xml";

/// The files of Polygon, DMOJ, CMS, UOJ, DOMjudge and their like.
const FOREIGN_FILES: [&str; 8] = [
    POLYGON_FILE,
    "init.yml",
    "task.yaml",
    "problem.conf",
    "domjudge-problem.ini",
    "problem.yml",
    "problem.json",
    "problem.cfg",
];

/// Those of Hydro, Sinol, SYZOJ and QDUOJ. Such names count only in the folder itself.
const COMMON_FILES: [&str; 5] = ["config.yaml", "config.yml", "config.json", "data.yml", "info"];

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
}

impl Override {
    /// Every one, for a caller that wants only the cases.
    pub const ALL: [Self; 4] =
        [Self::Comparison, Self::Interactor, Self::TimeLimit, Self::MemoryLimit];

    /// How manifests speak of it, in lowercase and without `-`, `_`, quotes or spaces.
    fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::Comparison => {
                &["checker", "compar", "spj", "judge:", "grader", "validat", "toleran", "precision"]
            }
            Self::Interactor => &["interactor", "interactive", "communication"],
            Self::TimeLimit => &["timelimit", "\ntime:"],
            Self::MemoryLimit => &["memorylimit", "\nmemory:"],
        }
    }

    fn flag(self) -> &'static str {
        match self {
            Self::Comparison => "--compare or --checker",
            Self::Interactor => "--interactor",
            Self::TimeLimit => "--time-limit",
            Self::MemoryLimit => "--memory-limit",
        }
    }
}

/// Refuses a folder with no manifest of its own, if there are settings in it or just above it.
pub(super) fn refuse(folder: &Path, overrides: &[Override]) -> Result<()> {
    let mut files = Vec::from_iter(COMMON_FILES.map(|name| folder.join(name)));
    for above in folder.ancestors().take(1 + MAX_HEIGHT) {
        files.extend(FOREIGN_FILES.iter().chain(&MANIFESTS).map(|name| above.join(name)));
    }
    for file in files.iter().filter(|file| file.is_file()) {
        let mut missing = mentioned_in(file)?;
        missing.retain(|wanted| !overrides.contains(wanted));
        if missing.is_empty() {
            continue;
        }
        let flags = missing.iter().map(|wanted| wanted.flag()).join(", and ");
        let other_way = match file.parent() {
            Some(package) if MANIFESTS.iter().any(|name| file.ends_with(name)) => {
                format!("give the folder {}, and choose cases with --case", shown(package))
            }
            _ => format!("write them in {}", shown(&folder.join(super::settings::FILE_NAME))),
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
    let text = text.replace(['-', '_', '"', '\'', ' ', '\t'], "");
    let is_mentioned =
        |setting: &Override| setting.keywords().iter().any(|word| text.contains(word));
    let mut mentioned = Vec::from_iter(Override::ALL.into_iter().filter(is_mentioned));

    // Every judge has a comparison of its own, where a problem names none.
    let is_other_judges = !file.ends_with(super::settings::FILE_NAME) && !mentioned.is_empty();
    let has_default = is_other_judges || file.ends_with(kattis::FILE_NAME);
    let is_decided =
        [Override::Comparison, Override::Interactor].iter().any(|way| mentioned.contains(way));
    if has_default && !is_decided {
        mentioned.insert(0, Override::Comparison);
    }
    Ok(mentioned)
}
