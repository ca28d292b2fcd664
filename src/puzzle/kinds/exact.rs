//! Puzzles of exact steps whose solution is neither the shortest route nor the longest.
//!
//! A longer route nearly always has a short cut that is a second solution. So walls go up and come down at random, by
//! simulated annealing on the counts of routes by length, until that is not so.

use rand::Rng;

use super::kind::{Posed, grid_of};
use crate::model::{Answer, Direction, Maze, Position, Route, Stop};
use crate::practice::{Cause, GenerateError, Site, maze_around, unique};
use crate::puzzle::workshop::Draft;
use crate::solver::Solver;

const ATTEMPTS: usize = 4;
const MOST_TRIES: usize = 2000;

/// More routes than this on either side of the solution make a puzzle no better.
const ENOUGH_DECOYS: u128 = 6;

/// The faults of a maze without routes on one side, and the most that are good enough.
const NO_DECOYS: u32 = 12;
const FEW_FAULTS: u32 = 3;

pub fn make(site: &mut Site, steps: u64, solver: &Solver) -> Result<(Draft, Posed), GenerateError> {
    let (mut maze, route) = build(site, steps, solver)?;
    maze.set_steps(Some(steps));
    let grid = grid_of(&maze, [(maze.start(), 1), (maze.goal(), 2)]).expect("a puzzle has a step");
    let solution = vec![route.positions().flat_map(|at| grid.cell(at)).collect()];
    Ok((Draft { grid, solution }, Posed::Maze(maze)))
}

fn build(site: &mut Site, steps: u64, solver: &Solver) -> Result<(Maze, Route), GenerateError> {
    let cells = (site.rows * site.columns) as u64;
    if steps >= cells {
        return Err(Cause::TooFewCells { steps, cells }.into());
    }
    let mut best: Option<(u32, Maze)> = None;
    for attempt in 0..=ATTEMPTS {
        let maze = if attempt < ATTEMPTS {
            let Some(route) = snake(site, steps as usize)? else { continue };
            let mut open = site.plane_of(&route);
            unique::open_dead_ends(site, &mut open, &route)?;
            maze_around(open, &route)
        } else {
            // A route that fills most of the maze must touch itself all along.
            match unique::build(site, steps as usize, solver) {
                Ok((open, route)) => maze_around(open, &route.expect("a puzzle has a route")),
                Err(error) if best.is_none() || error.stop().is_some() => return Err(error),
                Err(_) => break,
            }
        };
        best = best.into_iter().chain(anneal(site, maze, steps, solver)?).min_by_key(|&(faults, _)| faults);
        if best.as_ref().is_some_and(|&(faults, _)| faults < NO_DECOYS) {
            break;
        }
    }
    let (_, maze) = best.expect("the last attempt begins with a puzzle");
    match solver.exact_in_brief(&maze, steps) {
        Answer::Unknown(stop) => Err(stop.into()),
        answer => Ok((maze, answer.yes().expect("it was counted"))),
    }
}

/// A random route from the corner that touches itself seldom, and never closely. So no short cut makes up for a small
/// detour.
fn snake(site: &mut Site, steps: usize) -> Result<Option<Vec<Position>>, Stop> {
    const LEAST_SHORT_CUT: usize = 10;
    let mut route = vec![Position::new(0, 0)];
    let mut used = site.plane_of(&route);
    for tick in 0..2000 * steps {
        site.budget.check_at(tick)?;
        let (head, may_touch) = (route[route.len() - 1], site.rng.random_ratio(1, 8));
        let recent = &route[route.len().saturating_sub(LEAST_SHORT_CUT)..];
        let is_clear = |at: Position| at == head || !used.get(at) || may_touch && !recent.contains(&at);
        let is_free = |&at: &Position| {
            used.contains(at) && !used.get(at) && Direction::ALL.iter().all(|&side| is_clear(at.moved(side)))
        };
        match Direction::ALL
            .iter()
            .map(|&side| head.moved(side))
            .filter(is_free)
            .max_by_key(|_| site.rng.random::<u32>())
        {
            Some(next) => {
                route.push(next);
                used.set(next, true);
            }
            None => {
                let back = 1usize << (site.rng.random::<u32>().trailing_zeros() / 2 + 1).min(8);
                route.drain(route.len().saturating_sub(back).max(1)..).for_each(|at| used.set(at, false));
            }
        }
        if route.len() > steps {
            return Ok(Some(route));
        }
    }
    Ok(None)
}

/// The maze with the fewest faults among those with one solution that it comes across.
fn anneal(site: &mut Site, mut maze: Maze, steps: u64, solver: &Solver) -> Result<Option<(u32, Maze)>, Stop> {
    let (mut faults, is_unique) = rate(&maze, steps, solver)?.expect("the maze is built around such a route");
    let mut best = is_unique.then(|| (faults, maze.clone()));
    for _ in 0..MOST_TRIES {
        if best.as_ref().is_some_and(|&(faults, _)| faults <= FEW_FAULTS) {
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
            if is_unique && best.as_ref().is_none_or(|&(fewest, _)| faults < fewest) {
                best = Some((faults, maze.clone()));
            }
        }
    }
    Ok(best)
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
