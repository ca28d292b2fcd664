//! The depth-first search that students write, with a choice of prunings. It is here to be watched and measured.

mod survey;
#[cfg(test)]
mod tests;

use survey::Survey;

use crate::budget::{Budget, Lease};
use crate::model::{Direction, Maze, Position, Stop};

/// A test that ends a branch early. None of them can discard a route of the wanted length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// A move changes the row or the column by one, so the goal is at least their differences away.
    Distance,
    /// Every move changes that distance by one, so steps can only be spent beyond it in pairs.
    Parity,
    /// The rest of the route is no shorter than the shortest way around the walls and the cells already used.
    Reach,
    /// Each step left needs a cell of its own, which can be reached and is in no dead end.
    Room,
    /// Those cells alternate between the colours of a chessboard.
    Colours,
}

impl Pruning {
    pub fn name(self) -> &'static str {
        ["distance", "parity", "reach", "room", "colours"][self as usize]
    }
}

/// Why a branch ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    GoalTooEarly,
    OutOfSteps,
    /// The goal is cut off, which [`Pruning::Reach`] sees.
    Sealed,
    /// With the figure that fell short: a distance, or a number of cells or steps.
    Pruned(Pruning, u64),
}

/// What the search does, in order.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Enter(Direction, Position),
    Cut(Cut),
    Back,
}

#[derive(Debug)]
pub enum End {
    Found(Vec<Direction>),
    Exhausted,
    OutOfEffort,
    Stopped(Stop),
}

/// One way to write the search.
#[derive(Clone, Copy)]
pub struct Variant {
    /// In the order of [`Pruning`]. The last three build on one another.
    pub prunings: &'static [Pruning],
    pub order: [Direction; 4],
}

/// A maze, prepared for any number of searches.
pub struct Textbook<'a> {
    maze: &'a Maze,
    budget: &'a Budget,
    cells: Cells,
    _lease: Lease,
}

/// The cells by number, row after row.
struct Cells {
    /// A bit for each direction in which a move is possible.
    exits: Vec<u8>,
    used: Vec<bool>,
    columns: usize,
}

impl Cells {
    fn number(&self, at: Position) -> usize {
        at.row * self.columns + at.column
    }

    #[inline]
    fn unused_neighbour(&self, cell: usize, direction: Direction) -> Option<usize> {
        let offset = [self.columns.wrapping_neg(), self.columns, usize::MAX, 1][direction as usize];
        let next = cell.wrapping_add(offset);
        (self.exits[cell] >> direction as usize & 1 == 1 && !self.used[next]).then_some(next)
    }
}

/// A cell of the route so far, and how many moves from it have been tried.
struct Frame {
    at: Position,
    tried: usize,
}

impl<'a> Textbook<'a> {
    pub fn new(maze: &'a Maze, budget: &'a Budget) -> Result<Self, Stop> {
        let (columns, count) = (maze.columns(), maze.rows() * maze.columns());
        let lease = budget.reserve(2 * count as u64)?;
        let mut cells = Cells { exits: vec![0; count], used: vec![false; count], columns };
        for (step, at) in maze.open().positions().enumerate() {
            budget.check_at(step)?;
            let possible = Direction::ALL.into_iter().filter(|&direction| maze.neighbour(at, direction).is_some());
            cells.exits[at.row * columns + at.column] = possible.map(|direction| 1 << direction as u8).sum();
        }
        Ok(Self { maze, budget, cells, _lease: lease })
    }

    /// Searches for a route of `steps` steps. Returns the nodes, that is the calls that a recursive search would make.
    ///
    /// A node costs one of `effort`, and so does each cell that a flood visits.
    pub fn search(&mut self, variant: Variant, steps: u64, effort: u64, watch: impl FnMut(Event)) -> (u64, End) {
        let mut nodes = 0;
        let end = self.run(variant, steps, effort, &mut nodes, watch).unwrap_or_else(End::Stopped);
        self.cells.used.fill(false);
        (nodes, end)
    }

    fn run(
        &mut self,
        Variant { prunings, order }: Variant,
        steps: u64,
        effort: u64,
        nodes: &mut u64,
        mut watch: impl FnMut(Event),
    ) -> Result<End, Stop> {
        self.budget.check()?;
        let (goal, count) = (self.maze.goal(), self.cells.exits.len());
        let [distance, parity, floods] =
            [Pruning::Distance, Pruning::Parity, Pruning::Reach].map(|p| prunings.contains(&p));
        let deepest = steps.min(effort).min(count as u64) + 1;
        let _lease = self.budget.reserve(deepest * size_of::<Frame>() as u64)?;
        let mut route: Vec<Frame> = Vec::with_capacity(deepest as usize);
        let mut survey = floods.then(|| Survey::new(count, self.budget)).transpose()?;
        let mut at = self.maze.start();
        loop {
            self.budget.check_at(*nodes as usize)?;
            if *nodes + survey.as_ref().map_or(0, Survey::visits) >= effort {
                return Ok(End::OutOfEffort);
            }
            *nodes += 1;
            let left = steps - route.len() as u64;
            let apart = (at.row.abs_diff(goal.row) + at.column.abs_diff(goal.column)) as u64;
            let cut = match &mut survey {
                _ if apart == 0 && left == 0 => {
                    return Ok(End::Found(route.iter().map(|frame| order[frame.tried - 1]).collect()));
                }
                _ if apart == 0 => Some(Cut::GoalTooEarly),
                _ if left == 0 => Some(Cut::OutOfSteps),
                _ if distance && apart > left => Some(Cut::Pruned(Pruning::Distance, apart)),
                _ if parity && apart % 2 != left % 2 => Some(Cut::Pruned(Pruning::Parity, apart)),
                Some(survey) => survey.cut(&self.cells, at, goal, left, prunings)?,
                None => None,
            };
            cut.into_iter().for_each(|cut| watch(Event::Cut(cut)));
            route.push(Frame { at, tried: if cut.is_some() { order.len() } else { 0 } });
            let cell = self.cells.number(at);
            self.cells.used[cell] = true;

            at = loop {
                let Some(frame) = route.last_mut() else { return Ok(End::Exhausted) };
                let cell = self.cells.number(frame.at);
                if let Some(&direction) = order.get(frame.tried) {
                    frame.tried += 1;
                    if self.cells.unused_neighbour(cell, direction).is_some() {
                        watch(Event::Enter(direction, frame.at.moved(direction)));
                        break frame.at.moved(direction);
                    }
                } else {
                    self.cells.used[cell] = false;
                    route.pop();
                    watch(Event::Back);
                }
            };
        }
    }
}
