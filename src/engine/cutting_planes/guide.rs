//! What the relaxation says, as the search for cycles reads it.

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::engine::matching::FORBIDDEN;
use crate::graph::{Cover, Graph, Losses};

#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub graph: &'a Graph,
    pub losses: &'a Losses,
    pub point: &'a [f32],
}

impl Guide<'_> {
    /// For the matching, the costs of leaving out each element and of having it: a little for any change, more against
    /// the point, and `step_cost` for each step lost. It cannot see cuts, so changing an edge of one is taken to lose
    /// `caution` percent of the multiplier.
    pub fn costs(&self, step_cost: f32, caution: i64) -> Vec<[u32; 2]> {
        let Self { graph, losses, point } = *self;
        let mut risks = vec![0; graph.edges.len()];
        for (cut, multiplier) in &losses.cuts {
            for &(edge, coefficient) in cut.terms.iter().take_while(|term| (term.0 as usize) < graph.edges.len()) {
                risks[edge as usize] += multiplier * i64::from(coefficient.abs()) * caution / 100;
            }
        }
        let cost = |element: u32, has: bool| {
            if !has && graph.required[element as usize] {
                return FORBIDDEN;
            }
            let loss = losses.of_element(element, has) + risks.get(element as usize).unwrap_or(&0);
            let surprise = f32::from(has) - point[element as usize];
            (1.0 + 8.0 * surprise * surprise + loss as f32 * step_cost / Losses::SCALE as f32).min(1e9) as u32
        };
        (0..graph.elements() as u32).map(|element| [cost(element, false), cost(element, true)]).collect()
    }

    /// The nodes near which a cover loses something or has a loop, in a random order.
    pub fn losing_nodes(&self, cover: &Cover, random: &mut Pcg64Mcg) -> Vec<u32> {
        const NOTICEABLE: i64 = Losses::SCALE / 10;
        let Self { graph, losses, .. } = *self;
        let loses = |&element: &u32| losses.of_element(element, cover.has(element)) > NOTICEABLE;
        let mut lost: Vec<u32> = (0..graph.elements() as u32).filter(loses).collect();
        for (cut, multiplier) in &losses.cuts {
            if multiplier * i64::from(cut.slack(|element| cover.has(element))) > NOTICEABLE && !cut.terms.is_empty() {
                lost.push(cut.terms[random.random_range(0..cut.terms.len() as u32) as usize].0);
            }
        }
        lost.extend(cover.loops().map(|cycle| graph.element_of(cover.cycles()[cycle as usize].first)));
        lost.shuffle(random);
        lost.into_iter().map(|element| graph.node_of(element)).filter(|&node| !graph.is_hub(node)).collect()
    }

    /// The edges by which a cycle could be joined to another, in a random order that favours those with a high value.
    pub fn exits(&self, cover: &Cover, cycle: u32, random: &mut Pcg64Mcg) -> Vec<u32> {
        let mut exits = cover.exits(self.graph, cycle);
        exits.sort_by_cached_key(|&edge| (random.random_range(0.0..100.0) / (self.point[edge as usize] + 0.05)) as u32);
        exits
    }
}
