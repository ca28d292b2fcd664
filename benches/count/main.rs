//! `count` beside Graphillion, its growth with the side of the board, and its gain from threads.
//!
//! `cargo bench --bench count -- [open] [walls] [growth] [threads] [slack]` runs only those parts.

#[path = "../common/mod.rs"]
mod common;

use std::num::NonZeroU64;

use mazewalk::{Count, Maze, Position, Solver};
use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::common::{heap, peer};

/// The least seconds of some runs, and the count.
fn time(runs: usize, maze: &Maze, steps: Option<u64>, threads: usize) -> (f64, Count) {
    common::fastest(runs, || Solver::new().threads(threads).count(maze, steps).yes().expect("the maze has a route"))
}

fn beside_graphillion(name: &str, maze: &Maze) {
    let (ours, count) = time(5, maze, None, 1);
    print!("{name:32} {:6.1} ms; ", ours * 1e3);
    let Some(words) = peer::run("graphillion_paths.py", maze.to_string(), &[]) else {
        return println!("Graphillion {}", peer::SKIPPED);
    };
    assert_eq!(count.to_string(), words[0]);
    let theirs: f64 = words[1].parse().unwrap();
    println!("Graphillion takes {theirs:.2} s, or {:.0}x", theirs / ours);
}

fn square(side: usize) -> Maze {
    Maze::new(side, side).unwrap()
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

fn main() {
    let parts: [(&str, fn()); 5] =
        [("open", open), ("walls", walls), ("growth", growth), ("threads", threads), ("slack", slack)];
    common::chosen(&parts).into_iter().for_each(|part| part());
}
