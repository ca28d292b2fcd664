//! Text around the cases: a title above, captions between, the sample output below.

use std::io::Read;

use super::problem::Problem;
use super::source::{Parsed, Source};

pub fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_bone_cells(word: &str) -> bool {
    word.chars().all(|character| Problem::Bone.cell(character).is_some())
}

/// Whether a line is words or a rule, and so cannot be a damaged header, row or case.
fn is_prose(line: &str) -> bool {
    let count = |test: fn(char) -> bool| line.chars().filter(|&character| test(character)).count();
    let letters = count(|character| character.is_alphabetic() && Problem::Bone.cell(character).is_none());
    let is_rule = count(|character| character.is_ascii_digit() || Problem::Bone.cell(character).is_some()) == 0;
    let words = || line.split_whitespace();
    let has_mark = |marks: [char; 2]| words().any(|word| is_bone_cells(word) && word.contains(marks));
    let holds_case =
        words().filter(|word| is_number(word)).count() >= 2 && has_mark(['S', 's']) && has_mark(['D', 'd']);
    (is_rule || letters >= 2 && letters > count(|character| character == '.')) && !holds_case
}

/// Whether the text begins as a case does: three numbers, and then no word that is not cells. A sentence that
/// mentions `0 0 0` does not, or it would end the input.
fn begins_case(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().take(4).collect();
    let numbers = words.iter().take_while(|word| is_number(word)).count();
    numbers >= 3 && !words.starts_with(&["0"; 3]) && words[numbers..].iter().all(|word| is_bone_cells(word))
}

/// The length in characters of the text before a case on the same line, as in `Case 1: 4 4 5 S.X.`.
fn caption_length(line: &str) -> Option<usize> {
    let in_number = |character: char| character.is_ascii_digit() || character == '-';
    let mut splits = line.match_indices(|character: char| character.is_ascii_digit()).map(|(at, _)| line.split_at(at));
    let (caption, _) = splits.find(|(caption, rest)| !caption.ends_with(in_number) && begins_case(rest))?;
    (!caption.is_empty() && is_prose(caption)).then(|| caption.chars().count())
}

/// Passes over blanks and prose, and peeks at what follows. A line that begins with a digit is prose only `above`
/// the cases, and only if a word comes next, as in `1010 Tempter of the Bone`.
pub fn skip<R: Read>(source: &mut Source<R>, above: bool) -> Parsed<Option<char>> {
    loop {
        let Some(first) = source.skip_blank()? else { return Ok(None) };
        if first.is_ascii_digit() && !(above && begins_with_numbered_title(source)?) {
            return Ok(Some(first));
        }
        let line = source.line_ahead(|_| false)?;
        let mut left = match caption_length(&line) {
            Some(length) => length,
            None if is_prose(&line) => usize::MAX,
            None => return Ok(Some(first)),
        };
        source.skip_while(|character| {
            let more = left > 0 && character != '\n';
            left = left.saturating_sub(1);
            more
        })?;
    }
}

fn begins_with_numbered_title<R: Read>(source: &mut Source<R>) -> Parsed<bool> {
    let line = source.line_ahead(|line| line.split(' ').take(2).filter(|word| is_number(word)).count() == 2)?;
    let mut words = line.split_whitespace();
    // "2 mazes" may well be the count, so a title needs more than a bare small number before it.
    let is_count = words.next().is_some_and(|word| is_number(word) && word.len() < 4);
    Ok(!is_count && !words.next().is_some_and(is_number) && is_prose(&line))
}
