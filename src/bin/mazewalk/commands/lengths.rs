use std::io::{self, IsTerminal};

use mazewalk::Answer;

use crate::failure::Outcome;
use crate::report::{MazeOptions, Report};

/// A terminal gets this many ranges from each end of a long list.
const RANGES_AT_AN_END: usize = 8;

/// List every number of steps that has a route
#[derive(clap::Args)]
#[command(after_help = "A time limit or Ctrl-C gives the lengths found so far, and those still undecided.

Examples:
  mazewalk lengths maze.txt
  mazewalk lengths maze.txt --time-limit 10 --json")]
pub struct Lengths {
    #[command(flatten)]
    options: MazeOptions,
}

impl Lengths {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let lengths = self.options.limits.solver().lengths(reading.maze());
        let report = Report::of(reading.maze(), lengths.answer(), |report, ()| report);
        let ranges = lengths.to_string();
        let ranges = if io::stdout().is_terminal() { abridged(&ranges) } else { ranges };
        let report = match lengths.answer() {
            Answer::Yes(()) => report.line(format_args!("yes: {ranges}")),
            Answer::No(_) => report,
            Answer::Unknown(_) => report.line(format_args!("found: {ranges}")),
        };
        report.numbers("lengths", lengths.found()).numbers("undecided", lengths.undecided()).deliver(&self.options)
    }
}

fn abridged(text: &str) -> String {
    let shorten = |line: &str| {
        let mut ranges: Vec<String> = line.split("; ").map(str::to_owned).collect();
        if ranges.len() > 3 * RANGES_AT_AN_END {
            let middle = RANGES_AT_AN_END..ranges.len() - RANGES_AT_AN_END;
            let hint = format!("({} more ranges, which --json or a file would get)", middle.len());
            ranges.splice(middle, [hint]);
        }
        ranges.join("; ")
    };
    text.lines().map(shorten).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_lists_lose_their_middle() {
        let long = (1..=100).map(|steps| steps.to_string()).collect::<Vec<_>>().join("; ");
        let short = abridged(&format!("{long}\nundecided: 101; 103"));
        assert!(short.contains("7; 8; (84 more ranges") && short.ends_with("; 100\nundecided: 101; 103"), "{short}");
    }
}
