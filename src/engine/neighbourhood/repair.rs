//! Making one cycle of all that passes through a neighbourhood, as heavy as can be found.
//!
//! A bare demand for more weight propagates next to nothing. The same demand, put as a limit on the [`Losses`], fixes
//! most variables at once, since a good cover loses little.

use super::cutout::Cutout;
use crate::budget::{Budget, Halt};
use crate::engine::sat::{Literal, Patience, Solver, Verdict};
use crate::graph::{Cover, Graph, Losses};
use crate::model::Stop;

/// The limit on the losses is counted in this many parts at most. Losses are rounded down, so no cycle is excluded.
const RESOLUTION: i64 = 1000;

pub(crate) struct Repair<'a> {
    pub graph: &'a Graph,
    pub cover: &'a Cover,
    pub losses: &'a Losses,
    /// The weights of cycles differ by multiples of this.
    pub stride: u32,
    /// The search of a neighbourhood ends after this much work.
    pub ticks: u64,
}

#[derive(Default)]
pub(crate) struct Repaired {
    /// The edges to exchange, if a cycle was found.
    pub patch: Option<Vec<u32>>,
    /// Whether there is no heavier cycle than the one found or, without one, none with the gain that was asked for.
    pub is_exhausted: bool,
    pub ticks: u64,
}

/// A cut as the neighbourhood sees it: `terms ≥ least`.
struct LocalCut {
    terms: Vec<(Literal, i32)>,
    least: i32,
    unit: i32,
    multiplier: i64,
}

