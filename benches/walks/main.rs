//! Costs, octile queries beside the `pathfinding` crate, keys, coins and mowing.
//!
//! `cargo bench --bench walks -- [costs] [octile] [keys] [coins] [mowing] [growth]` runs only those parts.

mod mazes;

use std::time::Duration;

use mazewalk::{Generator, Maze, MoveSet, Position, Rules, Solver};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use common::{fastest, heap};
use mazes::{cave, generated, largest_part, vault};

const QUERIES: usize = 50;
const SEEDS: u64 = 3;

fn solver() -> Solver {
    Solver::new().threads(1).time_limit(Duration::from_secs(10))
}

fn with(mut maze: Maze, rules: Rules) -> Maze {
    maze.set_rules(rules).unwrap();
    maze
}

fn of_costs(costs: &[f32], side: usize, moves: MoveSet) -> Maze {
    with(Maze::from_costs(costs, side, (0, 0), (side - 1, side - 1)).unwrap(), Rules::new().move_set(moves))
}

fn random_costs(side: usize, is_whole: bool) -> Vec<f32> {
    let mut rng = Pcg64::seed_from_u64(1);
    let cost = |_| if is_whole { rng.random_range(1..10_u8).into() } else { rng.random_range(1.0..100.0) };
    (0..side * side).map(cost).collect()
}

/// From the costs to the answer. The heap includes the maze.
fn costs() {
    const SIDE: usize = 2000;
    for (name, is_whole) in [("1 to 9", true), ("real, 1 to 100", false)] {
        let costs = random_costs(SIDE, is_whole);
        for moves in [MoveSet::UDLR, MoveSet::KING] {
            let route = || solver().cheapest(&of_costs(&costs, SIDE, moves)).into_answer().yes().unwrap();
            let field = || solver().distances(&of_costs(&costs, SIDE, moves)).unwrap();
            let ((one, found), (all, distances)) = (fastest(5, route), fastest(5, field));
            assert!((distances.get(found.end()).unwrap() / found.cost() - 1.0).abs() < 1e-9);
            let bytes = heap::peak(|| drop(route())).max(heap::peak(|| drop(field()))) * 1048576.0 / costs.len() as f64;
            println!(
                "{name}, {moves}: route {:.0} ms, all distances {:.0} ms, {bytes:.1} bytes a cell",
                one * 1e3,
                all * 1e3
            );
        }
    }
}

/// The peer works on a flat array with a wall all round, in whole millionths.
fn peer_cost(open: &[bool], width: usize, start: usize, goal: usize) -> f64 {
    const COSTS: [u64; 2] = [1_000_000, 1_414_214];
    let moves = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let successors = |&cell: &usize| {
        moves.into_iter().filter_map(move |(down, right): (isize, isize)| {
            let at = |down: isize, right| cell.wrapping_add_signed(down * width as isize + right);
            let is_free = open[at(down, right)] && open[at(down, 0)] && open[at(0, right)];
            is_free.then(|| (at(down, right), COSTS[usize::from(down * right != 0)]))
        })
    };
    let estimate = |&cell: &usize| {
        let [one, other] = [(cell / width).abs_diff(goal / width) as u64, (cell % width).abs_diff(goal % width) as u64];
        one.min(other) * COSTS[1] + one.abs_diff(other) * COSTS[0]
    };
    pathfinding::prelude::astar(&start, successors, estimate, |&cell| cell == goal).unwrap().1 as f64 / 1e6
}

