//! A short walk through many cells, where every move can be undone: nearest neighbours or [`dominoes`] first, then
//! Lin and Kernighan's chains of exchanges, chosen at random. Chains that gain nothing are kept too. On a grid, where
//! nearly all lengths tie, that lets the detours wander until they meet and cancel.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::dominoes;
use super::field::Field;
use super::order::Order;
use super::task::Task;
use crate::budget::Lease;
use crate::model::{MoveSet, Stop};

/// Each stop knows the way to about this many others, and tries exchanges with the nearest few.
const KNOWN: usize = 24;
const TRIED: usize = 6;

const LONGEST_CHAIN: usize = 10;

/// A stop, and the length to it.
type Link = (u32, f64);

/// The *stops* are the required cells by their index, then one for the start and one for the goal.
pub(super) struct Tour<'a> {
    task: &'a Task<'a>,
    /// For each stop, the nearest required cells with their lengths, ascending. A length counts half of each end's
    /// cost, so that it is the same both ways.
    near: Vec<Vec<(u32, f64)>>,
    /// For each required cell, its lengths from the start and to the goal.
    ends: Vec<[f64; 2]>,
    order: Order,
    /// For each stop, those beside it with their lengths.
    links: Vec<[(u32, f64); 2]>,
    pub length: f64,
    rng: Pcg64Mcg,
    _memory: Lease,
}

impl<'a> Tour<'a> {
    /// `None` if some stops cannot be joined. Of equally near cells it first takes those far from `last`, or from the goals.
    pub fn new(task: &'a Task<'a>, field: &mut Field, last: Option<u32>) -> Result<Option<Self>, Stop> {
        let (cells, count) = (&task.required, task.required.len());
        let _memory = task.budget.reserve(count as u64 * (16 * KNOWN as u64 + 160))?;
        let mut lengths_from = |sources: &mut dyn Iterator<Item = u32>| {
            field.start(sources).and_then(|()| field.exhaust())?;
            Ok::<_, Stop>(
                cells.iter().map(|&cell| field.distance(cell) - field.cost_of(cell) / 2.0).collect::<Vec<f64>>(),
            )
        };
        let from_start = lengths_from(&mut task.starts())?;
        let to_goal =
            lengths_from(&mut task.maze.open_cells().map(|at| task.cell(at)).filter(|&cell| task.is_goal(cell)))?;
        let remoteness = last.map_or_else(|| Ok(to_goal.clone()), |last| lengths_from(&mut [last].into_iter()))?;
        if from_start.iter().chain(&to_goal).any(|length| length.is_infinite()) {
            return Ok(None);
        }
        let mut near = Vec::with_capacity(count + 2);
        for stop in 0..count {
            near.push(nearest(task, field, stop, KNOWN, |other| other != stop)?);
        }
        for lengths in [&from_start, &to_goal] {
            let mut all: Vec<(u32, f64)> = (0..).zip(lengths.iter().copied()).collect();
            all.sort_by(|one, other| {
                one.1.total_cmp(&other.1).then(remoteness[other.0 as usize].total_cmp(&remoteness[one.0 as usize]))
            });
            near.push(all[..TRIED.min(count)].to_vec());
        }

        let (mut stops, mut is_due) = (vec![(count as u32, 0.0), near[count][0]], vec![true; count]);
        while let Some(&(stop, _)) = stops.last().filter(|_| stops.len() <= count) {
            is_due[stop as usize] = false;
            let best = |choices: &[(u32, f64)]| {
                let key = |&(stop, length): &(u32, f64)| (length, -remoteness[stop as usize]);
                let due = choices.iter().filter(|(stop, _)| is_due[*stop as usize]);
                due.copied().reduce(|best, other| if key(&other) < key(&best) { other } else { best })
            };
            // The last of the known may tie with one that is not.
            let known = &near[stop as usize];
            let next = match best(known).filter(|next| next.1 < known[known.len() - 1].1) {
                Some(next) => Some(next),
                None => best(&nearest(task, field, stop as usize, 1, |other| is_due[other])?),
            };
            let Some(next) = next else { return Ok(None) };
            stops.push(next);
        }
        let whole =
            |stops: &[(u32, f64)]| stops.iter().map(|stop| stop.1).sum::<f64>() + to_goal[stops[count].0 as usize];
        if task.maze.rules().has_all_cells() && task.maze.rules().moves() == MoveSet::UDLR {
            let mut grown = stops[..2].to_vec();
            let order = dominoes::order(&field.exits, task.maze.columns() as u32, cells[stops[1].0 as usize]);
            for next in order[1..].iter().map(|&cell| cells.partition_point(|&other| other < cell)) {
                let stop = grown[grown.len() - 1].0 as usize;
                grown.push(match near[stop].iter().find(|known| known.0 == next as u32) {
                    Some(&known) => known,
                    None => nearest(task, field, stop, 1, |other| other == next)?[0],
                });
            }
            if whole(&grown) < whole(&stops) {
                stops = grown;
            }
        }
        stops.push((count as u32 + 1, to_goal[stops[count].0 as usize]));

        let mut links = vec![[(u32::MAX, 0.0); 2]; count + 2];
        for (&(before, _), &(stop, length)) in stops.iter().zip(&stops[1..]) {
            (links[before as usize][1], links[stop as usize][0]) = ((stop, length), (before, length));
        }
        Ok(Some(Self {
            task,
            near,
            ends: from_start.into_iter().zip(to_goal).map(Into::into).collect(),
            order: Order::new(stops.iter().map(|&(stop, _)| stop).collect()),
            links,
            length: stops.iter().map(|&(_, length)| length).sum(),
            rng: Pcg64Mcg::seed_from_u64(0),
            _memory,
        }))
    }

