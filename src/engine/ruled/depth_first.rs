//! A depth-first search that gives every route in a window of steps, each once, in linear memory.
//!
//! It extends a path from a *root* until it closes: from the sink over the closing edge, or from a cell of the loop. An
//! edge that was tried stays closed while its frame lasts, so a loop is not found again in its other direction, nor from
//! another root.
//!
//! Each move is tested in constant time. The tests that take linear time run only once routes have become scarce.

use super::block::BlockFinder;
use super::formula::Formula;
use super::lower_bound::{LowerBound, Progress};
use super::presolve::{Presolved, Window};
use crate::budget::{Budget, Halt, Lease};
use crate::graph::NONE;
use crate::model::Stop;

/// The effort of one move, where that of a node in a linear test is 1.
const EFFORT_A_MOVE: u64 = 3;

struct Frame {
    node: u32,
    /// The edge by which it was entered.
    edge: u32,
    progress: Progress,
    /// Where its parts of `options` and `tried` begin.
    options_from: u32,
    tried_from: u32,
    is_tested: bool,
}

pub(crate) struct DepthFirst {
    window: Window,
    /// No route beyond the window has fewer steps, once the search is over.
    beyond: u32,
    frames: Vec<Frame>,
    /// The edges still to try, the best last, and those that were tried.
    options: Vec<u32>,
    tried: Vec<u32>,
    /// Room to sort the options of one frame.
    ranked: Vec<(u32, u32, u32)>,
    is_closed: Vec<bool>,
    is_on_path: Vec<bool>,
    roots: std::ops::Range<u32>,
    /// The moves since the last route.
    idle: u64,
    /// Whether the linear tests run from the first move on, as they do not on mazes that brute force can check.
    #[cfg(test)]
    pub is_wary: bool,
    /// The steps from the head to each node in `queue`, and [`NONE`] for the others.
    distances: Vec<u32>,
    queue: Vec<u32>,
    /// For each node, how many required nodes cannot do without their edge to it.
    claims: Vec<u8>,
    block: BlockFinder,
    _memory: Lease,
}

/// What every step of the search looks at.
#[derive(Clone, Copy)]
struct Context<'a> {
    presolved: &'a Presolved,
    bound: &'a LowerBound,
}

impl DepthFirst {
    pub fn new(presolved: &Presolved, window: Window, budget: &Budget) -> Result<Self, Stop> {
        let (instance, nodes) = (&presolved.instance, presolved.instance.nodes());
        let memory = budget.reserve(60 * nodes as u64 + 9 * instance.edges.len() as u64)?;
        let is_unusable = |ends: &[u32; 2]| ends.iter().any(|&node| !presolved.usable[node as usize]);
        let mut search = Self {
            window,
            beyond: NONE,
            frames: Vec::new(),
            options: Vec::new(),
            tried: Vec::new(),
            ranked: Vec::new(),
            is_closed: instance.edges.iter().map(is_unusable).collect(),
            is_on_path: vec![false; nodes],
            roots: 0..0,
            idle: 0,
            #[cfg(test)]
            is_wary: false,
            distances: vec![NONE; nodes],
            queue: Vec::new(),
            claims: vec![0; nodes],
            block: BlockFinder::new(instance, budget)?,
            _memory: memory,
        };
        search.restart(presolved, window);
        Ok(search)
    }

    /// Begins again, with the routes in this window.
    pub fn restart(&mut self, presolved: &Presolved, window: Window) {
        self.frames.drain(..).for_each(|frame| self.is_on_path[frame.node as usize] = false);
        self.tried.drain(..).for_each(|edge| self.is_closed[edge as usize] = false);
        self.options.clear();
        self.roots = match presolved.instance.terminals.map(|terminals| terminals.sink).or(presolved.start) {
            Some(root) => root..root + 1,
            None => 0..presolved.cells(),
        };
        (self.window, self.beyond, self.idle) = (window, NONE, 0);
    }

    /// After the last route: no route that is longer than the window allows has fewer steps than this.
    pub fn least_beyond(&self) -> u32 {
        self.beyond
    }

