//! Does what `docs/problems/adding-a-problem.md` says, and checks that it comes out as shown.
//!
//! A `console` block is run, and `…` in it stands for any text. A block of `sh` is not. Any other
//! is written to the file named last before it or, if it is a `diff`, applied to that file.
//!
//! The runner of the tests stands in for the new workspace's own, which would take a minute to build.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::repository;
use crate::support::{Finished, Sandbox};

const GUIDE: &str = include_str!("../../../docs/problems/adding-a-problem.md");

/// The crates that a workspace from `init` takes from git.
const CRATES: [&str; 4] = ["grid-cli", "grid-core", "grid-judge", "grid-workspace"];

#[test]
fn the_guide_leads_from_init_to_a_bundle() {
    let sandbox = Sandbox::bare().with_shared_target();
    let parts = Vec::from_iter(GUIDE.split("```"));
    for part in parts.chunks_exact(2) {
        let (language, block) = part[1].split_once('\n').unwrap();
        let file = || part[0].rsplit('`').nth(1).unwrap();
        match language {
            "console" => block.split("$ ").skip(1).for_each(|step| run(&sandbox, step)),
            "sh" => {}
            "diff" => {
                let (old, new) = block.strip_prefix('-').unwrap().split_once("\n+").unwrap();
                sandbox.write(file(), sandbox.read(file()).replace(old, new.trim_end()));
            }
            _ => sandbox.write(file(), block),
        }
    }

    assert_eq!(sandbox.read("testdata/best-domino/judge/upright.out"), "4\n");
    let solver = format!("./submission{}", std::env::consts::EXE_SUFFIX);
    sandbox.xtask(&["verify", "best-domino", "--solver", &solver]).exits(0).says("4 passed");
    let submission = sandbox.read("submission.rs");
    assert!(submission.contains("mod scanner {") && !submission.contains("mod kit"));

    let tree = ["tree", "--package=best-domino", "--prefix=none"];
    let tree = Finished::of(sandbox.run(env!("CARGO")).args(tree)).exits(0).says("(file://");
    assert_eq!(tree.stdout.lines().count(), 2, "a solution needs only grid-core:\n{tree}");
    bundles_a_library_of_ones_own(&sandbox);
}

fn bundles_a_library_of_ones_own(sandbox: &Sandbox) {
    sandbox.write("crates/mine/Cargo.toml", "package = { name = 'mine', edition = '2021' }");
    sandbox.write("crates/mine/src/lib.rs", "pub const LEAST: i64 = i64::MIN;");
    let edit = |path: &str, old, new| sandbox.write(path, sandbox.read(path).replace(old, new));
    edit("crates/example/Cargo.toml", "[dependencies]", "[dependencies]\nmine.path = '../mine'");
    edit("crates/example/src/main.rs", "i64::MIN", "mine::LEAST");
    sandbox.xtask(&["bundle", "example"]).exits(0).says("mod mine {").says("mod grid_core {");
}

fn run(sandbox: &Sandbox, step: &str) {
    let (command, shown) = step.split_once('\n').unwrap();
    let finished = match &Vec::from_iter(command.split(' '))[..] {
        ["cargo", "gridwork", "init", ".", "--git", "URL"] => init(sandbox),
        ["cargo", "xtask", arguments @ ..] => sandbox.xtask(arguments),
        ["echo", input @ .., "|", "cargo", "xtask", "run", problem] => {
            sandbox.piping(&input.join(" "), &["run", problem])
        }
        ["echo", input @ .., "|", "cargo", "xtask", "add", problem, "-"] => {
            sandbox.piping(&input.join(" "), &["add", problem, "-"])
        }
        ["rustc", arguments @ ..] => Finished::of(sandbox.run("rustc").args(arguments)).exits(0),
        ["git", "add", ".", "&&", "git", "commit", ..] => return sandbox.commit(),
        _ => panic!("cannot run `{command}`"),
    };
    assert_prints(command, &finished, shown);
}

/// Runs `init` with the working tree at a git URL, and pins what this repository does, so that no
/// step needs the network.
fn init(sandbox: &Sandbox) -> Finished {
    let gridwork = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gridwork.git");
    let commit = commit_working_tree(&gridwork);
    let finished = sandbox.xtask(&["gridwork", "init", ".", "--git", gridwork.to_str().unwrap()]);
    let finished = finished.exits(0);

    let manifest: toml::Table = sandbox.read("Cargo.toml").parse().unwrap();
    let url = manifest["workspace"]["dependencies"]["grid-core"]["git"].as_str().unwrap();
    let mut lock: toml::Table =
        fs::read_to_string(repository().join("Cargo.lock")).unwrap().parse().unwrap();
    for package in lock["package"].as_array_mut().unwrap() {
        if CRATES.contains(&package["name"].as_str().unwrap()) {
            let source = format!("git+{url}#{commit}");
            package.as_table_mut().unwrap().insert("source".into(), source.into());
        }
    }
    sandbox.write("Cargo.lock", lock.to_string());
    // As in every sandbox.
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + "[profile.release]\nopt-level = 0\n");
    finished
}

/// Makes a repository of one commit. The same files give the same commit, so its build is kept.
fn commit_working_tree(git_folder: &Path) -> String {
    let _ = fs::remove_dir_all(git_folder);
    let git = |words: &str| {
        let mut git = Command::new("git");
        git.current_dir(repository()).env("GIT_DIR", git_folder).env("GIT_WORK_TREE", ".");
        git.env_remove("GIT_INDEX_FILE");
        git.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|key| (key, "2020-01-01T00:00Z")));
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
        Finished::of(git.args(words.split(' '))).exits(0).stdout
    };
    git("init");
    git(&format!("add Cargo.toml crates/{}", CRATES.join(" crates/")));
    git("commit --no-gpg-sign --no-verify --message=Gridwork");
    git("rev-parse HEAD").trim().to_owned()
}

/// Checks stderr and then stdout against `shown`, in which only `…` may stand for anything.
pub(crate) fn assert_prints(command: &str, finished: &Finished, shown: &str) {
    let Finished { stdout, stderr, .. } = finished;
    let printed = format!("{stderr}{stdout}").replace('\\', "/");
    let mut rest = printed.as_str();
    for piece in shown.split('…').map(|piece| piece.trim_matches('\n')) {
        let found = rest.split_once(piece);
        rest =
            found.unwrap_or_else(|| panic!("`{command}` should print\n{piece}\nin\n{printed}")).1;
    }
}
