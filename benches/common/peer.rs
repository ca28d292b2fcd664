//! Runs the peers that are written in Python.

use std::path::Path;
use std::process::Command;

/// The words that a script of `benches/peers` prints, or `None` if it cannot run.
///
/// `MAZEWALK_PEER_PYTHON` names a Python that has the peers' packages; the default is `python3`.
pub fn run(script: &str, maze: impl AsRef<[u8]>, arguments: &[&str]) -> Option<Vec<String>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, maze).unwrap();
    let mut python = Command::new(std::env::var_os("MAZEWALK_PEER_PYTHON").unwrap_or("python3".into()));
    python.arg("-B").arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(script));
    let output = python.arg(file.path()).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).split_whitespace().map(str::to_owned).collect())
}

/// What to print in place of the figures of a peer that cannot run.
pub const SKIPPED: &str = "skipped: MAZEWALK_PEER_PYTHON names no Python that has it";
