use mazewalk::{Certifier, Solver};

use crate::certificate::CertificateOption;
use crate::failure::Outcome;
use crate::queries::{self, Reply};
use crate::report::MazeOptions;

/// Find a shortest route
#[derive(clap::Args)]
#[command(after_help = "Of several goal marks it takes the nearest. A MovingAI .scen file gets a line for each query.

Examples:
  mazewalk shortest maze.txt
  mazewalk shortest maze.png --picture solved.svg
  mazewalk shortest arena.map --from 7,1 --to 46,47
  mazewalk shortest vault.txt --start-mark @ --to any --keys letters --all-keys
  mazewalk shortest arena.map.scen")]
pub struct Shortest {
    #[command(flatten)]
    certificate: CertificateOption,

    #[command(flatten)]
    options: MazeOptions,
}

impl Shortest {
    pub fn run(self) -> Outcome {
        queries::answer(&self.options, &self.certificate, &|solver, maze| {
            self.certificate.ask(solver, maze, Certifier::shortest, Solver::shortest_so_far).map(Reply::Shortest)
        })
    }
}
