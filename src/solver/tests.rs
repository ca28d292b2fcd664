//! The three questions as a whole: against brute force, against each other, and under every kind of stop.

use std::collections::BTreeSet;

use crate::model::{Answer, Direction, Maze, Plane, Position, StopKind};
use crate::solver::Solver;
use crate::testing::{self, random_mazes};

/// The same maze in a frame of walls, so that the engine for 8x8 does not take it.
fn framed(maze: &Maze) -> Maze {
    mapped(maze, maze.rows() + 8, maze.columns(), |at| Position::new(at.row + 4, at.column))
}

fn mapped(maze: &Maze, rows: usize, columns: usize, map: impl Fn(Position) -> Position) -> Maze {
    let mut image = Maze::new(rows, columns).unwrap();
    image.set_ends(map(maze.start()), map(maze.goal())).unwrap();
    let open: BTreeSet<_> = maze.open().positions().map(|at| (map(at).row, map(at).column)).collect();
    for at in Plane::full(rows, columns).positions().filter(|at| !open.contains(&(at.row, at.column))) {
        image.set_wall(at, true).unwrap();
    }
    for at in maze.open().positions() {
        for side in [Direction::Right, Direction::Down] {
            if maze.is_open(at.moved(side)) && maze.neighbour(at, side).is_none() {
                let turned = Direction::ALL.into_iter().find(|&turned| map(at).moved(turned) == map(at.moved(side)));
                image.set_thin_wall(map(at), turned.unwrap(), true).unwrap();
            }
        }
    }
    image
}

/// The lengths that have a count, which no engine that searches has a part in.
fn counted(maze: &Maze) -> BTreeSet<u64> {
    Solver::new().count_by_length(maze).yes().iter().flat_map(|counts| counts.iter().map(|(steps, _)| steps)).collect()
}

fn assert_exact(solver: &Solver, maze: &Maze, steps: u64, truth: &BTreeSet<u64>) {
    match solver.exact(maze, steps) {
        Answer::Yes(route) => assert!(route.steps() == steps && truth.contains(&steps)),
        Answer::No(reason) => {
            assert!(!truth.contains(&steps), "{steps} steps: {reason}\n{maze}");
            for (hint, nearest) in [
                (reason.nearest_shorter(), truth.range(..steps).next_back()),
                (reason.nearest_longer(), truth.range(steps..).next()),
            ] {
                assert!(hint.is_none() || hint.as_ref() == nearest, "{steps} steps: {reason}\n{maze}");
            }
        }
        Answer::Unknown(stop) => panic!("{steps} steps: {stop}\n{maze}"),
    }
}

fn assert_all(solver: &Solver, maze: &Maze, truth: &BTreeSet<u64>) {
    let (lengths, longest) = (solver.lengths(maze), solver.longest(maze));
    assert!(lengths.found().eq(truth.iter().copied()) && lengths.undecided().next().is_none(), "{lengths}\n{maze}");
    assert_eq!(longest.answer().clone().yes().map(|route| route.steps()).as_ref(), truth.last(), "\n{maze}");
    assert_eq!(longest.upper_bound(), truth.last().copied().unwrap_or(0));
}

#[test]
fn all_three_match_brute_force() {
    let solver = Solver::new();
    for maze in random_mazes(1, 250, 1..=5) {
        let truth = testing::lengths(&maze);
        for maze in [framed(&maze), maze] {
            assert_all(&solver, &maze, &truth);
            (0..=maze.open().count()).for_each(|steps| assert_exact(&solver, &maze, steps, &truth));
        }
    }
}

#[test]
fn sparse_mazes_with_gaps_match_brute_force_after_little_work() {
    // So few looks at the budget leave no room for waiting on the last resort.
    let (mut solver, mut gaps) = (Solver::new(), 0);
    solver.limits.checks = Some(20_000);
    for maze in testing::sparse_mazes(2, 200) {
        let truth = testing::lengths(&maze);
        assert_all(&solver, &maze, &truth);
        let (Some(&least), Some(&most)) = (truth.first(), truth.last()) else { continue };
        gaps += (most - least) / 2 + 1 - truth.len() as u64;
        (least..=most + 2).step_by(2).for_each(|steps| assert_exact(&solver, &maze, steps, &truth));
    }
    assert!(gaps > 100, "only {gaps} gaps were tried");
}

