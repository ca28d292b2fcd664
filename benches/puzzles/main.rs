//! Numberlink beside CaDiCaL, Hidato, and the generators.
//!
//! `cargo bench --bench puzzles -- [numberlink] [hidato] [generate]` runs only those parts.

mod boards;

use std::time::Duration;

use mazewalk::{Answer, Level, PuzzleKind, Solver};

use common::peer;

const BOARDS: u64 = 10;

/// The peer gets only the first boards. Where it is not done in time, that counts as its time.
const PEER_BOARDS: usize = 3;
const PEER_SECONDS: &str = "3";

/// Where it is not done in time, that counts as its time too.
fn solver() -> Solver {
    Solver::new().threads(1).time_limit(Duration::from_secs(10))
}

/// The median and the worst, in words.
fn spread(mut seconds: Vec<f64>) -> String {
    seconds.sort_by(f64::total_cmp);
    format!("{:.2} ms, at worst {:.2} ms", seconds[seconds.len() / 2] * 1e3, seconds[seconds.len() - 1] * 1e3)
}

fn numberlink() {
    for (rows, columns) in [(10, 10), (15, 15), (20, 20), (25, 42)] {
        let (mut times, mut ratios, mut pairs, mut unique, mut settled) = (Vec::new(), Vec::new(), 0, 0, 0);
        for puzzle in (0..BOARDS).map(|seed| boards::numberlink(rows, columns, seed)) {
            let (seconds, answer) = common::fastest(1, || solver().solve_lines(&puzzle));
            assert!(!matches!(answer, Answer::No(_)), "it has a solution:\n{puzzle}");
            times.push(seconds);
            pairs += puzzle.pairs().len() as u64;
            if let Ok(found) = solver().list_lines(&puzzle).take(2).collect::<Result<Vec<_>, _>>() {
                (settled, unique) = (settled + 1, unique + usize::from(found.len() == 1));
            }
            if times.len() <= PEER_BOARDS
                && let Some(words) = peer::run("sat_numberlink.py", puzzle.to_string(), &[PEER_SECONDS])
            {
                ratios.push(words[0].parse::<f64>().unwrap() / seconds);
            }
        }
        print!("{rows}x{columns}, {} pairs: {}; ", pairs / BOARDS, spread(times));
        print!("uniqueness settled for {settled} of {BOARDS}, of which {unique} are unique; ");
        match &ratios[..] {
            [] => println!("CaDiCaL {}", peer::SKIPPED),
            ratios => println!("CaDiCaL takes {:.0}x", common::geometric_mean(ratios)),
        }
    }
}

fn hidato() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let puzzles = PuzzleKind::Hidato.generate(10, 10, 1, &Solver::new()).level(level).take(11);
        let times = puzzles.map(Result::unwrap).map(|puzzle| {
            let (seconds, found) = common::fastest(3, || solver().list(puzzle.maze(), None).collect::<Vec<_>>());
            assert_eq!(found, [Ok(puzzle.solution().clone())]);
            seconds
        });
        println!("{level} Hidato of 10x10, solved and shown unique: {}", spread(times.collect()));
    }
}

fn generate() {
    for kind in PuzzleKind::with_levels() {
        for (level, side, number) in [(Level::Medium, 7, 100), (Level::Hard, 7, 10), (Level::Easy, 20, 1)] {
            let make = || kind.generate(side, side, 1, &Solver::new()).level(level).take(number).flatten().count();
            let (seconds, made) = common::fastest(1, make);
            assert_eq!(made, number);
            println!("{:7} {number:3} {level:6} of {side}x{side}: {seconds:.2} s", kind.name());
        }
    }
}

fn main() {
    let parts: [(&str, fn()); 3] = [("numberlink", numberlink), ("hidato", hidato), ("generate", generate)];
    common::chosen(&parts).into_iter().for_each(|part| part());
}
