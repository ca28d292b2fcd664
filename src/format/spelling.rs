//! The cells of a maze as text, in marks that read back as they are meant.

use std::borrow::Cow;

use super::given::Given;
use super::meanings::locks_of;
use super::settings::{Format, Setting};
use super::symbols::BOTH_ENDS;
use super::text;
use crate::model::{Direction, Maze, Position, Tile};

pub(super) struct Spelling<'a> {
    maze: &'a Maze,
    pub format: Format,
    /// Those of the maze, with other marks where their own would not read back.
    tiles: Vec<Tile>,
    wall: char,
    /// What the numbers are, if cells have their own.
    numbers: Option<&'static str>,
    /// Whether `S` shows the starts, and `D` the goals. Otherwise settings give them.
    marks_ends: [bool; 2],
    /// The characters in a cell of a drawing.
    width: usize,
}

impl<'a> Spelling<'a> {
    pub fn of(maze: &'a Maze) -> Self {
        let numbers = maze.terrain().and_then(|terrain| match (&terrain.costs, terrain.rewards.is_empty()) {
            (Some(_), _) => Some("cost"),
            (None, is_empty) => (!is_empty).then_some("reward"),
        });
        let is_long = |tile: &Tile| tile.mark.chars().nth(1).is_some();
        let format = match () {
            () if maze.has_thin_walls() => Format::Drawing,
            () if numbers.is_some() || maze.tiles().iter().any(is_long) => Format::Matrix,
            () => Format::Grid,
        };
        let signs = match format {
            Format::Grid => "!#$%&*+-./:;<>?@\\^_`|~",
            _ => "!$%&*.:<>?@^~",
        };
        let is_sound = |c: char| c.is_alphanumeric() || signs.contains(c) || !c.is_ascii() && format == Format::Grid;
        let mut tiles = maze.tiles().to_vec();
        let is_free = |tiles: &[Tile], mark: char| !tiles.iter().any(|tile| tile.mark.chars().eq([mark]));
        let spare = || ('a'..='r').chain('\u{4E00}'..);
        for index in 0..tiles.len() {
            let mark = &tiles[index].mark;
            let is_number = mark.parse::<f64>().is_ok_and(f64::is_finite);
            let is_kept = mark.chars().all(|c| is_sound(c) && !c.is_whitespace() && text::plain(c).eq([c]));
            // Cells without a tile are dots.
            let is_dot_wanted = || maze.open_cells().any(|at| maze.tile(at).is_none());
            if !is_number && !is_kept || mark == "." && numbers.is_none() && is_dot_wanted() {
                tiles[index].mark = spare().find(|&mark| is_free(&tiles, mark)).into_iter().collect();
            }
        }
        let wall =
            ['X', '#', '█'].into_iter().chain(spare()).find(|&mark| is_free(&tiles, mark)).expect("there are many");
        let (starts, goals) = (maze.given_starts(), maze.given_goals());
        let is_shared = starts.iter().any(|start| goals.binary_search(start).is_ok());
        let marks_ends = [(starts, 'S'), (goals, 'D')].map(|(cells, mark)| {
            let is_plain = maze.terrain().is_none() && starts.len().max(goals.len()) == 1;
            let is_clear = [mark, mark.to_ascii_lowercase()].iter().all(|&mark| is_free(&tiles, mark));
            is_plain || !is_shared && is_clear && numbers.is_none() && cells.iter().all(|&at| maze.tile(at).is_none())
        });
        let mut spelling = Self { maze, format, tiles, wall, numbers, marks_ends, width: 2 };
        if format == Format::Drawing && maze.terrain().is_some() {
            spelling.width = maze.open_cells().map(|at| spelling.entry(at).chars().count()).fold(2, usize::max);
        }
        spelling
    }

