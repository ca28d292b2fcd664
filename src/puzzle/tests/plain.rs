//! The levels by their definition, and solutions by brute force, with no thought of speed.

use std::collections::BTreeMap;

use crate::puzzle::Level;
use crate::puzzle::grid::{Grid, Logic};

/// A link is its two cells, or a cell and `END`; a number's place is that number and the cell.
type Fact = (usize, usize);
type Known = BTreeMap<Fact, bool>;

const END: usize = usize::MAX;

pub struct Plain<'a> {
    grid: &'a Grid,
    logic: Logic,
    cells: Vec<usize>,
    facts: Vec<Fact>,
}

impl<'a> Plain<'a> {
    pub fn new(grid: &'a Grid, logic: Logic) -> Self {
        let cells: Vec<usize> = (0..grid.clues.len()).filter(|&cell| grid.clues[cell].is_some()).collect();
        let mut plain = Self { grid, logic, cells: cells.clone(), facts: Vec::new() };
        for &a in &cells {
            let facts: Vec<Fact> = match logic {
                Logic::Counting { .. } => (1..=cells.len()).map(|number| (number, a)).collect(),
                _ => plain
                    .near(a)
                    .filter(|&b| a < b)
                    .chain((logic == Logic::FreeEnd).then_some(END))
                    .map(|b| (a, b))
                    .collect(),
            };
            plain.facts.extend(facts);
        }
        plain
    }

    fn near(&self, a: usize) -> impl Iterator<Item = usize> {
        self.cells.iter().copied().filter(move |&b| {
            let columns = self.grid.columns;
            let apart = [(a / columns).abs_diff(b / columns), (a % columns).abs_diff(b % columns)];
            let is_diagonal = apart == [1, 1] && self.logic == Logic::Counting { diagonals: true };
            (is_diagonal || apart[0] + apart[1] == 1)
                && !self.grid.thin_walls.contains(&[a.min(b) as u16, a.max(b) as u16])
        })
    }

    fn clue(&self, cell: usize) -> usize {
        if cell == END { 2 } else { self.grid.clues[cell].unwrap().into() }
    }

    fn last(&self) -> usize {
        self.cells.iter().map(|&cell| self.clue(cell)).max().unwrap() + usize::from(self.logic == Logic::FreeEnd)
    }

    /// Whether the drawn links form chains that could be parts of a solution.
    fn are_chains_sound(&self, known: &Known) -> bool {
        let mut chains: Vec<Vec<usize>> = Vec::new();
        for (&(a, b), _) in known.iter().filter(|&(_, &is_so)| is_so) {
            let [mut first, mut second] =
                [a, b].map(|cell| match chains.iter().position(|chain| chain.contains(&cell)) {
                    Some(index) => chains.swap_remove(index),
                    None => vec![cell],
                });
            if first[0] == a {
                first.reverse();
            }
            if second[0] != b {
                second.reverse();
            }
            if first.contains(&b) || first.last() != Some(&a) || second[0] != b {
                return false;
            }
            chains.push([first, second].concat());
        }
        chains.iter().all(|chain| {
            let clues: Vec<usize> = chain.iter().map(|&cell| self.clue(cell)).filter(|&clue| clue > 0).collect();
            let steps_by = |step| clues.windows(2).all(|pair| pair[0].wrapping_add_signed(step) == pair[1]);
            let is_whole = chain.iter().filter(|&&cell| cell != END).count() == self.cells.len();
            if self.logic == Logic::Pairs {
                steps_by(0)
            } else {
                (steps_by(1) || steps_by(-1)) && (clues.len() < self.last() || is_whole)
            }
        })
    }

    /// Sets of facts, each with how many of them are so.
    fn groups(&self) -> Vec<(Vec<Fact>, usize)> {
        let those = |wanted: &dyn Fn(&Fact) -> bool| self.facts.iter().copied().filter(wanted).collect();
        if let Logic::Counting { .. } = self.logic {
            let of_numbers = (1..=self.cells.len()).map(|number| (those(&|fact| fact.0 == number), 1));
            return of_numbers.chain(self.cells.iter().map(|&cell| (those(&|fact| fact.1 == cell), 1))).collect();
        }
        let is_end = |clue| clue > 0 && (self.logic == Logic::Pairs || clue == 1 || clue == self.last());
        let cells = self.cells.iter().copied().chain((self.logic == Logic::FreeEnd).then_some(END));
        cells.map(|cell| (those(&|&(a, b)| a == cell || b == cell), 2 - usize::from(is_end(self.clue(cell))))).collect()
    }

