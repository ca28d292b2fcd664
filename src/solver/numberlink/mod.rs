//! Numberlink and Flow: solved, listed and counted.

mod race;
#[cfg(test)]
mod tests;

use std::fmt;

use self::race::Race;
use super::Solver;
use crate::budget::Budget;
use crate::engine::numberlink::{self, Field, Order, Scope, Slackening, Sweep, View, Visit};
use crate::model::{Answer, Count, LineFault, Lines, Numberlink, Position, Proof, Reason, Stop};

/// Up to this many solutions are counted by listing, which needs to search only among the taut ones.
const MOST_LISTED: u64 = 2000;

impl Solver {
    /// Any solution of a Numberlink or a Flow.
    pub fn solve_lines(&self, puzzle: &Numberlink) -> Answer<Lines> {
        let mut solutions = self.list_lines(puzzle);
        match solutions.next() {
            Some(found) => found.map_or_else(Answer::Unknown, Answer::Yes),
            None => Answer::No(solutions.why_none()),
        }
    }

    /// Each solution once, as it is found. The limits count for the whole list, and a stop is its last item.
    pub fn list_lines(&self, puzzle: &Numberlink) -> Solutions {
        let field = Field::new(puzzle);
        let fault = first_checks(puzzle, &field);
        let budget = self.limits.start();
        Solutions {
            puzzle: puzzle.clone(),
            field,
            budget,
            fault,
            is_over: fault.is_some(),
            has_given: false,
            race: None,
            slack: None,
        }
    }

    /// The number of solutions. If there are many, time and memory grow exponentially with the shorter side.
    pub fn count_lines(&self, puzzle: &Numberlink) -> Answer<Count> {
        Answer::unless_stopped(|| {
            let mut solutions = self.list_lines(puzzle);
            match solutions.by_ref().take(MOST_LISTED as usize).try_fold(0, |count, found| found.map(|_| count + 1))? {
                0 => return Ok(Answer::No(solutions.why_none())),
                MOST_LISTED => solutions.race = None,
                count => return Ok(Answer::Yes(count.into())),
            }
            let scope = Scope { is_taut: false, is_filled: puzzle.is_flow() };
            let sweep = Sweep::new(&solutions.field, scope, View::ALL[0], Order::Rows);
            let count = numberlink::count(&sweep, &solutions.budget)?;
            Ok(Answer::Yes(Count::new(count, None)))
        })
    }
}

/// The solutions of a [`Numberlink`], from [`Solver::list_lines`].
pub struct Solutions {
    puzzle: Numberlink,
    field: Field,
    budget: Budget,
    fault: Option<LineFault>,
    is_over: bool,
    has_given: bool,
    race: Option<Race>,
    /// The solutions that lead to the last taut one.
    slack: Option<Slackening>,
}

impl Solutions {
    /// Why there is no solution, once the list has ended without an item.
    pub fn reason(&self) -> Option<Reason> {
        (self.is_over && !self.has_given).then(|| self.why_none())
    }

    fn why_none(&self) -> Reason {
        Proof::Lines(self.fault.unwrap_or(LineFault::Exhausted)).into()
    }

    fn find(&mut self) -> Result<Option<Vec<Vec<Position>>>, Stop> {
        let Self { field, budget, .. } = self;
        budget.check()?;
        if let Some(slack) = &mut self.slack {
            for tick in 0.. {
                budget.check_at(tick)?;
                match slack.visit(field) {
                    Visit::Solution(wiring) => return Ok(Some(field.lines(wiring))),
                    Visit::Nothing => {}
                    Visit::Finished => break,
                }
            }
        }
        let race = match &mut self.race {
            Some(race) => race,
            None => self.race.insert(Race::new(field, self.puzzle.is_flow(), budget)?),
        };
        let Some(wiring) = race.next(field, budget)? else { return Ok(None) };
        let lines = field.lines(&wiring);
        self.slack = (!self.puzzle.is_flow()).then(|| Slackening::new(wiring));
        Ok(Some(lines))
    }
}

impl Iterator for Solutions {
    type Item = Result<Lines, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = if self.is_over { None } else { self.find().transpose() };
        self.is_over = !matches!(found, Some(Ok(_)));
        self.has_given |= found.is_some();
        let checked = |lines| self.puzzle.check(lines).unwrap_or_else(|fault| panic!("bug in mazewalk: {fault}"));
        found.map(|found| found.map(checked))
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}

fn first_checks(puzzle: &Numberlink, field: &Field) -> Option<LineFault> {
    if let Some((_, ends)) = numberlink::cut_off(field).and_then(|pair| puzzle.pairs().nth(pair)) {
        return Some(LineFault::CutOff { ends });
    }
    // Count white cells as 1 and black ones as -1. Then a line adds up to half the sum of its ends.
    let colour = |at: Position| if (at.row + at.column).is_multiple_of(2) { 1 } else { -1 };
    let ends: i64 = puzzle.pairs().flat_map(|(_, ends)| ends).map(colour).sum();
    (puzzle.is_flow() && ends != 2 * puzzle.floor().open_cells().map(colour).sum::<i64>()).then_some(LineFault::Colours)
}
