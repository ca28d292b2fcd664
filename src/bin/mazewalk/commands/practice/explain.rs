use mazewalk::Search;

use super::grouped;
use crate::failure::{Failure, Outcome, Status};
use crate::json::Object;
use crate::output::OutputFile;
use crate::report::{MazeOptions, Report, plural};

const LONGEST_BAR: usize = 32;

/// Show what each pruning saves a depth-first search for a route of exactly T steps
#[derive(clap::Args)]
#[command(after_help = "A search that would not end is cut off. The exit status is 0 with or without a route.

Examples:
  mazewalk explain maze.txt --steps 21
  mazewalk explain maze.txt --steps 21 --html replay.html")]
pub struct Explain {
    /// The number of moves [default: the maze's line `steps T`, or the header of a judge's case]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<u64>,

    /// Write a page that replays the searches
    #[arg(long, value_name = "OUT", value_parser = OutputFile::parser())]
    html: Option<OutputFile>,

    #[command(flatten)]
    options: MazeOptions,
}

impl Explain {
    pub fn run(self) -> Outcome {
        let (reading, steps) = self.options.input.read_with(self.steps)?;
        let maze = reading.maze();
        if !maze.rules().is_empty() {
            return Err(Failure::message("the textbook search knows no rules: `exact` answers this question"));
        }
        let explanation = self.options.limits.solver().explain(maze, steps);
        let searches = explanation.searches().iter().map(|search| {
            Object::default()
                .with("prunings", search.prunings().collect::<Vec<_>>())
                .with("nodes", search.nodes())
                .with("finished", search.finished())
        });
        let report = Report::of(maze, explanation.answer(), |report, route| {
            report.line(format_args!("yes: a route of {}", plural(route.steps(), "step"))).route(route)
        });
        let report = report.field("searches", searches.collect::<Vec<_>>()).line(table(explanation.searches()));
        let status = report.deliver(&self.options)?;
        self.html.iter().try_for_each(|file| file.write(explanation.to_html()))?;
        Ok(if status == Status::No { Status::Yes } else { status })
    }
}

/// Nodes differ by factors of millions, so a bar grows with their logarithm.
fn table(searches: &[Search]) -> String {
    let height = |search: &Search| (search.nodes() as f64 + 1.0).ln();
    let tallest = searches.iter().map(height).fold(1.0, f64::max);
    let mut table = format!("\n{:<18} {:>10}  (bars on a logarithmic scale)\n", "prunings", "nodes");
    for search in searches {
        let name = match &search.prunings().collect::<Vec<_>>()[..] {
            [] => "none".to_owned(),
            [_, _, .., last] => format!("  + {last}"),
            names => names.join(" + "),
        };
        let bar = match search.finished() {
            true => "█".repeat((height(search) / tallest * LONGEST_BAR as f64).ceil() as usize),
            false if search.nodes() == 0 => "not run".to_owned(),
            false => format!("{} cut off", "░".repeat(LONGEST_BAR)),
        };
        table += &format!("{name:<18} {:>10}  {bar}\n", grouped(search.nodes()));
    }
    table
}
