//! Each method against brute force, and against the others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::blocks::Chain;
use super::diagram::Diagram;
use super::meter::Meter;
use super::walks::Walks;
use super::*;
use crate::budget::Limits;
use crate::model::{Answer, Direction, Maze, Position, StopKind};
use crate::solver::Solver;
use crate::testing::{counts_by_length, for_each_route, random_maze, random_mazes, rng};

/// Small ones make residues of 0 common; the others are at the edges of the two word sizes.
const MODULI: [Option<u64>; 6] = [None, Some(1), Some(6), Some((1 << 31) - 1), Some(1 << 31), Some(u64::MAX)];

/// What an engine should return, given the true counts by length.
fn expected<T: Clone + Into<BigUint>>(truth: &BTreeMap<u64, T>, wanted: &Wanted) -> Counts {
    let mut counts: Counts = truth.iter().map(|(&steps, count)| (steps, count.clone().into())).collect();
    if wanted.steps.is_none() {
        counts = Counts::from([(0, counts.into_values().sum())]);
    }
    wanted.select(counts.into_iter().map(|(steps, count)| (steps, residues::reduced(count, wanted.modulus))))
}

fn question(maze: &Maze, lengths: Lengths) -> Option<Question> {
    Question::new(maze, lengths, &Budget::unlimited()).unwrap().ok()
}

#[test]
fn dense_sweeps_agree_with_brute_force_in_every_direction() {
    let budget = Budget::unlimited();
    for (index, maze) in random_mazes(1, 600, 1..=6).filter(|maze| maze.start() != maze.goal()).enumerate() {
        let (truth, middle) = (counts_by_length(&maze), index as u64 % 20);
        for steps in [None, Some(0..=40), Some(middle..=middle + 1)] {
            let wanted = Wanted { steps, modulus: MODULI[index % 12 / 2], bits: 25 };
            for plan in dense::Plan::all(&maze, &wanted) {
                assert_eq!(
                    plan.count(&wanted, Meter::new(&budget)).unwrap(),
                    expected(&truth, &wanted),
                    "{wanted:?}\n{maze}"
                );
            }
        }
    }
}

#[test]
fn walks_agree_with_brute_force() {
    let budget = Budget::unlimited();
    for maze in random_mazes(2, 400, 2..=5).filter(|maze| maze.start() != maze.goal()) {
        let Some(question) = question(&maze, Lengths::Together) else { continue };
        let truth = counts_by_length(&maze);
        for steps in 1..=25 {
            let walks = Walks::new(&question.graph, steps, f64::INFINITY, &budget).unwrap();
            let counts = layers::count(walks, &Wanted::ALL, Meter::new(&budget)).unwrap();
            assert_eq!(counts.get(&0), truth.get(&steps.into()).map(|&count| count.into()).as_ref(), "{steps}\n{maze}");
        }
    }
}

#[test]
fn the_narrow_method_agrees_with_brute_force() {
    let budget = Budget::unlimited();
    for (index, maze) in random_mazes(3, 900, 1..=6).enumerate() {
        let (truth, modulus) = (counts_by_length(&maze), MODULI[index % 12 / 2]);
        for lengths in [Lengths::Together, Lengths::Apart].into_iter().chain(truth.keys().copied().map(Lengths::Only)) {
            let Some(question) = question(&maze, lengths) else {
                assert!(truth.is_empty(), "{lengths:?}\n{maze}");
                continue;
            };
            let chain = Chain::new(&question, modulus, &budget).unwrap();
            let counts = chain.blocks.iter().fold(chain.first_counts.clone(), |before, block| {
                let plan = chain.narrow_plan(block, 1e9, &budget).unwrap();
                let layers = plan.layers(&block.wanted, f64::INFINITY, &budget).unwrap();
                let own = layers::count(layers, &block.wanted, Meter::new(&budget)).unwrap();
                block.extend(&before, &own, &budget).unwrap().0
            });
            let steps = match lengths {
                Lengths::Together => None,
                Lengths::Apart => Some(0..=u64::MAX),
                Lengths::Only(steps) => Some(steps..=steps),
            };
            assert_eq!(counts, expected(&truth, &Wanted { steps, modulus, bits: 0 }), "{lengths:?}\n{maze}");
        }
    }
}

