//! Drawings on the terminal and in files.

use std::io::{self, Write};

use mazewalk::{Drawing, Maze};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct PictureOptions {}

impl PictureOptions {
    /// Whether a picture file was asked for.
    pub fn is_wanted(&self) -> bool {
        false
    }

    /// Writes the picture file, if one was asked for.
    pub fn save(&self, _drawing: &Drawing) -> Result<(), Failure> {
        Ok(())
    }
}

/// Draws on standard output, for a person.
pub fn print(out: &mut dyn Write, maze: &Maze, _drawing: &Drawing) -> io::Result<()> {
    write!(out, "{maze}")
}
