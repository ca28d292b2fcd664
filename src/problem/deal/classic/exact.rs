//! The cases for the exact-steps problem, a family for each kind of mistake.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::dealer::{Dealer, Family, Plain, Purpose, Run, corners, distance, flipped, maze_of};
use crate::budget::Limits;
use crate::model::{Direction, Maze, Plane, Position};
use crate::practice::textbook::{End, Pruning, Textbook, Variant};

/// The most steps in the statement of HDU 1010.
const MOST_STEPS: u64 = 49;

/// The nodes that the textbook search may need for one input, so that it takes well under a second in any language.
const AFFORDABLE: u64 = 120_000;

/// The nodes that a heavy input costs a search without the distance pruning: some seconds in C. With it, a tenth.
const HEAVY: u64 = 400_000_000;

const BOTH: &[Pruning] = &[Pruning::Distance, Pruning::Parity];

pub const FAMILIES: &[Family] = &[
    ("single", single),
    ("tiny", |dealer| [(2, 2), (2, 3), (3, 2)].into_iter().flat_map(|size| every_case(dealer, size)).collect()),
    ("small", |dealer| {
        [3, 4].into_iter().flat_map(|side| dealer.runs(3, |dealer| mixed(dealer, 400, 2, side))).collect()
    }),
    ("gaps", |dealer| [4, 8].map(|side| gaps(dealer, side)).into()),
    ("turn-back", |dealer| [4, 8].map(|side| turn_back(dealer, side)).into()),
    ("sealed", |dealer| dealer.runs(1, sealed)),
    ("every-cell", |dealer| [4, 8].map(|side| every_cell(dealer, side)).into()),
    ("mixed", |dealer| dealer.runs(4, |dealer| mixed(dealer, 200, 2, 8))),
    ("largest", |dealer| dealer.runs(4, |dealer| mixed(dealer, 100, dealer.side, 8))),
    ("longest", longest),
    ("slow-without-distance", |dealer| dealer.runs(1, slow_without_distance)),
    ("slow-without-parity", |dealer| dealer.runs(1, slow_without_parity)),
    ("heavy", heavy),
];

/// Mistakes in reading and printing show on anything, so they are best shown on one smallest case.
fn single(_: &mut Dealer) -> Vec<Run> {
    let case = |steps| Plain::new(maze_of((2, 2), corners(2, 2), |_| false), Some(steps));
    vec![vec![case(2)], vec![case(1)]]
}

fn every_case(dealer: &mut Dealer, (rows, columns): (usize, usize)) -> Vec<Run> {
    if rows.max(columns) > dealer.side {
        return Vec::new();
    }
    let cells: Vec<Position> = Plane::full(rows, columns).positions().collect();
    let bit = |at: Position| 1 << (at.row * columns + at.column);
    let mut cases = Vec::new();
    for ends in cells.iter().flat_map(|&start| cells.iter().map(move |&goal| [start, goal])) {
        for walls in
            (0..1 << cells.len()).filter(|walls| ends[0] != ends[1] && walls & (bit(ends[0]) | bit(ends[1])) == 0)
        {
            let maze = maze_of((rows, columns), ends, |at| walls & bit(at) != 0);
            cases.extend((1..=cells.len() as u64).map(|steps| Plain::new(maze.clone(), Some(steps))));
        }
    }
    dealer.all_of(cases)
}

/// Any maze, with the steps at or just past an edge of what it allows.
fn mixed(dealer: &mut Dealer, count: usize, least: usize, most: usize) -> Run {
    affordable(dealer, count, |dealer, wanted| {
        let maze = random_maze(dealer, least, most, 45)?;
        let (lengths, open) = (lengths(&maze), maze.open().count());
        let apart = distance(maze.start(), maze.goal());
        let (shortest, longest) = (*lengths.first().unwrap_or(&apart), *lengths.last().unwrap_or(&apart));
        let most_steps = MOST_STEPS.max(open + 1);
        let steps = if wanted {
            [shortest, longest, *lengths.choose(&mut dealer.rng)?][dealer.rng.random_range(0..3)]
        } else {
            let near = [shortest - 1, shortest.saturating_sub(2), shortest + 1, longest - 1, longest + 1, longest + 2];
            let far = [apart, open - 1, open, most_steps - 1, most_steps, dealer.rng.random_range(1..=most_steps)];
            *[near, far].as_flattened().choose(&mut dealer.rng)?
        };
        Some((maze, steps))
    })
}

/// Mazes that have a shorter and a longer route than some length of the right parity, and none of that length.
fn gaps(dealer: &mut Dealer, most: usize) -> Run {
    affordable(dealer, 60, |dealer, wanted| {
        let maze = random_maze(dealer, 3, most, 30)?;
        let above_gap = lengths(&maze).windows(2).find(|pair| pair[1] - pair[0] > 2)?[1];
        Some((maze, if wanted { above_gap } else { above_gap - 2 }))
    })
}

