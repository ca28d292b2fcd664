//! A maze with its rules, to and from bytes: one for each cell, row by row.

use std::io;
use std::sync::Arc;

use mazewalk::{Direction, Drawing, Position, Rules, Solver};
use pyo3::prelude::*;

use crate::errors::bad_value;
use crate::job::Limits;

pub type Cell = (usize, usize);

/// The start and the goal unless they are free, all cells, via, in order, at, and loop.
type Terms = (Option<Cell>, Option<Cell>, bool, Vec<Cell>, bool, Vec<(Cell, u64)>, bool);

#[pyclass(frozen, eq, module = "mazewalk._native")]
#[derive(PartialEq)]
pub struct Maze(pub Arc<mazewalk::Maze>);

impl From<mazewalk::Maze> for Maze {
    fn from(maze: mazewalk::Maze) -> Self {
        Self(Arc::new(maze))
    }
}

#[pymethods]
impl Maze {
    /// `right` has a column less than `walls`, and `below` a row less. Either may be empty.
    #[new]
    fn new(py: Python<'_>, walls: &[u8], columns: usize, right: &[u8], below: &[u8], terms: Terms) -> PyResult<Self> {
        py.detach(|| {
            // An open cell stands in for the ends until the terms are set.
            let open = walls.iter().position(|&wall| wall == 0).ok_or_else(|| bad_value("every cell is a wall"))?;
            let open = (open / columns.max(1), open % columns.max(1));
            let mut maze =
                mazewalk::Maze::from_slice(walls, columns, open, open, |&wall| wall != 0).map_err(bad_value)?;
            for (thin, width, side) in [(right, columns - 1, Direction::Right), (below, columns, Direction::Down)] {
                for (index, _) in thin.iter().enumerate().filter(|&(_, &wall)| wall != 0) {
                    maze.set_thin_wall(Position::new(index / width, index % width), side, true).map_err(bad_value)?;
                }
            }
            with_terms(maze, terms)
        })
    }

    fn with_terms(&self, terms: Terms) -> PyResult<Self> {
        with_terms((*self.0).clone(), terms)
    }

    fn terms(&self) -> Terms {
        let (maze, rules) = (&self.0, self.0.rules());
        (
            maze.fixed_start().map(Cell::from),
            maze.fixed_goal().map(Cell::from),
            rules.has_all_cells(),
            rules.via_cells().iter().map(|&cell| cell.into()).collect(),
            rules.is_in_order(),
            rules.at_cells().iter().map(|&(cell, steps)| (cell.into(), steps)).collect(),
            rules.is_loop(),
        )
    }

    fn steps(&self) -> Option<u64> {
        self.0.steps()
    }

    fn with_steps(&self, steps: Option<u64>) -> Self {
        let mut maze = (*self.0).clone();
        maze.set_steps(steps);
        maze.into()
    }

    fn shape(&self) -> Cell {
        (self.0.rows(), self.0.columns())
    }

    fn walls(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| flags(self.shape(), |at| !self.0.is_open(at)))
    }

    /// Those that stand between two open cells.
    fn thin_walls(&self, py: Python<'_>, below: bool) -> Vec<u8> {
        let (down, right) = (usize::from(below), usize::from(!below));
        let (maze, side) = (&self.0, if below { Direction::Down } else { Direction::Right });
        let is_wall = |at: Position| {
            let next = Position::new(at.row() + down, at.column() + right);
            maze.is_open(at) && maze.is_open(next) && maze.neighbour(at, side).is_none()
        };
        py.detach(|| flags((maze.rows() - down, maze.columns() - right), is_wall))
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, &Limits::default(), |_, maze| maze.to_string())
    }

    fn picture(&self, py: Python<'_>, png: bool) -> PyResult<Vec<u8>> {
        self.draw(py, None, png)
    }
}

impl Maze {
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        question: impl Fn(&Solver, &mazewalk::Maze) -> T + Send + Sync + 'static,
    ) -> PyResult<T> {
        let maze = self.0.clone();
        limits.run(py, maze.rows() * maze.columns(), move |solver| question(solver, &maze))
    }

    pub fn draw(&self, py: Python<'_>, route: Option<mazewalk::Route>, png: bool) -> PyResult<Vec<u8>> {
        let maze = self.0.clone();
        let draw = move |_: &Solver| -> io::Result<_> {
            let (drawing, mut bytes) = (route.iter().fold(Drawing::new(&maze), Drawing::route), Vec::new());
            if png { drawing.write_png(&mut bytes) } else { drawing.write_svg(&mut bytes) }?;
            Ok(bytes)
        };
        Ok(Limits::default().run(py, usize::MAX, draw)??)
    }
}

pub fn flags((rows, columns): Cell, is_set: impl Fn(Position) -> bool) -> Vec<u8> {
    let mut flags = Vec::with_capacity(rows * columns);
    for row in 0..rows {
        flags.extend((0..columns).map(|column| u8::from(is_set(Position::new(row, column)))));
    }
    flags
}

/// Whether a rule holds, and the method that adds it.
type Switch = (bool, fn(Rules) -> Rules);

fn with_rule(rules: Rules, (holds, rule): Switch) -> Rules {
    if holds { rule(rules) } else { rules }
}

fn with_terms(mut maze: mazewalk::Maze, terms: Terms) -> PyResult<Maze> {
    let (start, goal, all_cells, via, in_order, at, is_loop) = terms;
    let switches: [Switch; 5] = [
        (all_cells, Rules::all_cells),
        (in_order, Rules::in_order),
        (is_loop, Rules::closed_loop),
        (start.is_none(), Rules::free_start),
        (goal.is_none() && !is_loop, Rules::free_goal),
    ];
    let rules = switches.into_iter().fold(Rules::new(), with_rule);
    let rules = via.into_iter().fold(rules, |rules, cell| rules.via(cell.into()));
    let rules = at.into_iter().fold(rules, |rules, (cell, steps)| rules.at(cell.into(), steps));
    let ends = (start.map_or(maze.start(), Position::from), goal.map_or(maze.goal(), Position::from));
    maze.set_ends(ends.0, ends.1).and_then(|()| maze.set_rules(rules)).map_err(bad_value)?;
    Ok(maze.into())
}
