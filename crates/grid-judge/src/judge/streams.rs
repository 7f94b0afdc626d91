//! Giving a program its input and taking its output, through streams or the problem's files.

use std::path::Path;

use anyhow::{ensure, Result};
use fs_err as fs;

use super::{Judge, Purpose, Task};
use crate::problem::Files;
use crate::process::{DataFile, Ending, Input, Limits, Outcome, Program, Run, OUTPUT_LIMIT};
use crate::scratch::WorkFolder;

/// How a solver's files compare with what the problem asks for.
pub(super) enum FileUse {
    AsAsked,
    /// It did not write the output file of this name.
    Missing(String),
    /// It printed nothing, and wrote this file, which the problem does not ask for.
    Stray(String),
}

impl Judge<'_> {
    pub(super) fn run_solver(&self, task: Task, limits: Limits) -> Result<(Outcome, FileUse)> {
        let arguments = task.arguments.unwrap_or_default();
        if let Some(folder) = task.folder {
            let folder = self.solver.folder.as_deref().unwrap_or(folder);
            let solver = self.solver.clone().in_folder(folder);
            let run = self.run(&solver, limits).arguments(arguments).input(task.input);
            return Ok((run.finish()?, FileUse::AsAsked));
        }

        let work_folder = self.work_folder(task)?;
        let folder = work_folder.path();
        let files = &self.problem.files;
        let mut run = self.run(self.solver, limits).arguments(arguments);
        run = run.input(task.input).folder(folder);
        if let Some(name) = &files.input {
            save_input(task.input, &folder.join(name))?;
            if self.purpose != Purpose::Answering {
                run = run.input(Input::Empty);
            }
        }
        let mut outcome = run.finish()?;
        let is_written = self.take_output_file(folder, &mut outcome)?;
        let was_given_files =
            task.files.is_some() || files.input.is_some() || !self.solver.data_files.is_empty();
        let file_use = match &files.output {
            Some(name) if !is_written => FileUse::Missing(name.clone()),
            None if outcome.stdout.is_empty() && !was_given_files => {
                stray_file(folder).map_or(FileUse::AsAsked, FileUse::Stray)
            }
            _ => FileUse::AsAsked,
        };
        Ok((outcome, file_use))
    }

    /// A folder of its own keeps the solver from the cases, and from the files of other runs.
    pub(super) fn work_folder(&self, task: Task) -> Result<WorkFolder<'_>> {
        let uses_files = self.problem.files != Files::default() || task.files.is_some();
        ensure!(
            !uses_files || self.solver.folder.is_none(),
            "this problem uses files, which a command line would leave in the current folder; \
             give the solver as a source file or a program's path"
        );
        let work_folder = self.scratch.work_folder()?;
        if let Some(files) = task.files {
            for file in DataFile::all_in(files)? {
                file.copy_into(work_folder.path())?;
            }
        }
        Ok(work_folder)
    }

    /// What the reference answers. It may use the problem's files or the streams, as it likes.
    pub(crate) fn run_reference(
        &self,
        reference: &Program,
        input: Input,
        limits: Limits,
    ) -> Result<Vec<u8>> {
        let folder = self.scratch.temporary_folder()?;
        if let Some(name) = &self.problem.files.input {
            save_input(input, &folder.path().join(name))?;
        }
        let mut outcome =
            self.run(reference, limits).folder(folder.path()).input(input).finish()?;
        self.take_output_file(folder.path(), &mut outcome)?;
        Ok(outcome.require_success("the reference")?.stdout)
    }

    pub(super) fn run<'p>(&self, program: &'p Program, limits: Limits) -> Run<'p> {
        Run::new(program).limits(limits).output_limit(self.output_limit())
    }

    fn output_limit(&self) -> u64 {
        self.problem.output_limit.unwrap_or(OUTPUT_LIMIT)
    }

    /// Puts the output file in the place of stdout, and says whether there was one.
    fn take_output_file(&self, folder: &Path, outcome: &mut Outcome) -> Result<bool> {
        let Some(name) = &self.problem.files.output else { return Ok(false) };
        let path = folder.join(name);
        if !path.is_file() {
            return Ok(false);
        }
        if fs::metadata(&path)?.len() > self.output_limit() {
            outcome.ending = Ending::TooMuchOutput;
        } else {
            outcome.stdout = fs::read(path)?;
        }
        Ok(true)
    }
}

/// A file in a solver's folder that is named like an output.
fn stray_file(folder: &Path) -> Option<String> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    names.filter(|name| ["out", "ans"].iter().any(|word| name.to_lowercase().contains(word))).min()
}

/// Makes a file of `input`.
pub(super) fn save_input(input: Input, path: &Path) -> Result<()> {
    match input {
        Input::Empty => fs::write(path, "")?,
        Input::Bytes(bytes) => fs::write(path, bytes)?,
        Input::File(file) | Input::Pipe(file) => drop(fs::copy(file, path)?),
    }
    Ok(())
}
