//! A grid as the dense sweep sees it: turned one way, with a word of links for each row.

use std::ops::Range;

use super::words::Language;
use crate::budget::Budget;
use crate::model::{Direction, Stop};

/// The links of a rectangle of cells, and what routes must do there. Without ends, the routes are loops.
pub(crate) struct Grid {
    size: [usize; 2],
    /// A bit for each side that has a link, and the two flags below.
    cells: Vec<u8>,
    ends: Option<[[usize; 2]; 2]>,
}

impl Grid {
    /// A wider board would take petabytes.
    pub const MAX_WIDTH: usize = 30;

    /// What planning takes, at most, for each row of the board.
    pub const BYTES_PER_ROW: u64 = 1024;

    const REQUIRED: u8 = 1 << 4;
    const END: u8 = 1 << 5;

    /// Rows by columns, with no links yet. The ends must differ.
    pub fn new(size: [usize; 2], ends: Option<[[usize; 2]; 2]>) -> Self {
        let mut grid = Self { size, cells: vec![0; size[0] * size[1]], ends };
        ends.into_iter().flatten().for_each(|end| grid.set(end, Self::END));
        grid
    }

    /// Joins two cells that lie side by side.
    pub fn link(&mut self, one: [usize; 2], other: [usize; 2]) {
        let side = if one[0] == other[0] { Direction::Right } else { Direction::Down };
        self.set(one.min(other), 1 << side as u8);
        self.set(one.max(other), 1 << side.opposite() as u8);
    }

    /// Counts only the routes that enter this cell.
    pub fn require(&mut self, cell: [usize; 2]) {
        self.set(cell, Self::REQUIRED);
    }

    fn set(&mut self, [row, column]: [usize; 2], flag: u8) {
        self.cells[row * self.size[1] + column] |= flag;
    }
}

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
    /// Cells that every route enters.
    pub required: u32,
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

    /// About how many bits the sum of all counts gains. Forks side by side hinder each other, and a required cell
    /// takes some of the choice away.
    pub fn expected_bits(&self) -> f64 {
        let after_a_fork = (self.row.across & self.row.down) << 1;
        let among = |cells: u32| f64::from((self.forks() & cells).count_ones());
        among(u32::MAX) - 0.2 * among(after_a_fork) - 0.24 * among(self.row.required)
    }
}

pub(super) struct Board {
    pub width: usize,
    pub rows: Vec<Row>,
    /// The steps of a route that leaves out no marked cell. Each that it leaves out takes two steps off.
    pub most_steps: u64,
    toward: Direction,
    is_closed: bool,
}

impl Board {
    /// The most cells in a stage. The states that they mix should fit the cache together.
    pub const STAGE: usize = 8;

    /// The grid swept `toward` one side, unless it is too wide that way.
    pub fn new(grid: &Grid, toward: Direction, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (height, width, sideways) = match toward {
            Direction::Up | Direction::Down => (grid.size[0], grid.size[1], Direction::Right),
            Direction::Left | Direction::Right => (grid.size[1], grid.size[0], Direction::Down),
        };
        if width > Grid::MAX_WIDTH {
            return Ok(None);
        }
        let colour = |[row, column]: [usize; 2]| (row + column) % 2;
        let [first_colour, last_colour] = grid.ends.map_or([0; 2], |ends| ends.map(colour));
        let (rows, is_closed) = (vec![Row::default(); height], grid.ends.is_none());
        let mut board = Self { width: width.max(2), rows, most_steps: 0, toward, is_closed };
        for index in 0..height {
            budget.check_at(index)?;
            for column in 0..width {
                let at = board.cell(index, column);
                let (flags, row) = (grid.cells[at[0] * grid.size[1] + at[1]], &mut board.rows[index]);
                let bit = |flag: u8| u32::from(flags & flag != 0) << column;
                row.up |= bit(1 << toward.opposite() as u8);
                row.down |= bit(1 << toward as u8);
                row.across |= bit(1 << sideways as u8);
                row.marked |= if colour(at) == first_colour { bit(u8::MAX) } else { 0 };
                row.required |= bit(Grid::REQUIRED);
                row.ends |= bit(Grid::END);
            }
            board.most_steps += 2 * u64::from(board.rows[index].marked.count_ones());
        }
        // A loop has two steps for each marked cell, and a path lacks those that would close it.
        board.most_steps -= if is_closed { 0 } else { 1 + u64::from(first_colour == last_colour) };
        board.rows[0].up = std::mem::take(&mut board.rows[0].ends);
        board.rows[height - 1].down = std::mem::take(&mut board.rows[height - 1].ends);
        Ok(Some(board))
    }

    /// Where a column of a row lies in the grid.
    pub fn cell(&self, row: usize, column: usize) -> [usize; 2] {
        match self.toward {
            Direction::Down => [row, column],
            Direction::Up => [self.rows.len() - 1 - row, column],
            Direction::Right => [column, row],
            Direction::Left => [column, self.rows.len() - 1 - row],
        }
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
        Language { loose: self.first_plugs().count_ones() as usize, closed: self.is_closed, nested: false }
    }

    /// The whole sweep, in order.
    pub fn stages(&self, budget: &Budget) -> Result<Vec<Stage>, Stop> {
        let states_of = |language: Language| (0..=self.width).map(|places| language.states(places)).collect::<Vec<_>>();
        let mut language = self.first_language();
        let mut states = states_of(language);
        let span = self.width.div_ceil(self.width.div_ceil(Self::STAGE));
        let mut stages = Vec::new();
        for (index, &row) in self.rows.iter().enumerate() {
            budget.check_at(index)?;
            let is_end = |column: usize| row.ends >> column & 1 == 1;
            let mut first = 0;
            for next in (1..=self.width).filter(|&next| next == self.width || next % span == 0 || is_end(next)) {
                if is_end(first) {
                    let inside = first != 0 && first != self.width - 1;
                    language = Language { loose: language.loose + 1, nested: language.nested || inside, ..language };
                    states = states_of(language);
                }
                let work = (first..next).map(|column| states[(row.places(column) | 1 << column).count_ones() as usize]);
                stages.push(Stage { row, columns: first..next, language, work: work.sum() });
                first = next;
            }
        }
        Ok(stages)
    }
}
