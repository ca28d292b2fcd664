//! The optimiser on an instance. It ignores order conditions, so its bound always holds, and its routes if there are
//! none.

use crate::budget::Budget;
use crate::engine::ruled::Presolved;
use crate::graph::{Instance, Terminals, Weighted};
use crate::model::Stop;
use crate::solver::optimise::Optimiser;

pub(super) struct Unordered {
    cases: Vec<Case>,
    /// No route has fewer steps.
    least: u32,
}

/// The routes whose ends have certain colours. Their lengths have one parity, and their relaxation is far tighter than
/// that of all routes together.
struct Case {
    optimiser: Optimiser,
    /// The instance's number for each of its edges, ascending.
    edges: Vec<u32>,
}

impl Case {
    /// `colours` are those of the start and the goal.
    fn new(instance: &Instance, colours: [usize; 2], budget: &Budget) -> Result<Self, Stop> {
        let _memory = budget.reserve(Weighted::BYTES_PER_ELEMENT * (instance.nodes() + instance.edges.len()) as u64)?;
        let is_kept = |&edge: &u32| match (instance.terminals, instance.edges[edge as usize]) {
            (Some(terminals), [cell, terminal]) if instance.length(edge) == 0 && edge != terminals.closing_edge => {
                instance.cells.colour(cell) == colours[usize::from(terminal == terminals.sink)]
            }
            _ => true,
        };
        let edges: Vec<u32> = (0..instance.edges.len() as u32).filter(is_kept).collect();
        Ok(Self { optimiser: Optimiser::new(Weighted::of(instance, &edges), 2, budget)?, edges })
    }

    fn steps(&self) -> Option<u32> {
        self.optimiser.best().map(|best| best.weight())
    }

    fn own_edge(&self, edge: u32) -> Option<u32> {
        self.edges.binary_search(&edge).ok().map(|own| own as u32)
    }
}

impl Unordered {
    pub fn new(presolved: &Presolved, least: u32, budget: &Budget) -> Result<Self, Stop> {
        let instance = &presolved.instance;
        let colours_at = |terminal: u32| {
            let cells = instance.edges_at(terminal).iter().map(move |&edge| instance.across(edge, terminal));
            let cells = cells.filter(|&node| node < presolved.cells());
            [0, 1].into_iter().filter(move |&colour| cells.clone().any(|cell| instance.cells.colour(cell) == colour))
        };
        let mut colours: Vec<[usize; 2]> =
            instance.terminals.map_or(vec![[0; 2]], |Terminals { source, sink, .. }| {
                colours_at(source).flat_map(|start| colours_at(sink).map(move |goal| [start, goal])).collect()
            });
        if colours.len() == 4 {
            // With both ends free, a route may as well be walked the other way.
            colours.retain(|&colours| colours != [1, 0]);
        }
        let cases = colours.into_iter().map(|colours| Case::new(instance, colours, budget));
        Ok(Self { cases: cases.collect::<Result<_, _>>()?, least })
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
        for case in &mut self.cases {
            if let Some(own) = edges.clone().map(|edge| case.own_edge(edge)).collect::<Option<Vec<_>>>() {
                case.optimiser.offer(own);
            }
        }
    }

    /// Works until it has had that many ticks in all, or has a route of `enough` steps, or is done.
    pub fn advance(&mut self, enough: u32, ticks: u64, budget: &Budget) -> Result<(), Stop> {
        while self.cases.iter().map(|case| case.optimiser.ticks()).sum::<u64>() < ticks && self.steps() < Some(enough) {
            let cutoff = self.steps().map_or(0, |steps| steps + 1).max(self.least);
            let open = self.cases.iter_mut().map(|case| &mut case.optimiser).filter(|case| !case.is_done(cutoff));
            let Some(optimiser) = open.min_by_key(|optimiser| optimiser.ticks()) else { break };
            optimiser.advance(cutoff, budget)?;
        }
        Ok(())
    }

    pub fn steps(&self) -> Option<u32> {
        self.cases.iter().filter_map(Case::steps).max()
    }

    /// The fewest steps that are proven to be too many.
    pub fn too_many(&self) -> u32 {
        let most = self.cases.iter().filter_map(|case| case.optimiser.upper_bound()).max();
        most.map_or(0, |most| most.saturating_add(1))
    }

    /// The cells of its longest route.
    pub fn route(&self, presolved: &Presolved) -> Option<Vec<u32>> {
        let mut cycle: Vec<u32> = Vec::new();
        let (instance, case) = (&presolved.instance, self.cases.iter().max_by_key(|case| case.steps())?);
        let best = case.optimiser.best()?;
        let has = |edge: u32| case.own_edge(edge).is_some_and(|own| best.has(own));
        let (first, mut last_edge) = match instance.terminals {
            Some(terminals) => (terminals.source, Some(terminals.closing_edge)),
            None => (
                presolved.start.or_else(|| {
                    best.edges().next().map(|edge| instance.edges[case.edges[edge as usize] as usize][0])
                })?,
                None,
            ),
        };
        let mut node = first;
        while cycle.is_empty() || node != first {
            cycle.push(node);
            last_edge = instance.edges_at(node).iter().copied().find(|&edge| has(edge) && Some(edge) != last_edge);
            node = instance.across(last_edge?, node);
        }
        cycle.retain(|&node| node < presolved.cells());
        Some(cycle)
    }
}
