use crate::failure::Outcome;
use crate::queries::{self, Question};
use crate::report::{MazeOptions, plural};

/// Find a shortest route
#[derive(clap::Args)]
#[command(after_help = "Of several goal marks it takes the nearest. A MovingAI .scen file gets a line for each query.

Examples:
  mazewalk shortest maze.txt
  mazewalk shortest maze.png --picture solved.svg
  mazewalk shortest arena.map --from 7,1 --to 46,47
  mazewalk shortest arena.map.scen")]
pub struct Shortest {
    #[command(flatten)]
    options: MazeOptions,
}

impl Shortest {
    pub fn run(self) -> Outcome {
        let question = Question {
            ask: mazewalk::Solver::shortest,
            report: |report, route| {
                report.line(format_args!("yes: a shortest route has {}", plural(route.steps(), "step"))).route(route)
            },
            word: |route| route.steps().to_string(),
        };
        queries::answer(&self.options, &question)
    }
}
