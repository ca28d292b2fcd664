//! The command line. It uses only the library's public interface.

mod commands;
mod failure;
mod input;
mod limits;
mod picture;
mod queries;
mod report;
mod rules;

use std::process::ExitCode;

use clap::Parser;

/// Routes through grid mazes: every route is checked, a no has a proof, and a limit gives unknown.
#[derive(Parser)]
#[command(name = "mazewalk", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

const AFTER_HELP: &str = "\
Examples:
  mazewalk judge cases.in
  mazewalk exact maze.txt --steps 40
  mazewalk shortest maze.png --picture solved.svg
  mazewalk longest maze.txt --time-limit 10 --json

Exit status: 0 yes or done; 1 no; 2 bad input or usage; 3 undecided, because a limit or Ctrl-C came first.";

fn main() -> ExitCode {
    let status = Arguments::parse().command.run().unwrap_or_else(failure::Failure::explain);
    ExitCode::from(status as u8)
}
