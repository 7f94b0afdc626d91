//! The files that a new workspace starts with, and a new problem in each language.

use std::path::Path;

use anyhow::Result;

/// A file's name, and its text with a `{{key}}` for each thing to fill in.
#[derive(Clone, Copy)]
pub(super) struct Template {
    pub(super) path: &'static str,
    text: &'static str,
}

macro_rules! template {
    ($file:literal) => {
        template!($file, $file)
    };
    ($file:literal, $path:literal) => {
        Template { path: $path, text: include_str!(concat!("template/", $file, ".in")) }
    };
}

pub(super) const README: Template = template!("README.md");

/// A new workspace, apart from its problem.
pub(super) const WORKSPACE: [Template; 9] = [
    template!("workspace/Cargo.toml", "Cargo.toml"),
    template!("workspace/README.md", "README.md"),
    template!("workspace/config.toml", ".cargo/config.toml"),
    template!("workspace/gitattributes", ".gitattributes"),
    template!("workspace/gitignore", ".gitignore"),
    template!("workspace/verify.yml", ".github/workflows/verify.yml"),
    template!("workspace/xtask.toml", "xtask/Cargo.toml"),
    template!("workspace/xtask.rs", "xtask/src/main.rs"),
    Template {
        path: "crates/.gitkeep",
        text: "Cargo refuses the pattern crates/* if it matches nothing. It matches this file.\n",
    },
];

/// The solved problem of a new workspace. Its generator is the starter.
pub(super) const EXAMPLE: [Template; 7] = [
    template!("Cargo.toml", "crates/example/Cargo.toml"),
    template!("example/README.md", "crates/example/README.md"),
    template!("example/main.rs", "crates/example/src/main.rs"),
    template!("example/reference.rs", "crates/example/examples/example-reference.rs"),
    template!("generator.rs", "crates/example/examples/example-generator.rs"),
    Template { path: "testdata/example/samples/1.in", text: "5\n2 -3 4 -1 2\n" },
    Template { path: "testdata/example/samples/1.out", text: "5\n" },
];

/// The language of a solution. Rust makes a crate, and any other a folder in `testdata/` alone.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Language {
    Rust,
    C,
    Cpp,
    Java,
    Python,
    Javascript,
    Go,
    Kotlin,
}

impl Language {
    pub(super) fn manifest(self) -> Template {
        match self {
            Self::Rust => template!("Cargo.toml"),
            _ => template!("problem.toml"),
        }
    }

    pub(super) fn solver(self) -> Template {
        match self {
            Self::Rust => template!("main.rs", "src/main.rs"),
            Self::C => template!("main.c"),
            Self::Cpp => template!("main.cpp"),
            Self::Java => template!("Main.java"),
            Self::Python => template!("main.py"),
            Self::Javascript => template!("main.js"),
            Self::Go => template!("main.go"),
            Self::Kotlin => template!("main.kt"),
        }
    }

    pub(super) fn interactor(self) -> Template {
        match self {
            Self::Rust => template!("interactor.rs", "examples/{{name}}-interactor.rs"),
            Self::C | Self::Cpp => template!("interactor.cpp"),
            _ => template!("interactor.py"),
        }
    }

    pub(super) fn generator(self) -> Template {
        match self {
            Self::Rust => template!("generator.rs", "examples/{{name}}-generator.rs"),
            Self::C | Self::Cpp => template!("generator.cpp"),
            _ => template!("generator.py"),
        }
    }

    pub(super) fn reference(self) -> Template {
        match self {
            Self::Rust => template!("reference.rs", "examples/{{name}}-reference.rs"),
            Self::C | Self::Cpp => template!("reference.cpp"),
            _ => template!("reference.py"),
        }
    }
}

/// What each key stands for.
pub(super) type Values = [(&'static str, String)];

impl Template {
    /// The path, filled in.
    pub(super) fn path(self, values: &Values) -> String {
        fill(self.path, values).unwrap_or_default()
    }

    /// Writes the file in `folder`. A line whose key has no value is left out.
    pub(super) fn write(self, folder: &Path, values: &Values) -> Result<()> {
        let lines = self.text.split_inclusive('\n').filter_map(|line| fill(line, values));
        Ok(grid_cli::write_whole(&folder.join(self.path(values)), String::from_iter(lines))?)
    }
}

/// Replaces each `{{key}}` in one pass, so that a title cannot bring in a key of its own.
fn fill(line: &str, values: &Values) -> Option<String> {
    let mut pieces = line.split("{{");
    let mut filled = pieces.next()?.to_owned();
    for piece in pieces {
        let (key, rest) = piece.split_once("}}")?;
        // With a space, it is an expression of GitHub's.
        if key.starts_with(' ') {
            filled = filled + "{{" + piece;
            continue;
        }
        let (_, value) = values.iter().find(|(known, _)| *known == key)?;
        filled += value;
        filled += rest;
    }
    Some(filled)
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn every_language_of_the_judge_has_a_starter() {
        for language in grid_judge::language::Language::all() {
            let solver = Language::from_str(language.name(), false).unwrap().solver();
            let found = grid_judge::language::Language::of(Path::new(solver.path));
            assert_eq!(found.map(|found| found.name()), Some(language.name()));
        }
    }
}
