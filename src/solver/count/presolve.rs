//! From a maze to the cells that the wanted routes can use, or to a quick proof that there are none.

use crate::budget::{Budget, if_affordable};
use crate::engine::count::Meter;
use crate::engine::{flood, shortest};
use crate::graph::{Chain, NONE, Subinstance};
use crate::model::{Answer, Maze, Plane, Position, Proof, Stop, ThinWalls};
use crate::solver::first_checks::refute_length;
use crate::solver::ruled;

/// In a larger maze, a reason for a no is not worth more work than a count within a window.
const MOST_CELLS_EXPLAINED: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lengths {
    /// All routes, in one count.
    Together,
    /// All routes, in a count for each length.
    Apart,
    /// The routes of this many steps.
    Only(u64),
}

impl Lengths {
    pub fn of(steps: Option<u64>) -> Self {
        steps.map_or(Self::Together, Self::Only)
    }

    pub fn only(self) -> Option<u64> {
        if let Self::Only(steps) = self { Some(steps) } else { None }
    }
}

/// Some routes of a maze, to be counted.
pub(super) struct Question<'a> {
    pub maze: &'a Maze,
    pub whole: Subinstance,
    pub lengths: Lengths,
    /// The steps of every route, if they all enter every cell. Lengths are then not told apart.
    pub common_steps: Option<u64>,
    pub modulus: Option<u64>,
}

impl<'a> Question<'a> {
    /// The answer, where `work` gives `None` if there is no such route.
    pub fn ask<T>(
        maze: &'a Maze,
        lengths: Lengths,
        modulus: Option<u64>,
        budget: &Budget,
        work: impl FnOnce(Self) -> Result<Option<T>, Stop>,
    ) -> Answer<T> {
        Answer::unless_stopped(|| {
            // Planning can take seconds, and shows as work of which nothing is done yet.
            Meter::new(budget).reached(0.0)?;
            if let Some(proof) = refutation(maze, lengths.only(), budget)? {
                return Ok(Answer::No(proof.into()));
            }
            let found = Self::new(maze, lengths, modulus, budget)?.map(work).transpose()?.flatten();
            let exhausted = lengths.only().map_or(Proof::NoRoute, |steps| Proof::Exhausted { steps });
            Ok(found.map_or(Answer::No(exhausted.into()), Answer::Yes))
        })
    }

    /// `None` if it turns out that there is no such route.
    pub fn new(maze: &'a Maze, lengths: Lengths, modulus: Option<u64>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(mut whole) = compile(maze, lengths.only(), budget)? else { return Ok(None) };
        if let Some(&(cell, 0)) = whole.timed.first() {
            if ![cell, NONE].contains(&whole.graph.start) {
                return Ok(None);
            }
            whole.graph.start = whole.timed.remove(0).0;
        }
        let is_too_long = |whole: &Subinstance| lengths.only().is_some_and(|steps| steps > whole.most_steps());
        if is_too_long(&whole) || whole.timed.iter().any(|&(cell, _)| cell == whole.graph.start) {
            return Ok(None);
        }
        if whole.required.iter().all(|&is_required| is_required) {
            let common_steps = Some(whole.most_steps());
            let question = Self { maze, whole, lengths: Lengths::Together, common_steps, modulus };
            return Ok(lengths.only().is_none_or(|steps| Some(steps) == common_steps).then_some(question));
        }
        let whole = match lengths {
            Lengths::Only(steps) if whole.is_loop && (steps < 4 || steps % 2 == 1) => None,
            Lengths::Only(steps) => within_reach(whole, steps as u32, budget)?.filter(|near| !is_too_long(near)),
            Lengths::Together | Lengths::Apart => Some(whole),
        };
        Ok(whole.map(|whole| Self { maze, whole, lengths, common_steps: None, modulus }))
    }

    /// The steps of every route that is asked for, if they have the same.
    pub fn steps(&self) -> Option<u64> {
        self.lengths.only().or(self.common_steps)
    }

    pub fn position(&self, cell: u32) -> Position {
        let [row, column] = self.whole.graph.places[cell as usize];
        Position::new(row as usize, column as usize)
    }
}

/// A proof that needs no counting.
fn refutation(maze: &Maze, steps: Option<u64>, budget: &Budget) -> Result<Option<Proof>, Stop> {
    if !maze.rules().is_empty() {
        if steps.is_some() && !maze.rules().has_all_cells() && maze.open().count() > MOST_CELLS_EXPLAINED {
            return Ok(None);
        }
        return Ok(if_affordable(ruled::refutation(maze, steps, budget))?.flatten());
    }
    let Some(steps) = steps else {
        return Ok((!flood::reaches_goal(maze, budget)?).then_some(Proof::Unreachable));
    };
    let Some(moves) = shortest::moves(maze, budget)? else { return Ok(Some(Proof::Unreachable)) };
    Ok(refute_length(maze, moves.len() as u64, steps))
}

