//! A maze as text that reads back as the same maze.

use std::fmt::{self, Write};

use crate::model::{Maze, Position};

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows() {
            for at in (0..self.columns()).map(|column| Position::new(row, column)) {
                f.write_char(match at {
                    _ if at == self.start() => 'S',
                    _ if at == self.goal() => 'D',
                    _ if self.is_open(at) => '.',
                    _ => 'X',
                })?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