    /// Adds the settings that say what the cells mean.
    pub fn explain(&self, settings: &mut Given) {
        let ends = [
            (self.maze.given_starts(), Setting::Start, Setting::StartMark, "S"),
            (self.maze.given_goals(), Setting::Goal, Setting::GoalMark, "D"),
        ];
        for ((cells, by_position, by_mark, mark), is_marked) in ends.into_iter().zip(self.marks_ends) {
            if !is_marked {
                cells.iter().for_each(|at| settings.push(by_position, at));
            } else if cells.len() > 1 {
                settings.push(by_mark, mark);
            }
        }
        if self.maze.terrain().is_some() && (self.numbers.is_none() || self.format == Format::Drawing) {
            settings.push(Setting::Walls, self.wall);
        }
        for tile in &self.tiles {
            tile.cost
                .iter()
                .for_each(|&cost| settings.push(Setting::Cost, format_args!("{}={}", tile.mark, number(cost))));
            tile.reward
                .iter()
                .for_each(|reward| settings.push(Setting::Reward, format_args!("{}={reward}", tile.mark)));
            tile.grip.then(|| settings.push(Setting::Grip, &tile.mark));
            tile.arrow.iter().for_each(|_| settings.push(Setting::Arrows, ""));
        }
        self.numbers.iter().for_each(|numbers| settings.push(Setting::Numbers, numbers));
        locks_of(&self.tiles).iter().for_each(|locks| settings.push(Setting::Keys, locks));
    }

    /// The lines of one row.
    pub fn row(&self, row: usize) -> String {
        let cells = || (0..self.maze.columns()).map(|column| Position::new(row, column));
        match self.format {
            Format::Drawing => self.drawn_row(cells),
            Format::Matrix => {
                let entries: Vec<_> = cells().map(|at| self.entry(at)).collect();
                let [before, after] =
                    [if row == 0 { "[" } else { " " }, if row + 1 == self.maze.rows() { "]" } else { "," }];
                format!("{before}[{}]{after}\n", entries.join(", "))
            }
            _ => cells().map(|at| self.symbol(at)).chain(['\n']).collect(),
        }
    }

    fn mark(&self, at: Position) -> Option<&str> {
        let index = self.maze.tiles().element_offset(self.maze.tile(at)?)?;
        Some(&self.tiles[index].mark)
    }

    #[inline]
    fn symbol(&self, at: Position) -> char {
        let is_among = |cells: &[Position]| cells.binary_search(&at).is_ok();
        match [
            self.marks_ends[0] && is_among(self.maze.given_starts()),
            self.marks_ends[1] && is_among(self.maze.given_goals()),
        ] {
            [true, true] => BOTH_ENDS,
            [true, false] => 'S',
            [false, true] => 'D',
            _ if self.maze.is_open(at) => self.mark(at).and_then(|mark| mark.chars().next()).unwrap_or('.'),
            _ => self.wall,
        }
    }

    fn entry(&self, at: Position) -> Cow<'_, str> {
        match (self.mark(at), self.numbers) {
            (Some(mark), _) => mark.into(),
            (_, Some(_)) if !self.maze.is_open(at) => "inf".into(),
            (_, Some("cost")) => number(self.maze.cost(at)).into(),
            (_, Some(_)) => self.maze.reward(at).to_string().into(),
            (_, None) => self.symbol(at).to_string().into(),
        }
    }

    fn drawn_row<Cells: Iterator<Item = Position>>(&self, cells: impl Fn() -> Cells) -> String {
        let (mut text, maze, width) = (String::new(), self.maze, self.width);
        let filled = |text: &mut String, character, width| text.extend(std::iter::repeat_n(character, width));
        let level_walls = |side, text: &mut String| {
            for at in cells() {
                text.push('+');
                filled(text, if maze.neighbour(at, side).is_some() { ' ' } else { '-' }, width);
            }
            text.push_str("+\n");
        };
        if cells().all(|at| at.row == 0) {
            level_walls(Direction::Up, &mut text);
        }
        for at in cells() {
            text.push(if maze.neighbour(at, Direction::Left).is_some() { ' ' } else { '|' });
            if !maze.is_open(at) {
                filled(&mut text, self.wall, width);
            } else if self.symbol(at) == '.' && self.mark(at).is_none() && self.numbers.is_none() {
                filled(&mut text, ' ', width);
            } else {
                text.push_str(&format!("{:width$}", self.entry(at)));
            }
        }
        text.push_str("|\n");
        level_walls(Direction::Down, &mut text);
        text
    }
}

/// In the fewest digits that read back as the same number.
fn number(value: f64) -> String {
    let plain = value.to_string();
    if plain.len() > 20 { format!("{value:e}") } else { plain }
}
