//! Heavy cycles from the relaxation: round its point to a cover, join the cover's loops, and win back what is lost.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::budget::{Budget, if_affordable};
use crate::engine::matching::{FORBIDDEN, Matching};
use crate::engine::patching::join_across_squares;
use crate::engine::window::{Picker, Repair};
use crate::graph::{Cover, Losses, NONE, Weighted};
use crate::model::Stop;

/// In the matching, a lost step costs as much as changing this many elements.
const STEP_COST: i64 = 20_000;

/// What the relaxation says, as the primal side reads it.
#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub graph: &'a Weighted,
    pub losses: &'a Losses,
    pub point: &'a [f32],
    pub stride: u32,
}

impl Guide<'_> {
    /// The costs of leaving out each element, and of having it. The matching cannot see cuts, so changing an edge of
    /// one costs `caution` percent of its multiplier.
    fn costs(&self, caution: i64) -> Vec<[u32; 2]> {
        let Self { graph, losses, point, .. } = *self;
        let mut risks = vec![0; graph.edges.len()];
        for (cut, multiplier) in &losses.cuts {
            for &(edge, coefficient) in cut.terms.iter().take_while(|term| (term.0 as usize) < graph.edges.len()) {
                risks[edge as usize] += multiplier * i64::from(coefficient.abs()) * caution / 100;
            }
        }
        let cost = |element: u32, has: bool| {
            let loss = losses.of_element(element, has) + risks.get(element as usize).unwrap_or(&0);
            let surprise = f32::from(has) - point[element as usize];
            match !has && graph.required[element as usize] {
                true => FORBIDDEN,
                false => {
                    (loss * STEP_COST / Losses::SCALE).min(1 << 30) as u32 + 1 + (8.0 * surprise * surprise) as u32
                }
            }
        };
        (0..graph.elements() as u32).map(|element| [cost(element, false), cost(element, true)]).collect()
    }

    /// The nodes near which a cover loses something or has a loop, in a random order.
    pub fn losing_nodes(&self, cover: &Cover, random: &mut Pcg64Mcg) -> Vec<u32> {
        const NOTICEABLE: i64 = Losses::SCALE / 10;
        let Self { graph, losses, .. } = *self;
        let elements = 0..graph.elements() as u32;
        let mut lost: Vec<u32> =
            elements.filter(|&element| losses.of_element(element, cover.has(element)) > NOTICEABLE).collect();
        for (cut, multiplier) in &losses.cuts {
            if multiplier * i64::from(cut.slack(|element| cover.has(element))) > NOTICEABLE && !cut.terms.is_empty() {
                lost.push(cut.terms[random.random_range(0..cut.terms.len() as u32) as usize].0);
            }
        }
        lost.extend(cover.loops().map(|cycle| graph.element_of(cover.cycles()[cycle as usize].first)));
        lost.shuffle(random);
        lost.into_iter().map(|element| graph.node_of(element)).filter(|&node| !graph.is_hub(node)).collect()
    }
}

pub(super) struct Primal {
    pub random: Pcg64Mcg,
    /// The work done.
    pub ticks: u64,
}

impl Primal {
    pub fn new() -> Self {
        Self { random: Pcg64Mcg::seed_from_u64(0), ticks: 0 }
    }

    /// A cover near the point and, where the point leaves the choice, near `hint`. `None` proves that there is none.
    pub fn round(&mut self, guide: Guide, hint: Option<&Cover>, budget: &Budget) -> Result<Option<Cover>, Stop> {
        let Guide { graph, point, .. } = guide;
        let _memory = budget.reserve(32 * graph.elements() as u64)?;
        let mut wanted: Vec<u32> = (0..graph.edges.len() as u32).filter(|&edge| point[edge as usize] > 0.1).collect();
        wanted.sort_by_cached_key(|&edge| {
            let bonus = if hint.is_some_and(|hint| hint.has(edge)) { 0.6 } else { self.random.random_range(0.0..0.02) };
            (64.0 * (2.0 - point[edge as usize] - bonus)) as u8
        });
        let costs = guide.costs(2);
        let mut matching = Matching::greedy(graph, &costs, wanted.into_iter(), budget)?;
        let is_perfect = matching.complete(budget)?;
        self.ticks += matching.ticks + 60 * graph.elements() as u64;
        Ok(is_perfect.then(|| matching.into_cover()))
    }

    /// Makes one cycle of a cover, conceding more and more weight for a join, up to `most_conceded`. Loops that are
    /// left then are dropped, if they may be.
    pub fn join(&mut self, guide: Guide, cover: &Cover, most_conceded: u32, budget: &Budget) -> Result<Cover, Stop> {
        let graph = guide.graph;
        let mut cover = join_across_squares(graph, cover);
        let mut concession = 0;
        loop {
            for size in [60, 200, 500].into_iter().skip(usize::from(concession > 0)) {
                self.join_in_windows(guide, &mut cover, size, concession, budget)?;
            }
            let mut failures = 0;
            while cover.cycles().len() > 1 && failures < 2 {
                let Some(mut kicked) = self.kick(guide, &cover, concession, budget)? else { break };
                for size in [60, 200] {
                    self.join_in_windows(guide, &mut kicked, size, concession / 2, budget)?;
                }
                failures += u32::from(kicked.cycles().len() >= cover.cycles().len());
                let merit = |cover: &Cover| {
                    i64::from(cover.weight()) - i64::from(2 * concession + guide.stride) * cover.cycles().len() as i64
                };
                if merit(&kicked) >= merit(&cover) {
                    cover = kicked;
                } else {
                    failures += 1;
                }
            }
            concession = (2 * concession).max(guide.mean_step());
            let is_last = concession > most_conceded;
            cover.drop_loops(graph, if is_last { u32::MAX } else { concession });
            if is_last || cover.cycles().len() <= 1 {
                return Ok(cover);
            }
        }
    }

