//! How much memory the system lets this process have. That changes while a process lives, so each question asks anew.

use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

use web_time::Instant;

/// What is assumed of a system that does not say, such as a browser.
const MODEST_MEMORY: u64 = 2 << 30;

/// The address space that a thread takes before it does any work: its stack, and the heap that glibc maps for it.
const THREAD_FOOTPRINT: u64 = 66 << 20;

/// The control groups take several files to read, which is too dear for each of many small questions.
const FRESH_FOR: Duration = Duration::from_millis(100);

/// The least that the machine, the control groups and the resource limits allow.
pub(super) fn usable_memory() -> u64 {
    thread_local!(static LATEST: Cell<Option<(Instant, Option<u64>)>> = const { Cell::new(None) });
    let (read_at, of_machine) =
        LATEST.get().filter(|(read_at, _)| read_at.elapsed() < FRESH_FOR).unwrap_or_else(|| {
            let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
            let limits = [installed(), control_group_limit(&groups, Path::new("/sys/fs/cgroup"))];
            (Instant::now(), limits.into_iter().flatten().min())
        });
    LATEST.set(Some((read_at, of_machine)));
    of_machine.into_iter().chain(free_address_space()).min().unwrap_or(MODEST_MEMORY)
}

/// Threads may take up a quarter of a limited address space. WebAssembly has none but the first.
pub(super) fn most_threads() -> usize {
    if cfg!(target_family = "wasm") {
        return 1;
    }
    free_address_space().map_or(usize::MAX, |bytes| 1 + (bytes / 4 / THREAD_FOOTPRINT) as usize)
}

/// What `ulimit -v` and `ulimit -d` leave, where one is set. The program, its libraries and its data count against them.
pub(super) fn free_address_space() -> Option<u64> {
    let free = |(limit, field): (Option<u64>, &str)| {
        let (limit, status) = (limit?, std::fs::read_to_string("/proc/self/status").unwrap_or_default());
        Some(limit.saturating_sub(status_bytes(&status, field).unwrap_or(0)))
    };
    resource_limits().into_iter().zip(["VmSize:", "VmData:"]).filter_map(free).min()
}

/// A field of `/proc/self/status`, which is in KiB.
fn status_bytes(status: &str, field: &str) -> Option<u64> {
    let kib: u64 = status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?.parse().ok()?;
    Some(kib << 10)
}

/// The limits on the address space and on the data.
#[cfg(any(target_os = "linux", target_os = "android", target_os = "macos", target_os = "freebsd"))]
fn resource_limits() -> [Option<u64>; 2] {
    [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the call writes one `rlimit`, or nothing if it fails.
        unsafe { libc::getrlimit(resource, &mut limit) };
        (limit.rlim_cur != libc::RLIM_INFINITY).then_some(limit.rlim_cur as _)
    })
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "macos", target_os = "freebsd")))]
fn resource_limits() -> [Option<u64>; 2] {
    [None; 2]
}

#[cfg(unix)]
fn installed() -> Option<u64> {
    // SAFETY: `sysconf` takes any number and touches no memory of the caller.
    let ask = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok().filter(|&value| value > 0);
    ask(libc::_SC_PHYS_PAGES)?.checked_mul(ask(libc::_SC_PAGESIZE)?)
}

#[cfg(windows)]
fn installed() -> Option<u64> {
    use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
    let mut status = MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the call writes one `MEMORYSTATUSEX`, whose length is set as it requires.
    (unsafe { GlobalMemoryStatusEx(&mut status) } != 0).then_some(status.ullTotalPhys.min(status.ullTotalVirtual))
}

#[cfg(not(any(unix, windows)))]
fn installed() -> Option<u64> {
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

    #[test]
    fn a_field_of_the_status_is_read_in_bytes() {
        let status = "Name:\tmazewalk\nVmPeak:\t    9000 kB\nVmSize:\t    8500 kB\n";
        assert_eq!((status_bytes(status, "VmSize:"), status_bytes(status, "VmData:")), (Some(8500 * 1024), None));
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
