//! The bound of a maximum flow, and a longest route on open floor, where that flow can stand in for the relaxation.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::guide::Guide;
use super::primal::{Pace, Primal};
use crate::budget::{Budget, Halt};
use crate::engine::flow::maximum_flow;
use crate::engine::turn::{Engine, Turn};
use crate::graph::{Cover, Graph, Losses, Window};
use crate::instance::{Colouring, EdgeSet, Instance};
use crate::model::{Proof, Stop};
use crate::presolve::Corridors;

#[derive(Default)]
pub(crate) struct OpenFloor {
    has_run: bool,
}

impl Engine for OpenFloor {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let instance = turn.instance();
        let colours = instance.colouring().filter(|_| instance.weights.are_steps()).ok_or(Halt::GaveUp)?;
        if !turn.needs_heavier() || std::mem::replace(&mut self.has_run, true) {
            return Err(Halt::GaveUp);
        }
        let links = turn.ledger.heaviest().into_iter().flat_map(|route| instance.links_of(&route.cells));
        let flow = maximum_flow(instance, colours, EdgeSet::of(instance, links), turn.budget)?;
        let bound = u64::from(flow.steps);
        turn.ledger.refute(Window::from(bound + 1), Proof::Flow { bound });
        // If it leaves out no more than the colours demand, the flow itself is nearly a longest route.
        // Corridors can do that too, but there the flow is mostly loops that are hard to join.
        let sides = (0..instance.cells()).flat_map(|cell| instance.neighbours(cell)).count() as u64;
        let is_open = bound >= turn.presolved.steps.most && 2 * sides >= 5 * u64::from(instance.cells());
        if is_open && !instance.is_ordered() && !instance.is_directed() && turn.needs_heavier() {
            route_from_flow(instance, colours, &flow, turn.budget)?.into_iter().for_each(|route| turn.offer(route));
        }
        Ok(())
    }
}

/// A route made of the links of a maximum flow that the cells of one colour saturate.
fn route_from_flow(
    instance: &Instance,
    colours: Colouring,
    flow: &EdgeSet,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Stop> {
    let whole = Corridors::uncontracted(instance, budget)?;
    let bytes = Graph::BYTES_PER_ELEMENT + 2 * Cover::BYTES_PER_ELEMENT + 24;
    let _memory = budget.reserve(bytes * whole.graph.elements() as u64)?;
    let graph = whole.graph.closed(0..whole.corridors.len() as u32);
    budget.check()?;

    // Every link has one cell of each colour, so a route loses two steps for each cell of the scarcer that it leaves out.
    let slots = |colour| {
        let own = (0..instance.cells()).filter(move |&cell| colours.of(cell) == colour);
        own.map(|cell| 2 - u64::from(instance.is_end(cell))).sum::<u64>()
    };
    let scarcer = usize::from(slots(1) < slots(0));
    let potential = |node| if !graph.is_hub(node) && colours.of(node) == scarcer { Losses::SCALE } else { 0 };
    let losses = Losses::new(&graph, (0..graph.nodes() as u32).map(potential).collect(), Vec::new());
    let taken = whole.corridors.iter().map(|link| link.steps > 0 && flow.has(link.cell, link.side.into()));
    let taken = taken.chain((!instance.is_loop).then_some(true)).chain(flow.sides.iter().map(|&sides| sides != 0));
    let point: Vec<f32> = taken.chain((0..graph.hubs).map(|_| true)).map(f32::from).collect();
    budget.check()?;

    let (guide, random) = (Guide { graph: &graph, losses: &losses, point: &point }, &mut Pcg64Mcg::seed_from_u64(0));
    let mut primal = Primal { guide, stride: 2, random, spend: &|_| {}, budget };
    let Some(mut cycle) = primal.round(None)? else { return Ok(None) };
    primal.join(&mut cycle, 0, Pace::Thorough)?;
    let edges = cycle.edges().filter(|&edge| (edge as usize) < whole.corridors.len());
    Ok(cycle.is_solution().then(|| whole.route(instance, edges)))
}