#[test]
fn the_methods_agree_beyond_brute_force() {
    let (mut rng, budget) = (rng(4), Limits { threads: Some(3), ..Limits::default() }.start());
    let sizes = [(10, 10), (9, 12), (30, 6), (4, 70), (9, 9), (11, 10), (8, 8), (12, 12)];
    for (index, (rows, columns)) in sizes.into_iter().enumerate() {
        let maze = random_maze(&mut rng, rows, columns, 0.04, 0.03 * (index % 2) as f64);
        for lengths in [Lengths::Together, Lengths::Apart].into_iter().take(if rows.min(columns) < 10 { 2 } else { 1 })
        {
            let question = question(&maze, lengths).unwrap();
            let chain = Chain::new(&question, None, &budget).unwrap();
            let block = chain.blocks.iter().max_by_key(|block| block.part.edges.len()).unwrap();
            let methods = chain.methods(block, &question.graph, f64::INFINITY, &budget).unwrap();
            let layers = methods.narrow.layers(&block.wanted, f64::INFINITY, &budget).unwrap();
            let narrow = layers::count(layers, &block.wanted, Meter::new(&budget)).unwrap();
            assert_eq!(methods.dense.unwrap().count(&block.wanted, Meter::new(&budget)).unwrap(), narrow, "\n{maze}");
            if lengths == Lengths::Apart {
                for (&steps, count) in question.count(None, &budget).unwrap().iter().take(5) {
                    let walks = Walks::new(&question.graph, steps as u32, f64::INFINITY, &budget).unwrap();
                    assert_eq!(
                        layers::count(walks, &Wanted::ALL, Meter::new(&budget)).unwrap()[&0],
                        *count,
                        "\n{maze}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_diagram_gives_every_route_exactly_one_number() {
    let budget = Budget::unlimited();
    for maze in random_mazes(5, 200, 2..=5) {
        let Some(question) = question(&maze, Lengths::Apart) else { continue };
        let chain = Chain::new(&question, None, &budget).unwrap();
        let ([block], []) = (&chain.blocks[..], &chain.bridges[..]) else { continue };
        let plan = chain.narrow_plan(block, 1e9, &budget).unwrap();
        let layers = plan.layers(&block.wanted, f64::INFINITY, &budget).unwrap();
        let diagram = Diagram::new(layers, 25, &block.wanted, Meter::new(&budget)).unwrap();
        let mut routes = BTreeSet::new();
        for (&steps, count) in &diagram.counts {
            let numbers = (0..u64::try_from(count).unwrap()).map(|number| (steps, number.into()));
            for choices in diagram.paths(numbers, Meter::new(&budget)).unwrap() {
                let edges = plan.edges(&choices).map(|edge| block.part.edges[edge as usize]);
                let links = chain.corridors.edge_set(&question.graph, edges);
                assert!(routes.insert(maze.certified(links.moves(&question.graph), Some(steps)).to_string()));
            }
        }
        assert_eq!(routes.len() as u64, counts_by_length(&maze).values().sum::<u64>(), "\n{maze}");
    }
}

#[test]
fn samples_are_uniform_through_a_chain_of_blocks_and_by_walks() {
    const EACH: usize = 60;
    let chain: Maze = "S..X...\n.......\n...X..D".parse().unwrap();
    for (maze, steps) in [(&chain, None), (&chain, Some(14)), (&chain, Some(10)), (&Maze::new(4, 5).unwrap(), Some(17))]
    {
        let mut seen = BTreeMap::<Vec<Position>, usize>::new();
        for_each_route(maze, |cells| {
            if steps.is_none_or(|steps| steps + 1 == cells.len() as u64) {
                seen.insert(cells.to_vec(), 0);
            }
        });
        for route in Solver::new().sample(maze, steps, (EACH * seen.len()) as u64, 1).yes().unwrap() {
            *seen.get_mut(&route.unwrap().positions().collect::<Vec<_>>()).unwrap() += 1;
        }
        let chi_squared = seen.values().map(|&times| times.abs_diff(EACH).pow(2) as f64 / EACH as f64).sum::<f64>();
        let freedom = seen.len() as f64 - 1.0;
        assert!((chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} on {freedom}, {steps:?}");
    }
}

#[test]
fn the_solver_agrees_with_brute_force_on_every_length() {
    let solver = Solver::new();
    for maze in random_mazes(6, 300, 1..=6) {
        let truth = counts_by_length(&maze);
        for steps in (0..38).chain([1 << 32, u64::MAX]) {
            let (count, samples) = (solver.count(&maze, Some(steps)), solver.sample(&maze, Some(steps), 2, steps));
            assert!(!matches!(count, Answer::Unknown(_)) && !matches!(samples, Answer::Unknown(_)));
            assert_eq!(count.yes(), truth.get(&steps).map(|&count| count.into()), "{steps}\n{maze}");
            assert_eq!(samples.yes().map(|routes| routes.flatten().count()), truth.get(&steps).map(|_| 2));
        }
    }
}

#[test]
fn a_seed_gives_the_same_routes_when_counts_are_dropped_and_batches_are_small() {
    let maze = Maze::new(9, 9).unwrap();
    let routes = |solver: Solver, number| -> Vec<Vec<Direction>> {
        let samples = solver.sample(&maze, Some(50), number, 3).yes().unwrap();
        samples.take(1500).map(|route| route.unwrap().moves().collect()).collect()
    };
    assert_eq!(routes(Solver::new(), 5000), routes(Solver::new().memory_limit(12 << 20), 1500));
}

/// Calls `run` with a stop forced at ever later checks, until it gets through. Returns how often it was stopped.
fn stop_everywhere<T: PartialEq + std::fmt::Debug>(run: impl Fn(Limits) -> Result<T, Stop>) -> usize {
    let limits = Limits { threads: Some(2), ..Limits::default() };
    let truth = run(limits.clone()).unwrap();
    let checks = std::iter::successors(Some(0), |checks| Some(checks + checks / 4 + 1));
    let is_stopped = |&checks: &u64| match run(Limits { checks: Some(checks), ..limits.clone() }) {
        Ok(answer) => {
            assert_eq!(answer, truth);
            false
        }
        Err(stop) => {
            assert_eq!(stop.kind(), StopKind::Time);
            true
        }
    };
    checks.take_while(is_stopped).count()
}

/// For a question whose answer is known to be yes.
fn never_no<T>(answer: Answer<T>) -> Result<T, Stop> {
    match answer {
        Answer::Yes(found) => Ok(found),
        Answer::Unknown(stop) => Err(stop),
        Answer::No(reason) => panic!("{reason}"),
    }
}

fn with_inner_ends(side: usize) -> Maze {
    let mut maze = Maze::new(side, side).unwrap();
    maze.set_ends(Position::new(2, 3), Position::new(5, 5)).unwrap();
    maze
}

#[test]
fn a_stop_at_any_point_gives_unknown_or_the_right_answer() {
    let maze = with_inner_ends(8);
    for steps in [None, Some(7), Some(31)] {
        assert!(stop_everywhere(|limits| never_no(Solver { limits }.count(&maze, steps))) > 0);
        let routes = |limits| never_no(Solver { limits }.sample(&maze, steps, 3, 0))?.collect::<Result<Vec<_>, _>>();
        assert!(stop_everywhere(routes) > 0);
    }
    assert!(stop_everywhere(|limits| never_no(Solver { limits }.count_by_length(&maze))) > 10);
    let threaded = with_inner_ends(11);
    assert!(stop_everywhere(|limits| never_no(Solver { limits }.count(&threaded, None))) > 10);
}

#[test]
fn any_memory_limit_gives_unknown_or_the_right_answer() {
    let maze = with_inner_ends(10);
    for steps in [None, Some(9), Some(61)] {
        let truth = Solver::new().count(&maze, steps).yes().unwrap();
        let answers = (10..26).map(|power| never_no(Solver::new().memory_limit(1 << power).count(&maze, steps)));
        let answers: Vec<_> = answers.map(|answer| answer.map_err(|stop| stop.kind())).collect();
        assert!(answers.iter().all(|answer| answer.as_ref() == Ok(&truth) || *answer == Err(StopKind::Memory)));
        assert!(answers[0].is_err() && answers[15].is_ok());
    }
}

#[test]
fn the_size_named_by_a_refusal_is_enough() {
    let maze = Maze::new(13, 13).unwrap();
    let count = |limit| never_no(Solver::new().memory_limit(limit).count(&maze, None));
    let needed = count(300 << 10).unwrap_err().memory_needed().unwrap();
    assert_eq!(count(needed + needed / 4), count(u64::MAX));
}

#[test]
fn whole_numbers_that_outgrow_their_room_give_way_to_residues() {
    let (budget, wanted) = (Budget::unlimited(), Wanted { bits: 260, ..Wanted::ALL });
    let maze = random_maze(&mut rng(7), 34, 8, 0.01, 0.0);
    let mut plan = dense::Plan::new(&maze, &wanted, u64::MAX).unwrap();
    let counts =
        [dense::Kind::Small, dense::Kind::Whole(1), dense::Kind::Whole(2), dense::Kind::Whole(6)].map(|kind| {
            plan.kind = kind;
            plan.count(&wanted, Meter::new(&budget)).unwrap()
        });
    assert!(counts[0][&0].bits() > 128 && counts.iter().all(|other| *other == counts[0]));
}

#[test]
fn whole_numbers_agree_with_the_frontier_programme_around_every_new_limb() {
    let budget = Budget::unlimited();
    // A ladder's count doubles with each rung, so it meets every power of two.
    for (rows, columns) in (2..390).map(|rows| (rows, 2)).chain((20..130).step_by(3).map(|rows| (rows, 4))) {
        let maze = Maze::new(rows, columns).unwrap();
        let chain = Chain::new(&question(&maze, Lengths::Together).unwrap(), None, &budget).unwrap();
        let (block, wanted) = (&chain.blocks[0], &chain.blocks[0].wanted);
        let plan = chain.narrow_plan(block, 0.0, &budget).unwrap();
        let narrow = layers::count(plan.layers(wanted, f64::INFINITY, &budget).unwrap(), wanted, Meter::new(&budget));
        let dense = dense::Plan::new(&maze, wanted, u64::MAX).unwrap().count(wanted, Meter::new(&budget));
        assert_eq!(dense, narrow, "{rows}x{columns}");
    }
}

#[test]
fn long_planning_shows_as_nothing_done_and_can_be_cancelled() {
    let flag = Arc::new(AtomicBool::new(false));
    let solver = Solver::new().cancel_flag(flag.clone()).on_progress(move |progress| {
        assert_eq!(progress.to_string(), "0 % done");
        flag.store(true, Relaxed);
    });
    let answer = solver.count(&Maze::new(400, 14).unwrap(), None);
    assert_eq!(never_no(answer).unwrap_err().kind(), StopKind::Interrupt);
}

#[test]
fn long_work_tells_the_time_left_and_can_be_cancelled() {
    let flag = Arc::new(AtomicBool::new(false));
    let solver = Solver::new().cancel_flag(flag.clone()).on_progress(move |progress| {
        flag.fetch_or(progress.time_left().is_some(), Relaxed);
    });
    let answer = solver.count(&Maze::new(600, 14).unwrap(), None);
    assert_eq!(never_no(answer).unwrap_err().kind(), StopKind::Interrupt);
}
