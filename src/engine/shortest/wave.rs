//! Breadth-first search that moves all of a tile's cells at once.
//!
//! Neighbours differ by exactly one step from the source, as a grid is bipartite. So one bit of the distance, the one
//! worth 2, tells the nearer neighbours from the farther, and a route can be traced back from that alone.

use crate::budget::{Budget, Lease};
use crate::engine::blocks::{Blocks, Thin};
use crate::model::{Maze, Position, Stop};

const WHITE_SQUARES: u64 = 0xAA55_AA55_AA55_AA55;

#[derive(Clone, Copy)]
struct Tile {
    /// A free cell is in both, a wall in neither, and a reached cell in the one that its distance picks.
    labels: [u64; 2],
    /// The cells reached last, and those being reached now, which are on squares of the other colour.
    front: u64,
}

pub(super) struct Wave<'a, T> {
    blocks: Blocks<8>,
    tiles: Vec<Tile>,
    thin: T,
    /// The tiles that the front is in. The lists keep their length, and `width` says how much is in use.
    active: Vec<u32>,
    next: Vec<u32>,
    width: usize,
    distance: usize,
    /// The colour that the front is on.
    squares: u64,
    budget: &'a Budget,
    lists: Lease,
    work: usize,
}

#[inline(always)]
fn label(distance: usize) -> usize {
    distance >> 1 & 1
}

pub(super) fn bytes(maze: &Maze) -> u64 {
    Blocks::<8>::of(maze).bytes::<Tile>(maze)
}

impl<'a, T: Thin> Wave<'a, T> {
    #[inline(always)]
    pub fn new(maze: &Maze, thin: T, source: Position, budget: &'a Budget) -> Result<Self, Stop> {
        let blocks = Blocks::of(maze);
        let tiles = blocks.cut([maze.open()], |[open]| Tile { labels: [open; 2], front: 0 });
        let squares = if (source.row + source.column).is_multiple_of(2) { WHITE_SQUARES } else { !WHITE_SQUARES };
        let (active, next, lists) = (Vec::new(), Vec::new(), budget.reserve(0)?);
        let mut wave =
            Self { blocks, tiles, thin, active, next, width: 0, distance: 0, squares, budget, lists, work: 0 };
        wave.add(source);
        Ok(wave)
    }

    /// Of the front, from the source.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// The number of tiles that the front is in.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn front(&self) -> impl Iterator<Item = Position> + '_ {
        self.active[..self.width].iter().flat_map(move |&tile| {
            let cells = self.tiles[tile as usize].front;
            std::iter::successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| self.blocks.position(tile as usize, rest))
        })
    }

    #[inline(always)]
    fn labels(&self, at: Position) -> [bool; 2] {
        let (tile, cell) = self.blocks.locate(at);
        self.tiles[tile].labels.map(|cells| cells & cell != 0)
    }

    /// Whether that cell of the maze is open and not yet reached.
    #[inline(always)]
    pub fn is_free(&self, at: Position) -> bool {
        self.labels(at) == [true; 2]
    }

    /// For a neighbour of a cell at `distance + 1`: whether it was reached at `distance`.
    #[inline(always)]
    pub fn was_reached_at(&self, at: Position, distance: usize) -> bool {
        self.labels(at) == [label(distance) == 0, label(distance) == 1]
    }

    /// Adds a free cell to the front.
    pub fn add(&mut self, at: Position) {
        let (index, cell) = self.blocks.locate(at);
        let tile = &mut self.tiles[index];
        tile.labels[1 - label(self.distance)] ^= cell;
        if tile.front == 0 {
            self.active.resize(self.active.len().max(self.width + 1), 0);
            self.active[self.width] = index as u32;
            self.width += 1;
        }
        tile.front |= cell;
    }

    /// Makes a free cell a wall.
    pub fn block(&mut self, at: Position) {
        if self.is_free(at) {
            let (tile, cell) = self.blocks.locate(at);
            self.tiles[tile].labels.iter_mut().for_each(|cells| *cells ^= cell);
        }
    }

    /// Lets time pass while there is no front.
    pub fn wait_until(&mut self, distance: usize) {
        debug_assert!(self.width == 0);
        if !(distance - self.distance).is_multiple_of(2) {
            self.squares = !self.squares;
        }
        self.distance = distance;
    }

    /// Moves the front one step on.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<(), Stop> {
        if self.next.len() <= 5 * self.width {
            self.lists.resize((2 * 10 * self.width * size_of::<u32>()) as u64)?;
            self.next.resize(10 * self.width + 1, 0);
        }
        self.work += self.width + 1;
        if self.work > 1 << 16 {
            self.work = 0;
            self.budget.check()?;
        }
        self.distance += 1;
        let (cleared, old_squares) = (1 - label(self.distance), self.squares);
        let (tiles, next, mut width) = (&mut self.tiles[..], &mut self.next[..], 0);
        for &index in &self.active[..self.width] {
            let index = index as usize;
            let cells = tiles[index].front & old_squares;
            tiles[index].front ^= cells;
            let mut enter = |index: usize, cells: u64| {
                let tile = &mut tiles[index];
                let entered = cells & tile.labels[0] & tile.labels[1];
                next[width] = index as u32;
                width += usize::from((entered != 0) & (tile.front & !old_squares == 0));
                tile.labels[cleared] ^= entered;
                tile.front |= entered;
            };
            enter(index, Blocks::<8>::within(cells, self.thin.of(index)));
            for (neighbour, spilled) in self.blocks.beyond(index, cells, self.thin) {
                if spilled != 0 {
                    enter(neighbour, spilled);
                }
            }
        }
        std::mem::swap(&mut self.active, &mut self.next);
        (self.width, self.squares) = (width, !old_squares);
        Ok(())
    }
}
