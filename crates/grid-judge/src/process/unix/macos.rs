//! Finding and measuring a program's processes on macOS, through libproc.
//!
//! macOS cannot hand orphans to the launcher, so here a program's family is its process group. A
//! descendant that leaves the group is neither measured nor stopped.

#![allow(unsafe_code)]

use std::mem;
use std::time::Duration;

use super::Pid;
use crate::process::monitor::Sample;

/// Bytes in one unit of `ru_maxrss`.
pub(super) const MAX_RSS_UNIT: u64 = 1;

/// macOS has no way to do this.
pub(super) fn adopt_orphans() {}

/// macOS has no way to do this.
pub(super) fn die_with_parent() {}

/// Without adoption, the launcher has no descendants once the program has been reaped.
pub(super) fn descendants() -> Vec<Pid> {
    Vec::new()
}

/// The program's process group.
pub(super) struct Family(Pid);

impl Family {
    pub(super) fn of(program: Pid) -> Self {
        Self(program)
    }

    pub(super) fn sample(&mut self) -> Sample {
        let mut group: [Pid; 1024] = [0; 1024];
        let bytes = mem::size_of_val(&group) as libc::c_int;
        // SAFETY: `group` is valid for writing `bytes` bytes. Unused entries stay 0.
        unsafe { libc::proc_listpgrppids(self.0, group.as_mut_ptr().cast(), bytes) };

        let mut sample = Sample::default();
        for task in group.into_iter().take_while(|&process| process != 0).filter_map(task_info) {
            sample.cpu += duration(task.pti_total_user + task.pti_total_system);
            sample.resident_bytes += task.pti_resident_size;
            sample.runnable |= task.pti_numrunning > 0;
        }
        sample
    }
}

fn task_info(process: Pid) -> Option<libc::proc_taskinfo> {
    // SAFETY: `proc_taskinfo` is plain data, for which zeros are valid.
    let mut task: libc::proc_taskinfo = unsafe { mem::zeroed() };
    let bytes = mem::size_of_val(&task) as libc::c_int;
    // SAFETY: `task` is valid for writing `bytes` bytes.
    let written = unsafe {
        libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), bytes)
    };
    (written == bytes).then_some(task)
}

/// Task times are in Mach ticks, which are nanoseconds only on Intel.
fn duration(ticks: u64) -> Duration {
    let mut base = mach2::mach_time::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: `base` is valid for writing.
    unsafe { mach2::mach_time::mach_timebase_info(&mut base) };
    Duration::from_nanos(ticks) * base.numer / base.denom
}
