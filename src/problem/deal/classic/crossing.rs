//! The cases for the reachability problem, a family for each kind of mistake.
//!
//! A search that unmarks its cells takes exponential time where there are many loops. Large mazes with loops
//! therefore come last, and such a search gets its answers checked on all the others.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::dealer::{Dealer, Family, Plain, Run, corners, decided, maze_of};
use crate::model::{Maze, Position};
use crate::practice::Generator;
use crate::solver::Solver;

pub const FAMILIES: &[Family] = &[
    ("single", |_| vec![vec![case(square(1, |_| false))], vec![case(square(2, |_| true))]]),
    ("tiny", |dealer| [2, 3].into_iter().flat_map(|side| every_case(dealer, side)).collect()),
    ("small", |dealer| [4, 5].into_iter().flat_map(|side| dealer.runs(3, |dealer| small(dealer, side))).collect()),
    ("turn-back", |dealer| [(5, 5), (6, 9)].map(|(least, most)| turn_back(dealer, least, most)).into()),
    ("corridors", |dealer| [(6, 12), (13, 100), (100, 100)].map(|(least, most)| corridors(dealer, least, most)).into()),
    ("longest", |dealer| dealer.runs(1, longest)),
    ("open-divided", |dealer| [(6, 8), (9, 16), (100, 100)].map(|(least, most)| divided(dealer, least, most)).into()),
    ("open-mixed", |dealer| dealer.runs(4, |dealer| scattered(dealer, 1))),
    ("open-largest", |dealer| dealer.runs(4, |dealer| scattered(dealer, 100))),
];

fn case(maze: Maze) -> Plain {
    Plain::new(maze, None)
}

fn square(side: usize, is_wall: impl FnMut(Position) -> bool) -> Maze {
    maze_of((side, side), corners(side, side), is_wall)
}

/// As many cases of up to that side as make about 30,000 cells, within reason.
fn how_many(dealer: &Dealer, most: usize) -> usize {
    (15_000 / most.min(dealer.side).pow(2)).clamp(2, 50) * 2
}

fn every_case(dealer: &mut Dealer, side: usize) -> Vec<Run> {
    if side > dealer.side {
        return Vec::new();
    }
    // The first and the last cell are always open.
    let mazes =
        (0..1 << (side * side - 2)).map(|walls| square(side, |at| walls << 1 >> (at.row * side + at.column) & 1 == 1));
    dealer.all_of(mazes.map(case).collect())
}

/// Sizes are mixed, so that what a larger maze left in the arrays lies around a smaller one.
fn small(dealer: &mut Dealer, most: usize) -> Run {
    let mut run = dealer.balanced(400, |dealer, _| {
        let (side, walls) = (dealer.side_within(2, most), dealer.rng.random_range(10..60));
        Some(case(square(side, |_| dealer.percent(walls))))
    });
    for _ in 0..3 {
        run.insert(dealer.rng.random_range(0..=run.len()), case(square(1, |_| false)));
    }
    run
}

/// Mazes that need a move up or left.
fn turn_back(dealer: &mut Dealer, least: usize, most: usize) -> Run {
    dealer.balanced(60, |dealer, wanted| {
        let side = dealer.side_within(least, most);
        let maze = without_loops(dealer, side);
        let steps = decided(Solver::new().shortest(&maze))?.steps();
        (steps > 2 * (side as u64 - 1)).then(|| spoiled_unless(wanted, dealer, maze))?
    })
}

fn corridors(dealer: &mut Dealer, least: usize, most: usize) -> Run {
    dealer.balanced(how_many(dealer, most), |dealer, wanted| {
        let side = dealer.side_within(least, most);
        let maze = without_loops(dealer, side);
        spoiled_unless(wanted, dealer, maze)
    })
}

/// Snakes, whose only route takes half of the cells: too deep for a small stack, too long for a few sweeps.
fn longest(dealer: &mut Dealer) -> Run {
    dealer.balanced(16, |dealer, wanted| {
        let side = dealer.side_within(dealer.side.saturating_sub(3).max(2), 100);
        let turn = |row: usize| if row % 4 == 1 { side - 1 } else { 0 };
        let maze = square(side, |at| at.row % 2 == 1 && at.column != turn(at.row) && at.row + 1 < side);
        let maze = if dealer.percent(50) { maze.transposed() } else { maze };
        spoiled_unless(wanted, dealer, maze)
    })
}

/// An open floor and one wall across it, with or without a gap. A slanted wall stops no diagonal move, and an upright
/// one no index that wraps into the next row. The gap is often at the edge, which a wrong bound leaves out.
fn divided(dealer: &mut Dealer, least: usize, most: usize) -> Run {
    dealer.balanced(how_many(dealer, most), |dealer, wanted| {
        let side = Some(dealer.side_within(least, most)).filter(|&side| side > 2)?;
        let (slant, last) = (usize::from(dealer.percent(50)), side - 1);
        let (anywhere, far) = (dealer.rng.random_range(0..side), last * (1 + slant) - 1);
        let wall = *[1, far, far, dealer.rng.random_range(1..=far)].choose(&mut dealer.rng)?;
        let gap = *[0, last, anywhere].choose(&mut dealer.rng)?;
        let maze = square(side, |at| at.column + slant * at.row == wall && !(wanted && at.row == gap));
        Some(case(if dealer.percent(50) { maze.transposed() } else { maze }))
    })
}

/// From no walls to so many that a way through is rare.
fn scattered(dealer: &mut Dealer, least: usize) -> Run {
    dealer.balanced(how_many(dealer, 100), |dealer, _| {
        let (side, walls) = (dealer.side_within(least, 100), *[0, 10, 25, 35, 38, 42].choose(&mut dealer.rng)?);
        Some(case(square(side, |_| dealer.percent(walls))))
    })
}

fn without_loops(dealer: &mut Dealer, side: usize) -> Maze {
    let generator = Generator::new(side, side).corridors(0.0).seed(dealer.rng.random());
    generator.generate(&Solver::new()).expect("corridors fit any small square")
}

/// For a NO, walls one cell of the route: often the last, so that a search gets almost there.
fn spoiled_unless(wanted: bool, dealer: &mut Dealer, mut maze: Maze) -> Option<Plain> {
    if !wanted {
        let route: Vec<Position> = decided(Solver::new().shortest(&maze))?.positions().collect();
        let inner = route.get(1..route.len() - 1)?;
        maze.set_wall(*if dealer.percent(30) { inner.last() } else { inner.choose(&mut dealer.rng) }?, true).ok()?;
    }
    Some(case(maze))
}
