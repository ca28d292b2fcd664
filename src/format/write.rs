//! A maze as text that reads back as the same maze.

use std::fmt;

use super::given::Given;
use super::numbered;
use super::options::{Format, Setting};
use super::symbols::BOTH_ENDS;
use crate::model::{Direction, Maze, Position};

/// The whole maze, which reads back as an equal one. The grid is in the `. X S D` form, with `&` for a start that is
/// also the goal; with thin walls it is a `+--+` drawing, and for Zip and Numbrix a table of numbers. What the grid
/// cannot hold follows it after an empty line, a line for each [`Setting`].
///
/// ```
/// use mazewalk::{Maze, Position, Rules};
///
/// let mut maze = Maze::new(2, 3)?;
/// maze.set_rules(Rules::new().free_goal().via(Position::new(1, 0)))?;
/// assert_eq!(maze.to_string(), "S..\n...\n\nto any\nvia 1,0\n");
/// assert_eq!(maze.to_string().parse::<Maze>()?, maze);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_goals(self, &[], f)
    }
}

/// With marks on further goals.
pub(super) fn with_goals(maze: &Maze, goals: &[Position], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut settings = Given::written(maze.rules(), Some(maze)).0;
    // A drawing in which every wall stands would be taken for a ruled table.
    let has_passage = |at| Direction::ALL.into_iter().any(|side| maze.neighbour(at, side).is_some());
    let is_walled_in = maze.thin_walls().is_some() && !maze.open_cells().any(has_passage) && maze.has_thin_wall();
    match numbered::puzzle_format(maze).filter(|_| goals.is_empty() && !is_walled_in) {
        Some((format, implied)) => {
            numbered::write_numbered(maze, f)?;
            settings.retain(|(setting, _)| !implied.contains(setting));
            settings.insert(0, (Setting::Format, format.name().to_owned()));
        }
        None => {
            write_grid(maze, goals, f)?;
            if is_walled_in {
                settings.insert(0, (Setting::Format, Format::Drawing.name().to_owned()));
            }
        }
    }
    if !settings.is_empty() {
        writeln!(f)?;
    }
    settings.iter().try_for_each(|(setting, value)| match value.as_str() {
        "" => writeln!(f, "{}", setting.option()),
        _ => writeln!(f, "{} {value}", setting.option()),
    })
}

fn write_grid(maze: &Maze, goals: &[Position], f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
