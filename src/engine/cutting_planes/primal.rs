//! Heavy cycles from the relaxation: round its point to a cover, join the cover's loops, and win back what is lost.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::guide::Guide;
use crate::budget::{Budget, if_affordable};
use crate::engine::matching::Matching;
use crate::engine::neighbourhood::{self, Picker, Repair, Repaired};
use crate::engine::patching::{cross_over, join_across_squares};
use crate::graph::{Cover, NONE};
use crate::model::Stop;

/// In rounding, a lost step costs as much as changing this many elements, so a path is as long as it needs to be.
const ROUNDING_STEP_COST: f32 = 20_000.0;

/// In a kick, the steps conceded cost this much, and the whole alternating cycle at most half as much again.
const KICK_COST: u32 = 400;

/// The nodes of the neighbourhoods that are tried on a loop. Most loops yield to the first.
const JOINING_NEIGHBOURHOODS: [usize; 3] = [60, 200, 500];

/// The work that a neighbourhood may take for each of its nodes.
const TICKS_PER_NODE: u64 = 10_000;

/// What the joining of one loop is expected to take.
const TICKS_PER_LOOP: u64 = 3_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// For the first cycle of a huge graph.
    Rough,
    Hasty,
    Thorough,
}

/// One turn of the primal side.
pub(super) struct Primal<'a> {
    pub guide: Guide<'a>,
    /// The weights of any two cycles differ by a multiple of this.
    pub stride: u32,
    pub random: &'a mut Pcg64Mcg,
    /// It is told of the work as that is done.
    pub spend: &'a dyn Fn(u64),
    pub budget: &'a Budget,
}

