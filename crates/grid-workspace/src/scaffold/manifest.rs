//! The keys of a new problem, for its `problem.toml` or its crate's manifest.

use std::path::Path;

use anyhow::{ensure, Result};
use grid_judge::files::{self, shown};
use grid_judge::format::settings::Settings;
use grid_judge::problem::Problem;
use grid_judge::text;
use itertools::Itertools;
use toml::Value;

use crate::import::Import;

/// Keys and their values, in the order in which they are written.
pub(super) struct Keys(Vec<(String, Value)>);

impl Keys {
    /// The title, the URL, the limits, and whatever else `import` says of its problem.
    pub(super) fn of(import: &Import, name: &str) -> Self {
        let statement = &import.statement;
        let title = statement.title.as_deref().unwrap_or(name).split_whitespace().join(" ");
        let time = match statement.time_limit_milliseconds.unwrap_or(2000) {
            milliseconds if milliseconds % 1000 == 0 => format!("{}s", milliseconds / 1000),
            milliseconds => format!("{milliseconds}ms"),
        };
        let mut keys = Self(Vec::new());
        keys.add("title", text::visible(title));
        if let Some(url) = &statement.url {
            keys.add("url", url.as_str());
        }
        keys.add("time-limit", time);
        keys.add("memory-limit", format!("{}M", statement.memory_limit_megabytes.unwrap_or(256)));
        keys.0.extend(import.settings.clone());
        keys
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(known, _)| known == key)
    }

    pub(super) fn add(&mut self, key: &str, value: impl Into<Value>) {
        self.0.push((key.to_owned(), value.into()));
    }

    /// The problem that the runner will read from these keys, or why it would refuse them.
    pub(super) fn problem(&self, name: &str) -> Result<Problem> {
        let settings: Settings = toml::Table::from_iter(self.0.clone()).try_into()?;
        let problem = settings.into_problem(name, Path::new(""))?;
        for file in problem.files.input.iter().chain(&problem.files.output) {
            // The name goes into a string in the starter, whatever its language.
            let is_plain = file.chars().all(|mark| mark.is_alphanumeric() || "._-".contains(mark));
            ensure!(is_plain, "{file:?} is not a plain name for a file, such as sort.in");
        }
        Ok(problem)
    }

    /// The keys as TOML, with no line end after the last.
    pub(super) fn lines(&self) -> String {
        let line = |(key, value): &(String, Value)| {
            let hint = match key.as_str() {
                "compare" => {
                    "# \"lines\", \"tokens\", \"exact\", { float = 1e-6 } or \"checker\".\n"
                }
                "snapshot" => {
                    "# Which outputs to keep: \"unanswered\", \"stdout\", \"all\" or \"none\".\n"
                }
                _ => "",
            };
            format!("{hint}{key} = {value}")
        };
        self.0.iter().map(line).join("\n")
    }
}

/// The lines of `[package]` that a new crate takes from the workspace at `root`. Cargo would refuse
/// the whole workspace for a crate that inherits what is not there.
pub(super) fn inherited(root: &Path) -> Result<String> {
    let path = root.join("Cargo.toml");
    let manifest: toml::Table = files::read_text(&path)?.parse()?;
    let has = |table: &str, key: &str| {
        let table = manifest.get("workspace").and_then(|workspace| workspace.get(table));
        table.is_some_and(|table| table.get(key).is_some())
    };
    ensure!(
        has("dependencies", "grid-core"),
        "a solution in Rust uses grid-core; add it to [workspace.dependencies] in {}, or give \
         --language",
        shown(&path)
    );
    let keys = ["version", "edition", "rust-version", "license"].into_iter();
    let shared = keys.filter(|key| has("package", key));
    let mut lines = shared.map(|key| format!("{key}.workspace = true")).collect_vec();
    if !has("package", "edition") {
        lines.push(r#"edition = "2021""#.to_owned());
    }
    Ok(lines.join("\n"))
}