    /// The cells of the walk.
    pub fn walk(&self, field: &mut Field) -> Result<Vec<u32>, Stop> {
        let (task, stops) = (self.task, self.order.to_vec());
        let mut cells: Vec<u32> = Vec::new();
        for target in stops[1..].iter().map(|&stop| task.required.get(stop as usize).copied()) {
            let from = cells.last().copied();
            let is_next_to = |from| (0..field.exits.ways).any(|way| field.exits.follow(from, way) == target);
            if let (Some(cell), true) = (target, from.is_some_and(is_next_to)) {
                cells.push(cell);
                continue;
            }
            if from.is_some() { field.start(cells.pop()) } else { field.start(task.starts()) }?;
            let end = field.nearest(|cell| target.map_or_else(|| task.is_goal(cell), |target| target == cell))?;
            let is_source = |cell| from.map_or_else(|| task.is_start(cell), |from| from == cell);
            cells.extend(field.way_to(end.expect("the stops are joined"), is_source));
        }
        Ok(cells)
    }

    /// Tries about that many chains. The first ones may lose a little, so that the tour leaves a local optimum.
    pub fn improve(&mut self, chains: usize) -> Result<(), Stop> {
        let mean = self.length.abs() / self.links.len() as f64;
        let mut tried = 0;
        while tried < chains {
            let is_detour = |stop: usize, &(other, length): &(u32, f64)| {
                let least = |stop: usize| self.near[stop].first().map_or(0.0, |&(_, length)| length);
                other != u32::MAX && (stop >= self.ends.len() || length > least(stop).min(least(other as usize)))
            };
            let detours =
                (0..self.links.len()).filter(|&stop| self.links[stop].iter().any(|link| is_detour(stop, link)));
            for stop in Vec::from_iter(detours) {
                tried += 1;
                if tried % 256 == 0 {
                    self.task.budget.check()?;
                }
                let warmth = (1.0 - 1.25 * tried as f64 / chains as f64).max(0.0);
                let tolerance = 0.5 * mean * warmth * self.rng.random::<f64>();
                self.chain(stop as u32, mean, tolerance);
            }
            // Looking for the detours is work too.
            tried += self.links.len() / 256;
        }
        Ok(())
    }

