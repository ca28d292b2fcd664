//! Routes drawn exactly uniformly: every random choice is a whole number, weighted by exact counts.

use std::sync::Arc;

use num_bigint::BigUint;
use rand::{Rng, RngCore, SeedableRng};
use rand_pcg::Pcg64;

use super::method::{self, Job, Outcome};
use super::presolve::{Lengths, Question};
use super::sweeps::{Purpose, Schedule};
use crate::budget::{Budget, Halt, Lease};
use crate::engine::checked;
use crate::engine::count::{Counts, Diagram, Meter, Walks};
use crate::graph::NONE;
use crate::instance::EdgeSet;
use crate::model::{Answer, Maze, Route, Stop};

/// The routes of a batch are found together, and take about this many bytes.
const BATCH_BYTES: u64 = 32 << 20;

/// The share of the work that is done once the diagrams are made.
const PREPARED: f64 = 0.75;

/// Draws the routes of a question. What a seed gives depends neither on the limits nor on the size of the batches.
pub(in crate::solver) struct Sampler<'a> {
    question: Question<'a>,
    numbered: Numbered,
    random: Pcg64,
    /// Only the first batch reports progress: after it the routes themselves show it.
    first_batch: bool,
}

/// All the routes, in a form that numbers them.
pub(super) enum Numbered {
    Walks(Box<Diagram>),
    Parts(Arc<Schedule>, Vec<Counted>),
    Listed(Vec<Route>),
}

pub(super) struct Counted {
    diagram: Diagram,
    /// The counts of this part and all before it. In series they are kept only where lengths matter.
    so_far: Option<(Counts, Lease)>,
}

pub(super) struct Numbering;

impl Job for Numbering {
    type Output = Numbered;
    const PURPOSE: Purpose = Purpose::Sample;

    fn by_walks(&self, _: &Question, walks: &Walks, allowance: f64, meter: Meter) -> Outcome<Numbered> {
        let diagram = walks.diagram(None, allowance, meter.part(0.0, PREPARED, 1.0))?;
        Ok((!diagram.counts.is_empty()).then(|| Numbered::Walks(Box::new(diagram))))
    }

    fn by_parts(
        &self,
        question: &Question,
        schedule: &Arc<Schedule>,
        allowance: f64,
        meter: Meter,
    ) -> Outcome<Numbered> {
        let (decomposition, mut counted) = (&schedule.decomposition, Vec::new());
        let keeps_sums = !decomposition.is_series || question.is_by_length;
        for (part, sweeps, meter) in schedule.parts(meter.part(0.0, PREPARED, 1.0)) {
            let diagram = sweeps.narrow()?.diagram(&part.wanted, allowance, meter)?;
            if decomposition.is_series && diagram.counts.is_empty() {
                return Ok(None);
            }
            let extended = || decomposition.extend(part, after_all(schedule, &counted), &diagram.counts, meter.budget);
            let so_far = keeps_sums.then(extended).transpose()?;
            counted.push(Counted { diagram, so_far });
        }
        Ok((!after_all(schedule, &counted).is_empty()).then(|| Numbered::Parts(schedule.clone(), counted)))
    }

    fn by_listing(&self, _: &Question, routes: impl Iterator<Item = Result<Route, Halt>>) -> Outcome<Numbered> {
        let mut routes = routes.collect::<Result<Vec<_>, _>>()?;
        // The order in which they are found depends on which engines fit in memory.
        routes.sort_by_cached_key(|route| route.positions().collect::<Vec<_>>());
        Ok((!routes.is_empty()).then_some(Numbered::Listed(routes)))
    }
}

/// The counts that are kept for these first parts together.
fn after_all<'a>(schedule: &'a Schedule, counted: &'a [Counted]) -> &'a Counts {
    let kept = counted.last().and_then(|last| last.so_far.as_ref());
    kept.map_or(&schedule.decomposition.first_counts, |(counts, _)| counts)
}

impl<'a> Sampler<'a> {
    pub fn prepare(maze: &'a Maze, steps: Option<u64>, seed: u64, budget: &Budget) -> Answer<Self> {
        Question::ask(maze, Lengths::of(steps), None, budget, |question| {
            Ok(method::run(&Numbering, &question, budget)?.map(|numbered| Self::new(question, numbered, seed)))
        })
    }

    pub(super) fn new(question: Question<'a>, numbered: Numbered, seed: u64) -> Self {
        Self { question, numbered, random: Pcg64::seed_from_u64(seed), first_batch: true }
    }

