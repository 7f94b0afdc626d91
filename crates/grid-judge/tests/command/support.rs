//! A folder to judge in, with a cache folder beside it.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

/// Adds two numbers.
pub(crate) const SUM: &str = "print(sum(map(int, input().split())))";
/// Is right only where one of the two is 0.
pub(crate) const MAX: &str = "print(max(map(int, input().split())))";

pub(crate) struct Folder {
    root: TempDir,
}

/// How a run of the judge ended.
pub(crate) struct Report {
    status: Option<i32>,
    /// Stdout and stderr, with `/` in paths.
    pub(crate) text: String,
    pub(crate) stdout: String,
}

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self { root: tempfile::Builder::new().prefix("문제 ").tempdir().unwrap() };
        fs::create_dir(folder.path("")).unwrap();
        folder.write(files);
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("sum").join(name)
    }

    pub(crate) fn write(&self, files: &[(&str, &str)]) {
        for (name, contents) in files {
            let path = self.path(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
    }

    pub(crate) fn zip(&self, name: &str, files: &[(&str, &str)]) {
        let mut zip = zip::ZipWriter::new(fs::File::create(self.path(name)).unwrap());
        for (name, contents) in files {
            match contents.strip_prefix("-> ") {
                Some(target) => {
                    zip.add_symlink(name, target, SimpleFileOptions::default()).unwrap();
                }
                None => {
                    zip.start_file(name, SimpleFileOptions::default()).unwrap();
                    zip.write_all(contents.as_bytes()).unwrap();
                }
            }
        }
        zip.finish().unwrap();
    }

    pub(crate) fn listing(&self) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(self.path("")).sort_by_file_name().into_iter();
        entries.map(|entry| entry.unwrap().into_path()).collect()
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grid-judge"));
        command.args(shlex::split(line).unwrap()).current_dir(self.path(""));
        command.env("XDG_CACHE_HOME", self.root.path().join("cache"));
        for variable in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command
    }

    /// Runs `grid-judge` with these arguments.
    pub(crate) fn run(&self, line: &str) -> Report {
        Report::of(&mut self.command(line))
    }
}

impl Report {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let mut text = stdout.clone() + &String::from_utf8(output.stderr).unwrap();
        if cfg!(windows) {
            text = text.replace('\\', "/");
        }
        Self { status: output.status.code(), text, stdout }
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.text);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(self.text.contains(text), "expected {text:?} in:\n{}", self.text);
        self
    }

    /// Asserts the first word of each line that gives a verdict, as in `"AC WA error"`.
    #[track_caller]
    pub(crate) fn gives(self, expected: &str) -> Self {
        let lines = self.stdout.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let verdicts = Vec::from_iter(lines.filter_map(|line| line.split(' ').next()));
        assert_eq!(verdicts.join(" "), expected, "{}", self.text);
        self
    }

    /// Asserts that the run stopped with this message, before any verdict.
    #[track_caller]
    pub(crate) fn refuses(self, message: &str) -> Self {
        self.exits(1).gives("").says(message)
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.text))
    }

    /// The arguments of the first command that is said to repeat a failure.
    pub(crate) fn repeat(&self) -> &str {
        let (_, rest) = self.stdout.split_once("repeat: grid-judge ").expect(&self.text);
        rest.lines().next().unwrap()
    }
}

/// Checks all rows at once, for those that mostly wait.
pub(crate) fn each_at_once<T: Send>(rows: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    let check = &check;
    std::thread::scope(|scope| {
        for row in rows {
            scope.spawn(move || check(row));
        }
    });
}
