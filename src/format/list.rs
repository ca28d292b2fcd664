//! Matrices as nested lists, the way JSON, Python, NumPy and C write them, and lists of rows in quotes.

use rustc_hash::FxHashMap;

use super::error::{ReadError, ReadErrorKind};
use super::matrix::{no_cell, other_number, symbol};
use super::settings::Options;
use super::sheet::{Line, Sheet};
use super::symbols::{OTHER_NUMBER, is_terrain};

const MAX_DEPTH: usize = 32;

/// Rows that follow one another with only punctuation between them.
#[derive(Default)]
struct Run {
    sheet: Sheet,
    rows: usize,
    widest: usize,
    first_line: u32,
    is_nested: bool,
    /// If its rows are strings, whether any looks like cells rather than a name.
    strings: Option<bool>,
    fault: Option<ReadError>,
    /// Something after a row that is no punctuation. It may be code, unless the list around the rows closes.
    stray: Option<ReadError>,
}

#[derive(Default)]
struct Scanner {
    depth: usize,
    keys: usize,
    /// The cells of the list that is open, while it holds no other list, and no key as an object does.
    cells: Option<Vec<char>>,
    /// The numbers in that list that no character can hold.
    other_numbers: Vec<f64>,
    /// Whether that list is not itself a row of another, so that strings in it are rows.
    is_outermost: bool,
    fault: Option<ReadError>,
    run: Run,
    mazes: Vec<Run>,
    /// For each width, the line of a list that is in no maze.
    apart: FxHashMap<usize, u32>,
}

/// The rows of the maze with a character for each cell, or `None` if the text holds no such list.
pub(super) fn read(lines: &[Line], options: &Options) -> Result<Option<Sheet>, ReadError> {
    if !lines.iter().any(|line| line.has(|character| matches!(character, '[' | '{'))) {
        return Ok(None);
    }
    let mut scanner = Scanner::default();
    lines.iter().try_for_each(|&line| scanner.scan(line, options))?;
    scanner.end_run();
    let mut mazes = scanner.mazes;
    // Beside a maze, lists of pairs are positions and single lists are sizes or the like.
    if mazes.iter().any(|run| run.widest > 2 && run.rows > 1) {
        mazes.retain(|run| run.widest > 2 && run.rows > 1);
    }
    let first = lines.iter().find(|line| !line.is_empty()).filter(|line| "[{".contains(line.get(line.indent())));
    if let Some(first) = first.filter(|_| scanner.keys > 0 && mazes.len() != 1 && mazes.iter().all(|run| run.rows == 1))
    {
        let message = "JSON objects for rows or cells are not read: write the maze as a list of rows";
        return Err(first.error(first.indent(), message).of(ReadErrorKind::Unsupported));
    }
    let Some(run) = mazes.pop() else { return Ok(None) };
    let line = |number| lines[lines.partition_point(|line| line.number < number)];
    if !mazes.is_empty() {
        return Err(line(run.first_line).error(0, "another matrix begins here: keep one maze in a file"));
    }
    if let Some(&number) = scanner.apart.get(&run.widest).filter(|_| !run.is_nested) {
        return Err(
            line(number).error(0, "this looks like a row, but is apart from the others: keep one maze in a file")
        );
    }
    if scanner.depth > 0 {
        let last = lines.iter().rfind(|line| !line.is_empty()).unwrap_or(&lines[0]);
        return Err(last.error(last.len(), "the text ends inside a list: is it cut off?"));
    }
    run.fault.or(run.stray).map_or(Ok(Some(run.sheet)), Err)
}