impl Repair<'_> {
    /// Looks for a change within `nodes` that gains at least `gain`, which may be negative, and then for better ones.
    pub fn neighbourhood(&self, nodes: &[u32], gain: i64, budget: &Budget) -> Result<Repaired, Stop> {
        let _memory = budget.reserve(200 * nodes.len() as u64)?;
        let (cutout, cover) = (Cutout::within_cover(self.graph, nodes, self.cover), self.cover);
        let has = |element: u32| cover.has(element);
        let elements = cutout.real_elements().map(|(_, element)| element);
        let mut loss: i64 = elements.clone().map(|element| self.losses.of_element(element, has(element))).sum();
        let mut cuts = Vec::new();
        for number in self.losses.cuts_with(elements) {
            let (cut, multiplier) = &self.losses.cuts[number as usize];
            let terms = cutout.terms_of(cut);
            let inside: i32 =
                terms.iter().filter(|term| has(cutout.elements[term.0.variable()])).map(|term| term.1).sum();
            // A stray loop elsewhere may violate the cut, which is then only kept from getting worse.
            let slack = if terms.len() == cut.terms.len() { cut.slack(has) } else { cut.slack(has).max(0) };
            loss += multiplier * i64::from(slack);
            cuts.push(LocalCut { terms, least: inside - slack, unit: cut.unit, multiplier: *multiplier });
        }
        let weight =
            weight_of(&cutout, |edge| cover.used().get(cutout.elements[edge as usize] as usize) == Some(&true));
        self.search(&cutout, &cuts, weight + gain, loss - gain * Losses::SCALE, budget)
    }

    /// Looks in the whole graph for a cycle that weighs at least `floor`. The cover is only where the search begins.
    pub fn whole(&self, floor: u32, budget: &Budget) -> Result<Repaired, Stop> {
        let _memory = budget.reserve(200 * self.graph.nodes() as u64)?;
        let nodes: Vec<u32> = (0..self.graph.nodes() as u32).collect();
        let cutout = Cutout::with_exits(self.graph, &nodes);
        let cuts = self.losses.cuts.iter().map(|(cut, multiplier)| LocalCut {
            terms: cutout.terms_of(cut),
            least: cut.least,
            unit: cut.unit,
            multiplier: *multiplier,
        });
        self.search(&cutout, &cuts.collect::<Vec<_>>(), floor.into(), self.losses.allowance(floor), budget)
    }

    /// Every cycle of the cutout that weighs at least `floor` loses at most `allowance`.
    fn search(
        &self,
        cutout: &Cutout,
        cuts: &[LocalCut],
        mut floor: i64,
        mut allowance: i64,
        budget: &Budget,
    ) -> Result<Repaired, Stop> {
        if allowance < 0 || cutout.inner_nodes == 0 {
            return Ok(Repaired { patch: None, is_exhausted: true, ticks: 150 * cutout.elements.len() as u64 });
        }
        let mut solver = Solver::new(&cutout.graph, cutout.inner_nodes, budget)?;
        // The literals that lose something, each with how much.
        let mut losses = Vec::new();
        for (own, element) in cutout.real_elements() {
            let reduced = self.losses.reduced[element as usize];
            losses.push((Literal::new(own, reduced < 0), reduced.abs()));
            solver.prefer(Literal::new(own, self.cover.has(element)));
        }
        for LocalCut { terms, least, unit, multiplier } in cuts {
            solver.add_linear(terms.iter().copied(), *least);
            let (loss, most) = (multiplier * i64::from(*unit), terms.iter().map(|term| term.1.max(0)).sum::<i32>());
            if loss * RESOLUTION > allowance {
                let has_slack = solver.add_variable();
                let slack = (allowance / loss * i64::from(*unit)).min((most - least).into()) as i32;
                solver.add_linear(
                    terms.iter().map(|&(literal, sign)| (literal, -sign)).chain([(has_slack, slack)]),
                    -least,
                );
                solver.prefer(!has_slack);
                losses.push((has_slack, loss));
            }
        }
        (0..cutout.graph.edges.len() as u32).rev().for_each(|edge| solver.focus(edge));

        let mut repaired = Repaired::default();
        loop {
            // In a huge neighbourhood the parts are fewer, so that their sum fits its type.
            let grain = allowance / RESOLUTION.min((1 << 30) / (losses.len() as i64 + 1)) + 1;
            losses.retain(|&(literal, loss)| {
                if loss > allowance {
                    solver.fix(!literal);
                }
                loss <= allowance
            });
            let coarse = losses.iter().map(|&(literal, loss)| (literal, -(loss / grain) as i32));
            solver.add_linear(coarse, -(allowance / grain) as i32);
            let weights =
                (0..).zip(&cutout.graph.weights).map(|(edge, &weight)| (Literal::new(edge, true), weight as i32));
            solver.add_linear(weights, floor.max(0) as i32);

            let patience = Patience::ticks(self.ticks.saturating_sub(solver.ticks()));
            match solver.solve(&[], patience, budget) {
                Ok(Verdict::Satisfiable) => {}
                Ok(Verdict::Core(_)) => repaired.is_exhausted = true,
                Err(Halt::GaveUp) => break,
                Err(Halt::Stopped(stop)) => return Err(stop),
            }
            if repaired.is_exhausted {
                break;
            }
            let edges = cutout.real_elements().take_while(|&(own, _)| (own as usize) < cutout.graph.edges.len());
            let changed = edges.filter(|&(own, edge)| solver.value(own) != self.cover.has(edge));
            repaired.patch = Some(changed.map(|(_, edge)| edge).collect());
            let next = weight_of(cutout, |edge| solver.value(edge)) + i64::from(self.stride);
            (floor, allowance) = (next, allowance - (next - floor) * Losses::SCALE);
            if allowance < 0 {
                repaired.is_exhausted = true;
                break;
            }
        }
        repaired.ticks = solver.ticks() + 150 * cutout.elements.len() as u64;
        Ok(repaired)
    }
}

fn weight_of(cutout: &Cutout, has: impl Fn(u32) -> bool) -> i64 {
    (0..).zip(&cutout.graph.weights).filter(|&(edge, _)| has(edge)).map(|(_, &weight)| i64::from(weight)).sum()
}
