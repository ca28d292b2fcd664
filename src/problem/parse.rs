//! The cases of a problem file's input, read as a stream of words.

use std::io::Read;

use super::case::{COLUMNS, Case, ROWS, Symbol};
use super::definition::{Definition, Framing, Layout, Slot};
use super::template::Part;
use super::tuned::source::{Halt, Parsed, Source};
use crate::format::ReadError;
use crate::model::Maze;

pub struct Parser<'a, R> {
    problem: &'a Definition,
    source: Source<R>,
    /// The bytes that are cells and can be nothing else, so that they are taken as they stand.
    is_plain: [bool; 256],
    /// The other entries that were found to be cells.
    entries: rustc_hash::FxHashSet<Symbol>,
    announced: Option<u64>,
    read: u64,
}

pub enum Next {
    /// With its number from 1, and the line that it begins on.
    Case(u64, u64),
    /// The rest has not come yet.
    Later,
    End,
}

impl<'a, R: Read> Parser<'a, R> {
    pub fn new(input: R, problem: &'a Definition) -> Self {
        let is_plain = std::array::from_fn(|byte| {
            let character = char::from(byte as u8);
            character.is_ascii_graphic() && !",;\"'[]".contains(character) && knows(problem, Symbol::of(character))
        });
        Self { problem, source: Source::new(input), is_plain, entries: Default::default(), announced: None, read: 0 }
    }

    /// Reads the next case into `case`.
    pub fn next(&mut self, case: &mut Case, may_wait: bool) -> Result<Next, ReadError> {
        let (resume, announced) = (self.source.cursor, self.announced);
        self.source.may_wait = may_wait;
        match self.framed(case) {
            Ok(next) => Ok(next),
            Err(Halt::Broken(error)) => Err(error),
            Err(Halt::Starved) => {
                (self.source.cursor, self.announced) = (resume, announced);
                Ok(Next::Later)
            }
        }
    }

    fn framed(&mut self, case: &mut Case) -> Parsed<Next> {
        let framing = self.problem.framing;
        if framing == Framing::Counted && self.announced.is_none() && self.source.skip_blank()?.is_some() {
            let count = self.number("the number of cases")?;
            self.announced = Some(count.try_into().map_err(|_| self.source.error("the number of cases is below 0"))?);
        }
        let due = if framing == Framing::One { Some(1) } else { self.announced };
        match (self.source.skip_blank()?, due) {
            (Some(_), Some(due)) if self.read == due => {
                let cases = if due == 1 { "one case".to_owned() } else { format!("{due} cases") };
                return Err(self.source.error(format_args!("the input goes on after its {cases}")));
            }
            (None, Some(due)) if self.read < due && framing == Framing::Counted => {
                return Err(self.source.error(format_args!("the input ends after {} of {due} cases", self.read)));
            }
            (None, _) => return Ok(Next::End),
            _ => {}
        }
        let line = self.source.cursor.line;
        if !self.case(case)? {
            return Ok(Next::End);
        }
        self.read += 1;
        Ok(Next::Case(self.read, line))
    }

    fn error(&self, message: impl std::fmt::Display) -> Halt {
        self.source.error(format_args!("case {}: {message}", self.read + 1))
    }

