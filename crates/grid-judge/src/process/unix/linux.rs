//! Finding and measuring a program's processes on Linux, through `/proc`.

#![allow(unsafe_code)]

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::Pid;
use crate::process::monitor::Sample;

/// Bytes in one unit of `ru_maxrss`.
pub(super) const MAX_RSS_UNIT: u64 = 1024;

/// Makes this process the parent of any descendant whose own parent dies, so that none escapes.
pub(super) fn adopt_orphans() {
    // SAFETY: this option takes one integer and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

/// Has the kernel kill this process if its launcher is killed. Safe between `fork` and `exec`.
pub(super) fn die_with_parent() {
    // SAFETY: this option takes one integer and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

/// Everything below the launcher, which is the program and all that it started.
#[derive(Default)]
pub(super) struct Family {
    /// The CPU time of each process at the last sample, without that of its children.
    living: HashMap<Pid, Duration>,
    /// The same, summed over the processes that have gone. The kernel keeps no account of a child
    /// whose parent ignores `SIGCHLD`.
    departed: Duration,
}

impl Family {
    pub(super) fn of(_program: Pid) -> Self {
        Self::default()
    }

    pub(super) fn sample(&mut self) -> Sample {
        // SAFETY: `sysconf` only reads settings.
        let [ticks_per_second, page_bytes] = [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE]
            .map(|name| unsafe { libc::sysconf(name) } as u64);
        let mut sample = Sample::default();
        let mut living = HashMap::new();
        for process in descendants() {
            let Some(mut status) = Status::read(&format!("/proc/{process}/stat")) else { continue };
            // That file describes the first thread, which has no memory once it has exited.
            for thread in threads(process) {
                if status.runnable && status.resident_pages > 0 {
                    break;
                }
                let Some(other) = Status::read(&format!("{thread}/stat")) else { continue };
                status.runnable |= other.runnable;
                status.resident_pages = status.resident_pages.max(other.resident_pages);
            }
            sample.cpu += Duration::from_millis(status.ticks * 1000 / ticks_per_second);
            sample.resident_bytes += status.resident_pages * page_bytes;
            sample.runnable |= status.runnable;
            if let Some(time) = cpu_time(process) {
                living.insert(process, time);
            }
        }
        for (process, time) in &self.living {
            // A list of children that is read while it changes may leave out one that lives.
            if living.contains_key(process) {
                continue;
            } else if cpu_time(*process).is_some_and(|now| now >= *time) {
                living.insert(*process, *time);
            } else {
                self.departed += *time;
            }
        }
        self.living = living;
        sample.cpu = sample.cpu.max(self.departed + self.living.values().sum());
        sample
    }
}

/// The CPU time of a process's own threads, more exactly than `/proc` gives it.
fn cpu_time(process: Pid) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `clock` and `time` are valid for writing.
    let is_known = unsafe {
        libc::clock_getcpuclockid(process, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    is_known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// Every process below this one, parents first.
pub(super) fn descendants() -> Vec<Pid> {
    // Kernels may be built without the lists of children; then every process must be asked.
    let by_parent = (!Path::new("/proc/thread-self/children").exists()).then(|| {
        let parent_of = |process| Some(Status::read(&format!("/proc/{process}/stat"))?.parent);
        numbered("/proc")
            .filter_map(|process| Some((parent_of(process)?, process)))
            .into_group_map()
    });
    let mut found = vec![std::process::id() as Pid];
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        next += 1;
        match &by_parent {
            Some(by_parent) => found.extend(by_parent.get(&parent).into_iter().flatten()),
            None => threads(parent).for_each(|thread| {
                let children = fs::read_to_string(thread + "/children").unwrap_or_default();
                found.extend(children.split(' ').filter_map(|child| child.parse::<Pid>().ok()));
            }),
        }
    }
    found.split_off(1)
}

/// The folders of a process's threads.
fn threads(process: Pid) -> impl Iterator<Item = String> {
    let folder = format!("/proc/{process}/task");
    numbered(&folder).map(move |thread| format!("{folder}/{thread}"))
}

fn numbered(folder: &str) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

struct Status {
    /// Running, or waiting for a core or for the disk.
    runnable: bool,
    parent: Pid,
    /// CPU time, with that of the children it has waited for.
    ticks: u64,
    resident_pages: u64,
}

impl Status {
    /// Reads a `stat` file; field numbers are those of proc_pid_stat(5).
    fn read(path: &str) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let line = String::from_utf8_lossy(&bytes);
        // Field 2 is the program's name in brackets, and may hold anything.
        let fields = line.rsplit_once(") ")?.1.split(' ').collect_vec();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            runnable: matches!(fields[0], "R" | "D"),
            parent: field(4)? as Pid,
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            resident_pages: field(24)?,
        })
    }
}
