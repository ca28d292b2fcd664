//! A maze as text that reads back as the same maze.

use std::fmt;

use super::given::Given;
use super::numbered;
use super::settings::Setting;
use super::spelling::Spelling;
use crate::model::{Direction, Maze};

/// The whole maze, which reads back as an equal one. The grid is in the `. X S D` form, with `&` for a start that is
/// also the goal; with thin walls it is a `+--+` drawing, and for Zip and Numbrix a table of numbers. Terrain keeps
/// its marks, and a number for every cell makes nested lists. What the grid cannot hold follows it after an empty
/// line, a line for each [`Setting`].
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
        let mut settings = Given::written(self.rules(), Some(self));
        // A drawing in which every wall stands would be taken for a ruled table.
        let has_passage = |at| Direction::ALL.into_iter().any(|side| self.neighbour(at, side).is_some());
        let is_walled_in = self.thin_walls().is_some() && !self.open_cells().any(has_passage) && self.has_thin_walls();
        let is_bare = self.terrain().is_none() && !self.has_several_ends();
        match numbered::puzzle_format(self).filter(|_| is_bare && !is_walled_in) {
            Some((format, implied)) => {
                numbered::write_numbered(self, f)?;
                settings.0.retain(|(setting, _)| !implied.contains(setting));
                settings.0.insert(0, (Setting::Format, format.name().to_owned()));
            }
            None => {
                let spelling = Spelling::of(self);
                (0..self.rows()).try_for_each(|row| f.write_str(&spelling.row(row)))?;
                if is_walled_in || self.terrain().is_some() {
                    settings.push(Setting::Format, spelling.format.name());
                }
                spelling.explain(&mut settings);
                settings.0.sort_by_key(|&(setting, _)| setting as usize);
            }
        }
        if !settings.0.is_empty() {
            writeln!(f)?;
        }
        settings.0.iter().try_for_each(|(setting, value)| match value.as_str() {
            "" => writeln!(f, "{}", setting.option()),
            _ => writeln!(f, "{} {value}", setting.option()),
        })
    }
}
