use std::io::{self, Write};
use std::num::NonZeroU16;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazewalk::{Level, Puzzle, PuzzleKind};

use super::folder::Folder;
use super::size::size;
use crate::failure::{Failure, Outcome, Status, note};
use crate::json::Object;
use crate::limits::{self, LimitOptions};
use crate::report::{pair, plural, routes};

fn kinds() -> impl Iterator<Item = PuzzleKind> + Clone {
    PuzzleKind::with_levels().chain([PuzzleKind::Exact(0)])
}

/// Takes one of `all` by its name.
fn by_name<T: Copy + Send + Sync + 'static>(
    all: Vec<T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(all.iter().map(|&one| name(one)).collect::<Vec<_>>());
    names.map(move |given| all.iter().copied().find(|&one| name(one) == given).expect("only these names are taken"))
}

#[derive(clap::Args)]
#[command(after_help = "Each puzzle is KIND-NUMBER.txt, and sheet.html has them all with their solutions, to print. \
puzzles.json has them for programs. The limits count for each attempt at a puzzle.

Examples:
  mazewalk gen puzzle --kind zip --size 7x7 --number 6 --out zip
  mazewalk gen puzzle --kind flow --size 8x8 --level hard --out flow
  mazewalk gen puzzle --kind exact --size 7x7 --steps 24 --out exact")]
pub struct PuzzleRequest {
    /// What the puzzles ask for
    #[arg(long, value_parser = by_name(kinds().collect(), PuzzleKind::name))]
    kind: PuzzleKind,

    /// What a person needs: direct deductions, one trial, several, or more [default: medium, or the nearest that the size allows]
    #[arg(long, value_parser = by_name(Level::ALL.to_vec(), Level::name))]
    level: Option<Level>,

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
        let kind = match (self.kind, self.steps) {
            (PuzzleKind::Exact(_), steps) => {
                PuzzleKind::Exact(steps.unwrap_or(rows.saturating_mul(columns) as u64 / 2))
            }
            (_, Some(_)) => {
                return Err(Failure::message("--steps is for --kind exact: the other kinds enter every open cell"));
            }
            (kind, None) => kind,
        };
        let batch = kind.generate(rows, columns, self.seed, &self.limits.quiet_solver());
        let (mut puzzles, mut failure) = (Vec::new(), None);
        limits::show_progress(format!("0 of {} puzzles", self.number));
        for puzzle in
            self.level.into_iter().fold(batch, |batch, level| batch.level(level)).take(self.number.get().into())
        {
            puzzle.map_or_else(|error| failure = Some(error), |puzzle| puzzles.push(puzzle));
            limits::show_progress(format!("{} of {} puzzles", puzzles.len(), self.number));
        }
        limits::clear_progress();
        if !puzzles.is_empty() {
            self.save(kind.name(), &puzzles)?;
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
        let entries: Vec<Object> = files.iter().zip(puzzles).map(|((file, _), puzzle)| entry(file, puzzle)).collect();
        let pack = serde_json::to_string(&Object::default().with("schema", 1).with("puzzles", entries));
        files.push(("puzzles.json".to_owned(), (pack.map_err(Failure::message)? + "\n").into()));
        files.push(("sheet.html".to_owned(), sheet));
        self.folder.write(&files)?;
        let steps = match puzzles[0].kind() {
            PuzzleKind::Exact(steps) => format!(" of {}", plural(steps, "step")),
            _ => String::new(),
        };
        let folder = self.folder.name();
        Ok(writeln!(
            io::stdout(),
            "wrote {}{steps}, sheet.html and puzzles.json to {folder}",
            plural(puzzles.len() as u64, "puzzle")
        )?)
    }
}

/// A puzzle in `puzzles.json`.
fn entry(file: &str, puzzle: &Puzzle) -> Object {
    let entry = Object::default()
        .with("file", file)
        .with("kind", puzzle.kind().name())
        .with("level", puzzle.level().map(Level::name))
        .with_known("steps", puzzle.maze().steps())
        .with("clues", puzzle.clues())
        .with("thin_walls", puzzle.thin_walls().map(|wall| wall.map(pair)).collect::<Vec<_>>());
    match puzzle.flow() {
        Some((_, lines)) => entry.with("solution", routes(lines)),
        None => entry.with("solution", puzzle.solution().positions().map(pair).collect::<Vec<_>>()),
    }
}
