use crate::failure::Outcome;
use crate::report::{MazeOptions, Report, plural};

/// Find a route of exactly T steps, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk exact maze.txt --steps 40
  printf 'S.X.\\n..X.\\n...D\\n' | mazewalk exact --steps 5 --json")]
pub struct Exact {
    /// The number of moves
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: u64,

    #[command(flatten)]
    options: MazeOptions,
}

impl Exact {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let maze = reading.maze();
        let answer = self.options.limits.solver().exact(maze, self.steps);
        Report::of(maze, &answer, |report, route| {
            report.line(format_args!("yes: a route of {}", plural(route.steps(), "step"))).route(route)
        })
        .deliver(&self.options)
    }
}
