//! Each engine alone against brute force, and all against each other where that stops.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::*;
use crate::budget::Budget;
use crate::graph::Window;
use crate::instance::Measure;
use crate::model::{Maze, Position, Rules};
use crate::presolve::Presolved;
use crate::solver::Solver;
use crate::testing::rules::{identity, random_mazes_with_rules, random_mazes_with_terrain, routes, walked_routes};
use crate::testing::{self, random_maze};

fn cells_of(presolved: &Presolved, route: &[Position]) -> Vec<u32> {
    let instance = &presolved.instance;
    route[..route.len() - usize::from(instance.is_loop)].iter().map(|&at| instance.cell_at(at)).collect()
}

/// Gives one engine some turns, from a `first` route if there is one. Whatever it enters must agree with the `truth`.
/// Returns whether it has settled the aim.
fn settles(
    index: usize,
    maze: &Maze,
    presolved: &Presolved,
    aim: Aim,
    first: Option<&Vec<u32>>,
    truth: &BTreeSet<u64>,
) -> bool {
    let (budget, mut engine) = (Budget::unlimited(), all().swap_remove(index));
    let ledger = &mut Ledger::new(presolved, &budget).unwrap();
    let effort = 30_000 + 2000 * u64::from(presolved.instance.cells());
    let mut turn = Turn { presolved, ledger, aim, effort, round: 3, is_starved: true, budget: &budget, maze };
    first.into_iter().for_each(|route| turn.offer(route.clone()));
    for _ in 0..3 {
        _ = turn.is_settled() || engine.run(&mut turn).is_ok();
        turn.effort *= 3;
    }
    let is_possible = |&weight: &u64| turn.ledger.first_possible(Window::only(weight)).is_some();
    let is_true = truth.iter().all(is_possible)
        && (!presolved.instance.weights.are_steps() || turn.ledger.found().all(|steps| truth.contains(&steps)));
    assert!(is_true, "engine {index}, {aim:?}, {:?}, {truth:?}\n{maze}", presolved.instance.weights.measure);
    turn.is_settled()
}

#[test]
fn each_engine_alone_agrees_with_brute_force() {
    let (budget, mut rng, mut settled) = (Budget::unlimited(), testing::rng(1), [0; 10]);
    for maze in random_mazes_with_rules(1, 250).chain(random_mazes_with_terrain(1, 350)) {
        let measures = [Measure::Steps, Measure::Cost { ceiling: 100.0 }, Measure::Reward];
        for measure in measures.into_iter().take(if maze.has_rewards() { 3 } else { 1 }) {
            let Ok(presolved) = Presolved::of(&maze, measure, None, &budget).unwrap() else { continue };
            let routes: Vec<Vec<u32>> = walked_routes(&maze).iter().map(|route| cells_of(&presolved, route)).collect();
            let truth = routes.iter().map(|route| presolved.instance.weight_of(route)).collect();
            let aims = match measure {
                _ if presolved.instance.cells() == 1 => Vec::new(),
                Measure::Steps => {
                    vec![Aim::Any, Aim::Lightest, Aim::Heaviest, Aim::Every, Aim::Exactly(rng.random_range(0..12))]
                }
                Measure::Cost { .. } => vec![Aim::Lightest],
                Measure::Reward => vec![Aim::Heaviest],
            };
            for (aim, index) in aims.into_iter().flat_map(|aim| (0..10).map(move |index| (aim, index))) {
                let first = routes.choose(&mut rng).filter(|_| aim != Aim::Any && rng.random_bool(0.6));
                let is_idle = settles(4, &maze, &presolved, aim, first, &truth) && index != 4;
                settled[index] += usize::from(settles(index, &maze, &presolved, aim, first, &truth) && !is_idle);
            }
        }
    }
    assert!(settled.iter().all(|&aims| aims > 10), "{settled:?}");
}

