//! The options that say which maze to read, and how.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mazewalk::{Reader, Reading, Setting, Subject};

use crate::failure::{self, Failure};
use crate::output;
use crate::settings::SettingOptions;

#[derive(clap::Args)]
pub struct InputOptions {
    /// The maze's file; `-` or nothing is standard input
    #[arg(value_name = "MAZE")]
    path: Option<PathBuf>,

    #[command(flatten)]
    pub settings: SettingOptions,
}

impl InputOptions {
    /// Reads the maze, which must have one goal.
    pub fn read(&self) -> Result<Reading, Failure> {
        let (name, source) = open(self.path())?;
        read_aloud(&self.reader(), name, source)
    }

    /// Reads the maze, or the pairs of a Numberlink or a Flow.
    pub fn read_subject(&self) -> Result<Subject, Failure> {
        self.read_subject_by(&self.reader())
    }

    pub fn read_subject_by(&self, reader: &Reader) -> Result<Subject, Failure> {
        let (name, source) = open(self.path())?;
        let subject = reader.read_subject(source).map_err(|error| Failure::Input { name, error })?;
        match &subject {
            Subject::Maze(reading) => reading.note().into_iter().for_each(failure::note),
            Subject::Numberlink(puzzle) => {
                let (kind, pairs) = (if puzzle.is_flow() { "Flow" } else { "Numberlink" }, puzzle.pairs().len());
                let (size, ending) =
                    (format!("{}x{}", puzzle.rows(), puzzle.columns()), if pairs == 1 { "" } else { "s" });
                failure::note(format_args!("read as a {kind} puzzle of {size}: {pairs} pair{ending}"));
            }
        }
        Ok(subject)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn reader(&self) -> Reader {
        self.settings.reader()
    }

    /// The reader, with `--steps` if that is given.
    pub fn reader_with(&self, steps: Option<u64>) -> Result<Reader, Failure> {
        let with = |reader: Reader, steps: u64| reader.set(Setting::Steps, &steps.to_string());
        steps.into_iter().try_fold(self.reader(), with).map_err(Failure::message)
    }

    /// Reads the maze with the steps that are asked for: those given, or else its own.
    pub fn read_with(&self, steps: Option<u64>) -> Result<(Reading, u64), Failure> {
        let (name, source) = open(self.path())?;
        let reading = read_aloud(&self.reader_with(steps)?, name, source)?;
        let steps = reading.maze().steps().ok_or_else(|| {
            Failure::message("give --steps T: the maze has no line `steps T`, nor the header of a judge's case")
        })?;
        Ok((reading, steps))
    }
}

/// Reads a maze, and says on standard error what had to be inferred.
pub fn read_aloud(reader: &Reader, name: String, source: impl Read) -> Result<Reading, Failure> {
    let reading = reader.read(source).map_err(|error| Failure::Input { name, error })?;
    reading.note().into_iter().for_each(failure::note);
    Ok(reading)
}

/// A file, or standard input for `-` or nothing, with its name for messages.
pub fn open(path: Option<&Path>) -> Result<(String, Box<dyn Read + Send>), Failure> {
    let path = path.filter(|&path| path != Path::new("-"));
    output::protect(path, "the input")?;
    match path {
        None => Ok(("standard input".to_owned(), Box::new(io::stdin()))),
        Some(path) => {
            let file = File::open(path).map_err(|error| Failure::file("open", path, error))?;
            Ok((path.display().to_string(), Box::new(file)))
        }
    }
}
