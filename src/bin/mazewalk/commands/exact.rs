use mazewalk::{Maze, Solver};

use crate::certificate::CertificateOption;
use crate::failure::Outcome;
use crate::report::{MazeOptions, Report, plural};

/// Find a route of exactly T steps, or say why there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk exact maze.txt --steps 40
  mazewalk exact level.txt --steps 151 --seed 7
  printf 'S.X.\\n..X.\\n...D\\n' | mazewalk exact --steps 5 --json")]
pub struct Exact {
    /// The number of moves [default: the maze's line `steps T`, or the header of a judge's case]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<u64>,

    /// Give a route that wanders, another for each seed; unlike `sample`, not all are equally likely
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    certificate: CertificateOption,

    #[command(flatten)]
    options: MazeOptions,
}

impl Exact {
    pub fn run(self) -> Outcome {
        let (reading, steps) = self.options.input.read_with(self.steps)?;
        let maze = reading.maze();
        let solver = self.options.limits.solver();
        let answer = match self.seed {
            Some(seed) => {
                let wander = |solver: &Solver, maze: &Maze| solver.wander(maze, steps, seed);
                self.certificate.ask(&solver, maze, |certifier| certifier.wander(steps, seed), wander)
            }
            None => {
                let exact = |solver: &Solver, maze: &Maze| solver.exact(maze, steps);
                self.certificate.ask(&solver, maze, |certifier| certifier.exact(steps), exact)
            }
        }?;
        Report::of(maze, &answer, |report, route| {
            report.line(format_args!("yes: a route of {}", plural(route.steps(), "step"))).route(route)
        })
        .deliver(&self.options)
    }
}
