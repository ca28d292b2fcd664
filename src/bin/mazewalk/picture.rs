//! Drawings on the terminal and in files.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::builder::{PathBufValueParser, TypedValueParser};
use mazewalk::{Drawing, Maze};
use terminal_size::{Height, Width};

use crate::failure::Failure;
use crate::output::OutputFile;
use crate::signals::ExitOnInterrupt;

/// The lines and the columns that a drawing may take up in a file or a pipe.
const ROOM_IN_A_FILE: (usize, usize) = (250, 500);
/// A drawing may scroll a short terminal, up to this many lines.
const LINES_ON_ANY_TERMINAL: usize = 64;

#[derive(clap::Args)]
pub struct PictureOptions {
    /// Draw the maze with the answer on it, in a file that ends in .svg or .png
    #[arg(long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(PictureFile::new))]
    picture: Option<PictureFile>,
}

#[derive(Clone)]
struct PictureFile {
    file: OutputFile,
    is_svg: bool,
}

impl PictureFile {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let ends_in = |extension| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        if !ends_in("svg") && !ends_in("png") {
            return Err("the name must end in .svg or .png");
        }
        Ok(Self { is_svg: ends_in("svg"), file: OutputFile::new(path)? })
    }
}

impl PictureOptions {
    /// Whether a picture file was asked for.
    pub fn is_wanted(&self) -> bool {
        self.picture.is_some()
    }

    /// Writes the picture file, if one was asked for.
    pub fn save(&self, drawing: &Drawing) -> Result<(), Failure> {
        let Some(PictureFile { file, is_svg }) = &self.picture else { return Ok(()) };
        // It is drawn in memory, so that Ctrl-C leaves no half of a picture behind.
        let (exit, mut bytes) = (ExitOnInterrupt::new(), Vec::new());
        let drawn = if *is_svg { drawing.write_svg(&mut bytes) } else { drawing.write_png(&mut bytes) };
        drop(exit);
        drawn.map_err(|error| Failure::file("write", file.path(), error))?;
        file.write(bytes)
    }
}

/// The lines and the columns that a drawing may take up on standard output.
fn room() -> (usize, usize) {
    if !io::stdout().is_terminal() {
        return ROOM_IN_A_FILE;
    }
    let (Width(columns), Height(lines)) =
        terminal_size::terminal_size_of(io::stdout()).unwrap_or((Width(80), Height(24)));
    (usize::from(lines).max(LINES_ON_ANY_TERMINAL), columns.into())
}

/// Draws on standard output, for a person: in colour if that is wanted and fits, else plain if that fits.
pub fn print(out: &mut dyn Write, maze: &Maze, drawing: &Drawing) -> io::Result<()> {
    let coloured = (AutoStream::choice(&io::stdout()) != ColorChoice::Never).then(|| drawing.coloured());
    let (lines, columns) = room();
    let fits = |drawing: &Drawing| {
        // A cell takes a character or more, and to measure the labels of a huge maze takes long.
        maze.rows() <= lines
            && maze.columns() <= columns
            && drawing.text_size().0 <= lines
            && drawing.text_size().1 <= columns
    };
    if let Some(drawing) = coloured.filter(fits) {
        // A Windows console shows colours only through this stream.
        out.flush()?;
        let mut console = BufWriter::new(anstream::stdout());
        write!(console, "{drawing}")?;
        console.flush()
    } else if fits(drawing) {
        write!(out, "{drawing}")
    } else {
        writeln!(out, "({}x{} is too large to draw here; --picture OUT.png draws it)", maze.rows(), maze.columns())
    }
}
