//! The options that say which maze to read, and how.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mazewalk::{Position, Reader, Reading};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct InputOptions {
    /// The maze's file; `-` or nothing is standard input
    #[arg(value_name = "MAZE")]
    path: Option<PathBuf>,

    /// The start, as ROW,COLUMN from 0
    #[arg(long, value_name = "R,C", value_parser = position)]
    from: Option<Position>,

    /// The goal, as ROW,COLUMN from 0
    #[arg(long, value_name = "R,C", value_parser = position)]
    to: Option<Position>,
}

impl InputOptions {
    /// Reads the maze, which must have one goal.
    pub fn read(&self) -> Result<Reading, Failure> {
        let mut reader = Reader::new();
        if let Some(start) = self.from {
            reader = reader.start(start);
        }
        if let Some(goal) = self.to {
            reader = reader.goal(goal);
        }
        let (name, source) = open(self.path.as_deref())?;
        reader.read(source).map_err(|error| Failure::Input { name, error })
    }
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

fn position(text: &str) -> Result<Position, &'static str> {
    let parse =
        |(row, column): (&str, &str)| Some(Position::new(row.trim().parse().ok()?, column.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("expected ROW,COLUMN, both from 0, such as 2,3")
}
