//! The two judge formats, read as a stream of batches.

mod clean;
mod detect;
mod problem;
mod prose;
mod rows;
pub(super) mod source;

use std::fmt;
use std::io::Read;
use std::ops::Range;

pub use problem::Problem;
use source::{Halt, Parsed, Source};

use crate::cpu;
use crate::format::ReadError;
use crate::model::{Board, Maze, Plane, Position};

/// Enough to make handing a batch to a thread cheap, and few enough to share hard cases evenly.
const BATCH_CASES: usize = 2048;

pub(crate) enum Case {
    /// With its steps, and its rows and columns.
    SmallExact(Board, u64, [u8; 2]),
    /// A square of up to 64x64, as rows of [`Batch::words`].
    SmallCrossing(Range<usize>),
    Exact(Box<Maze>, u64),
    Crossing(Box<Maze>),
    /// The open cells of a large square that has no route, as an end is a wall.
    WalledCorner(Box<Plane>),
}

/// Small cases in a row, and after them at most one large one.
#[derive(Default)]
pub(crate) struct Batch {
    pub cases: Vec<Case>,
    pub words: Vec<u64>,
}

impl Batch {
    pub fn ends_large(&self) -> bool {
        matches!(self.cases.last(), Some(Case::Exact(..) | Case::Crossing(_) | Case::WalledCorner(_)))
    }
}

pub(crate) struct Cases<R> {
    source: Source<R>,
    problem: Option<Problem>,
    begun: bool,
    /// The number of `tom` mazes, and the line that gives it.
    announced: (u64, u64),
    read: u64,
}

impl<R: Read> Cases<R> {
    pub fn new(input: R, problem: Option<Problem>) -> Self {
        Self { source: Source::new(input), problem, begun: false, announced: (0, 0), read: 0 }
    }

