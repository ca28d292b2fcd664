//! The commands for people who learn, teach or set judge problems.

mod explain;
mod folder;
mod generate;
mod puzzle;
mod size;
mod stress;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    Explain(explain::Explain),
    /// Make a maze, puzzles, or tests for a judge problem
    #[command(subcommand)]
    Gen(generate::Generate),
    Stress(stress::Stress),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Explain(command) => command.run(),
            Self::Gen(command) => command.run(),
            Self::Stress(command) => command.run(),
        }
    }
}

/// "1,234,567".
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
