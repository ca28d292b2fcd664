//! The questions under rules and terrain.

use std::collections::BTreeSet;

use rand::Rng;

use crate::budget::Limits;
use crate::model::{Answer, Direction, Maze, Position, ReasonKind, Route, Rules};
use crate::solver::Solver;
use crate::testing::rules::{
    cost, identity, keeps_rules, random_mazes_with_rules, random_mazes_with_terrain, reward, routes, walked_routes,
};
use crate::testing::{random_maze, rng};

fn steps(answer: Answer) -> Option<u64> {
    assert!(!matches!(answer, Answer::Unknown(_)));
    answer.yes().map(|route| route.steps())
}

fn with_rules(text: &str, rules: Rules) -> Maze {
    crate::Reader::new().rules(rules).read(text.as_bytes()).unwrap().into_maze()
}

#[test]
fn every_question_matches_brute_force_under_any_mix_of_rules() {
    let solver = Solver::new();
    for maze in random_mazes_with_rules(1, 700).chain(random_mazes_with_terrain(1, 700)) {
        let (routes, case) = (routes(&maze), format!("\n{maze}"));
        let lengths: BTreeSet<u64> = routes.iter().map(|route| route.len() as u64 - 1).collect();
        assert_eq!(steps(solver.solve(&maze)).is_some(), !routes.is_empty(), "{case}");
        assert_eq!(solver.reach(&maze).yes().is_some(), !routes.is_empty(), "{case}");
        assert_eq!(steps(solver.shortest(&maze)).as_ref(), lengths.first(), "{case}");
        assert_eq!(steps(solver.longest(&maze).answer().clone()).as_ref(), lengths.last(), "{case}");
        assert!(solver.lengths(&maze).found().eq(lengths.iter().copied()), "{case}");
        assert_eq!(solver.count(&maze, None).yes().unwrap_or(0.into()), (routes.len() as u64).into(), "{case}");
        for length in 0..=maze.open().count() + 1 {
            assert_eq!(steps(solver.exact(&maze, length)).as_ref(), lengths.get(&length), "{case}");
            let wanted = routes.iter().filter(|route| route.len() as u64 == length + 1).count();
            assert_eq!(solver.list(&maze, Some(length)).count(), wanted, "{case}");
        }
        assert!(lengths.iter().rev().step_by(3).all(|&length| steps(solver.wander(&maze, length, 1)) == Some(length)));

        let mut list = solver.list(&maze, None);
        let listed: Vec<Route> = list.by_ref().map(Result::unwrap).collect();
        assert!(listed.is_sorted_by_key(Route::steps) && listed.len() == routes.len(), "{case}");
        assert_eq!(
            listed.iter().map(|route| identity(&maze, route.positions())).collect::<BTreeSet<_>>(),
            routes,
            "{case}"
        );
        assert_eq!(list.reason().is_some(), routes.is_empty());
    }
}

#[test]
fn the_cheapest_and_the_richest_match_brute_force_also_between_several_ends() {
    let (solver, mut rng) = (Solver::new(), rng(5));
    for mut maze in random_mazes_with_terrain(5, 1500) {
        let richest = walked_routes(&maze).iter().map(|route| reward(&maze, route)).max();
        assert_eq!(solver.richest(&maze).into_answer().yes().map(|route| route.reward()), richest, "\n{maze}");
        if rng.random_bool(0.3) && !maze.rules().is_loop() {
            let cells: Vec<Position> = maze.open_cells().collect();
            let [a, b, c, d] = [(); 4].map(|()| cells[rng.random_range(0..cells.len())]);
            maze.set_several_ends(&[a, b], &[c, d]).unwrap();
        }
        let routes = walked_routes(&maze);
        assert_eq!(steps(solver.shortest(&maze)), routes.iter().map(|route| route.len() as u64 - 1).min(), "\n{maze}");
        let truth = routes.iter().map(|route| cost(&maze, route)).fold(f64::INFINITY, f64::min);
        let found = solver.cheapest(&maze).into_answer().yes().map_or(f64::INFINITY, |route| route.cost());
        assert!(found == truth || (found / truth - 1.0).abs() < 1e-12, "{found} for {truth}\n{maze}");
    }
}

