//! The options that say which maze to read, and how.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use mazewalk::{Format, Reader, Reading};

use crate::failure::{self, Failure};
use crate::rules::RuleOptions;

#[derive(clap::Args)]
pub struct InputOptions {
    /// The maze's file; `-` or nothing is standard input
    #[arg(value_name = "MAZE")]
    path: Option<PathBuf>,

    #[command(flatten)]
    pub routes: RuleOptions,

    /// The format [default: detected from the content]
    #[arg(long, value_name = "NAME", value_parser = format())]
    format: Option<Format>,

    /// The characters that are walls, such as '#%' or 1, or entries of a matrix, such as -1 or inf; all others are then
    /// floor or marks. For a picture, dark or light [default: detected]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    wall: Option<String>,

    /// The character, or the entry of a matrix, that marks the start [default: detected]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    start_mark: Option<String>,

    /// The character, or the entry of a matrix, that marks the goal [default: detected]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    goal_mark: Option<String>,

    /// Take the whole picture as squares of this size [default: detected]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    cell_size: Option<u32>,
}

impl InputOptions {
    /// Reads the maze, which must have one goal.
    pub fn read(&self) -> Result<Reading, Failure> {
        let (name, source) = open(self.path())?;
        read_aloud(&self.reader(), name, source)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn reader(&self) -> Reader {
        let mut reader = self.routes.tell(Reader::new());
        if let Some(format) = self.format {
            reader = reader.format(format);
        }
        if let Some(walls) = &self.wall {
            reader = reader.walls(walls);
        }
        if let Some(mark) = &self.start_mark {
            reader = reader.start_mark(mark);
        }
        if let Some(mark) = &self.goal_mark {
            reader = reader.goal_mark(mark);
        }
        if let Some(pixels) = self.cell_size {
            reader = reader.cell_size(pixels);
        }
        reader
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
    match path.filter(|&path| path != Path::new("-")) {
        None => Ok(("standard input".to_owned(), Box::new(io::stdin()))),
        Some(path) => {
            let file = File::open(path).map_err(|error| Failure::file("open", path, error))?;
            Ok((path.display().to_string(), Box::new(file)))
        }
    }
}

fn format() -> impl TypedValueParser<Value = Format> {
    let named = |name: String| Format::ALL.iter().copied().find(|format| format.name() == name).ok_or("no such format");
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(named)
}
