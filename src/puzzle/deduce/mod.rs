//! A solver that reasons as a person does. It shares nothing with the engines, and since it never guesses, a puzzle
//! that it solves has no other solution. The generators and the grader are this one solver, as in Simon Tatham's puzzles.

mod cell_set;
mod fact;
mod link_log;
mod links;
mod network;
mod number_log;
mod numbers;
mod plan;
mod state;
mod trials;

pub use fact::{Deduction, Fact};
pub use trials::Effort;

use self::state::State;
use self::trials::Ending;
use super::grid::{Grid, Logic, Solution};
use super::level::Level;
use crate::budget::Halt;

/// Evaluates the body with `$state` as the grid with nothing deduced, whichever type that has.
macro_rules! with_state {
    ($grid:expr, $logic:expr, |$state:ident| $body:expr) => {
        if let Logic::Counting { diagonals } = $logic {
            let floor = cell_set::Floor::new($grid, diagonals);
            let mut $state = numbers::Numbers::new(&floor);
            $body
        } else {
            let network = network::Network::new($grid, $logic);
            let mut $state = links::Links::new(&network);
            $body
        }
    };
}

/// The only solution, if the means of this level find it.
pub fn solve(grid: &Grid, logic: Logic, level: Level, effort: &mut Effort) -> Result<Option<Solution>, Halt> {
    let found = with_state!(grid, logic, |state| {
        if !state.deduce() {
            None
        } else if level == Level::Beyond {
            trials::other_solution(&state, None, effort)?.map(|solved| solved.solution())
        } else {
            let is_solved = state.is_solved()
                || level > Level::Easy && trials::exhaust(&mut state, None, effort)? == Ending::Solved;
            is_solved.then(|| state.solution())
        }
    });
    Ok(match found {
        Some(solution)
            if matches!(level, Level::Easy | Level::Hard) || suffices(level, grid, logic, &solution, effort)? =>
        {
            Some(solution)
        }
        _ => None,
    })
}

/// Whether the means of this level, or less, lead to the solution and show that it is the only one.
pub fn suffices(
    level: Level,
    grid: &Grid,
    logic: Logic,
    solution: &Solution,
    effort: &mut Effort,
) -> Result<bool, Halt> {
    effort.spend(100 * grid.clues.len() as u64)?;
    with_state!(grid, logic, |state| {
        state.deduce();
        if state.is_solved() || level == Level::Easy {
            return Ok(state.is_solved());
        }
        let solved = solved(&state, solution);
        Ok(match level {
            Level::Medium => !trials::finishing(&state, &solved, 1, effort)?.is_empty(),
            Level::Hard => trials::exhaust(&mut state, Some(&solved), effort)? == Ending::Solved,
            _ => trials::other_solution(&state, Some(&solved), effort)?.is_none(),
        })
    })
}

/// How many facts direct deductions leave undecided.
pub fn left_open(grid: &Grid, logic: Logic) -> usize {
    with_state!(grid, logic, |state| if state.deduce() { state.undecided() } else { 0 })
}

/// The first of the facts that does not hold for the solution.
pub fn first_mistake(grid: &Grid, logic: Logic, solution: &Solution, facts: &[Fact]) -> Option<Fact> {
    with_state!(grid, logic, |state| {
        state.assume_solution(solution);
        state.deduce();
        facts.iter().copied().find(|&fact| !state.claim(fact).map_or(fact.is_denial(), |claim| state.knows(claim)))
    })
}

/// How a person goes on from some facts.
pub struct Walkthrough {
    pub deductions: Vec<Deduction>,
    /// If these do not finish the puzzle, a fact of the solution that they leave open.
    pub beyond: Option<Fact>,
}

/// All the deductions from these right facts on or, if `is_brief`, only as many as come before a trial is needed, if any.
pub fn walkthrough(
    grid: &Grid,
    logic: Logic,
    solution: &Solution,
    facts: &[Fact],
    is_brief: bool,
    effort: &mut Effort,
) -> Result<Walkthrough, Halt> {
    with_state!(grid, logic, |state| {
        let mut logged = state.clone();
        logged.start_log();
        for state in [&mut state, &mut logged] {
            assume_all(state, facts);
            state.deduce();
        }
        tell(&state, logged, &solved(&state, solution), is_brief, effort)
    })
}

fn assume_all(state: &mut impl State, facts: &[Fact]) {
    for &fact in facts {
        state.claim(fact).into_iter().for_each(|claim| state.assume(claim));
    }
}

fn solved<S: State>(state: &S, solution: &Solution) -> S {
    let mut solved = state.clone();
    solved.assume_solution(solution);
    assert!(solved.deduce() && solved.is_solved(), "bug in mazewalk: a solution breaks the rules of its puzzle");
    solved
}

/// `logged` knows what `start` does.
fn tell<S: State>(
    start: &S,
    mut logged: S,
    solved: &S,
    is_brief: bool,
    effort: &mut Effort,
) -> Result<Walkthrough, Halt> {
    let mut deductions = logged.tell();
    if is_brief && !deductions.is_empty() {
        return Ok(Walkthrough { deductions, beyond: None });
    }
    for claim in plan::trials(start, solved, effort)? {
        effort.spend(100 * start.cost())?;
        if logged.knows(claim) {
            continue;
        }
        let mut supposed = logged.clone();
        supposed.assume(!claim);
        assert!(!supposed.deduce(), "bug in mazewalk: a planned trial meets no contradiction");
        deductions.push(Deduction::trial(logged.fact(!claim), logged.fact(claim), supposed.tell()));
        logged.assume(claim);
        logged.deduce();
        deductions.extend(logged.tell());
    }
    let beyond = logged.open_claims().into_iter().rfind(|&claim| solved.knows(claim)).map(|claim| logged.fact(claim));
    Ok(Walkthrough { deductions, beyond })
}
