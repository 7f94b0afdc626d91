//! `--save`: the files that a counterexample goes to.
//!
//! Any bytes can be an input, so such a file is known by a receipt in the scratch folder.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use grid_cli::{Kind, OutputFile};

use crate::files::{self, shown};
use crate::Scratch;

pub(super) struct Save {
    input: OutputFile,
    /// A device has no file beside it.
    answer: Option<OutputFile>,
    scratch: Scratch,
}

impl Save {
    /// Refuses to replace what a file in `cases_folder` holds, or what `--save` did not write.
    pub(super) fn new(
        path: &Path,
        has_answer: bool,
        cases_folder: &Path,
        scratch: &Scratch,
    ) -> Result<Self> {
        let output_file = |path: &Path| {
            let is_case = files::resolved(path).starts_with(cases_folder);
            ensure!(
                !is_case || path.metadata().map_or(true, |found| found.len() == 0),
                "{} exists already; give --save another name",
                shown(path)
            );
            let (file, scratch) = (path.to_owned(), scratch.clone());
            let is_ours = move |_: &str| receipt(&file, &scratch).is_ok_and(|found| found.exists());
            Ok(OutputFile::new(path, Kind::new("a file that --save wrote", is_ours))?)
        };
        let input = output_file(path)?;
        let answer_path = path.with_extension("out");
        let mut answer = None;
        if input.is_file() && has_answer {
            let answer = answer.insert(output_file(&answer_path)?);
            ensure!(
                !answer.collides_with(&input),
                "{} leads to the same file",
                shown(&answer_path)
            );
        } else {
            // It would pass for the new input's answer.
            let shown = shown(&answer_path);
            ensure!(!answer_path.exists(), "{shown} exists already; give --save another name");
        }
        Ok(Self { input, answer, scratch: scratch.clone() })
    }

    /// Gives the paths that were written, the input's first.
    pub(super) fn write(&self, input: &[u8], answer: Option<&[u8]>) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for (file, contents) in self.answer.iter().zip(answer).chain([(&self.input, input)]) {
            file.write(contents)?;
            if self.input.is_file() {
                grid_cli::write_whole(&receipt(file.path(), &self.scratch)?, "")?;
            }
            paths.insert(0, file.path().to_owned());
        }
        Ok(paths)
    }
}

/// The empty file whose presence says that `--save` wrote what is now at `path`.
fn receipt(path: &Path, scratch: &Scratch) -> Result<PathBuf> {
    let place = files::tag(files::resolved(path));
    Ok(scratch.join(format!("stress/saved/{place}-{}", files::digest(path)?)))
}
