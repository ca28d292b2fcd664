//! The fewest steps in which a partial route can be completed.
//!
//! Every bound here is the length of a shortest *walk* that keeps some of the rules. A walk may enter a cell twice, so
//! no route is shorter. For cells in no given order that is Held and Karp's table for the travelling salesman.

use super::presolve::{Presolved, distances};
use crate::budget::{Budget, Lease};
use crate::graph::NONE;
use crate::model::Stop;

/// The table has 2 to this power rows. Further cells are left out of it, which keeps it a lower bound.
const MOST_TOURED: usize = 12;

/// Distances are tabled up to this many entries, or for a few cells. Beyond that the walls are ignored.
const MOST_ENTRIES: usize = 1 << 22;
const ALWAYS_TABLED: usize = 16;

/// How far a partial route has come with the rules.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub steps: u32,
    pub required_left: u32,
    /// The indices of the next ordered and the next timed cell.
    turn: u32,
    timed: u32,
    /// The toured cells that are still to come, as bits.
    unvisited: u16,
}

pub(crate) struct LowerBound {
    /// For each cell, the index of the table of distances from it, or [`NONE`].
    table_of: Vec<u32>,
    tables: Vec<Vec<u32>>,
    /// The cell that all routes end on.
    end: Option<u32>,
    /// For each ordered cell, the steps from it through the later ones to the end.
    after_turn: Vec<u32>,
    toured: Vec<u32>,
    /// At `set * toured.len() + first`, the steps from `first` through the rest of `set` to the end.
    tours: Vec<u32>,
    /// No route has fewer steps.
    least: u32,
    _memory: Lease,
}

impl LowerBound {
    pub fn new(presolved: &Presolved, budget: &Budget) -> Result<Self, Stop> {
        let cells = presolved.cells() as usize;
        let end = if presolved.is_loop() { presolved.start } else { presolved.goal };
        let toured = Self::spread_cells(presolved);
        let timed = presolved.timed.iter().map(|(cell, _)| cell);
        let sources = end.iter().chain(&toured).chain(&presolved.order).chain(timed);
        let sources: Vec<u32> = sources.copied().take((MOST_ENTRIES / cells).max(ALWAYS_TABLED)).collect();
        let memory = budget.reserve(4 * ((sources.len() as u64 + 2) * cells as u64 + (16 << toured.len())))?;
        let (mut table_of, mut tables) = (vec![NONE; cells], Vec::new());
        for source in sources {
            budget.check()?;
            table_of[source as usize] = tables.len() as u32;
            tables.push(distances(&presolved.instance, source, |cell| presolved.usable[cell as usize], budget)?);
        }
        let mut bound = Self {
            table_of,
            tables,
            end,
            after_turn: Vec::new(),
            toured,
            tours: Vec::new(),
            least: NONE,
            _memory: memory,
        };
        bound.sum_turns(presolved);
        bound.fill_tours(presolved);
        for (index, first) in
            presolved.usable_cells().filter(|&cell| presolved.start.is_none_or(|start| start == cell)).enumerate()
        {
            budget.check_at(index)?;
            let progress = bound.entering(presolved, bound.before_start(presolved), first, 0);
            bound.least = bound.least.min(progress.map_or(NONE, |progress| bound.total(presolved, first, progress)));
        }
        Ok(bound)
    }

    /// No route has fewer steps. It is [`NONE`] if there is no route.
    pub fn least(&self) -> u32 {
        self.least
    }

    /// Required cells without a turn, as far from each other as a greedy choice gets them.
    fn spread_cells(presolved: &Presolved) -> Vec<u32> {
        let is_end = |cell| Some(cell) == presolved.start || Some(cell) == presolved.goal;
        let is_free =
            |&cell: &u32| presolved.is_required(cell) && !is_end(cell) && presolved.turn_of[cell as usize] == NONE;
        if presolved.window.least == presolved.window.most {
            return Vec::new();
        }
        let (mut candidates, mut chosen) = (presolved.usable_cells().filter(is_free).collect::<Vec<_>>(), Vec::new());
        while chosen.len() < MOST_TOURED {
            let others = || chosen.iter().chain(&presolved.start).chain(&presolved.goal);
            let isolation = |&index: &usize| others().map(|&other| presolved.manhattan(candidates[index], other)).min();
            let Some(index) = (0..candidates.len()).max_by_key(isolation) else { break };
            chosen.push(candidates.swap_remove(index));
        }
        chosen
    }

