//! What the table knows of a kind of puzzle, and the way between a grid and the model.

use crate::budget::Halt;
use crate::model::{Direction, Maze, Numberlink, Position, Rules};
use crate::puzzle::grid::{Grid, Logic};
use crate::puzzle::level::Level;
use crate::puzzle::workshop::{Draft, Workshop};

pub struct Kind {
    pub name: &'static str,
    pub title: &'static str,
    /// The task in a few sentences, given the number of open cells.
    pub task: fn(usize) -> String,
    pub logic: Logic,
    /// A puzzle of that level or below with no needless clue, unless the attempt comes to nothing.
    pub make: fn(&mut Workshop, Level) -> Result<Option<Draft>, Halt>,
    /// The puzzle as the engines take it.
    pub pose: fn(&Draft) -> Posed,
    /// The reverse, if it is of this kind. It is no larger than a grid may be.
    pub read: fn(PuzzleRef) -> Option<Grid>,
}

pub enum Posed {
    Maze(Maze),
    Numberlink(Numberlink),
}

/// Anything that may be graded. The methods that take one also take a reference to a [`Maze`], a [`Numberlink`] or a
/// [`Puzzle`](crate::Puzzle).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum PuzzleRef<'a> {
    /// A maze with the rules of Zip, Fill, Numbrix or Hidato.
    Maze(&'a Maze),
    /// A Flow.
    Numberlink(&'a Numberlink),
}

impl<'a> From<&'a Maze> for PuzzleRef<'a> {
    fn from(maze: &'a Maze) -> Self {
        Self::Maze(maze)
    }
}

impl<'a> From<&'a Numberlink> for PuzzleRef<'a> {
    fn from(puzzle: &'a Numberlink) -> Self {
        Self::Numberlink(puzzle)
    }
}

impl<'a> PuzzleRef<'a> {
    pub(in crate::puzzle) fn floor(self) -> &'a Maze {
        match self {
            Self::Maze(maze) => maze,
            Self::Numberlink(puzzle) => puzzle.floor(),
        }
    }

    /// The maze, if nothing but its walls and its rules says where a route may go.
    pub(super) fn plain_maze(self) -> Option<&'a Maze> {
        let Self::Maze(maze) = self else { return None };
        let has_grip = maze.tiles().iter().any(|tile| tile.grip);
        (!(has_grip || maze.has_arrows() || maze.has_keys() || maze.has_several_ends())).then_some(maze)
    }
}

/// The walls of a maze with these clues, unless two of them share a cell.
pub fn grid_of(maze: &Maze, clues: impl IntoIterator<Item = (Position, u16)>) -> Option<Grid> {
    let mut grid = Grid::blank(maze.rows(), maze.columns());
    grid.clues = (0..grid.clues.len()).map(|cell| maze.is_open(grid.position(cell as u16)).then_some(0)).collect();
    let is_parted = |&[a, b]: &[u16; 2]| {
        let way = if grid.position(a).row == grid.position(b).row { Direction::Right } else { Direction::Down };
        maze.neighbour(grid.position(a), way).is_none()
    };
    grid.thin_walls = grid.links(false).into_iter().filter(is_parted).collect();
    for (at, clue) in clues {
        let cell = grid.cell(at)?;
        grid.clues[usize::from(cell)].replace(clue).filter(|&earlier| earlier == 0)?;
    }
    Some(grid)
}

/// The maze with the walls of a draft and these rules, between the ends of its first line.
pub fn maze_of(Draft { grid, solution }: &Draft, rules: Rules) -> Maze {
    let [start, goal] = [0, solution[0].len() - 1].map(|index| grid.position(solution[0][index]));
    let mut maze = Maze::from_slice(&grid.clues, grid.columns, start, goal, Option::is_none).expect("a line is open");
    for [a, b] in grid.thin_walls.iter().map(|wall| wall.map(|cell| grid.position(cell))) {
        let side = Direction::between(a, b).expect("a thin wall parts neighbours");
        maze.set_thin_wall(a, side, true).expect("both are cells");
    }
    maze.set_rules(rules).expect("clues stand on open cells");
    maze
}

/// The clues of a grid from the lowest up, each after its cell.
pub fn clues_of(grid: &Grid) -> Vec<(Position, u16)> {
    let mut clues: Vec<_> = grid.numbered().map(|(clue, cell)| (grid.position(cell), clue)).collect();
    clues.sort_by_key(|&(_, clue)| clue);
    clues
}
