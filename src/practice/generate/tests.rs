use std::time::Duration;

use super::*;
use crate::model::StopKind;
use crate::testing;

fn made(generator: Generator) -> Maze {
    generator.generate(&Solver::new()).unwrap_or_else(|error| panic!("{generator:?}: {error}"))
}

fn refusal(generator: Generator) -> String {
    generator.generate(&Solver::new()).unwrap_err().to_string()
}

fn styles(rows: usize, columns: usize) -> [Generator; 5] {
    let plain = || Generator::new(rows, columns);
    [plain(), plain().corridors(0.0), plain().corridors(0.3), plain().rooms(3), plain().rooms(usize::MAX)]
}

fn sizes(most: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=most).flat_map(move |rows| (1..=most).map(move |columns| (rows, columns)))
}

#[test]
fn every_style_and_size_is_passable_from_corner_to_corner() {
    for (seed, (rows, columns)) in sizes(13).chain([(70, 131)]).enumerate() {
        for generator in styles(rows, columns) {
            let maze = made(generator.seed(seed as u64));
            assert_eq!((maze.start(), maze.goal()), (Position::new(0, 0), Position::new(rows - 1, columns - 1)));
            assert!(Solver::new().reach(&maze).yes().is_some(), "\n{maze}");
        }
    }
}

#[test]
fn the_share_of_walls_is_exact_even_where_chance_leaves_no_way() {
    for percent in [0, 10, 40, 60, 90] {
        let maze = made(Generator::new(20, 30).scattered(percent as f64 / 100.0));
        assert_eq!(600 - maze.open().count(), 6 * percent);
        assert!(Solver::new().reach(&maze).yes().is_some(), "\n{maze}");
    }
}

#[test]
fn corridors_without_loops_have_one_route() {
    for (rows, columns) in sizes(10).filter(|&(rows, columns)| rows > 2 && columns > 2) {
        let maze = made(Generator::new(rows, columns).corridors(0.0));
        assert_eq!(testing::counts_by_length(&maze).values().sum::<u64>(), 1, "\n{maze}");
    }
}

#[test]
fn scattered_mazes_take_every_length_that_fits() {
    for (rows, columns) in sizes(5) {
        for steps in 0..(rows * columns) as u64 {
            let maze = made(Generator::new(rows, columns).steps(steps).seed(steps));
            assert!(testing::lengths(&maze).contains(&steps), "{steps}\n{maze}");
        }
    }
}

#[test]
fn every_style_takes_lengths_up_to_half_of_the_cells() {
    for (rows, columns) in [(1, 8), (2, 7), (7, 7), (8, 8), (5, 8)] {
        for steps in 0..(rows * columns / 2) as u64 {
            for generator in styles(rows, columns) {
                let maze = made(generator.steps(steps).seed(steps));
                assert!(Solver::new().exact(&maze, steps).yes().is_some(), "{steps}\n{maze}");
            }
        }
    }
}

#[test]
fn the_ends_keep_their_corners_where_the_length_allows() {
    for generator in styles(41, 41) {
        assert_eq!(made(generator.steps(400)).goal(), Position::new(40, 40));
    }
}

#[test]
fn the_seed_decides() {
    for generator in &styles(15, 15)[..4] {
        let [first, again, other] = [1, 1, 2].map(|seed| made(generator.clone().seed(seed)));
        assert!(first == again && first != other);
    }
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    assert!(refusal(Generator::new(0, 3)).contains("no cells"));
    assert!(refusal(Generator::new(usize::MAX, 3)).contains("too large"));
    assert!(refusal(Generator::new(3, 3).scattered(f64::NAN)).contains("from 0 to 1"));
    assert!(refusal(Generator::new(3, 3).rooms(0)).contains("at least 1"));
    assert!(refusal(Generator::new(3, 3).steps(9)).contains("8 steps at most"));
    assert!(refusal(Generator::new(3, 3).scattered(0.6)).contains("5 walls do not fit"));
    assert!(refusal(Generator::new(9, 9).corridors(0.1).steps(60)).contains("48 steps, not 60"));
    let too_full = refusal(Generator::new(6, 6).puzzle(35));
    assert!(
        too_full.split([' ', ';']).filter_map(|word| word.parse::<u64>().ok()).all(|steps| steps <= 35),
        "{too_full}"
    );
    assert!(refusal(Generator::new(1, 9).puzzle(4)).contains("two rows"));
    assert!(refusal(Generator::new(200, 200).puzzle(6000)).contains("5000 steps at most"));
}

#[test]
fn limits_stop_it() {
    for generator in styles(500, 500) {
        let stop = |solver: Solver| generator.generate(&solver).unwrap_err().stop().unwrap().kind();
        assert_eq!(stop(Solver::new().time_limit(Duration::ZERO)), StopKind::Time);
        assert_eq!(stop(Solver::new().memory_limit(1000)), StopKind::Memory);
    }
}

#[test]
fn a_puzzle_has_one_route_of_its_length_among_others() {
    for (rows, columns, steps, lengths) in
        [(2, 2, 1, 2), (2, 6, 7, 2), (3, 3, 6, 2), (4, 5, 11, 3), (5, 5, 16, 4), (6, 6, 24, 5), (9, 9, 50, 5)]
    {
        for seed in 0..3 {
            let maze = made(Generator::new(rows, columns).puzzle(steps).seed(seed));
            let counts = testing::counts_by_length(&maze);
            assert!(counts[&steps] == 1 && counts.len() >= lengths, "{steps}: {counts:?}\n{maze}");
        }
    }
}

#[test]
fn a_puzzle_too_long_for_decoys_has_one_route_too() {
    let maze = made(Generator::new(20, 20).puzzle(170));
    let counts = Solver::new().count_by_length(&maze).yes().unwrap();
    assert!(counts.get(170) == Some(&1.into()) && counts.iter().len() >= 10, "{counts:?}\n{maze}");
}
