//! A drawing as text: plain ASCII, or in colour for a terminal.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use super::clues::{Clue, clues};
use super::{Drawing, terrain};
use crate::model::{Direction, MoveSet, Position};

/// By the lines that meet there: up is 1, down 2, left 4 and right 8.
const CORNERS: [char; 16] = [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// Moves, row by row round the cell that they leave. The middle stands for several different ones.
const PLAIN_MOVES: [char; 9] = ['\\', '^', '/', '<', '+', '>', '/', 'v', '\\'];
const COLOURED_MOVES: [char; 9] = ['↖', '↑', '↗', '←', '+', '→', '↙', '↓', '↘'];
const SEVERAL_MOVES: usize = 4;
const TERRAIN_STYLE: &str = "1;35";

#[derive(Clone, Copy)]
enum Cell {
    Wall,
    Floor,
    Shaded,
    Start,
    Goal,
    Move(usize),
    Clue,
}

impl Cell {
    fn plain(self) -> char {
        match self {
            Self::Wall => 'X',
            Self::Floor => '.',
            Self::Shaded => 'o',
            Self::Start => 'S',
            Self::Goal => 'D',
            Self::Clue => '*',
            Self::Move(way) => PLAIN_MOVES[way],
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
            Self::Clue => ('*', "1;30;103"),
            Self::Move(way) => (COLOURED_MOVES[way], "1;97;44"),
        }
    }
}

/// Lines, then columns.
pub fn size(drawing: &Drawing) -> (usize, usize) {
    let (rows, columns) = (drawing.maze.rows(), drawing.maze.columns());
    let width = cell_width(drawing, &labels(drawing));
    match drawing.maze.thin_walls() {
        Some(_) => (2 * rows + 1, (width + 1) * columns + 1),
        None => (rows, width * columns),
    }
}

/// `*` is a cell to pass, a number its turn, and `=7` the steps after which it is reached.
fn labels(drawing: &Drawing) -> BTreeMap<Position, (Clue, String)> {
    let label = |clue| match clue {
        Clue::Via => "*".to_owned(),
        Clue::Step(steps) => format!("={steps}"),
        Clue::Turn(number) | Clue::Given(number) | Clue::Filled(number) => number.to_string(),
    };
    let mut labels = BTreeMap::new();
    // No arrow shows a jump, so each cell has the step that first reaches it.
    let ends = drawing.ends();
    let stops = (0u64..).zip(drawing.stops()).take_while(|_| is_jumping(drawing));
    for (step, at) in stops.filter(|(_, at)| ends.iter().all(|ends| ends.binary_search(at).is_err())) {
        let label = terrain_label(drawing, at).map_or_else(|| step.to_string(), |own| format!("{own}:{step}"));
        labels.entry(at).or_insert((Clue::Filled(step), label));
    }
    labels.extend(clues(drawing.maze, drawing.route).into_iter().map(|(at, clue)| (at, (clue, label(clue)))));
    labels
}

fn is_jumping(drawing: &Drawing) -> bool {
    drawing.maze.rules().moves() == MoveSet::KNIGHT
}

/// The cell's mark, or else its own cost or reward.
fn terrain_label(drawing: &Drawing, at: Position) -> Option<String> {
    let maze = drawing.maze;
    let mark = maze.tile(at).map(|tile| tile.mark.replace(char::is_control, "?"));
    let cost = || (terrain::has_cost_numbers(maze) && maze.is_open(at)).then(|| terrain::short(maze.cost(at)));
    mark.or_else(cost).or_else(|| Some(maze.reward(at)).filter(|&reward| reward > 0).map(|reward| reward.to_string()))
}

/// A label needs room for the move that leaves its cell, and for a space before it.
fn cell_width(drawing: &Drawing, labels: &BTreeMap<Position, (Clue, String)>) -> usize {
    let plain = if drawing.maze.thin_walls().is_some() { 3 } else { 1 + usize::from(drawing.coloured) };
    let cells = drawing.maze.terrain().into_iter().flat_map(|_| drawing.maze.open_cells());
    let terrain = cells.filter_map(|at| terrain_label(drawing, at)).map(|label| label.chars().count());
    let broken = drawing.maze.rules().walls_to_break().and(drawing.route).map(|_| 1);
    let lengths = labels.values().map(|(_, label)| label.chars().count()).chain(terrain).chain(broken);
    lengths.map(|length| length + 2).fold(plain, usize::max)
}

struct Text<'a> {
    drawing: &'a Drawing<'a>,
    moves: FxHashMap<Position, usize>,
    ends: [Vec<Position>; 2],
    labels: BTreeMap<Position, (Clue, String)>,
    width: usize,
}

