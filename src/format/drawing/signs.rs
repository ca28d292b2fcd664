//! What is written around a drawing, and may tell its ends.

use super::lattice::Lattice;
use crate::format::header::numbers;
use crate::format::sheet::Line;
use crate::model::{Direction, Position};

const STARTS: [&str; 7] = ["s", "a", "start", "in", "enter", "entry", "entrance"];
const GOALS: [&str; 10] = ["e", "g", "f", "d", "b", "end", "out", "exit", "goal", "finish"];
/// With more gaps than this there is no outer wall to speak of.
const MOST_OPENINGS: usize = 16;

/// The start and the goal, if one opening has a name for each beside it. `lines` are those of the whole text.
pub fn around(lines: &[Line], lattice: &Lattice, openings: &[(Position, Direction)]) -> Option<(Position, Position)> {
    if openings.len() > MOST_OPENINGS {
        return None;
    }
    let signs: Vec<(Position, String)> =
        openings.iter().map(|&(at, side)| (at, sign(lines, lattice, at, side))).collect();
    let only = |names: &[&str]| {
        let mut named = signs.iter().filter(|(_, sign)| names.contains(&sign.as_str()));
        named.next().filter(|_| named.next().is_none()).map(|&(at, _)| at)
    };
    only(&STARTS).zip(only(&GOALS))
}

/// The letters outside that side of the cell, in lower case.
fn sign(lines: &[Line], lattice: &Lattice, at: Position, side: Direction) -> String {
    let Lattice { lines: drawn, across, down, .. } = *lattice;
    let first = lines.partition_point(|line| line.number < drawn[0].number);
    let beside = drawn[down.line(at.row) + down.pitch.div_ceil(2)];
    let (line, mut columns) = match side {
        Direction::Left => (Some(&beside), 0..across.first),
        Direction::Right => (Some(&beside), across.line(across.cells) + 1..beside.len()),
        Direction::Up => (lines.get(first.wrapping_sub(1)), across.line(at.column)..across.line(at.column + 1)),
        Direction::Down => (lines.get(first + drawn.len()), across.line(at.column)..across.line(at.column + 1)),
    };
    let Some(line) = line else { return String::new() };
    let is_letter = |column: &usize| line.get(*column).is_alphabetic();
    let Some(inside) = columns.find(is_letter) else { return String::new() };
    let begins = (0..=inside).rev().take_while(is_letter).last().unwrap_or(inside);
    (begins..).take_while(is_letter).map(|column| line.get(column).to_ascii_lowercase()).collect()
}

/// A line of numbers outside the drawing that is neither its size nor the labels of its columns.
pub fn further_numbers<'a>(lines: &[Line<'a>], drawn: &[Line], rows: usize, columns: usize) -> Option<Line<'a>> {
    let inside = drawn[0].number..=drawn[drawn.len() - 1].number;
    let sizes = [[rows, columns], [2 * rows + 1, 2 * columns + 1], [drawn.len(), drawn[0].len()]];
    let is_further = |values: Vec<u64>| {
        let values: Vec<usize> = values.into_iter().map(|value| value as usize).collect();
        let are_labels =
            values.len() == columns && values.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
        values.len() > 1 && !are_labels && !sizes.iter().any(|&[a, b]| values == [a, b] || values == [b, a])
    };
    lines.iter().copied().find(|line| !inside.contains(&line.number) && numbers(*line).is_some_and(is_further))
}
