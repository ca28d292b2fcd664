//! Reading a problem file. It is data: nothing in it can run a program or name a file.

mod keys;
mod question;

use std::fmt;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use super::case::{COLUMNS, Case, ROWS, Symbol};
use super::definition::{Definition, Framing, Layout, Slot, Value};
use super::question::Command;
use super::shipped::SHIPPED;
use super::template::{Amount, Part, Template, name_and_offset, unknown};
use super::tuned::Problem;
use crate::format::{ReadError, text};
use crate::model::{Answer, Maze, MoveSet, StopKind};
use crate::solver::Solver;
use keys::{Entry, Keys};

const KEYS: [&str; 10] = ["input", "cases", "layout", "cells", "once", "walled_ends", "question", "yes", "no", "range"];
const FRAMINGS: [(&str, Framing); 4] = [
    ("one", Framing::One),
    ("counted", Framing::Counted),
    ("to the end", Framing::ToTheEnd),
    ("until zeros", Framing::UntilZeros),
];
const LAYOUTS: [(&str, Layout); 4] =
    [("packed", Layout::Packed), ("spaced", Layout::Spaced), ("json", Layout::Json), ("json rows", Layout::JsonRows)];
const VALUES: [(&str, Value); 5] = [
    ("steps", Value::Steps),
    ("cost", Value::Cost),
    ("reward", Value::Reward),
    ("count", Value::Count),
    ("moves", Value::Moves),
];
const MOST_BYTES: usize = 1 << 20;
/// The side of the case that a question is tried out on.
const LARGEST_TRIED: usize = 256;
const MOST_CASES: i64 = 1_000_000;

/// A judge problem on a grid, as a short TOML file describes it. It parses from that text, and prints as it.
///
/// ```
/// use mazewalk::ProblemFile;
///
/// let problem: ProblemFile = r##"
///     input = "{rows} {columns}\n{grid}"
///     cells = [".", "#"]
///     question = "shortest --wall '#'"
///     yes = "{steps+1}"
///     no = "-1"
///     range = { rows = [1, 9], columns = [1, 9] }
/// "##.parse()?;
/// let first = problem.test_files(1)?.next().unwrap();
/// assert_eq!((first.to_string(), first.output()), ("1 1\n.\n".to_owned(), "1\n".to_owned()));
/// # Ok::<(), mazewalk::ReadError>(())
/// ```
#[derive(Clone)]
pub struct ProblemFile {
    text: Arc<str>,
    pub(super) definition: Arc<Definition>,
}

impl ProblemFile {
    /// The name and the title of each problem that comes with the library.
    pub fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
        SHIPPED.iter().map(|&(name, text)| (name, text.lines().next().unwrap_or_default().trim_start_matches("# ")))
    }

    /// One of the problems that come with the library.
    pub fn named(name: &str) -> Result<Self, ReadError> {
        let text = SHIPPED.iter().find(|&&(shipped, _)| shipped == name).map(|&(_, text)| text);
        text.ok_or_else(|| ReadError::new(unknown(name, "problem", Self::names().map(|(name, _)| name))))?.parse()
    }

    /// Reads a file's bytes, which may have a byte order mark.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        text::decoded(input).take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MOST_BYTES {
            return Err(ReadError::new("this is no problem file: it is over 1 MiB"));
        }
        String::from_utf8_lossy(&bytes).parse()
    }
}

impl From<Problem> for ProblemFile {
    fn from(problem: Problem) -> Self {
        Self::named(if problem == Problem::Bone { "bone" } else { "tom" }).expect("a test reads every shipped file")
    }
}

impl fmt::Display for ProblemFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for ProblemFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ProblemFile").field(&self.text).finish()
    }
}

impl FromStr for ProblemFile {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self { text: text.into(), definition: Arc::new(define(&Keys::parse(&as_typed(text))?)?) })
    }
}

/// Undoes what pasting does to a file, and keeps the number of each line.
fn as_typed(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
    text.lines().flat_map(|line| [if line.starts_with("```") { "" } else { line }, "\n"]).collect()
}

