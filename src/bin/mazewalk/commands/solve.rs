use mazewalk::{Certifier, Solver, Subject};

use super::lines;
use crate::certificate::CertificateOption;
use crate::failure::{Failure, Outcome};
use crate::report::{MazeOptions, Report, plural};

/// Find any route that keeps the rules, or say why there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk solve level.txt --all-cells --to any
  mazewalk solve maze.txt --via 2,3 --via 0,5 --in-order
  mazewalk solve puzzle.txt --format zip
  mazewalk solve puzzle.txt --format flow --picture solved.png")]
pub struct Solve {
    #[command(flatten)]
    certificate: CertificateOption,

    #[command(flatten)]
    options: MazeOptions,

    #[arg(long, hide = true)]
    seed: Option<String>,
}

impl Solve {
    pub fn run(self) -> Outcome {
        if self.seed.is_some() {
            return Err(Failure::message(
                "`solve` takes no --seed: `exact --seed N --steps T` gives another route for each",
            ));
        }
        let reading = match self.options.input.read_subject()? {
            Subject::Maze(reading) => reading,
            Subject::Numberlink(puzzle) => {
                lines::refuse(&[("--certificate", self.certificate.folder().is_some())])?;
                return lines::solve(&puzzle, &self.options);
            }
        };
        let solver = self.options.limits.solver();
        let answer = self.certificate.ask(&solver, reading.maze(), Certifier::solve, Solver::solve)?;
        Report::of(reading.maze(), &answer, |report, route| {
            report.line(format_args!("yes: a route of {}", plural(route.steps(), "step"))).route(route)
        })
        .deliver(&self.options)
    }
}
