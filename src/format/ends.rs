//! Settling the ends: as told; else as marked; else the two openings; else the corners.

use super::ReadError;
use super::detect::Found;
use crate::model::{Maze, Position, Rules};

pub(super) struct Ends {
    pub start: Position,
    /// At least one.
    pub goals: Vec<Position>,
    /// Where those came from that were neither told nor marked.
    pub inferred: Option<&'static str>,
}

/// The gaps in the border of a rectangle, if it is a wall but for two single cells at most.
pub(super) fn openings(rows: usize, columns: usize, is_gap: impl Fn(Position) -> bool) -> Option<Vec<Position>> {
    if rows < 3 || columns < 3 {
        return None;
    }
    let border = (0..rows).flat_map(|row| {
        let step = if row == 0 || row == rows - 1 { 1 } else { columns - 1 };
        (0..columns).step_by(step).map(move |column| Position::new(row, column))
    });
    let gaps: Vec<Position> = border.filter(|&at| is_gap(at)).take(3).collect();
    match gaps[..] {
        [a, b] if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1 => None,
        [_, _, _] => None,
        _ => Some(gaps),
    }
}

/// An end that the rules leave free gets some open cell.
pub(super) fn settle(
    found: &mut Found,
    start: Option<Position>,
    goal: Option<Position>,
    rules: &Rules,
) -> Result<Ends, ReadError> {
    let sketch = &mut found.sketch;
    let (needs_start, needs_goal) = (!rules.has_free_start(), rules.needs_goal());
    sketch.starts.retain(|_| needs_start);
    sketch.goals.retain(|_| needs_goal);
    let (rows, columns) = (sketch.open.rows(), sketch.open.columns());
    if let (None, [first, second, ..]) = (start, &sketch.starts[..]) {
        return Err(found.second_start.take().unwrap_or_else(|| ReadError::new(two_starts(*first, *second))));
    }
    let is_marked = !sketch.starts.is_empty() || !sketch.goals.is_empty();
    let start = start.or(sketch.starts.first().copied());
    let goals = goal.map_or_else(|| std::mem::take(&mut sketch.goals), |goal| vec![goal]);
    let (lacks_start, lacks_goal) = (needs_start && start.is_none(), needs_goal && goals.is_empty());
    if !lacks_start && !lacks_goal {
        let start = start.or(goals.first().copied()).or_else(|| sketch.open.positions().next());
        let start = start.ok_or_else(|| ReadError::new("the maze has no open cell"))?;
        return Ok(Ends { start, goals: if goals.is_empty() { vec![start] } else { goals }, inferred: None });
    }
    if let Some(error) = found.unread_ends.take() {
        return Err(error);
    }

    let mut gaps =
        sketch.openings.take().or_else(|| openings(rows, columns, |at| sketch.open.get(at))).unwrap_or_default();
    // People enter a maze at the top or on the left.
    gaps.sort_by_key(|at| (at.row > 0 && at.column > 0 || at.column + 1 == columns, *at));
    let known = start.or(goals.first().copied());
    let others: Vec<Position> = gaps.iter().copied().filter(|at| Some(*at) != start && !goals.contains(at)).collect();
    let ([first, last], inferred) = match (&gaps[..], &others[..]) {
        (_, &[other]) if known.is_some() && (is_marked || gaps.len() == 2) => {
            ([other; 2], "an opening in the outer wall")
        }
        _ if is_marked => {
            return Err(ReadError::new(match start {
                Some(_) => "the maze has a start but no goal: mark one with D, or give --to R,C or --to any",
                None => "the maze has a goal but no start: mark one with S, or give --from",
            }));
        }
        (&[first, last], _) => ([first, last], "the openings in the outer wall"),
        _ => ([Position::new(0, 0), Position::new(rows - 1, columns - 1)], "the corners"),
    };
    let (first, last) = (if needs_start { first } else { last }, if needs_goal { last } else { first });
    for (is_lacking, at, what, flag) in [(lacks_start, first, "start", "--from"), (lacks_goal, last, "goal", "--to")] {
        if is_lacking && !sketch.open.get(at) {
            let flags = if lacks_start && lacks_goal { "--from and --to" } else { flag };
            return Err(ReadError::new(format_args!(
                "no {what} is marked, no two openings serve as the ends, and the corner {at} is a wall: give {flags}"
            ))
            .wanting(&[super::Setting::Start, super::Setting::Goal]));
        }
    }
    let goals = if goals.is_empty() { vec![last] } else { goals };
    Ok(Ends { start: start.unwrap_or(first), goals, inferred: Some(inferred) })
}

/// "from 0,0 to 2,3", for the line that says how a file was read.
pub(super) fn in_words(maze: &Maze, goals: usize) -> String {
    let [from, to] =
        [maze.fixed_start(), maze.fixed_goal()].map(|end| end.map_or("any cell".to_owned(), |at| at.to_string()));
    match goals {
        _ if maze.rules().is_loop() => format!("loops from {from}"),
        1 => format!("from {from} to {to}"),
        _ => format!("from {from} to one of {goals} goals"),
    }
}

pub(super) fn two_starts(first: Position, second: Position) -> String {
    format!("there is a second start at {second}, after the one at {first}: remove one, or give --from")
}
