//! Process control for Windows.
//!
//! The program starts suspended and is put in a job object before its first instruction, so all
//! that it starts is in the job too. The job keeps the account of time and memory, and Windows
//! kills its members when its last handle closes, however the runner ends.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::mem;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::ToolHelp as toolhelp;
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading as threading;

use super::dialogue::OnSample;
use super::head_and_tail::HeadAndTail;
use super::monitor::{Monitor, Sample, INTERVAL};
use super::{Ending, Input, Outcome, Pipes, Run, Usage, UNSET};

/// Windows counts CPU time in ticks of about 16 ms, so a busy program can show no progress between
/// two samples. It is idle only after this long without any.
const STILLNESS: Duration = Duration::from_millis(50);

pub(super) fn run(run: &Run, pipes: Option<Pipes>) -> Result<Outcome> {
    let (mut command, to_feed) = command(run)?;
    let on_sample = pipes.as_ref().map(|pipes| pipes.on_sample);
    if let Some(pipes) = pipes {
        command.stdin(pipes.stdin).stdout(pipes.stdout);
    }
    let job = Job::new()?;
    let mut child = command.spawn()?;
    // The command holds copies of the program's pipes, which would keep them open.
    drop(command);
    if let Err(error) = job.admit(&child) {
        let _ = child.kill().and_then(|()| child.wait());
        return Err(error.into());
    }
    let mut monitor = Monitor::start(run.limits, on_sample.is_some());

    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (mut printed, mut said, too_much) =
        (Vec::new(), HeadAndTail::default(), AtomicBool::new(false));
    let (stopped, wall) = thread::scope(|scope| {
        if let Some((mut file, mut pipe)) = to_feed.zip(stdin) {
            scope.spawn(move || io::copy(&mut file, &mut pipe));
        }
        scope.spawn(|| {
            let Some(mut pipe) = stdout else { return };
            let _ = pipe.by_ref().take(run.output_limit).read_to_end(&mut printed);
            too_much.store(matches!(pipe.read(&mut [0]), Ok(1)), Ordering::Relaxed);
        });
        scope.spawn(|| {
            let (Some(mut pipe), mut buffer) = (stderr, vec![0; 64 << 10]) else { return };
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                said.push(&buffer[..length]);
            }
        });
        let stopped = supervise(&child, &job, &mut monitor, &too_much, on_sample);
        let wall = monitor.elapsed();
        // This closes the far ends of the pipes, which lets the threads finish.
        job.terminate();
        (stopped, wall)
    });

    // Exceptions are reported as NTSTATUS errors, whose top four bits are 0xC.
    let ending = match child.wait()?.code().unwrap_or(-1) {
        _ if too_much.into_inner() => Ending::TooMuchOutput,
        code if code as u32 >> 28 == 0xC => Ending::Crashed(code),
        code => Ending::Exited(code),
    };
    let usage = Usage { wall, ..job.usage(&child)? };
    let (ending, usage) = monitor.conclude(stopped?.unwrap_or(ending), usage);
    Ok(Outcome { ending, usage, stdout: printed, stderr: said.finish() })
}

pub(super) fn crash_name(code: i32) -> String {
    match code as u32 {
        0xC000_0005 => "an access violation".into(),
        0xC000_0094 => "a division by zero".into(),
        0xC000_00FD => "a stack overflow".into(),
        code => format!("exception {code:#X}"),
    }
}

/// The command, and the file to feed it through a pipe if there is one.
fn command(run: &Run) -> Result<(Command, Option<File>)> {
    let mut command = Command::new(run.program.executable());
    command.envs(run.program.invocation.variables.iter().cloned());
    command.args(&run.arguments).creation_flags(threading::CREATE_SUSPENDED).stderr(Stdio::piped());
    for variable in UNSET {
        command.env_remove(variable);
    }
    if let Some(folder) = run.folder {
        command.current_dir(folder);
    }
    command
        .stdout(run.stdout_file.map(File::create).transpose()?.map_or(Stdio::piped(), Into::into));
    let open =
        |path: &std::path::Path| File::open(path).with_context(|| path.display().to_string());
    let (stdin, to_feed) = match run.input {
        Input::Empty => (Stdio::null(), None),
        Input::File(path) => (open(path)?.into(), None),
        Input::Pipe(path) => (Stdio::piped(), Some(open(path)?)),
        Input::Bytes(bytes) => {
            let mut file = tempfile::tempfile()?;
            file.write_all(bytes)?;
            file.rewind()?;
            (file.into(), None)
        }
    };
    command.stdin(stdin);
    Ok((command, to_feed))
}

