use crate::failure::Outcome;
use crate::input;
use crate::report::{MazeOptions, Report};

/// Find the least cost from a start to every cell
#[derive(clap::Args)]
#[command(after_help = "A goal is ignored. In the table, X is a wall, and - a cell on which no move ends.

Examples:
  mazewalk distances maze.txt --picture heat.png
  mazewalk distances rooms.json --wall=-1 --start-mark 0 --json")]
pub struct Distances {
    #[command(flatten)]
    options: MazeOptions,
}

impl Distances {
    pub fn run(self) -> Outcome {
        let (name, source) = input::open(self.options.input.path())?;
        let reading = input::read_aloud(&self.options.input.reader().without_goal(), name, source)?;
        let maze = reading.maze();
        match self.options.limits.solver().distances(maze) {
            Ok(distances) => Report::yes(maze).distances(&distances).deliver(&self.options),
            Err(stop) => Report::unknown(maze, &stop).deliver(&self.options),
        }
    }
}