/// Mazes in which every route moves away from the goal at some point.
fn turn_back(dealer: &mut Dealer, most: usize) -> Run {
    affordable(dealer, 100, |dealer, wanted| {
        let maze = random_maze(dealer, 2, most, 50)?;
        let apart = distance(maze.start(), maze.goal());
        let shortest = lengths(&maze).first().copied().filter(|&shortest| shortest > apart)?;
        Some((maze, if wanted { shortest } else { *[apart, shortest - 2].choose(&mut dealer.rng)? }))
    })
}

/// One end walled in, or left with a single way out.
fn sealed(dealer: &mut Dealer) -> Run {
    affordable(dealer, 100, |dealer, wanted| {
        let mut maze = random_maze(dealer, 2, 8, 25)?;
        let steps = *lengths(&maze).choose(&mut dealer.rng)?;
        let end = if dealer.percent(70) { maze.goal() } else { maze.start() };
        let mut around: Vec<_> = Direction::ALL.into_iter().filter_map(|side| maze.neighbour(end, side)).collect();
        around.shuffle(&mut dealer.rng);
        around.into_iter().skip(wanted.into()).try_for_each(|at| maze.set_wall(at, true)).ok()?;
        Some((maze, steps))
    })
}

/// Steps that need every open cell, where a count of the walls that is off by one goes wrong.
fn every_cell(dealer: &mut Dealer, most: usize) -> Run {
    affordable(dealer, 40, |dealer, _| {
        let maze = random_maze(dealer, most.min(5) - 2, most, 30)?;
        let steps = maze.open().count() - 1;
        (steps % 2 == distance(maze.start(), maze.goal()) % 2).then_some((maze, steps))
    })
}

/// The longest routes that the limits allow. Even the cheapest are dear, so each has an input of its own.
fn longest(dealer: &mut Dealer) -> Vec<Run> {
    let side = dealer.side;
    let mut deal = |spare: u64| {
        let steps = ((side * side) as u64).saturating_sub(1 + spare);
        dealer.balanced(2, |dealer, wanted| {
            let ends = [dealer.cell(side, side), Position::new(0, 0)];
            let walls: Vec<_> = (0..spare).map(|_| dealer.cell(side, side)).collect();
            let maze = turned(dealer, maze_of((side, side), ends, |at| walls.contains(&at)));
            let case = Plain::new(maze, Some(steps));
            let fits = ends[0] != ends[1] && steps > 0 && case.answer == wanted;
            (fits && worst_nodes(&case, 2 * AFFORDABLE + 10_000).is_some()).then_some(case)
        })
    };
    [5, 3, 2, 0].map(&mut deal).into()
}

/// The goal is walled into a corner, so that the whole tree is searched whatever the order of the moves. The distance
/// pruning cuts its last levels, which hold most of the nodes.
fn needing_distance(dealer: &mut Dealer) -> Vec<(Plain, u64)> {
    let side = dealer.side;
    (0..600)
        .filter_map(|_| {
            let (ends, wall) = ([dealer.cell(side, side), Position::new(0, 0)], dealer.rng.random_range(1..=3));
            let maze = maze_of((side, side), ends, |at| distance(at, ends[1]) == wall || dealer.percent(2));
            let apart = Some(distance(ends[0], ends[1])).filter(|&apart| apart > wall)?;
            let case = Plain::new(maze, Some(12 + apart % 2));
            let count = |prunings| nodes(&case, Variant { prunings, order: Direction::ALL }, 100_000);
            let without = count(&[Pruning::Parity]).filter(|&nodes| nodes > 12_000)?;
            (without >= 11 * count(BOTH)?).then_some((case, without))
        })
        .collect()
}

/// As much of that as a judge's tests hold. It is for stress tests only: as a file it would take megabytes.
fn heavy(dealer: &mut Dealer) -> Vec<Run> {
    let shapes = if dealer.purpose == Purpose::Stress { needing_distance(dealer) } else { Vec::new() };
    let (mut run, mut nodes) = (Run::new(), 0);
    while let Some((case, cost)) = shapes.choose(&mut dealer.rng).filter(|_| nodes < HEAVY) {
        run.push(Plain { maze: turned(dealer, case.maze.clone()), ..*case });
        nodes += cost;
    }
    vec![run]
}

fn slow_without_distance(dealer: &mut Dealer) -> Run {
    let shapes = needing_distance(dealer);
    let copies = if dealer.purpose == Purpose::Stress { 60 } else { 8000 };
    let slow = (0..copies).filter_map(|_| {
        let (Plain { maze, steps, .. }, _) = shapes.choose(&mut dealer.rng)?;
        Some(Plain::new(turned(dealer, maze.clone()), *steps))
    });
    let slow = slow.collect();
    with_easy_yeses(dealer, slow)
}