    fn sum_turns(&mut self, presolved: &Presolved) {
        let (mut sum, mut later) = (0u32, self.end);
        self.after_turn = vec![0; presolved.order.len()];
        for (turn, &cell) in presolved.order.iter().enumerate().rev() {
            sum = sum.saturating_add(later.map_or(0, |later| self.distance(presolved, later, cell)));
            (self.after_turn[turn], later) = (sum, Some(cell));
        }
    }

    fn fill_tours(&mut self, presolved: &Presolved) {
        let count = self.toured.len();
        self.tours = vec![NONE; count << count];
        for set in 1..1u16 << count {
            for first in members(set) {
                let (cell, rest) = (self.toured[first], set & !(1 << first));
                self.tours[usize::from(set) * count + first] = match rest {
                    0 => self.distance_to_end(presolved, cell),
                    _ => self.tour(rest, |next| self.distance(presolved, next, cell)),
                };
            }
        }
    }

    #[inline]
    fn tour(&self, set: u16, distance_to: impl Fn(u32) -> u32) -> u32 {
        let tours = &self.tours[usize::from(set) * self.toured.len()..];
        members(set).map(|first| distance_to(self.toured[first]).saturating_add(tours[first])).min().unwrap_or(0)
    }

    /// At most the steps between a cell that a rule names and any other.
    #[inline]
    pub(super) fn distance(&self, presolved: &Presolved, named: u32, cell: u32) -> u32 {
        match self.tables.get(self.table_of[named as usize] as usize) {
            Some(table) => table[cell as usize],
            None => presolved.manhattan(named, cell),
        }
    }

    #[inline]
    pub(super) fn distance_to_end(&self, presolved: &Presolved, cell: u32) -> u32 {
        self.end.map_or(0, |end| self.distance(presolved, end, cell))
    }

    pub(super) fn before_start(&self, presolved: &Presolved) -> Progress {
        let unvisited = (1 << self.toured.len()) - 1;
        Progress { steps: 0, required_left: presolved.required_cells, turn: 0, timed: 0, unvisited }
    }

    /// The progress after entering a cell by `length` steps, unless that is out of turn or at the wrong time.
    #[inline]
    pub(super) fn entering(
        &self,
        presolved: &Presolved,
        mut progress: Progress,
        cell: u32,
        length: u32,
    ) -> Option<Progress> {
        progress.steps += length;
        if !presolved.is_required(cell) {
            return Some(progress);
        }
        progress.required_left -= 1;
        match presolved.turn_of[cell as usize] {
            NONE => {
                progress.unvisited &= !self.toured.iter().position(|&other| other == cell).map_or(0, |bit| 1 << bit)
            }
            turn if turn == progress.turn => progress.turn += 1,
            _ => return None,
        }
        match presolved.step_of[cell as usize] {
            NONE => {}
            steps if steps == progress.steps => progress.timed += 1,
            _ => return None,
        }
        (Some(cell) != presolved.goal || progress.required_left == 0).then_some(progress)
    }

    /// At most the steps of any route that comes to `head` with that progress, or [`NONE`] if there is none.
    #[inline]
    pub(super) fn total(&self, presolved: &Presolved, head: u32, progress: Progress) -> u32 {
        self.total_by(presolved, head, progress, |named| self.distance(presolved, named, head))
    }

    /// [`total`](Self::total) with better bounds on the distances from the head.
    #[inline]
    pub(super) fn total_by(
        &self,
        presolved: &Presolved,
        head: u32,
        progress: Progress,
        distance_to: impl Fn(u32) -> u32,
    ) -> u32 {
        let mut left = (progress.required_left + u32::from(presolved.is_loop())).max(self.end.map_or(0, &distance_to));
        if let Some(&next) = presolved.order.get(progress.turn as usize) {
            left = left.max(distance_to(next).saturating_add(self.after_turn[progress.turn as usize]));
        }
        if progress.unvisited != 0 {
            left = left.max(self.tour(progress.unvisited, &distance_to));
        }
        if let Some(&(next, due)) = presolved.timed.get(progress.timed as usize) {
            let (last, last_due) = presolved.timed[presolved.timed.len() - 1];
            if progress.steps.saturating_add(distance_to(next)) > due
                || (progress.steps + due + presolved.manhattan(next, head)) % 2 == 1
            {
                return NONE;
            }
            left = left.max(self.distance_to_end(presolved, last).saturating_add(last_due - progress.steps));
        }
        presolved.rounded_up(progress.steps.saturating_add(left).max(presolved.window.least))
    }
}

fn members(set: u16) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
