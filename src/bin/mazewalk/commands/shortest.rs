use crate::failure::Outcome;
use crate::report::{MazeOptions, Report, plural};

/// Find a shortest route
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazewalk shortest maze.txt")]
pub struct Shortest {
    #[command(flatten)]
    options: MazeOptions,
}

impl Shortest {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let maze = reading.maze();
        let answer = self.options.limits.solver().shortest(maze);
        Report::of(maze, &answer, |report, route| {
            report.line(format_args!("yes: a shortest route has {}", plural(route.steps(), "step"))).route(route)
        })
        .deliver(&self.options)
    }
}
