use crate::failure::Outcome;
use crate::queries::{self, Reply};
use crate::report::MazeOptions;

/// Find a route of least cost
#[derive(clap::Args)]
#[command(
    after_help = "A route pays for each cell that it enters, so not for its start. A MovingAI .scen file gets a line for each query.

Examples:
  mazewalk cheapest risk.txt --numbers cost
  mazewalk cheapest marsh.txt --cost '~=5' --move-set king
  mazewalk cheapest arena.map.scen --move-set octile"
)]
pub struct Cheapest {
    #[command(flatten)]
    options: MazeOptions,
}

impl Cheapest {
    pub fn run(self) -> Outcome {
        queries::answer(&self.options, &Default::default(), &|solver, maze| Ok(Reply::Cheapest(solver.cheapest(maze))))
    }
}
