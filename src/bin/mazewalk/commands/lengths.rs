use mazewalk::Answer;

use crate::failure::Outcome;
use crate::report::{MazeOptions, Report};

/// List every number of steps that has a route
#[derive(clap::Args)]
#[command(after_help = "A time limit or Ctrl-C gives the lengths found so far, and those still undecided.

Examples:
  mazewalk lengths maze.txt
  mazewalk lengths maze.txt --time-limit 10 --json")]
pub struct Lengths {
    #[command(flatten)]
    options: MazeOptions,
}

impl Lengths {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let lengths = self.options.limits.solver().lengths(reading.maze());
        let report = Report::of(reading.maze(), lengths.answer(), |report, ()| report);
        let report = match lengths.answer() {
            Answer::Yes(()) => report.line(format_args!("yes: {lengths}")),
            Answer::No(_) => report,
            Answer::Unknown(_) => report.line(format_args!("found: {lengths}")),
        };
        report.numbers("lengths", lengths.found()).numbers("undecided", lengths.undecided()).deliver(&self.options)
    }
}
