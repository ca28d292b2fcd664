//! A board as a table of labels, packed or apart, with a size or a number of pairs above.
//!
//! The text alone may not say whether a line of numbers is a header or a row, or whether a space is a blank or parts two
//! cells. So each way is tried, and only one may give a puzzle that fits its header.

use std::ops::Range;

use super::board::{self, Cell, Entry};
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::sheet::Line;
use crate::model::Numberlink;

const SEPARATORS: [char; 5] = ['|', '│', ';', ',', '\t'];
const BLANKS: &str = "0._-·?";
const WALLS: &str = "#█■";

/// A row's characters, without brackets or quotes round them.
#[derive(Clone)]
struct Row<'a> {
    line: Line<'a>,
    first: usize,
    text: Vec<char>,
}

/// What parts the cells of a row.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    Separator(char),
    Spaces,
    /// Each so many characters, one is a cell, and a space is a blank.
    Pitch(usize),
}

pub fn read(lines: &[Line], walls: &str) -> Result<Numberlink, ReadError> {
    let mut rows = Vec::new();
    lines.iter().try_for_each(|&line| add_rows(line, &mut rows))?;
    let rows = without_margins(&rows);
    let sizes: Vec<Vec<usize>> = rows.iter().take(2.min(rows.len().saturating_sub(1))).map_while(numbers_in).collect();
    let (mut found, mut errors) = (Vec::<Numberlink>::new(), Vec::new());
    for headers in (0..=sizes.len()).rev() {
        let (body, stated) = (&rows[headers..], sizes[..headers].concat());
        for spacing in spacings(body) {
            match attempt(body, spacing, &stated, walls) {
                Ok(puzzle) if fits(&stated, &puzzle) => found.push(puzzle),
                Ok(puzzle) => {
                    let (size, pairs) = (format!("{}x{}", puzzle.rows(), puzzle.columns()), puzzle.pairs().len());
                    let message = format_args!(
                        "this is not the size of the board below, {size}, or its number of pairs, {pairs}"
                    );
                    errors.push((1, rows[0].line.error(0, message)));
                }
                Err(error) => errors.push(error),
            }
        }
    }
    found.dedup();
    match &found[..] {
        [] => {
            Err(errors.into_iter().rev().max_by_key(|&(progress, _)| progress).map_or_else(no_rows, |(_, error)| error))
        }
        [_] => Ok(found.remove(0)),
        [a, b, ..] => {
            let [a, b] = [a, b].map(|puzzle| format!("{}x{}", puzzle.rows(), puzzle.columns()));
            let message =
                format_args!("this may be a board of {a} or of {b}: write blanks as `.`, and the size above as {a}");
            Err(ReadErrorKind::Ambiguous.error(message))
        }
    }
}

fn no_rows() -> ReadError {
    ReadErrorKind::NoMaze.error("there is no puzzle here: no line looks like a row of cells")
}

