//! Re-solving windows of the route exactly, with the frontier programme. That finds changes which no flips would.

use std::collections::BinaryHeap;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::incumbent::Incumbent;
use crate::budget::{Budget, Halt, if_affordable};
use crate::engine::frontier::{self, Order, Plan, Table};
use crate::graph::{LengthSet, NONE};
use crate::model::Stop;

/// Steps count this many times a random tie-breaker, so that an equally long route is often another one.
const SCALE: u32 = 1 << 12;

/// Cutting out a window walks the route, so a large network is first cut into tiles of about these many nodes.
const TILES: [usize; 2] = [160_000, 3_000];

pub(crate) struct Windows {
    random: Pcg64Mcg,
    /// The arcs that one window should cost.
    pub price: u64,
    /// The nodes of the next window. It follows the price.
    size: usize,
    /// A measure of the work done, in arcs.
    pub work: u64,
}

impl Windows {
    pub fn new(seed: u64) -> Self {
        Self { random: Pcg64Mcg::seed_from_u64(seed), price: 2_000, size: 40, work: 0 }
    }

    /// Spreads about `effort` evenly over the network, bringing the route nearer to `target` steps. It is a route
    /// after a stop too.
    pub fn improve(
        &mut self,
        incumbent: &mut Incumbent,
        target: u32,
        effort: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let nodes = incumbent.network.nodes();
        let Some(tile_size) = TILES.into_iter().find(|size| nodes > 3 * size) else {
            let most_work = self.work.saturating_add(effort);
            while self.work < most_work && incumbent.steps() != target {
                budget.check()?;
                self.improve_one(incumbent, target, budget)?;
            }
            return Ok(());
        };
        let _scratch = budget.reserve(16 * nodes as u64)?;
        for tile in self.tiles(incumbent, tile_size, budget)? {
            budget.check()?;
            self.work += nodes as u64 / 4;
            if incumbent.steps() != target
                && let Some(mut part) = incumbent.cut_out(&tile, budget)?
            {
                // This goes no deeper than there are sizes of tiles.
                let improved =
                    self.improve(&mut part.incumbent, target, effort / nodes as u64 * tile.len() as u64, budget);
                incumbent.paste(&part);
                improved?;
            }
        }
        Ok(())
    }

    /// The nodes by squares of a randomly shifted grid, with at most twice `size` in each.
    fn tiles(&mut self, incumbent: &Incumbent, size: usize, budget: &Budget) -> Result<Vec<Vec<u32>>, Stop> {
        let places = &incumbent.network.places;
        let extent = |axis: usize| {
            let (low, high) = places.iter().fold((NONE, 0), |(low, high), at| (low.min(at[axis]), high.max(at[axis])));
            u64::from(high - low) + 1
        };
        let (rows, columns) = (extent(0), extent(1));
        let area = rows * columns * size as u64 / places.len() as u64;
        let side = area.isqrt().max(area / rows.min(columns)) as u32;
        let shift = [(); 2].map(|()| self.random.random_range(0..side));
        let mut squares = std::collections::BTreeMap::<[u32; 2], Vec<u32>>::new();
        for (node, at) in (0..).zip(places) {
            budget.check_at(node as usize)?;
            squares.entry([0, 1].map(|axis| (at[axis] + shift[axis]) / side)).or_default().push(node);
        }
        Ok(squares.values().flat_map(|nodes| nodes.chunks(2 * size).map(<[u32]>::to_vec)).collect())
    }

    fn improve_one(&mut self, incumbent: &mut Incumbent, target: u32, budget: &Budget) -> Result<(), Stop> {
        let nodes = self.choose(incumbent);
        self.work += (incumbent.network.nodes() / 6 + 30 * nodes.len() + 50) as u64;
        let Some(mut window) = incumbent.cut_out(&nodes, budget)? else { return Ok(()) };
        let mut allowance = 4 * self.price;
        let solved = self.solve(&mut window.incumbent, target, &mut allowance, budget);
        let spent = 4 * self.price - allowance;
        self.work += spent;
        if spent > self.price || solved.is_err() {
            self.size = (self.size - self.size / 24 - 1).max(12);
        } else if nodes.len() == self.size {
            self.size += self.size / 24 + 1;
        }
        incumbent.paste(&window);
        if_affordable(solved).map(drop)
    }

