//! Cells, routes and faults as the page holds them. A cell is `row * columns + column`.

use std::error::Error;

use js_sys::{Float64Array, Uint32Array};
use mazewalk::{Maze, Position, ReadError, Route};
use serde::{Deserialize, Serialize};

/// Why a call cannot be met.
pub type Refused = Box<dyn Error>;

/// Typed arrays cross to the page whole, and not a number at a time.
#[derive(Serialize, Deserialize)]
pub struct Reals(#[serde(with = "serde_wasm_bindgen::preserve")] pub Float64Array);

#[derive(Serialize, Deserialize)]
pub struct Wholes(#[serde(with = "serde_wasm_bindgen::preserve")] pub Uint32Array);

impl FromIterator<f64> for Reals {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        Self(Vec::from_iter(numbers)[..].into())
    }
}

impl FromIterator<u32> for Wholes {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> Self {
        Self(Vec::from_iter(numbers)[..].into())
    }
}

pub fn cell(maze: &Maze, at: Position) -> usize {
    at.row() * maze.columns() + at.column()
}

pub fn cells(maze: &Maze, positions: &[Position]) -> Vec<usize> {
    positions.iter().map(|&at| cell(maze, at)).collect()
}

pub fn position(columns: usize, cell: usize) -> Position {
    Position::new(cell / columns, cell % columns)
}

/// Every cell, wall or not, in order.
pub fn positions(maze: &Maze) -> impl Iterator<Item = Position> {
    (0..maze.rows() * maze.columns()).map(|cell| position(maze.columns(), cell))
}

#[derive(Serialize, Deserialize)]
pub struct PageRoute {
    stops: Wholes,
    moves: String,
    cost: f64,
    reward: u64,
}

impl PageRoute {
    pub fn of(maze: &Maze, route: &Route) -> Self {
        let stops = route.positions().map(|at| cell(maze, at) as u32).collect();
        let moves = if route.has_moves() { route.to_string() } else { String::new() };
        Self { stops, moves, cost: route.cost(), reward: route.reward() }
    }

    pub fn to_route(&self, maze: &Maze) -> Result<Route, Refused> {
        let stops = self.stops.0.to_vec().into_iter().map(|cell| position(maze.columns(), cell as usize));
        Ok(maze.check_positions(stops, None)?)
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
