//! Dealing inputs for a problem: small cases first, then those that tell right from nearly right, and heavy ones last.
//!
//! All of it follows from the question and the ranges. The two questions that the [`classic`] families were made for
//! get those, whichever file asks them.

mod classic;
mod draw;
mod heavy;
mod probes;
mod slips;

use std::sync::Arc;

use rand::Rng;
use rand::seq::SliceRandom;

use super::case::{COLUMNS, ROWS};
use super::definition::Definition;
use super::file::ProblemFile;
use super::input::JudgeInput;
use super::solved::Solved;
use super::template::Amount;
use super::tuned::Problem;
use crate::format::ReadError;
use classic::Purpose;
pub(super) use draw::smallest;
use draw::{Deck, MOST_CELLS};

/// The kinds that are dealt besides the classic ones.
const KINDS: [&str; 17] = [
    "single",
    "tiny",
    "small",
    "ends",
    "turn-back",
    "limits",
    "cells",
    "options",
    "moves",
    "first-found",
    "comes-back",
    "mixed",
    "thin",
    "largest",
    "reduced",
    "many",
    "heavy",
];

/// Cases that tell are sought among those of up to each of these sides in turn, so that the first to fail is small.
const SIDES: [i64; 5] = [3, 4, 5, 6, 8];

type Cases = Vec<Arc<Solved>>;
type Dealt = Vec<(&'static str, Cases)>;

impl JudgeInput {
    /// A set of tests within the limits of the statement, each about half YES, from small cases to slow ones.
    pub fn test_files(problem: Problem, seed: u64) -> impl Iterator<Item = Self> {
        deal(ProblemFile::from(problem).definition, seed, Purpose::TestFiles)
    }

    /// Inputs to try a program on: all the smallest cases, then rare shapes and large ones, and last those that only a
    /// fast program answers within a judge's time.
    ///
    /// No maze has a side above `side`; the default is the statement's. It may be from 2 to 8 for [`Problem::Bone`]
    /// and from 2 to 100 for [`Problem::Tom`], and any other gives `None`.
    pub fn stress_runs(problem: Problem, seed: u64, side: Option<usize>) -> Option<impl Iterator<Item = Self>> {
        let mut definition = Arc::unwrap_or_clone(ProblemFile::from(problem).definition);
        if let Some(side) = side {
            let side = (2..=if problem == Problem::Bone { 8 } else { 100 }).contains(&side).then_some(side as i64)?;
            for (number, [_, most]) in &mut definition.ranges {
                *most = Amount::fixed(if *number <= COLUMNS { side } else { most.offset.max(side * side + 1) });
            }
        }
        Some(deal(Arc::new(definition), seed, Purpose::Stress))
    }

    /// Every [`name`](Self::name) that an input may have.
    pub fn names() -> impl Iterator<Item = &'static str> {
        classic::names().chain(KINDS)
    }

    /// Whether it is there to try a program's speed more than its answers.
    pub fn is_heavy(&self) -> bool {
        ["largest", "reduced", "many", "heavy"].contains(&self.name) || self.name.starts_with("slow-")
    }
}

impl ProblemFile {
    /// A set of tests within the file's ranges, from small cases to slow ones. It is an error if the file does not say
    /// enough to make cases.
    pub fn test_files(&self, seed: u64) -> Result<impl Iterator<Item = JudgeInput> + use<>, ReadError> {
        can_deal(&self.definition)?;
        Ok(deal(self.definition.clone(), seed, Purpose::TestFiles))
    }

    /// More inputs of the same kinds, to try a program on. With `side`, no grid has more rows or columns.
    pub fn stress_runs(
        &self,
        seed: u64,
        side: Option<usize>,
    ) -> Result<impl Iterator<Item = JudgeInput> + use<>, ReadError> {
        let mut definition = (*self.definition).clone();
        let largest = definition.numbers(|_, [_, most], _| most);
        for (number, [_, most]) in definition.ranges.iter_mut().filter(|(number, _)| *number <= COLUMNS) {
            let side = side.and_then(|side| i64::try_from(side).ok()).zip(largest.as_ref());
            *most =
                side.filter(|(side, largest)| *side < largest[*number]).map_or(*most, |(side, _)| Amount::fixed(side));
        }
        can_deal(&definition)?;
        Ok(deal(Arc::new(definition), seed, Purpose::Stress))
    }
}

fn can_deal(problem: &Definition) -> Result<(), ReadError> {
    let is_ranged =
        |number| problem.is_square && number == COLUMNS || problem.ranges.iter().any(|&(it, _)| it == number);
    let is_too_large = |numbers: Vec<i64>| numbers[ROWS].saturating_mul(numbers[COLUMNS]) > MOST_CELLS;
    let message = match (0..problem.names.len()).find(|&number| !is_ranged(number)) {
        Some(number) => format!("to make cases, [range] needs the least and the most of `{}`", problem.names[number]),
        None if problem.floor().is_none() => "to make cases, `cells` must list one that is no wall".to_owned(),
        None if problem.numbers(|_, [_, most], _| most).is_some_and(is_too_large) => {
            format!("a generated grid has at most {MOST_CELLS} cells: lower the size in [range]")
        }
        None if smallest(problem).is_empty() => {
            "no case was found that keeps to the ranges, holds the marks and has its ends in the grid".to_owned()
        }
        None => return Ok(()),
    };
    Err(ReadError::new(message))
}

