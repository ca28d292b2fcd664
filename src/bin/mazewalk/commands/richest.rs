use mazewalk::Route;

use crate::failure::Outcome;
use crate::report::{MazeOptions, Report, plural};

/// Find a route of most reward
#[derive(clap::Args)]
#[command(
    after_help = "Each cell gives its reward once, the start too. A time limit or Ctrl-C gives the best route so far.

Examples:
  mazewalk richest coins.txt --reward '$=1'
  mazewalk richest gold.csv --numbers reward --wall 0 --from any --to any
  mazewalk richest coins.txt --reward '$=1' --revisit --max-steps 40"
)]
pub struct Richest {
    #[command(flatten)]
    options: MazeOptions,
}

impl Richest {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let best = self.options.limits.solver().richest(reading.maze());
        let has = |route: &Route| format!("gives {}, in {}", route.reward(), plural(route.steps(), "step"));
        Report::best(reading.maze(), &best, "richest", has, format_args!("gives over {}", best.bound()))
            .bound("upper_bound", Some(best.bound()))
            .deliver(&self.options)
    }
}
