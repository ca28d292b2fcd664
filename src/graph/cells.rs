//! Open cells as a numbered graph.

use crate::budget::{Budget, Lease};
use crate::model::{Direction, Maze, Position, Stop};

/// In place of a cell, a node or an edge that is not there.
pub(crate) const NONE: u32 = u32::MAX;

/// Cells are numbered row by row. A *side* of a cell is a [`Direction`] as a number, and `side ^ 1` is its opposite.
pub(crate) struct Graph {
    /// Each cell's neighbour on each side.
    pub next: Vec<[u32; 4]>,
    /// Each cell's row and column.
    pub places: Vec<[u32; 2]>,
    pub start: u32,
    pub goal: u32,
    _memory: Lease,
}

impl Graph {
    const BYTES_PER_CELL: u64 = 24;

    /// All the open cells.
    pub fn of(maze: &Maze, budget: &Budget) -> Result<Self, Stop> {
        let cells = maze.open().count();
        let memory = budget.reserve(cells * Self::BYTES_PER_CELL + 4 * maze.columns() as u64)?;
        let (next, places) = (Vec::with_capacity(cells as usize), Vec::with_capacity(cells as usize));
        let mut graph = Self { next, places, start: NONE, goal: NONE, _memory: memory };
        let mut last_in_column = vec![NONE; maze.columns()];
        for (cell, at) in (0u32..).zip(maze.open().positions()) {
            budget.check_at(cell as usize)?;
            graph.next.push([NONE; 4]);
            graph.places.push([at.row as u32, at.column as u32]);
            for (direction, earlier) in
                [(Direction::Up, last_in_column[at.column]), (Direction::Left, cell.wrapping_sub(1))]
            {
                if maze.neighbour(at, direction).is_some() {
                    graph.next[cell as usize][direction as usize] = earlier;
                    graph.next[earlier as usize][direction as usize ^ 1] = cell;
                }
            }
            last_in_column[at.column] = cell;
        }
        (graph.start, graph.goal) = (graph.cell_at(maze.start()), graph.cell_at(maze.goal()));
        Ok(graph)
    }

    /// The graph of the cells to `keep`, which must include the ends.
    pub fn only(&self, keep: impl Fn(usize) -> bool, budget: &Budget) -> Result<Self, Stop> {
        let _scratch = budget.reserve(4 * self.cells() as u64)?;
        let (mut numbers, mut cells) = (vec![NONE; self.cells()], 0);
        for cell in (0..self.cells()).filter(|&cell| keep(cell)) {
            numbers[cell] = cells;
            cells += 1;
        }
        let memory = budget.reserve(u64::from(cells) * Self::BYTES_PER_CELL)?;
        let renumbered = |cell: u32| numbers.get(cell as usize).copied().unwrap_or(NONE);
        let (mut next, mut places) = (Vec::with_capacity(cells as usize), Vec::with_capacity(cells as usize));
        for (cell, &number) in numbers.iter().enumerate() {
            budget.check_at(cell)?;
            if number != NONE {
                next.push(self.next[cell].map(renumbered));
                places.push(self.places[cell]);
            }
        }
        Ok(Self { next, places, start: renumbered(self.start), goal: renumbered(self.goal), _memory: memory })
    }

    /// The graph of some ascending `cells`, in time that follows their number alone. It has no ends yet.
    /// `numbers` is scratch, with any value for each cell.
    pub fn induced(&self, cells: &[u32], numbers: &mut [u32], budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(cells.len() as u64 * Self::BYTES_PER_CELL)?;
        (0..).zip(cells).for_each(|(number, &cell)| numbers[cell as usize] = number);
        let renumbered = |cell: u32| {
            let number = numbers.get(cell as usize).filter(|&&number| cells.get(number as usize) == Some(&cell));
            number.copied().unwrap_or(NONE)
        };
        let (mut next, mut places) = (Vec::with_capacity(cells.len()), Vec::with_capacity(cells.len()));
        for (index, &cell) in cells.iter().enumerate() {
            budget.check_at(index)?;
            next.push(self.next[cell as usize].map(renumbered));
            places.push(self.places[cell as usize]);
        }
        Ok(Self { next, places, start: NONE, goal: NONE, _memory: memory })
    }

    pub fn cells(&self) -> usize {
        self.next.len()
    }

    /// The number of an open cell.
    pub fn cell_at(&self, at: Position) -> u32 {
        self.places.binary_search(&[at.row as u32, at.column as u32]).map_or(NONE, |cell| cell as u32)
    }

    /// The sides of a cell that have a neighbour, each with that neighbour.
    #[inline]
    pub fn sides(&self, cell: u32) -> impl Iterator<Item = (usize, u32)> + use<> {
        self.next[cell as usize].into_iter().enumerate().filter(|&(_, next)| next != NONE)
    }

    pub fn is_end(&self, cell: u32) -> bool {
        cell == self.start || cell == self.goal
    }

    /// The cell's colour on a chessboard, 0 or 1.
    #[inline]
    pub fn colour(&self, cell: u32) -> usize {
        let [row, column] = self.places[cell as usize];
        (row + column) as usize % 2
    }

    /// The fewest steps from one end to each cell without passing the other end, or [`NONE`].
    pub fn distances(&self, end: u32, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let _scratch = budget.reserve(8 * self.cells() as u64)?;
        let (mut distances, mut queue) = (vec![NONE; self.cells()], Vec::with_capacity(self.cells()));
        distances[end as usize] = 0;
        queue.push(end);
        for index in 0.. {
            budget.check_at(index)?;
            let Some(&cell) = queue.get(index) else { break };
            for (_, next) in self.sides(cell).filter(|_| cell == end || !self.is_end(cell)) {
                if distances[next as usize] == NONE {
                    distances[next as usize] = distances[cell as usize] + 1;
                    queue.push(next);
                }
            }
        }
        Ok(distances)
    }
}
