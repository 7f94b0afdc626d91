//! `data/`: the cases, and the groups that they form.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;

use super::group_keys::GroupKeys;
use super::metadata::Metadata;
use super::programs::programs_in;
use crate::files::{self, shown};
use crate::format::tree;
use crate::problem::{Case, Comparison, Group, KattisRules, Node, Package, Role};

const LEGACY_FILE: &str = "testdata.yaml";
const LATER_FILE: &str = "test_group.yaml";

/// The folders of cases for solutions.
const CASE_FOLDERS: [&str; 2] = ["sample", "secret"];
/// The starts of the names of those that test validators and other tools.
const TOOL_FOLDERS: [&str; 5] = ["invalid_", "valid_", "bad", "fuzz", "testing_tool"];

/// Fills in the cases and the groups of the package in `folder`. Gives the best score that the
/// legacy format states.
pub(super) fn add_cases(package: &mut Package, folder: &Path, metadata: &Metadata) -> Result<f64> {
    let root = folder.join("data");
    ensure!(root.is_dir(), "there is no folder {}", shown(&root));
    let mut files = Vec::new();
    for entry in tree::entries(&root)? {
        let name = tree::name_of(&entry);
        if entry.is_dir() && TOOL_FOLDERS.iter().any(|start| name.starts_with(start)) {
            continue;
        }
        tree::require_inside(&entry, folder)?;
        let inside = tree::files(&entry, folder)?;
        ensure!(
            CASE_FOLDERS.contains(&name.as_str())
                || !inside.iter().any(|file| has_extension(file, "ans")),
            "{} holds cases that would not be judged; move it into secret/, or out of data/",
            shown(&entry)
        );
        files.extend(inside);
        files.push(entry);
    }
    // The drafts of 2023 kept the legacy format's scoring for a while.
    let is_graded = metadata.is_legacy || files.iter().any(|path| path.ends_with(LEGACY_FILE));
    let mut reader = DataReader { package, metadata, root: &root, is_graded };
    let (group, keys) = reader.group(&root, &GroupKeys::default())?;
    package.groups = Some(group);
    package.is_scored = metadata.is_scored;

    // Flags that all cases share belong to the problem, so that `stress` has them too.
    if let Ok(Some(comparison)) = package.cases.iter().map(|case| case.comparison).all_equal_value()
    {
        package.problem.comparison = comparison;
        package.cases.iter_mut().for_each(|case| case.comparison = None);
    }
    if let Ok(flags) = package.cases.iter().map(|case| &case.checker_arguments).all_equal_value() {
        package.problem.checker_arguments = flags.clone();
        package.cases.iter_mut().for_each(|case| case.checker_arguments.clear());
    }
    let [least, greatest] = keys.range().with_context(|| shown(&root.join(LEGACY_FILE)))?;
    Ok(if metadata.is_low_score_best { least } else { greatest })
}

struct DataReader<'a> {
    package: &'a mut Package,
    metadata: &'a Metadata,
    root: &'a Path,
    /// Whether the legacy format's rules for groups apply.
    is_graded: bool,
}

impl DataReader<'_> {
    fn group(&mut self, folder: &Path, outer: &GroupKeys) -> Result<(Group, GroupKeys)> {
        let name = self.name_of(folder);
        let is_legacy_named = self.is_graded && !folder.join(LATER_FILE).exists();
        let file = folder.join(if is_legacy_named { LEGACY_FILE } else { LATER_FILE });
        let keys = outer.refined_by(&file, &self.metadata.constants, &mut self.package.notes)?;
        if keys.has_custom_grader() {
            self.choose_grader().with_context(|| shown(&file))?;
        }
        // A problem without scores has no use for the rule, and need not state a sound one.
        let rule = if self.is_graded || !self.metadata.is_scored {
            keys.grader()
        } else {
            keys.aggregation(&name)
        };
        let rule = rule.with_context(|| shown(&file))?;
        let nodes = self.nodes(folder, &keys)?;
        Ok((Group { name, rule, nodes }, keys))
    }

    fn choose_grader(&mut self) -> Result<()> {
        ensure!(
            self.metadata.is_scored,
            "only a problem of type `scoring` may have a custom grader"
        );
        let graders = programs_in(&self.package.folder.join("graders"))?;
        let [grader] = &graders[..] else {
            bail!("`grading: custom` needs one program in graders/")
        };
        self.package.problem.set_source(Role::Grader, grader.clone());
        Ok(())
    }

    fn nodes(&mut self, folder: &Path, keys: &GroupKeys) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        for path in tree::entries(folder)? {
            if has_extension(&path, "ans") || has_extension(&path, "files") {
                ensure!(beside(&path, "in").is_some(), "{} has no .in file", shown(&path));
            } else if path.is_file() {
                if has_extension(&path, "in") {
                    nodes.push(Node::Case(self.case(&path, keys)?));
                }
            } else if folder == self.root && !CASE_FOLDERS.contains(&self.name_of(&path).as_str()) {
                self.package
                    .notes
                    .push(format!("left out {}, which holds no cases for solutions", shown(&path)));
            } else if self.is_graded || folder == self.root || path.join(LATER_FILE).exists() {
                let (group, _) = self.group(&path, keys)?;
                if !group.nodes.is_empty() {
                    nodes.push(Node::Group(group));
                }
            } else {
                nodes.extend(self.nodes(&path, keys)?);
            }
        }
        Ok(nodes)
    }

    /// Adds a case, and gives its name.
    fn case(&mut self, input: &Path, group: &GroupKeys) -> Result<String> {
        let name = self.name_of(&input.with_extension(""));
        let file = input.with_extension("yaml");
        let keys = group.refined_by(&file, &self.metadata.constants, &mut self.package.notes)?;
        let answer = beside(input, "ans");
        let mut case = Case::new(&name, input, answer);
        case.arguments = keys.args.map(|words| words.0);
        case.files = beside(input, "files");

        let problem = &self.package.problem;
        let validator =
            problem.source_path(Role::Checker).or(problem.source_path(Role::Interactor));
        let mut flags = self.metadata.validator_flags.clone();
        if let Some(arguments) = &keys.output_validator_args {
            flags.extend(arguments.of(validator.map_or(Path::new("default"), PathBuf::as_path)));
        }
        if validator.is_some() {
            case.checker_arguments = flags;
        } else {
            let rules = KattisRules::from_flags(flags.iter().map(String::as_str))
                .with_context(|| format!("the validator's flags for {}", shown(input)))?;
            case.comparison = Some(Comparison::Kattis(rules));
        }
        for validator in &mut self.package.validators {
            let own = keys.input_validator_args.iter().flat_map(|all| all.of(&validator.source));
            let arguments = own.chain(case.arguments.iter().flatten().cloned());
            validator.arguments.insert(name.clone(), arguments.collect());
        }
        self.package.cases.push(case);
        Ok(name)
    }

    fn name_of(&self, path: &Path) -> String {
        files::with_slashes(path.strip_prefix(self.root).unwrap_or(path))
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The file of the same case that has this extension, in either letter case.
fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    let spellings = [extension.to_owned(), extension.to_uppercase()];
    spellings.into_iter().map(|spelling| path.with_extension(spelling)).find(|path| path.exists())
}