/// Open mazes and long routes of the wrong parity, yet short enough to pass a count of the cells. A goal in a corner
/// ends the fewest branches.
fn slow_without_parity(dealer: &mut Dealer) -> Run {
    let side = dealer.side;
    let slow = (0..if dealer.purpose == Purpose::Stress { 12 } else { 100 }).filter_map(|_| {
        let ends = [dealer.cell(side, side), Position::new(0, 0)];
        let steps = ((side * side) as u64).checked_sub(dealer.rng.random_range(2..6))?;
        let steps = steps + (steps + distance(ends[0], ends[1]) + 1) % 2;
        let maze = turned(dealer, maze_of((side, side), ends, |_| false));
        (ends[0] != ends[1] && steps > 0).then(|| Plain::new(maze, Some(steps)))
    });
    let slow = slow.collect();
    with_easy_yeses(dealer, slow)
}

/// Mixes as many YES cases under `run`, so that printing NO does not pass. They cost any search little.
fn with_easy_yeses(dealer: &mut Dealer, mut run: Run) -> Run {
    let (count, side) = (2 * run.len(), dealer.side);
    while run.len() < count {
        let ends = [dealer.cell(side, side), dealer.cell(side, side)];
        let case = Plain::new(maze_of((side, side), ends, |_| dealer.percent(10)), Some(distance(ends[0], ends[1])));
        run.extend((case.answer && ends[0] != ends[1]).then_some(case));
    }
    run.shuffle(&mut dealer.rng);
    run
}

/// A balanced run of the mazes and steps that `draw` gives, which costs the textbook search at most [`AFFORDABLE`].
fn affordable(
    dealer: &mut Dealer,
    count: usize,
    mut draw: impl FnMut(&mut Dealer, bool) -> Option<(Maze, u64)>,
) -> Run {
    let mut left = AFFORDABLE;
    dealer.balanced(count, |dealer, wanted| {
        let (maze, steps) = draw(dealer, wanted).filter(|&(_, steps)| steps > 0)?;
        let case = Some(Plain::new(maze, Some(steps))).filter(|case| case.answer == wanted)?;
        left -= worst_nodes(&case, left * 8 / count as u64)?;
        Some(case)
    })
}

/// The nodes of the textbook search with the unluckiest order of the moves, unless they are over `most`.
fn worst_nodes(case: &Plain, most: u64) -> Option<u64> {
    let orders = (0..24).map(|number| {
        let mut order = Direction::ALL;
        [(3, number % 4), (2, number / 4 % 3), (1, number / 12)].into_iter().for_each(|(a, b)| order.swap(a, b));
        order
    });
    // Without a route to find, every order searches the same tree.
    let mut orders = orders.take(if case.answer { 24 } else { 1 });
    orders.try_fold(0, |worst, order| Some(nodes(case, Variant { prunings: BOTH, order }, most)?.max(worst)))
}

fn nodes(case: &Plain, variant: Variant, most: u64) -> Option<u64> {
    let budget = Limits::default().start();
    let (nodes, end) = Textbook::new(&case.maze, &budget).ok()?.search(variant, case.steps?, most, |_| ());
    matches!(end, End::Found(_) | End::Exhausted).then_some(nodes)
}

/// Sides from `least` to `most`, and up to `walls` percent of walls.
fn random_maze(dealer: &mut Dealer, least: usize, most: usize, walls: u32) -> Option<Maze> {
    let (rows, columns) = (dealer.side_within(least, most), dealer.side_within(least, most));
    let ends = if dealer.percent(15) { corners(rows, columns) } else { [(); 2].map(|()| dealer.cell(rows, columns)) };
    let walls = dealer.rng.random_range(0..=walls);
    let maze = maze_of((rows, columns), ends, |_| dealer.percent(walls));
    (ends[0] != ends[1]).then(|| turned(dealer, maze))
}

/// One of the eight mirror images.
fn turned(dealer: &mut Dealer, maze: Maze) -> Maze {
    (0..dealer.rng.random_range(0..8))
        .fold(maze, |maze, turn| if turn % 2 == 0 { flipped(&maze) } else { maze.transposed() })
}

fn lengths(maze: &Maze) -> Vec<u64> {
    let possible = (distance(maze.start(), maze.goal())..maze.open().count()).step_by(2);
    possible.filter(|&steps| Plain::new(maze.clone(), Some(steps)).answer).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slow_files_cost_many_times_more_without_either_pruning() {
        let mut dealer = Dealer::new(3, 6, Purpose::TestFiles);
        for (run, kept) in [
            (slow_without_distance(&mut dealer), &[Pruning::Parity]),
            (slow_without_parity(&mut dealer), &[Pruning::Distance]),
        ] {
            let cost = |prunings| -> u64 {
                let variant = Variant { prunings, order: Direction::ALL };
                run[..60].iter().map(|case| nodes(case, variant, 200_000).unwrap_or(200_000)).sum()
            };
            assert!(cost(kept) >= 10 * cost(BOTH), "{kept:?}: {} and {}", cost(kept), cost(BOTH));
        }
    }
}
