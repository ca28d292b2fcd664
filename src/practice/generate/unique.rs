//! Mazes with exactly one route of the wanted length.
//!
//! A route grows for as long as it stays the only way through all of its own cells. Wherever it touches itself there
//! is a short cut, and so a route of another length. Then more cells open where they add no second solution.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::error::{Cause, GenerateError};
use super::forced::Deduction;
use super::plant;
use super::site::{Layout, Site, maze_around};
use crate::model::{Answer, Direction, Maze, Plane, Position, Stop};
use crate::solver::Solver;

/// Each change to the route is proven anew, so the work grows with the square of the steps.
const MOST_STEPS: usize = 5000;

/// The cells of routes that may be looked at before giving up.
const EFFORT: usize = 150_000_000;

/// Up to these steps, counting the routes is cheap enough to do for each cell that might open.
const MOST_STEPS_COUNTED: usize = 100;

pub fn build(site: &mut Site, steps: usize, solver: &Solver) -> Result<Layout, GenerateError> {
    if steps > MOST_STEPS {
        return Err(Cause::PuzzleTooLong { steps, most: MOST_STEPS }.into());
    }
    if site.rows.min(site.columns) == 1 || steps == 0 {
        return Err(Cause::OnlyOneRoute.into());
    }
    let mut deduction = Deduction::new(site.rows, site.columns);
    let (mut effort, mut reached) = (EFFORT, 0);
    for attempt in 0..300 {
        let route = first_route(site, steps, attempt < 20);
        let route = grow(site, route, steps, &mut deduction, &mut effort)?;
        if route.len() == steps + 1 {
            let mut maze = maze_around(site.plane_of(&route), &route);
            if steps <= MOST_STEPS_COUNTED {
                open_decoys(site, &mut maze, &route, solver)?;
            }
            if has_other_lengths(site, &maze, steps as u64, solver)? {
                let mut open = maze.open().clone();
                open_dead_ends(site, &mut open, &route)?;
                return Ok((open, Some(route)));
            }
        } else {
            reached = reached.max(route.len().saturating_sub(1));
        }
        if effort == 0 {
            break;
        }
    }
    Err(Cause::NoPuzzle { steps, reached }.into())
}

/// A shortest route of the right parity, short enough to leave many steps for touching itself.
fn first_route(site: &mut Site, steps: usize, from_corner: bool) -> Vec<Position> {
    let mut ends = [Position::new(0, 0), site.far_corner()];
    if !from_corner {
        ends = ends.map(|_| Position::new(site.rng.random_range(0..site.rows), site.rng.random_range(0..site.columns)));
    }
    let mut route = plant::staircase(&mut site.rng, ends[0], ends[1]);
    route.truncate(steps / 2 + 2);
    if (route.len() + steps).is_multiple_of(2) {
        route.pop();
    }
    route
}

/// Changes `route` at random towards `steps` steps, keeping only the changes after which it is still forced.
fn grow(
    site: &mut Site,
    mut route: Vec<Position>,
    steps: usize,
    deduction: &mut Deduction,
    effort: &mut usize,
) -> Result<Vec<Position>, Stop> {
    let (mut longest, mut idle) = (route.clone(), 0);
    let mut used = site.plane_of(&route);
    while (2..=steps).contains(&route.len()) && idle < 400 * route.len() && *effort > 0 {
        idle += 1;
        let index = site.rng.random_range(0..route.len() - 1);
        let side = *Direction::ALL.choose(&mut site.rng).expect("there are four");
        // Taking steps back lets a route out of a shape in which it cannot grow.
        let may_shorten = idle > 8 * route.len() && route.len() + 2 >= longest.len();
        let (dropped, added) = match route[index..] {
            [a, _, _, d, ..] if may_shorten && Direction::between(a, d) == Some(side) => (2, vec![]),
            [a, b, c, ..] if a.moved(side) != b && Direction::between(b, c) == Some(side) => (1, vec![a.moved(side)]),
            [a, b, ..] => (0, vec![a.moved(side), b.moved(side)]),
            _ => continue,
        };
        if !added.iter().all(|&at| used.contains(at) && !used.get(at)) {
            continue;
        }
        site.budget.check()?;
        *effort = effort.saturating_sub(route.len());
        let changed = [&route[..=index], &added, &route[index + 1 + dropped..]].concat();
        if deduction.is_forced(&changed) {
            route[index + 1..][..dropped].iter().for_each(|&at| used.set(at, false));
            added.iter().for_each(|&at| used.set(at, true));
            route = changed;
            if route.len() > longest.len() {
                (longest, idle) = (route.clone(), 0);
            }
        }
    }
    Ok(longest)
}

/// Opens cells near the route that make new routes, none of them as long as it.
fn open_decoys(site: &mut Site, maze: &mut Maze, route: &[Position], solver: &Solver) -> Result<(), Stop> {
    let mut near: Vec<Position> = route.iter().copied().flat_map(around).collect();
    near.extend(near.clone().into_iter().flat_map(around));
    near.retain(|&at| maze.open().contains(at) && !maze.is_open(at));
    near.sort_unstable();
    near.dedup();
    near.shuffle(&mut site.rng);
    for at in near {
        let mut opened = maze.clone();
        if opened.set_wall(at, false).is_ok() && has_one_route(site, &opened, route.len() as u64 - 1, solver)? {
            *maze = opened;
        }
    }
    Ok(())
}

fn has_one_route(site: &Site, maze: &Maze, steps: u64, solver: &Solver) -> Result<bool, Stop> {
    site.budget.check()?;
    match solver.count(maze, Some(steps)) {
        Answer::Unknown(stop) => Err(stop),
        answer => Ok(answer.yes() == Some(1.into())),
    }
}

fn has_other_lengths(site: &Site, maze: &Maze, steps: u64, solver: &Solver) -> Result<bool, Stop> {
    site.budget.check()?;
    let found = |answer: Answer| match answer {
        Answer::Unknown(stop) => Err(stop),
        answer => Ok(answer.yes().is_some_and(|route| route.steps() != steps)),
    };
    Ok(found(solver.shortest(maze))? || found(solver.exact_in_brief(maze, steps + 2))?)
}

/// Fills the rest with corridors. A cell that opens next to only one open cell is a dead end, and changes no route.
pub fn open_dead_ends(site: &mut Site, open: &mut Plane, route: &[Position]) -> Result<(), Stop> {
    let mut candidates: Vec<Position> = route.iter().copied().flat_map(around).collect();
    for step in 0.. {
        site.budget.check_at(step)?;
        if candidates.is_empty() {
            break;
        }
        let at = candidates.swap_remove(site.rng.random_range(0..candidates.len()));
        if open.contains(at) && !open.get(at) && around(at).into_iter().filter(|&next| open.get(next)).count() == 1 {
            open.set(at, true);
            candidates.extend(around(at));
        }
    }
    Ok(())
}

fn around(at: Position) -> [Position; 4] {
    Direction::ALL.map(|side| at.moved(side))
}
