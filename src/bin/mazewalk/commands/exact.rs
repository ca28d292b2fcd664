use crate::failure::Outcome;
use crate::report::{MazeOptions, Report, plural};

/// Find a route of exactly T steps, or say why there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk exact maze.txt --steps 40
  mazewalk exact level.txt --steps 151 --seed 7
  printf 'S.X.\\n..X.\\n...D\\n' | mazewalk exact --steps 5 --json")]
pub struct Exact {
    /// The number of moves
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: u64,

    /// Give a route that wanders, another for each seed; unlike `sample`, not all are equally likely
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    options: MazeOptions,
}

impl Exact {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let maze = reading.maze();
        let solver = self.options.limits.solver();
        let answer =
            self.seed.map_or_else(|| solver.exact(maze, self.steps), |seed| solver.wander(maze, self.steps, seed));
        Report::of(maze, &answer, |report, route| {
            report.line(format_args!("yes: a route of {}", plural(route.steps(), "step"))).route(route)
        })
        .deliver(&self.options)
    }
}
