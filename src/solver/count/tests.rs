//! Each method against brute force under any mix of rules, and against the others beyond brute force.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use num_bigint::BigUint;
use rand::seq::IndexedRandom;

use super::decomposition::Decomposition;
use super::method::Job;
use super::sampler::Numbering;
use super::sweeps::Schedule;
use super::*;
use crate::budget::{Budget, Halt, Limits};
use crate::engine::count::{Cost, Meter};
use crate::model::{Direction, Position, Rules, Stop, StopKind};
use crate::testing::rules::{identity, random_mazes_with_rules, random_mazes_with_terrain, routes};
use crate::testing::{counts_by_length, random_maze, random_mazes, rng};

/// Small ones make residues of 0 common; the others are at the edges of the word sizes.
const MODULI: [Option<u64>; 7] = [None, None, Some(2), Some(6), Some((1 << 31) - 1), Some(1 << 62), Some(u64::MAX)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Walks,
    Narrow,
    /// For the parts that it can take.
    Dense,
    Listing,
    Chosen,
}

/// The outcome of a job done in one way. Sweeps stand in for walks where the window is wide.
fn done<J: Job>(job: J, way: Way, question: &Question, budget: &Budget) -> Option<J::Output> {
    let meter = Meter::new(budget);
    let outcome = match (way, question.walks(budget).unwrap()) {
        (Way::Chosen, _) => Ok(method::run(&job, question, budget).unwrap()),
        (Way::Listing, _) => job.by_listing(
            question,
            Solver::new().list(question.maze, question.steps()).map(|route| route.map_err(Halt::from)),
        ),
        (Way::Walks, Some(walks)) => job.by_walks(question, &walks, f64::INFINITY, meter),
        _ => {
            let decomposition = Decomposition::new(question, budget).unwrap()?;
            let mut schedule = Schedule::new(decomposition, J::PURPOSE, 1e8, budget).unwrap();
            for sweeps in &mut schedule.sweeps {
                sweeps.dense.take_if(|_| way != Way::Dense);
                let narrow = sweeps.narrow.as_mut().unwrap();
                (narrow.cost, narrow.cost_of_diagram) = (Cost::ENDLESS, Cost::ENDLESS);
            }
            job.by_parts(question, &Arc::new(schedule), f64::INFINITY, meter)
        }
    };
    outcome.unwrap()
}

fn agrees_with_brute_force(maze: &Maze, modulus: Option<u64>, ways: &[Way]) {
    let (all, budget) = (routes(maze), Budget::unlimited());
    let steps_of = |route: &Vec<Position>| route.len() as u64 - 1;
    let count = |routes: usize| Count::new(routes.into(), modulus);
    for lengths in [Lengths::Together, Lengths::Apart].into_iter().chain((0..=maze.open().count()).map(Lengths::Only)) {
        let wanted: Vec<_> =
            all.iter().filter(|&route| lengths.only().is_none_or(|only| only == steps_of(route))).collect();
        let case = format!(
            "{lengths:?} modulo {modulus:?}, {:?} to {:?}, {:?}\n{maze}",
            maze.start(),
            maze.goal(),
            maze.rules()
        );
        let Ok(question) = Question::new(maze, lengths, modulus, &budget).unwrap() else {
            assert!(wanted.is_empty(), "{case}");
            continue;
        };
        for &way in ways {
            let counts = done(Totals, way, &question, &budget);
            assert_eq!(counts.is_some(), !wanted.is_empty(), "{way:?} {case}");
            let counts = counts.unwrap_or_default();
            assert_eq!(Count::new(counts.values().sum(), modulus), count(wanted.len()), "{way:?} {case}");
            if lengths == Lengths::Apart {
                let steps = BTreeSet::from_iter(all.iter().map(steps_of)).into_iter();
                let truth =
                    steps.map(|steps| (steps, count(all.iter().filter(|route| steps_of(route) == steps).count())));
                let counts = counts.into_iter().map(|(steps, routes)| (steps, Count::new(routes, modulus)));
                assert!(counts.eq(truth), "{way:?} {case}");
                continue;
            }
            let through = |at| (at, count(wanted.iter().filter(|route| route.contains(&at)).count()));
            let truth = CountsByCell::new(maze.open().positions().map(through), count(wanted.len()));
            assert_eq!(done(ByCell, way, &question, &budget), wanted.first().map(|_| truth), "{way:?} {case}");

            let exact = Question::new(maze, lengths, None, &budget).unwrap().unwrap();
            let numbered = done(Numbering, way, &exact, &budget);
            assert_eq!(numbered.is_some(), !wanted.is_empty(), "{way:?} {case}");
            for route in
                numbered.map_or(Vec::new(), |numbered| Sampler::new(exact, numbered, 1).draw(4, &budget).unwrap().0)
            {
                assert!(maze.check_positions(route.positions(), lengths.only()).is_ok(), "{way:?} {case}");
            }
        }
    }
}

