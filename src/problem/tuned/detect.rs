//! Which of the two problems an input belongs to.

use std::io::Read;

use super::problem::Problem;
use super::prose::{is_bone_cells, is_number};
use super::source::{Parsed, Source};

/// Looks at the first numbers without taking them, and waits for no more input than the first case has.
pub fn problem<R: Read>(source: &mut Source<R>) -> Parsed<Problem> {
    loop {
        let (characters, complete) = source.ahead();
        if let Some(problem) = from_opening(&characters.collect::<String>(), complete) {
            return Ok(problem);
        }
        source.refill()?;
    }
}

fn from_opening(text: &str, complete: bool) -> Option<Problem> {
    let text = if complete { text } else { text.trim_end_matches(|character| !matches!(character, ' ' | '\n')) };
    let words: Vec<&str> = text.split_whitespace().take(4).collect();
    let numbers = words.iter().take_while(|word| is_number(word)).count();
    let is_row = |word: &str| is_bone_cells(word.trim_matches(|character: char| character.is_ascii_digit()));
    if words.get(numbers).is_some_and(|word| is_row(word)) || words.starts_with(&["0"; 3]) {
        return Some(Problem::Bone);
    }
    // A maze of side 1, or one packed into a word, is complete with the third number.
    let is_whole_maze =
        |side: &str, cells: &str| side.parse::<usize>().is_ok_and(|n| n.checked_pow(2) == Some(cells.len()));
    let tom_is_complete = numbers >= 3 && is_whole_maze(words[1], words[2]);
    if words.len() < 4 && !complete && !tom_is_complete {
        return None;
    }
    let on_first_line = text.lines().next().unwrap_or_default().split_whitespace().count();
    Some(if on_first_line == 3 && !tom_is_complete { Problem::Bone } else { Problem::Tom })
}
