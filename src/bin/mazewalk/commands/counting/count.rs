use std::io::{self, IsTerminal};
use std::num::NonZeroU64;

use mazewalk::{Answer, CountsByCell, CountsByLength, Maze, Position, Subject};

use super::histogram;
use crate::commands::lines;
use crate::failure::{Outcome, Status};
use crate::json::{Object, Stream};
use crate::report::{MazeOptions, Report};

/// Count the routes, exactly
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk count maze.txt
  mazewalk count maze.txt --steps 40
  mazewalk count maze.txt --by-length --json
  mazewalk count maze.txt --by-cell --picture heat.png
  mazewalk count maze.txt --loop --all-cells")]
pub struct Count {
    /// Count only the routes of exactly this many moves
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<u64>,

    /// Count the routes of each length
    #[arg(long, conflicts_with = "steps")]
    by_length: bool,

    /// Count the routes that enter each cell; --picture then draws a heat map
    #[arg(long, conflicts_with = "by_length")]
    by_cell: bool,

    /// Give only remainders by this number, from 1 to 2^64 - 1
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_parser = modulus)]
    modulus: Option<NonZeroU64>,

    #[command(flatten)]
    options: MazeOptions,
}

impl Count {
    pub fn run(self) -> Outcome {
        let reading = match self.options.input.read_subject()? {
            Subject::Maze(reading) => reading,
            Subject::Numberlink(puzzle) => {
                lines::refuse(&[("--steps", self.steps.is_some()), ("--modulus", self.modulus.is_some())])?;
                lines::refuse(&[("--by-length", self.by_length), ("--by-cell", self.by_cell)])?;
                return lines::count(&puzzle, &self.options);
            }
        };
        let (maze, solver) = (reading.maze(), self.options.limits.solver());
        if self.by_length {
            let answer = match self.modulus {
                Some(modulus) => solver.count_by_length_modulo(maze, modulus),
                None => solver.count_by_length(maze),
            };
            return self.deliver(maze, &answer, |report, counts| self.table(report, counts));
        }
        if self.by_cell {
            let answer = match self.modulus {
                Some(modulus) => solver.count_by_cell_modulo(maze, self.steps, modulus),
                None => solver.count_by_cell(maze, self.steps),
            };
            return self.deliver(maze, &answer, |report, counts| self.grid(report, maze, Some(counts)));
        }
        let answer = match self.modulus {
            Some(modulus) => solver.count_modulo(maze, self.steps, modulus),
            None => solver.count(maze, self.steps),
        };
        self.deliver(maze, &answer, |report, count| {
            let count = count.to_string();
            report.line(&count).field("count", count)
        })
    }

    fn deliver<'a, T>(
        &self,
        maze: &'a Maze,
        answer: &'a Answer<T>,
        yes: impl FnOnce(Report<'a>, &'a T) -> Report<'a>,
    ) -> Outcome {
        let report = match answer {
            // A script that reads the number must find one, so the reason goes to standard error.
            Answer::No(reason) if !self.options.json => {
                crate::limits::clear_progress();
                crate::failure::note(format_args!("no route: {reason}"));
                match self.by_cell {
                    true => self.grid(Report::yes(maze), maze, None),
                    false => Report::yes(maze).line(if self.by_length { "total 0" } else { "0" }),
                }
            }
            Answer::No(reason) if self.by_cell => self.grid(Report::no(maze, reason), maze, None),
            Answer::No(reason) => Report::no(maze, reason)
                .field("count", "0")
                .field_if_known("by_length", self.by_length.then(Object::default)),
            _ => Report::of(maze, answer, yes),
        };
        let status = report
            .field_if_known("modulus", self.modulus.map(u64::from))
            .field_if_known("modulus_digits", self.modulus.map(|modulus| modulus.to_string()))
            .deliver(&self.options)?;
        Ok(if status == Status::No { Status::Yes } else { status })
    }

    fn table<'a>(&self, report: Report<'a>, counts: &CountsByLength) -> Report<'a> {
        let rows: Vec<(u64, String)> = counts.iter().map(|(steps, count)| (steps, count.to_string())).collect();
        let total = counts.total().to_string();
        // The sizes of residues mean nothing, so they get no bars.
        let lines = match io::stdout().is_terminal() && self.modulus.is_none() {
            true => histogram::lines(&rows, &total, terminal_columns()),
            false => {
                rows.iter().map(|(steps, count)| format!("{steps} {count}")).chain([format!("total {total}")]).collect()
            }
        };
        let by_length: Object = rows.into_iter().map(|(steps, count)| (steps.to_string(), count)).collect();
        lines.into_iter().fold(report, Report::line).field("count", total).field("by_length", by_length)
    }

    /// The count of each cell, in the shape of the maze. Without `counts` there is no route, and all are 0.
    fn grid<'a>(&self, mut report: Report<'a>, maze: &Maze, counts: Option<&'a CountsByCell>) -> Report<'a> {
        let total = counts.map_or("0".to_owned(), |counts| counts.total().to_string());
        let count = move |at| counts.map_or("0".to_owned(), |counts| counts.get(at).to_string());
        let row = |row| (0..maze.columns()).map(move |column| count(Position::new(row, column)));
        match (counts, self.modulus) {
            (Some(counts), None) => report = report.heat(counts),
            (Some(_), Some(_)) if self.options.picture.is_wanted() => {
                crate::limits::clear_progress();
                crate::failure::note("the sizes of remainders mean nothing, so the picture has no heat map");
            }
            _ => {}
        }
        if self.options.json {
            let rows = Stream(|| (0..maze.rows()).map(|index| Stream(move || row(index))));
            return report.field("count", total).field("by_cell", rows);
        }
        let width = self.modulus.map_or(total.len(), |modulus| (modulus.get() - 1).to_string().len());
        let padded = |count: String| " ".repeat(width - count.len()) + &count;
        let lines = (0..maze.rows()).map(|index| row(index).map(padded).collect::<Vec<_>>().join(" "));
        lines.fold(report, Report::line).line(format_args!("total {total}"))
    }
}

fn terminal_columns() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| width.0.into())
}

fn modulus(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1 to 18446744073709551615")
}
