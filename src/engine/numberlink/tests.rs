use std::collections::BTreeSet;

use super::*;
use crate::budget::{Budget, Halt, Limits};
use crate::model::{Maze, Numberlink};
use crate::testing::numberlink::{Solution, random_boards, solutions};

const TAUT: Scope = Scope { is_taut: true, is_filled: false };

/// All that an engine gives, in turns so short that it often has to go on where it gave up.
fn drain(mut next: impl FnMut(&mut u64) -> Result<Option<Wiring>, Halt>, turn: u64) -> Vec<Wiring> {
    let mut found = Vec::new();
    loop {
        match next(&mut turn.clone()) {
            Ok(Some(wiring)) => found.push(wiring),
            Ok(None) => return found,
            Err(halt) => assert_eq!(halt, Halt::GaveUp),
        }
    }
}

fn swept(field: &Field, scope: Scope, view: View, order: Order, spare: Option<u16>, budget: &Budget) -> Vec<Wiring> {
    let mut search = FrontierSearch::new(Sweep::new(field, scope, view, order), spare, budget).unwrap();
    drain(|effort| search.next(field, effort, budget), 40)
}

fn learned(field: &Field, mut formula: Formula) -> Vec<Wiring> {
    drain(|effort| formula.next(field, effort, &Budget::unlimited()), 20_000)
}

fn distinct(field: &Field, wirings: &[Wiring]) -> BTreeSet<Solution> {
    let found: BTreeSet<_> = wirings.iter().map(|wiring| field.lines(wiring)).collect();
    assert_eq!(found.len(), wirings.len(), "a solution comes twice");
    found
}

fn slackened(field: &Field, roots: Vec<Wiring>) -> Vec<Wiring> {
    let mut all = roots.clone();
    for mut walk in roots.into_iter().map(Slackening::new) {
        loop {
            match walk.visit(field) {
                Visit::Solution(wiring) => all.push(wiring.clone()),
                Visit::Nothing => {}
                Visit::Finished => break,
            }
        }
    }
    all
}

#[test]
fn sweeps_and_clauses_meet_each_solution_once() {
    let (budget, mut solvable) = (Budget::unlimited(), [0; 2]);
    for (index, board) in random_boards(1, 240).enumerate() {
        for puzzle in [board.clone(), board.flow()] {
            let (field, truth) = (Field::new(&puzzle), solutions(&puzzle));
            let scope = Scope { is_taut: false, is_filled: puzzle.is_flow() };
            let (view, order) = (View::ALL[index % 4], [Order::Rows, Order::Diagonals][index / 4 % 2]);
            assert_eq!(distinct(&field, &swept(&field, scope, view, order, None, &budget)), truth, "{puzzle}");
            assert_eq!(count(&Sweep::new(&field, scope, view, order), &budget), Ok(truth.len().into()), "{puzzle}");
            if truth.len() < 100 {
                let formula = Formula::new(&field, scope, &budget).unwrap();
                assert_eq!(distinct(&field, &learned(&field, formula)), truth, "{puzzle}");
            }
            assert!(truth.is_empty() || cut_off(&field).is_none(), "{puzzle}");
            solvable[usize::from(puzzle.is_flow())] += usize::from(!truth.is_empty());
        }
    }
    assert!((150..235).contains(&solvable[0]) && solvable[1] > 40, "{solvable:?}");
}

#[test]
fn every_solution_is_a_taut_one_slackened_in_just_one_way() {
    let budget = Budget::unlimited();
    for puzzle in random_boards(2, 300) {
        let (field, truth) = (Field::new(&puzzle), solutions(&puzzle));
        let taut = learned(&field, Formula::new(&field, TAUT, &budget).unwrap());
        for (view, order) in View::ALL.into_iter().filter(|view| view.is_upright()).zip([Order::Rows, Order::Diagonals])
        {
            assert_eq!(distinct(&field, &swept(&field, TAUT, view, order, None, &budget)), distinct(&field, &taut));
        }
        assert_eq!(distinct(&field, &slackened(&field, taut)), truth, "{puzzle}");
    }
}

