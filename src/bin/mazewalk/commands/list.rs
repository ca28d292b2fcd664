use std::num::NonZeroU64;

use mazewalk::Subject;

use super::lines;
use crate::failure::Outcome;
use crate::report::{MazeOptions, Report};
use crate::stream;

/// Print the routes, each once, shortest first, one a line
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk list maze.txt --number 10
  mazewalk list maze.txt --steps 40 --positions
  mazewalk list puzzle.txt --format numbrix --number 2

The picture shows the first route.")]
pub struct List {
    /// Only the routes of exactly this many moves
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<u64>,

    /// Stop after this many routes [default: all]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    number: Option<NonZeroU64>,

    #[command(flatten)]
    options: MazeOptions,
}

impl List {
    pub fn run(self) -> Outcome {
        let reading = match self.options.input.read_subject()? {
            Subject::Maze(reading) => reading,
            Subject::Numberlink(puzzle) => {
                lines::refuse(&[("--steps", self.steps.is_some())])?;
                return lines::list(&puzzle, self.number.map_or(u64::MAX, u64::from), &self.options);
            }
        };
        let maze = reading.maze();
        let mut routes = self.options.limits.quiet_solver().list(maze, self.steps);
        let first = match routes.next() {
            Some(Ok(route)) => route,
            Some(Err(stop)) => return Report::unknown(maze, &stop).deliver(&self.options),
            None => return Report::no(maze, &routes.reason().expect("the list is empty")).deliver(&self.options),
        };
        let later = (1..self.number.map_or(u64::MAX, u64::from)).zip(routes).map(|(_, route)| route);
        stream::deliver(maze, &first, later, &self.options)
    }
}
