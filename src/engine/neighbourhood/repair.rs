//! Making one cycle of all that passes through a neighbourhood, as heavy as can be found.
//!
//! A bare demand for more weight propagates next to nothing. The same demand, put as a limit on the [`Losses`], fixes
//! most variables at once, since a good cover loses little.

use super::cutout::{Cutout, Lemma};
use crate::budget::{Budget, Halt};
use crate::engine::sat::{Cdcl, Inference, Literal, Patience, Verdict};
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
        let (cutout, cuts) = self.everything();
        self.search(&cutout, &cuts, floor.into(), self.losses.allowance(floor), budget)
    }

    /// The same search to its end, for a certificate, with the edges weighing exactly `only` if that is given. Returns
    /// whether there is no such cycle. Its further variables say, for each [dear](Self::is_dear) cut, that it has slack.
    pub fn replay(
        &self,
        floor: u32,
        only: Option<u32>,
        log: &mut dyn FnMut(Lemma) -> Result<(), Stop>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (_memory, allowance) = (budget.reserve(200 * self.graph.nodes() as u64)?, self.losses.allowance(floor));
        let (cutout, cuts) = self.everything();
        let (mut solver, mut losses) = self.encode(&cutout, &cuts, allowance, budget)?;
        self.limit(&mut solver, &cutout, &mut losses, floor.into(), allowance);
        for (weight, sign) in only.into_iter().flat_map(|weight| [(weight, 1), (weight, -1)]) {
            solver.add_linear(weights(&cutout, sign), sign * weight as i32);
        }
        let mut log = |inference: Inference| log(cutout.lemma(self.graph, inference));
        let verdict = solver.solve_logging(&[], Patience::ticks(u64::MAX), &mut log, budget);
        Ok(matches!(verdict.map_err(Halt::into_stop)?, Verdict::Core(_)))
    }

    /// Whether a unit of slack that loses this much counts among the losses.
    pub fn is_dear(loss: i64, allowance: i64) -> bool {
        loss * RESOLUTION > allowance
    }

    /// A certificate would have to prove each cut, so it gets only those with a multiplier.
    fn everything(&self) -> (Cutout, Vec<LocalCut>) {
        let cutout = Cutout::with_exits(self.graph, &Vec::from_iter(0..self.graph.nodes() as u32));
        let cuts = self.losses.cuts.iter().filter(|(_, multiplier)| *multiplier > 0 || !self.graph.keeps_evidence);
        let cuts = cuts.map(|(cut, multiplier)| LocalCut {
            terms: cutout.terms_of(cut),
            least: cut.least,
            unit: cut.unit,
            multiplier: *multiplier,
        });
        let cuts = cuts.collect();
        (cutout, cuts)
    }

    /// A solver with the cuts, and the literals that lose something, each with how much.
    fn encode(
        &self,
        cutout: &Cutout,
        cuts: &[LocalCut],
        allowance: i64,
        budget: &Budget,
    ) -> Result<(Cdcl, Vec<(Literal, i64)>), Stop> {
        let (mut solver, mut losses) = (Cdcl::new(&cutout.graph, cutout.inner_nodes, budget)?, Vec::new());
        for (own, element) in cutout.real_elements() {
            let reduced = self.losses.reduced[element as usize];
            losses.push((Literal::new(own, reduced < 0), reduced.abs()));
            solver.prefer(Literal::new(own, self.cover.has(element)));
        }
        for LocalCut { terms, least, unit, multiplier } in cuts {
            solver.add_linear(terms.iter().copied(), *least);
            let (loss, most) = (multiplier * i64::from(*unit), terms.iter().map(|term| term.1.max(0)).sum::<i32>());
            if Self::is_dear(loss, allowance) {
                // To prove this limit for each cut would take a sum over the whole graph.
                let affordable = if self.graph.keeps_evidence { i64::MAX } else { allowance / loss * i64::from(*unit) };
                let (has_slack, slack) = (solver.add_variable(), affordable.min((most - least).into()) as i32);
                solver.add_linear(
                    terms.iter().map(|&(literal, sign)| (literal, -sign)).chain([(has_slack, slack)]),
                    -least,
                );
                solver.prefer(!has_slack);
                losses.push((has_slack, loss));
            }
        }
        (0..cutout.graph.edges.len() as u32).rev().for_each(|edge| solver.focus(edge));
        Ok((solver, losses))
    }

    fn limit(&self, solver: &mut Cdcl, cutout: &Cutout, losses: &mut Vec<(Literal, i64)>, floor: i64, allowance: i64) {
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
        let least = floor.max(0) as i32 - self.graph.ceiling.unwrap_or(0) as i32;
        solver.add_linear(weights(cutout, self.graph.sign()), least);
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
        let ((mut solver, mut losses), mut repaired) =
            (self.encode(cutout, cuts, allowance, budget)?, Repaired::default());
        loop {
            self.limit(&mut solver, cutout, &mut losses, floor, allowance);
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
            if self.graph.ceiling.is_some() {
                break;
            }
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

fn weights(cutout: &Cutout, sign: i32) -> impl Iterator<Item = (Literal, i32)> {
    (0..).zip(&cutout.graph.weights).map(move |(edge, &weight)| (Literal::new(edge, true), sign * weight as i32))
}

fn weight_of(cutout: &Cutout, has: impl Fn(u32) -> bool) -> i64 {
    (0..).zip(&cutout.graph.weights).filter(|&(edge, _)| has(edge)).map(|(_, &weight)| i64::from(weight)).sum()
}
