use std::path::Path;

use mazewalk::Direction;

use crate::failure::{Failure, Outcome};
use crate::input;
use crate::report::{MazeOptions, Report, plural};

/// Say whether some moves are a route, or which is the first bad one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk check maze.txt --moves DDRRR
  mazewalk check maze.txt --moves @route.txt --steps 40")]
pub struct Check {
    /// The letters U, D, L and R, or @FILE to read them from a file (@- is standard input)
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
        let reading = self.options.input.read()?;
        let maze = reading.maze();
        let (name, source) = match self.moves.strip_prefix('@') {
            Some(path) => input::open(Some(Path::new(path)))?,
            None => ("--moves".to_owned(), Box::new(std::io::Cursor::new(self.moves)) as _),
        };
        let moves = Direction::read_all(source).map_err(|error| Failure::Input { name, error })?;
        let steps = moves.len();
        match &maze.check(moves, self.steps) {
            Ok(route) => {
                Report::yes(maze).line(format_args!("yes: a route of {}", plural(route.steps(), "step"))).route(route)
            }
            Err(reason) => Report::no(maze, reason).field("steps", steps).field_if_known("move", reason.bad_move()),
        }
        .deliver(&self.options)
    }
}