#[test]
fn every_way_agrees_with_brute_force_under_any_rules() {
    for (index, maze) in random_mazes_with_rules(1, 400)
        .chain(random_mazes_with_terrain(1, 400))
        .filter(|maze| !maze.has_several_ends())
        .enumerate()
    {
        agrees_with_brute_force(&maze, MODULI[index / 7 % 7], &[Way::Walks, Way::Narrow, Way::Listing, Way::Chosen]);
    }
}

/// The way from that cell to the goal cannot lead through the start, so it is far longer than the start's own.
#[test]
fn a_cell_to_pass_may_lie_behind_the_start() {
    let mut maze: Maze = "X...\nD.S.\nX.X.".parse().unwrap();
    maze.set_rules(Rules::new().via(Position::new(1, 3))).unwrap();
    assert_eq!(Solver::new().count(&maze, Some(6)).yes(), Some(1.into()));
}

/// These have several blocks and components, and are so long that a few steps keep to a window.
#[test]
fn parts_and_windows_agree_with_brute_force() {
    let mut rng = rng(2);
    for index in 0..270 {
        let mut maze = random_maze(&mut rng, 2 + index % 2, 12 - 4 * (index % 2), 0.08, 0.25);
        let cells: Vec<Position> = maze.open().positions().collect();
        let [one, other] = [(); 2].map(|()| *cells.choose(&mut rng).unwrap());
        let (rules, apart) =
            (Rules::new(), one.row.abs_diff(maze.start().row) + one.column.abs_diff(maze.start().column));
        let mixes = [
            rules.clone(),
            rules.clone().via(one).via(other).in_order(),
            rules.clone().at(one, apart as u64 + 2),
            rules.clone().closed_loop(),
            rules.clone().closed_loop().free_start(),
            rules.clone().free_goal().via(one),
            rules.clone().free_start().at(one, 2),
            rules.clone().free_start().free_goal().via(one),
            rules.free_start().free_goal(),
        ];
        maze.set_rules(mixes[index % 9].clone()).unwrap();
        agrees_with_brute_force(&maze, MODULI[index % 7], &[Way::Walks, Way::Narrow]);
    }
}

#[test]
fn the_methods_agree_beyond_brute_force() {
    let (mut rng, budget) = (rng(4), Limits { threads: Some(3), ..Limits::default() }.start());
    let sizes = [(10, 10), (9, 12), (30, 6), (4, 70), (9, 9), (11, 10), (8, 8), (12, 11), (130, 5)];
    for (index, (rows, columns)) in sizes.into_iter().enumerate() {
        let mut maze = random_maze(&mut rng, rows, columns, 0.04, 0.03 * (index % 2) as f64);
        let rules = if index % 3 == 1 { Rules::new().closed_loop() } else { Rules::new() };
        let via = maze.open().positions().skip(columns + 2).step_by(37).take(index % 4);
        maze.set_rules(via.fold(rules, Rules::via)).unwrap();
        let question = |lengths| Question::new(&maze, lengths, MODULI[[0, 4, 5][index / 3]], &budget).unwrap().unwrap();
        let agree = |lengths, one, other| {
            let [one, other] = [one, other].map(|way| {
                let by_cell = (lengths != Lengths::Apart).then(|| done(ByCell, way, &question(lengths), &budget));
                (done(Totals, way, &question(lengths), &budget).unwrap(), by_cell)
            });
            assert!(one == other, "{lengths:?} {:?}\n{maze}", maze.rules());
            Vec::from_iter(one.0.into_keys())
        };
        agree(Lengths::Together, Way::Narrow, Way::Dense);
        if rows.min(columns) < 10 && rows * columns < 200 {
            let steps = agree(Lengths::Apart, Way::Narrow, Way::Dense);
            agree(Lengths::Only(steps[steps.len() - 4]), Way::Narrow, Way::Dense);
            if maze.rules().is_empty() {
                agree(Lengths::Only(steps[3]), Way::Narrow, Way::Walks);
            }
        }
    }
}

