//! A drawing as text: plain ASCII, or in colour for a terminal.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use super::Drawing;
use crate::model::{Direction, Position};

/// By the lines that meet there: up is 1, down 2, left 4 and right 8.
const CORNERS: [char; 16] = [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

#[derive(Clone, Copy)]
enum Cell {
    Wall,
    Floor,
    Shaded,
    Start,
    Goal,
    Move(Direction),
}

impl Cell {
    fn plain(self) -> char {
        match self {
            Self::Wall => 'X',
            Self::Floor => '.',
            Self::Shaded => 'o',
            Self::Start => 'S',
            Self::Goal => 'D',
            Self::Move(way) => ['^', 'v', '<', '>'][way as usize],
        }
    }

    /// The character and its ANSI style. The terminal's own sixteen colours suit light and dark themes alike.
    fn coloured(self) -> (char, &'static str) {
        match self {
            Self::Wall => (' ', "100"),
            Self::Floor => ('·', "2"),
            Self::Shaded => (' ', "43"),
            Self::Start => ('S', "1;30;42"),
            Self::Goal => ('D', "1;97;41"),
            Self::Move(way) => (['↑', '↓', '←', '→'][way as usize], "1;97;44"),
        }
    }
}

/// Lines, then columns.
pub fn size(drawing: &Drawing) -> (usize, usize) {
    let (rows, columns) = (drawing.maze.rows(), drawing.maze.columns());
    match drawing.maze.thin_walls() {
        Some(_) => (2 * rows + 1, 4 * columns + 1),
        None => (rows, if drawing.coloured { 2 * columns } else { columns }),
    }
}

struct Text<'a> {
    drawing: &'a Drawing<'a>,
    moves: FxHashMap<Position, Direction>,
}

impl Text<'_> {
    fn cell(&self, at: Position) -> Cell {
        let maze = self.drawing.maze;
        match self.moves.get(&at) {
            _ if at == maze.start() => Cell::Start,
            _ if at == maze.goal() => Cell::Goal,
            Some(&way) => Cell::Move(way),
            None if !maze.is_open(at) => Cell::Wall,
            None if self.drawing.is_shaded(at) => Cell::Shaded,
            None => Cell::Floor,
        }
    }

    fn row_of_squares(&self, row: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in (0..self.drawing.maze.columns()).map(|column| self.cell(Position::new(row, column))) {
            if self.drawing.coloured {
                let (sign, style) = cell.coloured();
                write!(f, "\x1b[{style}m{sign} \x1b[0m")?;
            } else {
                f.write_char(cell.plain())?;
            }
        }
        f.write_char('\n')
    }

    fn row_between_lines(&self, row: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (drawing, upright) = (self.drawing, if self.drawing.coloured { '│' } else { '|' });
        for at in (0..drawing.maze.columns()).map(|column| Position::new(row, column)) {
            f.write_char(if drawing.has_line(at, Direction::Left) { upright } else { ' ' })?;
            match self.cell(at) {
                Cell::Floor => f.write_str("   "),
                cell if drawing.coloured => write!(f, "\x1b[{1}m {0} \x1b[0m", cell.coloured().0, cell.coloured().1),
                Cell::Wall => f.write_str("XXX"),
                cell => write!(f, " {} ", cell.plain()),
            }?;
        }
        writeln!(f, "{upright}")
    }

    fn lines_above(&self, row: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (drawing, columns) = (self.drawing, self.drawing.maze.columns());
        for at in (0..=columns).map(|column| Position::new(row, column)) {
            let meeting @ [.., goes_right] = [
                row > 0 && drawing.has_line(at.moved(Direction::Up), Direction::Left),
                drawing.has_line(at, Direction::Left),
                at.column > 0 && drawing.has_line(at.moved(Direction::Left), Direction::Up),
                drawing.has_line(at, Direction::Up),
            ];
            let corner = CORNERS[meeting.iter().rev().fold(0, |bits, &line| 2 * bits + usize::from(line))];
            f.write_char(if drawing.coloured { corner } else { '+' })?;
            f.write_str(match (goes_right, drawing.coloured) {
                _ if at.column == columns => "\n",
                (false, _) => "   ",
                (true, false) => "---",
                (true, true) => "───",
            })?;
        }
        Ok(())
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (text, rows) = (Text { drawing: self, moves: self.moves().collect() }, self.maze.rows());
        if self.maze.thin_walls().is_none() {
            return (0..rows).try_for_each(|row| text.row_of_squares(row, f));
        }
        for row in 0..rows {
            text.lines_above(row, f)?;
            text.row_between_lines(row, f)?;
        }
        text.lines_above(rows, f)
    }
}