fn define(keys: &Keys) -> Result<Definition, ReadError> {
    keys.only("key", &KEYS)?;
    let framing = keys.get("cases").map_or(Ok(Framing::One), |entry| entry.one_of("kind of cases", &FRAMINGS))?;
    let layout = keys.get("layout").map_or(Ok(Layout::Packed), |entry| entry.one_of("layout", &LAYOUTS))?;
    let range = keys.get("range").map(|entry| entry.table()).transpose()?;

    let entry = keys.needed("input", "how one case is written")?;
    let is_square = entry.text()?.contains("{side") || range.as_ref().is_some_and(|range| range.get("side").is_some());
    let mut names = vec![if is_square { "side" } else { "rows" }.to_owned(), "columns".to_owned()];
    let input = input(entry.text()?, &mut names, framing, layout).map_err(|message| entry.error(message))?;
    let number = |name: &str| {
        let known = || names.iter().map(String::as_str).filter(|&name| !is_square || name != "columns");
        let place = names.iter().position(|known| known == name).filter(|_| known().any(|known| known == name));
        place.ok_or_else(|| unknown(name, "number of the input", known()))
    };

    let (cells, once) = (symbols(keys.get("cells"), layout)?, symbols(keys.get("once"), layout)?);
    if let Some((mark, entry)) = once.iter().find(|mark| cells.contains(mark)).zip(keys.get("once")) {
        return Err(entry.error(format_args!("`{mark}` is among the `cells` too, so it would not stand just once")));
    }
    let asked = keys.needed("question", "a command with its options, such as \"shortest --wall '#'\"")?;
    let question = question::parse(asked.text()?, layout, &cells, &once, &number).map_err(|it| asked.error(it))?;

    let said = keys.needed("yes", "the output for a case that has a route")?;
    let value = |name: &str| {
        let value = VALUES.iter().find(|&&(known, _)| known == name).map(|&(_, value)| value);
        value.ok_or_else(|| unknown(name, "field of the output", VALUES.map(|(name, _)| name)))
    };
    let yes = Template::parse(&as_judged(said.text()?), value).map_err(|message| said.error(message))?;
    let no = match keys.get("no") {
        Some(entry) => {
            let no = as_judged(entry.text()?);
            let field = |name: &str| Err::<(), _>(format!("`no` cannot hold `{{{name}}}`: there is no route"));
            Some(Template::parse(&no, field).map(|_| no.clone()).map_err(|message| entry.error(message))?)
        }
        None => None,
    };

    let (ranges, batch) = range.as_ref().map_or(Ok((Vec::new(), None)), |range| ranges(range, &number))?;
    let batch = match (framing, batch.zip(range.as_ref().and_then(|range| range.get("cases")))) {
        (Framing::One, Some(([_, most], entry))) if most > 1 => {
            return Err(entry.error("an input has one case, unless `cases` above says more"));
        }
        (Framing::One, _) => [1, 1],
        _ => batch.unwrap_or([1, 50]),
    };
    let walled_ends = keys.get("walled_ends").map_or(Ok(false), |entry| entry.switch())?;
    let definition = Definition {
        input,
        framing,
        layout,
        is_square,
        names,
        cells,
        once,
        walled_ends,
        question,
        yes,
        no,
        ranges,
        batch,
    };
    let maze = try_out(&definition).map_err(|message| asked.error(message))?;
    fields_fit(&definition, maze.as_ref()).map_err(|message| said.error(message))?;
    Ok(definition)
}

