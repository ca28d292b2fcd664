//! Presolve: what linear time tells about the routes of a maze.

use crate::budget::Budget;
use crate::engine::bound::{colour_bound, modulus};
use crate::graph::{Chain, Corridors, EdgeSet, Faces, Graph};
use crate::model::{Direction, Proof, Stop};

pub(in crate::solver) struct Presolve {
    pub graph: Graph,
    pub chain: Chain,
    pub faces: Faces,
    pub corridors: Corridors,
    pub shortest: EdgeSet,
    /// The lengths of any two routes differ by a multiple of this.
    pub stride: u32,
    pub upper_bound: UpperBound,
}

/// A number of steps that no route exceeds, and why.
#[derive(Clone, Copy)]
pub(in crate::solver) struct UpperBound {
    pub steps: u32,
    pub proof: Proof,
}

impl Presolve {
    /// Presolves a graph of [usable](Graph::usable) cells with different ends, given a shortest route.
    pub fn of(graph: Graph, shortest: impl IntoIterator<Item = Direction>, budget: &Budget) -> Result<Self, Stop> {
        let chain = Chain::find(&graph.next, graph.start, graph.goal, budget)?.expect("usable cells join the ends");
        let corridors = Corridors::of(&graph, budget)?;
        let modulus = modulus(&corridors, &chain, &graph.distances(graph.start, budget)?);
        let faces = Faces::of(&graph, &chain, budget)?;
        let (cells, colours) = (graph.cells() as u32, colour_bound(&graph, &chain));
        let shortest = EdgeSet::from_moves(&graph, shortest);
        let (steps, proof) = match modulus {
            0 => (shortest.steps, Proof::OneLength { steps: shortest.steps.into() }),
            _ if colours + 1 < cells => (colours, Proof::Colours { bound: colours.into() }),
            _ => (cells - 1, Proof::TooFewCells { cells: cells.into() }),
        };
        let mut presolve = Self {
            graph,
            chain,
            faces,
            corridors,
            shortest,
            stride: modulus.max(2),
            upper_bound: UpperBound { steps, proof },
        };
        presolve.upper_bound.steps = presolve.round_down(steps);
        Ok(presolve)
    }

    /// A proof that no route has that many steps, which are not fewer than the shortest, if one is at hand.
    pub fn excludes(&self, steps: u32) -> Option<Proof> {
        let residue =
            Proof::Residue { modulus: self.stride.into(), remainder: (self.shortest.steps % self.stride).into() };
        let too_long = (steps > self.upper_bound.steps).then_some(self.upper_bound.proof);
        (self.round_down(steps) != steps).then_some(residue).or(too_long)
    }

    /// The greatest length with the right residue up to `steps`, which is at least the shortest.
    pub fn round_down(&self, steps: u32) -> u32 {
        steps - (steps - self.shortest.steps) % self.stride
    }
}