#[test]
fn a_taut_sweep_from_any_side_leads_to_every_solution() {
    let budget = Budget::unlimited();
    for (index, puzzle) in random_boards(3, 300).enumerate() {
        let (field, truth) = (Field::new(&puzzle), solutions(&puzzle));
        let view = View::ALL[index % 4];
        let mut roots = swept(&field, TAUT, view, Order::Rows, None, &budget);
        let spare = index % 3;
        let is_full_enough =
            |wiring: &&Wiring| field.lines(wiring).concat().len() + spare >= puzzle.floor().open_cells().count();
        let expected: Vec<Wiring> = roots.iter().filter(is_full_enough).cloned().collect();
        let guessed = swept(&field, TAUT, view, Order::Diagonals, Some(spare as u16), &budget);
        assert_eq!(distinct(&field, &guessed), distinct(&field, &expected), "{puzzle}");

        roots.iter_mut().for_each(|wiring| tighten(&field, wiring, &budget).unwrap());
        let roots = BTreeSet::from_iter(roots).into_iter().collect();
        assert!(distinct(&field, &slackened(&field, roots)).is_subset(&truth), "{puzzle}");
        assert_eq!(swept(&field, TAUT, view, Order::Rows, None, &budget).is_empty(), truth.is_empty(), "{puzzle}");
    }
}

#[test]
fn if_the_solutions_without_dips_are_filled_there_are_no_others() {
    let wide = "A...A\n.....\nB...B".parse().unwrap();
    let (budget, mut decided, mut pruned) = (Budget::unlimited(), 0, 0);
    for puzzle in random_boards(4, 400).chain([wide]) {
        let field = Field::new(&puzzle);
        let mut formula = Formula::new(&field, TAUT, &budget).unwrap();
        formula.forbid_dips(&field);
        let found = learned(&field, formula);
        if found.iter().all(|wiring| field.is_filled(wiring)) {
            assert_eq!(distinct(&field, &found), solutions(&puzzle), "{puzzle}");
            decided += usize::from(!found.is_empty());
        }
        pruned += usize::from(found.len() < learned(&field, Formula::new(&field, TAUT, &budget).unwrap()).len());
    }
    assert!(decided > 20 && pruned > 5, "{decided} {pruned}");
}

#[test]
fn clauses_for_taut_and_filled_solutions_meet_all_of_those() {
    for puzzle in random_boards(7, 200) {
        let field = Field::new(&puzzle);
        let [mut taut, both] = [TAUT, Scope { is_filled: true, ..TAUT }]
            .map(|scope| learned(&field, Formula::new(&field, scope, &Budget::unlimited()).unwrap()));
        taut.retain(|wiring| field.is_filled(wiring));
        assert_eq!(distinct(&field, &both), distinct(&field, &taut), "{puzzle}");
    }
}

#[test]
fn routing_gives_solutions_and_mostly_finds_one() {
    let (budget, mut solvable, mut routed) = (Budget::unlimited(), 0, 0);
    for puzzle in random_boards(5, 100).flat_map(|board| [board.clone(), board.flow()]) {
        let (field, truth) = (Field::new(&puzzle), solutions(&puzzle));
        solvable += usize::from(!truth.is_empty());
        if let Ok(wiring) = Routing::new(&field, puzzle.is_flow(), &budget).unwrap().next(&field, &mut 5000, &budget) {
            assert!(truth.contains(&field.lines(&wiring)), "{puzzle}");
            routed += 1;
        }
    }
    assert!(10 * routed > 9 * solvable, "{routed} of {solvable}");
}

#[test]
fn a_search_that_has_to_forget_stays_complete() {
    let puzzle: Numberlink = "A....B\n......\n..C...\n......\n...C..\nB....A".parse().unwrap();
    let (field, scope) = (Field::new(&puzzle), Scope { is_taut: false, is_filled: true });
    let budget = Limits { memory: Some(6000), ..Limits::default() }.start();
    // A and B would have to cross.
    assert!(swept(&field, scope, View::ALL[0], Order::Rows, None, &budget).is_empty());
}

#[test]
fn one_pair_has_the_published_number_of_paths() {
    // OEIS A007764.
    let puzzle = Numberlink::new(&Maze::new(9, 9).unwrap(), [("A", (0, 0), (8, 8))]).unwrap();
    let field = Field::new(&puzzle);
    let sweep = Sweep::new(&field, Scope { is_taut: false, is_filled: false }, View::ALL[0], Order::Rows);
    assert_eq!(count(&sweep, &Budget::unlimited()), Ok(3_266_598_486_981_642u64.into()));
}
