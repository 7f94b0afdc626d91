//! The launcher's side: one program at a time, watched from a single `poll` loop.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::protocol::{Frame, Reply, Request, Stdin};
use super::{descriptors, family, system, Pid};
use crate::process::monitor::Monitor;
use crate::process::{Ending, Usage};

/// Answers requests until the runner goes away.
pub(super) fn serve() -> io::Result<()> {
    family::adopt_orphans();
    let mut launcher = Launcher::new()?;
    let mut payload = Vec::new();
    loop {
        if let Frame::Stop = Frame::read(&mut launcher.requests, &mut payload)? {
            // The program ended by itself before the order came.
            continue;
        }
        let report: Reply =
            launcher.run(&serde_json::from_slice(&payload)?).map_err(|error| error.to_string());
        Frame::Reply.write(&mut launcher.replies, &serde_json::to_vec(&report)?)?;
        launcher.replies.flush()?;
        if report.is_err() {
            return Ok(());
        }
    }
}

struct Launcher {
    requests: BufReader<File>,
    replies: BufWriter<File>,
    /// Becomes readable when a child ends or we are told to stop.
    signals: UnixStream,
    told_to_stop: Arc<AtomicBool>,
    buffer: Vec<u8>,
}

/// The program's stdout or stderr.
struct Stream {
    frame: Frame,
    /// `None` once closed.
    pipe: Option<File>,
    length: u64,
    limit: u64,
}

