use std::path::Path;

use mazewalk::{Subject, WrittenRoute};

use super::lines;
use crate::failure::{Failure, Outcome};
use crate::input;
use crate::report::{MazeOptions, Report, plural};

/// Say whether some moves are a route, or which is the first bad one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk check maze.txt --moves DDRRR
  mazewalk check maze.txt --moves @route.txt --steps 40
  mazewalk check maze.txt --from any --moves '0,1 RDD'
  mazewalk check maze.txt --moves '0,0 0,1 1,1'
  mazewalk check puzzle.txt --format flow --moves 'A: RRD; B: DL'")]
pub struct Check {
    /// The letters U, D, L and R, after the start if that is free, or the positions; or @FILE to read them from a file (@- is standard input)
    #[arg(long, value_name = "MOVES|@FILE")]
    moves: String,

    /// The number of steps that the route must have
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<u64>,

    #[command(flatten)]
    options: MazeOptions,
}

impl Check {
    pub fn run(self) -> Outcome {
        if self.moves == "@-" && self.options.input.path().is_none_or(|path| path == Path::new("-")) {
            return Err(Failure::message("the maze and the moves cannot both come from standard input"));
        }
        let subject = self.options.input.read_subject()?;
        let (name, source) = match self.moves.strip_prefix('@') {
            Some(path) => input::open(Some(Path::new(path)))?,
            None => ("--moves".to_owned(), Box::new(std::io::Cursor::new(self.moves)) as _),
        };
        let maze = match &subject {
            Subject::Maze(reading) => reading.maze(),
            Subject::Numberlink(puzzle) => {
                lines::refuse(&[("--steps", self.steps.is_some())])?;
                return lines::check(puzzle, name, source, &self.options);
            }
        };
        let written = WrittenRoute::read(source).map_err(|error| Failure::Input { name, error })?;
        if written.start().or(maze.fixed_start()).is_none() {
            return Err(Failure::message("the start is free, so put its position before the moves, as in '0,1 RDD'"));
        }
        let steps = written.steps();
        match &written.check(maze, self.steps) {
            Ok(route) => {
                Report::yes(maze).line(format_args!("yes: a route of {}", plural(route.steps(), "step"))).route(route)
            }
            Err(reason) => Report::no(maze, reason).field("steps", steps).field_if_known("move", reason.bad_move()),
        }
        .deliver(&self.options)
    }
}
