//! A shortest route: a wave over tiles, which leaps along straight corridors while it is narrow.

mod leap;
mod staircase;
#[cfg(test)]
pub(super) mod tests;
mod wave;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::leap::{Leap, SHORTEST_LEAP, ahead, take_off};
use self::wave::Wave;
use super::grain::{Layout, best_layout, transposed};
use super::tiling::{Thin, Tiling};
use crate::budget::Budget;
use crate::cpu;
use crate::model::{Direction, Maze, Plane, Position, Stop};

/// From this size on, a route without detours is looked for first.
const LARGE_WORDS: usize = 1 << 12;
/// A front of more parts than this is not searched for leaps.
const NARROW: usize = 32;
/// The wave looks for corridors after this many steps, and less often each time that it finds none.
const LOOK_INTERVALS: std::ops::RangeInclusive<usize> = 4..=256;

/// The moves of a shortest route, if there is any route.
pub(crate) fn moves(maze: &Maze, budget: &Budget) -> Result<Option<Vec<Direction>>, Stop> {
    if maze.open().words().len() >= LARGE_WORDS
        && maze.thin_walls().is_none()
        && let Some(moves) = staircase::moves(maze, budget)?
    {
        return Ok(Some(moves));
    } else if best_layout(maze) != Layout::Columns {
        return moves_unturned(maze, budget);
    }
    let (turned, _lease) = transposed(maze, budget)?;
    let mut moves = moves_unturned(&turned, budget)?;
    // Up and left trade places, as do down and right.
    moves.iter_mut().flatten().for_each(|way| *way = Direction::ALL[*way as usize ^ 2]);
    Ok(moves)
}

fn moves_unturned(maze: &Maze, budget: &Budget) -> Result<Option<Vec<Direction>>, Stop> {
    let _lease = budget.reserve(wave::bytes(maze))?;
    cpu::tuned(
        #[inline(always)]
        || match Tiling::<8>::of(maze).thin_walls(maze) {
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
            wave.advance(0, maze.start())?;
        }
        Ok(None)
    }
    let _lease = budget.reserve(wave::bytes(maze) + size_of_val(maze.open().words()) as u64)?;
    let mut marked = Plane::empty(maze.rows(), maze.columns());
    goals.iter().filter(|&&goal| maze.is_open(goal)).for_each(|&goal| marked.set(goal, true));
    match Tiling::<8>::of(maze).thin_walls(maze) {
        Some(walls) => search(maze, &walls[..], &marked, budget),
        None => search(maze, (), &marked, budget),
    }
}

#[inline(always)]
fn search(maze: &Maze, thin: impl Thin, budget: &Budget) -> Result<Option<Vec<Direction>>, Stop> {
    let mut wave = Wave::new(maze, thin, maze.start(), budget)?;
    let (mut in_flight, mut landed) = (BinaryHeap::<Reverse<Leap>>::new(), Vec::new());
    let mut lease = budget.reserve(0)?;
    let mut interval = *LOOK_INTERVALS.start();
    let mut next_look = if maze.rows().max(maze.columns()) > SHORTEST_LEAP { 0 } else { usize::MAX };
    while wave.is_free(maze.goal()) {
        if wave.distance() >= next_look {
            let before = in_flight.len();
            if wave.width() <= NARROW {
                in_flight.extend(take_off(maze, &mut wave).into_iter().map(Reverse));
            }
            interval = if in_flight.len() > before { *LOOK_INTERVALS.start() } else { 2 * interval };
            interval = interval.min(*LOOK_INTERVALS.end());
            next_look = wave.distance() + interval;
            lease.resize((2 * (in_flight.len() + landed.len()) * size_of::<Leap>()) as u64)?;
        }
        match in_flight.peek() {
            landing if wave.width() > 0 => {
                wave.advance(landing.map_or(next_look, |leap| next_look.min(leap.0.distance)), maze.goal())?
            }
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
    trace_back(maze, &wave, landed).map(Some)
}

/// `landed` is in the order of distance.
#[inline(always)]
fn trace_back(maze: &Maze, wave: &Wave<impl Thin>, mut landed: Vec<Leap>) -> Result<Vec<Direction>, Stop> {
    let (mut moves, mut at) = (Vec::with_capacity(wave.distance()), maze.goal());
    loop {
        at = wave.trace(at, wave.distance() - moves.len(), &mut moves)?;
        if moves.len() == wave.distance() {
            moves.reverse();
            return Ok(moves);
        }
        let leap = std::iter::from_fn(|| landed.pop()).find(|leap| leap.to == at).expect("only a leap leaves no trace");
        moves.resize(moves.len() + leap.length, leap.direction);
        at = ahead(at, leap.direction.opposite(), leap.length);
    }
}