impl Text<'_> {
    fn cell(&self, at: Position) -> Cell {
        let maze = self.drawing.maze;
        match self.moves.get(&at) {
            _ if self.ends[0].binary_search(&at).is_ok() => Cell::Start,
            _ if self.ends[1].binary_search(&at).is_ok() => Cell::Goal,
            Some(&way) => Cell::Move(way),
            None if !maze.is_open(at) => Cell::Wall,
            None if self.drawing.is_shaded(at) => Cell::Shaded,
            None => Cell::Floor,
        }
    }

    fn write_cell(&self, at: Position, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (is_coloured, has_lines) = (self.drawing.coloured, self.drawing.maze.thin_walls().is_some());
        let sign = |cell: Cell| if is_coloured { cell.coloured().0 } else { cell.plain() };
        let cell = self.cell(at);
        let is_end = matches!(cell, Cell::Start | Cell::Goal);
        let arrow = self.moves.get(&at).map_or(' ', |&way| sign(Cell::Move(way)));
        let ground = match cell {
            Cell::Move(_) if !self.drawing.maze.is_open(at) => Some(Cell::Wall.plain().to_string()),
            _ => terrain_label(self.drawing, at).filter(|_| !is_end),
        };
        let (text, last, style) = match self.labels.get(&at) {
            Some((Clue::Filled(_), label)) => (label.clone(), ' ', "0"),
            Some((Clue::Given(_), label)) => (label.clone(), ' ', Cell::Clue.coloured().1),
            Some((clue, label)) if *clue != Clue::Via || !is_end => {
                (label.clone(), arrow, if is_end { cell } else { Cell::Clue }.coloured().1)
            }
            _ if let Some(ground) = ground => {
                (ground, arrow, if matches!(cell, Cell::Floor) { TERRAIN_STYLE } else { cell.coloured().1 })
            }
            _ if self.width == 1 => return f.write_char(cell.plain()),
            _ => match cell {
                Cell::Floor if has_lines => return f.write_str(&" ".repeat(self.width)),
                Cell::Wall if has_lines && !is_coloured => return f.write_str(&"X".repeat(self.width)),
                // Beside marks, which may be arrows, a move keeps to its own column.
                Cell::Move(_) if self.drawing.maze.has_arrows() => {
                    (sign(Cell::Floor).to_string(), arrow, cell.coloured().1)
                }
                _ => (sign(cell).to_string(), ' ', cell.coloured().1),
            },
        };
        let width = self.width - 1;
        if is_coloured {
            write!(f, "\x1b[{style}m{text:>width$}{last}\x1b[0m")
        } else {
            write!(f, "{text:>width$}{last}")
        }
    }

    fn row_of_squares(&self, row: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.drawing.maze.columns()).try_for_each(|column| self.write_cell(Position::new(row, column), f))?;
        f.write_char('\n')
    }

    fn row_between_lines(&self, row: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (drawing, upright) = (self.drawing, if self.drawing.coloured { '│' } else { '|' });
        for at in (0..drawing.maze.columns()).map(|column| Position::new(row, column)) {
            f.write_char(if drawing.has_line(at, Direction::Left) { upright } else { ' ' })?;
            self.write_cell(at, f)?;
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
            f.write_str(&match (goes_right, drawing.coloured) {
                _ if at.column == columns => "\n".to_owned(),
                (false, _) => " ".repeat(self.width),
                (true, false) => "-".repeat(self.width),
                (true, true) => "─".repeat(self.width),
            })?;
        }
        Ok(())
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(pairs) = self.pairs {
            return pairs.write_text(self.coloured, f);
        }
        let (labels, rows) = (labels(self), self.maze.rows());
        let width = cell_width(self, &labels);
        let mut moves = FxHashMap::default();
        for (from, to) in self.steps().filter(|_| !is_jumping(self)) {
            let (down, right) = from.offset_to(to);
            let way = (3 * down.signum() + right.signum() + 4) as usize;
            moves
                .entry(from)
                .and_modify(|known| *known = if *known == way { way } else { SEVERAL_MOVES })
                .or_insert(way);
        }
        let text = Text { drawing: self, moves, ends: self.ends(), labels, width };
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
