use std::collections::BTreeSet;

use super::*;
use crate::budget::Limits;
use crate::model::{Maze, ReasonKind, StopKind};
use crate::testing::numberlink::{Solution, random_boards, solutions};

fn cells(lines: &Lines) -> Solution {
    lines.iter().map(|(_, cells)| cells.to_vec()).collect()
}

#[test]
fn solving_listing_and_counting_agree_with_brute_force() {
    let solver = Solver::new();
    for puzzle in random_boards(6, 250).flat_map(|board| [board.clone(), board.flow()]) {
        let truth = solutions(&puzzle);
        let mut listed: Vec<Solution> = solver.list_lines(&puzzle).map(|lines| cells(&lines.unwrap())).collect();
        listed.sort();
        assert!(listed.iter().eq(&truth), "{puzzle}");
        assert_eq!(solver.count_lines(&puzzle).yes().unwrap_or_default(), (truth.len() as u64).into(), "{puzzle}");
        assert_eq!(matches!(solver.solve_lines(&puzzle), Answer::No(_)), truth.is_empty(), "{puzzle}");
    }
}

#[test]
fn a_sweep_from_below_does_not_list_a_solution_again() {
    for text in [".1..\n#...\n2.21", ".#2\n1..\n..2\n..1"] {
        let puzzle: Numberlink = text.parse().unwrap();
        assert_eq!(Solver::new().list_lines(&puzzle).count(), solutions(&puzzle).len());
    }
}

#[test]
fn long_lists_have_each_solution_once_whichever_engines_take_part() {
    let solver = Solver::new();
    // Corner to corner on 5x5 (OEIS A007764), and through all of 5x5 and of 7x7 (OEIS A001184).
    for (side, is_flow, number) in [(5, false, 8512), (5, true, 104), (7, true, 111_712)] {
        let puzzle = Numberlink::new(&Maze::new(side, side).unwrap(), [("A", (0, 0), (side - 1, side - 1))]).unwrap();
        let puzzle = if is_flow { puzzle.flow() } else { puzzle };
        assert_eq!(solver.count_lines(&puzzle).yes(), Some(number.into()));
        let listed: Vec<Solution> = solver.list_lines(&puzzle).take(9000).map(|lines| cells(&lines.unwrap())).collect();
        assert_eq!([listed.len(), BTreeSet::from_iter(&listed).len()], [9000.min(number as usize); 2]);
    }
}

#[test]
fn boards_with_many_taut_solutions_list_as_many_as_they_count() {
    for text in ["A.....\n.B..C.\n......\n.C..B.\n.....A", "......\n.A.B..\n....C.\n.C....\n..B.A.\n......"] {
        let puzzle: Numberlink = text.parse().unwrap();
        let field = Field::new(&puzzle);
        let sweep = Sweep::new(&field, Scope { is_taut: false, is_filled: false }, View::ALL[0], Order::Rows);
        let listed: Vec<_> = Solver::new().list_lines(&puzzle).map(|lines| cells(&lines.unwrap())).collect();
        assert_eq!(numberlink::count(&sweep, &Budget::unlimited()), Ok(listed.len().into()));
        assert_eq!(BTreeSet::from_iter(&listed).len(), listed.len());
    }
}

#[test]
fn a_no_has_its_reason() {
    let kind = |text: &str| match Solver::new().solve_lines(&text.parse().unwrap()) {
        Answer::No(reason) => reason.kind(),
        answer => panic!("{answer:?}"),
    };
    assert_eq!(kind("A.B\n...\nB.A"), ReasonKind::Exhausted);
    assert_eq!(kind("AB.\nB..\n..A"), ReasonKind::Unreachable);
    assert_eq!(kind("A.\n.A\n\nformat flow"), ReasonKind::Parity);
}

#[test]
fn a_stop_at_any_point_is_never_a_wrong_answer() {
    let puzzle: Numberlink = "A....\n.B.C.\n.....\n.C.B.\n....A".parse().unwrap();
    let truth = Answer::Yes((solutions(&puzzle).len() as u64).into());
    let limits = (0..60).map(|checks| Limits { checks: Some(checks), ..Limits::default() });
    let limits = limits.chain((0..24).map(|power| Limits { memory: Some(1 << power), ..Limits::default() }));
    let mut stops = Vec::new();
    for limits in limits {
        match (Solver { limits }).count_lines(&puzzle) {
            Answer::Unknown(stop) => stops.push(stop.kind()),
            answer => assert_eq!(answer, truth),
        }
    }
    assert!(stops.contains(&StopKind::Time) && stops.contains(&StopKind::Memory) && stops.len() < 84);
}

#[test]
fn the_checker_names_the_first_fault() {
    let puzzle: Numberlink = "A.A\n.#.\nB.B\n\nformat flow".parse().unwrap();
    for (lines, fault) in [
        ("A: RR", "no line joins 2,0 and 2,2"),
        ("A: RR; B: RR", "1,0 stays empty"),
        ("A: R", "stops at 0,1, and not at 0,2"),
        ("A: RRD", "goes on after its other end"),
        ("A: DD", "runs into another label at 2,0"),
        ("A: RD", "runs into a wall"),
        ("A: U", "leaves the board at 0,0"),
        ("A: RL", "0,0 is entered a second time"),
        ("A: RR; 0,2 LL", "0,2 is entered a second time"),
        ("0,1 R", "begins at 0,1, which has no label"),
        ("0,0 0,2", "jumps from 0,0 to 0,2"),
    ] {
        let reason = puzzle.check(puzzle.read_lines(lines.as_bytes()).unwrap()).unwrap_err();
        assert!(reason.to_string().contains(fault), "{lines}: {reason}");
    }
}
