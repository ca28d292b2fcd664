//! One block: swept by the frontier programme if an order makes that affordable, and else bounded by cutting planes.

use super::kernel::Kernel;
use crate::budget::{Budget, Halt, if_affordable};
use crate::engine::cutting_planes::CuttingPlanes;
use crate::engine::frontier::{self, Order, Plan, TICKS_PER_ARC, Table};
use crate::graph::{Graph, LengthSet, Subgraph};
use crate::model::Stop;

/// A sweep that is made decides its block, so it may take this many times the effort of a round.
const SWEEP_BONUS: u64 = 4;

pub(super) struct Block {
    /// Of the kernel.
    pub subgraph: Subgraph,
    /// The weight and the edges of the heaviest route known, which may ignore the conditions unless it was swept.
    pub best: Option<(i64, Vec<u32>)>,
    /// No route weighs more. It is negative if there is none.
    pub bound: i64,
    /// The lengths that a route has, up to the most of its table.
    pub lengths: Option<LengthSet>,
    table: Option<Table>,
    lightest: Option<Option<Vec<u32>>>,
    is_swept: bool,
    order: Option<Order>,
    /// The effort that the order was searched with.
    searched_with: u64,
    /// The weights of two routes of one case differ by a multiple of this.
    stride: u32,
    is_symmetric: bool,
    cases: Vec<Case>,
    is_too_large: bool,
}

/// The routes whose free ends have certain colours. Their relaxation is far tighter than that of all routes together.
struct Case {
    planes: CuttingPlanes,
    /// The block's number for each of its edges, ascending.
    edges: Vec<u32>,
}

impl Block {
    /// `is_symmetric` says that a route with two free ends may as well be walked the other way.
    pub fn new(subgraph: Subgraph, stride: u32, is_symmetric: bool) -> Self {
        let bound = subgraph.graph.weights.iter().map(|&weight| i64::from(weight)).sum();
        let (best, lengths, table, lightest, order, cases) = Default::default();
        let (is_swept, searched_with, is_too_large) = (false, 0, false);
        Self {
            subgraph,
            best,
            bound,
            lengths,
            table,
            lightest,
            is_swept,
            order,
            searched_with,
            stride,
            is_symmetric,
            cases,
            is_too_large,
        }
    }

    fn graph(&self) -> &Graph {
        &self.subgraph.graph
    }

    /// Some of its edges as those of the kernel, each with the most of its lengths.
    pub fn at_most<'a>(&'a self, edges: &'a [u32]) -> impl Iterator<Item = (u32, u32)> + 'a {
        edges.iter().map(|&edge| (self.subgraph.edges[edge as usize], self.graph().weights[edge as usize]))
    }

    fn has_gap(&self) -> bool {
        self.best.as_ref().map_or(-1, |best| best.0) < self.bound
    }

    pub fn is_starved(&self) -> bool {
        self.has_gap() && self.is_too_large
    }

    /// Takes the route over those edges if it is the heaviest yet.
    pub fn offer(&mut self, edges: Vec<u32>) {
        let weight = self.at_most(&edges).map(|(_, weight)| i64::from(weight)).sum();
        if self.best.as_ref().is_none_or(|best| weight > best.0) {
            self.best = Some((weight, edges));
            self.lower_bound(self.bound);
        }
    }

    fn lower_bound(&mut self, bound: i64) {
        self.bound = self.bound.min(bound);
        assert!(
            self.best.as_ref().is_none_or(|best| best.0 <= self.bound),
            "bug in mazewalk: a bound is below a route"
        );
        self.cases.truncate(if self.has_gap() { usize::MAX } else { 0 });
    }

