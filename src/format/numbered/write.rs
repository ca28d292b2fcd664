//! A numbered puzzle as text.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::format::settings::{Format, Setting};
use crate::model::{Direction, Maze, MoveSet, Position, Rules};

/// With more cells, or higher numbers, a puzzle's text could be past the limit of its reader.
const MOST_CELLS: usize = 1 << 18;

/// The kind of puzzle whose numbers say just what the maze's rules do, if there is one, and the settings that it implies.
pub fn puzzle_format(maze: &Maze) -> Option<(Format, &'static [Setting])> {
    let (rules, via, at) = (maze.rules(), maze.rules().via_cells(), maze.rules().at_cells());
    if !rules.has_all_cells() || maze.rows() * maze.columns() > MOST_CELLS {
        return None;
    }
    let clued = via.iter().fold(Rules::new().all_cells(), |rules, &cell| rules.via(cell));
    let clued = at.iter().fold(clued, |rules, &(cell, steps)| rules.at(cell, steps));
    let differ = |cells: Vec<Position>| cells.iter().collect::<HashSet<_>>().len() == cells.len();
    if *rules == clued.clone().in_order() {
        let has_ends = (via.first(), via.last()) == (Some(&maze.start()), Some(&maze.goal()));
        return (has_ends && differ(via.to_vec()))
            .then_some((Format::Zip, &[Setting::Via, Setting::InOrder, Setting::AllCells]));
    }
    let is_numbered = at.last().is_some_and(|&(_, steps)| steps < MOST_CELLS as u64)
        && at.is_sorted_by(|a, b| a.1 < b.1)
        && differ(at.iter().map(|&(cell, _)| cell).collect());
    let free = clued.free_start().free_goal();
    if is_numbered && *rules == free.clone().move_set(MoveSet::KING) {
        return Some((
            Format::Hidato,
            &[Setting::Start, Setting::Goal, Setting::At, Setting::AllCells, Setting::MoveSet],
        ));
    }
    (is_numbered && *rules == free)
        .then_some((Format::Numbrix, &[Setting::Start, Setting::Goal, Setting::At, Setting::AllCells]))
}

/// A table of the maze's numbers or, if it has thin walls, a drawing.
pub fn write_numbered(maze: &Maze, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let rules = maze.rules();
    let numbers: HashMap<Position, u64> = match rules.has_free_start() {
        true => rules.at_cells().iter().map(|&(cell, steps)| (cell, steps.saturating_add(1))).collect(),
        false => rules.via_cells().iter().copied().zip(1..).collect(),
    };
    let width = numbers.values().max().map_or(1, |most| most.to_string().len());
    let entry = |at: Position, blank: &str| match numbers.get(&at) {
        Some(number) => format!("{number:>width$}"),
        None => format!("{:>width$}", if maze.is_open(at) { blank } else { "X" }),
    };
    let cells = |row| (0..maze.columns()).map(move |column| Position::new(row, column));
    if maze.thin_walls().is_none() {
        // The first row could be taken for the size, if it is narrow or has an `X`.
        if maze.columns() <= 2 || cells(0).any(|at| !maze.is_open(at)) {
            writeln!(f, "{}x{}", maze.rows(), maze.columns())?;
        }
        return (0..maze.rows())
            .try_for_each(|row| writeln!(f, "{}", cells(row).map(|at| entry(at, ".")).collect::<Vec<_>>().join(" ")));
    }
    let level = |row, side, f: &mut fmt::Formatter<'_>| {
        let stroke = |at| if maze.neighbour(at, side).is_some() { " " } else { "-" };
        cells(row).try_for_each(|at| write!(f, "+{}", stroke(at).repeat(width + 2)))?;
        writeln!(f, "+")
    };
    level(0, Direction::Up, f)?;
    for row in 0..maze.rows() {
        for at in cells(row) {
            write!(f, "{} {} ", if maze.neighbour(at, Direction::Left).is_some() { ' ' } else { '|' }, entry(at, ""))?;
        }
        writeln!(f, "|")?;
        level(row, Direction::Down, f)?;
    }
    Ok(())
}
