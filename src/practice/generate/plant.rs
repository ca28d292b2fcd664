//! Random routes of a given length, on a site that has no walls yet.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

use super::site::Site;
use crate::model::{Direction, Plane, Position, Stop};

/// The cells of a route of `steps` steps, which must be fewer than the cells of the site.
pub fn route(site: &mut Site, steps: usize) -> Result<Vec<Position>, Stop> {
    // Pushes can box themselves in before a route fills the site. Another try is cheap only on a small one.
    for _ in 0..(20_000 / (site.rows * site.columns)).clamp(1, 50) {
        let mut route = staircase(&mut site.rng, Position::new(0, 0), Position::new(site.rows - 1, site.columns - 1));
        if steps + 1 < route.len() && site.rows.min(site.columns) > 1 {
            route.truncate(steps + 1 - steps / 4 * 2);
        }
        let route = fit(site, route, &Plane::full(site.rows, site.columns), steps)?;
        if route.len() == steps + 1 {
            return Ok(route);
        }
    }
    let mut route = through_every_cell(site)?;
    route.truncate(steps + 1);
    Ok(route)
}

/// One of the shortest ways between two cells, ignoring walls.
pub fn staircase(rng: &mut Pcg64, from: Position, to: Position) -> Vec<Position> {
    let upright = if to.row < from.row { Direction::Up } else { Direction::Down };
    let level = if to.column < from.column { Direction::Left } else { Direction::Right };
    let mut moves = vec![upright; from.row.abs_diff(to.row)];
    moves.resize(moves.len() + from.column.abs_diff(to.column), level);
    moves.shuffle(rng);
    let mut cells = vec![from];
    moves.into_iter().for_each(|direction| cells.push(cells[cells.len() - 1].moved(direction)));
    cells
}

/// Brings `route` to `steps` steps, or as near as it gets within `open`.
///
/// What is too much, and a step of the wrong parity, is cut from its end. What is missing comes from pushes:
///
/// ```text
///   . .      c-d
///        ->  | |
///   a-b      a b
/// ```
pub fn fit(site: &mut Site, mut route: Vec<Position>, open: &Plane, steps: usize) -> Result<Vec<Position>, Stop> {
    route.truncate(steps + 1);
    if (route.len() + steps).is_multiple_of(2) && route.len() > 1 {
        route.pop();
    }
    let mut used = site.plane_of(&route);
    // The route is a linked list over `route`, and a move is named by the index of the cell that it leaves.
    let mut next: Vec<usize> = (1..route.len()).chain([usize::MAX]).collect();
    let mut pushable: Vec<usize> = (0..route.len() - 1).collect();
    let mut tries = 0;
    while route.len() < steps && !pushable.is_empty() {
        site.budget.check_at(tries)?;
        tries += 1;
        // Mostly pushing the newest moves makes long arms, where an even choice would make one thick band.
        let oldest = if site.rng.random_ratio(1, 16) { 0 } else { pushable.len().saturating_sub(3) };
        let from = pushable.swap_remove(site.rng.random_range(oldest..pushable.len()));
        let (a, b) = (route[from], route[next[from]]);
        let mut sides = Direction::ALL;
        sides.shuffle(&mut site.rng);
        let is_free = |at| open.get(at) && !used.get(at);
        let mut pairs = sides.into_iter().map(|side| [a.moved(side), b.moved(side)]);
        if let Some(pair) = pairs.find(|pair| pair.iter().copied().all(is_free)) {
            let first = route.len();
            pair.iter().for_each(|&at| used.set(at, true));
            route.extend(pair);
            next.extend([first + 1, next[from]]);
            next[from] = first;
            pushable.extend([from, first + 1, first]);
        }
    }
    let order = std::iter::successors(Some(0), |&index| Some(next[index]).filter(|&index| index != usize::MAX));
    Ok(order.map(|index| route[index]).collect())
}

/// A route that fills the site: a snake, stirred by joining its end to a neighbour and reversing what lay between.
fn through_every_cell(site: &mut Site) -> Result<Vec<Position>, Stop> {
    let (columns, cells) = (site.columns, site.rows * site.columns);
    let snake = |index: usize| {
        let (row, along) = (index / columns, index % columns);
        Position::new(row, if row % 2 == 0 { along } else { columns - 1 - along })
    };
    let mut route: Vec<Position> = (0..cells).map(snake).collect();
    for _ in 0..(30 * cells).min(100_000_000 / cells) {
        site.budget.check()?;
        let neighbour = route[cells - 1].moved(*Direction::ALL.choose(&mut site.rng).expect("there are four"));
        if let Some(index) = route.iter().rposition(|&at| at == neighbour) {
            route[index + 1..].reverse();
        }
    }
    Ok(route)
}
