//! Temporary workspaces, and the real runner to start in them.

// Each test target uses its own part of this.
#![allow(dead_code)]

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// The source of a solver that does whatever its input says.
pub(crate) const PUPPET_SOURCE: &str = include_str!("puppet.rs");

/// The path of that solver, built once.
pub(crate) fn puppet() -> &'static str {
    static BUILT: LazyLock<String> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let digest = std::hash::BuildHasher::hash_one(
            &std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default(),
            PUPPET_SOURCE,
        );
        let path = folder.join(format!("puppet-{digest:x}{}", std::env::consts::EXE_SUFFIX));
        if !path.exists() {
            let build = tempfile::tempdir_in(folder).unwrap();
            let draft = build.path().join("puppet.exe");
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/puppet.rs");
            let mut rustc = Command::new("rustc");
            rustc.args(["--edition=2021", "-O"]).arg(source).arg("-o").arg(&draft);
            assert!(rustc.status().unwrap().success());
            // Another test process may have been quicker, and may be running its copy.
            assert!(fs::hard_link(draft, &path).is_ok() || path.exists());
        }
        path.into_os_string().into_string().unwrap()
    });
    &BUILT
}

/// A workspace with no outside dependency, at a path with a space and Korean in it.
pub(crate) struct Sandbox {
    pub(crate) root: PathBuf,
    target: PathBuf,
    /// The lock on a target folder that is shared.
    _turn: Option<fs::File>,
    _folder: TempDir,
}

impl Sandbox {
    /// Only the folder.
    pub(crate) fn bare() -> Self {
        let folder = tempfile::Builder::new().prefix("작업 공간 ").tempdir().unwrap();
        let root = folder.path().to_owned();
        Self { target: root.join("target"), root, _turn: None, _folder: folder }
    }

    pub(crate) fn empty() -> Self {
        let sandbox = Self::bare();
        let manifest = "[workspace]\nresolver = '2'\nmembers = ['crates/*']\n\n\
                        [profile.release]\nopt-level = 0\n";
        sandbox.write("Cargo.toml", manifest);
        sandbox
    }

    /// Waits for its turn at a target folder that outlasts it, so that the libraries which several
    /// tests need are built once. Whatever it writes from now on is newer than what is built there.
    pub(crate) fn with_shared_target(self) -> Self {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sandboxes");
        let turn = fs::File::create(target.with_extension("lock")).unwrap();
        turn.lock().unwrap();
        Self { target, _turn: Some(turn), ..self }
    }

    /// A workspace whose one problem, `play`, is solved by the puppet. `settings` are further
    /// lines for `[package.metadata.problem]`.
    pub(crate) fn with_puppet(settings: &str) -> Self {
        let sandbox = Self::empty();
        sandbox.problem("play", settings, PUPPET_SOURCE);
        sandbox
    }

    pub(crate) fn problem(&self, name: &str, settings: &str, main: &str) {
        let manifest = format!(
            "[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n\n\
             [package.metadata.problem]\ntitle = '놀이'\ntime-limit = '10s'\n\
             memory-limit = '256M'\n{settings}\n"
        );
        self.write(&format!("crates/{name}/Cargo.toml"), manifest);
        self.write(&format!("crates/{name}/src/main.rs"), main);
    }

    /// A problem that keeps no snapshots, and whose solver passes its one case by printing `name`.
    pub(crate) fn small_problem(&self, name: &str, settings: &str) {
        let main = format!("fn main() {{ println!(\"{name}\") }}\n");
        self.problem(name, &format!("snapshot = 'none'\n{settings}"), &main);
        self.write(&format!("testdata/{name}/1.in"), "");
        self.write(&format!("testdata/{name}/1.out"), name);
    }

    /// Commits everything but the target folder and pending snapshots.
    pub(crate) fn commit(&self) {
        self.write(".gitignore", "/target\n*.snap.new\n");
        for words in ["init", "add .", "commit --no-gpg-sign --message=Work"] {
            let mut git = Command::new("git");
            git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
            Finished::of(git.args(words.split(' ')).current_dir(&self.root)).exits(0);
        }
    }

    /// A case of `play`, with its right answer.
    pub(crate) fn case(&self, name: &str, input: &str, answer: impl AsRef<[u8]>) {
        self.write(&format!("testdata/play/{name}.in"), input);
        self.write(&format!("testdata/play/{name}.out"), answer);
    }

    pub(crate) fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub(crate) fn exists(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    pub(crate) fn remove(&self, path: &str) {
        fs::remove_file(self.root.join(path)).unwrap();
    }

    /// A program, cut off from the CI job, profile and target folder of the tests themselves.
    pub(crate) fn run(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", &self.target);
        for variable in [
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "CLICOLOR_FORCE",
            "CARGO_PROFILE_VERIFY_OPT_LEVEL",
        ] {
            command.env_remove(variable);
        }
        command
    }

    /// The runner, not yet started.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.run(env!("CARGO_BIN_EXE_xtask"));
        command.args(arguments);
        command
    }

    pub(crate) fn xtask(&self, arguments: &[&str]) -> Finished {
        Finished::of(&mut self.command(arguments))
    }

    /// Runs the runner with `input` on stdin.
    pub(crate) fn piping(&self, input: &str, arguments: &[&str]) -> Finished {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        Finished::of(self.command(arguments).stdin(file))
    }

    /// Runs `verify --solver` with the puppet.
    pub(crate) fn judge_puppet(&self, arguments: &[&str]) -> Finished {
        self.xtask(&[&["verify", "--solver", puppet()], arguments].concat())
    }

    pub(crate) fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }
}

pub(crate) struct Finished {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Finished {
    pub(crate) fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self}");
        self
    }

    /// Asserts that either stream holds `text`. Paths may be written with `/` on any platform.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        let all = self.to_string();
        let found = all.contains(text) || cfg!(windows) && all.replace('\\', "/").contains(text);
        assert!(found, "expected {text:?} in:\n{self}");
        self
    }

    #[track_caller]
    pub(crate) fn never_says(self, text: &str) -> Self {
        assert!(!self.to_string().contains(text), "did not expect {text:?} in:\n{self}");
        self
    }

    /// Asserts what `verify` gave each case, in order, as in `"WA play/judge/1"`.
    #[track_caller]
    pub(crate) fn gives(self, expected: &[&str]) -> Self {
        let lines = self.stdout.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let verdicts = lines.map(|line| {
            let mut words = line.split_whitespace();
            format!("{} {}", words.next().unwrap(), words.find(|word| word.contains('/')).unwrap())
        });
        assert_eq!(Vec::from_iter(verdicts), expected, "{self}");
        self
    }
}

impl std::fmt::Display for Finished {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}", self.stdout, self.stderr)
    }
}
