mod plain;

use std::collections::HashSet;
use std::time::Duration;

use self::plain::Plain;
use super::deduce::{self, Effort};
use super::grid::{Grid, Logic};
use super::*;
use crate::budget::Budget;
use crate::format::{Reader, Subject};
use crate::model::{Answer, Maze, Numberlink, Position, ReasonKind, StopKind};
use crate::solver::Solver;
use crate::testing;

fn made(kind: PuzzleKind, [rows, columns]: [usize; 2], level: Level, number: usize) -> Vec<Puzzle> {
    let puzzles = kind.generate(rows, columns, 1, &Solver::new()).level(level).take(number);
    puzzles.map(|puzzle| puzzle.unwrap_or_else(|error| panic!("{kind:?} {level}: {error}"))).collect()
}

/// Of each kind and level, as small as such puzzles come.
fn samples() -> impl Iterator<Item = Puzzle> {
    let sizes = |kind| match kind {
        PuzzleKind::Fill => [[4, 5], [5, 5], [7, 7]],
        PuzzleKind::Zip | PuzzleKind::Flow => [[4, 5], [5, 5], [5, 5]],
        PuzzleKind::Numbrix => [[3, 5], [4, 4], [4, 5]],
        _ => [[3, 4], [3, 4], [4, 4]],
    };
    let at_levels = move |kind| {
        sizes(kind)
            .into_iter()
            .zip(Level::ALL)
            .zip([4, 3, 1])
            .flat_map(move |((size, &level), number)| made(kind, size, level, number))
    };
    PuzzleKind::with_levels().flat_map(at_levels).chain(made(PuzzleKind::Flow, [6, 6], Level::Beyond, 1))
}

fn grid(puzzle: &Puzzle) -> (Grid, Logic) {
    let kind = puzzle.kind().entry().unwrap();
    ((kind.read)(puzzle.into()).unwrap(), kind.logic)
}

/// Whether a fact holds for the puzzle's solution.
fn holds(puzzle: &Puzzle, fact: Fact) -> bool {
    let route: Vec<Position> = puzzle.solution().positions().collect();
    let lines = puzzle.flow().map_or(vec![&route[..]], |(_, lines)| lines.iter().map(|(_, cells)| cells).collect());
    match fact {
        Fact::Link(a, b) => lines.iter().flat_map(|line| line.windows(2)).any(|pair| pair == [a, b] || pair == [b, a]),
        Fact::Number(number, at) => route[number as usize - 1] == at,
        Fact::End(at) => route.last() == Some(&at),
        Fact::NoLink(a, b) => !holds(puzzle, Fact::Link(a, b)),
        Fact::NotNumber(number, at) => !holds(puzzle, Fact::Number(number, at)),
        Fact::NotEnd(at) => !holds(puzzle, Fact::End(at)),
    }
}

#[test]
fn puzzles_have_one_solution_and_just_their_level_and_hints_lead_there() {
    let solver = Solver::new();
    for puzzle in samples() {
        let (grid, logic) = grid(&puzzle);
        let (plain, grade) = (Plain::new(&grid, logic), solver.grade(&puzzle).yes().unwrap());
        let solutions =
            puzzle.flow().map_or_else(|| plain.routes(), |(flow, _)| testing::numberlink::solutions(flow).len());
        assert_eq!(
            (solutions, Some(plain.level()), Some(grade.level())),
            (1, puzzle.level(), puzzle.level()),
            "{puzzle}"
        );
        assert!(grade.deductions().iter().flat_map(Deduction::facts).all(|&fact| holds(&puzzle, fact)), "{puzzle}");
        assert!(grade.deductions().iter().all(|step| !step.cells().is_empty() && !step.facts().is_empty()));
        match (Reader::new().read_subject(puzzle.to_string().as_bytes()).unwrap(), puzzle.flow()) {
            (Subject::Numberlink(read), Some((flow, _))) => assert_eq!(*read, *flow),
            (Subject::Maze(read), None) => assert_eq!(read.maze(), puzzle.maze()),
            _ => panic!("{puzzle}"),
        }

        let (mut marks, mut revealed) = (Vec::new(), 0);
        loop {
            let facts = match solver.hint(&puzzle, &marks).yes().unwrap() {
                Hint::Next(deduction) => deduction.facts().to_vec(),
                Hint::Reveal(fact) => (vec![fact], revealed += 1).0,
                hint => break assert_eq!(hint, Hint::Solved),
            };
            assert!(facts.iter().all(|&fact| holds(&puzzle, fact) && !marks.contains(&fact)), "{facts:?}\n{puzzle}");
            marks.extend(facts);
        }
        let written = marks.iter().filter(|fact| matches!(fact, Fact::Link(..) | Fact::Number(..))).count();
        let lines = puzzle.flow().map_or(1, |(_, lines)| lines.iter().len());
        let given = if let Logic::Counting { .. } = logic { grid.numbered().count() } else { lines };
        assert_eq!(
            (written + given, revealed > 0),
            (grid.clues.iter().flatten().count(), grade.level() == Level::Beyond)
        );
    }
}

