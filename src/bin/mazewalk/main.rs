//! The command line. It uses only the library's public interface.

mod certificate;
mod commands;
mod failure;
mod input;
mod json;
mod limits;
#[cfg(unix)]
mod out_of_memory;
mod output;
mod picture;
mod queries;
mod report;
mod settings;
mod signals;
mod stream;

use std::process::ExitCode;

use clap::builder::Styles;
use clap::{CommandFactory, Parser};

use failure::{Failure, Status};

/// Routes through grid mazes: every route is checked, a no has a reason, and a limit gives unknown.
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
    #[cfg(unix)]
    out_of_memory::exit_as_undecided();
    let status = match Arguments::try_parse() {
        Ok(arguments) => arguments.command.run().unwrap_or_else(Failure::explain),
        Err(error) => explain_usage(&error),
    };
    ExitCode::from(status as u8)
}

/// The list of commands takes their descriptions from their options, so here all of those are built.
///
/// A usage error quotes the arguments. Among its own colours their control characters could not be told apart, so
/// arguments that have any get a plain message.
fn explain_usage(error: &clap::Error) -> Status {
    let has_controls = std::env::args_os().any(|argument| argument.to_string_lossy().contains(char::is_control));
    let is_plain = has_controls && error.use_stderr();
    let mut program = Arguments::command().styles(if is_plain { Styles::plain() } else { Styles::default() });
    program.build();
    match program.try_get_matches() {
        Err(plain) if is_plain => plain.render().ansi().to_string().split_terminator('\n').for_each(failure::note),
        outcome => outcome.as_ref().err().unwrap_or(error).exit(),
    }
    Status::BadInput
}
