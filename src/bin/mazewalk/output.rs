//! The files that a command writes. None may be one that it reads, by any path or link.
//!
//! Each output is noted as its option is parsed, and each input is held against them as it is opened. So no command has
//! to remember the test, and the refusal comes before the work.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::builder::{PathBufValueParser, TypedValueParser};
use same_file::Handle;

use crate::failure::Failure;

static OUTPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

#[derive(Clone)]
pub struct OutputFile(PathBuf);

impl OutputFile {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(Self::new)
    }

    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            return Err("there is no such folder");
        }
        note(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<(), Failure> {
        mazewalk::write_file(&self.0, content).map_err(|error| Failure::file("write", &self.0, error))
    }
}

pub fn note(path: PathBuf) {
    OUTPUTS.lock().unwrap_or_else(PoisonError::into_inner).push(path);
}

/// Refuses to go on if an output is this file, or standard input for `None`. `role` is such as "the input".
pub fn protect(path: Option<&Path>, role: &str) -> Result<(), Failure> {
    // Only regular files hold anything to lose, and opening a pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| File::open(path).and_then(Handle::from_file).ok()).flatten();
    let is_regular = |handle: &Handle| handle.as_file().metadata().is_ok_and(|found| found.is_file());
    let Some(input) = path.map_or_else(|| Handle::stdin().ok().filter(is_regular), open) else { return Ok(()) };
    if Handle::stdout().is_ok_and(|output| output == input) {
        return Err(Failure::message(format_args!("standard output goes to {role}: name another file")));
    }
    let outputs = OUTPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    match outputs.iter().find(|output| open(output).is_some_and(|output| output == input)) {
        Some(output) => Err(Failure::message(format_args!("{} is {role}: name another file", output.display()))),
        None => Ok(()),
    }
}
