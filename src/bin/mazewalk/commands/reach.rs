use mazewalk::{Certifier, Solver};

use crate::certificate::CertificateOption;
use crate::failure::Outcome;
use crate::queries::{self, Reply};
use crate::report::MazeOptions;

/// Say whether there is any route
#[derive(clap::Args)]
#[command(after_help = "Of several goal marks it takes the nearest. A MovingAI .scen file gets a line for each query.

Examples:
  mazewalk reach maze.txt
  mazewalk reach maze.txt --from 0,0 --to 7,12
  mazewalk reach matrix.csv --wall 1")]
pub struct Reach {
    #[command(flatten)]
    certificate: CertificateOption,

    #[command(flatten)]
    options: MazeOptions,
}

impl Reach {
    pub fn run(self) -> Outcome {
        let certificate = &self.certificate;
        queries::answer(&self.options, certificate, &|solver, maze| match maze.has_several_ends() {
            true => certificate.ask(solver, maze, Certifier::solve, Solver::solve).map(Reply::Joined),
            false => certificate.ask(solver, maze, Certifier::reach, Solver::reach).map(Reply::Reach),
        })
    }
}
