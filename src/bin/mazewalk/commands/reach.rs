use crate::failure::Outcome;
use crate::queries::{self, Question};
use crate::report::{MazeOptions, Report};

/// Say whether there is any route
#[derive(clap::Args)]
#[command(after_help = "Of several goal marks it takes the nearest. A MovingAI .scen file gets a line for each query.

Examples:
  mazewalk reach maze.txt
  mazewalk reach maze.txt --from 0,0 --to 7,12
  mazewalk reach matrix.csv --wall 1")]
pub struct Reach {
    #[command(flatten)]
    options: MazeOptions,
}

impl Reach {
    pub fn run(self) -> Outcome {
        let question = Question {
            ask: mazewalk::Solver::reach,
            report: |report: Report, ()| report.line("yes: the goal can be reached"),
            word: |()| "yes".to_owned(),
        };
        queries::answer(&self.options, &question)
    }
}