/// A line holds a row in each innermost pair of brackets, or else one, unless it only rules a table or opens a list.
fn add_rows<'a>(line: Line<'a>, rows: &mut Vec<Row<'a>>) -> Result<(), ReadError> {
    let (mut text, trimmed) = (line.padded_chars(), line.text().trim().to_owned());
    // Tabs at the end part empty fields.
    text.iter_mut().rev().take(line.last_tabs()).for_each(|mark| *mark = '\t');
    if trimmed.contains("--") && trimmed.contains(['+', '|']) && trimmed.chars().all(|mark| "+-|: ".contains(mark)) {
        let has_gap = trimmed.contains('+') && trimmed.contains("  ");
        return if has_gap { Err(line.error(0, "a board of Numberlink or Flow has no thin walls")) } else { Ok(()) };
    } else if trimmed.starts_with("```") {
        return Ok(());
    }
    let (mut spans, mut opened) = (Vec::new(), None);
    let is_bracket = |mark: &char| "[]{}()".contains(*mark);
    // What is assigned to, as in `board[5][5] = {`, is no part of the table.
    let assigned = text.iter().position(|&mark| mark == '=').filter(|&at| text[at..].iter().any(is_bracket));
    let start = assigned.map_or(0, |at| at + 1);
    for (index, &mark) in text.iter().enumerate().skip(start).filter(|(_, mark)| is_bracket(mark)) {
        spans.extend(opened.filter(|_| "]})".contains(mark)).map(|first| first..index));
        opened = "[{(".contains(mark).then_some(index + 1);
    }
    if spans.is_empty() && text.iter().any(is_bracket) {
        let is_kept = |&index: &usize| !is_bracket(&text[index]) && !" \t,;".contains(text[index]);
        spans.extend((start..text.len()).find(is_kept).zip((start..text.len()).rfind(is_kept)).map(|(a, b)| a..b + 1));
    } else if spans.is_empty() {
        spans.push(0..text.len());
    }
    for span in spans {
        // A list of strings has a row in each, unless they are single cells.
        let quotes: Vec<usize> = span.clone().filter(|&index| "\"'".contains(text[index])).collect();
        let strings = quotes.as_chunks().0.iter().map(|&[open, close]| open + 1..close);
        let has_blanks =
            |string: Range<usize>| string.len() > 2 && text[string].iter().any(|&mark| ".-_ ".contains(mark));
        let are_rows =
            quotes.len() == 2 && !has_cells_outside(&text, &span, &quotes) || strings.clone().any(has_blanks);
        let spans = if are_rows { strings.collect() } else { vec![span] };
        rows.extend(spans.into_iter().map(|span| Row { line, first: span.start, text: text[span].to_vec() }));
    }
    Ok(())
}

fn has_cells_outside(text: &[char], span: &Range<usize>, quotes: &[usize]) -> bool {
    let outside = text[span.start..quotes[0]].iter().chain(&text[quotes[1] + 1..span.end]);
    outside.filter(|mark| !mark.is_whitespace()).count() > 1
}

impl Row<'_> {
    fn words(&self) -> Vec<String> {
        let words = self.text.split(|mark| mark.is_whitespace() || SEPARATORS.contains(mark) || "\"'".contains(*mark));
        words.filter(|word| !word.is_empty()).map(String::from_iter).collect()
    }

    fn marks_blanks(&self) -> bool {
        self.text.iter().any(|&mark| mark != '0' && BLANKS.contains(mark))
            || self.words().iter().any(|word| is_blank(word) || word.len() > 2 && word.contains('0'))
    }
}

fn is_blank(word: &str) -> bool {
    word.chars().all(|mark| BLANKS.contains(mark)) || ["null", "None"].contains(&word)
}

/// Drops the titles, remarks and empty lines above and below, and the `0 0` that ends some files. A line that has as many
/// cells as the middle one is none of these.
fn without_margins<'a, 'b>(rows: &'b [Row<'a>]) -> &'b [Row<'a>] {
    let is_word = |word: &String| {
        let letters = word.trim_start_matches('#').trim_end_matches([':', '!', '.']);
        letters.len() > 2
            && letters.chars().all(char::is_alphabetic)
            && letters.chars().skip(1).any(char::is_lowercase)
            && !is_blank(letters)
    };
    let is_prose = |row: &Row| {
        row.words().iter().any(is_word) && !row.words().iter().any(|word| word.len() == 1 && ".0_".contains(word))
    };
    let shape =
        |row: &Row| (row.words().len(), if row.words().len() == 1 { row.words()[0].chars().count() } else { 0 });
    let filled: Vec<&Row> = rows.iter().filter(|row| !row.words().is_empty()).collect();
    let plain: Vec<&Row> = filled.iter().copied().filter(|row| !is_prose(row)).collect();
    let Some(usual) = plain.get(plain.len() / 2).or(filled.get(filled.len() / 2)).map(|row| shape(row)) else {
        return &[];
    };
    let is_margin = |row: &Row| row.text.is_empty() || is_prose(row) && shape(row) != usual;
    let rows = &rows[rows.iter().take_while(|row| is_margin(row)).count()..];
    let is_closing = |row: &Row| row.words() == ["0", "0"] && shape(row) != usual;
    &rows[..rows.len() - rows.iter().rev().take_while(|row| is_margin(row) || is_closing(row)).count()]
}

