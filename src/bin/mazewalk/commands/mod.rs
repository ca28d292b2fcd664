//! A file for each command.

mod cheapest;
mod check;
mod counting;
mod distances;
mod exact;
mod grade;
mod judge;
mod lengths;
mod lines;
mod list;
mod longest;
mod manual;
mod practice;
mod problem;
mod reach;
mod richest;
mod shortest;
mod show;
mod solve;
mod verify;

use crate::failure::Outcome;

// To build the options of every command would take longer than most small mazes do.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    Judge(judge::Judge),
    Reach(reach::Reach),
    Shortest(shortest::Shortest),
    Cheapest(cheapest::Cheapest),
    Distances(distances::Distances),
    Exact(exact::Exact),
    Lengths(lengths::Lengths),
    Longest(longest::Longest),
    Richest(richest::Richest),
    Solve(solve::Solve),
    List(list::List),
    #[command(flatten)]
    Counting(counting::Command),
    Check(check::Check),
    Verify(verify::Verify),
    Show(show::Show),
    Grade(grade::Grade),
    #[command(flatten)]
    Practice(practice::Command),
    Problem(problem::ShowProblem),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Judge(command) => command.run(),
            Self::Reach(command) => command.run(),
            Self::Shortest(command) => command.run(),
            Self::Cheapest(command) => command.run(),
            Self::Distances(command) => command.run(),
            Self::Exact(command) => command.run(),
            Self::Lengths(command) => command.run(),
            Self::Longest(command) => command.run(),
            Self::Richest(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Counting(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Grade(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Practice(command) => command.run(),
            Self::Problem(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
