//! Mazes, routes and faults as the page holds them. A cell is `row * columns + column`.

use std::error::Error;

use mazewalk::{Direction, Maze, Position, ReadError, Route, Rules};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// Why a call cannot be met.
pub type Refused = Box<dyn Error>;

const MAX_SIDE: usize = 512;

const WALL: u8 = 1;
const THIN_WALLS: [(u8, Direction); 2] = [(2, Direction::Right), (4, Direction::Down)];

pub fn cell(maze: &Maze, at: Position) -> usize {
    at.row() * maze.columns() + at.column()
}

fn position(columns: usize, cell: usize) -> Position {
    Position::new(cell / columns, cell % columns)
}

/// Every cell, wall or not, in order.
pub fn positions(maze: &Maze) -> impl Iterator<Item = Position> {
    (0..maze.rows() * maze.columns()).map(|cell| position(maze.columns(), cell))
}

#[derive(Serialize, Deserialize)]
pub struct PageMaze {
    rows: usize,
    columns: usize,
    cells: ByteBuf,
    start: usize,
    goal: usize,
    rules: PageRules,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageRules {
    all_cells: bool,
    via: Vec<usize>,
    in_order: bool,
    at: Vec<(usize, u64)>,
    free_start: bool,
    free_goal: bool,
    #[serde(rename = "loop")]
    closed_loop: bool,
}

impl PageMaze {
    /// Refuses a maze that is too large for the page.
    pub fn of(maze: &Maze) -> Result<Self, Refused> {
        let (rows, columns, rules) = (maze.rows(), maze.columns(), maze.rules());
        if rows.max(columns) > MAX_SIDE {
            let limit = format!("the largest here is {MAX_SIDE}x{MAX_SIDE}; the command line takes larger ones");
            return Err(format!("the maze is {rows}x{columns}, and {limit}").into());
        }
        let bits = |at: Position| {
            let beyond = [Position::new(at.row(), at.column() + 1), Position::new(at.row() + 1, at.column())];
            let thin = THIN_WALLS.into_iter().zip(beyond);
            let standing = thin.filter(|&((_, side), next)| maze.is_open(next) && maze.neighbour(at, side).is_none());
            if maze.is_open(at) { standing.map(|((bit, _), _)| bit).sum() } else { WALL }
        };
        let rules = PageRules {
            all_cells: rules.has_all_cells(),
            via: rules.via_cells().iter().map(|&at| cell(maze, at)).collect(),
            in_order: rules.is_in_order(),
            at: rules.at_cells().iter().map(|&(at, steps)| (cell(maze, at), steps)).collect(),
            free_start: rules.has_free_start(),
            free_goal: rules.has_free_goal(),
            closed_loop: rules.is_loop(),
        };
        let cells = ByteBuf::from(positions(maze).map(bits).collect::<Vec<u8>>());
        Ok(Self { rows, columns, cells, start: cell(maze, maze.start()), goal: cell(maze, maze.goal()), rules })
    }

    /// Unlike a [`Maze`], the page's may have a wall on an end.
    pub fn add_wall(&mut self, at: Position) {
        self.cells[at.row() * self.columns + at.column()] = WALL;
    }

    pub fn to_maze(&self) -> Result<Maze, Refused> {
        let Self { rows, columns, cells, rules: given, .. } = self;
        let at = |cell| position(*columns, cell);
        // A `Maze` has both ends on open cells, also those that its rules leave free.
        let any_open = cells.iter().position(|bits| bits & WALL == 0);
        let end = |cell, is_free| if is_free { any_open.map(at).ok_or("every cell is a wall") } else { Ok(at(cell)) };
        let (start, goal) = (end(self.start, given.free_start)?, end(self.goal, given.free_goal || given.closed_loop)?);
        let mut maze =
            Maze::from_fn(*rows, *columns, start, goal, |at| cells[at.row() * columns + at.column()] & WALL != 0)?;
        for (cell, bits) in cells.iter().enumerate().filter(|&(_, &bits)| bits > WALL) {
            for (_, side) in THIN_WALLS.into_iter().filter(|(bit, _)| bits & bit != 0) {
                maze.set_thin_wall(at(cell), side, true)?;
            }
        }

        let flags = [
            (given.all_cells, Rules::all_cells as fn(Rules) -> Rules),
            (given.in_order, Rules::in_order),
            (given.free_start, Rules::free_start),
            (given.free_goal, Rules::free_goal),
            (given.closed_loop, Rules::closed_loop),
        ];
        let rules =
            flags.into_iter().fold(Rules::new(), |rules, (is_set, add)| if is_set { add(rules) } else { rules });
        let rules = given.via.iter().fold(rules, |rules, &cell| rules.via(at(cell)));
        maze.set_rules(given.at.iter().fold(rules, |rules, &(cell, steps)| rules.at(at(cell), steps)))?;
        Ok(maze)
    }
}

#[derive(Serialize, Deserialize)]
pub struct PageRoute {
    start: usize,
    moves: String,
}

impl PageRoute {
    pub fn of(maze: &Maze, route: &Route) -> Self {
        Self { start: cell(maze, route.start()), moves: route.to_string() }
    }

    pub fn to_route(&self, maze: &Maze) -> Result<Route, Refused> {
        let moves = Direction::read_all(self.moves.as_bytes())?;
        Ok(maze.check_from(position(maze.columns(), self.start), moves, None).map_err(|reason| reason.to_string())?)
    }
}

#[derive(Serialize)]
pub struct Fault {
    message: String,
    excerpt: Option<(String, String)>,
}

impl Fault {
    pub fn of(error: &ReadError) -> Self {
        let excerpt = error.excerpt().map(|(line, offset)| (line[..offset].to_owned(), line[offset..].to_owned()));
        Self { message: error.to_string(), excerpt }
    }
}