/// A judge minds no white space at the end of a line.
fn as_judged(output: &str) -> String {
    output.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn input(text: &str, names: &mut Vec<String>, framing: Framing, layout: Layout) -> Result<Template<Slot>, String> {
    let is_square = names[ROWS] == "side";
    let template = Template::parse(text.trim_end(), |name| match name {
        "grid" => Ok(Slot::Grid),
        "rows" | "columns" if is_square => Err(format!("the size is `side`, so it has no `{name}`")),
        "cases" => Err("the number of cases is no part of one case: write cases = \"counted\"".to_owned()),
        _ => Ok(Slot::Number(names.iter().position(|known| known == name).unwrap_or_else(|| {
            names.push(name.to_owned());
            names.len() - 1
        }))),
    })?;
    let slots: Vec<Slot> = template.fields().collect();
    let grid = slots.iter().position(|&slot| slot == Slot::Grid).ok_or("the input has no `{grid}`")?;
    let is_lines = matches!(layout, Layout::Packed | Layout::Spaced);
    let is_size = |slot: &Slot| matches!(slot, Slot::Number(ROWS | COLUMNS));
    let has_rows = slots.contains(&Slot::Number(ROWS));
    if let Some(&twice) = (0..slots.len()).find(|&at| slots[..at].contains(&slots[at])).map(|at| &slots[at]) {
        let name = if let Slot::Number(number) = twice { names[number].as_str() } else { "grid" };
        Err(format!("`{{{name}}}` stands twice"))
    } else if template.0.iter().any(|part| matches!(part, Part::Field(Slot::Grid, offset) if *offset != 0)) {
        Err("nothing can be added to `{grid}`".to_owned())
    } else if template.0.windows(2).any(|pair| matches!(pair, [Part::Field(..), Part::Field(..)])) {
        Err("two fields need something between them".to_owned())
    } else if slots[grid..].iter().any(is_size) {
        Err("the size must stand before `{grid}`".to_owned())
    } else if framing == Framing::UntilZeros && grid == 0 {
        Err("cases that go on until zeros need a number before `{grid}`".to_owned())
    } else if is_lines && !has_rows && (framing != Framing::One || grid + 1 < slots.len()) {
        Err("without `{rows}` or `{side}`, nothing tells where the grid ends: it must be last, in one case".to_owned())
    } else {
        Ok(template)
    }
}

fn symbols(entry: Option<Entry>, layout: Layout) -> Result<Vec<Symbol>, ReadError> {
    let mut found = Vec::new();
    for entry in entry.map_or(Ok(Vec::new()), |entry| entry.list())? {
        let text = entry.whole().map(|number| number.to_string()).or_else(|_| entry.text().map(str::to_owned))?;
        let (is_packed, is_json) =
            (matches!(layout, Layout::Packed | Layout::JsonRows), matches!(layout, Layout::Json | Layout::JsonRows));
        let parts =
            |c: char| c.is_whitespace() || c.is_control() || ",;".contains(c) || is_json && "[]\"'\\".contains(c);
        let symbol = match Symbol::new(&text) {
            _ if text.contains(parts) => Err("a cell cannot hold a space, or what parts the cells of its layout"),
            _ if is_packed && text.chars().count() != 1 => Err("in this layout, a cell is one character"),
            Some(symbol) if found.contains(&symbol) => Err("this cell is listed twice"),
            symbol => symbol.ok_or("a cell is of 1 to 8 bytes"),
        };
        found.push(symbol.map_err(|message| entry.error(message))?);
    }
    Ok(found)
}

type Ranges = (Vec<(usize, [Amount; 2])>, Option<[usize; 2]>);

fn ranges(table: &Keys, number: &dyn Fn(&str) -> Result<usize, String>) -> Result<Ranges, ReadError> {
    let (mut unordered, mut batch) = (Vec::new(), None);
    for (name, entry) in table.entries() {
        let bound = |entry: &Entry| match entry.text() {
            Ok(text) => name_and_offset(text.trim_matches(['{', '}']))
                .and_then(|(name, offset)| Ok(Amount { number: Some(number(name)?), offset }))
                .map_err(|message| entry.error(message)),
            Err(_) => entry.whole().map(Amount::fixed),
        };
        let bounds = entry.list()?.iter().map(bound).collect::<Result<Vec<_>, _>>()?;
        let [least, most] = bounds[..] else { return Err(entry.error(format_args!("`{name}` takes [LEAST, MOST]"))) };
        let index = (name != "cases").then(|| number(name)).transpose().map_err(|message| entry.error(message))?;
        if least.number == most.number && least.offset > most.offset {
            return Err(entry.error(format_args!("the least of `{name}` is above its most")));
        } else if index.is_none_or(|index| index <= COLUMNS) && least.number.is_none() && least.offset < 1 {
            return Err(entry.error(format_args!("`{name}` is at least 1")));
        }
        match index {
            Some(index) => unordered.push((index, [least, most], entry)),
            None if least.number.or(most.number).is_some() || most.offset > MOST_CASES => {
                return Err(entry.error(format_args!("`cases` takes two whole numbers, up to {MOST_CASES}")));
            }
            None => batch = Some([least, most].map(|bound| bound.offset as usize)),
        }
    }
    // The size comes first where it can, as the other numbers are picked to suit it.
    unordered.sort_by_key(|&(index, ..)| index);
    let mut ordered: Vec<(usize, [Amount; 2])> = Vec::new();
    while let Some((.., entry)) = unordered.first() {
        let is_known = |bound: &Amount| bound.number.is_none_or(|named| ordered.iter().any(|&(it, _)| it == named));
        let next = unordered.iter().position(|(_, bounds, _)| bounds.iter().all(is_known));
        let next =
            next.ok_or_else(|| entry.error("this names a number that has no range, or one that leads back here"))?;
        let (index, bounds, _) = unordered.remove(next);
        ordered.push((index, bounds));
    }
    Ok((ordered, batch))
}

/// Poses the question on one plain case, which shows a bad value and a mix that has no meaning. Gives its maze, unless
/// the question names a cell that lies too far out to try.
fn try_out(problem: &Definition) -> Result<Option<Maze>, String> {
    let question = &problem.question;
    let marks = question.marks.iter().flatten().filter(|mark| !problem.once.contains(mark));
    let mut cells: Vec<Symbol> = problem.once.iter().chain(marks).copied().collect();
    let mut numbers = vec![1; problem.names.len()];
    // Each number is the least with which no value that it is part of falls below 0.
    for part in question.settings.iter().flat_map(|(_, value)| &value.0) {
        if let &Part::Field(number, offset) = part {
            numbers[number] = numbers[number].max(-offset);
        }
    }
    let least_side = (2 + cells.len().isqrt()).max(numbers[ROWS].max(numbers[COLUMNS]) as usize);
    numbers[ROWS..=COLUMNS].fill(least_side as i64);
    let (options, _) = question.options(&numbers)?;
    let named = options.ends().chain(options.rules.named_cells());
    let side = named.map(|at| at.row.max(at.column).saturating_add(1)).fold(least_side, usize::max);
    if side > LARGEST_TRIED {
        return Ok(None);
    }
    numbers[ROWS..=COLUMNS].fill(side as i64);
    let floor = problem.floor().unwrap_or(Symbol::of(if question.is_wall(Symbol::of('1')) { '0' } else { '1' }));
    cells.resize(side * side, floor);
    let posed = question.pose(&Case { numbers, cells })?;
    match question.ask(&posed.maze, &Solver::new().threads(1).time_limit(std::time::Duration::ZERO)) {
        Answer::Unknown(stop) if stop.kind() == StopKind::Refused => Err(stop.to_string()),
        _ => Ok(Some(posed.maze)),
    }
}

/// A field must have one right value, unless the route is printed too.
fn fields_fit(problem: &Definition, maze: Option<&Maze>) -> Result<(), String> {
    let (command, has_moves) = (problem.question.command, problem.yes.fields().any(|value| value == Value::Moves));
    let name = Command::NAMED.iter().find(|&&(_, named)| named == command).map_or("", |&(name, _)| name);
    let steps_are_cost = maze.is_some_and(|maze| !maze.has_costs() && maze.rules().moves() != MoveSet::SLIDE);
    for part in &problem.yes.0 {
        let &Part::Field(value, offset) = part else { continue };
        let field = VALUES.iter().find(|&&(_, known)| known == value).map_or("", |&(field, _)| field);
        let is_settled = match (value, command) {
            (Value::Count, Command::Count) => true,
            (Value::Count, _) | (_, Command::Count | Command::Reach) => {
                return Err(format!("`{name}` gives no `{{{field}}}`"));
            }
            (Value::Moves, _) if offset != 0 => return Err("nothing can be added to `{moves}`".to_owned()),
            (Value::Moves, _) if maze.is_some_and(|maze| !maze.rules().moves().has_letters()) => {
                return Err("routes of this move set have no `{moves}`".to_owned());
            }
            (Value::Steps, Command::Shortest | Command::Longest | Command::Exact) => true,
            (Value::Cost, Command::Cheapest) | (Value::Reward, Command::Richest) => true,
            (Value::Cost, Command::Shortest | Command::Longest | Command::Exact) => steps_are_cost,
            (Value::Steps, Command::Cheapest) => steps_are_cost,
            _ => false,
        };
        if !is_settled && !has_moves {
            return Err(format!("the routes that are right for `{name}` may differ in `{{{field}}}`"));
        }
    }
    Ok(())
}