/// Every route meets three cells in one of six orders, and meets one cell at one step.
#[test]
fn conditions_on_order_divide_the_routes_among_them() {
    let mut maze = Maze::new(6, 6).unwrap();
    let cells = [(1, 1), (4, 2), (2, 4)].map(|(row, column)| Position::new(row, column));
    let mut count = |rules: Rules| {
        maze.set_rules(rules).unwrap();
        let budget = Budget::unlimited();
        let question = Question::new(&maze, Lengths::Together, None, &budget).unwrap();
        let counts = question.ok().and_then(|question| done(Totals, Way::Narrow, &question, &budget));
        counts.into_iter().flat_map(Counts::into_values).sum::<BigUint>()
    };
    for rules in [Rules::new(), Rules::new().free_goal().all_cells()] {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let [by_order, by_step]: [BigUint; 2] = [
            orders
                .map(|order| {
                    count(order.map(|index| cells[index]).into_iter().fold(rules.clone().in_order(), Rules::via))
                })
                .iter()
                .sum(),
            (0..36).map(|steps| count(rules.clone().via(cells[0]).via(cells[1]).at(cells[2], steps))).sum(),
        ];
        let all = count(cells.into_iter().fold(rules, Rules::via));
        assert!(all.bits() > 10 && by_order == all && by_step == all, "{all}, {by_order}, {by_step}");
    }
}

#[test]
fn a_large_tree_with_free_ends_has_a_route_for_each_pair_of_cells() {
    // A comb whose teeth are combs, which every straight cut crosses many times.
    let is_open =
        |at: Position| at.row == 0 || at.column.is_multiple_of(60) || at.row.is_multiple_of(2) && at.column % 60 < 59;
    let mut maze = Maze::from_fn(201, 240, Position::new(0, 0), Position::new(0, 1), |at| !is_open(at)).unwrap();
    maze.set_rules(Rules::new().free_start().free_goal()).unwrap();
    assert_eq!(Solver::new().count(&maze, None).yes(), Some(maze.open().count().pow(2).into()));
}

#[test]
fn a_few_steps_need_no_memory_for_the_rest_of_the_maze() {
    let mut maze = Maze::new(2000, 2000).unwrap();
    maze.set_ends(Position::new(1000, 1020), Position::new(1000, 1021)).unwrap();
    let solver = Solver::new().memory_limit(4 << 20);
    // Polygons through a given edge, and self-avoiding walks: OEIS A002931 times 12 / 2, and A001411.
    assert_eq!(solver.count(&maze, Some(11)).yes(), Some((124 * 6).into()));
    maze.set_rules(Rules::new().free_goal()).unwrap();
    assert_eq!(solver.count(&maze, Some(10)).yes(), Some(44100.into()));
}

#[test]
fn a_wide_maze_is_declined_before_it_is_planned() {
    // The plans would not fit in this, and the stop would then name no size.
    let answer = Solver::new().memory_limit(120 * 400 * 400).count(&Maze::new(400, 400).unwrap(), None);
    assert_eq!(never_no(answer).unwrap_err().memory_needed(), Some(u64::MAX));
}

