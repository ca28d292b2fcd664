//! A maze as text that reads back as the same maze.

use std::fmt;

use super::symbols::BOTH_ENDS;
use crate::model::{Direction, Maze, Position};

/// The `. X S D` form, with `&` for a start that is also the goal. A maze with thin walls is a `+--+` drawing.
/// The text does not hold the rules, and a free end has no mark.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_goals(self, &[], f)
    }
}

/// With marks on further goals.
pub(super) fn with_goals(maze: &Maze, goals: &[Position], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let write_row = if maze.has_thin_wall() { Maze::draw_row } else { Maze::spell_row };
    let (mut text, mut goals) = (String::new(), goals.to_vec());
    goals.sort_unstable();
    (0..maze.rows()).try_for_each(|row| {
        text.clear();
        write_row(maze, row, &goals, &mut text);
        f.write_str(&text)
    })
}

impl Maze {
    fn has_thin_wall(&self) -> bool {
        self.thin_walls().is_some_and(|thin| {
            [(&thin.east, Direction::Right), (&thin.south, Direction::Down)]
                .into_iter()
                .any(|(walls, side)| walls.positions().any(|at| self.is_open(at) && self.is_open(at.moved(side))))
        })
    }

    fn symbol(&self, at: Position, goals: &[Position]) -> char {
        match (Some(at) == self.fixed_start(), Some(at) == self.fixed_goal() || goals.binary_search(&at).is_ok()) {
            (true, true) => BOTH_ENDS,
            (true, false) => 'S',
            (false, true) => 'D',
            _ if self.is_open(at) => '.',
            _ => 'X',
        }
    }

    fn spell_row(&self, row: usize, goals: &[Position], text: &mut String) {
        text.extend((0..self.columns()).map(|column| self.symbol(Position::new(row, column), goals)));
        text.push('\n');
    }

    fn draw_row(&self, row: usize, goals: &[Position], text: &mut String) {
        let cells = || (0..self.columns()).map(|column| Position::new(row, column));
        let level_walls = |side, text: &mut String| {
            text.extend(cells().map(|at| if self.neighbour(at, side).is_some() { "+  " } else { "+--" }));
            text.push_str("+\n");
        };
        if row == 0 {
            level_walls(Direction::Up, text);
        }
        for at in cells() {
            text.push(if self.neighbour(at, Direction::Left).is_some() { ' ' } else { '|' });
            text.extend(match self.symbol(at, goals) {
                '.' => [' ', ' '],
                'X' => ['X', 'X'],
                mark => [mark, ' '],
            });
        }
        text.push_str("|\n");
        level_walls(Direction::Down, text);
    }
}
