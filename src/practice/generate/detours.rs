//! Puzzles of exact steps whose solution is neither the shortest route nor the longest.
//!
//! A longer route nearly always has a short cut that is a second solution. So walls go up and come down at random, by
//! simulated annealing on the counts of routes by length, until that is not so.

use rand::Rng;

use super::error::{Cause, GenerateError};
use super::puzzle;
use super::site::{Site, maze_around};
use crate::model::{Answer, Maze, Position, Route, Stop};
use crate::solver::Solver;

const MOST_TRIES: usize = 4000;

/// More routes than this on either side of the solution make a puzzle no better.
const ENOUGH_DECOYS: u128 = 6;

/// The faults of a maze without routes on one side, and the most that are good enough.
const NO_DECOYS: u32 = 12;
const FEW_FAULTS: u32 = 3;

pub fn build(site: &mut Site, steps: u64, solver: &Solver) -> Result<(Maze, Route), GenerateError> {
    let cells = (site.rows * site.columns) as u64;
    if steps >= cells {
        return Err(Cause::TooFewCells { steps, cells }.into());
    }
    let (open, route) = puzzle::build(site, steps as usize, solver)?;
    let mut maze = maze_around(open, &route.expect("a puzzle has a route"));
    let mut faults = rate(&maze, steps, solver)?.map_or(u32::MAX, |(faults, _)| faults);
    let mut best = (faults, maze.clone());
    for _ in 0..MOST_TRIES {
        if best.0 <= FEW_FAULTS {
            break;
        }
        site.budget.check()?;
        let mut changed = maze.clone();
        let at = Position::new(site.rng.random_range(0..site.rows), site.rng.random_range(0..site.columns));
        let near = Position::new(
            (at.row + site.rng.random_range(0..3)).wrapping_sub(1),
            at.column + site.rng.random_range(0..2),
        );
        if [at, near]
            .iter()
            .take(1 + usize::from(near != at))
            .any(|&at| changed.set_wall(at, maze.is_open(at)).is_err())
        {
            continue;
        }
        // Each fault more is about half as likely to be let through.
        let tolerance = site.rng.random::<u32>().trailing_zeros();
        if let Some((new, is_unique)) =
            rate(&changed, steps, solver)?.filter(|&(new, _)| new <= faults.saturating_add(tolerance))
        {
            (maze, faults) = (changed, new);
            if is_unique && faults < best.0 {
                best = (faults, maze.clone());
            }
        }
    }
    match solver.exact_in_brief(&best.1, steps) {
        Answer::Unknown(stop) => Err(stop.into()),
        answer => Ok((best.1, answer.yes().expect("it was counted"))),
    }
}

/// The faults of a maze with a route of that many steps, and whether that is the only one.
fn rate(maze: &Maze, steps: u64, solver: &Solver) -> Result<Option<(u32, bool)>, Stop> {
    let counts = match solver.count_by_length(maze) {
        Answer::Yes(counts) => counts,
        Answer::No(_) => return Ok(None),
        Answer::Unknown(stop) => return Err(stop),
    };
    let mut routes = [0u128; 3];
    for (length, count) in counts.iter() {
        let sum = &mut routes[(length.cmp(&steps) as i8 + 1) as usize];
        *sum = sum.saturating_add(count.to_u128().unwrap_or(u128::MAX));
    }
    let [shorter, solutions, longer] = routes;
    let lack = |decoys: u128| if decoys == 0 { NO_DECOYS } else { ENOUGH_DECOYS.saturating_sub(decoys) as u32 };
    let faults = lack(shorter) + lack(longer) + 4 * solutions.saturating_sub(1).min(1000) as u32;
    Ok((solutions > 0).then_some((faults, solutions == 1)))
}
