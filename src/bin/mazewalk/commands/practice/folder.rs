//! The folder that `gen` writes a set of files to. It holds one set: a new one neither replaces the old nor mixes with
//! it unasked.

use std::fs;
use std::path::PathBuf;

use mazewalk::JudgeInput;

use crate::failure::{Failure, printable};

const PUZZLE_KINDS: [&str; 7] = ["exact", "fill", "zip", "numbrix", "hidato", "numberlink", "flow"];

#[derive(clap::Args)]
pub struct Folder {
    /// The folder for the files; it is made if it is missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Replace the puzzles or tests that were written there before
    #[arg(long)]
    force: bool,
}

impl Folder {
    /// Its name, safe to print.
    pub fn name(&self) -> String {
        printable(&self.out.display().to_string())
    }

    /// Writes the files, each given by its name and content.
    pub fn write(&self, files: &[(String, Vec<u8>)]) -> Result<(), Failure> {
        fs::create_dir_all(&self.out).map_err(|error| Failure::file("make the folder", &self.out, error))?;
        let entries = fs::read_dir(&self.out).map_err(|error| Failure::file("list", &self.out, error))?;
        let mut stale: Vec<String> = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
        stale.retain(|name| is_generated(name) && files.iter().all(|(new, _)| new != name));
        stale.sort_unstable();
        let is_there = |(name, content): &&(String, Vec<u8>)| {
            let path = self.out.join(name);
            let is_as_long = path.metadata().is_ok_and(|old| old.is_file() && old.len() == content.len() as u64);
            is_as_long && fs::read(path).is_ok_and(|old| old == *content)
        };
        let changed: Vec<_> = files.iter().filter(|file| !is_there(file)).collect();
        let replaced = changed.iter().map(|(name, _)| name).filter(|name| self.out.join(name).exists());
        if let Some(other) = replaced.chain(&stale).next().filter(|_| !self.force) {
            return Err(Failure::message(format_args!(
                "{} holds other output, such as {other}: give --force to replace it, or name another folder",
                self.name()
            )));
        }
        for (name, content) in changed {
            let path = self.out.join(name);
            mazewalk::write_file(&path, content).map_err(|error| Failure::file("write", &path, error))?;
        }
        let mut stale = stale.iter().map(|name| self.out.join(name));
        stale.try_for_each(|path| fs::remove_file(&path).map_err(|error| Failure::file("remove", &path, error)))
    }
}

/// Whether `gen` gives a file that name. `--force` removes these, so a user's own `01-sample.in` must be none.
fn is_generated(name: &str) -> bool {
    let is_number = |text: &str| text.len() >= 2 && text.bytes().all(|byte| byte.is_ascii_digit());
    let Some((stem, extension)) = name.rsplit_once('.') else { return false };
    match (stem.split_once('-'), extension) {
        (Some((kind, number)), "txt") => PUZZLE_KINDS.contains(&kind) && is_number(number),
        (Some((number, test)), "in" | "out" | "ans") => is_number(number) && JudgeInput::names().any(|it| it == test),
        _ => ["sheet.html", "puzzles.json"].contains(&name),
    }
}
