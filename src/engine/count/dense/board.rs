//! A maze as the dense sweep sees it: turned one way, with a word of links for each row.

use std::ops::Range;

use super::MAX_WIDTH;
use super::words::Language;
use crate::model::{Direction, Maze, Position};

/// Bit `c` of each word is about column `c`.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// Links to the row above. An end in the first row has one that leads off the board.
    pub up: u32,
    /// Links to the row below. An end in the last row has one that leads off the board.
    pub down: u32,
    /// Links to the next column.
    pub across: u32,
    /// Open cells of the start's colour on a chessboard. Their number on a route gives its length.
    pub marked: u32,
    /// Ends that have no link off the board.
    pub ends: u32,
}

impl Row {
    /// The places that can hold a plug when the sweep has come to `column`.
    #[inline(always)]
    pub fn places(&self, column: usize) -> u32 {
        let passed = (1 << column) - 1;
        self.down & passed | self.up & !passed
    }
}

/// Some neighbouring cells of a row, which are swept together.
#[derive(Clone)]
pub(super) struct Stage {
    pub row: Row,
    pub columns: Range<usize>,
    /// It differs from that of the stage before if the first cell is an end.
    pub language: Language,
    /// About how many states are updated.
    pub work: f64,
}

impl Stage {
    /// The cells with a free choice, as bits. Any other cell leads from each state to at most one, since it must end up
    /// with no link or two. So the sum of all counts at most doubles at these cells, and never grows at the others.
    pub fn forks(&self) -> u32 {
        self.row.across & self.row.down & ((1 << self.columns.end) - (1 << self.columns.start))
    }

    /// About how many bits the sum of all counts gains. Forks side by side hinder each other.
    pub fn expected_bits(&self) -> f64 {
        let after_a_fork = (self.row.across & self.row.down) << 1;
        f64::from(self.forks().count_ones()) - 0.2 * f64::from((self.forks() & after_a_fork).count_ones())
    }
}

#[derive(Clone)]
pub(super) struct Board {
    pub width: usize,
    pub rows: Vec<Row>,
}

impl Board {
    /// The most cells in a stage. The states that they mix should fit the cache together.
    pub const STAGE: usize = 8;

    /// The maze swept `toward` one side, unless it is too wide that way. Its ends must differ.
    pub fn new(maze: &Maze, toward: Direction) -> Option<Self> {
        let upright = matches!(toward, Direction::Up | Direction::Down);
        let (height, width, sideways) = match upright {
            true => (maze.rows(), maze.columns(), Direction::Right),
            false => (maze.columns(), maze.rows(), Direction::Down),
        };
        if width > MAX_WIDTH {
            return None;
        }
        let colour = |at: Position| (at.row + at.column) % 2;
        let mut rows = vec![Row::default(); height];
        for (index, row) in rows.iter_mut().enumerate() {
            let line = if matches!(toward, Direction::Down | Direction::Right) { index } else { height - 1 - index };
            for column in 0..width {
                let at = if upright { Position::new(line, column) } else { Position::new(column, line) };
                let bit = |set: bool| u32::from(set) << column;
                row.up |= bit(maze.neighbour(at, toward.opposite()).is_some());
                row.down |= bit(maze.neighbour(at, toward).is_some());
                row.across |= bit(maze.neighbour(at, sideways).is_some());
                row.marked |= bit(maze.is_open(at) && colour(at) == colour(maze.start()));
                row.ends |= bit(at == maze.start() || at == maze.goal());
            }
        }
        rows[0].up = std::mem::take(&mut rows[0].ends);
        rows[height - 1].down = std::mem::take(&mut rows[height - 1].ends);
        Some(Self { width: width.max(2), rows })
    }

    /// The places with a plug before the first cell: nothing, `*` or `**`, each the only word of its length.
    pub fn first_plugs(&self) -> u32 {
        self.rows[0].up
    }

    /// Those after the last cell: nothing, `*` or `()`.
    pub fn last_plugs(&self) -> u32 {
        self.rows[self.rows.len() - 1].down
    }

    /// The words before the first cell.
    pub fn first_language(&self) -> Language {
        Language { loose: self.first_plugs().count_ones() as usize, nested: false }
    }

    /// The whole sweep, in order.
    pub fn stages(&self) -> Vec<Stage> {
        let states_of = |language: Language| (0..=self.width).map(|places| language.states(places)).collect::<Vec<_>>();
        let mut language = self.first_language();
        let mut states = states_of(language);
        let span = self.width.div_ceil(self.width.div_ceil(Self::STAGE));
        let mut stages = Vec::new();
        for &row in &self.rows {
            let is_end = |column: usize| row.ends >> column & 1 == 1;
            let mut first = 0;
            for next in (1..=self.width).filter(|&next| next == self.width || next % span == 0 || is_end(next)) {
                if is_end(first) {
                    let inside = first != 0 && first != self.width - 1;
                    language = Language { loose: language.loose + 1, nested: language.nested || inside };
                    states = states_of(language);
                }
                let work = (first..next).map(|column| states[(row.places(column) | 1 << column).count_ones() as usize]);
                stages.push(Stage { row, columns: first..next, language, work: work.sum() });
                first = next;
            }
        }
        stages
    }
}
