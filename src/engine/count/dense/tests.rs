//! The dense sweep alone, forward and backward, against brute force.

use num_bigint::BigUint;

use super::board::Grid;
use super::plan::{DenseSweep, Kind};
use crate::budget::Budget;
use crate::engine::count::{Counts, Meter, Wanted, reduced};
use crate::model::{Direction, Maze, Position, Rules};
use crate::testing::rules::routes;
use crate::testing::{random_maze, random_mazes, rng};

/// Small ones make residues of 0 common; the others are at the edges of the two word sizes.
const MODULI: [Option<u64>; 7] = [None, None, Some(1), Some(6), Some((1 << 31) - 1), Some(1 << 31), Some(u64::MAX)];

fn grid(maze: &Maze) -> Grid {
    let cell = |at: Position| [at.row, at.column];
    let mut grid =
        Grid::new([maze.rows(), maze.columns()], maze.fixed_goal().map(|goal| [maze.start(), goal].map(cell)));
    for at in maze.open().positions() {
        let links = [Direction::Right, Direction::Down].into_iter().filter_map(|side| maze.neighbour(at, side));
        links.for_each(|next| grid.link(cell(at), cell(next)));
        if maze.rules().has_all_cells() || maze.rules().via_cells().contains(&at) {
            grid.require(cell(at));
        }
    }
    grid
}

/// Paths and loops, with no cell required, a few, or all.
fn ruled_mazes(seed: u64, count: usize) -> impl Iterator<Item = Maze> {
    random_mazes(seed, count, 1..=5).filter(|maze| maze.start() != maze.goal()).enumerate().map(|(index, mut maze)| {
        let rules = if index % 3 == 0 { Rules::new().closed_loop().free_start() } else { Rules::new() };
        let rules = match index % 5 {
            0 => rules.all_cells(),
            1 | 2 => maze.open().positions().skip(index % 7).step_by(8).fold(rules, Rules::via),
            _ => rules,
        };
        maze.set_rules(rules).unwrap();
        maze
    })
}

#[test]
fn every_direction_and_kind_agrees_with_brute_force() {
    let budget = Budget::unlimited();
    let meter = Meter::new(&budget);
    for (index, maze) in ruled_mazes(1, 500).enumerate() {
        let (routes, grid, middle) = (routes(&maze), grid(&maze), index as u64 % 16);
        for steps in [None, Some(0..=40), Some(middle..=middle + 1)] {
            let wanted = Wanted { steps, modulus: MODULI[index % 7], bits: 40 };
            let key = |route: &[Position]| wanted.steps.as_ref().map_or(0, |_| route.len() as u64 - 1);
            let mut truth = Counts::new();
            routes.iter().for_each(|route| *truth.entry(key(route)).or_default() += 1u32);
            let truth = wanted.select(truth.into_iter().map(|(steps, count)| (steps, reduced(count, wanted.modulus))));
            let weights: Counts = truth.keys().map(|&steps| (steps, (steps + 1).into())).collect();
            let residue = |count: BigUint| wanted.modulus.map_or(count.clone(), |modulus| count % modulus);

            for toward in Direction::ALL {
                let mut sweep = DenseSweep::toward(&grid, toward, &wanted, &budget).unwrap().unwrap();
                for kind in Kind::all(&wanted, 40.0) {
                    sweep.kind = kind;
                    assert_eq!(sweep.count(&wanted, meter).unwrap(), truth, "{wanted:?} {:?}\n{maze}", maze.rules());
                }
                for ([row, column], count) in sweep.omitting(&weights, &wanted, meter).unwrap() {
                    let omitting = routes.iter().filter(|route| !route.contains(&Position::new(row, column)));
                    let expected = omitting.filter_map(|route| weights.get(&key(route))).sum();
                    assert_eq!(
                        residue(count),
                        residue(expected),
                        "{row},{column} {wanted:?} {:?}\n{maze}",
                        maze.rules()
                    );
                }
            }
        }
    }
}

#[test]
fn whole_numbers_that_outgrow_their_room_give_way_to_residues() {
    let (budget, wanted) = (Budget::unlimited(), Wanted { steps: None, modulus: None, bits: 260 });
    let maze = random_maze(&mut rng(7), 34, 8, 0.01, 0.0);
    let mut sweep = DenseSweep::new(&grid(&maze), &wanted, &budget).unwrap().unwrap();
    let counts = [Kind::Small, Kind::Whole(1), Kind::Whole(2), Kind::Whole(6)].map(|kind| {
        sweep.kind = kind;
        sweep.count(&wanted, Meter::new(&budget)).unwrap()
    });
    assert!(counts[0][&0].bits() > 128 && counts.iter().all(|other| *other == counts[0]));
}

#[test]
fn a_ladder_meets_every_power_of_two_and_so_every_new_limb() {
    let budget = Budget::unlimited();
    for rungs in 2..390 {
        let wanted = Wanted { steps: None, modulus: None, bits: rungs as u64 };
        let sweep = DenseSweep::new(&grid(&Maze::new(rungs, 2).unwrap()), &wanted, &budget).unwrap().unwrap();
        assert_eq!(sweep.count(&wanted, Meter::new(&budget)).unwrap()[&0], BigUint::from(1u32) << (rungs - 1));
    }
}
