use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;

use mazewalk::Answer;

use crate::failure::{self, Outcome};
use crate::limits;
use crate::report::{MazeOptions, Report};
use crate::stream;

/// Draw routes uniformly at random, and print their moves, one route a line
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk sample maze.txt --number 10
  mazewalk sample maze.txt --steps 40 --seed 7 --picture route.svg

The picture shows the first route.")]
pub struct Sample {
    /// Draw only from the routes of exactly this many moves
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<u64>,

    /// How many routes to draw; each is drawn afresh, so they can repeat
    #[arg(long, value_name = "K", default_value = "1", allow_negative_numbers = true)]
    number: NonZeroU64,

    /// The same seed gives the same routes [default: a new one, told on standard error]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    options: MazeOptions,
}

impl Sample {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let maze = reading.maze();
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        let answer = self.options.limits.solver().sample(maze, self.steps, self.number.get(), seed);
        let mut samples = match answer {
            Answer::Yes(samples) => samples,
            Answer::No(reason) => return Report::no(maze, &reason).deliver(&self.options),
            Answer::Unknown(stop) => return Report::unknown(maze, &stop).deliver(&self.options),
        };
        let first = match samples.next().expect("at least one route was asked for") {
            Ok(route) => route,
            Err(stop) => return Report::unknown(maze, &stop).deliver(&self.options),
        };
        limits::clear_progress();
        if self.seed.is_none() {
            failure::note(format_args!("--seed {seed} draws the same again"));
        }
        stream::deliver(maze, &first, samples, &self.options)
    }
}
