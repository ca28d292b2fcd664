//! A generated puzzle.

use std::fmt;

use super::grid::Grid;
use super::kinds::{Posed, PuzzleKind, PuzzleRef};
use super::level::Level;
use super::workshop::Draft;
use crate::model::{Lines, Maze, Numberlink, Position, Route};

/// A puzzle with exactly one solution, from [`PuzzleKind::generate`].
///
/// It prints as a file that reads back with its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    kind: PuzzleKind,
    level: Option<Level>,
    grid: Grid,
    maze: Maze,
    solution: Route,
    flow: Option<(Numberlink, Lines)>,
}

impl Puzzle {
    /// The solution goes through the checker, like any other.
    pub(super) fn new(kind: PuzzleKind, level: Option<Level>, Draft { grid, solution }: Draft, posed: Posed) -> Self {
        const BUG: &str = "bug in mazewalk: a puzzle's solution breaks its rules";
        let lines = || solution.iter().map(|line| line.iter().map(|&cell| grid.position(cell)));
        let (maze, flow) = match posed {
            Posed::Maze(maze) => (maze, None),
            Posed::Numberlink(flow) => {
                let lines = flow.check(lines()).expect(BUG);
                (flow.floor().clone(), Some((flow, lines)))
            }
        };
        let solution = maze.check_positions(lines().take(1).flatten(), maze.steps()).expect(BUG);
        Self { kind, level, grid, maze, solution, flow }
    }

    /// What it asks for.
    pub fn kind(&self) -> PuzzleKind {
        self.kind
    }

    /// How hard it is, unless its kind has no levels.
    pub fn level(&self) -> Option<Level> {
        self.level
    }

    /// The maze, with the puzzle's rules. For Flow it is only the [floor](Numberlink::floor): see [`flow`](Self::flow).
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The only solution. For Flow it is only the first line.
    pub fn solution(&self) -> &Route {
        &self.solution
    }

    /// For Flow, the puzzle and its only solution.
    pub fn flow(&self) -> Option<(&Numberlink, &Lines)> {
        self.flow.as_ref().map(|(puzzle, lines)| (puzzle, lines))
    }

    /// Row by row, each cell's number, 0 for a blank, or `None` for a wall. A start that has no other number has 1, and
    /// such a goal 2.
    pub fn clues(&self) -> Vec<Vec<Option<u64>>> {
        let numbers = |row: &[Option<u16>]| row.iter().map(|clue| clue.map(u64::from)).collect();
        self.grid.clues.chunks(self.grid.columns).map(numbers).collect()
    }

    /// The neighbours that a thin wall parts.
    pub fn thin_walls(&self) -> impl ExactSizeIterator<Item = [Position; 2]> + '_ {
        self.grid.thin_walls.iter().map(|wall| wall.map(|cell| self.grid.position(cell)))
    }

    /// The task in a few sentences, for a person who sees the puzzle drawn.
    pub fn task(&self) -> String {
        let steps = self.solution.steps();
        match self.kind.entry() {
            Some(kind) => (kind.task)(self.grid.clues.iter().flatten().count()),
            None => format!(
                "Go from the disc to the target in exactly {steps} steps, over white squares. Move up, down, left or \
                 right, and enter no square twice."
            ),
        }
    }
}

impl<'a> From<&'a Puzzle> for PuzzleRef<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        puzzle.flow().map_or(Self::Maze(&puzzle.maze), |(flow, _)| Self::Numberlink(flow))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.flow() {
            Some((flow, _)) => flow.fmt(f),
            None => self.maze.fmt(f),
        }
    }
}