/// Waits until the program ends, or must be stopped for the reason returned.
fn supervise(
    child: &Child,
    job: &Job,
    monitor: &mut Monitor,
    too_much: &AtomicBool,
    on_sample: Option<OnSample>,
) -> io::Result<Option<Ending>> {
    let mut earlier = Duration::ZERO;
    let mut progressed = Instant::now();
    loop {
        let timeout = monitor.until_next_sample().max(INTERVAL / 10).as_millis() as u32;
        // SAFETY: `child` keeps its handle open.
        if unsafe { threading::WaitForSingleObject(child.as_raw_handle(), timeout) } != WAIT_TIMEOUT
        {
            return Ok(None);
        }
        let Usage { cpu, peak_bytes, .. } = job.usage(child)?;
        // Windows does not say who waits for a core, so progress stands in for that.
        if mem::replace(&mut earlier, cpu) < cpu {
            progressed = Instant::now();
        }
        let runnable = progressed.elapsed() < STILLNESS;
        let reason = monitor.record(Sample { cpu, resident_bytes: peak_bytes, runnable });
        let reason = reason.or_else(|| on_sample?(runnable));
        if reason.is_some() || too_much.load(Ordering::Relaxed) {
            return Ok(reason);
        }
    }
}

struct Job(OwnedHandle);

impl Job {
    fn new() -> io::Result<Self> {
        // SAFETY: null asks for default security and no name. The new handle is ours alone.
        let job = Self(unsafe { own(jobs::CreateJobObjectW(ptr::null(), ptr::null())) }?);
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second flag keeps a crash from opening a dialog and waiting for a click.
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the pointer and size describe `limits`, the structure that this class takes.
        check(unsafe {
            jobs::SetInformationJobObject(
                job.0.as_raw_handle(),
                jobs::JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                mem::size_of_val(&limits) as u32,
            )
        })?;
        Ok(job)
    }

    /// Takes in a suspended child and lets it run.
    fn admit(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe {
            jobs::AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle())
        })?;
        // The standard library does not give out the main thread, so it must be looked up.
        // SAFETY: the call takes no pointer, and the new handle is ours alone.
        let all =
            unsafe { own(toolhelp::CreateToolhelp32Snapshot(toolhelp::TH32CS_SNAPTHREAD, 0)) }?;
        let size = mem::size_of::<toolhelp::THREADENTRY32>() as u32;
        let mut entry = toolhelp::THREADENTRY32 { dwSize: size, ..Default::default() };
        // SAFETY: the snapshot is open, and `entry` is valid for writing and states its size.
        check(unsafe { toolhelp::Thread32First(all.as_raw_handle(), &mut entry) })?;
        while entry.th32OwnerProcessID != child.id() {
            // SAFETY: as for the first entry.
            check(unsafe { toolhelp::Thread32Next(all.as_raw_handle(), &mut entry) })?;
        }
        let access = threading::THREAD_SUSPEND_RESUME;
        // SAFETY: the call takes no pointer, and the new handle is ours alone.
        let thread = unsafe { own(threading::OpenThread(access, 0, entry.th32ThreadID)) }?;
        // SAFETY: the handle is open.
        check((unsafe { threading::ResumeThread(thread.as_raw_handle()) } != u32::MAX).into())
    }

    /// CPU time and peak memory so far: the working set of a lone process, or else all the memory
    /// that the job has committed.
    fn usage(&self, child: &Child) -> io::Result<Usage> {
        // SAFETY: each class is asked for with the structure that it fills.
        let (account, limits) = unsafe {
            (
                self.query::<jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION>(
                    jobs::JobObjectBasicAccountingInformation,
                )?,
                self.query::<jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION>(
                    jobs::JobObjectExtendedLimitInformation,
                )?,
            )
        };
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        let size = mem::size_of_val(&memory) as u32;
        // SAFETY: `child` keeps its handle open, and `memory` is valid for writing `size` bytes.
        check(unsafe { K32GetProcessMemoryInfo(child.as_raw_handle(), &mut memory, size) })?;
        let of_family = if account.TotalProcesses > 1 { limits.PeakJobMemoryUsed } else { 0 };
        Ok(Usage {
            cpu: Duration::from_nanos(
                100 * (account.TotalUserTime + account.TotalKernelTime) as u64,
            ),
            wall: Duration::ZERO,
            peak_bytes: memory.PeakWorkingSetSize.max(of_family) as u64,
        })
    }

    /// # Safety
    ///
    /// `T` must be the structure that `class` fills.
    unsafe fn query<T: Default>(&self, class: jobs::JOBOBJECTINFOCLASS) -> io::Result<T> {
        let (job, mut value) = (self.0.as_raw_handle(), T::default());
        let (place, size) = ((&raw mut value).cast(), mem::size_of::<T>() as u32);
        // SAFETY: the pointer and size describe `value`, whose type the caller vouches for.
        check(unsafe {
            jobs::QueryInformationJobObject(job, class, place, size, ptr::null_mut())
        })?;
        Ok(value)
    }

    fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { jobs::TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

/// # Safety
///
/// `handle` must come straight from the call that made it, and have no other owner.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: the handle is valid, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}