impl Scanner {
    fn scan(&mut self, line: Line, options: &Options) -> Result<(), ReadError> {
        let (chars, mut column) = (line.chars(), 0);
        if chars.is_empty() && self.depth == 0 {
            self.end_run();
        }
        while let Some(rest @ [first, ..]) = chars.get(column..) {
            let mut length = 1;
            match *first {
                ' ' | '\t' | ',' => {}
                '\\' if rest.len() == 1 => {}
                ';' if self.cells.as_ref().is_some_and(|cells| !cells.is_empty()) => {
                    self.end_row(line)?;
                    self.cells = Some(Vec::new());
                }
                ';' => {}
                '[' | '{' => {
                    if self.depth == MAX_DEPTH {
                        return Err(line.error(column, format_args!("lists are nested more than {MAX_DEPTH} deep")));
                    }
                    self.is_outermost = self.cells.is_none() && self.run.rows == 0;
                    if self.cells.replace(Vec::new()).is_some() {
                        self.end_run();
                    }
                    self.other_numbers.clear();
                    (self.depth, self.fault) = (self.depth + 1, None);
                }
                ']' | '}' => {
                    if self.cells.as_ref().is_some_and(|cells| !cells.is_empty()) {
                        self.end_row(line)?;
                    } else {
                        self.run.is_nested |= self.cells.take().is_none();
                        self.end_run();
                    }
                    self.depth = self.depth.saturating_sub(1);
                }
                '/' if rest.starts_with(&['/', '*'])
                    && let Some(end) = rest[2..].windows(2).position(|two| two == ['*', '/']) =>
                {
                    length = end + 4
                }
                '#' | '/' if self.cells.is_none() || self.run.strings.is_some() || rest.starts_with(&['/'; 2]) => break,
                '"' | '\'' if let Some(inner) = rest[1..].iter().position(|character| character == first) => {
                    length = inner + 2;
                    if rest[length..].iter().find(|&&next| next != ' ') == Some(&':') {
                        (self.cells, self.keys) = (None, self.keys + 1);
                        self.end_run();
                    }
                    self.field(line, column, &rest[..length], true, options)?;
                }
                _ => {
                    length = rest
                        .iter()
                        .take_while(|character| !matches!(character, ' ' | '\t' | ',' | ';' | '[' | ']' | '{' | '}'))
                        .count();
                    if rest[1..length].contains(&':') {
                        self.cells = None;
                    }
                    if self.cells.is_none() && rest[..length].iter().any(|c| ":=".contains(*c)) {
                        self.end_run();
                    }
                    self.field(line, column, &rest[..length], false, options)?;
                }
            }
            column += length;
        }
        Ok(())
    }

    fn field(
        &mut self,
        line: Line,
        column: usize,
        field: &[char],
        is_quoted: bool,
        options: &Options,
    ) -> Result<(), ReadError> {
        let Some(cells) = &mut self.cells else {
            if self.depth == 0 || self.run.rows == 0 {
                self.end_run();
            } else {
                self.run.stray.get_or_insert_with(|| line.error(column, "this stands among the rows, but is none"));
            }
            return Ok(());
        };
        let inner = if is_quoted { &field[1..field.len() - 1] } else { &[] };
        let is_digits = inner.len() > 1
            && inner.iter().all(|digit| "01".contains(*digit) || self.is_outermost && digit.is_ascii_digit());
        let is_row = !inner.is_empty() && 2 * inner.iter().filter(|&&cell| is_terrain(cell)).count() >= inner.len();
        let is_among_rows =
            inner.len() > 1 && (self.run.strings.is_some() || self.is_outermost && inner.contains(&' '));
        match symbol(field, options).filter(|_| !is_digits && !is_among_rows) {
            Some(cell)
                if (inner.is_empty() || cell != OTHER_NUMBER || options.meanings.numbers.is_some())
                    && (inner.len() < 2 || cell != ' ') =>
            {
                self.other_numbers.extend(other_number(field, cell, options));
                cells.push(cell);
            }
            _ if cells.is_empty() && (is_row || is_among_rows || self.is_outermost && !inner.is_empty()) => {
                let is_cells = is_row || inner.iter().any(|&cell| options.names(cell));
                (self.run.is_nested, self.run.strings) = (true, Some(is_cells || self.run.strings == Some(true)));
                self.run.push(line, inner)?;
            }
            _ => {
                cells.push(char::REPLACEMENT_CHARACTER);
                self.fault.get_or_insert_with(|| no_cell(line, column, field));
            }
        }
        Ok(())
    }

    fn end_row(&mut self, line: Line) -> Result<(), ReadError> {
        let cells = self.cells.take().unwrap_or_default();
        self.run.fault = self.run.fault.take().or(self.fault.take());
        self.run.sheet.other_numbers.append(&mut self.other_numbers);
        self.run.push(line, &cells)
    }

    fn end_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        let is_maze = run.rows > 1 && (run.is_nested || run.stray.is_none() && (run.widest > 2 || self.depth > 0))
            || run.rows == 1 && run.is_nested && run.fault.is_none() && run.stray.is_none();
        if !is_maze || run.strings == Some(false) {
            self.apart.insert(run.widest, run.first_line);
            return;
        }
        // Three are enough to tell that there are too many, whichever of them are dropped as positions.
        if self.mazes.len() < 3 || run.widest > 2 && run.rows > 1 && self.mazes.len() < 6 {
            self.mazes.push(run);
        }
    }
}

impl Run {
    fn push(&mut self, line: Line, cells: &[char]) -> Result<(), ReadError> {
        if self.rows == 0 {
            self.first_line = line.number;
        }
        (self.rows, self.widest) = (self.rows + 1, self.widest.max(cells.len()));
        self.sheet.push(line.number, cells)
    }
}