#[test]
fn distances_through_cells_to_pass_match_brute_force() {
    for mut maze in random_mazes_with_terrain(6, 150).filter(|maze| !maze.rules().is_loop()) {
        let distances = Solver::new().distances(&maze).unwrap();
        maze.set_rules(maze.rules().clone().free_goal()).unwrap();
        let routes = walked_routes(&maze);
        for at in maze.open_cells() {
            let costs = routes.iter().filter(|route| route.last() == Some(&at)).map(|route| cost(&maze, route));
            let [found, least] = [distances.get(at), costs.min_by(f64::total_cmp)].map(|cost| cost.unwrap_or(-1.0));
            assert!((found - least).abs() <= 1e-9 * least.abs(), "{found} for {least} at {at}\n{maze}");
        }
    }
}

#[test]
fn legs_that_alternate_round_a_face_are_refuted_at_any_size() {
    let mut maze = Maze::new(60, 60).unwrap();
    maze.set_rules(Rules::new().via(Position::new(0, 59)).via(Position::new(0, 30)).in_order()).unwrap();
    assert!(matches!(Solver::new().solve(&maze), Answer::No(reason) if reason.to_string().contains("cross")));
}

#[test]
fn the_checker_passes_just_the_walks_that_keep_the_rules() {
    let mut rng = rng(2);
    for maze in random_mazes_with_rules(2, 1500) {
        let open: Vec<Position> = maze.open().positions().collect();
        let walks = (0..200).map(|_| {
            let mut cells = vec![open[rng.random_range(0..open.len())]];
            for _ in 0..rng.random_range(0..12) {
                cells.extend(maze.neighbour(cells[cells.len() - 1], Direction::ALL[rng.random_range(0..4)]));
            }
            cells
        });
        let reversed = routes(&maze).into_iter().map(|route| route.into_iter().rev().collect());
        for cells in walks.chain(routes(&maze)).chain(reversed) {
            let verdict = maze.check_positions(cells.iter().copied(), None);
            assert_eq!(verdict.is_ok(), keeps_rules(&maze, &cells), "{:?}\n{maze}{cells:?}", maze.rules());
        }
    }
}

#[test]
fn the_checker_names_the_first_bad_move() {
    let at = Position::new;
    for (rules, moves, kind, index) in [
        (Rules::new().via(at(2, 0)), "RRDD", ReasonKind::MissedCell, 4),
        (Rules::new().via(at(1, 1)).via(at(0, 1)).in_order(), "RDLL", ReasonKind::OutOfOrder, 0),
        (Rules::new().at(at(1, 1), 4), "RDDR", ReasonKind::WrongStep, 1),
        (Rules::new().at(at(1, 1), 2), "RRDD", ReasonKind::WrongStep, 1),
        (Rules::new().closed_loop(), "RL", ReasonKind::Revisit, 1),
        (Rules::new().closed_loop(), "RDL", ReasonKind::StopsShort, 3),
        (Rules::new().closed_loop(), "RDLUR", ReasonKind::PastGoal, 4),
    ] {
        let moves = moves.chars().filter_map(Direction::from_letter);
        let reason = with_rules("S..\n...\n..D", rules).check(moves, None).unwrap_err();
        assert_eq!((reason.kind(), reason.bad_move()), (kind, Some(index)), "{reason}");
    }
}