#[test]
fn steps_to_spare_are_counted_from_the_shortest_way_through_the_cells_to_pass() {
    let mut maze = Maze::new(40, 40).unwrap();
    maze.set_ends(Position::new(0, 0), Position::new(0, 39)).unwrap();
    maze.set_rules(Rules::new().via(Position::new(1, 38)).via(Position::new(39, 20))).unwrap();
    let count = |maze: &Maze| Solver::new().memory_limit(16 << 20).count(maze, Some(117)).yes();
    let unordered = count(&maze);
    maze.set_rules(Rules::new().via(Position::new(39, 20)).via(Position::new(1, 38)).in_order()).unwrap();
    assert!(unordered.is_some() && count(&maze) == unordered);
}

#[test]
fn samples_are_uniform() {
    const EACH: usize = 60;
    let chain: Maze = "S..X...\n.......\n...X..D".parse().unwrap();
    let (open, apart) = (Maze::new(4, 5).unwrap(), "S.X..\n..X..\n..X.D".parse::<Maze>().unwrap());
    let (rules, [one, other]) = (Rules::new(), [(2, 1), (0, 2)].map(|(row, column)| Position::new(row, column)));
    let cases = [
        (&chain, rules.clone(), None),
        (&chain, rules.clone(), Some(14)),
        (&chain, rules.clone(), Some(10)),
        (&open, rules.clone(), Some(17)),
        (&chain, rules.clone().closed_loop().free_start(), None),
        (&open, rules.clone().closed_loop().free_start(), Some(8)),
        (&apart, rules.clone().free_start().free_goal(), None),
        (&open, rules.clone().via(one).via(other).in_order(), None),
        (&open, rules.clone().max_steps(9), None),
        (&chain, rules.clone().max_steps(10), None),
        (&open, rules.clone().move_set("DR".parse().unwrap()).free_goal(), None),
        (&open, rules.all_cells().free_goal().at(one, 5), None),
    ];
    for (maze, rules, steps) in cases {
        let mut maze = maze.clone();
        maze.set_rules(rules).unwrap();
        let wanted =
            routes(&maze).into_iter().filter(|cells| steps.is_none_or(|steps| steps + 1 == cells.len() as u64));
        let mut seen: BTreeMap<Vec<Position>, usize> = wanted.map(|cells| (cells, 0)).collect();
        for route in Solver::new().sample(&maze, steps, (EACH * seen.len()) as u64, 1).yes().unwrap() {
            *seen.get_mut(&identity(&maze, route.unwrap().positions())).unwrap() += 1;
        }
        let chi_squared = seen.values().map(|&times| times.abs_diff(EACH).pow(2) as f64 / EACH as f64).sum::<f64>();
        let freedom = seen.len() as f64 - 1.0;
        assert!(
            (chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{chi_squared} on {freedom}, {:?}",
            maze.rules()
        );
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
        assert!(stop_everywhere(|limits| never_no(Solver { limits }.count_by_cell(&maze, steps))) > 0);
    }
    assert!(stop_everywhere(|limits| never_no(Solver { limits }.count_by_length(&maze))) > 10);
    let mut small = with_inner_ends(6);
    let [one, other] = [(0, 1), (4, 1)].map(|(row, column)| Position::new(row, column));
    for rules in [Rules::new().closed_loop(), Rules::new().free_goal().via(one).via(other).in_order()] {
        small.set_rules(rules).unwrap();
        assert!(stop_everywhere(|limits| never_no(Solver { limits }.count_by_cell(&small, None))) > 10);
    }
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

/// OEIS A140518 and A165134, and a binomial coefficient.
#[test]
fn other_moves_give_the_published_counts() {
    let count = |side, set: &str, rules: Rules| {
        let mut maze = Maze::new(side, side).unwrap();
        maze.set_rules(rules.move_set(set.parse().unwrap())).unwrap();
        Solver::new().count(&maze, None).yes().unwrap().to_string()
    };
    assert_eq!(count(5, "king", Rules::new()), "447544629");
    assert_eq!(count(5, "knight", Rules::new().free_start().free_goal().all_cells()), "1728");
    assert_eq!(count(51, "DR", Rules::new()), "100891344545564193334812497256");
}
