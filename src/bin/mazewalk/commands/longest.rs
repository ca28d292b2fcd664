use mazewalk::{Answer, Certifier, Solver};

use crate::certificate::CertificateOption;
use crate::failure::Outcome;
use crate::report::{MazeOptions, Report, plural};

/// Find a longest route, and prove that none is longer
#[derive(clap::Args)]
#[command(after_help = "On a large maze the proof may never come. A time limit or Ctrl-C gives the best route so far.

Examples:
  mazewalk longest maze.txt
  mazewalk longest level.png --time-limit 10 --picture longest.svg")]
pub struct Longest {
    #[command(flatten)]
    certificate: CertificateOption,

    #[command(flatten)]
    options: MazeOptions,
}

impl Longest {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let solver = self.options.limits.solver();
        let longest = self.certificate.ask(&solver, reading.maze(), Certifier::longest, Solver::longest)?;
        let mut report = Report::of(reading.maze(), longest.answer(), |report, route| {
            report.line(format_args!("yes: the longest route has {}", plural(route.steps(), "step")))
        });
        if let Some(route) = longest.route() {
            report = report.route(route);
        }
        let bound = (!matches!(longest.answer(), Answer::No(_))).then(|| longest.upper_bound());
        report.field_if_known("upper_bound", bound).deliver(&self.options)
    }
}