#[test]
fn turning_mirroring_and_swapping_the_ends_change_nothing() {
    let solver = Solver::new();
    for maze in random_mazes(3, 24, 9..=12) {
        let truth = counted(&maze);
        let (rows, columns) = (maze.rows(), maze.columns());
        let mut swapped = maze.clone();
        swapped.set_ends(maze.goal(), maze.start()).unwrap();
        let turned = mapped(&maze, columns, rows, |at| Position::new(at.column, rows - 1 - at.row));
        let mirrored = mapped(&maze, rows, columns, |at| Position::new(at.row, columns - 1 - at.column));
        for image in [swapped, turned, mirrored] {
            assert_all(&solver, &image, &truth);
            let top = truth.last().copied().unwrap_or(0);
            (top.saturating_sub(2)..=top + 2).step_by(2).for_each(|steps| assert_exact(&solver, &image, steps, &truth));
        }
    }
}

#[test]
fn the_number_of_threads_does_not_change_the_route() {
    let mut rng = testing::rng(4);
    for _ in 0..3 {
        let maze = testing::random_maze(&mut rng, 20, 20, 0.12, 0.0);
        let [one, two] = [1, 2].map(|threads| Solver::new().threads(threads));
        let longest = one.longest(&maze);
        assert_eq!(longest, two.longest(&maze));
        for steps in [longest.upper_bound(), longest.upper_bound() + 2] {
            assert_eq!(one.exact(&maze, steps), two.exact(&maze, steps));
        }
    }
}

/// Whatever is said under the limits of `solver` is true. Returns whether everything was decided.
fn assert_sound(solver: &Solver, maze: &Maze, truth: &BTreeSet<u64>, kind: StopKind) -> bool {
    let (top, mut stops) = (truth.last().copied().unwrap_or(0), Vec::new());
    let lengths = solver.lengths(maze);
    let (found, undecided): (BTreeSet<_>, BTreeSet<_>) = (lengths.found().collect(), lengths.undecided().collect());
    assert!(found.is_subset(truth) && truth.is_subset(&(&found | &undecided)), "{lengths}\n{maze}");
    match lengths.answer() {
        Answer::Unknown(stop) => stops.push(*stop),
        _ => assert!(undecided.is_empty()),
    }

    let longest = solver.longest(maze);
    assert!(longest.upper_bound() >= top, "\n{maze}");
    match longest.answer() {
        Answer::Unknown(stop) => stops.push(*stop),
        answer => assert_eq!(answer.clone().yes().map(|route| route.steps()).as_ref(), truth.last(), "\n{maze}"),
    }

    for steps in [truth.first().map_or(0, |least| least + 2), top.saturating_sub(2), top, top + 2] {
        match solver.exact(maze, steps) {
            Answer::Unknown(stop) => stops.push(stop),
            answer => assert_eq!(answer.yes().is_some(), truth.contains(&steps), "{steps} steps\n{maze}"),
        }
    }
    for stop in &stops {
        assert!(stop.kind() == kind && stop.upper_bound().is_none_or(|bound| bound >= top), "{stop}\n{maze}");
    }
    stops.is_empty()
}

#[test]
fn no_stop_turns_into_a_wrong_answer() {
    let mut stopped = 0;
    for maze in random_mazes(5, 12, 9..=12) {
        let truth = counted(&maze);
        for checks in std::iter::successors(Some(0), |checks| Some(checks + 1 + checks / 4)) {
            let mut solver = Solver::new().threads(1 + checks as usize % 2);
            solver.limits.checks = Some(checks);
            if assert_sound(&solver, &maze, &truth, StopKind::Time) {
                break;
            }
            stopped += 1;
        }
    }
    assert!(stopped > 100, "only {stopped} stops were forced");
}

#[test]
fn other_engines_take_over_when_memory_is_short() {
    for maze in random_mazes(6, 40, 5..=7).map(|maze| framed(&maze)) {
        let truth = counted(&maze);
        let decided = [0, 2_000, 5_000, 10_000, 20_000, 60_000]
            .map(|bytes| assert_sound(&Solver::new().memory_limit(bytes), &maze, &truth, StopKind::Memory));
        assert!(decided[5], "\n{maze}");
    }
}