    /// Narrows the gap. Only routes of at least `cutoff` matter. Returns false once the `effort` is spent.
    pub fn advance(&mut self, cutoff: u32, may_sweep: bool, effort: u64, budget: &Budget) -> Result<bool, Stop> {
        let is_open = !self.is_swept && (self.has_gap() || !self.graph().conditions.is_empty());
        if is_open
            && may_sweep
            && let Some(heaviest) = if_affordable(self.sweep(1, effort, budget))?
        {
            self.best.take_if(|_| !self.subgraph.graph.conditions.is_empty());
            heaviest.into_iter().for_each(|edges| self.offer(edges));
            self.is_swept = true;
            self.lower_bound(self.best.as_ref().map_or(-1, |best| best.0));
        }
        if !self.has_gap() || self.is_too_large {
            return Ok(false);
        }
        let outcome = if_affordable(self.cut(cutoff, effort, budget));
        let (bests, bounds): (Vec<_>, Vec<_>) =
            self.cases.iter().map(|case| (case.best(), case.planes.upper_bound())).unzip();
        bests.into_iter().flatten().for_each(|edges| self.offer(edges));
        bounds.into_iter().max().into_iter().for_each(|bound| self.lower_bound(bound));
        self.is_too_large = outcome == Ok(None);
        self.cases.truncate(if self.is_too_large { 0 } else { usize::MAX });
        Ok(outcome? == Some(true))
    }

    /// One round of cutting planes, unless those have had their share of the `effort`. Returns whether there was one.
    fn cut(&mut self, cutoff: u32, effort: u64, budget: &Budget) -> Result<bool, Stop> {
        if self.cases.is_empty() {
            self.cases = self.split(budget)?;
        }
        let cutoff = cutoff.max(self.best.as_ref().map_or(0, |best| best.0 as u32 + 1));
        let is_ahead = self.cases.iter().map(|case| case.planes.ticks).sum::<u64>() >= 2 * effort;
        let open = self.cases.iter_mut().filter(|case| !case.planes.is_done(cutoff) && !is_ahead);
        let Some(case) = open.min_by_key(|case| case.planes.ticks) else { return Ok(false) };
        let is_news = |best: &&(i64, _)| case.planes.best().is_none_or(|own| i64::from(own.weight()) < best.0);
        let own = |edge: &u32| case.edges.binary_search(edge).ok().map(|own| own as u32);
        if let Some(edges) =
            self.best.as_ref().filter(is_news).and_then(|best| best.1.iter().map(own).collect::<Option<Vec<_>>>())
        {
            let closing = (self.subgraph.graph.ends[0] != crate::graph::NONE).then_some(case.edges.len() as u32);
            case.planes.offer(edges.into_iter().chain(closing));
        }
        case.planes.advance(cutoff, budget).map(|()| true)
    }

    fn split(&self, budget: &Budget) -> Result<Vec<Case>, Stop> {
        let graph = self.graph();
        let is_split =
            |end: usize| graph.hubs > 0 && graph.is_hub(graph.ends[end]) && graph.conditions.lattice.is_two_coloured();
        let colours = |end: usize| if is_split(end) { vec![Some(0), Some(1)] } else { vec![None] };
        let mut cases = Vec::new();
        for wanted in colours(0).into_iter().flat_map(|start| colours(1).into_iter().map(move |goal| [start, goal])) {
            let is_kept = |&edge: &u32| {
                let [node, other] = graph.edges[edge as usize];
                let [row, column] = graph.places[node as usize];
                (0..2).all(|end| {
                    other != graph.ends[end] || wanted[end].is_none_or(|colour| colour == (row + column) % 2)
                })
            };
            if !(self.is_symmetric && wanted == [Some(1), Some(0)]) {
                let edges: Vec<u32> = (0..graph.edges.len() as u32).filter(is_kept).collect();
                cases.push(Case {
                    planes: CuttingPlanes::new(graph.closed(edges.iter().copied()), self.stride, budget)?,
                    edges,
                });
            }
        }
        Ok(cases)
    }