    /// The next routes: at least one, and at most `number`.
    pub fn draw(&mut self, number: u64, budget: &Budget) -> Result<(Vec<Route>, Lease), Stop> {
        let route_bytes = 256 + 8 * self.question.whole.cells() as u64;
        let number = number.min(BATCH_BYTES.min(budget.free_memory() / 8) / route_bytes).max(1);
        let memory = budget.reserve(number * route_bytes)?;
        let meter = match std::mem::take(&mut self.first_batch) {
            true => Meter::new(budget).part(PREPARED, 1.0 - PREPARED, 1.0),
            false => Meter::silent(budget),
        };
        meter.reached(0.0)?;
        let mut randoms: Vec<Pcg64> = (0..number).map(|_| Pcg64::from_rng(&mut self.random)).collect();
        let routes = match &self.numbered {
            Numbered::Walks(diagram) => {
                let paths = diagram.paths(randoms.iter_mut().map(|random| drawn(&diagram.counts, random)), meter)?;
                paths.iter().map(|cells| self.checked(&cells[..cells.partition_point(|&cell| cell != NONE)])).collect()
            }
            Numbered::Parts(schedule, counted) => self.through_parts(schedule, counted, &mut randoms, meter)?,
            Numbered::Listed(routes) => {
                let indices = randoms.iter_mut().map(|random| random.random_range(0..routes.len() as u64));
                indices.map(|index| routes[index as usize].clone()).collect()
            }
        };
        Ok((routes, memory))
    }

    fn checked(&self, cells: &[u32]) -> Route {
        checked(self.question.maze, &self.question.whole, cells).expect("bug in mazewalk: a sample is no route")
    }

    /// A route for each of the `randoms`, from the last part to the first.
    fn through_parts(
        &self,
        schedule: &Schedule,
        counted: &[Counted],
        randoms: &mut [Pcg64],
        meter: Meter,
    ) -> Result<Vec<Route>, Stop> {
        let (decomposition, instance) = (&schedule.decomposition, &self.question.whole);
        let bridges = EdgeSet::of(instance, decomposition.bridges.iter().copied());
        let mut routes = vec![(bridges, instance.start); randoms.len()];
        // The length that is left for the parts to come, until a route has found its one among alternatives.
        let mut lengths_left =
            Vec::from_iter(randoms.iter_mut().map(|random| Some(drawn(after_all(schedule, counted), random).0)));
        for (index, (part, sweeps)) in decomposition.parts.iter().zip(&schedule.sweeps).enumerate().rev() {
            let (own, before) = (&counted[index], after_all(schedule, &counted[..index]));
            let (mut takers, mut numbers) = (Vec::new(), Vec::new());
            for (route, (random, left)) in randoms.iter_mut().zip(&mut lengths_left).enumerate() {
                let length = match *left {
                    Some(steps) if decomposition.is_series => Some(own.length(before, steps, random)),
                    Some(steps) if own.is_chosen(steps, random) => Some(steps),
                    _ => None,
                };
                if let Some(length) = length {
                    *left = left.filter(|_| decomposition.is_series).map(|steps| steps - length);
                    takers.push(route);
                    numbers.push((length, below(&own.diagram.counts[&length], random)));
                }
            }
            let meter = meter.part((counted.len() - 1 - index) as f64, 1.0, counted.len() as f64);
            meter.reached(0.0)?;
            for (route, path) in takers.into_iter().zip(own.diagram.paths(numbers.into_iter(), meter)?) {
                let (links, first) = &mut routes[route];
                if let Some(start) = sweeps.narrow()?.free_start(&path) {
                    *first = part.cells[start as usize];
                }
                for (cell, side) in sweeps.narrow()?.links(&part.instance, &path) {
                    links.toggle(instance, part.cells[cell as usize], side);
                }
            }
        }
        routes
            .iter()
            .map(|(links, first)| meter.budget.check().map(|()| self.checked(&links.route(instance, *first))))
            .collect()
    }
}

impl Counted {
    /// In series: the steps through this part, out of those `left` for it and the parts `before` it. A length is as
    /// likely as the number of routes that have it.
    fn length(&self, before: &Counts, left: u64, random: &mut Pcg64) -> u64 {
        let Some((so_far, _)) = &self.so_far else { return 0 };
        let routes = |(&length, own): (&u64, &BigUint)| Some((length, before.get(&(left - length))? * own));
        numbered(below(&so_far[&left], random), self.diagram.counts.range(..=left).filter_map(routes)).0
    }

    /// Among alternatives: whether a route lies in this part, given that it lies in no later one.
    fn is_chosen(&self, length: u64, random: &mut Pcg64) -> bool {
        let both = self.diagram.counts.get(&length).zip(self.so_far.as_ref());
        both.is_some_and(|(own, (so_far, _))| below(&so_far[&length], random) < *own)
    }
}

/// A uniform one of the counted routes: its length, and its number among those of that length.
fn drawn(counts: &Counts, random: &mut Pcg64) -> (u64, BigUint) {
    numbered(below(&counts.values().sum(), random), counts.iter().map(|(&length, routes)| (length, routes.clone())))
}

/// The same for the route with that number among all.
fn numbered(mut number: BigUint, counts: impl Iterator<Item = (u64, BigUint)>) -> (u64, BigUint) {
    for (length, routes) in counts {
        if number < routes {
            return (length, number);
        }
        number -= routes;
    }
    unreachable!("the number is below the sum of the counts")
}

/// A uniform number below `bound`, which is not zero.
fn below(bound: &BigUint, random: &mut Pcg64) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..digits).map(|_| random.next_u32()).collect()) >> (32 * digits - bound.bits());
        if number < *bound {
            return number;
        }
    }
}
