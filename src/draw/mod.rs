//! Drawing a maze with an answer on it. Knows only the model.

mod clues;
mod font;
mod heat;
mod overview;
mod pairs;
mod png;
mod scene;
mod shape;
mod svg;
mod terrain;
#[cfg(test)]
mod tests;
mod text;
mod trail;

use std::fmt::Display;
use std::io::{self, Write};

use crate::model::{
    CountsByCell, Direction, Distances, Illustration, Lines, Maze, MoveSet, Numberlink, Position, Region, Route,
};
use crate::stamp;
use heat::Heat;
use overview::Overview;
use pairs::Pairs;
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
/// A wall that the route enters.
const BROKEN: Colour = [248, 170, 160];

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
    illustration: Option<&'a Illustration>,
    heat: Option<Heat<'a>>,
    pairs: Option<Pairs<'a>>,
    coloured: bool,
    is_for_print: bool,
}

impl<'a> Drawing<'a> {
    /// The walls, the terrain, the ends, and the cells that the maze's rules name. A route of a Numbrix puzzle fills in its numbers.
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            maze,
            route: None,
            region: None,
            illustration: None,
            heat: None,
            pairs: None,
            coloured: false,
            is_for_print: false,
        }
    }

    /// The walls and the labels of a Numberlink or a Flow.
    pub fn numberlink(puzzle: &'a Numberlink) -> Self {
        Self { pairs: Some(Pairs { puzzle, lines: None }), ..Self::new(puzzle.floor()) }
    }

    /// Adds a solution to the drawing of a [`numberlink`](Self::numberlink).
    pub fn lines(self, lines: &'a Lines) -> Self {
        Self { pairs: self.pairs.map(|pairs| Pairs { lines: Some(lines), ..pairs }), ..self }
    }

    /// Adds a route through the maze.
    pub fn route(self, route: &'a Route) -> Self {
        Self { route: Some(route), ..self }
    }

    /// Shades a region, such as the cells that can be reached.
    pub fn region(self, region: &'a Region) -> Self {
        Self { region: Some(region), ..self }
    }

    /// Highlights the reason for a no, with the counts of two colours below. Only pictures of up to 128 cells a side show it.
    pub fn illustration(self, illustration: &'a Illustration) -> Self {
        Self { illustration: Some(illustration), ..self }
    }

    /// Colours each cell by the share of the routes that enter it, with a legend below. Only pictures show it.
    pub fn heat(self, counts: &'a CountsByCell) -> Self {
        Self { heat: Some(Heat::Counts(counts)), ..self }
    }

    /// Colours each cell by its distance, with a legend below, and leaves out the goal. Only pictures show it.
    pub fn distances(self, distances: &'a Distances) -> Self {
        Self { heat: Some(Heat::Distances(distances)), ..self }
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
        self.pairs.map_or_else(|| text::size(self), Pairs::text_size)
    }

    /// Writes an SVG picture that reads back as the maze. For a maze too large for shapes, it holds the PNG picture.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        let (mut drawn, mut out) = (Vec::new(), io::BufWriter::new(out));
        match Scene::of(self) {
            Some(scene) => svg::write_scene(&scene, &mut drawn),
            None => svg::write_overview(&Overview::of(self), &mut drawn),
        }?;
        stamp::write_svg(&String::from_utf8_lossy(&drawn), self.saved(), &mut out)?;
        out.flush()
    }

    /// Writes a PNG picture of at most 4200 pixels on a side that reads back as the maze, whatever its size.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        match Scene::of(self) {
            Some(scene) => png::write_scene(&scene, self.saved(), &mut out),
            None => png::write_overview(&Overview::of(self), Some(self.maze), &mut out),
        }?;
        out.flush()
    }

    /// What a picture reads back as.
    fn saved(&self) -> &dyn Display {
        self.pairs.map_or(self.maze as &dyn Display, |pairs| pairs.puzzle)
    }

    /// The starts and the goals, row by row, as far as the maze or the route fixes them. A loop has no goal.
    fn ends(&self) -> [Vec<Position>; 2] {
        let (maze, route) = (self.maze, self.route.filter(|_| !self.maze.rules().is_loop()));
        let goals = if matches!(self.heat, Some(Heat::Distances(_))) { &[] } else { maze.given_goals() };
        [(maze.given_starts(), route.map(Route::start)), (goals, route.map(Route::end))].map(|(given, own)| {
            given.iter().copied().chain(own.filter(|&at| given.is_empty() && maze.open().contains(at))).collect()
        })
    }

    fn is_shaded(&self, at: Position) -> bool {
        self.region.is_some_and(|region| region.contains(at))
    }

    /// The route's start, and where each move ends. A route through another maze is drawn only as far as it stays
    /// within this one.
    fn stops(&self) -> impl Iterator<Item = Position> + Clone + '_ {
        self.route.into_iter().flat_map(Route::positions).take_while(|&at| self.maze.open().contains(at))
    }

    /// Each cell that the route leaves, with the next that it enters. A slide enters every cell on its way.
    fn steps(&self) -> impl Iterator<Item = (Position, Position)> + '_ {
        let (mut stops, slides) = (self.stops().peekable(), self.maze.rules().moves() == MoveSet::SLIDE);
        let mut at = stops.next();
        std::iter::from_fn(move || {
            let (from, &stop) = (at?, stops.peek()?);
            let (down, right) = from.offset_to(stop);
            let to = if slides { from.shifted((down.signum(), right.signum())) } else { stop };
            stops.next_if_eq(&to);
            at = Some(to);
            Some((from, to))
        })
    }

    /// In a maze with thin walls, whether a line stands on the left or the upper side of a cell, which may lie just
    /// beyond the last row or column. The outer wall and the sides of solid cells are lines too.
    fn has_line(&self, at: Position, side: Direction) -> bool {
        let cells = self.maze.open();
        (cells.contains(at) || cells.contains(at.moved(side))) && self.maze.neighbour(at, side).is_none()
    }
}