    /// Refills the batch, waiting for input only while it is empty, and says whether more may follow.
    /// On an error the batch holds the cases before it.
    pub fn next_batch(&mut self, batch: &mut Batch) -> Result<bool, ReadError> {
        batch.cases.clear();
        batch.words.clear();
        loop {
            cpu::tuned(
                #[inline(always)]
                || self.clean_cases(batch),
            );
            if batch.cases.len() >= BATCH_CASES || batch.ends_large() {
                return Ok(true);
            }
            let resume = self.source.cursor;
            self.source.may_wait = batch.cases.is_empty();
            match self.any_case(batch) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(Halt::Broken(error)) => return Err(self.with_layout(error)),
                Err(Halt::Starved) => {
                    self.source.cursor = resume;
                    return Ok(true);
                }
            }
        }
    }

    /// When not even the first case fits, the input is often not of the problem that it was taken for.
    fn with_layout(&self, error: ReadError) -> ReadError {
        let (true, 0, Some(line), Some((excerpt, offset))) = (self.begun, self.read, error.line(), error.excerpt())
        else {
            return error;
        };
        let layout = match self.problem {
            Some(Problem::Bone) => "bone: `N M T` and N rows for each case",
            _ => "tom: a count, then each maze's side and 0/1 rows",
        };
        let message = format!("{} (read as {layout})", error.message());
        ReadError::new(message).at(line, excerpt.chars(), excerpt[..offset].chars().count())
    }

    #[inline(always)]
    fn clean_cases(&mut self, batch: &mut Batch) {
        if !self.begun || batch.ends_large() {
            return;
        }
        let (bytes, valid) = self.source.raw();
        let (mut offset, mut lines) = (0, 0);
        while batch.cases.len() < BATCH_CASES && offset < valid {
            let first_word = batch.words.len();
            let taken = match (&bytes[offset..], self.problem) {
                // After a carriage return the source has counted this line end already.
                ([b'\n', ..], _) if offset > 0 || !self.source.follows_return() => {
                    (offset, lines) = (offset + 1, lines + 1);
                    continue;
                }
                ([b'\r', b'\n', ..], _) if offset + 2 <= valid => {
                    (offset, lines) = (offset + 2, lines + 1);
                    continue;
                }
                (rest, Some(Problem::Bone)) => clean::bone(rest, valid - offset).map(|taken| {
                    (Case::SmallExact(taken.case.0, taken.case.1, taken.case.2), taken.bytes, taken.lines)
                }),
                (rest, _) if self.read < self.announced.0 => clean::tom(rest, valid - offset, &mut batch.words)
                    .map(|taken| (Case::SmallCrossing(first_word..first_word + taken.case), taken.bytes, taken.lines)),
                _ => None,
            };
            let Some((case, case_bytes, case_lines)) = taken else { break };
            batch.cases.push(case);
            self.read += 1;
            (offset, lines) = (offset + case_bytes, lines + case_lines);
        }
        self.source.skip_raw(offset, lines);
    }

    /// Adds the next case, however it is written, or returns false after the last.
    fn any_case(&mut self, batch: &mut Batch) -> Parsed<bool> {
        if !self.begun {
            return self.begin();
        }
        let case = match (prose::skip(&mut self.source, false)?, self.problem) {
            (None, Some(Problem::Bone)) => None,
            (Some(_), Some(Problem::Bone)) => self.bone_case()?,
            (next, _) => self.tom_case(next, &mut batch.words)?,
        };
        self.read += u64::from(case.is_some());
        Ok(case.map(|case| batch.cases.push(case)).is_some())
    }

    fn begin(&mut self) -> Parsed<bool> {
        if self.source.skip_blank()?.is_none() {
            return Ok(false);
        }
        let problem = match (prose::skip(&mut self.source, true)?, self.problem) {
            (Some(_), Some(problem)) => problem,
            (Some('0'..='9' | '-' | '+'), None) => detect::problem(&mut self.source)?,
            _ => return Err(self.source.error("expected `N M T` before a maze, or the number of 0/1 mazes")),
        };
        if problem == Problem::Tom {
            self.announced = (self.number(format_args!("the number of mazes"))?, self.source.cursor.line);
        }
        (self.problem, self.begun) = (Some(problem), true);
        Ok(true)
    }

    fn bone_case(&mut self) -> Parsed<Option<Case>> {
        let (case, line) = (self.read + 1, self.source.cursor.line);
        let rows = self.number(format_args!("case {case}: N, the number of rows,"))?;
        let columns = self.number(format_args!("case {case}: M, the number of columns,"))?;
        let steps = self.number(format_args!("case {case}: T, the number of steps,"))?;
        if (rows, columns, steps) == (0, 0, 0) {
            return Ok(None);
        }
        let at_header = |cause: &dyn fmt::Display| {
            let header = format!("{rows} {columns} {steps}");
            Halt::Broken(ReadError::new(format_args!("case {case}: {cause}")).at(line, header.chars(), 0))
        };
        Maze::check_size(rows, columns).map_err(|error| at_header(&error))?;
        let cells = rows::read(&mut self.source, Problem::Bone, case, rows as usize, columns as usize)?;
        let start = cells.start.ok_or_else(|| at_header(&"the maze has no S"))?;
        let goal = cells.goal.ok_or_else(|| at_header(&"the maze has no D"))?;
        let maze = Maze::from_planes(cells.open, None, start, goal).map_err(|error| at_header(&error))?;
        Ok(Some(match Board::of(&maze) {
            Some(board) => Case::SmallExact(board, steps, [rows as u8, columns as u8]),
            None => Case::Exact(Box::new(maze), steps),
        }))
    }

    fn tom_case(&mut self, next: Option<char>, words: &mut Vec<u64>) -> Parsed<Option<Case>> {
        let (case, (announced, count_line)) = (self.read + 1, self.announced);
        match (next, case > announced) {
            (None, true) => return Ok(None),
            (Some(_), false) => {}
            (None, false) => {
                return Err(self
                    .source
                    .error(format_args!("case {case}: the input ends, but line {count_line} announces {announced}")));
            }
            (Some(_), true) => {
                return Err(self.source.error(format_args!(
                    "case {case}: the input goes on, but line {count_line} announces only {announced}"
                )));
            }
        }
        let side = self.number(format_args!("case {case}: the side of the maze"))?;
        Maze::check_size(side, side).map_err(|error| self.source.error(format_args!("case {case}: {error}")))?;
        let side = side as usize;
        let open = rows::read(&mut self.source, Problem::Tom, case, side, side)?.open;
        if side == 1 && self.source.cursor.line != count_line && self.source.peek()?.is_some_and(|next| next != '\n') {
            // A stray row such as `1 1 0` would pass for a maze of one cell.
            return Err(self.source.error(format_args!("case {case}: the line goes on after a maze of side 1")));
        }
        if side <= 64 {
            words.extend(open.words());
            return Ok(Some(Case::SmallCrossing(words.len() - side..words.len())));
        }
        let (start, goal) = (Position::new(0, 0), Position::new(side - 1, side - 1));
        if !open.get(start) || !open.get(goal) {
            return Ok(Some(Case::WalledCorner(Box::new(open))));
        }
        let maze = Maze::from_planes(open, None, start, goal).expect("its size and its ends were checked");
        Ok(Some(Case::Crossing(Box::new(maze))))
    }

    fn number(&mut self, what: fmt::Arguments) -> Parsed<u64> {
        match self.source.skip_blank()? {
            Some('0'..='9') => {}
            None => return Err(self.source.error(format_args!("{what} is missing: the input ends"))),
            Some('-') => return Err(self.source.error(format_args!("{what} cannot be negative"))),
            Some(other) => return Err(self.source.error(format_args!("{what} should come here, not `{other}`"))),
        }
        let mut number = 0u64;
        while let Some(character @ '0'..='9') = self.source.peek()? {
            let longer = number.checked_mul(10).and_then(|tens| tens.checked_add(character as u64 - '0' as u64));
            number = longer.ok_or_else(|| self.source.error(format_args!("{what} does not fit in 64 bits")))?;
            self.source.take(character);
        }
        Ok(number)
    }
}