    /// A connected set of nodes in the shape of a random strip, most often around something that the route leaves out.
    fn choose(&mut self, incumbent: &mut Incumbent) -> Vec<u32> {
        let (network, choosable) = (&incumbent.network, incumbent.edge_steps().len() as u32);
        let is_left_out = |edge: usize| {
            let has_free_end = network.edges[edge].iter().any(|&node| incumbent.is_free(node));
            !incumbent.edges_used()[edge] && (has_free_end || incumbent.edge_steps()[edge] > 1)
        };
        let tries = if choosable == 0 { 0 } else { 32 };
        let mut edges = (1..=tries).map(|count| (count, self.random.random_range(0..choosable) as usize));
        let Some((_, edge)) = edges.find(|&(count, edge)| count == tries || is_left_out(edge)) else {
            return Vec::new();
        };
        let centre = network.edges[edge][0];
        const SLANTS: [[i64; 2]; 8] = [[1, 0], [0, 1], [1, 1], [1, -1], [2, 1], [1, 2], [2, -1], [1, -2]];
        let [down, right] = SLANTS[self.random.random_range(0..8u32) as usize];
        let stretch = self.random.random_range(1..=4i64);
        let middle = network.places[centre as usize].map(|at| i64::from(at) + self.random.random_range(-2..=2i64));
        let distance = |node: u32| {
            let [row, column] = [0, 1].map(|axis| i64::from(network.places[node as usize][axis]) - middle[axis]);
            (down * row + right * column).abs().max(stretch * (right * row - down * column).abs())
        };
        let (mut nodes, mut rim, queued) = (Vec::new(), BinaryHeap::from([(0, centre)]), &mut incumbent.numbers);
        queued[centre as usize] = 0;
        while nodes.len() < self.size
            && let Some((_, node)) = rim.pop()
        {
            nodes.push(node);
            for edge in incumbent.incidence[node as usize].into_iter().filter(|&edge| edge < choosable) {
                let next = network.across(edge, node);
                if std::mem::replace(&mut queued[next as usize], 0) == NONE {
                    rim.push((-distance(next), next));
                }
            }
        }
        rim.into_iter()
            .map(|(_, node)| node)
            .chain(nodes.iter().copied())
            .for_each(|node| queued[node as usize] = NONE);
        nodes
    }

    /// Makes the window's route as near to `target` steps as it can be.
    fn solve(&mut self, window: &mut Incumbent, target: u32, allowance: &mut u64, budget: &Budget) -> Result<(), Halt> {
        let (network, choosable) = (&window.network, window.edge_steps().len() as u32);
        let order = Order::search(network, self.price as f64, budget)?;
        if order.cost > 4.0 * *allowance as f64 {
            return Err(Halt::GaveUp);
        }
        let plan = Plan::requiring(network, &order.nodes, |edge| edge >= choosable);
        let mut steps = window.edge_steps().to_vec();
        steps.resize(network.edges.len(), 0);
        let outside = window.steps() - window.edges().map(|edge| steps[edge as usize]).sum::<u32>();
        if window.steps() < target && steps.iter().sum::<u32>() < u32::MAX / SCALE / 2 {
            let ties = (SCALE / network.nodes() as u32).max(1);
            let weights: Vec<u32> =
                steps.iter().map(|steps| steps * SCALE + self.random.random_range(0..ties)).collect();
            if let Some((weight, edges)) = frontier::longest(&plan, &weights, allowance, budget)?
                && outside + weight / SCALE <= target
            {
                window.choose(edges);
                return Ok(());
            }
        }
        let sets: Vec<LengthSet> = steps.iter().map(|&steps| LengthSet::single(steps)).collect();
        let sets: Vec<&LengthSet> = sets.iter().collect();
        let table = Table::new(&plan, &sets, u32::MAX, allowance, budget)?;
        if let Some(nearest) = table.lengths.iter().min_by_key(|inside| (outside + inside).abs_diff(target))
            && let Some(route) = table.route(nearest, budget)?
        {
            window.choose(route.into_iter().map(|(edge, _)| edge));
        }
        Ok(())
    }
}
