//! Tests of this workspace's own problems: their cases, known solutions, generators and bundles.
//!
//! They call the runner's code and not its commands, so that one build serves all the problems.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use grid_judge::format::testdata::CaseFiles;
use grid_judge::judge::{Judge, Tools, Verdict};
use grid_judge::problem::{Kind, Role};
use grid_judge::process::Input;
use grid_judge::stress::Search;
use grid_judge::{files, language};
use grid_workspace::bundle;
use grid_workspace::programs::{self, Request};
use grid_workspace::snapshot::SnapshotMode;
use grid_workspace::workspace::{Member, Pattern, Workspace};
use itertools::Itertools;
use rayon::prelude::*;
use walkdir::WalkDir;

/// The test harness owns `main`, so the loader is asked to call `init` before it.
#[cfg(unix)]
#[allow(unsafe_code)]
#[used]
#[cfg_attr(target_os = "linux", link_section = ".init_array")]
#[cfg_attr(target_os = "macos", link_section = "__DATA,__mod_init_func")]
static INIT: extern "C" fn() = {
    extern "C" fn init() {
        grid_judge::process::init();
    }
    init
};

/// A problem, with its solver and all its tools.
struct Built {
    member: &'static Member,
    tools: Tools,
}

fn workspace() -> &'static Workspace {
    static WORKSPACE: LazyLock<Workspace> = LazyLock::new(|| Workspace::find().unwrap());
    &WORKSPACE
}

fn problems() -> &'static [Built] {
    static PROBLEMS: LazyLock<Vec<Built>> = LazyLock::new(|| {
        let members = &workspace().members;
        let roles = [&[Role::Solver], Role::TOOLS].concat();
        let request = |member| Request { member, problem: &member.problem, roles: roles.clone() };
        let all =
            programs::build_all(workspace(), &members.iter().map(request).collect_vec()).unwrap();
        let mut problems = Vec::new();
        for (member, tools) in members.iter().zip(all) {
            let name = member.name();
            problems.push(Built { member, tools: tools.expect(name) });
        }
        problems
    });
    &PROBLEMS
}

impl Built {
    fn has(&self, role: Role) -> bool {
        self.tools.get(role).is_some()
    }

    /// A judge of the problem's own solver.
    fn judge(&self) -> Judge<'_> {
        let solver = self.tools.require(Role::Solver).unwrap();
        Judge::new(&self.member.problem, &self.tools, solver, &workspace().scratch)
    }

    /// The cases at `path` if there is one, and otherwise all within the statement's limits.
    fn cases(&self, path: Option<&str>) -> Vec<CaseFiles> {
        let mut cases = workspace().cases(self.member).unwrap();
        cases.retain(CaseFiles::is_runnable);
        match path {
            Some(path) => {
                let pattern = Pattern { problem: self.member.name().into(), path: path.into() };
                cases.retain(|case| pattern.covers(case));
            }
            None => cases.retain(|case| case.kind() == Kind::Judge),
        }
        cases
    }

    /// Checks that a solution in `solutions/VERDICT/` gets that verdict.
    fn assert_verdict_of(&self, solution: &Path) {
        let title = files::shown(solution);
        let (problem, scratch) = (&self.member.problem, &workspace().scratch);
        // A solution may also be a folder.
        let code = fs::read_to_string(solution).unwrap_or_default();
        let caught_by = code.lines().find_map(|line| line.split_once("Caught by: "));
        let cases = self.cases(caught_by.map(|(_, path)| path.trim()));
        assert!(!cases.is_empty(), "{title} has no case to run on");

        let solver = language::build(solution, &problem.build, scratch).expect(&title);
        let judge = Judge::new(problem, &self.tools, &solver, scratch);
        let mut first_failure = None;
        for case in &cases {
            let entry = SnapshotMode::AsAnswers.judge(self.member, &judge, case);
            assert!(entry.verdict().is_some(), "{title} on {}\n{}", entry.title(), entry.details());
            if first_failure.is_none() && !entry.passed() {
                first_failure = Some(entry);
                // A checker or an interactor must also cope with its output for the other cases.
                if !problem.is_decided_by_tool() {
                    break;
                }
            }
        }

        // As on a judge, the first failure is the verdict.
        let (verdict, details) = match first_failure {
            Some(entry) => (entry.label(), format!(" on {}\n{}", entry.title(), entry.details())),
            None => (Verdict::Accepted.to_string(), String::new()),
        };
        assert!(solution.parent().unwrap().ends_with(&verdict), "{title} got {verdict}{details}");
    }
}