impl Primal<'_> {
    /// Tries to improve on `best`, which until there is a cycle is the last cover that could not be joined. A cover
    /// whose loops would take more than `ticks` to join is not worked on. Returns false if the graph has no cover at all.
    pub fn improve(&mut self, best: &mut Cover, [turns, idle_turns]: &mut [u32; 2], ticks: u64) -> Result<bool, Stop> {
        let guide = self.guide;
        let weight_of = |cover: &Cover| cover.is_solution().then(|| cover.weight());
        let before = weight_of(best);
        *turns += 1;
        // Near the best cycle few loops arise; away from it, other cycles have their chance.
        let is_good = guide.losses.allowance(best.weight()) < guide.losses.bound / 100;
        let hint = (is_good && !turns.is_multiple_of(3)).then_some(&*best);
        let Some(cover) = self.round(hint)? else { return Ok(false) };
        let ahead = cover.weight().saturating_sub(before.unwrap_or(0));
        let is_rough = *turns == 1 && guide.graph.is_huge() && ahead > cover.weight() / 32;
        if cover.cycles().len() as u64 > ticks / TICKS_PER_LOOP && !is_rough {
            return Ok(true);
        }
        // A join that concedes more than the cover is ahead by can only give parts of a better cycle.
        let most_conceded = ahead.saturating_mul(2).clamp(4 * self.stride, 1 << 28);
        // While the best cycle is poor, a fair one soon is worth more than a good one later.
        let pace = match before {
            Some(_) if is_rough => Pace::Rough,
            Some(_) if ahead > cover.weight() / 5 => Pace::Hasty,
            _ => Pace::Thorough,
        };
        let mut cycle = cover;
        let joined = self.join(&mut cycle, most_conceded, pace);
        let polished = joined.and_then(|()| [150, 300].into_iter().try_for_each(|size| self.polish(&mut cycle, size)));
        if weight_of(&cycle) >= before {
            std::mem::swap(best, &mut cycle);
        }
        polished?;
        if cycle.is_solution() {
            cross_over(guide.graph, best, &cycle);
        }
        self.polish(best, 150 << (*turns % (2 + (*idle_turns).min(6) / 3)))?;
        *idle_turns = if weight_of(best) > before { 0 } else { *idle_turns + 1 };
        Ok(true)
    }

    /// Looks in the whole graph for a cycle of at least `floor`, and takes it unless the graph has a ceiling.
    pub fn search(&mut self, best: &mut Cover, floor: u32, ticks: u64) -> Result<Repaired, Stop> {
        let Guide { graph, losses, .. } = self.guide;
        (self.spend)(ticks);
        let searched = Repair { graph, cover: best, losses, stride: self.stride, ticks }.whole(floor, self.budget);
        let searched = if_affordable(searched)?.unwrap_or_default();
        if let Some(patch) = searched.patch.as_ref().filter(|_| graph.ceiling.is_none()) {
            let mut used = best.used().to_vec();
            patch.iter().for_each(|&edge| used[edge as usize] ^= true);
            *best = Cover::new(graph, used);
            assert!(best.is_solution() && best.weight() >= floor, "bug in mazewalk: a search gave no heavier cycle");
        }
        #[cfg(test)]
        if searched.is_exhausted {
            cov_mark::hit!(search_of_the_whole_ends_the_proof);
        }
        Ok(searched)
    }

    /// A cover near the point and, where the point leaves the choice, near `hint`. `None` proves that there is none.
    pub fn round(&mut self, hint: Option<&Cover>) -> Result<Option<Cover>, Stop> {
        let Guide { graph, point, .. } = self.guide;
        let _memory = self.budget.reserve(32 * graph.elements() as u64)?;
        let mut wanted: Vec<u32> = (0..graph.edges.len() as u32).filter(|&edge| point[edge as usize] > 0.1).collect();
        wanted.sort_by_cached_key(|&edge| {
            let bonus = if hint.is_some_and(|hint| hint.has(edge)) { 0.6 } else { self.random.random_range(0.0..0.02) };
            (64.0 * (2.0 - point[edge as usize] - bonus)) as u8
        });
        self.budget.check()?;
        let costs = self.guide.costs(ROUNDING_STEP_COST, 2);
        let mut matching = Matching::greedy(graph, &costs, wanted.into_iter(), self.budget)?;
        let is_perfect = matching.complete(self.spend, self.budget)?;
        (self.spend)(matching.ticks + 80 * graph.elements() as u64);
        Ok(is_perfect.then(|| join_across_squares(graph, &matching.into_cover())))
    }

    /// Makes one cycle of a cover, conceding more and more weight for a join, up to `most_conceded`. Loops that are
    /// left then, or at a stop, are dropped unless they have something required.
    pub fn join(&mut self, cover: &mut Cover, most_conceded: u32, pace: Pace) -> Result<(), Stop> {
        let least_conceded = (self.guide.graph.mean_weight() as u32 / self.stride).max(1) * self.stride;
        let (first, growth, sizes, kicks) = match pace {
            Pace::Rough => (8 * least_conceded, 8, 1, 1),
            Pace::Hasty => (0, 8, 2, 1),
            Pace::Thorough => (0, 2, 3, usize::MAX),
        };
        let concessions =
            std::iter::successors(Some(first), |concession| Some((growth * concession).max(least_conceded)));
        let joined = concessions.take_while(|&concession| concession <= most_conceded).try_for_each(|concession| {
            cover.drop_loops(self.guide.graph, concession);
            for &size in &JOINING_NEIGHBOURHOODS[usize::from(concession > 0 && sizes > 1)..sizes] {
                self.join_in_neighbourhoods(cover, size, concession)?;
            }
            self.join_by_kicks(cover, concession, (kicks, sizes.min(2)))
        });
        cover.drop_loops(self.guide.graph, u32::MAX);
        joined
    }

    /// Tries once to join each loop to its largest neighbour.
    fn join_in_neighbourhoods(&mut self, cover: &mut Cover, size: usize, concession: u32) -> Result<(), Stop> {
        let (graph, mut is_tried) = (self.guide.graph, vec![false; self.guide.graph.nodes()]);
        while cover.cycles().len() > 1 {
            let (mut picker, mut neighbourhoods) = (Picker::new(graph), Vec::new());
            for cycle in cover.loops() {
                let mut seeds: Vec<u32> = cover.nodes(graph, cycle).collect();
                let first = seeds[0];
                if seeds.iter().any(|&node| is_tried[node as usize]) {
                    continue;
                } else if 3 * seeds.len() > size {
                    let exits = self.guide.exits(cover, cycle, self.random);
                    seeds = exits.first().map_or(Vec::new(), |&edge| graph.edges[edge as usize].to_vec());
                }
                seeds.retain(|&node| !graph.is_hub(node));
                let mut neighbourhood = picker.around(&seeds, size);
                let others = neighbourhood
                    .iter()
                    .map(|&node| cover.place(node).cycle)
                    .filter(|other| ![NONE, cycle].contains(other));
                let neighbour = others.max_by_key(|&other| cover.cycles()[other as usize].nodes).unwrap_or(NONE);
                neighbourhood.retain(|&node| [NONE, cycle, neighbour].contains(&cover.place(node).cycle));
                if !neighbourhood.is_empty() {
                    is_tried[first as usize] = true;
                    neighbourhoods.push(neighbourhood);
                }
            }
            if neighbourhoods.is_empty() {
                break;
            }
            self.repair(cover, neighbourhoods, -i64::from(concession))?;
        }
        Ok(())
    }

    /// Kicks all loops and joins what comes of it, as long as that leaves fewer.
    fn join_by_kicks(
        &mut self,
        cover: &mut Cover,
        concession: u32,
        (most_kicks, sizes): (usize, usize),
    ) -> Result<(), Stop> {
        // A loop will cost the next concession or so, more if it is large, and at worst all its weight.
        let next = 2 * concession + self.stride;
        let prospect = |cover: &Cover| {
            let weights = cover.loops().map(|cycle| cover.cycles()[cycle as usize].weight);
            cover.weight() - weights.map(|weight| weight.min(next + weight / 16)).sum::<u32>()
        };
        let mut failures = 0;
        for _ in 0..most_kicks {
            if cover.cycles().len() <= 1 || failures == 2 {
                break;
            }
            let Some(mut kicked) = self.kick(cover, concession)? else { break };
            for &size in &JOINING_NEIGHBOURHOODS[..sizes] {
                self.join_in_neighbourhoods(&mut kicked, size, concession / 2)?;
            }
            failures += u32::from(prospect(&kicked) <= prospect(cover));
            if prospect(&kicked) >= prospect(cover) {
                #[cfg(test)]
                cov_mark::hit!(loop_is_kicked);
                *cover = kicked;
            }
        }
        Ok(())
    }

    /// Opens each loop by an alternating cycle, which reaches farther than a neighbourhood but is blind to the loops it makes.
    fn kick(&mut self, cover: &Cover, concession: u32) -> Result<Option<Cover>, Stop> {
        const EXITS_TRIED: usize = 4;
        let graph = self.guide.graph;
        let _memory = self.budget.reserve(32 * graph.elements() as u64)?;
        let costs = self.guide.costs(KICK_COST as f32 / (concession + self.stride) as f32, 10);
        let (mut matching, mut has_changed) = (Matching::greedy(graph, &costs, cover.edges(), self.budget)?, false);
        // The greedy start leaves open those nodes off the cover that would rather be on it.
        matching.complete(self.spend, self.budget)?;
        let steps = 20_000 + 2_000 * concession.min(500) as usize;
        for cycle in cover.loops() {
            let exits = self.guide.exits(cover, cycle, self.random);
            has_changed |=
                matching.force_one(&exits[..exits.len().min(EXITS_TRIED)], KICK_COST / 2 * 3, steps, self.budget)?;
        }
        (self.spend)(matching.ticks + 80 * graph.elements() as u64);
        Ok(has_changed.then(|| join_across_squares(graph, &matching.into_cover())))
    }

    /// Looks for more weight in neighbourhoods of that size around the losses of a cycle.
    fn polish(&mut self, cycle: &mut Cover, size: usize) -> Result<(), Stop> {
        if !cycle.is_solution() {
            return Ok(());
        }
        let mut picker = Picker::new(self.guide.graph);
        let neighbourhoods =
            self.guide.losing_nodes(cycle, self.random).into_iter().map(|node| picker.around(&[node], size));
        self.repair(
            cycle,
            neighbourhoods.filter(|neighbourhood| !neighbourhood.is_empty()).collect(),
            self.stride.into(),
        )
    }

    /// Searches the neighbourhoods on all threads, and applies what they find in their order.
    fn repair(&mut self, cover: &mut Cover, mut neighbourhoods: Vec<Vec<u32>>, gain: i64) -> Result<(), Stop> {
        let (Guide { graph, losses, .. }, stride) = (self.guide, self.stride);
        // A free end can move within the neighbourhood that it is in.
        for hub in (0..graph.nodes() as u32).filter(|&node| graph.is_hub(node)) {
            let end = graph.neighbours(hub).find(|&(edge, _)| cover.has(edge) && !graph.required[edge as usize]);
            let neighbourhood =
                end.and_then(|(_, end)| neighbourhoods.iter_mut().find(|neighbourhood| neighbourhood.contains(&end)));
            neighbourhood.into_iter().for_each(|neighbourhood| neighbourhood.push(hub));
        }
        let size = neighbourhoods.iter().map(Vec::len).max().unwrap_or(0);
        let repair = Repair { graph, cover, losses, stride, ticks: TICKS_PER_NODE * size.max(60) as u64 };
        let search = |neighbourhood: &Vec<u32>, budget: &Budget| {
            if_affordable(repair.neighbourhood(neighbourhood, gain, budget))
        };
        let repaired = self.budget.map(&neighbourhoods, neighbourhood::bytes(size, repair.ticks), search)?;
        (self.spend)(20 * graph.elements() as u64 + repaired.iter().flatten().map(|done| done.ticks).sum::<u64>());
        cover.apply(graph, &repaired.into_iter().flatten().filter_map(|done| done.patch).collect::<Vec<_>>());
        Ok(())
    }
}
