use crate::failure::Outcome;
use crate::report::{MazeOptions, Report, plural};

/// Find any route that keeps the rules, or say why there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk solve level.txt --all-cells --to any
  mazewalk solve maze.txt --via 2,3 --via 0,5 --in-order
  mazewalk solve puzzle.txt --format zip")]
pub struct Solve {
    #[command(flatten)]
    options: MazeOptions,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let answer = self.options.limits.solver().solve(reading.maze());
        Report::of(reading.maze(), &answer, |report, route| {
            report.line(format_args!("yes: a route of {}", plural(route.steps(), "step"))).route(route)
        })
        .deliver(&self.options)
    }
}
