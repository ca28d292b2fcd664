//! The plain search that people write, with the slips that they make in it.
//!
//! It is held only against itself without the slip, so the rules that it does not know cancel out.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::model::{Direction, Maze, MoveSet, Offset, Position};

#[derive(Clone, Copy, PartialEq)]
pub enum Frontier {
    /// The nearest state comes next.
    Best,
    /// Breadth first, whatever the costs.
    Queue,
    Stack,
}

#[derive(Clone, Copy)]
pub struct Slip {
    pub frontier: Frontier,
    /// A cell counts as seen whatever keys were held there, or walls broken.
    pub forgets_state: bool,
    /// The index of a move of the move set.
    pub lacks_move: Option<usize>,
}

impl Slip {
    pub const NONE: Self = Self { frontier: Frontier::Best, forgets_state: false, lacks_move: None };
}

#[derive(Clone, Copy)]
struct State {
    at: Position,
    keys: u64,
    broken: u64,
    steps: u64,
    distance: f64,
}

/// Whether the slip changes the distance, or without `tells_distance` whether there is a route. It must do so with the
/// moves tried in either order, as the order in a program is not known.
pub fn misleads(maze: &Maze, slip: Slip, by_cost: bool, tells_distance: bool) -> bool {
    let rules = maze.rules();
    let is_harmless = slip.lacks_move.is_some_and(|index| index >= rules.moves().offsets().count())
        || slip.frontier == Frontier::Queue && !by_cost
        || slip.forgets_state && !maze.has_keys() && rules.walls_to_break().is_none();
    if is_harmless {
        return false;
    }
    let outcome = |slip, is_reversed| {
        search(maze, slip, by_cost, is_reversed)
            .map(|distance| if tells_distance { (distance * 1e6).round() } else { 0.0 })
    };
    let right = outcome(Slip::NONE, false);
    [false, true].into_iter().all(|is_reversed| outcome(slip, is_reversed) != right)
}

fn search(maze: &Maze, slip: Slip, by_cost: bool, is_reversed: bool) -> Option<f64> {
    let (rules, key) = (maze.rules(), |at| maze.tile(at).map_or(0, |tile| tile.key));
    let all_keys = if rules.has_all_keys() { maze.open_cells().fold(0, |keys, at| keys | key(at)) } else { 0 };
    let lacking = slip.lacks_move.and_then(|index| rules.moves().offsets().nth(index));
    let mark = |state: &State| if slip.forgets_state { (state.at, 0, 0) } else { (state.at, state.keys, state.broken) };
    let first = |at| State { at, keys: key(at), broken: 0, steps: 0, distance: 0.0 };
    let mut waiting: VecDeque<State> = maze.starts().into_iter().map(first).collect();
    // By cost, a state is settled when it is taken; otherwise, as usual, when it is first met.
    let settles_late = by_cost && slip.frontier == Frontier::Best;
    let mut seen: FxHashSet<_> = waiting.iter().filter(|_| !settles_late).map(mark).collect();
    loop {
        let nearest =
            || (0..waiting.len()).min_by(|&one, &other| waiting[one].distance.total_cmp(&waiting[other].distance));
        let index = match slip.frontier {
            Frontier::Stack => waiting.len().checked_sub(1)?,
            _ if settles_late => nearest()?,
            _ => 0,
        };
        let state = waiting.remove(index)?;
        if settles_late && !seen.insert(mark(&state)) {
            continue;
        } else if maze.may_end_on(state.at) && state.keys & all_keys == all_keys {
            return Some(state.distance).filter(|_| rules.most_steps().is_none_or(|most| state.steps <= most));
        }
        let mut moves = moves(maze, state.at, lacking);
        if is_reversed {
            moves.reverse();
        }
        for (at, cost) in moves {
            let (broken, distance) = (state.broken + u64::from(!maze.is_open(at)), if by_cost { cost } else { 1.0 });
            let next = State {
                at,
                keys: state.keys | key(at),
                broken,
                steps: state.steps + 1,
                distance: state.distance + distance,
            };
            let is_shut = maze.tile(at).and_then(|tile| tile.door).is_some_and(|keys| keys & state.keys == 0);
            // To break more walls than a straight way has serves nothing.
            let most_broken = rules.walls_to_break().unwrap_or(0).min((maze.rows() + maze.columns()) as u64);
            if broken <= most_broken && !is_shut && (settles_late || seen.insert(mark(&next))) {
                waiting.push_back(next);
            }
        }
    }
}

/// Where each move ends, and what it costs.
fn moves(maze: &Maze, from: Position, lacking: Option<Offset>) -> Vec<(Position, f64)> {
    let firsts = maze.moves_into_walls(from).filter(|&(to, _)| lacking.is_none_or(|offset| from.shifted(offset) != to));
    if maze.rules().moves() != MoveSet::SLIDE {
        return firsts.collect();
    }
    let slid = |(mut at, mut cost): (Position, f64)| {
        let way = Direction::between(from, at).filter(|_| maze.is_open(at))?;
        while let Some(next) = maze.neighbour(at, way).filter(|_| !maze.tile(at).is_some_and(|tile| tile.grip)) {
            (at, cost) = (next, cost + maze.cost(next));
        }
        Some((at, cost))
    };
    firsts.filter_map(slid).collect()
}
