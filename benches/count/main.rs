//! `count` beside Graphillion, with and without rules; its growth with the side of the board; its gain from threads; and
//! what counts by cell and limits cost.
//!
//! `cargo bench --bench count -- [open] [walls] [growth] [threads] [slack] [rules] [published] [cells] [limits]` runs only
//! those parts.

use std::num::NonZeroU64;
use std::time::Duration;

use mazewalk::{Answer, Count, Maze, Position, Rules, Solver, StopKind};
use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use common::{heap, peer};

/// The least seconds of some runs, and the count.
fn time(runs: usize, maze: &Maze, steps: Option<u64>, threads: usize) -> (f64, Count) {
    common::fastest(runs, || Solver::new().threads(threads).count(maze, steps).yes().expect("the maze has a route"))
}

fn beside_graphillion(name: &str, maze: &Maze) {
    let (ours, count) = time(5, maze, None, 1);
    print!("{name:32} {:6.1} ms; ", ours * 1e3);
    let (rules, plain) = (maze.rules(), with_rules(maze.clone(), Rules::new()));
    let flags = [("loop", rules.is_loop()), ("all-cells", rules.has_all_cells())];
    let cells: Vec<String> = rules.via_cells().iter().map(Position::to_string).collect();
    let flags = flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag);
    let arguments: Vec<&str> = flags.chain(cells.iter().map(String::as_str)).collect();
    let Some(words) = peer::run("graphillion_paths.py", plain.to_string(), &arguments) else {
        return println!("Graphillion {}", peer::SKIPPED);
    };
    assert_eq!(count.to_string(), words[0]);
    let theirs: f64 = words[1].parse().unwrap();
    println!("Graphillion takes {theirs:.2} s, or {:.0}x", theirs / ours);
}

fn square(side: usize) -> Maze {
    Maze::new(side, side).unwrap()
}

fn with_rules(mut maze: Maze, rules: Rules) -> Maze {
    maze.set_rules(rules).unwrap();
    maze
}

fn loops() -> Rules {
    Rules::new().closed_loop().free_start()
}

/// A square with that many walls and both ends inside it, none on the rim.
fn scattered(side: usize, walls: usize, seed: u64) -> Maze {
    let inner = side - 2;
    let cells = rand::seq::index::sample(&mut Pcg64::seed_from_u64(seed), inner * inner, walls + 2);
    let cells: Vec<_> = cells.iter().map(|cell| Position::new(1 + cell / inner, 1 + cell % inner)).collect();
    let mut maze = square(side);
    maze.set_ends(cells[0], cells[1]).unwrap();
    cells[2..].iter().for_each(|&cell| maze.set_wall(cell, true).unwrap());
    maze
}

fn open() {
    for side in 11..=13 {
        beside_graphillion(&format!("open {side}x{side}"), &square(side));
    }
}

fn walls() {
    for (side, walls, seed) in [(13, 5, 1), (13, 5, 2), (15, 40, 1)] {
        beside_graphillion(&format!("{side}x{side}, {walls} walls, seed {seed}"), &scattered(side, walls, seed));
    }
}

fn growth() {
    let mut smaller = None;
    for side in 12..=18 {
        let (maze, mut timed) = (square(side), (0.0, Count::default()));
        let mebibytes = heap::peak(|| timed = time(if side < 17 { 3 } else { 1 }, &maze, None, 1));
        let (seconds, count) = timed;
        // Graphillion cannot follow, so the check is a sweep with other arithmetic.
        let modulus = NonZeroU64::new(1_000_000_007).unwrap();
        let residue = count.to_string().parse::<BigUint>().unwrap() % modulus.get();
        assert_eq!(Solver::new().count_modulo(&maze, None, modulus).yes().unwrap().to_string(), residue.to_string());
        print!("open {side}x{side} {seconds:7.3} s, {mebibytes:6.1} MiB of heap");
        match smaller.replace((seconds, mebibytes)) {
            Some((time, heap)) => {
                println!("; {:.1}x and {:.1}x for the row and column", seconds / time, mebibytes / heap)
            }
            None => println!(),
        }
    }
}

fn threads() {
    for side in [15, 16] {
        // They take turns, so that a busy moment of the machine slows both.
        let runs: Vec<_> = (0..15).map(|_| [1, 2].map(|threads| time(1, &square(side), None, threads))).collect();
        assert!(runs.iter().all(|[(_, count), (_, same)]| count == same));
        let [one, two] = [0, 1].map(|index| runs.iter().map(|run| run[index].0).fold(f64::INFINITY, f64::min));
        println!("open {side}x{side} {one:.3} s on one thread, {two:.3} s on two: {:.2}x", one / two);
    }
}