/// The truth comes from counting by length, whose values share no code with the engines.
#[test]
fn the_engines_agree_with_the_counts_up_to_ten_wide() {
    let (mut rng, mut settled) = (testing::rng(2), [0; 10]);
    for index in 0..36 {
        let (rows, columns) = [(6, 6), (7, 7), (10, 10), (12, 5), (9, 8), (10, 9)][index % 6];
        let mut maze = random_maze(&mut rng, rows, columns, if rows * columns > 60 { 0.22 } else { 0.08 }, 0.0);
        let (cells, rules) = (Vec::from_iter(maze.open_cells()), Rules::new());
        let [a, b, c] = [(); 3].map(|()| *cells.choose(&mut rng).unwrap());
        let mixes = [
            rules.clone().via(a).via(b),
            rules.clone().via(a).via(b).via(c).in_order(),
            rules.clone().closed_loop().via(a),
            rules.clone().free_goal().via(a),
            rules.clone().free_start().free_goal(),
            rules.at(a, (a.row.abs_diff(maze.start().row) + a.column.abs_diff(maze.start().column) + 4) as u64),
        ];
        maze.set_rules(mixes[index / 6].clone()).unwrap();
        let counts = Solver::new().count_by_length(&maze).yes();
        let truth: BTreeSet<u64> = counts.iter().flat_map(|counts| counts.iter().map(|(steps, _)| steps)).collect();
        assert!(Solver::new().lengths(&maze).found().eq(truth.iter().copied()), "\n{maze}");
        let Some(presolved) = testing::presolved(&maze) else { continue };
        let first =
            Solver::new().solve(&maze).yes().map(|route| cells_of(&presolved, &Vec::from_iter(route.positions())));
        for aim in [Aim::Lightest, Aim::Heaviest, Aim::Exactly(truth.last().map_or(9, |most| most.saturating_sub(2)))] {
            (0..10).for_each(|index| {
                settled[index] += usize::from(settles(index, &maze, &presolved, aim, first.as_ref(), &truth))
            });
        }
    }
    assert!(settled[1..].iter().all(|&aims| aims > 3), "{settled:?}");
}

#[test]
fn every_route_is_listed_once_by_search_by_clause_learning_or_by_turns() {
    let budget = Budget::unlimited();
    for (index, maze) in random_mazes_with_rules(3, 1200).chain(random_mazes_with_terrain(3, 600)).enumerate() {
        let (Some(presolved), routes) = (testing::presolved(&maze), routes(&maze)) else { continue };
        let steps = |route: &Vec<Position>| route.len() as u64 - 1;
        let instance = &presolved.instance;
        for window in (presolved.steps.least..=presolved.steps.most).map(Window::only).chain([presolved.steps]) {
            let mut search = DepthFirst::new(&presolved, window, &budget).unwrap();
            let learns = index % 3 > 0 && routes.len() < 100 && !(instance.is_loop && instance.is_directed());
            let mut formula = learns.then(|| Formula::new(&presolved, window, u64::MAX, &budget).unwrap());
            search.is_wary = index % 2 == 0;
            let outcomes = (0..).filter_map(|turn| match &mut formula {
                Some(formula) if index % 3 == 1 || turn % 2 == 0 => {
                    search.next_by(formula, &presolved, 1 << 20, &budget).ok()
                }
                _ => search.next(&presolved, &mut 100, &budget).ok(),
            });
            let listed = outcomes.map_while(|route| route).map(|cells| checked(&maze, instance, &cells).unwrap());
            let mut listed: Vec<_> = listed.map(|route| identity(&maze, route.positions())).collect();
            listed.sort();
            assert!(
                routes.iter().filter(|route| window.contains(steps(route))).eq(&listed),
                "{window:?}\n{maze}{listed:?}"
            );
            assert!(
                routes.iter().map(steps).all(|steps| steps <= window.most || steps >= search.beyond),
                "{window:?}\n{maze}"
            );
        }
    }
}

#[test]
#[should_panic(expected = "is refuted, and has a route")]
fn the_ledger_stops_a_refutation_of_a_route() {
    let presolved = testing::presolved(&Maze::new(4, 4).unwrap()).unwrap();
    let mut ledger = Ledger::new(&presolved, &Budget::unlimited()).unwrap();
    ledger.note(10);
    ledger.refute(Window::from(9), crate::model::Proof::NoRoute);
}
