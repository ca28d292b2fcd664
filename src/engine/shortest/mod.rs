//! A shortest route: a wave over tiles, which leaps along straight corridors while it is narrow.

mod corridor;
#[cfg(test)]
pub(super) mod tests;
mod wave;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::wave::Wave;
use super::blocks::{Blocks, Thin};
use crate::budget::Budget;
use crate::cpu;
use crate::model::{Direction, Maze, Plane, Position, Stop};

/// A front in more tiles than this moves enough cells at a time without leaps.
const NARROW: usize = 8;
const SHORTEST_LEAP: usize = 16;
/// The wave looks for corridors after this many steps, and less often each time that it finds none.
const LOOK_INTERVALS: std::ops::RangeInclusive<usize> = 4..=256;

/// The moves of a shortest route, if there is any route.
pub(crate) fn moves(maze: &Maze, budget: &Budget) -> Result<Option<Vec<Direction>>, Stop> {
    let _lease = budget.reserve(wave::bytes(maze))?;
    cpu::tuned(
        #[inline(always)]
        || match Blocks::<8>::of(maze).thin_walls(maze) {
            Some(walls) => search(maze, &walls[..], budget),
            None => search(maze, (), budget),
        },
    )
}

/// The one of `goals` that the start reaches in the fewest steps; of several such, the first in reading order.
pub(crate) fn nearest(maze: &Maze, goals: &[Position], budget: &Budget) -> Result<Option<Position>, Stop> {
    fn search(maze: &Maze, thin: impl Thin, goals: &Plane, budget: &Budget) -> Result<Option<Position>, Stop> {
        let mut wave = Wave::new(maze, thin, maze.start(), budget)?;
        while wave.width() > 0 {
            if let Some(goal) = wave.front().filter(|&at| goals.get(at)).min() {
                return Ok(Some(goal));
            }
            wave.advance()?;
        }
        Ok(None)
    }
    let _lease = budget.reserve(wave::bytes(maze) + size_of_val(maze.open().words()) as u64)?;
    let mut marked = Plane::empty(maze.rows(), maze.columns());
    goals.iter().filter(|&&goal| maze.is_open(goal)).for_each(|&goal| marked.set(goal, true));
    match Blocks::<8>::of(maze).thin_walls(maze) {
        Some(walls) => search(maze, &walls[..], &marked, budget),
        None => search(maze, (), &marked, budget),
    }
}

/// A passage along a straight corridor, ordered by the distance at which it lands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Leap {
    distance: usize,
    to: Position,
    direction: Direction,
    length: usize,
}

/// The wave starts at the goal, so that tracing it back gives the moves in their order.
#[inline(always)]
fn search(maze: &Maze, thin: impl Thin, budget: &Budget) -> Result<Option<Vec<Direction>>, Stop> {
    let mut wave = Wave::new(maze, thin, maze.goal(), budget)?;
    let (mut in_flight, mut landed) = (BinaryHeap::<Reverse<Leap>>::new(), Vec::new());
    let mut lease = budget.reserve(0)?;
    let mut interval = *LOOK_INTERVALS.start();
    let mut next_look = if maze.rows().max(maze.columns()) > SHORTEST_LEAP { 0 } else { usize::MAX };
    while wave.is_free(maze.start()) {
        if wave.distance() >= next_look && wave.width() <= NARROW {
            let before = in_flight.len();
            in_flight.extend(take_off(maze, &mut wave).into_iter().map(Reverse));
            interval = if in_flight.len() > before { *LOOK_INTERVALS.start() } else { 2 * interval };
            interval = interval.min(*LOOK_INTERVALS.end());
            next_look = wave.distance() + interval;
            lease.resize((2 * (in_flight.len() + landed.len()) * size_of::<Leap>()) as u64)?;
        }
        match in_flight.peek() {
            _ if wave.width() > 0 => wave.advance()?,
            Some(Reverse(leap)) => {
                budget.check()?;
                wave.wait_until(leap.distance);
                next_look = leap.distance + interval;
            }
            None => return Ok(None),
        }
        while let Some(&Reverse(leap)) = in_flight.peek().filter(|next| next.0.distance == wave.distance()) {
            in_flight.pop();
            if wave.is_free(leap.to) {
                wave.add(leap.to);
                landed.push(leap);
            }
        }
    }
    let _route = budget.reserve(wave.distance() as u64)?;
    trace_back(maze, &wave, landed, budget).map(Some)
}

/// Sends the front's cells along the long straight corridors that they face.
///
/// The cells leapt over are walled off at both ends. That loses no shortest route: they do not hold the start, they
/// lead only to the two ends, and of those, one is reached already and the other is reached when the leap lands.
#[inline(always)]
fn take_off(maze: &Maze, wave: &mut Wave<impl Thin>) -> Vec<Leap> {
    let mut leaps = Vec::new();
    for from in wave.front().collect::<Vec<_>>() {
        for direction in Direction::ALL {
            let Some(first) = maze.neighbour(from, direction).filter(|&first| wave.is_free(first)) else { continue };
            let length = corridor::length(maze, from, direction, maze.start());
            if length >= SHORTEST_LEAP {
                let to = ahead(from, direction, length);
                wave.block(first);
                wave.block(to.moved(direction.opposite()));
                leaps.push(Leap { distance: wave.distance() + length, to, direction, length });
            }
        }
    }
    leaps
}

fn ahead(from: Position, direction: Direction, steps: usize) -> Position {
    match direction {
        Direction::Up => Position::new(from.row - steps, from.column),
        Direction::Down => Position::new(from.row + steps, from.column),
        Direction::Left => Position::new(from.row, from.column - steps),
        Direction::Right => Position::new(from.row, from.column + steps),
    }
}

/// `landed` is in the order of distance.
#[inline(always)]
fn trace_back(
    maze: &Maze,
    wave: &Wave<impl Thin>,
    mut landed: Vec<Leap>,
    budget: &Budget,
) -> Result<Vec<Direction>, Stop> {
    let mut moves = Vec::with_capacity(wave.distance());
    let (mut at, mut heading) = (maze.start(), Direction::Down);
    while let distance @ 1.. = wave.distance() - moves.len() {
        budget.check_at(distance)?;
        let leads_back =
            |direction| maze.neighbour(at, direction).is_some_and(|next| wave.was_reached_at(next, distance - 1));
        // Going straight on is the likeliest, and makes for routes with few turns.
        let step =
            if leads_back(heading) { Some(heading) } else { Direction::ALL.into_iter().find(|&way| leads_back(way)) };
        if let Some(direction) = step {
            moves.push(direction);
            (at, heading) = (at.moved(direction), direction);
        } else {
            let leap =
                std::iter::from_fn(|| landed.pop()).find(|leap| leap.to == at).expect("only a leap leaves no trace");
            heading = leap.direction.opposite();
            moves.resize(moves.len() + leap.length, heading);
            at = ahead(at, heading, leap.length);
        }
    }
    Ok(moves)
}
