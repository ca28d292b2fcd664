//! What `solve`, `list`, `count`, `check` and `show` do with a Numberlink or a Flow.

use std::io::{Read, Write};

use mazewalk::{Answer, Drawing, Format, Lines, Numberlink, Stop};

use crate::failure::{self, Failure, Outcome, Status};
use crate::report::{MazeOptions, Report, plural, write_lines};
use crate::{limits, stream};

/// Refuses the first of these options that was given.
pub fn refuse(options: &[(&str, bool)]) -> Result<(), Failure> {
    match options.iter().find(|&&(_, is_given)| is_given) {
        Some((option, _)) => Err(Failure::message(format_args!("{option} does not go with Numberlink or Flow"))),
        None => Ok(()),
    }
}

fn report<'a>(puzzle: &'a Numberlink, answer: &'a Answer<Lines>) -> Report<'a> {
    let yes = |report: Report<'a>, lines: &'a Lines| {
        let empty = puzzle.floor().open_cells().count() - lines.iter().map(|(_, cells)| cells.len()).sum::<usize>();
        let rest = if empty == 0 { "no cell".to_owned() } else { plural(empty as u64, "cell") };
        report
            .line(format_args!("yes: {}, with {rest} left empty", plural(lines.iter().len() as u64, "line")))
            .lines(lines)
    };
    Report::of(puzzle.floor(), answer, yes).pairs(puzzle)
}

pub fn solve(puzzle: &Numberlink, options: &MazeOptions) -> Outcome {
    report(puzzle, &options.limits.solver().solve_lines(puzzle)).deliver(options)
}

pub fn list(puzzle: &Numberlink, most: u64, options: &MazeOptions) -> Outcome {
    let mut solutions = options.limits.quiet_solver().list_lines(puzzle);
    let first = match solutions.next() {
        Some(Ok(lines)) => lines,
        Some(Err(stop)) => return report(puzzle, &Answer::Unknown(stop)).deliver(options),
        None => return report(puzzle, &Answer::No(solutions.reason().expect("the list is empty"))).deliver(options),
    };
    let all = std::iter::once(Ok(first.clone())).chain((1..most).zip(solutions).map(|(_, lines)| lines));
    let printed = stream::print(all, |out: &mut dyn Write, found: Result<Lines, Stop>| match found {
        _ if options.json => report(puzzle, &found.map_or_else(Answer::Unknown, Answer::Yes)).write_json(out, options),
        Ok(lines) => write_lines(out, &lines, options.positions),
        Err(stop) => out.flush().map(|()| failure::note(format_args!("unknown: {stop}"))),
    });
    options.picture.save(&Drawing::numberlink(puzzle).lines(&first))?;
    Ok(printed?)
}

pub fn count(puzzle: &Numberlink, options: &MazeOptions) -> Outcome {
    let (answer, floor) = (options.limits.solver().count_lines(puzzle), puzzle.floor());
    let report = match &answer {
        // A script that reads the number must find one, so the reason goes to standard error.
        Answer::No(reason) if !options.json => {
            limits::clear_progress();
            failure::note(format_args!("no solution: {reason}"));
            Report::yes(floor).line("0")
        }
        Answer::No(reason) => Report::no(floor, reason).field("count", "0"),
        _ => Report::of(floor, &answer, |report, count| report.line(count).field("count", count.to_string())),
    };
    let status = report.pairs(puzzle).deliver(options)?;
    Ok(if status == Status::No { Status::Yes } else { status })
}

pub fn check(puzzle: &Numberlink, name: String, source: impl Read, options: &MazeOptions) -> Outcome {
    let lines = puzzle.read_lines(source).map_err(|error| Failure::Input { name, error })?;
    report(puzzle, &puzzle.check(lines).map_or_else(Answer::No, Answer::Yes)).deliver(options)
}

pub fn show(puzzle: &Numberlink, options: &MazeOptions) -> Outcome {
    let (text, format) = (puzzle.to_string(), if puzzle.is_flow() { Format::Flow } else { Format::Numberlink });
    let report = Report::yes(puzzle.floor()).pairs(puzzle).line(text.trim_end_matches('\n'));
    report.field("format", format.name()).field("text", text).deliver(options)
}
