//! Ends that are stated in words or numbers beside a maze.
//!
//! They are never read, as files differ in the order of the axes and in the origin. But other ends must not be
//! guessed in their place.

use super::candidate::{Candidate, wanting_ends};
use super::error::ReadError;
use super::header::{is_size, numbers};
use super::settings::Format;
use super::sheet::Line;

const WORDS: [&str; 18] = [
    "start", "goal", "end", "exit", "entrance", "entry", "finish", "target", "source", "src", "dst", "dest", "from",
    "to", "begin", "origin", "door", "sx",
];
const MOST_TRIED: usize = 16;

pub(super) fn error(line: Line) -> ReadError {
    wanting_ends(line.error(0, "this may give the ends, but files differ in the order of the axes and in the origin"))
}

/// For lines that hold no row: one of several numbers, unless they are the size or a judge's `0 0 0`.
pub(super) fn in_numbers(lines: &[Line], maze: &Candidate) -> Option<ReadError> {
    let is_position = |values: Vec<u64>| {
        let is_size = values.len() < 4 && is_size(&values, maze.open.rows(), maze.open.columns());
        values.len() > 1 && values.iter().any(|&value| value > 0) && !is_size
    };
    lines.iter().copied().find(|&line| numbers(line).is_some_and(is_position)).map(error)
}

/// A line such as `start: 1 2`, `"startX": 1` or `(1, 2)`.
pub(super) fn ends(lines: &[Line], maze: &Candidate) -> Option<ReadError> {
    let has_letters = |line: Line| line.tally().filter(|(character, _)| character.is_alphabetic()).count() > 1;
    let states =
        |index: usize| has_letters(lines[index]) && names_an_end(&lines[index..]) || has_pair(lines[index], maze);
    (0..lines.len()).find(|&index| states(index)).map(|index| error(lines[index]))
}

/// Whether the first line names an end. The numbers may be on the next lines.
fn names_an_end(lines: &[Line]) -> bool {
    let own = lines[0].text().to_ascii_lowercase();
    let mut names =
        WORDS.iter().flat_map(|word| own.match_indices(word).take(MOST_TRIED).map(move |(at, _)| (at, word)));
    let mut text = None;
    names.any(|(at, word)| {
        let text: &String = text
            .get_or_insert_with(|| lines.iter().take(4).map(|line| line.text().to_ascii_lowercase() + "\n").collect());
        let rest = &text[at..];
        let (name, after) = rest.split_at(rest.find(|c: char| !c.is_alphabetic() && c != '_').unwrap_or(0));
        let is_coordinate = ["x", "row"].iter().any(|axis| name.ends_with(axis));
        let after = ["row", "column", "col"].iter().fold(after.to_owned(), |after, axis| after.replace(axis, " "));
        let values = after.split(|c: char| !c.is_ascii_digit() && !" \t\n,;:=\"'()[]{xy".contains(c)).next();
        let count = values.unwrap_or("").split(|c: char| !c.is_ascii_digit()).filter(|v| !v.is_empty()).take(5).count();
        let is_word = !own[..at].ends_with(char::is_alphabetic) && (word.len() > 2 || name == *word);
        is_word && count > usize::from(!is_coordinate) && (count < 5 || !after.starts_with('\n'))
    })
}

/// Whether two or four numbers after a bracket, that are not the maze's size and no row of it, might be positions in it.
fn has_pair(line: Line, maze: &Candidate) -> bool {
    let (rows, columns) = (maze.open.rows(), maze.open.columns());
    let is_bracket = |character| matches!(character, '(' | ')' | '[' | ']' | '{' | '}');
    let text = if maze.format != Format::CellList && line.has(is_bracket) { line.text() } else { return false };
    text.match_indices(is_bracket).any(|(at, bracket)| {
        let inner = text[at + 1..].split(is_bracket).next().unwrap_or_default();
        let fields = inner.split([',', ';', ' ']).filter(|field| !field.is_empty()).take(5);
        let values: Option<Vec<u64>> =
            fields.map(|field| field.parse().ok().filter(|&value| value <= rows.max(columns) as u64)).collect();
        values.is_some_and(|values| match values.len() {
            count if count == columns && "[{".contains(bracket) => false,
            2 => !is_size(&values, rows, columns),
            count => count == 4,
        })
    })
}
