//! How much memory this process may use.

use std::fs;
use std::path::Path;

use itertools::Itertools;

/// The memory limit of a run that is given none, in bytes: half of what the machine has, or half of
/// the lowest limit on the process's control groups.
pub fn default_memory_limit() -> u64 {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [physical_bytes(), lowest_limit(&groups, Path::new("/sys/fs/cgroup"))];
    limits.into_iter().flatten().fold(usize::MAX as u64, u64::min) / 2
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn physical_bytes() -> Option<u64> {
    // SAFETY: the call only reads a setting.
    let setting = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
    setting(libc::_SC_PHYS_PAGES)?.checked_mul(setting(libc::_SC_PAGESIZE)?)
}

#[cfg(not(any(unix, windows)))]
fn physical_bytes() -> Option<u64> {
    None
}

#[cfg(windows)]
fn physical_bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // It is 0 on a system that sysinfo does not know.
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

/// The lowest limit on any of a process's `groups` or their ancestors, mounted under `root`.
///
/// A line is `0::/path` in version 2, and `7:memory:/path` in version 1, where each controller has
/// a folder of its own.
fn lowest_limit(groups: &str, root: &Path) -> Option<u64> {
    let mut limits = Vec::new();
    for line in groups.lines() {
        let Some((_, controllers, group)) = line.splitn(3, ':').collect_tuple() else { continue };
        let file = if controllers.is_empty() {
            "memory.max"
        } else if controllers.split(',').contains(&"memory") {
            "memory.limit_in_bytes"
        } else {
            continue;
        };
        for ancestor in Path::new(group.trim_start_matches('/')).ancestors() {
            let text = fs::read_to_string(root.join(controllers).join(ancestor).join(file));
            limits.extend(text.ok().and_then(|text| text.trim().parse::<u64>().ok()));
        }
    }
    limits.into_iter().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_on_any_ancestor_counts_in_either_version() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/slurm/job_7/memory.limit_in_bytes", "4096"),
            ("memory/slurm/job_7/step_0/memory.limit_in_bytes", "8192"),
            ("user.slice/memory.max", "2048"),
            ("user.slice/run.scope/memory.max", "max"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{limit}\n")).unwrap();
        }
        let limit = |groups| lowest_limit(groups, root.path());
        assert_eq!(limit("9:cpu,cpuacct:/a\n4:memory:/slurm/job_7/step_0\n0::/\n"), Some(4096));
        assert_eq!(limit("0::/user.slice/run.scope\n"), Some(2048));
        assert_eq!(limit("3:pids:/slurm/job_7\n0::/\n"), None);
    }
}
