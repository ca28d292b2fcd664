//! The states of walks, and the moves between them: the one successor function.

use super::bags::{Bag, Bags};
use super::places::Places;
use super::task::{Measure, Task};
use crate::model::{Position, Stop};

/// All that matters to how a walk can go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// A cell, or the number of a place.
    pub node: u32,
    pub bag: u32,
    /// The steps, as far as the [`Clock`] tells them apart.
    pub time: u32,
    pub broken: u32,
}

/// Counts steps up to a horizon, and from there on goes round a period.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub horizon: u32,
    pub period: u32,
}

pub(super) struct Space<'a> {
    pub task: &'a Task<'a>,
    /// The nodes, unless they are the cells.
    pub places: Option<&'a Places>,
    pub clock: Clock,
    bags: Bags,
    /// The steps after which a walk must be on some cell, ascending, with that cell.
    timed: Vec<(u32, u32)>,
}

impl<'a> Space<'a> {
    pub fn new(task: &'a Task<'a>, places: Option<&'a Places>) -> Self {
        // Memory ends a search long before it has come that far.
        let within_clock = |steps: u64| steps.min(u64::from(u32::MAX - 4)) as u32;
        let at_cells = task.maze.rules().at_cells().iter();
        let mut timed: Vec<_> = at_cells.map(|&(at, steps)| (within_clock(steps), task.cell(at))).collect();
        timed.sort_unstable();
        let clock = Clock { horizon: timed.last().map_or(0, |&(steps, _)| steps + 1), period: 1 };
        Self { task, places, clock, bags: Bags::default(), timed }
    }

    pub fn bag(&self, state: State) -> &Bag {
        self.bags.get(state.bag)
    }

    pub fn bytes(&self) -> u64 {
        self.bags.bytes()
    }

    /// Whether a walk in that state keeps all rules but that on its goal.
    pub fn is_complete(&self, state: State) -> bool {
        self.bag(state).missing == 0 && self.timed.last().is_none_or(|&(steps, _)| state.time >= steps)
    }

    /// Whether a walk may end in that state.
    pub fn is_final(&self, state: State) -> bool {
        self.is_complete(state)
            && match self.places {
                Some(places) => state.node == places.end(),
                None if self.task.remembers_start() => state.node == self.bag(state).origin(),
                None => self.task.is_goal(state.node),
            }
    }

    /// Shows the states in which walks begin, with what it costs to get there.
    pub fn begin(&mut self, mut visit: impl FnMut(&Self, State, f64) -> Result<(), Stop>) -> Result<(), Stop> {
        let task = self.task;
        let legs = self.places.into_iter().flat_map(|places| places.legs(places.end()));
        let cells = self.places.is_none().then(|| task.starts()).into_iter().flatten();
        for (node, cost) in legs.chain(cells.map(|cell| (cell, 0.0))) {
            let mut state = State { node, bag: self.bags.empty(task, node), ..State::default() };
            if let Some(cell) = self.cell(node) {
                // A walk may start on a door, since it does not enter it.
                let is_locked = self.door(cell).is_some() && !task.is_start(cell);
                if is_locked || !self.is_on_time(0, cell) {
                    continue;
                }
                state.bag = self.pick_up(state.bag, cell);
            }
            visit(self, state, cost)?;
        }
        Ok(())
    }

    /// Replaces `moves` by the states that follow, each with the cost of the move or the leg.
    pub fn follow(&mut self, state: State, moves: &mut Vec<(State, f64)>) {
        moves.clear();
        let (task, maze, keys) = (self.task, self.task.maze, self.bag(state).keys());
        if let Some(places) = self.places {
            for (node, cost) in places.legs(state.node).take_while(|_| state.node != places.end()) {
                match self.cell(node) {
                    Some(cell) if self.door(cell).is_some_and(|opening| opening & keys == 0) => {}
                    Some(cell) => moves.push((State { node, bag: self.pick_up(state.bag, cell), ..state }, cost)),
                    None if self.is_complete(state) => moves.push((State { node, ..state }, cost)),
                    None => {}
                }
            }
            return;
        }
        let (from, Clock { horizon, period }) = (task.position(state.node), self.clock);
        let time = if state.time + 1 < horizon + period { state.time + 1 } else { horizon };
        for (mut to, mut cost) in maze.moves_into_walls(from) {
            let broken = state.broken + u32::from(!maze.is_open(to));
            let is_locked = maze.tile(to).and_then(|tile| tile.door).is_some_and(|opening| opening & keys == 0);
            if is_locked || u64::from(broken) > maze.rules().walls_to_break().unwrap_or(0) {
                continue;
            }
            let mut bag = self.enter(state.bag, to);
            for next in task.slide(from, to) {
                (to, cost, bag) = (next, cost + maze.cost(next), self.enter(bag, next));
            }
            let node = task.cell(to);
            if self.is_on_time(time, node) {
                moves
                    .push((State { node, bag, time, broken }, if task.measure == Measure::Steps { 1.0 } else { cost }));
            }
        }
    }

    /// That of a node, unless it is the end of the walk.
    fn cell(&self, node: u32) -> Option<u32> {
        self.places.map_or(Some(node), |places| places.cells.get(node as usize).copied())
    }

    fn door(&self, cell: u32) -> Option<u64> {
        self.task.maze.tile(self.task.position(cell))?.door
    }

    fn is_on_time(&self, time: u32, cell: u32) -> bool {
        let due = &self.timed[self.timed.partition_point(|&(steps, _)| steps < time)..];
        due.iter().take_while(|&&(steps, _)| steps == time).all(|&(_, wanted)| wanted == cell)
    }

    fn pick_up(&mut self, bag: u32, cell: u32) -> u32 {
        self.enter(bag, self.task.position(cell))
    }

    fn enter(&mut self, bag: u32, at: Position) -> u32 {
        self.bags.after(self.task, bag, self.task.cell(at), self.task.maze.tile(at).map_or(0, |tile| tile.key))
    }
}