    /// Cuts a link of `anchor`, moves the loose end on by exchanges, and joins it to the anchor where that is best.
    fn chain(&mut self, anchor: u32, mean: f64, tolerance: f64) {
        let [one, other] = self.links[anchor as usize];
        let prefers_one = one.1 + mean * self.rng.random_range(-1.0..1.0) > other.1;
        let (mut loose, cut) = if other.0 == u32::MAX || one.0 != u32::MAX && prefers_one { one } else { other };
        let (mut gain, mut best) = (cut, (0, -tolerance, cut));
        // For each exchange: the end that was loose, the stop that it was joined to, and the length that was cut.
        let mut made: Vec<(u32, u32, f64)> = Vec::with_capacity(LONGEST_CHAIN);
        while made.len() < LONGEST_CHAIN {
            let is_forward = self.order.rank(anchor) < self.order.rank(loose);
            let mut choice: Option<(f64, Link, Link)> = None;
            for &(joined, length) in self.near[loose as usize].iter().take(TRIED) {
                let is_linked = self.links[loose as usize].iter().any(|&(stop, _)| stop == joined);
                if is_linked || length >= gain + tolerance {
                    continue;
                }
                let freed = self.order.beside(joined, !is_forward);
                let is_new =
                    made.iter().any(|&(one, other, _)| [(one, other), (other, one)].contains(&(joined, freed)));
                let cut = self.links[joined as usize][usize::from(self.links[joined as usize][0].0 != freed)];
                let score = cut.1 - length + mean * self.rng.random::<f64>();
                if !is_new && choice.is_none_or(|(best, ..)| score > best) {
                    choice = Some((score, (joined, length), cut));
                }
            }
            let Some((_, (joined, length), (freed, cut))) = choice else { break };
            self.exchange(anchor, loose, joined, freed, length);
            made.push((loose, joined, cut));
            (gain, loose) = (gain - length + cut, freed);
            if let Some(closing) = self.known_length(anchor, loose).filter(|closing| gain - closing >= best.1) {
                best = (made.len(), gain - closing, closing);
            }
        }
        for (was_loose, joined, cut) in made.drain(best.0..).rev() {
            self.exchange(anchor, loose, joined, was_loose, cut);
            loose = was_loose;
        }
        self.relink(anchor, loose, (loose, best.2));
        self.relink(loose, anchor, (anchor, best.2));
        self.length -= if best.0 > 0 { best.1 } else { 0.0 };
    }

    /// Replaces the links of `anchor` to `loose` and of `joined` to `freed` by those of `loose` to `joined`, of that
    /// length, and of `anchor` to `freed`, whose length is left open.
    fn exchange(&mut self, anchor: u32, loose: u32, joined: u32, freed: u32, length: f64) {
        let mut stops = [anchor, loose, joined, freed];
        stops.sort_unstable_by_key(|&stop| self.order.rank(stop));
        self.order.reverse(stops[1], stops[2]);
        self.relink(anchor, loose, (freed, 0.0));
        self.relink(loose, anchor, (joined, length));
        self.relink(joined, freed, (loose, length));
        self.relink(freed, joined, (anchor, 0.0));
    }

    fn relink(&mut self, stop: u32, old: u32, new: (u32, f64)) {
        let links = &mut self.links[stop as usize];
        links[usize::from(links[0].0 != old)] = new;
    }

    fn known_length(&self, one: u32, other: u32) -> Option<f64> {
        let (cell, greater) = (one.min(other) as usize, one.max(other));
        match (greater as usize).checked_sub(self.ends.len()) {
            Some(end) => Some(self.ends.get(cell)?[end]),
            None => self.near[cell].iter().find(|&&(stop, _)| stop == greater).map(|&(_, length)| length),
        }
    }
}

/// The `enough` nearest required cells that are wanted and a few more, with their lengths from a stop, ascending.
fn nearest(
    task: &Task,
    field: &mut Field,
    stop: usize,
    enough: usize,
    is_wanted: impl Fn(usize) -> bool,
) -> Result<Vec<(u32, f64)>, Stop> {
    let source = task.required[stop];
    field.start([source])?;
    let mut found: Vec<(u32, f64)> = Vec::new();
    while found.get(enough - 1).is_none_or(|&(_, cost)| !field.is_past(cost)) {
        let batch = field.advance()?;
        if batch.is_empty() {
            break;
        }
        for entry in batch {
            if let Some(other) = task.required.binary_search(&entry.cell).ok().filter(|&other| is_wanted(other))
                && found.iter().all(|&(known, _)| known != other as u32)
            {
                found.push((other as u32, entry.cost));
            }
        }
    }
    for (other, length) in &mut found {
        let cell = task.required[*other as usize];
        *length = field.distance(cell) + (field.cost_of(source) - field.cost_of(cell)) / 2.0;
    }
    found.sort_by(|one, other| one.1.total_cmp(&other.1));
    Ok(found[..KNOWN.min(found.len())].to_vec())
}
