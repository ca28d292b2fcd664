//! Tests of whether a case tells a right solution from a nearly right one. Each stands for a misreading of the question
//! or a slip in the search, and takes the cases whose answer that would change.

use std::sync::Arc;

use super::slips::{self, Frontier, Slip};
use crate::format::Setting;
use crate::model::Position;
use crate::problem::case::Case;
use crate::problem::definition::Definition;
use crate::problem::question::{Command, Hopeless};
use crate::problem::solved::{Solved, open_ends};

/// Of more kinds of cell than this, the others are left to chance.
const MOST_SYMBOLS: usize = 8;

/// The cases that tell, given one to start from: none, that one, or a pair on either side of a limit.
pub type Probe<'a> = Box<dyn Fn(&Arc<Solved>) -> Vec<Arc<Solved>> + 'a>;

/// Each with the kind of its cases. Those of one kind follow each other.
pub fn of(problem: &Definition) -> Vec<(&'static str, Probe<'_>)> {
    let (question, mut probes) = (&problem.question, Vec::new());

    if problem.walled_ends {
        for why in [Hopeless::WalledStart, Hopeless::WalledGoal] {
            probes.push(taking("ends", move |solved| {
                solved.posed.hopeless == Some(why) && differs(problem, solved, |case| open_ends(problem, case))
            }));
        }
    }
    probes.push(taking("ends", |solved| {
        let maze = &solved.posed.maze;
        maze.fixed_start().is_some() && maze.fixed_start() == maze.fixed_goal() && solved.case.cells.len() > 1
    }));
    probes.push(taking("ends", |solved| solved.posed.maze.has_several_ends() && solved.is_yes()));
    probes.push(taking("turn-back", turns_back));

    for number in problem.limits() {
        probes.push((
            "limits",
            Box::new(move |solved: &Arc<Solved>| edge(problem, solved, number).unwrap_or_default()) as Probe,
        ));
    }

    let (floor, wall) = (problem.floor(), problem.wall());
    let is_terrain =
        |&&symbol: &&_| Some(symbol) != floor && !question.is_wall(symbol) && !question.marks.contains(&Some(symbol));
    for &symbol in problem.cells.iter().rev().chain(&problem.once).filter(is_terrain).take(MOST_SYMBOLS) {
        for other in floor.into_iter().chain(wall) {
            let replace =
                move |case: &mut Case| case.cells.iter_mut().filter(|it| **it == symbol).for_each(|it| *it = other);
            probes.push(taking("cells", move |solved| {
                solved.case.cells.contains(&symbol) && differs(problem, solved, replace)
            }));
        }
    }

    for (index, (setting, _)) in question.settings.iter().enumerate() {
        if !matches!(setting, Setting::Walls | Setting::StartMark | Setting::GoalMark | Setting::Start | Setting::Goal)
        {
            let mut without = problem.clone();
            without.question.settings.remove(index);
            probes.push(taking("options", move |solved| differs(&without, solved, |_| ())));
        }
    }

    if question.command.is_least() {
        let by_cost = question.command == Command::Cheapest;
        let mut add = |name, slip: Slip| {
            probes.push(taking(name, move |solved| {
                solved.is_yes()
                    && slips::misleads(&solved.posed.maze, slip, by_cost, question.command != Command::Reach)
            }));
        };
        (0..8).for_each(|index| add("moves", Slip { lacks_move: Some(index), ..Slip::NONE }));
        add("first-found", Slip { frontier: Frontier::Stack, ..Slip::NONE });
        add("first-found", Slip { frontier: Frontier::Queue, ..Slip::NONE });
        add("comes-back", Slip { forgets_state: true, ..Slip::NONE });
    }
    probes
}

fn taking<'a>(name: &'static str, tells: impl Fn(&Solved) -> bool + 'a) -> (&'static str, Probe<'a>) {
    (name, Box::new(move |solved| Vec::from_iter(tells(solved).then(|| solved.clone()))))
}

/// Whether the changed case has another answer under that problem. Another route as good is none.
fn differs(problem: &Definition, solved: &Solved, change: impl FnOnce(&mut Case)) -> bool {
    let mut case = solved.case.clone();
    change(&mut case);
    Solved::of_any(problem, case).is_ok_and(|other| !is_same_answer(solved, &other))
}

fn is_same_answer(one: &Solved, other: &Solved) -> bool {
    let without_moves = |solved: &Solved| solved.output.replace(['U', 'D', 'L', 'R'], "");
    one.is_yes() == other.is_yes() && without_moves(one) == without_moves(other)
}

/// Whether the route leads away from its end somewhere.
fn turns_back(solved: &Solved) -> bool {
    let route = solved.found.as_ref().and_then(|found| found.route.as_ref());
    let apart = |one: Position, other: Position| one.row.abs_diff(other.row) + one.column.abs_diff(other.column);
    route.is_some_and(|route| {
        let cells: Vec<Position> = route.positions().collect();
        cells.windows(2).any(|pair| apart(pair[1], route.end()) > apart(pair[0], route.end()))
    })
}

/// The case with two values of a number that are one apart and have different answers: a limit just met and just missed.
fn edge(problem: &Definition, solved: &Arc<Solved>, number: usize) -> Option<Vec<Arc<Solved>>> {
    let at = |value| Solved::new(problem, solved.case.with_number(number, value)).ok();
    let value = |solved: &Solved| i128::from(solved.case.numbers[number]);
    let mut bounds = problem.range(number, &solved.case.numbers).into_iter().filter_map(at);
    let (mut own, mut other) = (solved.clone(), bounds.find(|other| !is_same_answer(solved, other))?);
    while value(&own).abs_diff(value(&other)) > 1 {
        let middle = at(((value(&own) + value(&other)) / 2) as i64)?;
        (own, other) = if is_same_answer(&own, &middle) { (middle, other) } else { (own, middle) };
    }
    Some(vec![own, other])
}