impl Launcher {
    fn new() -> io::Result<Self> {
        let (signals, sender) = UnixStream::pair()?;
        let told_to_stop = Arc::default();
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&told_to_stop))?;
        }
        signal_hook::low_level::pipe::register(SIGCHLD, sender)?;
        Ok(Self {
            requests: BufReader::new(io::stdin().as_fd().try_clone_to_owned()?.into()),
            replies: BufWriter::new(io::stdout().as_fd().try_clone_to_owned()?.into()),
            signals,
            told_to_stop,
            buffer: vec![0; 64 << 10],
        })
    }

    fn run(&mut self, request: &Request) -> io::Result<(Ending, Usage)> {
        let (mut command, to_feed) = self.command(request)?;
        let is_conversing = matches!(request.stdin, Stdin::Conversation);
        let mut monitor = Monitor::start(request.limits, is_conversing);
        let mut child = command.spawn()?;
        // The command holds copies of the program's pipes, which would keep them open.
        drop(command);
        let program = child.id() as Pid;
        // A program may stop reading when it likes, so a failed copy is no error.
        let feeder = Option::zip(to_feed, child.stdin.take())
            .map(|(mut file, mut pipe)| thread::spawn(move || io::copy(&mut file, &mut pipe)));
        let stream = |frame, pipe: Option<OwnedFd>, limit| Stream {
            frame,
            pipe: pipe.map(File::from),
            length: 0,
            limit,
        };
        let mut streams = [
            stream(Frame::Stdout, child.stdout.take().map(Into::into), request.output_limit),
            stream(Frame::Stderr, child.stderr.take().map(Into::into), u64::MAX),
        ];

        let stopped = self.supervise(program, &mut streams, &mut monitor, is_conversing);
        let wall = monitor.elapsed();
        let (ending, usage) = system::end_family(program)?;
        let mut stopped = stopped?;
        feeder.map(thread::JoinHandle::join);
        // Whatever the program wrote is in the pipes by now, and they hold 1 MiB at most.
        for _ in 0..64 {
            if stopped.is_some() || !self.relay(&mut streams, Duration::ZERO)?.output {
                break;
            }
            stopped = too_much(&streams);
        }
        Ok(monitor.conclude(stopped.unwrap_or(ending), Usage { wall, ..usage }))
    }

    /// The command, and the file to feed it through a pipe if there is one.
    fn command(&mut self, request: &Request) -> io::Result<(Command, Option<File>)> {
        let mut command = Command::new(&request.executable);
        command.args(&request.arguments).envs(request.variables.iter().cloned());
        command.process_group(0).stderr(Stdio::piped());
        if let Some(folder) = &request.folder {
            command.current_dir(folder);
        }
        let mut to_feed = None;
        command.stdin(match &request.stdin {
            Stdin::Empty => Stdio::null(),
            Stdin::Following(length) => self.receive(*length)?.into(),
            Stdin::File(path) => open(path.as_ref())?.into(),
            Stdin::Pipe(path) => {
                to_feed = Some(open(path.as_ref())?);
                Stdio::piped()
            }
            Stdin::Conversation => descriptors::receive(io::stderr().as_fd())?.into(),
        });
        command.stdout(match (&request.stdin, &request.stdout_file) {
            (Stdin::Conversation, _) => descriptors::receive(io::stderr().as_fd())?.into(),
            (_, Some(path)) => File::create(path)?.into(),
            (_, None) => Stdio::piped(),
        });
        system::prepare(&mut command, request.limits);
        Ok((command, to_feed))
    }

    /// Copies the input that follows a request into a nameless file.
    fn receive(&mut self, length: u64) -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut self.requests.by_ref().take(length), &mut file)?;
        file.rewind()?;
        Ok(file)
    }

    /// Waits until the program ends, or must be stopped for the reason returned.
    fn supervise(
        &mut self,
        program: Pid,
        streams: &mut [Stream; 2],
        monitor: &mut Monitor,
        is_conversing: bool,
    ) -> io::Result<Option<Ending>> {
        let mut family = family::Family::of(program);
        loop {
            let events = self.relay(streams, monitor.until_next_sample())?;
            let is_due = monitor.until_next_sample().is_zero();
            if (events.signal || is_due) && system::has_ended(program)? {
                return Ok(too_much(streams));
            }
            if let Some(reason) = too_much(streams).or(events.order_to_stop) {
                return Ok(Some(reason));
            }
            if !is_due {
                continue;
            }
            let mut sample = family.sample();
            // A program whose output is still unread may be waiting for us, which is not sleep.
            sample.runnable |= system::readable(pipes(streams), Duration::ZERO)?.contains(&true);
            if is_conversing {
                Frame::Sample.write(&mut self.replies, &[sample.runnable.into()])?;
                self.replies.flush()?;
            }
            if let Some(reason) = monitor.record(sample) {
                return Ok(Some(reason));
            }
        }
    }

    /// Waits up to `timeout` for something to happen, and passes any output on to the runner.
    fn relay(&mut self, streams: &mut [Stream; 2], timeout: Duration) -> io::Result<Events> {
        let [stdout, stderr] = pipes(streams);
        let (requests, signals) = (self.requests.get_ref().as_fd(), self.signals.as_fd());
        let [has_order, signal, ready @ ..] =
            system::readable([Some(requests), Some(signals), stdout, stderr], timeout)?;
        if self.told_to_stop.load(Ordering::Relaxed) {
            return Err(io::Error::other("interrupted"));
        }
        let mut order_to_stop = None;
        if has_order {
            // This fails if the pipe is readable because the runner has gone.
            let mut payload = Vec::new();
            Frame::read(&mut self.requests, &mut payload)?;
            order_to_stop = Some(serde_json::from_slice(&payload)?);
        }
        if signal {
            let _wake_ups = self.signals.read(&mut self.buffer)?;
        }
        for (stream, is_ready) in streams.iter_mut().zip(ready) {
            let Some(pipe) = stream.pipe.as_mut().filter(|_| is_ready) else { continue };
            let length = pipe.read(&mut self.buffer)?;
            let allowed = stream.limit.saturating_sub(stream.length).min(length as u64);
            stream.length += length as u64;
            if length == 0 {
                stream.pipe = None;
            } else {
                stream.frame.write(&mut self.replies, &self.buffer[..allowed as usize])?;
            }
        }
        Ok(Events { signal, output: ready.contains(&true), order_to_stop })
    }
}

struct Events {
    signal: bool,
    output: bool,
    order_to_stop: Option<Ending>,
}

fn pipes(streams: &[Stream; 2]) -> [Option<BorrowedFd<'_>>; 2] {
    streams.each_ref().map(|stream| stream.pipe.as_ref().map(File::as_fd))
}

fn too_much([stdout, _]: &[Stream; 2]) -> Option<Ending> {
    (stdout.length > stdout.limit).then_some(Ending::TooMuchOutput)
}

fn open(path: &Path) -> io::Result<File> {
    File::open(path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}
