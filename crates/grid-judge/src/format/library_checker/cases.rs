//! Making a Library Checker problem's cases, each checked against `hash.json`. A file from an
//! earlier run that still has the right digest is kept.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use fs_err as fs;
use rayon::prelude::*;
use serde::Deserialize;

use crate::files::{self, digest, shown};
use crate::format::tree;
use crate::problem::{Case, Package, Role};
use crate::process::{Input, Program, Run};
use crate::{language, Scratch};

/// A generator in `gen/`, or examples `NAME_00.in` and so on if its name is `NAME.in`.
#[derive(Deserialize)]
pub(super) struct TestKeys {
    name: PathBuf,
    number: u16,
}

struct CaseMaker<'a> {
    package: &'a Package,
    scratch: &'a Scratch,
    hash_file: &'a Path,
    /// The SHA-256 of each file, by its name.
    digests: HashMap<String, String>,
}

pub(super) fn generate(
    tests: &[TestKeys],
    package: &Package,
    hash_file: &Path,
    scratch: &Scratch,
) -> Result<Vec<Case>> {
    let digests = serde_json::from_str(&files::read_text(hash_file)?);
    let digests = digests.with_context(|| shown(hash_file))?;
    let maker = CaseMaker { package, scratch, hash_file, digests };
    let cases: Vec<_> = tests.par_iter().map(|test| maker.inputs(test)).collect::<Result<_>>()?;
    let cases = cases.concat();
    maker.answers(&cases)?;
    Ok(cases)
}

impl CaseMaker<'_> {
    fn inputs(&self, test: &TestKeys) -> Result<Vec<Case>> {
        let folder = &self.package.folder;
        let source = folder.join("gen").join(&test.name);
        let stem = test.name.file_stem().unwrap_or_default().to_string_lossy();
        let mut generator = None;
        let mut cases = Vec::new();
        for seed in 0..test.number {
            let name = format!("{stem}_{seed:02}");
            let input = folder.join(format!("in/{name}.in"));
            cases.push(Case::new(&name, &input, Some(folder.join(format!("out/{name}.out")))));
            if self.is_right(&input)? {
                continue;
            }
            if source.extension().is_some_and(|extension| extension == "in") {
                let example = source.with_file_name(format!("{name}.in"));
                tree::require_inside(&example, folder)?;
                self.make(&input, |draft| Ok(fs::copy(&example, draft).map(drop)?))?;
                continue;
            }
            let program = match &generator {
                Some(program) => program,
                None => generator.insert(self.build(&source)?),
            };
            self.run(Run::new(program).arguments([seed.to_string()]), &source, &input)?;
        }
        Ok(cases)
    }

    fn answers(&self, cases: &[Case]) -> Result<()> {
        let mut missing = Vec::new();
        for case in cases {
            let answer = case.answer.as_ref().context("a case has no answer")?;
            if !self.is_right(answer)? {
                missing.push((&case.file, answer));
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let source = self.package.problem.source_path(Role::Reference).context("no solution")?;
        let correct = self.build(source)?;
        missing.par_iter().try_for_each(|(input, answer)| {
            self.run(Run::new(&correct).input(Input::File(input)), source, answer)
        })
    }

    fn build(&self, source: &Path) -> Result<Program> {
        tree::require_inside(source, &self.package.folder)?;
        language::build(source, &self.package.problem.build, self.scratch)
    }

    /// Keeps what a program prints as the file at `path`.
    fn run(&self, run: Run, source: &Path, path: &Path) -> Result<()> {
        self.make(path, |draft| {
            run.stdout_to(draft).finish()?.require_success(&shown(source))?;
            // A program on Windows ends its lines with CRLF, and the digests are of LF.
            if cfg!(windows) {
                let mut bytes = fs::read(draft)?;
                bytes.retain(|&byte| byte != b'\r');
                fs::write(draft, bytes)?;
            }
            Ok(())
        })
    }

    /// Lets `fill` write a draft, which becomes the file at `path` only if its digest is right.
    fn make(&self, path: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        grid_cli::write_with(path, |draft| {
            fill(draft)?;
            ensure!(
                digest(draft)? == self.expected_digest(path)?,
                "{}, as it is generated here, does not match {}",
                tree::name_of(path),
                shown(self.hash_file)
            );
            Ok(())
        })
    }

    fn is_right(&self, path: &Path) -> Result<bool> {
        let expected = self.expected_digest(path)?;
        Ok(path.exists() && digest(path)? == expected)
    }

    fn expected_digest(&self, path: &Path) -> Result<&str> {
        let name = tree::name_of(path);
        let digest = self.digests.get(&name).map(String::as_str);
        digest.with_context(|| format!("{} has no digest of {name}", shown(self.hash_file)))
    }
}