    /// False at the zeros that end the input.
    fn case(&mut self, case: &mut Case) -> Parsed<bool> {
        let problem = self.problem;
        case.cells.clear();
        case.numbers.clear();
        case.numbers.resize(problem.names.len(), 0);
        let (mut size, mut may_end) = ([None; 2], problem.framing == Framing::UntilZeros);
        let mut before_grid = problem.input.fields().take_while(|&slot| slot != Slot::Grid).count();
        for part in &problem.input.0 {
            match *part {
                Part::Text(ref text) => self.words(text)?,
                Part::Field(Slot::Grid, _) => self.grid(case, size)?,
                Part::Field(Slot::Number(index), offset) => {
                    let written = self.number(&problem.names[index])?;
                    case.numbers[index] = written.saturating_sub(offset);
                    if let Some(side) = size.get_mut(index) {
                        *side = Some(case.numbers[index].max(0) as usize);
                    }
                    (may_end, before_grid) = (may_end && written == 0, before_grid.wrapping_sub(1));
                    if may_end && before_grid == 0 {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    /// The text between the fields, in which only what shows counts.
    fn words(&mut self, text: &str) -> Parsed<()> {
        for wanted in text.chars().filter(|&c| !c.is_whitespace() && c != ',' && c != ';') {
            if self.source.skip_blank()? != Some(wanted) {
                return Err(self.error(format_args!("expected `{}`", text.trim())));
            }
            self.source.take(wanted);
        }
        Ok(())
    }

    fn number(&mut self, name: &str) -> Parsed<i64> {
        let sign = match self.source.skip_blank()? {
            Some('-') => {
                self.source.take('-');
                -1
            }
            _ => 1,
        };
        let (mut value, mut digits) = (Some(0i64), 0);
        let next = self.source.skip_while(|character| {
            let Some(digit) = character.to_digit(10) else { return false };
            value = value.and_then(|value| value.checked_mul(10)?.checked_add(digit.into()));
            digits += 1;
            true
        })?;
        match (value, next) {
            (_, None) if digits == 0 => Err(self.error(format_args!("the input ends before {name}"))),
            (_, Some(next)) if digits == 0 || next == '.' => {
                Err(self.error(format_args!("expected a whole number for {name}")))
            }
            (Some(value), _) => Ok(sign * value),
            (None, _) => Err(self.error(format_args!("{name} is beyond 63 bits"))),
        }
    }

    fn grid(&mut self, case: &mut Case, [rows, columns]: [Option<usize>; 2]) -> Parsed<()> {
        let (layout, is_square) = (self.problem.layout, self.problem.is_square);
        let (mut columns, mut row) = (if is_square { rows } else { columns }, 0);
        let size = |side: Option<usize>| side.unwrap_or(1) as u64;
        Maze::check_size(size(rows), size(columns)).map_err(|error| self.error(error))?;
        let is_json = matches!(layout, Layout::Json | Layout::JsonRows);
        if is_json {
            self.words("[")?;
        }
        while is_json || rows != Some(row) {
            match self.source.skip_blank()? {
                Some(']') if is_json => {
                    self.source.take(']');
                    break;
                }
                None if rows.is_none() && !is_json => break,
                None => return Err(self.error(format_args!("the input ends before row {}", row + 1))),
                Some(_) => {}
            }
            let before = case.cells.len();
            match layout {
                Layout::Packed => self.packed(case, columns, ' ')?,
                Layout::Spaced => self.spaced(case, columns)?,
                Layout::Json | Layout::JsonRows => self.listed(case)?,
            }
            let found = case.cells.len() - before;
            let due = *columns.get_or_insert(found);
            if found != due {
                let found = if found > due && !is_json { "more".to_owned() } else { found.to_string() };
                return Err(self.error(format_args!("a row has {due} cells, but row {} has {found}", row + 1)));
            }
            row += 1;
            Maze::check_size(row as u64, due as u64).map_err(|error| self.error(error))?;
        }
        let columns = columns.unwrap_or(0);
        if row == 0 || rows.is_some_and(|rows| rows != row) || is_square && row != columns {
            return Err(self.error(format_args!("the grid is {row}x{columns}, which is not the size that is due")));
        }
        (case.numbers[ROWS], case.numbers[COLUMNS]) = (row as i64, columns as i64);
        Ok(())
    }

    /// Cells of one character, up to a blank or `end`, or one past those that are `due`.
    fn packed(&mut self, case: &mut Case, due: Option<usize>, end: char) -> Parsed<()> {
        let most = case.cells.len() + due.unwrap_or(Maze::MAX_SIDE);
        let (bytes, valid) = self.source.raw();
        let is_plain = |&&byte: &&u8| self.is_plain[usize::from(byte)];
        let plain = bytes[..valid.min(most - case.cells.len())].iter().take_while(is_plain).count();
        case.cells.extend(bytes[..plain].iter().map(|&byte| Symbol::of(byte.into())));
        self.source.skip_raw(plain, 0);
        while case.cells.len() <= most
            && let Some(character) = self.source.peek()?.filter(|&c| c != ' ' && c != '\n' && c != end)
        {
            self.add(case, Symbol::of(character))?;
            self.source.take(character);
        }
        Ok(())
    }

    /// Without a number of columns, a row is a line.
    fn spaced(&mut self, case: &mut Case, due: Option<usize>) -> Parsed<()> {
        let most = due.unwrap_or(Maze::MAX_SIDE + 1);
        for _ in self.plain_entries(case, most)..most {
            match if due.is_some() { self.source.skip_blank() } else { self.source.skip_spaces() }? {
                None | Some('\n') => break,
                Some(_) => self.entry(case, |_| false)?,
            }
        }
        Ok(())
    }

    /// A row as a list or as a string.
    fn listed(&mut self, case: &mut Case) -> Parsed<()> {
        if let Some(quote @ ('"' | '\'')) = self.source.peek()? {
            self.source.take(quote);
            self.packed(case, None, quote)?;
            return self.words(&quote.to_string());
        }
        self.words("[")?;
        let most = case.cells.len() + Maze::MAX_SIDE;
        self.plain_entries(case, Maze::MAX_SIDE);
        while case.cells.len() <= most
            && self.source.skip_while(|c| " \n\"'".contains(c))?.is_some_and(|c| c != ']' && c != '[')
        {
            self.entry(case, |c| "[]\"'".contains(c))?;
        }
        self.words("]")
    }

    /// Takes up to `most` entries of one byte with a space or a comma after each, as nearly all are, and counts them.
    fn plain_entries(&mut self, case: &mut Case, most: usize) -> usize {
        let (bytes, valid) = self.source.raw();
        let pairs = bytes[..valid].as_chunks().0;
        let is_plain = |&&[byte, after]: &&[u8; 2]| self.is_plain[usize::from(byte)] && matches!(after, b' ' | b',');
        let count = pairs.iter().take(most).take_while(is_plain).count();
        case.cells.extend(pairs[..count].iter().map(|&[byte, _]| Symbol::of(byte.into())));
        self.source.skip_raw(2 * count, 0);
        count
    }

    fn entry(&mut self, case: &mut Case, ends: impl Fn(char) -> bool) -> Parsed<()> {
        let (mut bytes, mut length) = ([0; 12], 0);
        self.source.skip_while(|character| {
            let goes_on = length <= 8 && character != ' ' && character != '\n' && !ends(character);
            length += if goes_on { character.encode_utf8(&mut bytes[length..]).len() } else { 0 };
            goes_on
        })?;
        let symbol = str::from_utf8(&bytes[..length]).ok().and_then(Symbol::new);
        self.add(case, symbol.ok_or_else(|| self.error("a cell is of 8 bytes at most"))?)
    }

    fn add(&mut self, case: &mut Case, symbol: Symbol) -> Parsed<()> {
        let is_cell = symbol.ascii().is_some_and(|byte| self.is_plain[usize::from(byte)])
            || self.entries.contains(&symbol)
            || knows(self.problem, symbol) && self.entries.insert(symbol);
        if self.entries.len() > 1 << 16 {
            self.entries.clear();
        }
        if !is_cell {
            return Err(
                self.error(format_args!("`{symbol}` is no cell of this problem: its file lists them in `cells`"))
            );
        }
        case.cells.push(symbol);
        Ok(())
    }
}

/// A symbol of which the file says nothing would be floor, though it may be meant as anything.
fn knows(problem: &Definition, symbol: Symbol) -> bool {
    let Definition { cells, once, question, .. } = problem;
    let is_text = symbol.ascii().is_none_or(|byte| byte.is_ascii_graphic());
    cells.is_empty() && is_text || cells.contains(&symbol) || once.contains(&symbol) || question.names(symbol)
}