    /// The next route, if there is one. After giving up it can go on.
    pub fn next(
        &mut self,
        presolved: &Presolved,
        bound: &LowerBound,
        effort: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<u32>>, Halt> {
        let (context, mut spent, mut next_check) = (Context { presolved, bound }, 0, 1 << 14);
        loop {
            spent += EFFORT_A_MOVE;
            if spent > next_check {
                budget.check()?;
                next_check = spent + (1 << 14);
            }
            let depth = self.frames.len() as u64;
            #[cfg(test)]
            if self.is_wary {
                self.idle = u64::from(NONE);
            }
            let Some(frame) = self.frames.last_mut() else {
                if !self.enter_next_root(context) {
                    return Ok(None);
                }
                continue;
            };
            let choices = self.options.len() - frame.options_from as usize;
            let is_at_cell = depth > 1 && frame.node < presolved.cells();
            if choices > 1 && is_at_cell && self.idle > 2 * depth + 32 && !std::mem::replace(&mut frame.is_tested, true)
            {
                if !self.may_close(context, budget)? {
                    self.retreat(presolved);
                }
                spent += 2 * self.block.visits() + self.queue.len() as u64;
            } else if choices == 0 {
                self.retreat(presolved);
            } else if let Some(route) = self.advance(context) {
                return Ok(Some(route));
            }
            if spent > effort {
                return Err(Halt::GaveUp);
            }
        }
    }

    /// [`next`](Self::next) by asking `formula`, which must be for the same window, about each frame from the top down.
    pub fn next_by(
        &mut self,
        formula: &mut Formula,
        presolved: &Presolved,
        bound: &LowerBound,
        mut effort: u64,
    ) -> Result<Option<Vec<u32>>, Halt> {
        let context = Context { presolved, bound };
        self.beyond = self.beyond.min(self.window.most + 1);
        while !self.frames.is_empty() || self.enter_next_root(context) {
            let has_options = self.frames.last().is_some_and(|frame| self.options.len() > frame.options_from as usize);
            let taken: Vec<u32> = self.frames[1..].iter().map(|frame| frame.edge).collect();
            let mut path = taken.iter().peekable();
            let refused: Vec<u32> =
                self.tried.iter().copied().filter(|edge| path.next_if_eq(&edge).is_none()).collect();
            if has_options && formula.is_satisfiable(presolved, &taken, &refused, &mut effort)? {
                return Ok(Some(self.follow(context, |_, edge| formula.has(edge))));
            }
            self.retreat(presolved);
        }
        Ok(None)
    }

    /// Makes a route in the window the first one that a search which was just restarted gives.
    pub fn begin_with(&mut self, presolved: &Presolved, bound: &LowerBound, route: &[u32]) {
        let (context, instance) = (Context { presolved, bound }, &presolved.instance);
        let cycle = presolved.cycle_of(route);
        self.enter_root(context, cycle[0]);
        self.roots.start += u32::from(self.roots.start == cycle[0]);
        self.follow(context, |depth, edge| instance.across(edge, cycle[depth]) == cycle[(depth + 1) % cycle.len()]);
    }

    /// Completes the path along the edges of a route that extends it.
    fn follow(&mut self, context: Context, is_on_route: impl Fn(usize, u32) -> bool) -> Vec<u32> {
        loop {
            let options = &mut self.options[self.frames[self.frames.len() - 1].options_from as usize..];
            let index = options
                .iter()
                .position(|&edge| is_on_route(self.frames.len() - 1, edge))
                .expect("no pruning discards a route");
            options[index..].rotate_left(1);
            if let Some(route) = self.advance(context) {
                return route;
            }
        }
    }

    fn enter_next_root(&mut self, context: Context) -> bool {
        let root = self.roots.find(|&root| context.presolved.usable[root as usize]);
        root.inspect(|&root| self.enter_root(context, root)).is_some()
    }

    fn enter_root(&mut self, context: Context, root: u32) {
        let progress = Self::entering(context, context.bound.before_start(context.presolved), root, 0);
        self.enter(context, root, NONE, progress.expect("a loop has no order"));
    }

    fn entering(Context { presolved, bound }: Context, progress: Progress, node: u32, length: u32) -> Option<Progress> {
        if node < presolved.cells() { bound.entering(presolved, progress, node, length) } else { Some(progress) }
    }

    /// Takes the best option, and returns the route if that closes it.
    fn advance(&mut self, context: Context) -> Option<Vec<u32>> {
        let (instance, cells) = (&context.presolved.instance, context.presolved.cells());
        let (edge, frame) = (self.options.pop()?, self.frames.last()?);
        self.is_closed[edge as usize] = true;
        self.tried.push(edge);
        self.idle += 1;
        let next = instance.across(edge, frame.node);
        if next == self.frames[0].node {
            self.idle = 0;
            return Some(self.frames.iter().map(|frame| frame.node).filter(|&node| node < cells).collect());
        }
        let progress = Self::entering(context, frame.progress, next, instance.length(edge))?;
        self.enter(context, next, edge, progress);
        None
    }

    fn retreat(&mut self, presolved: &Presolved) {
        let Some(frame) = self.frames.pop() else { return };
        self.is_on_path[frame.node as usize] = false;
        self.options.truncate(frame.options_from as usize);
        if !self.frames.is_empty() {
            self.tried.drain(frame.tried_from as usize..).for_each(|edge| self.is_closed[edge as usize] = false);
            return;
        }
        // All loops through this root have been given.
        for &edge in presolved.instance.edges_at(frame.node) {
            if !std::mem::replace(&mut self.is_closed[edge as usize], true) {
                self.tried.push(edge);
            }
        }
    }

    /// Pushes a frame, with the edges from it that no test in constant time rules out.
    fn enter(&mut self, context: Context, node: u32, edge: u32, progress: Progress) {
        let (presolved, instance) = (context.presolved, &context.presolved.instance);
        let (options_from, tried_from) = (self.options.len() as u32, self.tried.len() as u32);
        self.frames.push(Frame { node, edge, progress, options_from, tried_from, is_tested: false });
        self.is_on_path[node as usize] = true;
        if let Some(terminals) = instance.terminals.filter(|terminals| terminals.sink == node) {
            return self.options.push(terminals.closing_edge);
        }

        let (root, mut ranked, mut forced) = (self.frames[0].node, std::mem::take(&mut self.ranked), None);
        for &edge in instance.edges_at(node).iter().filter(|&&edge| !self.is_closed[edge as usize]) {
            let (next, length) = (instance.across(edge, node), instance.length(edge));
            let (total, exits) = if next == root {
                let steps = progress.steps + length;
                (if progress.required_left == 0 && steps >= self.window.least { steps } else { NONE }, 0)
            } else if self.is_on_path[next as usize] {
                continue;
            } else {
                let exits = self.exits(presolved, next, root);
                // A required cell with one other way out would be a dead end if the route went by.
                if exits < 2 && node != root && presolved.is_required(next) && forced.replace(edge).is_some() {
                    ranked.clear();
                    break;
                }
                let progress = Self::entering(context, progress, next, length).filter(|_| exits > 0);
                (progress.map_or(NONE, |progress| context.bound.total(presolved, next, progress)), exits)
            };
            if total <= self.window.most {
                // While steps are to be spent, the cells that are about to be cut off go first, as by Warnsdorff's rule.
                ranked.push((total.max(self.window.least), exits, edge));
            } else {
                self.beyond = self.beyond.min(total);
            }
        }
        ranked.sort_unstable();
        let edges = ranked.drain(..).rev().map(|(.., edge)| edge);
        self.options.extend(edges.filter(|&edge| forced.is_none_or(|forced| forced == edge)));
        self.ranked = ranked;
    }

    /// The open edges from a cell to the root and to cells that are not on the path.
    #[inline]
    fn exits(&self, presolved: &Presolved, cell: u32, root: u32) -> u32 {
        let head = self.frames[self.frames.len() - 1].node;
        let is_exit = |&&edge: &&u32| {
            let next = presolved.instance.across(edge, cell);
            !self.is_closed[edge as usize] && next != head && (next == root || !self.is_on_path[next as usize])
        };
        presolved.instance.edges_at(cell).iter().filter(is_exit).count() as u32
    }

    /// The tests in linear time: by distances around the path, cut vertices, colours and forced edges.
    fn may_close(&mut self, context: Context, budget: &Budget) -> Result<bool, Stop> {
        let Context { presolved, bound } = context;
        let (root, &Frame { node: head, progress, .. }) = (self.frames[0].node, &self.frames[self.frames.len() - 1]);
        let left_out = self.measure_distances(context, budget)?;
        let distance_to = |named: u32| match self.distances[named as usize] {
            NONE if left_out == NONE => NONE,
            NONE => bound.distance(presolved, named, head),
            distance => distance,
        };
        let total = bound.total_by(presolved, head, progress, distance_to);
        self.beyond = self.beyond.min(left_out);
        if total > self.window.most {
            self.beyond = self.beyond.min(total);
            return Ok(false);
        }
        let is_open = |edge: u32, node: u32| !self.is_closed[edge as usize] && self.distances[node as usize] != NONE;
        if !self.block.find(&presolved.instance, [root, head], is_open, budget)? {
            return Ok(false);
        }

        // The cells to come, of the other colour than the head's and of the same. The root of a loop is one of them.
        let (mut usable, mut required) = ([0, 0], [0, 0]);
        for cell in self.block.nodes().filter(|&node| node != head && node < presolved.cells()) {
            let colour = usize::from(presolved.manhattan(cell, head).is_multiple_of(2));
            usable[colour] += 1;
            required[colour] += u32::from(presolved.is_required(cell) || cell == root);
        }
        let least = presolved.rounded_up(progress.steps + (2 * required[0]).saturating_sub(1).max(2 * required[1]));
        let most = progress.steps + (2 * usable[0]).min(2 * usable[1] + 1);
        if required[0] + required[1] < progress.required_left + u32::from(presolved.is_loop())
            || presolved.rounded_up(least.max(total).max(self.window.least)) > most
        {
            return Ok(false);
        }
        if least > self.window.most {
            self.beyond = self.beyond.min(least);
            return Ok(false);
        }
        Ok(self.has_room_for_forced_edges(presolved, [root, head]))
    }

    /// A breadth-first search from the head, over the nodes off the path that leave enough steps to reach the end.
    /// Returns the fewest steps of a route through a node that it left out for that reason.
    fn measure_distances(&mut self, Context { presolved, bound }: Context, budget: &Budget) -> Result<u32, Stop> {
        let (root, &Frame { node: head, progress, .. }) = (self.frames[0].node, &self.frames[self.frames.len() - 1]);
        self.queue.drain(..).for_each(|node| self.distances[node as usize] = NONE);
        self.queue.push(head);
        self.distances[head as usize] = 0;
        let (instance, mut done, mut left_out) = (&presolved.instance, 0, NONE);
        while let Some(&node) = self.queue.get(done) {
            budget.check_at(done)?;
            done += 1;
            for &edge in if node == root { &[] } else { instance.edges_at(node) } {
                let next = instance.across(edge, node);
                let is_taken = self.is_closed[edge as usize] || self.is_on_path[next as usize] && next != root;
                if is_taken || self.distances[next as usize] != NONE {
                    continue;
                }
                let distance = self.distances[node as usize] + instance.length(edge);
                let rest = match presolved.is_loop() && presolved.start.is_none() {
                    true => presolved.manhattan(root, next),
                    false if next == root => 0,
                    false => bound.distance_to_end(presolved, next),
                };
                let total = (progress.steps + distance).saturating_add(rest);
                if total <= self.window.most {
                    self.distances[next as usize] = distance;
                    self.queue.push(next);
                } else {
                    left_out = left_out.min(total);
                }
            }
        }
        Ok(left_out)
    }

    /// A required cell with two edges in the block takes both. A cell can give two edges, and an end of the path one.
    fn has_room_for_forced_edges(&mut self, presolved: &Presolved, ends: [u32; 2]) -> bool {
        let (instance, block) = (&presolved.instance, &self.block);
        block.nodes().for_each(|node| self.claims[node as usize] = u8::from(ends.contains(&node)));
        block.nodes().skip(2).filter(|&cell| presolved.is_required(cell)).all(|cell| {
            let edges = instance.edges_at(cell).iter().filter(|&&edge| !self.is_closed[edge as usize]);
            let mut neighbours = edges.map(|&edge| instance.across(edge, cell)).filter(|&next| block.contains(next));
            let [Some(a), Some(b), None] = [(); 3].map(|()| neighbours.next()) else { return true };
            [a, b].into_iter().all(|next| {
                self.claims[next as usize] += 1;
                self.claims[next as usize] <= 2
            })
        })
    }
}
