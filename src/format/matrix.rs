//! Matrices: cells with spaces, commas, semicolons or tabs between them.

use super::error::{ReadError, ReadErrorKind};
use super::header::Header;
use super::settings::Options;
use super::sheet::{Line, Sheet};
use super::symbols::{self, OTHER_NUMBER, is_blank};

/// The symbol for a field: a character, a number in any spelling, or one of a few words. An empty one is a blank.
pub(super) fn symbol(mut field: &[char], options: &Options) -> Option<char> {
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
        _ => options.symbol_for(&String::from_iter(field)),
    }
}

/// The number in a field, if that is wanted and its symbol does not hold it.
pub(super) fn other_number(field: &[char], symbol: char, options: &Options) -> Option<f64> {
    let entry = (symbol == OTHER_NUMBER && options.meanings.numbers.is_some()).then(|| String::from_iter(field))?;
    symbols::value_of(entry.trim_matches([' ', '\t', '"', '\'']))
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
    pub fn of(rows: &[Line], options: &Options) -> Option<Self> {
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
                .any(|row| row.chars().split(|&c| c == '\t').any(|field| symbol(field, options).is_none()));
            return Some(if is_mixed { Self::Blanks } else { Self::Character('\t') });
        }
        let floor_shows = rows().any(|row| row.has(|c| c != ' ' && symbols::FLOORS.contains(c)));
        // Whether at least one field in so many is a cell.
        let has_cells = |row: Line, one_in: usize| {
            row.alternates(' ') || {
                let chars = row.chars();
                let cells = Self::Blanks.fields(&chars).filter(|(_, field)| symbol(field, options).is_some()).count();
                one_in * cells >= Self::Blanks.fields(&chars).count()
            }
        };
        // A faulty entry does not make the blanks between all the others floor.
        let is_spaced =
            || rows().all(|row| has_cells(row, if floor_shows { 2 } else { 1 })) && in_most(&|row| has_cells(row, 1));
        if !rows().any(|row| row.has(|c| c == ' ')) || !in_most(&|row| inner_blanks(row, ' ')) || !is_spaced() {
            return None;
        }
        let gaps = |row: Line| row.chars()[row.indent()..].windows(3).filter(|three| three[..2] == [' ', ' ']).count();
        // With nothing else that could be floor, the blanks are.
        let may_be_floor = |(c, count): (char, usize)| {
            c != ' '
                && !symbols::is_wall(c)
                && !options.names(c)
                && (count > 2 || !"SDEGFAB".contains(c.to_ascii_uppercase()))
        };
        let is_even = rows().all(|row| gaps(row) == 0 && Some(row.indent()) == rows().next().map(Line::indent));
        if floor_shows
            || options.meanings.numbers.is_some()
            || is_even && rows().any(|row| row.tally().any(may_be_floor) || row.len() > 12)
        {
            return Some(Self::Blanks);
        }
        // Upright walls with free columns between them look the same, but for the walls along the top and the bottom.
        let (top, bottom) = (rows().next()?, rows().next_back()?);
        let is_wall = |row: Line| {
            row.len() > 4
                && 4 * row.count(|c| c != ' ' && (symbols::is_terrain(c) || !symbols::is_mark(c))) > row.len() + 1
                && gaps(row) <= 2
        };
        let in_step = |row: Line| row.columns_where(|c| c != ' ').all(|column| column % 2 == top.indent() % 2);
        (rows().count() > 2 && is_wall(top) && is_wall(bottom) && rows().all(in_step)).then_some(Self::EveryOtherColumn)
    }

    /// Each field of a line, with the column that it begins in.
    pub fn fields(self, chars: &[char]) -> impl Iterator<Item = (usize, &[char])> {
        let separates =
            move |&c: &char| if let Self::Character(separator) = self { c == separator } else { c == ' ' || c == '\t' };
        let placed = chars
            .split(separates)
            .scan(0, |next, field| Some((std::mem::replace(next, *next + field.len() + 1), field)));
        placed.filter(move |(_, field)| !field.is_empty() || matches!(self, Self::Character(_)))
    }

    /// The same rows with a character for each cell.
    pub fn split(self, rows: &[Line], options: &Options) -> Result<Sheet, ReadError> {
        let (mut sheet, mut cells) = (Sheet::default(), Vec::new());
        for &row in rows {
            let separator = match self {
                Self::Character(separator) => Some(separator),
                Self::Blanks => (!row.has(|c| c == '\t')).then_some(' '),
                Self::EveryOtherColumn => None,
            };
            if separator.is_some_and(|between| sheet.push_alternating(row, between)) {
                continue;
            }
            let chars = row.chars();
            cells.clear();
            if let Self::EveryOtherColumn = self {
                cells.extend(chars.iter().skip(rows[0].indent() % 2).step_by(2));
            } else {
                for (column, field) in self.fields(&chars) {
                    let cell = symbol(field, options).ok_or_else(|| no_cell(row, column, field))?;
                    sheet.other_numbers.extend(other_number(field, cell, options));
                    cells.push(cell);
                }
            }
            sheet.push(row.number, &cells)?;
        }
        Ok(sheet)
    }
}

