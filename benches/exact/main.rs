//! `exact`, `lengths` and `longest`: beside MaxSAT, SCIP and CP-SAT, up to where the proofs end, and on huge mazes.
//!
//! `cargo bench --bench exact -- [peers] [lengths] [proofs] [threads] [gaps] [scaling] [growth] [certificates]` runs only those parts.

mod families;
mod plot;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use mazewalk::{Answer, Maze, Solver};

use crate::families::Family::{self, Caves, Corridors, Pillars, Rooms, Scattered};
use crate::families::{reachable_cells, with_ends_moved};
use common::{fastest, heap, peer};

/// The seconds that every solver gets for one question.
const LIMIT: f64 = 10.0;

/// Each family of the huge mazes, and the percentage of the reachable cells that `exact` is asked to cover in it.
const HUGE: [(Family, usize); 5] =
    [(Scattered(10), 94), (Scattered(20), 86), (Scattered(30), 71), (Corridors(10), 53), (Rooms(7), 78)];

fn solver(threads: usize) -> Solver {
    Solver::new().threads(threads).time_limit(Duration::from_secs_f64(LIMIT))
}

/// The seconds and the steps of a proven longest route.
fn proven(maze: &Maze, threads: usize) -> Option<(f64, u64)> {
    let (seconds, longest) = fastest(1, || solver(threads).longest(maze));
    longest.answer().clone().yes().map(|route| (seconds, route.steps()))
}

fn in_words(seconds: Option<f64>) -> String {
    seconds.map_or("-".into(), |seconds| format!("{seconds:.4}"))
}

