//! Drawing a maze with an answer on it. Knows only the model.

mod clues;
mod font;
mod heat;
mod overview;
mod png;
mod scene;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Write};

use crate::model::{CountsByCell, Direction, Maze, Position, Region, Route};
use crate::stamp;
use overview::Overview;
use scene::Scene;

/// Red, green and blue.
type Colour = [u8; 3];

const FLOOR: Colour = [255, 255, 255];
const WALL: Colour = [30, 41, 59];
const ROUTE: Colour = [37, 99, 235];
const REGION: Colour = [253, 224, 150];
const START: Colour = [22, 163, 60];
const GOAL: Colour = [220, 38, 38];
const VIA: Colour = [245, 158, 11];

/// A maze with an answer drawn on it. It prints as text, with arrows along the route.
///
/// ```
/// use mazewalk::{Answer, Drawing, Maze, Solver};
///
/// let maze: Maze = "S.X.\nX.X.\n...D".parse()?;
/// let Answer::Yes(route) = Solver::new().shortest(&maze) else { unreachable!() };
/// let drawing = Drawing::new(&maze).route(&route);
/// assert_eq!(drawing.to_string(), "SvX.\nXvX.\n.>>D\n");
///
/// let mut svg = Vec::new();
/// drawing.write_svg(&mut svg)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    maze: &'a Maze,
    route: Option<&'a Route>,
    region: Option<&'a Region>,
    heat: Option<&'a CountsByCell>,
    coloured: bool,
    is_for_print: bool,
}

impl<'a> Drawing<'a> {
    /// The walls, the ends, and the cells that the maze's rules name. A route of a Numbrix puzzle fills in its numbers.
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, route: None, region: None, heat: None, coloured: false, is_for_print: false }
    }

    /// Adds a route through the maze.
    pub fn route(self, route: &'a Route) -> Self {
        Self { route: Some(route), ..self }
    }

    /// Shades a region, such as the cells that can be reached.
    pub fn region(self, region: &'a Region) -> Self {
        Self { region: Some(region), ..self }
    }

    /// Colours each cell by the share of the routes that enter it, with a legend below. Only pictures show it.
    pub fn heat(self, counts: &'a CountsByCell) -> Self {
        Self { heat: Some(counts), ..self }
    }

    /// Prints with a terminal's colours and line-drawing characters instead of plain ASCII.
    pub fn coloured(self) -> Self {
        Self { coloured: true, ..self }
    }

    /// With grid lines that survive a printer, and no arrows.
    pub(crate) fn for_print(self) -> Self {
        Self { is_for_print: true, ..self }
    }

    /// The lines and the columns that the text takes up.
    pub fn text_size(&self) -> (usize, usize) {
        text::size(self)
    }

    /// Writes an SVG picture that reads back as the maze. For a maze too large for shapes, it holds the PNG picture.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        let (mut drawn, mut out) = (Vec::new(), io::BufWriter::new(out));
        match Scene::of(self) {
            Some(scene) => svg::write_scene(&scene, &mut drawn),
            None => svg::write_overview(&Overview::of(self), &mut drawn),
        }?;
        stamp::write_svg(&String::from_utf8_lossy(&drawn), self.maze, &mut out)?;
        out.flush()
    }

    /// Writes a PNG picture of at most 4200 pixels on a side that reads back as the maze, whatever its size.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        match Scene::of(self) {
            Some(scene) => png::write_scene(&scene, self.maze, &mut out),
            None => png::write_overview(&Overview::of(self), Some(self.maze), &mut out),
        }?;
        out.flush()
    }

    /// The start and the goal, as far as the rules or the route fix them. A loop has no goal.
    fn ends(&self) -> [Option<Position>; 2] {
        let (maze, route) = (self.maze, self.route.filter(|_| !self.maze.rules().is_loop()));
        let ends =
            [maze.fixed_start().or(route.map(Route::start)), maze.fixed_goal().or_else(|| route.map(Route::end))];
        ends.map(|end| end.filter(|&at| maze.open().contains(at)))
    }

    fn is_shaded(&self, at: Position) -> bool {
        self.region.is_some_and(|region| region.contains(at))
    }

    /// Each cell of the route but the last, with the move that leaves it. A route through another maze is drawn only
    /// as far as it stays within this one.
    fn moves(&self) -> impl Iterator<Item = (Position, Direction)> + '_ {
        let is_inside = |at| self.maze.open().contains(at);
        let moves = self.route.into_iter().flat_map(|route| route.positions().zip(route.moves()));
        moves.take_while(move |&(at, way)| is_inside(at) && is_inside(at.moved(way)))
    }

    /// In a maze with thin walls, whether a line stands on the left or the upper side of a cell, which may lie just
    /// beyond the last row or column. The outer wall and the sides of solid cells are lines too.
    fn has_line(&self, at: Position, side: Direction) -> bool {
        let cells = self.maze.open();
        (cells.contains(at) || cells.contains(at.moved(side))) && self.maze.neighbour(at, side).is_none()
    }
}
