//! Cases of the largest size, in the shapes that are worst for time, for arrays and for the stack.

use std::sync::Arc;

use rand::Rng;

use super::classic::Purpose;
use super::draw::Deck;
use crate::model::{Maze, Position};
use crate::practice::Generator;
use crate::problem::case::{COLUMNS, Case, ROWS};
use crate::problem::solved::{Solved, Unfit, open_ends, solver};

/// The most cells in an input of many cases.
const MOST_IN_A_BATCH: usize = 1 << 19;

/// A shape is drawn again this often, if it gives no valid case or none with a route.
const TRIES: usize = 4;

const MOST_HALVINGS: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Walls, and terrain on the rest, in percent.
    Scattered(u32, u32),
    /// The only route takes half of the cells.
    Snake,
    Corridors,
    /// Open floor with the goal walled in, so that every state is searched.
    Sealed,
}

const SHAPES: [Shape; 8] = [
    Shape::Scattered(0, 0),
    Shape::Snake,
    Shape::Corridors,
    Shape::Scattered(0, 100),
    Shape::Scattered(15, 25),
    Shape::Scattered(33, 5),
    Shape::Scattered(50, 5),
    Shape::Sealed,
];

pub fn deal(deck: &mut Deck, purpose: Purpose) -> Vec<(&'static str, Vec<Arc<Solved>>)> {
    let (mut dealt, mut halvings) = (Vec::new(), 0);
    for round in 0..if purpose == Purpose::Stress { 2 } else { 1 } {
        for shape in SHAPES {
            // What takes the solver too long is tried at half the sides, and its name says so.
            while halvings <= MOST_HALVINGS {
                match solved(deck, shape, round == 0, halvings) {
                    Err(Unfit::Undecided) => halvings += 1,
                    outcome => {
                        dealt.extend(
                            outcome.map(|case| (if halvings == 0 { "largest" } else { "reduced" }, vec![case])),
                        );
                        break;
                    }
                }
            }
        }
    }
    let cases: Vec<_> = dealt.iter().map(|(_, cases)| cases[0].clone()).collect();
    let count = cases.first().map_or(0, |solved| deck.problem.batch[1].min(MOST_IN_A_BATCH / solved.case.cells.len()));
    if count > 1 {
        dealt.push(("many", cases.into_iter().cycle().take(count).collect()));
    }
    dealt
}

fn solved(deck: &mut Deck, shape: Shape, is_extreme: bool, halvings: u32) -> Result<Arc<Solved>, Unfit> {
    let mut last = Err(Unfit::Invalid);
    for _ in 0..TRIES {
        let Some(case) = shaped(deck, shape, is_extreme, halvings) else { continue };
        // Large cases are dear, so only smaller ones are drawn again for the sake of a route.
        let takes_a_no = shape == Shape::Sealed || case.cells.len() > MOST_IN_A_BATCH / 8;
        match Solved::new(&deck.problem, case) {
            Ok(solved) if solved.is_yes() || takes_a_no => return Ok(solved),
            Err(Unfit::Undecided) => return Err(Unfit::Undecided),
            outcome => last = outcome.or(last),
        }
    }
    last
}

/// If `is_extreme`, the ends are in opposite corners and every limit is at its most.
fn shaped(deck: &mut Deck, shape: Shape, is_extreme: bool, halvings: u32) -> Option<Case> {
    let problem = deck.problem.clone();
    let drawn = deck.numbers(|_, _, [_, most]| most >> halvings)?;
    let starts: Vec<usize> = problem.coordinates().iter().take(2).map(|it| it.number).collect();
    let numbers = problem.numbers(|number, [least, most], _| match () {
        () if !is_extreme || number <= COLUMNS => drawn[number],
        () if starts.contains(&number) => least,
        () => most,
    })?;
    let (rows, columns) = (numbers[ROWS] as usize, numbers[COLUMNS] as usize);
    let corridors = || Generator::new(rows, columns).corridors(0.02).seed(deck.rng.random()).generate(&solver()).ok();
    let corridors: Option<Maze> = (shape == Shape::Corridors).then(corridors).flatten();
    let terrain = if let Shape::Scattered(_, terrain) = shape { terrain } else { u32::from(!is_extreme) };
    let mut case = deck.case(numbers, terrain, |rng, cell| {
        let (row, column) = (cell / columns, cell % columns);
        match shape {
            Shape::Scattered(walls, _) => rng.random_ratio(walls, 100),
            Shape::Snake => row % 2 == 1 && row + 1 < rows && column != if row % 4 == 1 { columns - 1 } else { 0 },
            Shape::Corridors => corridors.as_ref().is_some_and(|maze| !maze.is_open(Position::new(row, column))),
            Shape::Sealed => false,
        }
    })?;

    for (mark, corner) in problem.question.marks.into_iter().zip([0, rows * columns - 1]).filter(|_| is_extreme) {
        if let Some(cell) = mark.and_then(|mark| case.cells_of(mark).next()) {
            case.cells.swap(cell, corner);
        }
    }
    open_ends(&problem, &mut case);
    if let (Shape::Sealed, Some(&wall)) = (shape, deck.walls.first()) {
        let (options, _) = problem.question.options(&case.numbers).ok()?;
        let [starts, goals] = problem.question.ends(&case, &options).ok()?;
        let around = goals
            .iter()
            .flat_map(|&goal| options.rules.moves().offsets().map(move |(down, right)| goal.shifted((-down, -right))));
        for cell in around
            .filter(|at| !starts.contains(at) && !goals.contains(at))
            .filter_map(|at| case.cell(at))
            .collect::<Vec<_>>()
        {
            if !problem.once.contains(&case.cells[cell]) {
                case.cells[cell] = wall;
            }
        }
    }
    Some(case)
}
