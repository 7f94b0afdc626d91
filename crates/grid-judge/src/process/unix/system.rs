//! The POSIX calls that the standard library lacks.

#![allow(unsafe_code)]

use std::io;
use std::mem;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use super::{family, Pid};
use crate::process::{Ending, Limits, Usage};

/// Gives the program its stack, and no core dump.
///
/// Having a hook also makes the standard library `fork`, and a forked child starts with only the
/// few pages that the launcher has written to, where a `vfork`ed one is charged with all of it.
pub(super) fn prepare(command: &mut Command, limits: Limits) {
    let stack = limits.stack() as libc::rlim_t;
    let hook = move || {
        for (resource, wanted) in [(libc::RLIMIT_STACK, stack), (libc::RLIMIT_CORE, 0)] {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: `limit` is valid for both calls. If one fails the old limit stays.
            unsafe {
                if libc::getrlimit(resource, &mut limit) == 0 {
                    limit.rlim_cur = wanted.min(limit.rlim_max);
                    libc::setrlimit(resource, &limit);
                }
            }
        }
        family::die_with_parent();
        Ok(())
    };
    // SAFETY: the hook only makes system calls; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(hook) };
}

/// Which of `files` can be read without blocking, after waiting up to `timeout` for any.
pub(super) fn readable<const N: usize>(
    files: [Option<BorrowedFd>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut entries = files.map(|file| libc::pollfd {
        fd: file.map_or(-1, |file| file.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    });
    let milliseconds = timeout.as_micros().div_ceil(1000) as libc::c_int;
    // SAFETY: `entries` holds `N` valid records; those with a negative descriptor are ignored.
    retry(|| unsafe { libc::poll(entries.as_mut_ptr(), N as libc::nfds_t, milliseconds) })?;
    Ok(entries.map(|entry| entry.revents != 0))
}

/// Whether `child` has ended. It is left unreaped, so that its id cannot be given to another.
pub(super) fn has_ended(child: Pid) -> io::Result<bool> {
    // SAFETY: `siginfo_t` is plain data, for which zeros are valid.
    let mut info: libc::siginfo_t = unsafe { mem::zeroed() };
    let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: `info` is valid for writing.
    retry(|| unsafe { libc::waitid(libc::P_PID, child as libc::id_t, &mut info, flags) })?;
    Ok(info.si_signo != 0)
}

/// Kills whatever is left of `program` and its descendants, and returns their account.
pub(super) fn end_family(program: Pid) -> io::Result<(Ending, Usage)> {
    kill(-program);
    kill(program);
    let mut usage = Usage::default();
    let status = reap(program, 0, &mut usage)?.unwrap_or_default();
    // Descendants that left the process group become our children as their parents die. The
    // loop ends with the error that says there is no child left.
    while let Ok(reaped) = reap(-1, libc::WNOHANG, &mut usage) {
        if reaped.is_none() {
            family::descendants().into_iter().for_each(kill);
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    let ending = if libc::WIFSIGNALED(status) {
        Ending::Crashed(libc::WTERMSIG(status))
    } else {
        Ending::Exited(libc::WEXITSTATUS(status))
    };
    Ok((ending, usage))
}

fn kill(target: Pid) {
    // SAFETY: no memory is involved. The call fails harmlessly if the target is gone.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

/// Collects an ended child's status, and adds what it used to `usage`.
fn reap(child: Pid, flags: libc::c_int, usage: &mut Usage) -> io::Result<Option<libc::c_int>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain data, for which zeros are valid.
    let mut used: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: `status` and `used` are valid for writing.
    let reaped = retry(|| unsafe { libc::wait4(child, &mut status, flags, &mut used) })?;
    for time in [used.ru_utime, used.ru_stime] {
        usage.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    }
    usage.peak_bytes = usage.peak_bytes.max(used.ru_maxrss as u64 * family::MAX_RSS_UNIT);
    Ok((reaped != 0).then_some(status))
}

/// Repeats a call that a signal interrupted.
pub(super) fn retry(mut call: impl FnMut() -> libc::c_int) -> io::Result<libc::c_int> {
    loop {
        match call() {
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(io::Error::last_os_error()),
            result => return Ok(result),
        }
    }
}
