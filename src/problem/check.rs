//! Holding a program's output against the right one, as a judge does.

use super::definition::{Definition, Value};
use super::input::JudgeInput;
use super::question::{Command, Found};
use super::solved::Solved;
use super::template::Part;
use crate::model::{Direction, Route};

/// Where costs have fractions, a sum is right within this share of it, or this much.
const TOLERANCE: f64 = 1e-6;

/// The first place where an output is not right, from [`JudgeInput::check`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    kind: MismatchKind,
    case: usize,
    printed: String,
    expected: String,
    flaw: Option<String>,
}

/// How an output is not right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MismatchKind {
    /// It has the form of an answer, but is a wrong one.
    WrongAnswer,
    /// It has the form of neither a yes nor a no.
    Spelling,
    /// It ends before this case's answer is whole.
    MissingAnswer,
    /// It goes on after the last answer.
    ExtraOutput,
}

impl MismatchKind {
    /// In words, such as `wrong answer`.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong answer",
            Self::Spelling => "wrong spelling",
            Self::MissingAnswer => "missing answer",
            Self::ExtraOutput => "extra output",
        }
    }
}

impl Mismatch {
    /// How the output is not right.
    pub fn kind(&self) -> MismatchKind {
        self.kind
    }

    /// The index of the case. For extra output it is the number of cases.
    pub fn case(&self) -> usize {
        self.case
    }

    /// What the program printed in that place.
    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// What is right there.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// If it printed a route where there is one, what is wrong with it.
    pub fn flaw(&self) -> Option<&str> {
        self.flaw.as_deref()
    }
}

impl JudgeInput {
    /// The first fault in what a program printed for this input, if there is one. White space at the end of a line, or of
    /// the whole, does not count. A printed route is followed, and is right if it is as good as the solver's.
    pub fn check(&self, output: &str) -> Option<Mismatch> {
        let all: Vec<&str> = output.trim_ascii_end().lines().map(str::trim_ascii_end).collect();
        let (problem, mut lines) = (&*self.problem, &all[..]);
        let height = |text: &str| 1 + text.matches('\n').count();
        let breaks = |part: &Part<Value>| if let Part::Text(text) = part { height(text) - 1 } else { 0 };
        let yes_height = 1 + problem.yes.0.iter().map(breaks).sum::<usize>();
        for (case, solved) in self.cases.iter().enumerate() {
            let next = |count: usize| lines[..count.min(lines.len())].join("\n").trim_ascii_end().to_owned();
            let (due, as_yes) = (height(&solved.output), next(yes_height));
            let fault = |kind, printed, flaw| {
                Some(Mismatch { kind, case, printed, expected: solved.output.trim_ascii_end().to_owned(), flaw })
            };
            if next(due) != solved.output.trim_ascii_end() {
                let no = problem.no.as_deref().filter(|no| next(height(no)) == *no && !lines.is_empty());
                match (no, fields(problem, &as_yes).filter(|_| !lines.is_empty())) {
                    (Some(no), _) => return fault(MismatchKind::WrongAnswer, no.to_owned(), None),
                    (_, Some(fields)) => {
                        if let Err(flaw) = is_as_good(problem, solved, &fields) {
                            return fault(MismatchKind::WrongAnswer, as_yes.clone(), flaw);
                        }
                    }
                    _ if lines.len() < due && solved.output.starts_with(&next(due)) => {
                        return fault(MismatchKind::MissingAnswer, next(due), None);
                    }
                    _ => return fault(MismatchKind::Spelling, next(due), None),
                }
            }
            lines = &lines[due.min(lines.len())..];
        }
        let (kind, case) = (MismatchKind::ExtraOutput, self.cases.len());
        lines.first().map(|&line| Mismatch {
            kind,
            case,
            printed: line.to_owned(),
            expected: String::new(),
            flaw: None,
        })
    }
}

/// What stands in each field, if the text has the form of a yes.
fn fields<'a>(problem: &Definition, mut text: &'a str) -> Option<Vec<(Value, &'a str)>> {
    let mut found = Vec::new();
    for part in &problem.yes.0 {
        match part {
            Part::Text(due) if text.is_empty() && due.trim().is_empty() => {}
            Part::Text(due) => text = text.strip_prefix(due.as_str())?,
            &Part::Field(value, _) => {
                let belongs = |(at, character): &(usize, char)| match (value, character) {
                    (Value::Moves, _) => "UDLR".contains(*character),
                    (_, '-') => *at == 0,
                    (Value::Cost, '.') => text[at + 1..].starts_with(|next: char| next.is_ascii_digit()),
                    _ => character.is_ascii_digit(),
                };
                let (field, rest) = text.split_at(text.char_indices().take_while(belongs).count());
                found.push((Some(value).filter(|&value| value == Value::Moves || !field.is_empty())?, field));
                text = rest;
            }
        }
    }
    text.is_empty().then_some(found)
}

/// Whether a yes that is not the solver's own is right too. If not, maybe what is wrong with its route.
fn is_as_good(problem: &Definition, solved: &Solved, printed: &[(Value, &str)]) -> Result<(), Option<String>> {
    let best = solved.found.as_ref().ok_or(None)?;
    let maze = &solved.posed.maze;
    let has_fractions = problem.has_fractions();
    let is_close = |right: f64, other: f64| {
        (right - other).abs() <= if has_fractions { TOLERANCE * right.abs().max(1.0) } else { 0.0 }
    };
    let agrees = |found: &Found| {
        let mut text = String::new();
        problem.write_yes(found, &mut text);
        let is_same = |(&(value, one), &(_, other)): (&(Value, &str), &(Value, &str))| {
            let numbers = one.parse().ok().zip(other.parse().ok()).filter(|_| value == Value::Cost && has_fractions);
            one == other || numbers.is_some_and(|(one, other)| is_close(one, other))
        };
        fields(problem, text.trim_ascii_end()).is_some_and(|right| right.iter().zip(printed).all(is_same))
    };
    let moves = printed.iter().find(|(value, _)| *value == Value::Moves);
    let Some((best, (_, moves))) = best.route.as_ref().zip(moves) else {
        return agrees(best).then_some(()).ok_or(None);
    };

    let moves = || moves.chars().filter_map(Direction::from_letter);
    let starts = if maze.rules().has_free_start() { maze.open_cells().collect() } else { maze.starts() };
    let judged = |start| {
        let route = maze.check_from(start, moves(), maze.steps()).map_err(|reason| reason.to_string())?;
        is_best(problem.question.command, &route, best, &is_close)?;
        let is_told_right = agrees(&Found { route: Some(route), count: None });
        is_told_right.then_some(()).ok_or_else(|| "its route is right, but not the number that goes with it".to_owned())
    };
    let mut outcomes = starts.into_iter().map(judged);
    let first = outcomes.next().ok_or(None)?;
    if outcomes.any(|outcome| outcome.is_ok()) { Ok(()) } else { first.map_err(Some) }
}

fn is_best(command: Command, route: &Route, best: &Route, is_close: &dyn Fn(f64, f64) -> bool) -> Result<(), String> {
    let (measure, own, best) = match command {
        Command::Shortest | Command::Longest => ("steps", route.steps() as f64, best.steps() as f64),
        Command::Cheapest => ("cost", route.cost(), best.cost()),
        Command::Richest => ("reward", route.reward() as f64, best.reward() as f64),
        _ => return Ok(()),
    };
    if is_close(best, own) { Ok(()) } else { Err(format!("the {measure} of its route: {own}; of the best: {best}")) }
}