/// Each stage is dealt only when it is reached.
fn deal(problem: Arc<Definition>, seed: u64, purpose: Purpose) -> impl Iterator<Item = JudgeInput> {
    let (classic, is_all) = classic::deal(&problem, seed, purpose);
    let mut dealer = Dealer { deck: Deck::new(problem.clone(), seed), purpose, found: Vec::new() };
    let general = (0..if is_all { 0 } else { SIDES.len() + 3 }).flat_map(move |stage| {
        let dealt = match stage.checked_sub(1).map(|level| (SIDES.get(level), level)) {
            None => smallest(&dealer.deck.problem).into_iter().map(|solved| ("single", vec![solved])).collect(),
            Some((Some(&side), _)) => dealer.up_to(side),
            Some((None, level)) if level == SIDES.len() => dealer.mixed(),
            Some(_) => heavy::deal(&mut dealer.deck, purpose),
        };
        dealer.batched(dealt)
    });
    classic.chain(general).map(move |(name, mut cases)| {
        cases.extend(cases.clone().into_iter().cycle().take(problem.batch[0].saturating_sub(cases.len())));
        JudgeInput { problem: problem.clone(), name, cases }
    })
}

struct Dealer {
    deck: Deck,
    purpose: Purpose,
    /// How many cases each probe has given.
    found: Vec<usize>,
}

impl Dealer {
    /// Each case is a run of the program, or a file, where an input holds only one or a few.
    fn how_many(&self, in_batches: usize, as_runs: usize, as_files: usize) -> usize {
        let alone = if self.purpose == Purpose::Stress { as_runs } else { as_files };
        in_batches.min(alone * self.deck.problem.batch[1]).max(alone)
    }

    /// Random cases of up to that side, and those among them that tell.
    fn up_to(&mut self, side: i64) -> Dealt {
        let problem = self.deck.problem.clone();
        // The other questions take too long to ask so often.
        let draws = if problem.question.command.is_least() {
            1000
        } else {
            [300, 100, 0][(side as usize).saturating_sub(3) / 2]
        };
        let pool = self.deck.pool(side, draws);
        let mut dealt =
            vec![(if side == SIDES[0] { "tiny" } else { "small" }, balanced(&pool, self.how_many(100, 24, 2)))];
        let probes = probes::of(&problem);
        self.found.resize(probes.len(), 0);
        for (index, (name, probe)) in probes.iter().enumerate() {
            let wanted = self.how_many(6, 2, 1).min(self.how_many(24, 6, 2).saturating_sub(self.found[index]));
            let telling: Vec<Cases> = pool.iter().map(probe).filter(|cases| !cases.is_empty()).take(wanted).collect();
            self.found[index] += telling.len();
            match dealt.last_mut() {
                Some((last, cases)) if last == name => cases.extend(telling.concat()),
                _ => dealt.push((name, telling.concat())),
            }
        }
        dealt
    }

    /// Sizes between the small and the largest, and grids of a single row or column.
    fn mixed(&mut self) -> Dealt {
        let is_quick = self.deck.problem.question.command.is_least();
        let pools = [12, 30].map(|side| self.deck.pool(side, if is_quick { 100 } else { 10 }));
        let mut dealt: Dealt = pools.iter().map(|pool| ("mixed", balanced(pool, self.how_many(30, 10, 2)))).collect();
        dealt.push(("thin", balanced(&self.deck.thin(24), self.how_many(12, 6, 2))));
        dealt
    }

    /// In inputs of as many cases as the problem allows, in an order that shows state left over from the case before.
    fn batched(&mut self, dealt: Dealt) -> Dealt {
        let [least, most] = self.deck.problem.batch;
        let mut inputs = Dealt::new();
        for (name, mut cases) in dealt {
            cases.retain(|solved| self.deck.is_new(solved) || name == "many");
            cases.shuffle(&mut self.deck.rng);
            while !cases.is_empty() {
                let count = if name == "small" { self.deck.rng.random_range(least.max(most / 2)..=most) } else { most };
                inputs.push((name, cases.drain(..count.min(cases.len())).collect()));
            }
        }
        inputs
    }
}

/// As many with a route as without, as far as the pool has both.
fn balanced(pool: &[Arc<Solved>], count: usize) -> Cases {
    let (yes, no): (Cases, Cases) = pool.iter().cloned().partition(|solved| solved.is_yes());
    let noes = no.len().min((count / 2).max(count.saturating_sub(yes.len())));
    yes.into_iter().take(count - noes).chain(no.into_iter().take(noes)).collect()
}
