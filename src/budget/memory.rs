//! The ledger of memory, and how much the process may use.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::Budget;
use crate::model::{Stop, StopKind};

/// No default limit is this low, so small questions need not ask the system for it.
const ALWAYS_AVAILABLE: u64 = 4 << 20;

/// Bytes set aside under the memory limit, until it is dropped.
pub(crate) struct Lease {
    budget: Budget,
    bytes: u64,
}

impl Budget {
    /// Sets memory aside. Ask before allocating anything that grows with the maze or the search.
    pub fn reserve(&self, bytes: u64) -> Result<Lease, Stop> {
        let mut lease = Lease { budget: self.clone(), bytes: 0 };
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// The bytes that can still be reserved.
    pub fn free_memory(&self) -> u64 {
        self.shared.limits.memory().saturating_sub(self.shared.leased.load(Relaxed))
    }
}

impl Lease {
    /// Changes the amount. If that fails, the old amount stays.
    pub fn resize(&mut self, bytes: u64) -> Result<(), Stop> {
        let shared = &self.budget.shared;
        let fits =
            |total| shared.limits.memory.is_none() && total <= ALWAYS_AVAILABLE || total <= shared.limits.memory();
        let changed = |total: u64| (total - self.bytes).checked_add(bytes).filter(|&new| new <= total || fits(new));
        shared.leased.fetch_update(Relaxed, Relaxed, changed).map_err(|_| Stop::new(StopKind::Memory))?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.shared.leased.fetch_sub(self.bytes, Relaxed);
    }
}

/// Half of the least that the machine, the resource limits and the control groups allow.
pub(super) fn default_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let limits = [installed(), resource_limit(), control_group_limit(&groups, Path::new("/sys/fs/cgroup"))];
        (limits.into_iter().flatten().min().unwrap_or(2 << 30) / 2).max(ALWAYS_AVAILABLE)
    })
}

fn installed() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(unix)]
fn resource_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(unix))]
fn resource_limit() -> Option<u64> {
    None
}

/// A group is bound by the limits of all its ancestors too. `groups` is the text of `/proc/self/cgroup`.
fn control_group_limit(groups: &str, mount: &Path) -> Option<u64> {
    let files = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => (mount.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        Some(Path::new(group.trim_start_matches('/')).ancestors().map(move |group| root.join(group).join(file)))
    });
    files.flatten().filter_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limits;

    #[test]
    fn leases_share_the_limit_and_give_it_back() {
        let budget = Limits { memory: Some(100), ..Limits::default() }.start();
        let mut first = budget.reserve(60).unwrap();
        assert!(budget.reserve(41).is_err());
        assert!(first.resize(u64::MAX).is_err());
        assert_eq!(budget.free_memory(), 40);
        drop(first);
        assert!(budget.reserve(100).is_ok());
    }

    #[test]
    fn a_parent_control_group_limits_its_children() {
        let mount = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(mount.path().join("outer/inner")).unwrap();
        std::fs::write(mount.path().join("outer/memory.max"), "5000\n").unwrap();
        std::fs::write(mount.path().join("outer/inner/memory.max"), "max\n").unwrap();
        assert_eq!(control_group_limit("0::/outer/inner\n", mount.path()), Some(5000));
        assert_eq!(control_group_limit("0::/\n", mount.path()), None);
    }
}
