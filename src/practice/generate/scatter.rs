//! Walls scattered at random.

use std::collections::VecDeque;

use rand::Rng;

use super::error::{Cause, GenerateError};
use super::plant;
use super::site::{Layout, Site};
use crate::model::{Direction, Plane, Position, Stop};

pub fn build(site: &mut Site, share: Option<f64>, steps: Option<usize>) -> Result<Layout, GenerateError> {
    let cells = site.rows * site.columns;
    let needed = steps.map_or(site.rows + site.columns - 1, |steps| steps + 1);
    let walls =
        share.map_or((cells / 4).min((cells - needed) * 3 / 4), |share| (share * cells as f64).round() as usize);
    if walls + needed > cells {
        return Err(Cause::TooManyWalls { walls, route: needed, cells }.into());
    }
    let mut open = Plane::full(site.rows, site.columns);
    if let Some(steps) = steps {
        let route = plant::route(site, steps)?;
        add_walls(site, &mut open, walls, &route)?;
        return Ok((open, Some(route)));
    }

    // Keeping a way free from the outset would make every maze easy to cross. So the walls fall where they may, and
    // only the fewest that block the way move elsewhere.
    let (start, goal) = (Position::new(0, 0), site.far_corner());
    add_walls(site, &mut open, walls, &[start, goal][..cells.min(2)])?;
    let mut way = through_fewest_walls(site, &open)?;
    if walls + way.len() > cells {
        way = plant::staircase(&mut site.rng, start, goal);
    }
    let moved = way.iter().filter(|&&at| !open.get(at)).count();
    way.iter().for_each(|&at| open.set(at, true));
    add_walls(site, &mut open, moved, &way)?;
    Ok((open, None))
}

/// Closes exactly `walls` of the open cells that are not `spared`, each choice of them being as likely as any other.
fn add_walls(site: &mut Site, open: &mut Plane, mut walls: usize, spared: &[Position]) -> Result<(), Stop> {
    let mut candidates = open.clone();
    spared.iter().for_each(|&at| candidates.set(at, false));
    let mut left = candidates.count() as usize;
    for at in candidates.positions() {
        site.budget.check_at(left)?;
        if walls == 0 {
            break;
        }
        if site.rng.random_range(0..left) < walls {
            open.set(at, false);
            walls -= 1;
        }
        left -= 1;
    }
    Ok(())
}

/// The cells of a way between the corners that crosses as few walls as any: it floods, and then breaks one more wall.
fn through_fewest_walls(site: &Site, open: &Plane) -> Result<Vec<Position>, Stop> {
    let (start, goal) = (Position::new(0, 0), site.far_corner());
    let index = |at: Position| at.row * site.columns + at.column;
    let mut way_back = vec![None; site.rows * site.columns];
    let (mut flooded, mut walls) = (VecDeque::from([0u32]), VecDeque::new());
    for step in 0.. {
        site.budget.check_at(step)?;
        if flooded.is_empty() {
            std::mem::swap(&mut flooded, &mut walls);
        }
        let cell = flooded.pop_front().expect("with every wall broken the goal is reached") as usize;
        let at = Position::new(cell / site.columns, cell % site.columns);
        if at == goal {
            break;
        }
        for direction in Direction::ALL {
            let next = at.moved(direction);
            if open.contains(next) && next != start && way_back[index(next)].is_none() {
                way_back[index(next)] = Some(direction.opposite());
                if open.get(next) { &mut flooded } else { &mut walls }.push_back(index(next) as u32);
            }
        }
    }
    Ok(std::iter::successors(Some(goal), |&at| way_back[index(at)].map(|back| at.moved(back))).collect())
}
