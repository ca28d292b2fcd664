use crate::failure::Outcome;
use crate::report::{MazeOptions, Report};

/// Say whether there is any route
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazewalk reach maze.txt\n  mazewalk reach maze.txt --from 0,0 --to 7,12")]
pub struct Reach {
    #[command(flatten)]
    options: MazeOptions,
}

impl Reach {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let maze = reading.maze();
        let answer = self.options.limits.solver().reach(maze);
        Report::of(maze, &answer, |report, ()| report.line("yes: the goal can be reached")).deliver(&self.options)
    }
}