/// The instance of the maze, or of the rectangle in it that routes of those `steps` cannot leave.
fn compile(maze: &Maze, steps: Option<u64>, budget: &Budget) -> Result<Option<Subinstance>, Stop> {
    let all = [[0, maze.rows() - 1], [0, maze.columns() - 1]];
    let window = steps.filter(|_| !maze.rules().has_all_cells()).map_or(Some(all), |steps| window(maze, steps));
    let Some([[top, bottom], [left, right]]) = window else { return Ok(None) };
    let (rows, columns) = (bottom + 1 - top, right + 1 - left);
    if 2 * (rows * columns) as u64 > (maze.rows() * maze.columns()) as u64 {
        return Subinstance::of(maze, budget);
    }

    let _planes = budget.reserve(24 * (rows * columns.div_ceil(64)) as u64)?;
    let crop = |plane: &Plane| plane.cropped(top..bottom + 1, left..right + 1);
    let thin = maze.thin_walls().map(|thin| ThinWalls { east: crop(&thin.east), south: crop(&thin.south) });
    let moved = |at: Position| Position::new(at.row - top, at.column - left);
    let anchor = anchors(maze).next().expect("only a cell that every route has can bound the window");
    let [start, goal] = [maze.fixed_start(), maze.fixed_goal()].map(|end| moved(end.unwrap_or(anchor)));
    let mut near = Maze::from_planes(crop(maze.open()), thin, start, goal).expect("the window holds the ends");
    near.set_rules(maze.rules().moved(moved)).expect("the window holds the cells of the rules");
    let Some(mut whole) = Subinstance::of(&near, budget)? else { return Ok(None) };
    whole.graph.places.iter_mut().for_each(|place| *place = [place[0] + top as u32, place[1] + left as u32]);
    Ok(Some(whole))
}

/// The cells that the ends and the rules name.
fn anchors(maze: &Maze) -> impl Iterator<Item = Position> {
    maze.fixed_start().into_iter().chain(maze.fixed_goal()).chain(maze.rules().named_cells())
}

/// The first and the last row and column that a route of those steps can reach, unless it cannot have all its anchors.
fn window(maze: &Maze, steps: u64) -> Option<[[usize; 2]; 2]> {
    let mut window = [[0, maze.rows() - 1], [0, maze.columns() - 1]];
    let mut narrow = |one: Position, other: Position, margin: u64| {
        let margin = margin.min(Maze::MAX_SIDE as u64) as usize;
        for ([low, high], [one, other]) in window.iter_mut().zip([[one.row, other.row], [one.column, other.column]]) {
            (*low, *high) = (one.min(other).saturating_sub(margin).max(*low), (one.max(other) + margin).min(*high));
        }
    };
    anchors(maze).for_each(|at| narrow(at, at, if maze.rules().is_loop() { steps / 2 } else { steps }));
    if let (Some(start), Some(goal)) = (maze.fixed_start(), maze.fixed_goal()) {
        let direct = start.row.abs_diff(goal.row) + start.column.abs_diff(goal.column);
        // Each step away from the rectangle of the ends takes another to come back.
        narrow(start, goal, steps.checked_sub(direct as u64).filter(|spare| spare % 2 == 0)? / 2);
    }
    let [[top, bottom], [left, right]] = window;
    anchors(maze).all(|at| (top..=bottom).contains(&at.row) && (left..=right).contains(&at.column)).then_some(window)
}

/// Only the cells that are near enough to the ends, or to a required cell, for a route of those steps.
fn within_reach(whole: Subinstance, steps: u32, budget: &Budget) -> Result<Option<Subinstance>, Stop> {
    let (graph, [start, goal]) = (&whole.graph, whole.ends());
    let _distances = budget.reserve(8 * graph.cells() as u64)?;
    if start == NONE || goal == NONE {
        let Some(anchor) = Some(start.min(goal)).filter(|&end| end != NONE).or(whole.required_cells().next()) else {
            return Ok(Some(whole));
        };
        let (distances, radius) = (graph.distances(anchor, budget)?, if whole.is_loop { steps / 2 } else { steps });
        return restricted(&whole, |cell| distances[cell] <= radius, budget);
    }
    let (from_start, from_goal) = (graph.distances(start, budget)?, graph.distances(goal, budget)?);
    let is_near = |cell: usize| from_start[cell].saturating_add(from_goal[cell]) <= steps;
    let Some(near) = restricted(&whole, is_near, budget)? else { return Ok(None) };
    let Some(chain) = Chain::find(&near.graph.next, near.graph.start, near.graph.goal, budget)? else {
        return Ok(None);
    };
    restricted(&near, |cell| chain.block_of[cell] != NONE, budget)
}

/// Only the cells to `keep`, unless a required one is not among them.
fn restricted(whole: &Subinstance, keep: impl Fn(usize) -> bool, budget: &Budget) -> Result<Option<Subinstance>, Stop> {
    if !whole.required_cells().all(|cell| keep(cell as usize)) {
        return Ok(None);
    }
    let _scratch = budget.reserve(8 * whole.graph.cells() as u64)?;
    let cells: Vec<u32> = (0..whole.graph.cells() as u32).filter(|&cell| keep(cell as usize)).collect();
    whole.induced(&cells, whole.ends(), &mut vec![0; whole.graph.cells()], budget).map(Some)
}
