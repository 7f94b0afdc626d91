//! A new problem, written in a staging folder and then moved in, so that a failure leaves nothing behind.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use fs_err as fs;
use grid_judge::files::shown;
use grid_judge::problem::{Problem, Role};
use grid_judge::text;
use itertools::Itertools;
use tempfile::TempDir;

use super::manifest::{self, Keys};
use super::name;
use super::starter::{Language, Template, README};
use crate::import::{self, Import, Stored};
use crate::workspace::Workspace;

pub(crate) struct Draft {
    pub(crate) name: String,
    /// What became of each imported case.
    pub(crate) stored: Vec<Stored>,
    language: Language,
    /// Where the manifest and the solution are to go, and where the cases are. They may be one.
    home: PathBuf,
    cases: PathBuf,
    /// The tools that are left to write, each with its path from `home`.
    tools: Vec<(Role, String)>,
    /// Holds each of those folders, at its path from the workspace's root.
    staging: TempDir,
}

impl Draft {
    pub(crate) fn write(
        workspace: &Workspace,
        name: &str,
        language: Language,
        is_for_stress: bool,
        import: Import,
    ) -> Result<Self> {
        name::check(workspace, name)?;
        let package = name::of_package(workspace, name);
        let tools = starters_of_tools(language, is_for_stress, &import);
        let mut keys = Keys::of(&import, name);
        if language != Language::Rust {
            keys.add("solver", language.solver().path);
            for (role, template) in &tools {
                keys.add(&role.to_string(), template.path);
            }
        } else if package != name {
            keys.add("name", name);
        }
        let mut problem = keys.problem(name)?;
        problem.is_interactive |= import.statement.is_interactive;
        ensure!(
            !problem.is_interactive || !keys.has("files"),
            "an interactive problem cannot have `files`"
        );
        if !problem.is_decided_by_tool() && !keys.has("compare") {
            keys.add("compare", "lines");
        }
        keys.add("snapshot", "unanswered");

        let cases = Path::new("testdata").join(name);
        let home =
            if language == Language::Rust { Path::new("crates").join(name) } else { cases.clone() };
        let staging =
            tempfile::tempdir_in(&workspace.root).context("cannot write in the workspace")?;
        let folder = staging.path().join(&home);
        let mut values = values(&problem, package, &keys);
        if language == Language::Rust {
            values.push(("inherited", manifest::inherited(&workspace.root)?));
        }
        let starters = tools.iter().map(|&(_, template)| template);
        for template in [language.manifest(), language.solver(), README].into_iter().chain(starters)
        {
            template.write(&folder, &values)?;
        }
        for tool in &import.tools {
            tool.write(&folder)?;
        }
        let stored = store_cases(import, &staging.path().join(&cases))?;
        let tools = tools.iter().map(|(role, template)| (*role, template.path(&values))).collect();
        Ok(Self { name: name.to_owned(), stored, language, home, cases, tools, staging })
    }

    /// The folders that it makes, from the workspace's root.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.home, &self.cases].into_iter().dedup()
    }

    /// Moves all of `drafts` into the workspace or, after an error, none.
    pub(crate) fn move_in(drafts: &[Self], root: &Path) -> Result<()> {
        let mut moved = Vec::new();
        for draft in drafts {
            for folder in draft.folders() {
                let place = root.join(folder);
                let outcome = fs::create_dir_all(place.parent().unwrap_or(root))
                    .and_then(|()| fs::rename(draft.staging.path().join(folder), &place));
                if let Err(error) = outcome {
                    for place in moved {
                        let _ = fs::remove_dir_all(place);
                    }
                    return Err(error.into());
                }
                moved.push(place);
            }
        }
        Ok(())
    }

    pub(crate) fn next_steps(&self, root: &Path) -> Vec<String> {
        let name = &self.name;
        let file = |path: &str| shown(&root.join(&self.home).join(path));
        let sample = shown(&root.join(&self.cases).join("samples").join("1"));
        let mut steps = Vec::new();
        let tool = |role| self.tools.iter().find(|(known, _)| *known == role);
        if let Some((_, interactor)) = tool(Role::Interactor) {
            steps.push(format!("Write the judge's part in {}.", file(interactor)));
            steps.push(format!("Make {sample}.in what the interactor knows, not a conversation."));
        } else if self.stored.is_empty() {
            steps.push(format!("Save a sample as {sample}.in, and its answer as {sample}.out."));
        }
        let readme = file(README.path);
        let manifest = file(self.language.manifest().path);
        steps.push(format!("Put the statement in {readme}, and check the limits in {manifest}."));
        steps.push(format!("Write the solution in {}.", file(self.language.solver().path)));
        steps.push(format!("cargo xtask verify {name}"));
        for (role, path) in [Role::Generator, Role::Reference].into_iter().filter_map(tool) {
            steps.push(format!("Write the {role} in {}.", file(path)));
        }
        steps.push(match tool(Role::Generator) {
            Some(_) => format!("cargo xtask stress {name}"),
            None => "To hunt for a counterexample, see `cargo xtask help stress`.".into(),
        });
        if matches!(self.language, Language::Rust | Language::C | Language::Cpp) {
            let submission = Path::new(self.language.solver().path).extension().unwrap_or_default();
            steps.push(format!("cargo xtask bundle {name} -o submission.{}", submission.display()));
        }
        steps
    }
}

/// The tools that the problem needs and that `import` does not bring.
fn starters_of_tools(
    language: Language,
    is_for_stress: bool,
    import: &Import,
) -> Vec<(Role, Template)> {
    let is_interactive =
        import.statement.is_interactive || import.settings.contains_key("interactor");
    let mut tools = Vec::new();
    for (role, template, is_needed) in [
        (Role::Interactor, language.interactor(), is_interactive),
        (Role::Generator, language.generator(), is_for_stress),
        (Role::Reference, language.reference(), is_for_stress && !is_interactive),
    ] {
        if is_needed && !import.settings.contains_key(&role.to_string()) {
            tools.push((role, template));
        }
    }
    tools
}

/// What the templates' keys stand for.
fn values(problem: &Problem, package: String, keys: &Keys) -> Vec<(&'static str, String)> {
    let (input, output) = (&problem.files.input, &problem.files.output);
    let entry = if problem.is_interactive {
        "converse(solve)".to_owned()
    } else if input.is_some() || output.is_some() {
        format!("run_on_files({input:?}, {output:?}, solve)")
    } else {
        "run(solve)".to_owned()
    };
    let mut values = vec![
        ("name", problem.name.clone()),
        ("package", package),
        ("settings", keys.lines()),
        ("title", text::markdown(&problem.title)),
        ("link", problem.url.as_ref().map(|url| format!("\n<{url}>\n")).unwrap_or_default()),
        ("entry", entry),
    ];
    values.extend(input.clone().map(|file| ("input", file)));
    values.extend(output.clone().map(|file| ("output", file)));
    values
}

fn store_cases(import: Import, folder: &Path) -> Result<Vec<Stored>> {
    let (secret, public): (Vec<_>, Vec<_>) =
        import.samples.into_iter().partition(|sample| sample.is_secret);
    let mut stored = import::store(&public, &folder.join("samples"))?;
    if stored.is_empty() {
        // Git keeps no empty folder.
        grid_cli::write_whole(&folder.join("samples/.gitkeep"), "")?;
    }
    if !secret.is_empty() {
        stored.extend(import::store(&secret, &folder.join("judge"))?);
    }
    Ok(stored)
}
