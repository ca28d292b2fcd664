//! Drawing a maze with an answer on it. Knows only the model.

use crate::model::{Maze, Region, Route};

/// A maze with an answer drawn on it.
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    maze: &'a Maze,
    route: Option<&'a Route>,
    region: Option<&'a Region>,
}

impl<'a> Drawing<'a> {
    /// The walls and the ends.
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, route: None, region: None }
    }

    /// Adds a route through the maze.
    pub fn route(self, route: &'a Route) -> Self {
        Self { route: Some(route), ..self }
    }

    /// Shades a region, such as the cells that can be reached.
    pub fn region(self, region: &'a Region) -> Self {
        Self { region: Some(region), ..self }
    }
}