    /// An order whose sweep is expected to take at most that many ticks.
    fn order(&mut self, ticks: u64, budget: &Budget) -> Result<&mut Order, Halt> {
        let (affordable, effort) = ((ticks / TICKS_PER_ARC) as f64, ticks / TICKS_PER_ARC / SWEEP_BONUS);
        if self.searched_with * 3 < effort && self.order.as_ref().is_none_or(|order| order.cost > affordable) {
            let found = if_affordable(Order::search(self.graph(), effort as f64, budget))?;
            self.order = self.order.take().into_iter().chain(found).min_by(|a, b| a.cost.total_cmp(&b.cost));
            self.searched_with = effort;
        }
        self.order.as_mut().filter(|order| order.cost <= affordable).ok_or(Halt::GaveUp)
    }

    /// The edges of the route whose weight times `sign` is greatest.
    fn sweep(&mut self, sign: i32, effort: u64, budget: &Budget) -> Result<Option<Vec<u32>>, Halt> {
        let ticks = SWEEP_BONUS * effort;
        self.order(ticks, budget)?;
        let (graph, order) = (&self.subgraph.graph, self.order.as_mut().expect("it is affordable"));
        let plan = Plan::new(graph, &order.nodes, budget).map_err(Halt::from);
        let swept = plan.and_then(|plan| frontier::heaviest(graph, &plan, sign, 3 * ticks, budget));
        swept.inspect_err(|_| order.cost = (6 * ticks / TICKS_PER_ARC) as f64)
    }

    pub fn lightest(&mut self, effort: u64, budget: &Budget) -> Result<Option<Vec<u32>>, Halt> {
        if self.lightest.is_none() {
            self.lightest = Some(self.sweep(-1, effort, budget)?);
        }
        Ok(self.lightest.clone().flatten())
    }

    /// Goes on with the sweep for the [`lengths`](Self::lengths) up to `most`, and gives up if it is not over.
    pub fn sweep_lengths(
        &mut self,
        kernel: &Kernel,
        most: u32,
        keeps_steps: bool,
        effort: u64,
        budget: &Budget,
    ) -> Result<(), Halt> {
        if self.table.as_ref().is_none_or(|table| table.most < most) {
            (self.table, self.lengths) = (None, None);
            // An arc costs more with a set on it than with a number.
            let ticks = SWEEP_BONUS * effort / (2 + u64::from(most).min(self.bound.unsigned_abs()) / 1024);
            let (mut order, sets) = (self.order(ticks, budget)?.nodes.clone(), kernel.lengths(&self.subgraph.edges));
            // Conditions multiply the cost, and the table keeps its order, so it gets the one that a count would have.
            if !self.graph().conditions.is_empty() {
                order = Order::search(self.graph(), f64::INFINITY, budget)?.nodes;
            }
            self.table = Some(Table::new(self.graph(), &order, sets, most, keeps_steps, budget)?);
        }
        if self.lengths.is_none() {
            match self.table.as_mut().expect("it was made").fill(SWEEP_BONUS * effort, budget) {
                Ok(lengths) => self.lengths = Some(lengths),
                Err(Halt::GaveUp) => return Err(Halt::GaveUp),
                Err(stop) => {
                    // It would not fit again.
                    self.table = None;
                    self.order.iter_mut().for_each(|order| order.cost = (64 * effort) as f64);
                    return Err(stop);
                }
            }
        }
        Ok(())
    }

    /// The kernel's edges of a route with one of the lengths, each with the length to pass it in.
    pub fn route_of(&self, steps: u32, budget: &Budget) -> Result<impl Iterator<Item = (u32, u32)>, Stop> {
        let route = self.table.as_ref().expect("it is swept").route(self.graph(), steps, budget)?;
        Ok(route.into_iter().map(|(edge, steps)| (self.subgraph.edges[edge as usize], steps)))
    }
}

impl Case {
    /// The block's edges of its best route.
    fn best(&self) -> Option<Vec<u32>> {
        Some(self.planes.best()?.edges().filter_map(|edge| self.edges.get(edge as usize).copied()).collect())
    }
}