/// Queries between random cells, on the kinds of map that MovingAI publishes.
fn octile() {
    const SIDE: usize = 512;
    let kind = || Generator::new(SIDE, SIDE).seed(1);
    let narrow = generated(Generator::new(SIDE / 8 - 1, SIDE / 8 - 1).corridors(0.0));
    let is_wall = |at: Position| !narrow.is_open(Position::new(at.row() / 8, at.column() / 8));
    for (name, map) in [
        ("cave", cave(SIDE, 1)),
        ("rooms of 15x15", generated(kind().rooms(15))),
        ("corridors 8 wide", Maze::from_fn(SIDE, SIDE, (0, 0), (0, 0), is_wall).unwrap()),
        ("corridors 1 wide", generated(kind().corridors(0.0))),
        ("10 % walls", generated(kind().scattered(0.1))),
        ("30 % walls", generated(kind().scattered(0.3))),
    ] {
        let (mut map, mut rng) =
            (with(largest_part(&map), Rules::new().move_set(MoveSet::OCTILE)), Pcg64::seed_from_u64(1));
        let cells = Vec::from_iter(map.open_cells());
        let queries = Vec::from_iter((0..QUERIES).map(|_| [(); 2].map(|()| *cells.choose(&mut rng).unwrap())));
        let (width, mut open) = (SIDE + 2, vec![false; (SIDE + 2) * (SIDE + 2)]);
        let index = |at: Position| (at.row() + 1) * width + at.column() + 1;
        cells.iter().for_each(|&at| open[index(at)] = true);
        let mut own_cost = |&[start, goal]: &[Position; 2]| {
            map.set_ends(start, goal).unwrap();
            solver().cheapest(&map).into_answer().yes().unwrap().cost()
        };
        let (ours, costs) = fastest(3, || Vec::from_iter(queries.iter().map(&mut own_cost)));
        let peer = |&[start, goal]: &[Position; 2]| peer_cost(&open, width, index(start), index(goal));
        let (theirs, truth) = fastest(2, || Vec::from_iter(queries.iter().map(peer)));
        assert!(costs.iter().zip(truth).all(|(cost, truth)| (cost - truth).abs() <= 1e-6 * truth));
        println!("{name}: {:.2} ms a query; A* takes {:.1}x", ours * 1e3 / QUERIES as f64, theirs / ours);
    }
}

fn shortest(name: &str, maze: &Maze) {
    let (seconds, best) = fastest(1, || solver().shortest_so_far(maze));
    let steps = best.route().unwrap().steps();
    let gap = 100.0 * (steps as f64 / best.bound() as f64 - 1.0);
    println!("{name}: {steps} steps in {seconds:.3} s, {gap:.2} % over the bound");
}

fn keys() {
    for (loops, seed) in [0.0, 0.02, 0.1].into_iter().flat_map(|loops| (0..SEEDS).map(move |seed| (loops, seed))) {
        shortest(&format!("26 keys in 81x81, {loops} loops"), &vault(81, loops, seed));
    }
}

fn coins() {
    for (coins, seed) in [18, 50].into_iter().flat_map(|coins| (0..SEEDS).map(move |seed| (coins, seed))) {
        let mut maze = cave(200, seed);
        let cells = Vec::from_iter(maze.open_cells());
        let places = Vec::from_iter(cells.choose_multiple(&mut Pcg64::seed_from_u64(seed), coins + 2).copied());
        maze.set_ends(places[0], places[1]).unwrap();
        let rules = places[2..].iter().copied().fold(Rules::new().revisit(), Rules::via);
        shortest(&format!("{coins} coins in a cave of 200x200"), &with(maze, rules));
    }
}

fn mowing() {
    for seed in 0..SEEDS {
        shortest(
            "every cell of a cave of 200x200",
            &with(cave(200, seed), Rules::new().revisit().all_cells().free_goal()),
        );
    }
}

/// Ten times the cells.
fn growth() {
    let scattered = |side| generated(Generator::new(side, side).scattered(0.25).seed(1));
    let through = |side: usize| {
        let maze = scattered(side);
        let part = Vec::from_iter(largest_part(&maze).open_cells());
        with(maze, (1..5).map(|fifth| part[fifth * part.len() / 5]).fold(Rules::new().revisit(), Rules::via))
    };
    type Make<'a> = &'a dyn Fn(usize) -> Maze;
    let kinds: [(&str, usize, Make); 5] = [
        ("real costs", 632, &|side| of_costs(&random_costs(side, false), side, MoveSet::UDLR)),
        ("octile", 632, &|side| with(scattered(side), Rules::new().move_set(MoveSet::OCTILE))),
        ("4 coins", 632, &through),
        ("3 walls to break", 316, &|side| with(scattered(side), Rules::new().break_walls(3))),
        ("slides", 632, &|side| with(scattered(side), Rules::new().move_set(MoveSet::SLIDE))),
    ];
    for (name, side, make) in kinds {
        let sides = [side, (side as f64 * 10_f64.sqrt()) as usize];
        let [small, large] = sides.map(make).map(|maze| fastest(3, || solver().cheapest(&maze)).0);
        println!("{name}: {:.0} ms on {1}x{1}, or {2:.1}x the time for a tenth", large * 1e3, sides[1], large / small);
    }
}

fn main() {
    let parts: [(&str, fn()); 6] = [
        ("costs", costs),
        ("octile", octile),
        ("keys", keys),
        ("coins", coins),
        ("mowing", mowing),
        ("growth", growth),
    ];
    common::chosen(&parts).into_iter().for_each(|part| part());
}
