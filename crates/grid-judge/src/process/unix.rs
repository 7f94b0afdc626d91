//! Process control for Linux and macOS.
//!
//! The kernel charges a new process with its parent's memory, so a program started by the runner
//! would seem as large as the runner. Each run therefore borrows a *launcher*: a second copy of
//! this executable that stays small, starts programs on request and streams back their output.
//!
//! ```text
//! runner thread ── request, input ──▶ launcher ── fork, exec ──▶ program
//!               ◀── output, report ──          ◀── stdout, stderr ──
//! ```
//!
//! A launcher has its own process group, so Ctrl-C does not reach it. It sees its request pipe
//! close, however the runner died, and kills the program.

mod descriptors;
mod launcher;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod protocol;
mod system;

use std::env;
use std::io::{self, BufReader, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{anyhow, Context, Result};

#[cfg(target_os = "linux")]
use self::linux as family;
#[cfg(target_os = "macos")]
use self::macos as family;
use self::protocol::{Frame, Reply, Request, Stdin};
use super::dialogue::OnSample;
use super::head_and_tail::HeadAndTail;
use super::{Input, Outcome, Pipes, Run, UNSET};

type Pid = libc::pid_t;

const LAUNCHER_ARGUMENT: &str = "--internal-launcher";

/// Does not return if this process was started as a launcher.
pub(super) fn serve_if_launcher() {
    if env::args_os().nth(1).is_some_and(|argument| argument == LAUNCHER_ARGUMENT) {
        std::process::exit(launcher::serve().is_err().into());
    }
}

pub(super) fn run(run: &Run, pipes: Option<Pipes>) -> Result<Outcome> {
    static IDLE: Mutex<Vec<LauncherHandle>> = Mutex::new(Vec::new());
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);

    let launcher = idle().pop();
    let mut launcher = launcher.map_or_else(LauncherHandle::start, Ok)?;
    let on_sample = pipes.as_ref().map(|pipes| pipes.on_sample);
    launcher.request(run, pipes)?;
    let outcome = launcher.follow(on_sample)?;
    // After an error the two may be out of step, so only a success keeps the launcher.
    idle().push(launcher);
    Ok(outcome)
}

pub(super) fn crash_name(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal);
    name.map_or_else(|| format!("signal {signal}"), str::to_owned)
}

struct LauncherHandle {
    // Fields drop in this order: the pipes close, which ends the process, which is then reaped.
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    /// Carries the pipes of a conversation. It is the launcher's stderr.
    socket: UnixStream,
    _process: Reaped,
}

struct Reaped(Child);

impl Drop for Reaped {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

impl LauncherHandle {
    fn start() -> Result<Self> {
        let executable = env::current_exe()?;
        let mut command = Command::new(&executable);
        command.arg(LAUNCHER_ARGUMENT).process_group(0);
        let (socket, far_end) = UnixStream::pair()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(OwnedFd::from(far_end));
        for variable in UNSET {
            command.env_remove(variable);
        }
        forget_cargo_libraries(&mut command, &executable)?;
        let mut process = command.spawn().context("cannot start a launcher")?;
        let (requests, replies) =
            process.stdin.take().zip(process.stdout.take()).context("no pipe")?;
        Ok(Self { requests, replies: BufReader::new(replies), socket, _process: Reaped(process) })
    }

    fn request(&mut self, run: &Run, pipes: Option<Pipes>) -> Result<()> {
        let absolute = |path: &Path| path::absolute(path).map(PathBuf::into_os_string);
        let (stdin, bytes) = match run.input {
            _ if pipes.is_some() => (Stdin::Conversation, &[][..]),
            Input::Empty => (Stdin::Empty, &[][..]),
            Input::Bytes(bytes) => (Stdin::Following(bytes.len() as u64), bytes),
            Input::File(path) => (Stdin::File(absolute(path)?), &[][..]),
            Input::Pipe(path) => (Stdin::Pipe(absolute(path)?), &[][..]),
        };
        let request = Request {
            executable: run.program.invocation.executable.clone(),
            arguments: run.arguments.clone(),
            variables: run.program.invocation.variables.clone(),
            folder: run.folder.map(absolute).transpose()?,
            stdin,
            stdout_file: run.stdout_file.map(absolute).transpose()?,
            limits: run.limits,
            output_limit: run.output_limit,
        };
        if let Some(pipes) = pipes {
            descriptors::send(self.socket.as_fd(), pipes.stdin.as_fd()).map_err(lost)?;
            descriptors::send(self.socket.as_fd(), pipes.stdout.as_fd()).map_err(lost)?;
        }
        Frame::Request.write(&mut self.requests, &serde_json::to_vec(&request)?).map_err(lost)?;
        self.requests.write_all(bytes).map_err(lost)
    }

    /// Collects the program's output until it has ended.
    fn follow(&mut self, mut on_sample: Option<OnSample>) -> Result<Outcome> {
        let mut stdout = Vec::new();
        let mut stderr = HeadAndTail::default();
        let mut payload = Vec::new();
        loop {
            match Frame::read(&mut self.replies, &mut payload).map_err(lost)? {
                Frame::Stdout => stdout.extend_from_slice(&payload),
                Frame::Stderr => stderr.push(&payload),
                Frame::Sample => {
                    if let Some(reason) = on_sample.and_then(|on_sample| on_sample(payload == [1]))
                    {
                        let reason = serde_json::to_vec(&reason)?;
                        Frame::Stop.write(&mut self.requests, &reason).map_err(lost)?;
                        on_sample = None;
                    }
                }
                Frame::Reply | Frame::Request | Frame::Stop => break,
            }
        }
        let report: Reply = serde_json::from_slice(&payload)?;
        let (ending, usage) = report.map_err(anyhow::Error::msg)?;
        Ok(Outcome { ending, usage, stdout, stderr: stderr.finish() })
    }
}

fn lost(error: io::Error) -> anyhow::Error {
    anyhow!("its launcher was stopped: {error}")
}

/// `cargo run` puts its own folders on the library path. Searching them for libc at every start
/// would add a good part to the time of a short program.
fn forget_cargo_libraries(command: &mut Command, executable: &Path) -> Result<()> {
    const VARIABLE: &str = "LD_LIBRARY_PATH";
    let Some(folders) = env::var_os(VARIABLE) else { return Ok(()) };
    let is_cargos = |folder: &PathBuf| {
        executable.parent().is_some_and(|target| folder.starts_with(target))
            || folder.iter().any(|part| part == "rustlib")
            || folder.join("rustlib").is_dir() && folder.iter().any(|part| part == "toolchains")
    };
    let kept = env::join_paths(env::split_paths(&folders).filter(|folder| !is_cargos(folder)))?;
    if kept.is_empty() {
        command.env_remove(VARIABLE);
    } else {
        command.env(VARIABLE, kept);
    }
    Ok(())
}
