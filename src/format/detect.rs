//! Tells the text formats apart by their content, and hands each to its reader.

use super::body::{self, Body, Header};
use super::matrix::{self, Separator};
pub(super) use super::options::Told;
use super::sheet::{Line, Sheet};
use super::sketch::Sketch;
use super::symbols::{self, Marks};
use super::{Format, ReadError, cell_list, drawing, ends, grid, list, movingai, one_line, scenario};
use crate::model::Position;

const MAX_MARKS: usize = 1 << 22;

impl Told {
    pub fn is_wall(&self, symbol: char) -> bool {
        self.walls.as_deref().is_some_and(|walls| match walls.parse::<i64>() {
            // `-1` is one number, but `12` may be two digits as well.
            Ok(number) if symbols::from_number(number) == Some(symbol) => true,
            Ok(..0) => false,
            _ => walls.contains(symbol),
        })
    }
}

/// A sketch, with the errors that hold only if its ends are needed.
pub(super) struct Found {
    pub sketch: Sketch,
    pub second_start: Option<ReadError>,
    /// The text seems to give the ends in a way that cannot be read, so they must not be guessed.
    pub unread_ends: Option<ReadError>,
}

impl Found {
    pub fn new(sketch: Sketch) -> Self {
        Self { sketch, second_start: None, unread_ends: None }
    }

    /// Records the mark `symbol` on a cell. `error` places a message on it.
    pub fn mark(
        &mut self,
        marks: Marks,
        symbol: char,
        at: Position,
        error: impl Fn(String) -> ReadError,
    ) -> Result<(), ReadError> {
        let Sketch { starts, goals, .. } = &mut self.sketch;
        if marks.is_start(symbol) && starts.len() < 2 && !starts.contains(&at) {
            self.second_start = starts.first().map(|&first| error(ends::two_starts(first, at)));
            starts.push(at);
        }
        if marks.is_goal(symbol) && goals.last() != Some(&at) {
            if goals.len() == MAX_MARKS {
                return Err(error(format!("there are more than {MAX_MARKS} goal marks")));
            }
            goals.push(at);
        }
        Ok(())
    }

    pub fn may_state_ends(line: Line) -> ReadError {
        line.error(0, "this may give the ends, but files differ in the order and the origin: give --from and --to")
    }
}

pub(super) fn read(sheet: &Sheet, told: &Told) -> Result<(Format, Found), ReadError> {
    let mut lines = sheet.lines();
    let Some(first) = lines.iter().copied().find(|line| !line.is_empty()) else {
        return Err(ReadError::new("there is no maze here: the input is empty"));
    };
    // Pasting can put an empty line after every line.
    if lines.windows(2).all(|pair| pair.iter().any(|line| line.padded_len() == 0)) {
        lines.retain(|line| line.padded_len() > 0);
    }
    if scenario::is_version(first) && lines.iter().any(|line| line.len() < 1024 && line.text().contains(".map")) {
        return Err(first.error(0, "this is a list of queries, not a maze; `shortest` and `reach` answer them"));
    }
    let (format, mut found) = by_format(sheet, &lines, told)?;
    if found.unread_ends.is_none() {
        found.unread_ends = stated_ends(&lines).map(Found::may_state_ends);
    }
    Ok((format, found))
}

fn by_format(sheet: &Sheet, lines: &[Line], told: &Told) -> Result<(Format, Found), ReadError> {
    type Attempt = fn(&Sheet, &[Line], &Told) -> Result<Option<Found>, ReadError>;
    let attempts: [(Format, Attempt); 4] = [
        (Format::MovingAi, movingai::read),
        (Format::CellList, |_, lines, _| cell_list::read(lines)),
        (Format::Matrix, |sheet, lines, told| {
            list::read(lines)?.map(|rows| grid::read(sheet, &rows.lines(), &Header::default(), told)).transpose()
        }),
        (Format::Drawing, |_, lines, told| drawing::read(lines, told)),
    ];
    for (format, attempt) in attempts.into_iter().filter(|&(format, _)| told.allows(format)) {
        if let Some(found) = attempt(sheet, lines, told)? {
            return Ok((format, found));
        }
    }
    if let Some(format) = told.format.filter(|format| !matches!(format, Format::Grid | Format::Matrix)) {
        return Err(ReadError::new(format_args!("this is not in the {} format", format.name())));
    }
    match one_line::unfold(lines)? {
        Some(unfolded) => rows_of_cells(sheet, &unfolded.lines(), told).map(|(format, mut found)| {
            found.sketch.notes.push("all rows are on one line".to_owned());
            (format, found)
        }),
        None => rows_of_cells(sheet, lines, told),
    }
}

fn rows_of_cells(sheet: &Sheet, lines: &[Line], told: &Told) -> Result<(Format, Found), ReadError> {
    let Body { rows, header, footer } = Body::find(lines, told)?;
    let separator = match told.format {
        Some(Format::Grid) => None,
        _ => Separator::of(rows),
    };
    let read = match separator {
        Some(separator) => grid::read(sheet, &separator.split(rows)?.lines(), &header, told),
        None => grid::read(sheet, rows, &header, told),
    };
    let mut found =
        read.map_err(|error| grid::next_case(sheet, rows).filter(|_| !header.is_empty()).unwrap_or(error))?;
    let is_position =
        |line: &Line| body::numbers(*line).is_some_and(|n| n.len() > 1 && n.iter().any(|&value| value > 0));
    found.unread_ends = found.unread_ends.or(footer.into_iter().find(is_position).map(Found::may_state_ends));
    let is_digit = |cell| matrix::symbol(&[cell]).and_then(symbols::to_number).is_some();
    let is_matrix = separator.is_some() || rows.iter().all(|row| 2 * row.count(is_digit) >= row.len());
    Ok((told.format.unwrap_or(if is_matrix { Format::Matrix } else { Format::Grid }), found))
}

/// A line such as `start: (1, 2)` or `"startX": 1`. The numbers may be on the next lines.
fn stated_ends<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    const WORDS: [&str; 9] = ["start", "goal", "end", "exit", "entrance", "entry", "finish", "target", "source"];
    const MOST_TRIED: usize = 16;
    let states = |index: usize| {
        let text: String = lines[index..].iter().take(4).map(|line| line.text().to_ascii_lowercase() + "\n").collect();
        let own = lines[index].text().len();
        let is_position = |after: &str| {
            let (name, after) = after.split_at(after.find(|c: char| !c.is_alphabetic() && c != '_').unwrap_or(0));
            let is_coordinate = ["x", "row"].iter().any(|axis| name.ends_with(axis));
            let after = ["row", "column", "col"].iter().fold(after.to_owned(), |after, axis| after.replace(axis, " "));
            let values = after.split(|c: char| !c.is_ascii_digit() && !" \t\n,;:=\"'()[]{xy".contains(c)).next();
            let count =
                values.unwrap_or("").split(|c: char| !c.is_ascii_digit()).filter(|v| !v.is_empty()).take(5).count();
            count > usize::from(!is_coordinate) && (count < 5 || !after.starts_with('\n'))
        };
        WORDS
            .iter()
            .flat_map(|word| text[..own].match_indices(word).take(MOST_TRIED))
            .any(|(at, _)| !text[..at].ends_with(char::is_alphabetic) && is_position(&text[at..]))
    };
    let has_letters = |line: Line| line.tally().filter(|(character, _)| character.is_alphabetic()).count() > 2;
    (0..lines.len()).find(|&index| has_letters(lines[index]) && states(index)).map(|index| lines[index])
}