fn peers() {
    let sizes = [
        (Scattered(20), 14),
        (Scattered(30), 30),
        (Scattered(10), 50),
        (Scattered(20), 64),
        (Scattered(30), 80),
        (Scattered(20), 100),
        (Caves(38), 64),
        (Pillars(7), 30),
        (Corridors(10), 61),
        (Rooms(7), 63),
    ];
    let scripts = ["maxsat_longest.py", "scip_longest.py", "cpsat_longest.py"];
    let mut solvers = ["mazewalk", "MaxSAT", "SCIP", "CP-SAT"].map(|name| (name, Vec::new()));
    for (family, side) in sizes {
        let maze = family.maze(side, 1);
        let (seconds, longest) = fastest(1, || solver(1).longest(&maze));
        let mut results = vec![(longest.route().unwrap().steps(), longest.upper_bound(), seconds)];
        for script in scripts {
            let Some(words) = peer::run(script, maze.to_string(), &[&LIMIT.to_string()]) else {
                return println!("{script} {}", peer::SKIPPED);
            };
            results.push((words[0].parse().unwrap(), words[1].parse().unwrap(), words[2].parse().unwrap()));
        }
        let agree = results.iter().all(|(steps, ..)| results.iter().all(|(_, bound, _)| steps <= bound));
        assert!(agree, "a route exceeds a bound: {results:?}\n{maze}");
        print!("peers   {family:22} {side:3}x{side:<3}");
        for ((name, times), (steps, bound, seconds)) in solvers.iter_mut().zip(results) {
            times.push((steps == bound).then_some(seconds));
            print!("  {name} {}", if steps == bound { format!("{seconds:.4}") } else { format!("{steps}..{bound}") });
        }
        println!();
    }

    let cases = solvers[0].1.len();
    let mean = |times: &[Option<f64>]| {
        (times.iter().map(|seconds| seconds.unwrap_or(LIMIT).ln()).sum::<f64>() / cases as f64).exp()
    };
    for (name, times) in &solvers {
        let (solved, ratio) = (times.iter().flatten().count(), mean(times) / mean(&solvers[0].1));
        println!("peers   {name} proves {solved} of {cases}; geometric mean {:.4} s, {ratio:.0}x", mean(times));
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solved.svg");
    plot::solved(&path, &solvers.map(|(name, times)| (name, times.into_iter().flatten().collect())), cases, LIMIT)
        .unwrap();
    println!("peers   the plot is {}", path.display());
}

fn lengths() {
    for walls in (0..=40).step_by(5) {
        let corners = (1..=3).map(|seed| Scattered(walls).maze(30, seed));
        let mazes = corners.zip(1..).flat_map(|(maze, seed)| [with_ends_moved(maze.clone(), seed), maze]);
        let runs: Vec<_> =
            mazes.map(|maze| fastest(1, || solver(2).lengths(&maze).answer() == &Answer::Yes(()))).collect();
        let decided = runs.iter().filter(|(_, is_decided)| *is_decided).map(|(seconds, _)| *seconds);
        let (count, slowest) = (decided.clone().count(), in_words(decided.max_by(f64::total_cmp)));
        println!(
            "lengths {:11} 30x30: all decided on {count} of {}, the slowest in {slowest} s",
            Scattered(walls),
            runs.len()
        );
    }
}

/// Goes up in size until a maze does not get its proof.
fn proofs() {
    for family in HUGE.map(|(family, _)| family).into_iter().chain([Caves(38), Pillars(5)]) {
        for side in [23, 39, 55, 79, 111, 159, 223, 319] {
            let seconds = proven(&family.maze(side, 1), 2).map(|(seconds, _)| seconds);
            println!("proofs  {family:22} {side:3}x{side:<3} {}", in_words(seconds));
            if seconds.is_none() {
                break;
            }
        }
    }
}

fn threads() {
    for family in [Scattered(10), Scattered(20), Caves(38)] {
        let maze = family.maze(200, 1);
        let run = |threads| fastest(1, || solver(threads).time_limit(Duration::from_secs(40)).longest(&maze));
        let (one, first) = run(1);
        if matches!(first.answer(), Answer::Unknown(_)) {
            println!("threads {family:22} 200x200: not proven");
            continue;
        }
        let (two, second) = run(2);
        assert_eq!(first, second);
        println!("threads {family:22} 200x200: {one:.2} s on one, {two:.2} s on two; {:.2}x", one / two);
    }
}

/// The seconds and the heap that it takes until the route is within 0.05 % of the bound.
fn scaling() {
    let [small, large] = [158, 500].map(|side| {
        let (maze, is_near, mut seconds) = (Scattered(10).maze(side, 1), Arc::new(AtomicBool::new(false)), 0.0);
        let solver = Solver::new().threads(1).cancel_flag(is_near.clone()).on_progress(move |progress| {
            let known = progress.longest_found().zip(progress.upper_bound());
            is_near.fetch_or(known.is_some_and(|(steps, bound)| 2000 * (bound - steps) <= bound), Relaxed);
        });
        let mebibytes = heap::peak(|| seconds = fastest(1, || solver.longest(&maze)).0);
        println!("scaling {:22} {side:3}x{side:<3}: {seconds:.2} s, {mebibytes:.0} MiB", Scattered(10));
        (seconds, mebibytes)
    });
    println!("scaling ten times the cells: {:.1}x the time, {:.1}x the heap", large.0 / small.0, large.1 / small.1);
}

/// A length of about that percentage of the reachable cells. Adding fours to a shortest route keeps every residue.
fn length_covering(maze: &Maze, percentage: usize) -> u64 {
    let shortest = Solver::new().shortest(maze).yes().unwrap().steps();
    shortest + ((reachable_cells(maze).len() * percentage / 100) as u64 - shortest) / 4 * 4
}

fn seconds_for_exact(maze: &Maze, steps: u64) -> f64 {
    let (seconds, answer) = fastest(1, || Solver::new().threads(1).exact(maze, steps));
    assert_eq!(answer.yes().map(|route| route.steps()), Some(steps));
    seconds
}

fn gaps() {
    for family in HUGE.map(|(family, _)| family).into_iter().chain([Caves(38)]) {
        let longest = solver(2).longest(&family.maze(503, 1));
        let (steps, bound) = (longest.route().unwrap().steps(), longest.upper_bound());
        println!("gaps    {family:22} 503x503: {steps}..{bound}, {:.3} %", 100.0 * (1.0 - steps as f64 / bound as f64));
    }
}

fn growth() {
    for (family, percentage) in HUGE {
        let (mut seconds, mut mebibytes) = ([0.0; 2], [0.0; 2]);
        for seed in 1..=3 {
            let mazes = [319, 1007].map(|side| family.maze(side, seed));
            let mut least = [f64::INFINITY; 2];
            // The sizes take turns and run about equally long, so that a busy moment of the machine is as likely in both.
            for (size, repeats) in [(0, 10), (1, 1)].repeat(3) {
                let (steps, mut total) = (length_covering(&mazes[size], percentage), 0.0);
                let heap = heap::peak(|| total = (0..repeats).map(|_| seconds_for_exact(&mazes[size], steps)).sum());
                (least[size], mebibytes[size]) =
                    (least[size].min(total / f64::from(repeats)), heap.max(mebibytes[size]));
            }
            seconds = [0, 1].map(|size| seconds[size] + least[size] / 3.0);
        }
        print!(
            "growth  {family:22} covering {percentage} % of 1007x1007: {:.2} s, {:.0} MiB;",
            seconds[1], mebibytes[1]
        );
        println!(" {:.1}x and {:.1}x those of 319x319", seconds[1] / seconds[0], mebibytes[1] / mebibytes[0]);
    }
}

/// The longest route without and with a certificate, and the check of that by `veripb` from the `PATH`.
fn certificates() {
    let mazes = [
        (Scattered(10), 50),
        (Scattered(20), 64),
        (Scattered(30), 80),
        (Caves(38), 100),
        (Rooms(7), 47),
        (Corridors(10), 61),
    ];
    let (solver, folder) = (solver(1).time_limit(Duration::from_secs(60)), tempfile::tempdir().unwrap());
    let report = |maze: &Maze, name: String, plain: f64, certified: f64| {
        let (checking, verdict) = fastest(1, || solver.verify(maze, folder.path()));
        let kilobytes =
            ["claim.opb", "proof.pbp"].map(|name| folder.path().join(name).metadata().unwrap().len() / 1000);
        let verdict = verdict.map_or_else(|error| error.to_string(), |denial| denial.to_string());
        println!(
            "certificates {name}: {plain:.3} s, certified {certified:.3} s, checked {checking:.3} s, {kilobytes:?} kB; {verdict}"
        );
    };
    for (family, side) in mazes {
        let maze = family.maze(side, 1);
        let (plain, longest) = fastest(1, || solver.longest(&maze));
        let (certified, same) = fastest(1, || solver.certifier(&maze, folder.path()).unwrap().longest().unwrap());
        assert_eq!(longest, same);
        report(&maze, format!("longest, {family} {side}x{side}"), plain, certified);
    }
    for side in [316, 1000] {
        let (maze, steps) = (Scattered(20).maze(side, 1), 10 * side as u64 + 1);
        let certified = fastest(1, || solver.certifier(&maze, folder.path()).unwrap().exact(steps).unwrap()).0;
        report(&maze, format!("parity, {side}x{side}"), fastest(1, || solver.exact(&maze, steps)).0, certified);
    }
}

fn main() {
    let parts: [(_, fn()); 8] = [
        ("peers", peers),
        ("lengths", lengths),
        ("proofs", proofs),
        ("threads", threads),
        ("gaps", gaps),
        ("scaling", scaling),
        ("growth", growth),
        ("certificates", certificates),
    ];
    common::chosen(&parts).into_iter().for_each(|part| part());
}
