//! A maze of up to 8x8 in single words, and the checker for routes on it.

use super::{Direction, Maze, Position};

/// Cell `row,column` is bit `8 * row + column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub open: u64,
    /// The moves that are possible.
    pub links: Links,
    /// One bit each.
    pub start: u64,
    pub goal: u64,
}

/// A set of links between neighbouring cells of a [`Board`], each stored at its upper or left cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Links {
    pub east: u64,
    pub south: u64,
}

impl Board {
    pub const SIDE: usize = 8;

    /// A board without thin walls.
    #[inline]
    pub fn new(open: u64, start: u64, goal: u64) -> Self {
        const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;
        Self { open, links: Links { east: open & open >> 1 & !LAST_COLUMN, south: open & open >> 8 }, start, goal }
    }

    /// The maze as a board, if it is small enough.
    pub fn of(maze: &Maze) -> Option<Self> {
        if maze.rows() > Self::SIDE || maze.columns() > Self::SIDE {
            return None;
        }
        let word = |rows: &[u64]| rows.iter().rev().fold(0, |word, row| word << 8 | row);
        let bit = |at: Position| 1 << (8 * at.row + at.column);
        let mut board = Self::new(word(maze.open().words()), bit(maze.start()), bit(maze.goal()));
        if let Some(thin) = maze.thin_walls() {
            board.links.east &= !word(thin.east.words());
            board.links.south &= !word(thin.south.words());
        }
        Some(board)
    }

    /// The checker: whether `route` leads from the start to the goal in exactly `steps` possible moves, entering no
    /// cell twice. It shares no code with the engines.
    #[inline]
    pub fn accepts(&self, route: Links, steps: u64) -> bool {
        let (east, south) = (route.east & self.links.east, route.south & self.links.south);
        let (mut at, mut entered, mut forks) = (self.start, 0, 0);
        for _ in 0..steps.min(64) {
            entered |= at;
            at = ((at & east) << 1 | at >> 1 & east | (at & south) << 8 | at >> 8 & south) & !entered;
            forks |= at & at.wrapping_sub(1);
        }
        at == self.goal && forks == 0
    }

    /// The moves along `route` from the start, for the general checker.
    pub fn moves(&self, mut route: Links) -> impl Iterator<Item = Direction> + use<> {
        let mut at = self.start;
        std::iter::from_fn(move || {
            let take = |links: &mut u64, link: u64| std::mem::replace(links, *links & !link) & link != 0;
            let direction;
            (direction, at) = match () {
                () if take(&mut route.east, at) => (Direction::Right, at << 1),
                () if take(&mut route.east, at >> 1) => (Direction::Left, at >> 1),
                () if take(&mut route.south, at) => (Direction::Down, at << 8),
                () if take(&mut route.south, at >> 8) => (Direction::Up, at >> 8),
                () => return None,
            };
            Some(direction)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checker_accepts_only_a_route_of_that_length() {
        let board = Board::of(&"S.\n.D".parse().unwrap()).unwrap();
        let right_down = Links { east: 0b01, south: 0b10 };
        assert!(board.accepts(right_down, 2));
        assert!(!board.accepts(right_down, 1) && !board.accepts(right_down, 4) && !board.accepts(right_down, 66));
        assert!(!board.accepts(board.links, 2), "a fork is no route");
        assert!(!Board::of(&"SX\n.D".parse().unwrap()).unwrap().accepts(right_down, 2), "through a wall");
    }
}