#[test]
fn every_known_solution_gets_its_verdict() {
    let mut solutions = Vec::new();
    for built in problems() {
        let folder = built.member.folder.join("solutions");
        for entry in WalkDir::new(folder).min_depth(2).max_depth(2).into_iter().flatten() {
            if !files::is_hidden(entry.file_name()) {
                solutions.push((built, entry.into_path()));
            }
        }
    }
    assert!(!solutions.is_empty());
    solutions.par_iter().for_each(|(built, solution)| built.assert_verdict_of(solution));
}

#[test]
fn every_judge_case_is_within_the_limits() {
    let mut validated = 0;
    for built in problems().iter().filter(|built| built.has(Role::Validator)) {
        let judge = built.judge();
        for case in built.cases(None) {
            let Some(file) = judge.input_file(&case.case().unwrap()).unwrap() else { continue };
            let title = files::shown(&case.main_file());
            judge.validate(Input::File(&file)).expect(&title);
            validated += 1;
        }
    }
    assert!(validated > 0);
}

/// The search puts each input through the validator, and the sizes go up to the largest.
#[test]
fn generated_inputs_are_within_the_limits_and_are_solved() {
    let mut stressed = 0;
    for built in problems() {
        let name = built.member.name();
        let can_decide = built.has(Role::Reference) || built.member.problem.is_decided_by_tool();
        if can_decide && built.has(Role::Generator) && built.has(Role::Validator) {
            let finding = Search::new(built.judge(), 1, 100).unwrap().run().expect(name);
            assert!(finding.is_none(), "see `cargo xtask stress {name} --seed 1 --cases 100`");
            stressed += 1;
        }
    }
    assert!(stressed > 0);
}

/// Set `JUDGE_RUSTC` to check with the oldest compiler that a judge has.
#[test]
fn every_problem_bundles() {
    let rustc = PathBuf::from(std::env::var_os("JUDGE_RUSTC").unwrap_or("rustc".into()));
    let is_crate = |built: &&Built| built.member.problem.source_path(Role::Solver).is_none();
    let crates = problems().iter().filter(is_crate).collect_vec();
    assert!(!crates.is_empty());
    crates.par_iter().for_each(|Built { member, tools }| {
        let name = member.name();
        let max_size = match name {
            "counting-tilings" | "last-rook" => 8000,
            "labyrinth" | "polyomino" => 16_000,
            _ => 64_000,
        };
        let bundle = bundle::make(workspace(), member, max_size, &[]).expect(name);
        let warn = |warning: &str| panic!("{name}: {warning}");
        bundle::check(workspace(), member, tools, &bundle, &rustc, warn).expect(name);
    });
}

/// Algospot names no edition, so its compiler takes a bundle for edition 2015.
#[test]
fn a_problem_of_algospot_warns_that_its_bundle_will_not_build_there() {
    let mut warned = 0;
    for member in workspace().members.iter().filter(|member| member.has_crate()) {
        if member.problem.url.as_ref().is_some_and(|url| url.contains("algospot.com/judge")) {
            let readme = fs::read_to_string(member.folder.join("README.md")).unwrap();
            let readme = readme.split_whitespace().join(" ");
            assert!(readme.contains("will not build on Algospot"), "{}", member.name());
            warned += 1;
        }
    }
    assert!(warned > 0);
}
