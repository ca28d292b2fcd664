//! Zip and Numbrix beside CP-SAT, and the speed of `list` and of wandering routes.
//!
//! `cargo bench --bench rules -- [puzzles] [list] [wander]` runs only those parts.

use mazewalk::{Format, Maze, Position, Reader, Solver};
use rand::seq::index;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use common::{geometric_mean, heap, peer};

const SEEDS: u64 = 5;

/// Where CP-SAT is not done by then, that counts as its time.
const PEER_SECONDS: &str = "10";

/// The cells of a random route through an open square, row by row from 0, by the backbite move.
fn filling(side: usize, rng: &mut Pcg64) -> Vec<usize> {
    let snake =
        |index: usize| if (index / side).is_multiple_of(2) { index } else { index + side - 1 - 2 * (index % side) };
    let mut cells: Vec<usize> = (0..side * side).map(snake).collect();
    for _ in 0..100 * cells.len() {
        if rng.random() {
            cells.reverse();
        }
        let [down, across] = [[0, 1], [2, 1], [1, 0], [1, 2]][rng.random_range(0..4)];
        let is_bitten =
            |cell: &usize| (cell / side + 1, cell % side + 1) == (cells[0] / side + down, cells[0] % side + across);
        if let Some(index) = cells.iter().position(is_bitten) {
            cells[..index].reverse();
        }
    }
    cells
}

/// A table with clues at random places of a random route. It may have other solutions too.
fn puzzle(format: Format, side: usize, clues: usize, seed: u64) -> String {
    let mut rng = Pcg64::seed_from_u64(seed);
    let cells = filling(side, &mut rng);
    let mut steps = index::sample(&mut rng, cells.len(), clues).into_vec();
    steps.sort_unstable();
    if format == Format::Zip {
        (steps[0], steps[clues - 1]) = (0, cells.len() - 1);
    }
    let mut numbers = vec![0; cells.len()];
    for (turn, step) in steps.into_iter().enumerate() {
        numbers[cells[step]] = 1 + if format == Format::Zip { turn } else { step };
    }
    numbers.chunks(side).map(|row| row.iter().map(|number| format!("{number} ")).collect::<String>() + "\n").collect()
}

fn puzzles() {
    let zip = [(7, 10), (8, 12), (10, 20), (12, 40)].map(|size| (Format::Zip, size));
    let numbrix = [(9, 12), (12, 20), (15, 35), (20, 80)].map(|size| (Format::Numbrix, size));
    let mut ratios = Vec::new();
    for (format, (side, clues)) in zip.into_iter().chain(numbrix) {
        let (mut ours, mut theirs, mut unsolved) = (Vec::new(), Vec::new(), 0);
        for text in (0..SEEDS).map(|seed| puzzle(format, side, clues, seed)) {
            let solve =
                || Solver::new().threads(1).solve(Reader::new().format(format).read(text.as_bytes()).unwrap().maze());
            let (seconds, answer) = common::fastest(3, solve);
            assert!(answer.yes().is_some(), "the puzzle has a solution");
            ours.push(seconds);
            if let Some(words) = peer::run("cpsat_numbered.py", &text, &[format.name(), PEER_SECONDS]) {
                unsolved += usize::from(words[0] == "unsolved");
                theirs.push(words[1].parse().unwrap());
            }
        }
        let (mean, worst) = (geometric_mean(&ours), ours.iter().copied().fold(0.0, f64::max));
        print!(
            "{:7} {side:2}x{side:<2} {clues} clues {:7.1} ms, at worst {:7.1} ms; ",
            format.name(),
            mean * 1e3,
            worst * 1e3
        );
        if theirs.is_empty() {
            println!("CP-SAT {}", peer::SKIPPED);
            continue;
        }
        let peer = geometric_mean(&theirs);
        ratios.push(peer / mean);
        println!("CP-SAT takes {peer:.2} s, or {:.0}x, and leaves {unsolved} of {SEEDS} unsolved", peer / mean);
    }
    if !ratios.is_empty() {
        println!("geometric mean: {:.0}x", geometric_mean(&ratios));
    }
}

fn list() {
    let maze = Maze::new(30, 30).unwrap();
    for number in [10_000, 1_000_000] {
        let list = || assert_eq!(Solver::new().list(&maze, None).take(number).flatten().count(), number);
        let (mebibytes, (seconds, ())) = (heap::peak(list), common::fastest(3, list));
        println!("open 30x30, the first {number} routes {seconds:.3} s, {mebibytes:.2} MiB of heap");
    }
}

fn wander() {
    for (side, steps) in [(30, 151), (300, 20_001), (1000, 200_001)] {
        let mut maze = Maze::new(side, side).unwrap();
        maze.set_ends(Position::new(side / 2, 0), Position::new(side / 2, side - 1)).unwrap();
        let solver = Solver::new().threads(1);
        let (plain, _) = common::fastest(3, || solver.exact(&maze, steps).yes().unwrap());
        let (seeded, _) = common::fastest(3, || solver.wander(&maze, steps, 1).yes().unwrap());
        println!("open {side}x{side} in {steps} steps {:.1} ms; with a seed {:.1} ms", plain * 1e3, seeded * 1e3);
    }
}

fn main() {
    let parts: [(&str, fn()); 3] = [("puzzles", puzzles), ("list", list), ("wander", wander)];
    common::chosen(&parts).into_iter().for_each(|part| part());
}
