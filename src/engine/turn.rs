//! The one signature of the engines that search for routes.

use super::ledger::{Aim, Found, Ledger};
use crate::budget::{Budget, Halt, Progress};
use crate::graph::Window;
use crate::instance::Instance;
use crate::model::{Maze, ReasonKind, Route};
use crate::presolve::Presolved;

pub(crate) trait Engine {
    /// Works for about the turn's effort, and enters what it finds or refutes in the ledger. It may decline, by giving
    /// up at once. What it keeps from turn to turn is its own.
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt>;
}

/// What an engine is given.
pub(crate) struct Turn<'a> {
    pub presolved: &'a Presolved,
    pub ledger: &'a mut Ledger,
    pub aim: Aim,
    /// In *ticks* of about a nanosecond. They are counted, not read from a clock.
    pub effort: u64,
    /// The effort doubles from one to the next.
    pub round: u32,
    /// Whether the complete engines have lacked memory, so that others must stand in.
    pub is_starved: bool,
    pub budget: &'a Budget,
    /// For the checker alone.
    pub maze: &'a Maze,
}

impl<'a> Turn<'a> {
    pub fn instance(&self) -> &'a Instance {
        &self.presolved.instance
    }

    pub fn wanted(&self) -> Window {
        self.ledger.wanted(self.aim)
    }

    pub fn is_settled(&self) -> bool {
        self.wanted().is_empty()
    }

    /// Whether it is a case for the engines that work from the top. Local search mostly arrives sooner, so for some
    /// rounds it has the first route through few cells to itself, and every length but the last few percent.
    pub fn needs_heavier(&self) -> bool {
        let (wanted, top) = (self.wanted(), self.ledger.possible().most);
        match (self.aim, self.ledger.heaviest()) {
            _ if wanted.is_empty() => false,
            (Aim::Heaviest, _) => true,
            (_, None) => !self.instance().is_sparse() || self.round > 2,
            (Aim::Exactly(steps), Some(best)) => steps > best.weight && (self.round > 2 || steps >= top - top / 50),
            _ => false,
        }
    }

    /// Passes a route through the checker, into the ledger. It may be over the limit on steps.
    pub fn offer(&mut self, cells: Vec<u32>) {
        let is_over = self.instance().most_steps.is_some_and(|most| self.instance().steps_of(&cells) > most);
        let checked = (!is_over).then(|| checked(self.maze, self.instance(), &cells));
        self.record(cells, checked.map(|route| route.unwrap_or_else(|fault| panic!("bug in mazewalk: {fault:?}"))));
    }

    /// The same for what may be a route of a relaxation only. Returns whether it is one of the maze.
    pub fn propose(&mut self, cells: Vec<u32>) -> bool {
        let instance = self.instance();
        match checked(self.maze, instance, &cells) {
            Ok(route) => self.record(cells, Some(route)),
            Err(_) if instance.is_ordered() || instance.is_directed() || instance.has_chosen_ends() => return false,
            Err(_) => {
                self.offer(cells);
                return false;
            }
        }
        true
    }

    fn record(&mut self, cells: Vec<u32>, checked: Option<Route>) {
        self.ledger.record(Found { weight: self.instance().weight_of(&cells), cells, checked });
        self.report();
    }

    /// Takes in the lengths that a route has passed, as bits.
    pub fn note_lengths(&mut self, bits: &[u64]) {
        let lengths = crate::graph::LengthSet::from_bits(bits, 0);
        let most = self.instance().most_steps.unwrap_or(u64::MAX);
        lengths.iter().map(u64::from).filter(|&steps| steps <= most).for_each(|steps| self.ledger.note(steps));
    }

    pub fn report(&self) {
        if self.instance().weights.are_steps() && !matches!(self.aim, Aim::Any | Aim::Lightest) {
            let longest_found = self.ledger.heaviest().map(|route| route.weight);
            let undecided = (self.aim == Aim::Every).then(|| self.ledger.undecided().count() as u64);
            let upper_bound = Some(self.ledger.possible().most);
            self.budget.publish(Progress { longest_found, upper_bound, undecided, ..Progress::default() });
        }
    }
}

/// What the checker says of some cells. A loop is walked from the maze's start, if it has one.
pub(crate) fn checked(maze: &Maze, instance: &Instance, cells: &[u32]) -> Result<Route, ReasonKind> {
    let is_start = |&cell: &u32| !instance.is_loop || maze.may_start_on(instance.position(cell));
    let (before, after) = cells.split_at(cells.iter().position(is_start).unwrap_or(0));
    let cells = after.iter().chain(before).chain(after.first().filter(|_| instance.is_loop));
    maze.check_positions(cells.map(|&cell| instance.position(cell)), None).map_err(|reason| reason.kind())
}