    /// Tries once to join each loop to its largest neighbour.
    fn join_in_windows(
        &mut self,
        guide: Guide,
        cover: &mut Cover,
        size: usize,
        concession: u32,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (graph, mut is_tried) = (guide.graph, vec![false; guide.graph.nodes()]);
        while cover.cycles().len() > 1 {
            let (mut picker, mut windows) = (Picker::new(graph), Vec::new());
            for cycle in cover
                .loops()
                .filter(|&cycle| !cover.nodes(graph, cycle).any(|node| is_tried[node as usize]))
                .collect::<Vec<_>>()
            {
                let mut seeds: Vec<u32> = cover.nodes(graph, cycle).collect();
                let first = seeds[0];
                if 3 * seeds.len() > size {
                    let exits = self.exits(graph, cover, cycle);
                    seeds = exits.first().map_or(Vec::new(), |&edge| graph.edges[edge as usize].to_vec());
                }
                let mut window = picker.around(&seeds, size);
                let cycles =
                    window.iter().map(|&node| cover.place(node).cycle).filter(|other| ![NONE, cycle].contains(other));
                let neighbour = cycles.max_by_key(|&other| cover.cycles()[other as usize].nodes).unwrap_or(NONE);
                window.retain(|&node| [NONE, cycle, neighbour].contains(&cover.place(node).cycle));
                if !window.is_empty() {
                    is_tried[first as usize] = true;
                    windows.push(window);
                }
            }
            if windows.is_empty() {
                break;
            }
            self.repair(guide, cover, windows, -i64::from(concession), 10_000 * size as u64, budget)?;
        }
        Ok(())
    }

    /// The edges that leave a cycle, in a random order.
    fn exits(&mut self, graph: &Weighted, cover: &Cover, cycle: u32) -> Vec<u32> {
        let edges = cover.nodes(graph, cycle).flat_map(|node| graph.neighbours(node));
        let leaving = edges.filter(|&(_, next)| cover.place(next).cycle != cycle && !graph.is_hub(next));
        let mut exits: Vec<u32> = leaving.map(|(edge, _)| edge).collect();
        exits.shuffle(&mut self.random);
        exits
    }

    /// Opens each loop by an alternating cycle, which may be of any length but is blind to the loops that it makes.
    fn kick(&mut self, guide: Guide, cover: &Cover, concession: u32, budget: &Budget) -> Result<Option<Cover>, Stop> {
        let graph = guide.graph;
        let _memory = budget.reserve(32 * graph.elements() as u64)?;
        let costs = guide.costs(10);
        let (mut matching, mut has_changed) = (Matching::greedy(graph, &costs, cover.edges(), budget)?, false);
        matching.complete(budget)?;
        let most = (i64::from(concession + guide.stride) * STEP_COST).min(1 << 30) as u32;
        for cycle in cover.loops() {
            let mut exits = self.exits(graph, cover, cycle);
            exits.sort_by_key(|&edge| costs[edge as usize][1] / (STEP_COST as u32 / 2));
            has_changed |= matching.force_one(&exits[..exits.len().min(4)], most, 20_000, budget)?;
        }
        self.ticks += matching.ticks + 60 * graph.elements() as u64;
        Ok(has_changed.then(|| join_across_squares(graph, &matching.into_cover())))
    }

    /// Looks for more weight in windows of that size around the losses.
    pub fn polish(
        &mut self,
        guide: Guide,
        cover: &mut Cover,
        size: usize,
        ticks: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut picker = Picker::new(guide.graph);
        let windows = guide.losing_nodes(cover, &mut self.random).into_iter().map(|node| picker.around(&[node], size));
        let windows: Vec<Vec<u32>> = windows.filter(|window| !window.is_empty()).collect();
        self.repair(guide, cover, windows, guide.stride.into(), ticks, budget)
    }

    fn repair(
        &mut self,
        guide: Guide,
        cover: &mut Cover,
        mut windows: Vec<Vec<u32>>,
        gain: i64,
        ticks: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Guide { graph, losses, stride, .. } = guide;
        // A free end can move within the window that it is in.
        for hub in (0..graph.nodes() as u32).filter(|&node| graph.is_hub(node)) {
            let end = graph.neighbours(hub).find(|&(edge, _)| cover.has(edge) && !graph.required[edge as usize]);
            let window = end.and_then(|(_, end)| windows.iter_mut().find(|window| window.contains(&end)));
            window.into_iter().for_each(|window| window.push(hub));
        }
        let (repair, size) =
            (Repair { graph, cover, losses, stride, ticks }, windows.iter().map(Vec::len).max().unwrap_or(0));
        let repaired = budget.map(&windows, crate::engine::window::bytes(size, ticks), |window, budget| {
            if_affordable(repair.window(window, gain, budget))
        })?;
        self.ticks +=
            20 * graph.elements() as u64 + repaired.iter().flatten().map(|repaired| repaired.ticks).sum::<u64>();
        cover.apply(graph, &repaired.into_iter().flatten().filter_map(|repaired| repaired.patch).collect::<Vec<_>>());
        Ok(())
    }
}

impl Guide<'_> {
    /// The least concession that is worth a try: about the weight of an edge, in whole strides.
    fn mean_step(&self) -> u32 {
        (self.graph.mean_weight() as u32 / self.stride).max(1) * self.stride
    }
}