/// The numbers of a line such as `9`, `6 7`, `6x7` or `SIZE 6X7`.
fn numbers_in(row: &Row) -> Option<Vec<usize>> {
    let words = row.words().join(" ");
    let words = words.strip_prefix("SIZE ").or(words.strip_prefix("LINE_NUM ")).unwrap_or(&words);
    let numbers = words.split([' ', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let numbers: Vec<usize> =
        numbers.map(|word| word.parse().ok().filter(|&number| number > 0)).collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}

/// Whether the numbers above are the board's size, its number of pairs, or both.
fn fits(stated: &[usize], puzzle: &Numberlink) -> bool {
    let is_size = |numbers: &[usize]| match *numbers {
        [] => true,
        [side] => [side; 2] == [puzzle.rows(), puzzle.columns()],
        [a, b] => [[a, b], [b, a]].contains(&[puzzle.rows(), puzzle.columns()]),
        _ => false,
    };
    let ends = [stated.split_first(), stated.split_last()].into_iter().flatten();
    is_size(stated) || ends.into_iter().any(|(&pairs, size)| pairs == puzzle.pairs().len() && is_size(size))
}

fn spacings(body: &[Row]) -> Vec<Spacing> {
    let is_within =
        |wanted: char| body.iter().any(|row| String::from_iter(&row.text).trim_matches(' ').contains(wanted));
    let has_separator =
        |&wanted: &char| is_within(wanted) && (wanted == '|' || body.iter().any(|row| row.words().len() > 1));
    // Between single characters, a second space can only be a blank.
    let has_gaps = body.iter().flat_map(Row::words).all(|word| word.chars().count() == 1)
        && body.iter().any(|row| String::from_iter(&row.text).trim().contains("  "));
    match SEPARATORS.into_iter().find(has_separator) {
        Some('\t') if body.iter().any(Row::marks_blanks) => vec![Spacing::Spaces],
        Some(separator) => vec![Spacing::Separator(separator)],
        None if !body.iter().any(Row::marks_blanks) && has_gaps => vec![Spacing::Pitch(1), Spacing::Pitch(2)],
        None if !body.iter().any(Row::marks_blanks) => vec![Spacing::Pitch(1), Spacing::Pitch(2), Spacing::Spaces],
        None if is_within(' ') => vec![Spacing::Spaces],
        None => vec![Spacing::Pitch(1)],
    }
}

/// An error comes with how far the reading got: 1 if the rows were whole.
fn attempt(body: &[Row], spacing: Spacing, stated: &[usize], walls: &str) -> Result<Numberlink, (u8, ReadError)> {
    let marks_blanks = body.iter().any(Row::marks_blanks);
    let keeps_empty = !marks_blanks && spacing != Spacing::Spaces;
    let body: Vec<&Row> = body.iter().filter(|row| !row.words().is_empty() || keeps_empty).collect();
    let mut spans: Vec<Vec<Range<usize>>> = body.iter().map(|row| split(row, spacing, marks_blanks)).collect();
    let widest = spans.iter().map(Vec::len).max().filter(|&widest| widest > 0).ok_or((0, no_rows()))?;
    if let (Spacing::Pitch(pitch), false) = (spacing, marks_blanks) {
        if let Some(row) =
            body.iter().find(|row| row.text.iter().enumerate().any(|(at, &mark)| at % pitch != 0 && mark != ' '))
        {
            return Err((0, row.line.error(row.first, "the cells of this row are not evenly apart")));
        }
        // Spaces at the end of a line get lost, so there only a size can say how wide the board is.
        let is_height = |&(index, &rows): &(usize, &usize)| rows == body.len() && index < 2;
        let width = match stated {
            [] => None,
            [side] => Some(*side).filter(|&side| side == body.len()),
            _ => stated.iter().enumerate().find(is_height).map(|(index, _)| stated[1 - index]),
        };
        match width.filter(|width| (widest..=Numberlink::MAX_SIDE).contains(width)) {
            Some(width) => spans.iter_mut().for_each(|row| row.resize(width, 0..0)),
            None if spans.iter().all(|row| row.len() == widest) => {}
            None => {
                return Err((0, ReadError::new("the rows differ in length: write blanks as `.`, or the size above")));
            }
        }
    }
    let columns = spans[0].len();
    if let Some((row, spans)) = body.iter().zip(&spans).find(|(_, spans)| spans.len() != columns) {
        let message = format_args!("this row has {} cells, but the first has {columns}", spans.len());
        return Err((0, row.line.error(row.first, message)));
    }
    let cells = body.iter().zip(spans).flat_map(|(row, spans)| spans.into_iter().map(|span| cell(row, span, walls)));
    cells.collect::<Result<Vec<_>, _>>().and_then(|cells| board::puzzle(&cells, columns)).map_err(|error| (1, error))
}

fn split(row: &Row, spacing: Spacing, marks_blanks: bool) -> Vec<Range<usize>> {
    let cut_at = |is_cut: &dyn Fn(char) -> bool| -> Vec<Range<usize>> {
        let cuts = (0..row.text.len()).filter(|&index| is_cut(row.text[index])).chain([row.text.len()]);
        cuts.scan(0, |start, cut| Some(std::mem::replace(start, cut + 1)..cut)).collect()
    };
    let is_empty = |span: &Range<usize>| row.text[span.clone()].iter().all(|mark| mark.is_whitespace());
    let (mut spans, frame) = match spacing {
        Spacing::Spaces => return cut_at(&char::is_whitespace).into_iter().filter(|span| !span.is_empty()).collect(),
        Spacing::Pitch(pitch) => ((0..row.text.len()).step_by(pitch).map(|index| index..index + 1).collect(), 0),
        Spacing::Separator(separator) => {
            (cut_at(&|mark| mark == separator), usize::from(matches!(separator, '|' | '│')))
        }
    };
    // Bars frame a row. Where blanks are written, nothing at either end is a cell.
    let most = if marks_blanks { spans.len() } else { frame };
    let is_padding =
        |span: &&Range<usize>| is_empty(span) || marks_blanks && SEPARATORS.contains(&row.text[span.start]);
    spans.truncate(spans.len() - spans.iter().rev().take(most).take_while(is_padding).count());
    spans.drain(..spans.iter().take(most).take_while(is_padding).count());
    spans
}

/// `walls` are further characters, or one more entry, that stand for a wall.
fn cell<'a>(row: &Row<'a>, span: Range<usize>, walls: &str) -> Result<Cell<'a>, ReadError> {
    let text = String::from_iter(&row.text[span.clone()]);
    let word = text.trim().trim_matches(['"', '\'']).trim();
    let column = row.first + span.start + text.chars().take_while(|mark| mark.is_whitespace()).count();
    // Spreadsheets write a whole number as 7.0, and routing contests as 07.
    let number = word.strip_suffix(".0").unwrap_or(word).parse::<u32>().ok().filter(|&number| number > 0);
    let entry = match number {
        _ if word.is_empty() => Entry::Blank,
        _ if word == walls || word.chars().count() == 1 && walls.contains(word) && walls.parse::<i64>().is_err() => {
            Entry::Wall
        }
        Some(number) => Entry::Label(number.to_string()),
        None if is_blank(word) => Entry::Blank,
        None if word.chars().all(|mark| WALLS.contains(mark)) => Entry::Wall,
        None if Numberlink::is_label(word) => Entry::Label(word.to_owned()),
        None => {
            let shown: String = word.chars().take(20).collect();
            return Err(row.line.error(column, format_args!("`{shown}` is no label, blank (. - or 0) or wall (#)")));
        }
    };
    Ok(Cell { entry, line: row.line, column })
}