#[test]
fn no_clue_is_needless() {
    for (kind, size) in [(PuzzleKind::Zip, [4, 5]), (PuzzleKind::Numbrix, [4, 4]), (PuzzleKind::Hidato, [3, 4])] {
        for puzzle in [Level::Easy, Level::Medium].into_iter().flat_map(|level| made(kind, size, level, 2)) {
            let (grid, logic) = grid(&puzzle);
            let last = grid.numbered().count() as u16;
            let mut thinner = Vec::new();
            for (clue, cell) in
                grid.numbered().filter(|&(clue, _)| logic != Logic::InOrder || (2..last).contains(&clue))
            {
                let lowered = |other: u16| other - u16::from(logic == Logic::InOrder && other > clue);
                let mut clues: Vec<_> = grid.clues.iter().map(|other| other.map(lowered)).collect();
                clues[usize::from(cell)] = Some(0);
                thinner.push(Grid { clues, ..grid.clone() });
            }
            for wall in &grid.thin_walls {
                let thin_walls = grid.thin_walls.iter().copied().filter(|other| other != wall).collect();
                thinner.push(Grid { thin_walls, ..grid.clone() });
            }
            for grid in thinner {
                let plain = Plain::new(&grid, logic);
                assert!(plain.routes() > 1 || Some(plain.level()) > puzzle.level(), "{grid:?}");
            }
        }
    }
}

#[test]
fn no_wall_of_a_fill_and_no_pair_of_a_flow_is_needless() {
    for level in [Level::Easy, Level::Medium] {
        for puzzle in made(PuzzleKind::Fill, [5, 5], level, 2) {
            let (grid, logic) = grid(&puzzle);
            for wall in (0..grid.clues.len()).filter(|&cell| grid.clues[cell].is_none()) {
                let mut opened = grid.clone();
                opened.clues[wall] = Some(0);
                let plain = Plain::new(&opened, logic);
                assert!(plain.routes() != 1 || plain.level() != level, "{opened:?}");
            }
        }
        for puzzle in made(PuzzleKind::Flow, [5, 5], level, 3) {
            let (grid, logic) = grid(&puzzle);
            for ends in grid.links(false).into_iter().map(|link| link.map(usize::from)) {
                let [Some(a @ 1..), Some(b @ 1..)] = ends.map(|cell| grid.clues[cell]) else { continue };
                let mut joined = grid.clone();
                ends.into_iter().for_each(|cell| joined.clues[cell] = Some(0));
                joined.clues.iter_mut().filter(|clue| **clue == Some(b)).for_each(|clue| *clue = Some(a));
                assert!(Plain::new(&joined, logic).level() > level, "{joined:?}");
            }
        }
    }
}

#[test]
fn numbers_are_deduced_alike_in_sets_of_every_width() {
    // A comb, which has one route whatever its size, with every third number given.
    for side in [7, 9, 15, 21, 23, 50] {
        let mut grid = Grid::blank(side, side);
        let snake =
            |index: usize| if (index / side).is_multiple_of(2) { index } else { index + side - 1 - 2 * (index % side) };
        let route: Vec<u16> = (0..side * side).map(|index| snake(index) as u16).collect();
        let is_off_route = |&[a, b]: &[u16; 2]| snake(a.into()).abs_diff(snake(b.into())) > 1;
        grid.thin_walls = grid.links(false).into_iter().filter(is_off_route).collect();
        (0..route.len()).step_by(side + 3).for_each(|index| grid.clues[snake(index)] = Some(index as u16 + 1));
        let effort = &mut Effort::new(u64::MAX, &Budget::unlimited());
        assert_eq!(
            deduce::solve(&grid, Logic::Counting { diagonals: false }, Level::Easy, effort),
            Ok(Some(vec![route]))
        );
    }
}

#[test]
fn a_hint_names_the_first_mistake() {
    let at = Position::new;
    let zip: Maze = "1 . 2\n. . .\n3 . 4\n\nformat zip".parse().unwrap();
    let numbrix: Maze = "1 . .\n. 5 .\n7 . .\n\nformat numbrix".parse().unwrap();
    let right = Fact::Link(at(0, 1), at(0, 0));
    for wrong in [Fact::Link(at(0, 0), at(1, 0)), Fact::NoLink(at(2, 1), at(2, 2)), Fact::Link(at(0, 0), at(9, 9))] {
        assert_eq!(Solver::new().hint(&zip, &[right, wrong, Fact::End(at(0, 0))]), Answer::Yes(Hint::Mistake(wrong)));
    }
    for wrong in [Fact::Number(2, at(1, 0)), Fact::NotNumber(9, at(2, 2)), Fact::Number(0, at(0, 0)), right] {
        let marks = [Fact::Number(2, at(0, 1)), Fact::NotNumber(99, at(0, 1)), wrong];
        assert_eq!(Solver::new().hint(&numbrix, &marks), Answer::Yes(Hint::Mistake(wrong)));
    }
}

