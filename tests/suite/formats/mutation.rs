//! Damaged files give a maze or an error, never a panic; and a maze that comes out reads back as itself.

use mazewalk::{Format, Position, Query, Reader};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::samples::SAMPLES;

const SCENARIO: &str = "version 1\n0\tden.map\t4\t3\t0\t0\t3\t2\t3.83\n1\tden.map\t4\t3\t1\t0\t2\t2\t2.41\n";
const PIECES: [&str; 36] = [
    "\n",
    "\n\n",
    "\r",
    " ",
    "   ",
    "\t",
    ",",
    ";",
    ":",
    "\"",
    "[",
    "]",
    "{",
    "}",
    "S",
    "D",
    "P",
    "&",
    "#",
    "X",
    ".",
    "0",
    "1",
    "-1",
    "4294967295",
    "99999999999999999999",
    "1e308",
    "+",
    "--",
    "|",
    "_",
    "┼",
    "│",
    "…",
    "\u{2028}",
    "start",
];

fn damage(bytes: &mut Vec<u8>, rng: &mut Pcg64) {
    let at = rng.random_range(0..=bytes.len());
    let end = bytes.len().min(at + rng.random_range(0..12));
    let (replaced, with) = match rng.random_range(0..8) {
        0 => (at..end, Vec::new()),
        1 => (at..bytes.len(), Vec::new()),
        2 => (at..at, bytes[at..end].repeat(rng.random_range(1..20))),
        3 => (at..at, vec![rng.random()]),
        4 => (at..at, SAMPLES.choose(rng).unwrap().1.into()),
        5 => (at..at, PIECES.choose(rng).unwrap().as_bytes().into()),
        _ => (at..bytes.len().min(at + 1), PIECES.choose(rng).unwrap().as_bytes().into()),
    };
    bytes.splice(replaced, with);
}

fn reader(rng: &mut Pcg64) -> Reader {
    let reader = Reader::new().several_goals();
    let mut cell = || Position::new(rng.random_range(0..4), rng.random_range(0..4));
    let (start, goal) = (cell(), cell());
    match rng.random_range(0..6) {
        0 => reader.format(*Format::ALL.choose(rng).unwrap()),
        1 => reader.walls(PIECES.choose(rng).unwrap()),
        2 => reader.start(start).goal(goal),
        _ => reader,
    }
}

#[test]
fn damaged_mazes_are_read_or_refused() {
    let (mut rng, mut accepted) = (Pcg64::seed_from_u64(1), 0);
    const ROUNDS: usize = 20_000;
    for _ in 0..ROUNDS {
        let mut bytes = SAMPLES.choose(&mut rng).unwrap().1.as_bytes().to_vec();
        (0..rng.random_range(1..5)).for_each(|_| damage(&mut bytes, &mut rng));
        let (reader, text) = (reader(&mut rng), String::from_utf8_lossy(&bytes));
        match std::panic::catch_unwind(|| reader.read(&bytes[..]).map_err(|error| error.to_string())) {
            // The text of a maze does not hold its rules.
            Ok(Ok(reading)) if !reading.maze().rules().is_empty() => {}
            Ok(Ok(reading)) => {
                accepted += 1;
                let again = super::read(reading.maze().to_string()).map_err(|error| error.to_string());
                assert_eq!(again.as_ref(), Ok(reading.maze()), "{}", reading.maze());
            }
            Ok(Err(message)) => assert!(!message.contains(char::is_control), "{message:?}"),
            Err(_) => panic!("{reader:?} on {text:?}"),
        }
    }
    assert!((ROUNDS / 20..ROUNDS / 2).contains(&accepted), "{accepted} accepted: the damage is too light or too heavy");
}

#[test]
fn damaged_scenarios_are_read_or_refused() {
    let (mut rng, mut maze) = (Pcg64::seed_from_u64(2), mazewalk::Maze::new(3, 4).unwrap());
    for _ in 0..5000 {
        let mut bytes = SCENARIO.as_bytes().to_vec();
        damage(&mut bytes, &mut rng);
        let queries = Query::is_scenario(&bytes).then(|| Query::read_all(&bytes[..]));
        for query in queries.into_iter().flatten().flatten().flatten() {
            if query.apply(&mut maze).is_ok() {
                assert_eq!((maze.start(), maze.goal()), (query.start(), query.goal()));
            }
        }
    }
}
