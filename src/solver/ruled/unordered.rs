//! The optimiser on an instance. It ignores order conditions, so its bound always holds, and its routes if there are
//! none.

use crate::budget::Budget;
use crate::engine::ruled::Presolved;
use crate::graph::Weighted;
use crate::model::Stop;
use crate::solver::optimise::Optimiser;

pub(super) struct Unordered {
    optimiser: Box<Optimiser>,
    /// No route has fewer steps.
    least: u32,
}

impl Unordered {
    pub fn new(presolved: &Presolved, least: u32, budget: &Budget) -> Result<Self, Stop> {
        let instance = &presolved.instance;
        let elements = (instance.nodes() + instance.edges.len()) as u64;
        let graph = budget.reserve(Weighted::BYTES_PER_ELEMENT * elements).map(|_| Weighted::of(instance))?;
        // A parity that only a timed cell fixes is not that of every cycle.
        let has_parity = presolved.is_loop() || presolved.start.and(presolved.goal).is_some();
        Ok(Self { optimiser: Box::new(Optimiser::new(graph, 1 + u32::from(has_parity), budget)?), least })
    }

    /// Tells it of a route that was found elsewhere.
    pub fn offer(&mut self, presolved: &Presolved, route: &[u32]) {
        if self.steps().is_some_and(|steps| steps >= presolved.steps_of(route)) {
            return;
        }
        let (instance, cycle) = (&presolved.instance, presolved.cycle_of(route));
        let edges = cycle.iter().zip(cycle.iter().cycle().skip(1)).map(|(&a, &b)| {
            let mut edges = instance.edges_at(a.min(b)).iter().copied();
            edges.find(|&edge| instance.across(edge, a.min(b)) == a.max(b)).expect("a route follows edges")
        });
        self.optimiser.offer(edges);
    }

    /// Works until it has had that many ticks in all, or has a route of `enough` steps, or is done.
    pub fn advance(&mut self, enough: u32, ticks: u64, budget: &Budget) -> Result<(), Stop> {
        while self.optimiser.ticks() < ticks && self.steps() < Some(enough) && !self.optimiser.is_done(self.least) {
            self.optimiser.advance(self.least, budget)?;
        }
        Ok(())
    }

    pub fn steps(&self) -> Option<u32> {
        self.optimiser.best().map(|best| best.weight())
    }

    /// The fewest steps that are proven to be too many.
    pub fn too_many(&self) -> u32 {
        self.optimiser.upper_bound().map_or(0, |most| most.saturating_add(1))
    }

    /// The cells of its longest route.
    pub fn route(&self, presolved: &Presolved) -> Option<Vec<u32>> {
        let mut cycle: Vec<u32> = Vec::new();
        let (instance, best) = (&presolved.instance, self.optimiser.best()?);
        let (first, mut last_edge) = match instance.terminals {
            Some(terminals) => (terminals.source, Some(terminals.closing_edge)),
            None => {
                (presolved.start.or_else(|| best.edges().next().map(|edge| instance.edges[edge as usize][0]))?, None)
            }
        };
        let mut node = first;
        while cycle.is_empty() || node != first {
            cycle.push(node);
            last_edge = instance.edges_at(node).iter().copied().find(|&edge| best.has(edge) && Some(edge) != last_edge);
            node = instance.across(last_edge?, node);
        }
        cycle.retain(|&node| node < presolved.cells());
        Some(cycle)
    }
}
