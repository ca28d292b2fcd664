//! A numbered puzzle as text that reads back, given its format.

use std::collections::HashMap;
use std::fmt;

use crate::model::{Direction, Maze, Position};

/// A table of the maze's numbers or, if it has thin walls, a drawing.
pub(crate) fn write_numbered(maze: &Maze, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        // A narrow table's first row could be taken for its size.
        if maze.columns() <= 2 {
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
