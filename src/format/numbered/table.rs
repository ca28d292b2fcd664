//! A numbered puzzle as a table: a row on each line or in each pair of brackets, with an optional size above.

use std::ops::Range;

use super::entry::{Cell, Entry, Grid, Line};
use crate::format::error::{ReadError, ReadErrorKind};

/// If a table has none of these, spaces part its cells; if it has no spaces either, each character is one.
const SEPARATORS: [char; 5] = ['|', '│', ';', ',', '\t'];

pub fn read<'a>(lines: &'a [Line], walls: &str) -> Result<Grid<'a>, ReadError> {
    let is_row = |line: &&Line| !is_prose(line, walls) && !is_ruler(line);
    let first = lines.iter().position(|line| is_row(&line));
    let body = first.zip(lines.iter().rposition(|line| is_row(&line))).map(|(first, last)| &lines[first..=last]);
    let body =
        body.ok_or_else(|| ReadErrorKind::NoMaze.error("there is no puzzle here: no line is a row of numbers"))?;
    let mut spans: Vec<_> = body.iter().filter(|line| !is_ruler(line)).flat_map(rows_of).collect();
    let is_blank = |word: &[char]| {
        !word.is_empty() && word.iter().all(|&character| "0._-·?".contains(character))
            || ["null", "None"].contains(&&*String::from_iter(word))
    };
    let is_mark = |character: &char| character.is_whitespace() || SEPARATORS.contains(character) || *character == '"';
    let marks_blanks = spans.iter().any(|(line, span)| line.text[span.clone()].split(is_mark).any(is_blank));
    let is_empty = |(line, span): &(&Line, Range<usize>)| line.text[span.clone()].iter().all(is_mark);
    if marks_blanks {
        spans.retain(|row| !is_empty(row));
    } else if let Some((line, _)) =
        spans.first().filter(|row| is_empty(row) && lines[..first.unwrap_or(0)].iter().any(|line| line.text[0] != '`'))
    {
        let message = "this may be a row of blanks or a gap under the title: remove the title, or write blanks as 0";
        return Err(line.error(0, message).of(ReadErrorKind::Ambiguous));
    }
    if spans.is_empty() {
        return Ok(Grid { rows: Vec::new(), thin: None });
    }
    let size = match &spans[..] {
        [(line, span), _, ..] => size_in(&line.text[span.clone()]).map(|size| (*line, size)),
        _ => None,
    };

    let later = &spans[usize::from(size.is_some())..];
    let has = |wanted: char| later.iter().any(|(line, span)| line.text[trimmed(line, span.clone())].contains(&wanted));
    let separator = SEPARATORS.into_iter().chain([' ']).find(|&separator| has(separator));
    let cells = |(line, span): &(&'a Line, Range<usize>)| -> Result<Vec<Cell<'a>>, ReadError> {
        split(line, span.clone(), separator, marks_blanks)
            .into_iter()
            .map(|span| Cell::read(line, span, walls))
            .collect()
    };
    let mut rows = later.iter().map(cells).collect::<Result<Vec<_>, _>>()?;
    let (lines_before, is_delimited) = (spans.len(), !marks_blanks && matches!(separator, Some(',' | ';')));
    let ends_empty = |rows: &[Vec<Cell>]| {
        is_delimited && rows.iter().all(|row| row.last().is_some_and(|cell| cell.entry == Entry::Blank))
    };
    if let Some((line, size)) = size {
        if ends_empty(&rows) && rows.len() == size[0] && rows.iter().all(|row| row.len() == size[1] + 1) {
            rows.iter_mut().for_each(|row| row.truncate(size[1]));
        }
        let as_row = cells(&spans[0]).ok().filter(|row| row.len() == rows[0].len() && !repeats(row, &rows));
        match (as_row, [size, [size[1], size[0]]].contains(&[rows.len(), rows[0].len()])) {
            (Some(_), true) => {
                let message =
                    "this may be the size or the first row: write a size as 3x2, and put one above such a row";
                return Err(line.error(0, message).of(ReadErrorKind::Ambiguous));
            }
            (Some(row), false) => rows.insert(0, row),
            (None, true) => drop(spans.remove(0)),
            (None, false) if rows.iter().all(|row| row.len() == rows[0].len()) => {
                let found = format!("{}x{}", rows.len(), rows[0].len());
                return Err(
                    line.error(0, format_args!("this is no row of the puzzle below, nor its size, which is {found}"))
                );
            }
            (None, false) => drop(spans.remove(0)),
        }
    }
    if ends_empty(&rows) && spans.len() == lines_before && rows.len() != rows[0].len() {
        let message = "is there a column of blanks after the last separator? Write blanks as 0, or the size above";
        return Err(spans[0].0.error(spans[0].1.end, message).of(ReadErrorKind::Ambiguous));
    }
    match rows.iter().zip(&spans).find(|(row, _)| row.len() != rows[0].len() || row.is_empty()) {
        Some((row, (line, span))) => Err(line
            .error(span.start, format_args!("this row has {} cells, but the first has {}", row.len(), rows[0].len()))),
        None => Ok(Grid { rows, thin: None }),
    }
}

