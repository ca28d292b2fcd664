//! A first route between fixed ends on the grid itself: shortest ways from one cell to pass to the next, each round
//! those before it. It needs no instance, so it serves where that would take too long or not fit.

use super::shortest;
use crate::budget::Budget;
use crate::model::{Maze, Position, Route, Stop};

/// Each leg takes a wave over the maze.
const MOST_STOPS: usize = 16;

/// What the waves tell.
#[derive(Default)]
pub(crate) struct Legs {
    /// The steps of a shortest route that ignores the rules, or 0 if that is not known.
    pub least: u64,
    pub route: Option<Route>,
}

/// `None` if walls part the ends.
pub(crate) fn legs(maze: &Maze, budget: &Budget) -> Result<Option<Legs>, Stop> {
    let rules = maze.rules();
    let ends = maze.fixed_start().zip(maze.fixed_goal()).filter(|_| maze.has_four_moves() && !rules.has_all_cells());
    let Some((start, goal)) = ends else { return Ok(Some(Legs::default())) };
    let Some(moves) = shortest::moves(maze, budget)? else { return Ok(None) };
    let mut legs = Legs { least: moves.len() as u64, route: None };
    legs.route = if maze.is_plain() { Some(maze.certified(moves, None)) } else { maze.check(moves, None).ok() };
    if legs.route.is_some() || rules.via_cells().len() > MOST_STOPS || !rules.at_cells().is_empty() {
        return Ok(Some(legs));
    }

    let _planes = budget.reserve(4 * size_of_val(maze.open().words()) as u64)?;
    let mut stops: Vec<Position> = rules.via_cells().iter().copied().filter(|&at| at != start && at != goal).collect();
    let (mut open, mut head, mut moves) = (maze.open().clone(), start, Vec::new());
    stops.iter().chain([&goal]).for_each(|&at| open.set(at, at == start));
    for _ in 0..=stops.len() {
        let apart = |&index: &usize| stops[index].row.abs_diff(head.row) + stops[index].column.abs_diff(head.column);
        let next = if rules.is_in_order() { (0..stops.len()).next() } else { (0..stops.len()).min_by_key(apart) };
        let next = next.map_or(goal, |index| stops.remove(index));
        open.set(next, true);
        let part = Maze::from_planes(open.clone(), maze.thin_walls().cloned(), head, next).expect("the ends are open");
        let Some(leg) = shortest::moves(&part, budget)? else { return Ok(Some(legs)) };
        for &direction in &leg {
            open.set(head, false);
            head = head.moved(direction);
        }
        moves.extend(leg);
    }
    legs.route = maze.check(moves, None).ok();
    Ok(Some(legs))
}
