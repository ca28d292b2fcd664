use mazewalk::Subject;

use super::lines;
use crate::failure::Outcome;
use crate::report::{MazeOptions, Report};

/// Print the maze as it was read
#[derive(clap::Args)]
#[command(after_help = "The output reads back as the same maze, with its ends and rules. Thin walls are drawn as +--+.

Examples:
  mazewalk show maze.png
  mazewalk show matrix.csv --wall 1 > maze.txt")]
pub struct Show {
    /// Save the number of moves that `exact` and `explain` are to take
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<u64>,

    #[command(flatten)]
    options: MazeOptions,
}

impl Show {
    pub fn run(self) -> Outcome {
        let reading =
            match self.options.input.read_subject_by(&self.options.input.reader_with(self.steps)?.several_goals())? {
                Subject::Maze(reading) => reading,
                Subject::Numberlink(puzzle) => return lines::show(&puzzle, &self.options),
            };
        let text = reading.to_string();
        let report = Report::yes(reading.maze()).line(text.trim_end_matches('\n'));
        report.field("format", reading.format().name()).field("text", text).deliver(&self.options)
    }
}