/// A title, a comment or a code fence, which may stand above and below the table. A row with one bad entry is none.
fn is_prose(line: &Line, walls: &str) -> bool {
    let words = line.text.split(|character| character.is_whitespace() || SEPARATORS.contains(character));
    let words: Vec<String> = words
        .map(String::from_iter)
        .map(|word| word.trim_matches('"').to_owned())
        .filter(|word| !word.is_empty())
        .collect();
    let is_word = |word: &&String| {
        let letters = word.strip_suffix([':', '.', '!']).unwrap_or(word);
        let is_varied = letters.chars().any(|letter| !letters.starts_with(letter) && !walls.contains(letter));
        is_varied && letters.chars().all(char::is_alphabetic) && !["null", "None"].contains(&letters)
    };
    let is_entry = |word: &&String| word.chars().all(|character| character.is_ascii_digit() || character == '.');
    let (prose, entries) = (words.iter().filter(is_word).count(), words.iter().filter(is_entry).count());
    words.first().is_some_and(|word| word.starts_with("```")) || prose >= entries.max(1) && !line.text.contains(&'[')
}

/// A line under the head of a Markdown table, or between the rows of a printed one.
fn is_ruler(line: &Line) -> bool {
    let is_stroke = |character: &char| "-=─".contains(*character);
    let is_plain = line.text.iter().all(|character| is_stroke(character) || "+|: ".contains(*character));
    let is_framed = line.text.iter().any(|character| "+|".contains(*character));
    is_plain
        && line.text.windows(3).any(|strokes| strokes.iter().all(is_stroke))
        && (is_framed || !line.text.contains(&'-'))
}

/// What stands in each innermost pair of brackets, or else the whole line, unless it only opens or closes a list.
fn rows_of(line: &Line) -> Vec<(&Line, Range<usize>)> {
    let (mut rows, mut opened, mut has_brackets) = (Vec::new(), None, false);
    // What is assigned to, as in `grid_1[3][3] = {`, is no part of the table.
    let equals = line.text.iter().position(|&character| character == '=');
    let first = equals.filter(|&at| line.text[..at].iter().any(|c| c.is_alphabetic())).map_or(0, |at| at + 1);
    for (index, character) in line.text.iter().enumerate().skip(first) {
        match character {
            '[' | '{' | '(' => opened = Some(index + 1),
            ']' | '}' | ')' => rows.extend(opened.take().map(|start| (line, start..index))),
            _ => continue,
        }
        has_brackets = true;
    }
    let has_entry = |character: &char| character.is_ascii_digit();
    if rows.is_empty() && (!has_brackets && first == 0 || line.text[first..].iter().any(has_entry)) {
        rows.push((line, first..line.text.len()));
    }
    rows
}

/// `9`, `6 7` or `6x7`.
fn size_in(text: &[char]) -> Option<[usize; 2]> {
    let text: String = text.iter().collect();
    let words = text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    match words.map(|word| word.parse().ok().filter(|&side| side > 0)).collect::<Option<Vec<usize>>>()?[..] {
        [side] => Some([side; 2]),
        [rows, columns] => Some([rows, columns]),
        _ => None,
    }
}

/// Whether a number of the row stands twice, in it or in the others, as it would not if it were a row.
fn repeats(row: &[Cell], others: &[Vec<Cell>]) -> bool {
    let all = || row.iter().chain(others.iter().flatten());
    let size = [others.len(), row.len()].map(|side| Entry::Number(side as u64));
    row.iter().any(|cell| size.contains(&cell.entry) && all().filter(|other| other.entry == cell.entry).count() > 1)
}

fn trimmed(line: &Line, span: Range<usize>) -> Range<usize> {
    let is_text = |&index: &usize| line.text[index] != ' ';
    let start = span.clone().find(is_text).unwrap_or(span.end);
    start..span.rev().find(is_text).map_or(start, |last| last + 1)
}

fn split(line: &Line, span: Range<usize>, separator: Option<char>, marks_blanks: bool) -> Vec<Range<usize>> {
    let span = trimmed(line, span);
    let Some(separator) = separator else { return span.map(|index| index..index + 1).collect() };
    let cuts = span.clone().filter(|&index| line.text[index] == separator).chain([span.end]);
    let mut parts: Vec<Range<usize>> =
        cuts.scan(span.start, |start, cut| Some(std::mem::replace(start, cut + 1)..cut)).collect();
    // Bars frame a row, and so may any separator where an empty field is no cell.
    if matches!(separator, '|' | '│') || marks_blanks {
        let is_empty = |part: &Range<usize>| trimmed(line, part.clone()).is_empty();
        let most = if marks_blanks { parts.len() } else { 1 };
        parts.truncate(parts.len() - parts.iter().rev().take(most).take_while(|part| is_empty(part)).count());
        parts.drain(..parts.iter().take(most).take_while(|part| is_empty(part)).count());
    }
    parts.retain(|part| separator != ' ' || !part.is_empty());
    parts
}
