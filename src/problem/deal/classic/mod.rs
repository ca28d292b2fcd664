//! Families of cases for two questions whose mistakes are well known: exact steps on a small maze, and crossing a
//! square. They deal mazes, which are then spelled as the problem at hand spells them.

mod crossing;
mod dealer;
mod exact;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::{Board, Maze};
use crate::problem::case::{COLUMNS, Case, ROWS};
use crate::problem::definition::Definition;
use crate::problem::question::Command;
use crate::problem::solved::Solved;
pub use dealer::Purpose;
use dealer::{Dealer, Family, Plain};

/// Of a family that is longer than the problem's inputs may be, a stress test gets so many inputs.
const MOST_PARTS: usize = 12;

pub fn names() -> impl Iterator<Item = &'static str> {
    exact::FAMILIES.iter().chain(crossing::FAMILIES).map(|&(name, _)| name)
}

/// The inputs, if the problem asks one of the two questions, and whether they cover all that it allows.
pub fn deal(
    problem: &Arc<Definition>,
    seed: u64,
    purpose: Purpose,
) -> (impl Iterator<Item = (&'static str, Vec<Arc<Solved>>)> + use<>, bool) {
    let (families, side, is_all) = families(problem).unwrap_or((&[], 0, false));
    let (problem, mut dealer) = (problem.clone(), Dealer::new(seed, side, purpose));
    let inputs = families.iter().flat_map(move |&(name, deal)| {
        let (mut known, mut inputs) = (FxHashMap::default(), Vec::new());
        for run in deal(&mut dealer) {
            let solve =
                |case: Case| known.entry(case.clone()).or_insert_with(|| Solved::new(&problem, case).ok()).clone();
            let cases: Vec<_> = run.iter().filter_map(|plain| spelled(&problem, plain)).filter_map(solve).collect();
            let parts = cases.chunks(problem.batch[1]).take(if purpose == Purpose::Stress { MOST_PARTS } else { 1 });
            inputs.extend(parts.map(|cases| (name, cases.to_vec())));
        }
        inputs
    });
    (inputs, is_all)
}

fn families(problem: &Definition) -> Option<(&'static [Family], usize, bool)> {
    let question = &problem.question;
    let [least, most] = [0, 1].map(|end| problem.numbers(|_, range, _| range[end]));
    let (least, most) = least.zip(most).filter(|_| question.is_plain() && problem.wall().is_some())?;
    let side = most[ROWS].min(most[COLUMNS]) as usize;
    let is_all = |first| {
        let has_room = problem.batch[1] >= 20 && problem.no.is_some() && problem.cells.len() == 2;
        has_room && least[..2] == [first; 2] && most[ROWS] == most[COLUMNS] && !problem.walled_ends
    };
    match (question.command, question.marks, problem.names.len()) {
        (Command::Exact, [Some(_), Some(_)], 3) if (2..=Board::SIDE).contains(&side) && problem.once.len() == 2 => {
            Some((exact::FAMILIES, side, is_all(2) && !problem.is_square))
        }
        (Command::Reach, [None, None], 2) if (2..=100).contains(&side) => {
            Some((crossing::FAMILIES, side, is_all(1) && problem.is_square))
        }
        _ => None,
    }
}

fn spelled(problem: &Definition, Plain { maze, steps, .. }: &Plain) -> Option<Case> {
    let mut case = grid(problem, maze)?;
    if let Some((steps, amount)) = steps.zip(problem.question.steps) {
        case.numbers[amount.number.filter(|&number| number > COLUMNS)?] = steps as i64 - amount.offset;
    }
    Some(case)
}

fn grid(problem: &Definition, maze: &Maze) -> Option<Case> {
    let (mut case, floor) = (Case { numbers: vec![0; problem.names.len()], cells: Vec::new() }, problem.floor()?);
    (case.numbers[ROWS], case.numbers[COLUMNS]) = (maze.rows() as i64, maze.columns() as i64);
    case.cells.resize(maze.rows() * maze.columns(), problem.wall()?);
    let marks =
        problem.question.marks.into_iter().zip([maze.start(), maze.goal()]).filter_map(|(mark, at)| Some((at, mark?)));
    for (at, symbol) in maze.open_cells().map(|at| (at, floor)).chain(marks) {
        case.cells[at.row * maze.columns() + at.column] = symbol;
    }
    Some(case)
}