fn slack() {
    let shortest_routes = (1..=29u128).fold(1, |binomial, index| binomial * (29 + index) / index);
    for steps in [58, 62, 66, 70] {
        let (seconds, count) = time(3, &square(30), Some(steps), 1);
        assert_eq!(count.to_u128().unwrap().cmp(&shortest_routes), steps.cmp(&58));
        println!("open 30x30 in {steps} steps {:7.1} ms", seconds * 1e3);
    }
}

fn rules() {
    beside_graphillion("loops of 12x12", &with_rules(square(12), loops()));
    beside_graphillion("all cells of 13x13", &with_rules(square(13), Rules::new().all_cells()));
    let maze = scattered(11, 12, 1);
    let cells = || maze.open_cells().skip(15).step_by(22).take(4);
    for (name, rules) in [("routes", Rules::new()), ("loops", loops())] {
        let name = format!("11x11, 12 walls, {name} via 4");
        beside_graphillion(&name, &with_rules(maze.clone(), cells().fold(rules, Rules::via)));
    }
    let [plain, filled] =
        [Rules::new(), Rules::new().all_cells()].map(|rules| time(5, &with_rules(square(15), rules), None, 1).0);
    println!("open 15x15 {plain:.3} s; through all cells {filled:.3} s, or {:.2}x", filled / plain);
}

/// Terms of the OEIS.
fn published() {
    let from = |side, start: (usize, usize), goal: (usize, usize)| {
        let mut maze = square(side);
        maze.set_ends(start.into(), goal.into()).unwrap();
        maze
    };
    let (filled, free) = (Rules::new().all_cells(), Rules::new().free_goal());
    let terms = [
        ("A140517, loops of 14x14", square(14), loops(), None, "38157703688577845304445530851242055267353"),
        ("A003763, full loops of 16x16", square(16), loops().all_cells(), None, "65882516522625836326159786165530572"),
        ("A000532, all cells of 15x15", from(15, (0, 0), (14, 0)), filled, None, "3524171261632305641165676374930"),
        ("A096969, free ends on 11x11", square(11), free.clone().free_start().all_cells(), None, "1573342970540617696"),
        ("A001411, walks of 16 steps", from(41, (20, 20), (0, 0)), free, Some(16), "17245332"),
    ];
    for (name, maze, rules, steps, term) in terms {
        let (seconds, count) = time(2, &with_rules(maze, rules), steps, 1);
        assert_eq!(count.to_string(), term);
        println!("{name:32} {seconds:6.3} s");
    }
}

fn cells() {
    let cases = [
        ("open 14x14", square(14), None),
        ("open 10x10 in 60 steps", square(10), Some(60)),
        ("15x15, 40 walls", scattered(15, 40, 1), None),
        ("open 9x9, a free goal", with_rules(square(9), Rules::new().free_goal()), None),
        ("open 30x30 in 66 steps", square(30), Some(66)),
    ];
    for (name, maze, steps) in cases {
        let (one, count) = time(3, &maze, steps, 1);
        let (all, counts) = common::fastest(3, || Solver::new().threads(1).count_by_cell(&maze, steps).yes().unwrap());
        assert_eq!([counts.total(), counts.get(maze.start())], [&count; 2]);
        println!("{name:32} by cell {all:6.3} s, or {:.1}x a count", all / one);
    }
}

fn limits() {
    let mut wide = square(3000);
    let (seconds, answer) = common::fastest(2, || Solver::new().count(&wide, None));
    assert!(matches!(answer, Answer::Unknown(stop) if stop.kind() == StopKind::Memory));
    println!("open 3000x3000 is declined after {seconds:.2} s");
    wide.set_ends(Position::new(1500, 1500), Position::new(1500, 1501)).unwrap();
    println!("11 steps between two neighbours on it take {:.1} ms", time(3, &wide, Some(11), 1).0 * 1e3);

    let strip = Maze::new(3, 3_000_000).unwrap();
    let lateness = (1..=12).map(|quarters| {
        let limit = Duration::from_millis(250 * quarters);
        let (seconds, answer) = common::fastest(1, || Solver::new().time_limit(limit).count(&strip, None));
        assert!(matches!(answer, Answer::Unknown(stop) if stop.kind() == StopKind::Time));
        seconds - limit.as_secs_f64()
    });
    println!("a strip of 3x3,000,000 stops at most {:.2} s after its time limit", lateness.fold(0.0, f64::max));
}

fn main() {
    let parts: [(&str, fn()); 9] = [
        ("open", open),
        ("walls", walls),
        ("growth", growth),
        ("threads", threads),
        ("slack", slack),
        ("rules", rules),
        ("published", published),
        ("cells", cells),
        ("limits", limits),
    ];
    common::chosen(&parts).into_iter().for_each(|part| part());
}