#[test]
fn a_no_names_the_rule_that_cannot_be_kept() {
    let (at, all) = (Position::new, Rules::new().all_cells());
    for (text, rules, kind, words) in [
        ("S..\n.X.\n.XD", Rules::new().via(at(2, 0)), ReasonKind::DeadEnd, "2,0 lies in a dead end"),
        ("S.X.\n.DX.", Rules::new().via(at(1, 3)), ReasonKind::Unreachable, "cut 1,3 off"),
        ("X...\n....\n....\n.S.X", all.clone().free_goal(), ReasonKind::Parity, "2 more black cells than white"),
        ("S...\n....\n....\n...D", all.clone(), ReasonKind::Parity, "ends must differ in colour"),
        ("S..\n...\n...", all.clone().closed_loop(), ReasonKind::Parity, "1 more white cell"),
        ("S....\n.X.X.", all.free_goal(), ReasonKind::DeadEnd, "second dead end"),
        ("S..\n.X.", Rules::new().closed_loop(), ReasonKind::DeadEnd, "0,0 lies on no loop"),
        ("S..\n..D", Rules::new().at(at(1, 1), 3), ReasonKind::Contradiction, "an even number of steps"),
    ] {
        let Answer::No(reason) = Solver::new().solve(&with_rules(text, rules)) else { panic!("{text}") };
        assert!(reason.kind() == kind && reason.to_string().contains(words), "{reason}");
    }
}

#[test]
fn a_stop_at_any_point_gives_unknown_and_never_a_wrong_answer() {
    for maze in random_mazes_with_rules(3, 150) {
        let lengths: BTreeSet<u64> = routes(&maze).iter().map(|route| route.len() as u64 - 1).collect();
        let by_checks = (0..12).map(|checks| Limits { checks: Some(checks), ..Limits::default() });
        let by_memory = (8..20).map(|power| Limits { memory: Some(1 << power), ..Limits::default() });
        for solver in by_checks.chain(by_memory).map(|limits| Solver { limits }) {
            let (known, longest) = (solver.lengths(&maze), solver.longest(&maze));
            let possible: BTreeSet<u64> = known.found().chain(known.undecided()).collect();
            assert!(known.found().all(|steps| lengths.contains(&steps)) && possible.is_superset(&lengths));
            assert!(lengths.last().is_none_or(|&most| most <= longest.upper_bound()));
            for (answer, truth) in
                [(solver.shortest(&maze), lengths.first()), (longest.answer().clone(), lengths.last())]
            {
                assert!(matches!(answer, Answer::Unknown(_)) || steps(answer).as_ref() == truth);
            }
        }
    }
}

#[test]
fn rules_read_off_a_long_route_are_kept_on_large_mazes() {
    let (solver, mut rng) = (Solver::new(), rng(4));
    for seed in 0..12 {
        let mut maze = random_maze(&mut rng, 40, 40, 0.15, 0.02);
        let Some(shortest) = steps(solver.shortest(&maze)).filter(|&steps| steps > 0) else { continue };
        let cells: Vec<Position> = solver.wander(&maze, shortest + 300, seed).yes().unwrap().positions().collect();
        let clues = (0..).zip(cells).step_by(50);
        let rules = match seed % 3 {
            0 => clues.fold(Rules::new(), |rules, (_, cell)| rules.via(cell)),
            1 => clues.fold(Rules::new().in_order(), |rules, (_, cell)| rules.via(cell)),
            _ => clues.fold(Rules::new(), |rules, (steps, cell)| rules.at(cell, steps)),
        };
        maze.set_rules(rules).unwrap();
        assert!(steps(solver.solve(&maze)).is_some());
        assert_eq!(steps(solver.exact(&maze, shortest + 400)), Some(shortest + 400));
    }
}

#[test]
fn seeds_give_different_routes_even_through_every_cell() {
    let maze = Maze::new(9, 9).unwrap();
    for steps in [16, 40, 80] {
        let wander = |seed| Solver::new().wander(&maze, steps, seed).yes().unwrap().to_string();
        assert_eq!((0..8).map(wander).collect::<BTreeSet<_>>().len(), 8, "{steps} steps");
        assert_eq!(wander(3), wander(3));
    }
}
