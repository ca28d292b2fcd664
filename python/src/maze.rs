//! A maze with its rules, to and from bytes: one for each cell, row by row.

use std::io;
use std::sync::Arc;

use bytemuck::Pod;
use mazewalk::{Direction, Drawing, Position, Solver};
use pyo3::prelude::*;

use crate::errors::bad_value;
use crate::job::Limits;
use crate::terms::{Cell, Terms};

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
            let open = stand_in(walls, columns, |&wall| wall == 0)?;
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
        Terms::of(&self.0)
    }

    fn goals(&self) -> Vec<Cell> {
        self.0.goals().into_iter().map(Cell::from).collect()
    }

    /// Each cost is `size` bytes: an unsigned byte, or a floating-point number.
    #[staticmethod]
    fn from_costs(py: Python<'_>, costs: &[u8], size: usize, columns: usize, terms: Terms) -> PyResult<Self> {
        let read = match size {
            1 => of_costs::<u8>,
            4 => of_costs::<f32>,
            _ => of_costs::<f64>,
        };
        py.detach(|| with_terms(read(costs, columns)?, terms))
    }

    /// Each reward is an unsigned number of 4 bytes.
    fn with_rewards(&self, rewards: &[u8]) -> PyResult<Self> {
        let mut maze = (*self.0).clone();
        maze.set_rewards(numbers(rewards)?).map_err(bad_value)?;
        Ok(maze.into())
    }

    fn has_terrain(&self) -> bool {
        self.0.has_terrain()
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

fn with_terms(maze: mazewalk::Maze, terms: Terms) -> PyResult<Maze> {
    terms.applied_to(maze).map(Maze::from).map_err(bad_value)
}

/// An open cell stands in for the ends until the terms are set.
fn stand_in<T>(cells: &[T], columns: usize, is_open: impl Fn(&T) -> bool) -> PyResult<Cell> {
    let open = cells.iter().position(is_open).ok_or_else(|| bad_value("every cell is a wall"))?;
    Ok((open / columns.max(1), open % columns.max(1)))
}

/// The machine's own numbers. Python aligns the content of `bytes` for any of them.
fn numbers<T: Pod>(bytes: &[u8]) -> PyResult<&[T]> {
    bytemuck::try_cast_slice(bytes).map_err(bad_value)
}

fn of_costs<T: Pod + Into<f64>>(costs: &[u8], columns: usize) -> PyResult<mazewalk::Maze> {
    let costs = numbers::<T>(costs)?;
    let open = stand_in(costs, columns, |&cost| cost.into() != f64::INFINITY)?;
    mazewalk::Maze::from_costs(costs, columns, open, open).map_err(bad_value)
}