#[test]
fn only_proper_puzzles_are_graded() {
    let kind = |answer: Answer<Grade>| match answer {
        Answer::No(reason) => Ok(reason.kind()),
        Answer::Unknown(stop) => Err(stop.kind()),
        Answer::Yes(grade) => panic!("{grade:?}"),
    };
    let of_maze = |text: &str| kind(Solver::new().grade(&text.parse::<Maze>().unwrap()));
    let of_pairs = |text: &str| kind(Solver::new().grade(&text.parse::<Numberlink>().unwrap()));
    assert_eq!(of_maze("1 . .\n. . .\n. . 2\n\nformat zip"), Ok(ReasonKind::NotUnique));
    assert_eq!(of_pairs("A..\n...\n..A\n\nformat flow"), Ok(ReasonKind::NotUnique));
    assert_eq!(of_maze("1 . .\n. . .\n. 2 .\n\nformat zip"), Ok(ReasonKind::Parity));
    assert!(of_maze("1 . .\n. . .\n. . 70000\n\nformat numbrix").is_ok_and(|kind| kind != ReasonKind::NotUnique));
    assert_eq!(of_maze("S..\n..D"), Err(StopKind::Refused));
    assert_eq!(of_maze("1 . 2\n. . .\n3 . 4\n\nformat zip\nat 1,1=4"), Err(StopKind::Refused));
    assert_eq!(of_pairs("A.A"), Err(StopKind::Refused));
    assert_eq!(of_pairs(&format!("A{}A\n\nformat flow", ".".repeat(49))), Err(StopKind::Refused));
}

#[test]
fn no_puzzle_is_another_one_turned_and_they_run_out_with_an_error() {
    let mut puzzles: Vec<_> = PuzzleKind::Numbrix.generate(3, 3, 1, &Solver::new()).collect();
    assert!(puzzles.pop().unwrap().unwrap_err().to_string().starts_with("found no more than"));
    let mut seen = HashSet::new();
    for mut rows in puzzles.iter().map(|puzzle| puzzle.as_ref().unwrap().clues()) {
        let mut images = HashSet::new();
        for _ in 0..4 {
            rows = (0..3).map(|column| rows.iter().map(|row| row[column]).collect()).collect();
            images.insert(rows.clone());
            rows.reverse();
            images.insert(rows.clone());
        }
        assert!(images.into_iter().all(|image| seen.insert(image)));
    }
    assert!(puzzles.len() > 10);
}

#[test]
fn the_default_level_is_medium_where_the_size_allows() {
    let level = |kind: PuzzleKind, side| kind.generate(side, side, 1, &Solver::new()).next().unwrap().unwrap().level();
    for kind in PuzzleKind::with_levels() {
        assert_eq!([level(kind, 2), level(kind, 5)], [Some(Level::Easy), Some(Level::Medium)], "{kind:?}");
    }
    let refusal =
        |kind: PuzzleKind| kind.generate(2, 2, 1, &Solver::new()).level(Level::Hard).next().unwrap().unwrap_err();
    assert!(refusal(PuzzleKind::Zip).to_string().contains("no puzzle of this kind and size at the level `hard`"));
    assert!(refusal(PuzzleKind::Exact(1)).to_string().contains("no levels"));
}

#[test]
fn the_seed_decides_and_a_limit_ends_the_batch() {
    for kind in PuzzleKind::with_levels().chain([PuzzleKind::Exact(10)]) {
        let [first, again, other] =
            [1, 1, 2].map(|seed| kind.generate(5, 5, seed, &Solver::new()).next().unwrap().unwrap());
        assert!(first == again && first != other);
        let stopped: Vec<_> = kind.generate(5, 5, 1, &Solver::new().time_limit(Duration::ZERO)).collect();
        assert!(matches!(&stopped[..], [Err(error)] if error.stop().is_some()));
    }
}

#[test]
fn an_exact_puzzle_has_one_route_of_its_length() {
    for puzzle in PuzzleKind::Exact(10).generate(4, 5, 1, &Solver::new()).take(4).map(Result::unwrap) {
        assert_eq!((testing::counts_by_length(puzzle.maze())[&10], puzzle.solution().steps()), (1, 10), "{puzzle}");
        assert_eq!(puzzle.to_string().parse::<Maze>().unwrap().steps(), Some(10));
    }
}

#[test]
fn most_exact_puzzles_have_shorter_and_longer_routes() {
    let solver = Solver::new();
    let lies_between = |puzzle: &Puzzle| {
        let steps = puzzle.solution().steps();
        let lengths = solver.lengths(puzzle.maze());
        lengths.found().any(|other| other < steps) && lengths.found().any(|other| other > steps)
    };
    for (side, steps) in [(7, 24), (12, 72)] {
        assert!(
            PuzzleKind::Exact(steps).generate(side, side, 1, &solver).take(4).flatten().filter(lies_between).count()
                > 2
        );
    }
}
