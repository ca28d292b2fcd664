//! Descendants of the program that have left its process group. Only Linux has a way to find them.

#[cfg(target_os = "linux")]
pub use linux::Strays;

#[cfg(not(target_os = "linux"))]
pub struct Strays;

#[cfg(not(target_os = "linux"))]
impl Strays {
    pub fn adopt() -> Self {
        Self
    }

    pub fn kill(&self) {}
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    pub struct Strays {
        /// Children that a shell left to this process, such as the `tee` of `> >(tee log)`. They are not the program's.
        inherited: Vec<Pid>,
    }

    impl Strays {
        /// From now on, a descendant whose parent ends becomes a child of this process.
        pub fn adopt() -> Self {
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self { inherited: children() }
        }

        /// Killing a child hands over its own children, so this goes on until none is left.
        pub fn kill(&self) {
            loop {
                let mut strays = children();
                strays
                    .retain(|&pid| !self.inherited.contains(&pid) && process::kill_process(pid, Signal::KILL).is_ok());
                strays.retain(|&pid| process::waitpid(Some(pid), WaitOptions::empty()).is_ok());
                if strays.is_empty() {
                    return;
                }
            }
        }
    }

    fn children() -> Vec<Pid> {
        // This fails if there are none, which spares nearly every run the look at all processes.
        if process::waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT).is_err()
        {
            return Vec::new();
        }
        let child = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // The line is `PID (NAME) STATE PARENT ...`, and the name can hold anything.
            let line = fs::read(entry.path().join("stat")).ok()?;
            let parent: u32 = String::from_utf8_lossy(&line).rsplit_once(')')?.1.split(' ').nth(2)?.parse().ok()?;
            (parent == std::process::id()).then_some(pid)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}
