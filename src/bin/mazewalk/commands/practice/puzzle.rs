use std::io::{self, Write};
use std::num::NonZeroU16;

use mazewalk::{Puzzle, PuzzleKind};

use super::folder::Folder;
use super::size::size;
use crate::failure::{Failure, Outcome, Status, note};
use crate::limits::{self, LimitOptions};
use crate::report::plural;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// From S to D in exactly T steps; solved by `exact`
    Exact,
    /// From S through every open cell; solved by `solve`
    Fill,
    /// Through every cell and the numbers in order; solved by `solve`
    Zip,
    /// Number every cell along a route; solved by `solve`
    Numbrix,
}

#[derive(clap::Args)]
#[command(after_help = "Each puzzle is KIND-NUMBER.txt, and sheet.html has them all with their solutions, to print. \
The limits count for each puzzle.

Examples:
  mazewalk gen puzzle --kind zip --size 7x7 --number 6 --out zip
  mazewalk gen puzzle --kind exact --size 7x7 --steps 24 --out exact")]
pub struct PuzzleRequest {
    /// What the puzzles ask for
    #[arg(long)]
    kind: Kind,

    /// Rows and columns, from 2x2 to 20x20
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: (usize, usize),

    /// The steps of an `exact` puzzle [default: half of the cells]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<u64>,

    /// How many puzzles, all different
    #[arg(long, value_name = "K", default_value = "1", allow_negative_numbers = true)]
    number: NonZeroU16,

    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    folder: Folder,

    #[command(flatten)]
    limits: LimitOptions,
}

impl PuzzleRequest {
    pub fn run(self) -> Outcome {
        let (rows, columns) = self.size;
        let (kind, name) = match (self.kind, self.steps) {
            (Kind::Exact, steps) => {
                (PuzzleKind::Exact(steps.unwrap_or(rows.saturating_mul(columns) as u64 / 2)), "exact")
            }
            (_, Some(_)) => {
                return Err(Failure::message("--steps is for --kind exact: the other kinds enter every open cell"));
            }
            (Kind::Fill, _) => (PuzzleKind::Fill, "fill"),
            (Kind::Zip, _) => (PuzzleKind::Zip, "zip"),
            (Kind::Numbrix, _) => (PuzzleKind::Numbrix, "numbrix"),
        };
        let (mut puzzles, mut failure) = (Vec::new(), None);
        for puzzle in
            kind.generate(rows, columns, self.seed, &self.limits.quiet_solver()).take(self.number.get().into())
        {
            puzzle.map_or_else(|error| failure = Some(error), |puzzle| puzzles.push(puzzle));
            limits::show_progress(format!("{} of {} puzzles", puzzles.len(), self.number));
        }
        limits::clear_progress();
        if !puzzles.is_empty() {
            self.save(name, &puzzles)?;
        }
        match failure {
            None => Ok(Status::Yes),
            Some(error) if error.stop().is_some() => {
                note(format_args!("unknown: {error}"));
                Ok(Status::Undecided)
            }
            Some(error) => Err(Failure::message(error)),
        }
    }

    fn save(&self, name: &str, puzzles: &[Puzzle]) -> Result<(), Failure> {
        let digits = self.number.to_string().len().max(2);
        let file =
            |(number, puzzle): (u32, &Puzzle)| (format!("{name}-{number:0digits$}.txt"), puzzle.to_string().into());
        let (mut files, mut sheet): (Vec<_>, _) = ((1..).zip(puzzles).map(file).collect(), Vec::new());
        Puzzle::write_sheet(puzzles, &mut sheet)?;
        files.push(("sheet.html".to_owned(), sheet));
        self.folder.write(&files)?;
        let steps = match puzzles[0].kind() {
            PuzzleKind::Exact(steps) => format!(" of {}", plural(steps, "step")),
            _ => String::new(),
        };
        let folder = self.folder.name();
        Ok(writeln!(
            io::stdout(),
            "wrote {}{steps} and sheet.html to {folder}",
            plural(puzzles.len() as u64, "puzzle")
        )?)
    }
}