    fn is_possible(&self, known: &Known, fact @ (number, cell): Fact) -> bool {
        if let Logic::Counting { .. } = self.logic {
            let others = [number - 1, number + 1].into_iter().filter(|other| (1..=self.cells.len()).contains(other));
            return [0, number].contains(&self.clue(cell))
                && (self.clue(cell) > 0 || self.cells.iter().all(|&cell| self.clue(cell) != number))
                && others
                    .into_iter()
                    .all(|other| self.near(cell).any(|next| known.get(&(other, next)) != Some(&false)));
        }
        self.are_chains_sound(
            &known.iter().filter(|&(_, &is_so)| is_so).map(|(&fact, _)| (fact, true)).chain([(fact, true)]).collect(),
        )
    }

    fn direct(&self, mut known: Known) -> Option<Known> {
        let groups = self.groups();
        loop {
            let before = known.len();
            for &fact in &self.facts {
                if known.get(&fact) != Some(&false)
                    && !self.is_possible(&known, fact)
                    && known.insert(fact, false).is_some()
                {
                    return None;
                }
            }
            for (facts, wanted) in &groups {
                let count = |value| facts.iter().filter(|fact| known.get(fact).copied() == value).count();
                let (so, open) = (count(Some(true)), count(None));
                if so > *wanted || so + open < *wanted {
                    return None;
                } else if so == *wanted || so + open == *wanted {
                    facts.iter().for_each(|&fact| _ = known.entry(fact).or_insert(so < *wanted));
                }
            }
            if known.len() == before {
                return Some(known);
            }
        }
    }

    fn with(&self, known: &Known, fact: Fact, is_so: bool) -> Option<Known> {
        self.direct(known.clone().into_iter().chain([(fact, is_so)]).collect())
    }

    fn after_trials(&self, known: &Known) -> impl Iterator<Item = Known> {
        let claims =
            self.facts.iter().filter(|fact| !known.contains_key(fact)).flat_map(|&fact| [(fact, true), (fact, false)]);
        claims
            .filter(|&(fact, is_so)| self.with(known, fact, is_so).is_none())
            .flat_map(|(fact, is_so)| self.with(known, fact, !is_so))
    }

    /// Of a puzzle that has a solution. One with several is `Beyond`.
    pub fn level(&self) -> Level {
        let (mut known, whole) = (self.direct(Known::new()).unwrap(), self.facts.len());
        if known.len() == whole {
            return Level::Easy;
        } else if self.after_trials(&known).any(|more| more.len() == whole) {
            return Level::Medium;
        }
        while let Some(more) = { self.after_trials(&known.clone()).next() } {
            known = more;
        }
        if known.len() == whole { Level::Hard } else { Level::Beyond }
    }

    /// The number of routes through every cell that keep the clues. It is not for pairs.
    pub fn routes(&self) -> usize {
        let is_counting = matches!(self.logic, Logic::Counting { .. });
        let starts = self.cells.iter().filter(|&&cell| is_counting || self.clue(cell) == 1);
        starts.map(|&start| self.routes_from(&mut vec![start])).sum()
    }

    fn routes_from(&self, route: &mut Vec<usize>) -> usize {
        let (head, is_whole) = (route[route.len() - 1], route.len() == self.cells.len());
        let is_right = match self.logic {
            Logic::Counting { .. } => {
                self.clue(head) == route.len()
                    || self.clue(head) == 0 && self.cells.iter().all(|&cell| self.clue(cell) != route.len())
            }
            _ => [0, route.iter().filter(|&&cell| self.clue(cell) > 0).count()].contains(&self.clue(head)),
        };
        if !is_right || is_whole {
            return usize::from(is_right && (self.logic != Logic::InOrder || self.clue(head) > 0));
        }
        let onward: Vec<usize> = self.near(head).filter(|next| !route.contains(next)).collect();
        let through = |next| {
            route.push(next);
            (self.routes_from(route), route.pop()).0
        };
        onward.into_iter().map(through).sum()
    }
}