pub(super) fn no_cell(line: Line, column: usize, field: &[char]) -> ReadError {
    line.error(column, format_args!("`{}` is no cell", field.iter().take(20).collect::<String>().trim()))
}

/// Whether the symbols count up from 0 or from 1. Numbers that no symbol can hold pass for any.
fn is_numbering(cells: impl Iterator<Item = char> + Clone) -> bool {
    let is_number =
        |(cell, number): (char, i64)| symbols::to_number(cell) == Some(number) || number > 99 && !cell.is_ascii();
    (0..2).any(|first| cells.clone().zip(first..).all(is_number))
}

/// [`without_labels`] where numbers are costs or rewards, so that a row may well count up.
pub(super) fn numbers_without_labels(
    cells: &Sheet,
    rows: &[Line],
    header: &Header,
) -> Result<Option<Sheet>, ReadError> {
    let [top, below @ ..] = rows else { return Ok(None) };
    let doubt = |is_doubtful: bool, what: &str| {
        let as_cells = format!("if they are cells, write {}x{} above them", rows.len(), top.len());
        let error = top.error(0, format!("these may {what}: if so, remove them; {as_cells}"));
        if is_doubtful && !header.states(rows.len()) { Err(error.of(ReadErrorKind::Ambiguous)) } else { Ok(None) }
    };
    let is_size = top.chars().into_iter().map(symbols::to_number).eq([Some(below.len() as i64), Some(2)]);
    doubt(is_size && below.len() > 1, "give the size")?;
    doubt(!below.is_empty() && !top.has(|cell| !cell.is_alphabetic()) && top.tally().count() > 1, "name the columns")?;
    let Some(mut unlabelled) = without_labels(rows)? else { return Ok(None) };
    if top.indent() == 0 && below.iter().all(|row| row.len() == top.len()) {
        return doubt(top.get(0) == '0', "number the rows or the columns");
    }
    let are_kept = rows
        .iter()
        .enumerate()
        .flat_map(|(index, row)| row.columns_of(OTHER_NUMBER).map(move |column| index > 0 && column > 0));
    unlabelled.other_numbers =
        cells.other_numbers.iter().zip(are_kept).filter(|&(_, is_kept)| is_kept).map(|(&number, _)| number).collect();
    Ok(Some(unlabelled))
}

/// The rows without the numbers of rows and columns that a data frame is saved with, if they have any.
pub(super) fn without_labels(rows: &[Line]) -> Result<Option<Sheet>, ReadError> {
    let [top, below @ ..] = rows else { return Ok(None) };
    let Some(next) = below.first() else { return Ok(None) };
    let heads = || (top.indent().min(1)..top.len()).map(|column| top.get(column));
    let are_labelled = |rows: &[Line]| is_numbering(rows.iter().filter(|row| !row.is_empty()).map(|row| row.get(0)));
    let has_corner = heads().len() > 1 && heads().len() + 1 == next.len() && are_labelled(below);
    let (rows, skipped) = match is_numbering(heads()) {
        true if has_corner => (below, 1),
        true if heads().len() > 3 => (below, 0),
        // Under a heading of names, only the labels themselves tell that they are no cells.
        _ if rows.len() > 3
            && next.len() > 2
            && are_labelled(rows)
            && symbols::counts(rows).len() <= rows.len() + 2 =>
        {
            let counts = symbols::counts(rows);
            if rows[2..]
                .iter()
                .any(|row| counts.get(&row.get(0)).is_some_and(|&count| count > 1 && row.get(0).is_ascii()))
            {
                return Ok(None);
            }
            (rows, 1)
        }
        _ => return Ok(None),
    };
    Sheet::remade(rows, |row| row.chars().into_iter().skip(skipped).collect()).map(Some)
}
