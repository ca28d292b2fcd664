//! Counting routes, and drawing them at random.

mod count;
mod histogram;
mod sample;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    Count(count::Count),
    Sample(sample::Sample),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Count(command) => command.run(),
            Self::Sample(command) => command.run(),
        }
    }
}
