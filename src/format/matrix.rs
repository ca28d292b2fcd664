//! Matrices: cells with spaces, commas, semicolons or tabs between them.

use super::ReadError;
use super::body::is_blank;
use super::sheet::{Line, Sheet};
use super::symbols;

/// The symbol for a field: a character, a number in any spelling, or one of a few words. An empty one is a blank.
pub(super) fn symbol(mut field: &[char]) -> Option<char> {
    if let [only] = *field {
        return Some(only);
    }
    for wrapping in [" \t", "\"'", " "] {
        while let [first, rest @ ..] = field
            && wrapping.contains(*first)
        {
            field = rest;
        }
        while let [rest @ .., last] = field
            && wrapping.contains(*last)
        {
            field = rest;
        }
    }
    match *field {
        [] => Some(' '),
        [only] => Some(only),
        ['0', '0'..='9', ..] => None,
        _ => match field.iter().collect::<String>().to_ascii_lowercase().replace(',', ".").as_str() {
            "true" => Some('1'),
            "false" => Some('0'),
            "wall" => Some('#'),
            "empty" | "floor" | "open" | "path" => Some('.'),
            "start" => Some('S'),
            "end" | "exit" | "finish" | "goal" => Some('D'),
            number => symbols::from_number(number.parse::<f64>().ok().filter(|value| value.fract() == 0.0)? as i64),
        },
    }
}

/// What stands between the cells.
#[derive(Clone, Copy)]
pub(super) enum Separator {
    Character(char),
    Blanks,
    /// One space, where a cell may be a space too.
    EveryOtherColumn,
}

impl Separator {
    /// `None` if the cells are packed.
    pub fn of(rows: &[Line]) -> Option<Self> {
        let rows = || rows.iter().copied().filter(|&row| !is_blank(row));
        let in_most = |test: &dyn Fn(Line) -> bool| 2 * rows().filter(|&row| test(row)).count() > rows().count();
        let inner_blanks =
            |row: Line, blank| row.count(|c| c == blank) > (0..row.indent()).filter(|&at| row.get(at) == blank).count();
        if let Some(character) = [';', ','].into_iter().find(|&separator| in_most(&|row| row.has(|c| c == separator))) {
            return Some(Self::Character(character));
        }
        if in_most(&|row| inner_blanks(row, '\t')) {
            let is_mixed = rows()
                .filter(|row| !row.alternates('\t'))
                .any(|row| row.chars().split(|&c| c == '\t').any(|field| symbol(field).is_none()));
            return Some(if is_mixed { Self::Blanks } else { Self::Character('\t') });
        }
        let is_cell =
            |field: &[char]| field.len() < 2 || field.iter().any(char::is_ascii_digit) && symbol(field).is_some();
        if !rows().any(|row| row.has(|c| c == ' '))
            || !rows().all(|row| row.alternates(' ') || row.chars().split(|c| c.is_ascii_whitespace()).all(is_cell))
            || !in_most(&|row| inner_blanks(row, ' '))
        {
            return None;
        }
        let gaps = |row: Line| row.chars()[row.indent()..].windows(3).filter(|three| three[..2] == [' ', ' ']).count();
        let floor_shows = rows().any(|row| row.has(|c| c != ' ' && symbols::FLOORS.contains(c)));
        if floor_shows || rows().all(|row| gaps(row) == 0 && Some(row.indent()) == rows().next().map(Line::indent)) {
            return Some(Self::Blanks);
        }
        // Upright walls with free columns between them look the same, but for the wall along the top.
        let top = rows().next()?;
        let in_step = |row: Line| row.columns_where(|c| c != ' ').all(|column| column % 2 == top.indent() % 2);
        (top.len() > 4 && gaps(top) <= 2 && rows().all(in_step)).then_some(Self::EveryOtherColumn)
    }

    /// The same rows with a character for each cell.
    pub fn split(self, rows: &[Line]) -> Result<Sheet, ReadError> {
        let (mut sheet, mut cells) = (Sheet::default(), Vec::new());
        let mut has_row_labels = false;
        for (index, &row) in rows.iter().enumerate() {
            let separator = match self {
                Self::Character(separator) => Some(separator),
                Self::Blanks => (!row.has(|c| c == '\t')).then_some(' '),
                Self::EveryOtherColumn => None,
            };
            if index > 0 && !has_row_labels && separator.is_some_and(|between| sheet.push_alternating(row, between)) {
                continue;
            }
            let chars = row.chars();
            cells.clear();
            match self {
                Self::EveryOtherColumn => cells.extend(chars.iter().skip(rows[0].indent() % 2).step_by(2)),
                Self::Character(separator) => fields(row, &chars, |c| c == separator, true, &mut cells)?,
                Self::Blanks => fields(row, &chars, |c| c == ' ' || c == '\t', false, &mut cells)?,
            }
            if index == 0 && rows.len() > 1 && is_numbering(cells.strip_prefix(&[' ']).unwrap_or(&cells)) {
                has_row_labels = cells[0] == ' ';
                continue;
            }
            sheet.push(row.number, cells.get(usize::from(has_row_labels)..).unwrap_or_default())?;
        }
        Ok(sheet)
    }
}

fn fields(
    row: Line,
    chars: &[char],
    separates: impl Fn(char) -> bool,
    keeps_empty: bool,
    cells: &mut Vec<char>,
) -> Result<(), ReadError> {
    let mut column = 0;
    for field in chars.split(|&character| separates(character)) {
        if keeps_empty || !field.is_empty() {
            cells.push(symbol(field).ok_or_else(|| no_cell(row, column, field))?);
        }
        column += field.len() + 1;
    }
    Ok(())
}

pub(super) fn no_cell(line: Line, column: usize, field: &[char]) -> ReadError {
    line.error(column, format_args!("`{}` is no cell", field.iter().take(20).collect::<String>().trim()))
}

/// Whether these are the column numbers that a data frame is saved with.
fn is_numbering(cells: &[char]) -> bool {
    let counts_from = |first| cells.iter().zip(first..).all(|(&cell, number)| symbols::to_number(cell) == Some(number));
    cells.len() > 3 && (counts_from(0) || counts_from(1))
}
