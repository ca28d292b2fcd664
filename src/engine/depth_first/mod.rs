//! A depth-first search that gives every route in a window of weights, each once, in linear memory.
//!
//! It extends a path from a *root*, which is each possible first cell in turn. A loop may not close over a link that it
//! has been begun with, nor enter an earlier root, so it is not found again in its other direction or from elsewhere.
//!
//! Each move is tested in constant time. The [tests that take linear time](outlook) run only once routes have become scarce.

mod outlook;

use self::outlook::{Outlook, Path};
use super::formula::Formula;
use super::ledger::Aim;
use super::turn::{Engine, Turn};
use crate::budget::{Budget, Halt, Lease};
use crate::graph::{FAR, NONE, Window};
use crate::instance::{Instance, Measure};
use crate::model::{Conflict, Proof, Stop};
use crate::presolve::{Prefix, Presolved, Tours};

const TICKS_PER_MOVE: u64 = 40;

/// In place of a side: the route ends here.
const STOP: usize = 8;

struct Frame {
    cell: u32,
    prefix: Prefix,
    /// The sides that are still to try, and those that were tried, as bits.
    options: u16,
    tried: u16,
    /// The options from the best on, in four bits each.
    ranking: u64,
    is_tested: bool,
}

pub(crate) struct DepthFirst {
    window: Window,
    /// No route beyond the window weighs less, once the search is over.
    pub beyond: u64,
    frames: Vec<Frame>,
    /// The cells of the path, and for loops the earlier roots.
    is_taken: Vec<bool>,
    /// The roots that are still to come, the next last, and those that are done.
    roots: Vec<u32>,
    done: Vec<u32>,
    /// The moves since the last route.
    idle: u64,
    /// Whether the linear tests run from the first move on, as they do not on mazes that brute force can check.
    #[cfg(test)]
    pub is_wary: bool,
    outlook: Outlook,
    _memory: Lease,
}

/// What every step of the search looks at.
#[derive(Clone, Copy)]
struct Context<'a> {
    instance: &'a Instance,
    tours: &'a Tours,
    steps: Window,
}

impl<'a> Context<'a> {
    fn of(presolved: &'a Presolved, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { instance: &presolved.instance, tours: presolved.tours(budget)?, steps: presolved.steps })
    }
}

/// The engine. It is complete, and the last resort when nothing else fits in memory.
#[derive(Default)]
pub(crate) struct Backtracking(Option<DepthFirst>);

impl Engine for Backtracking {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let (presolved, instance, budget) = (turn.presolved, turn.instance(), turn.budget);
        let is_needed = turn.is_starved || instance.has_conditions() || turn.ledger.lightest().is_none();
        let mut effort = match turn.aim {
            Aim::Every => return Err(Halt::GaveUp),
            _ if is_needed || turn.aim == Aim::Lightest || !instance.weights.lie_on_cells() => turn.effort / 4,
            Aim::Exactly(_) if turn.round > 2 => turn.effort / 16,
            _ if turn.effort >= budget.free_memory() => turn.effort / 16,
            _ => return Err(Halt::GaveUp),
        };
        let least = presolved.tours(budget)?.least;
        let no_room = Conflict::NoRoom { least: least as u32, most: presolved.steps.most as u32 };
        let is_plain = least < FAR && instance.weights.are_steps() && instance.most_steps.is_none();
        turn.ledger.refute(Window::below(least), if is_plain { Proof::Conflict(no_room) } else { Proof::NoRoute });
        while !turn.is_settled() {
            // Steps are few enough to try one after the other, which raises the bound as it goes.
            let is_deepening =
                turn.aim == Aim::Lightest && instance.weights.are_steps() && turn.ledger.lightest().is_some();
            let window = if is_deepening { Window::only(turn.wanted().least) } else { turn.wanted() };
            let search = match &mut self.0 {
                Some(search) => search,
                none => none.insert(DepthFirst::new(presolved, window, budget)?),
            };
            if window.within(search.window) == window {
                search.window = window;
            } else {
                search.restart(presolved, window, budget)?;
            }
            match search.next(presolved, &mut effort, budget)? {
                Some(route) => turn.offer(route),
                None => {
                    let is_lowest = window.least == turn.ledger.possible().least && is_deepening;
                    // The routes that it gave before its window narrowed are not among those beyond.
                    let below_next = (search.beyond.max(window.most + 1) - 1).min(turn.wanted().most);
                    let most = if is_lowest { below_next } else { window.most };
                    let bound = window.least.saturating_sub(turn.ledger.stride);
                    turn.ledger.refute(Window { most, ..window }, Proof::Searched { bound });
                }
            }
        }
        Ok(())
    }
}

impl DepthFirst {
    pub fn new(presolved: &Presolved, window: Window, budget: &Budget) -> Result<Self, Stop> {
        let cells = presolved.instance.cells() as usize;
        let mut search = Self {
            _memory: budget.reserve((size_of::<Frame>() as u64 + 9) * cells as u64)?,
            window,
            beyond: FAR,
            frames: Vec::new(),
            is_taken: vec![false; cells],
            roots: Vec::new(),
            done: Vec::new(),
            idle: 0,
            #[cfg(test)]
            is_wary: false,
            outlook: Outlook::new(cells, budget)?,
        };
        search.restart(presolved, window, budget).map(|()| search)
    }

    /// Begins again, with the routes in this window.
    pub fn restart(&mut self, presolved: &Presolved, window: Window, budget: &Budget) -> Result<(), Stop> {
        let taken = self.frames.drain(..).map(|frame| frame.cell).chain(self.done.drain(..));
        taken.for_each(|cell| self.is_taken[cell as usize] = false);
        self.roots = presolved.tours(budget)?.firsts(&presolved.instance).rev().collect();
        (self.window, self.beyond, self.idle) = (window, FAR, 0);
        Ok(())
    }

    /// The next route, if there is one. It takes what it spends from `effort`, and after giving up it can go on.
    pub fn next(&mut self, presolved: &Presolved, effort: &mut u64, budget: &Budget) -> Result<Option<Vec<u32>>, Halt> {
        let (context, mut unchecked) = (Context::of(presolved, budget)?, 0);
        loop {
            let (depth, mut spent) = (self.frames.len() as u64, TICKS_PER_MOVE);
            #[cfg(test)]
            if self.is_wary {
                self.idle = u64::from(NONE);
            }
            let is_idle = self.idle > 2 * depth + 32 && (depth > 1 || !context.instance.is_loop);
            match self.frames.last_mut() {
                None if self.roots.is_empty() => return Ok(None),
                None => self.enter_root(context),
                Some(Frame { options: 0, .. }) => self.retreat(context.instance),
                Some(frame) if is_idle && frame.options.count_ones() > 1 && !frame.is_tested => {
                    frame.is_tested = true;
                    if !self.may_finish(context, budget)? {
                        self.retreat(context.instance);
                    }
                    spent += self.outlook.ticks();
                }
                Some(frame) => {
                    let ranked = (0..=STOP).map(|rank| (frame.ranking >> (4 * rank) & 15) as usize);
                    let side = ranked.into_iter().find(|side| frame.options >> side & 1 == 1).expect("it is ranked");
                    if let Some(route) = self.advance(context, side).filter(|route| !self.is_repeated(context, route)) {
                        return Ok(Some(route));
                    }
                }
            }
            (*effort, unchecked) = (effort.saturating_sub(spent), unchecked + spent);
            if unchecked > 1 << 18 {
                unchecked = 0;
                budget.check()?;
            }
            if *effort == 0 {
                return Err(Halt::GaveUp);
            }
        }
    }

    /// [`next`](Self::next) by asking `formula`, which must be for the same window, about each frame from the top down.
    /// It declines loops with one-way links, whose direction the formula chooses by itself.
    pub fn next_by(
        &mut self,
        formula: &mut Formula,
        presolved: &Presolved,
        mut effort: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<u32>>, Halt> {
        let Context { instance, tours, .. } = Context::of(presolved, budget)?;
        if instance.is_loop && instance.is_directed() {
            return Err(Halt::GaveUp);
        }
        let has_roots = tours.anchors[0] == NONE;
        self.beyond = self.beyond.min(self.window.most + 1);
        loop {
            let as_root = |cell| if instance.is_loop { formula.cell(cell) } else { formula.end(cell, 0) };
            let mut assumed: Vec<_> = self.done.iter().filter(|_| has_roots).map(|&root| !as_root(root)).collect();
            assumed.extend(self.frames.first().filter(|_| has_roots).map(|root| as_root(root.cell)));
            for (index, frame) in self.frames.iter().enumerate() {
                let taken = self.frames.get(index + 1).map_or(NONE, |next| next.cell);
                assumed.extend((0..=STOP).filter(|side| frame.tried >> side & 1 == 1).filter_map(|side| match side {
                    STOP => (instance.goal == NONE).then(|| !formula.end(frame.cell, 1)),
                    _ if instance.beyond(frame.cell, side) == taken => Some(formula.link(frame.cell, taken)),
                    _ => Some(!formula.link(frame.cell, instance.beyond(frame.cell, side))),
                }));
            }
            let has_options = self.frames.last().map_or(!self.roots.is_empty(), |frame| frame.options != 0);
            if has_options && let Some(route) = formula.solve(instance, &assumed, &mut effort, budget)? {
                return Ok(Some(self.follow(presolved, route, budget)?));
            } else if self.frames.is_empty() {
                return Ok(None);
            }
            self.retreat(instance);
        }
    }

    /// Completes the path along a route in the window that extends it, and has not been given.
    pub fn follow(&mut self, presolved: &Presolved, mut route: Vec<u32>, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let (context, instance) = (Context::of(presolved, budget)?, &presolved.instance);
        if instance.is_loop {
            let root = self.frames.first().map_or(context.tours.anchors[0], |frame| frame.cell);
            let turn = route.iter().position(|&cell| cell == root).unwrap_or(0);
            route.rotate_left(turn);
            if self.frames.get(1).is_some_and(|second| second.cell != route[1]) {
                route[1..].reverse();
            }
        }
        if self.frames.is_empty() {
            let index = self.roots.iter().rposition(|&root| root == route[0]).expect("its root is still to come");
            self.roots[index..].rotate_left(1);
            self.enter_root(context);
        }
        let sides = instance.links_of(&route).map(|(_, side)| side).chain([STOP]).skip(self.frames.len() - 1);
        for side in sides {
            assert!(self.frames[self.frames.len() - 1].options >> side & 1 == 1, "bug in mazewalk: a route was pruned");
            if let Some(route) = self.advance(context, side) {
                return Ok(route);
            }
        }
        unreachable!("the route is in the window")
    }

    fn enter_root(&mut self, context: Context) {
        let root = self.roots.pop().expect("a root is left");
        match context.tours.beginning(context.instance, root) {
            Some(prefix) => self.enter(context, root, prefix),
            None => self.done.push(root),
        }
    }

    /// Takes an option, and returns the route if that completes it.
    fn advance(&mut self, context: Context, side: usize) -> Option<Vec<u32>> {
        let (root, frame) = (self.frames[0].cell, self.frames.last_mut()?);
        (frame.options, frame.tried, self.idle) =
            (frame.options & !(1 << side), frame.tried | 1 << side, self.idle + 1);
        let (next, prefix) =
            (if side == STOP { root } else { context.instance.beyond(frame.cell, side) }, frame.prefix);
        if next != root {
            self.enter(context, next, context.tours.entering(context.instance, prefix, side, next)?);
            return None;
        }
        // The window may have narrowed since the option was ranked.
        let weight = prefix.weight + if side == STOP { 0 } else { context.instance.weights.entering(root, side) };
        self.beyond = self.beyond.min(if weight > self.window.most { weight } else { FAR });
        self.window.contains(weight).then(|| {
            self.idle = 0;
            self.frames.iter().map(|frame| frame.cell).collect()
        })
    }

    /// Among one-way links, a loop that can be walked both ways has been given if its other way was begun earlier.
    fn is_repeated(&self, Context { instance, .. }: Context, route: &[u32]) -> bool {
        let is_two_way = |(cell, side): (u32, usize)| instance.may_leave(instance.beyond(cell, side), side ^ 1);
        (instance.is_loop && instance.weights.lie_on_cells())
            && self.frames[0].tried >> instance.side_to(route[0], route[route.len() - 1]) & 1 == 1
            && instance.links_of(route).all(is_two_way)
    }

    fn retreat(&mut self, instance: &Instance) {
        let Some(frame) = self.frames.pop() else { return };
        self.is_taken[frame.cell as usize] = self.frames.is_empty() && instance.is_loop;
        self.done.extend(self.frames.is_empty().then_some(frame.cell));
    }

    fn path<'a>(frames: &[Frame], is_taken: &'a [bool], instance: &'a Instance) -> Path<'a> {
        let (root, head) = (&frames[0], &frames[frames.len() - 1]);
        let is_reversible = !instance.is_directed() && instance.weights.lie_on_cells();
        let root = if instance.is_loop { (root.cell, if is_reversible { root.tried } else { 0 }) } else { (NONE, 0) };
        Path { instance, is_taken, root, head: (head.cell, head.tried) }
    }

    /// Pushes a frame, with the options that no test in constant time rules out.
    fn enter(&mut self, context: Context, cell: u32, prefix: Prefix) {
        let Context { instance, tours, steps } = context;
        self.is_taken[cell as usize] = true;
        self.frames.push(Frame { cell, prefix, options: 0, tried: 0, ranking: 0, is_tested: false });
        let (path, depth) = (Self::path(&self.frames, &self.is_taken, instance), self.frames.len());
        let (mut ranked, mut count, mut forced) = ([(0, 0, 0); STOP + 1], 0, 0u16);
        let mut offer = |total: u64, exits: usize, side: usize| {
            if total <= self.window.most {
                // While steps are to be spent, the cells that are about to be cut off go first, as by Warnsdorff's rule.
                (ranked[count], count) = ((total.max(self.window.least), exits, side), count + 1);
            } else {
                self.beyond = self.beyond.min(total);
            }
        };
        let finished = |more: u32, weight: u64| {
            let is_route = prefix.required_left == 0 && steps.contains((prefix.steps + more).into());
            Some(prefix.weight + weight).filter(|&weight| is_route && weight >= self.window.least).unwrap_or(FAR)
        };
        if !instance.is_loop && instance.may_be_end(cell, 1) {
            offer(finished(0, 0), 0, STOP);
        }
        for (side, next) in instance.moves(cell, false).filter(|&(side, next)| path.is_open(cell, side, next)) {
            if next == path.root.0 {
                offer(if depth > 2 { finished(1, instance.weights.entering(next, side)) } else { FAR }, 0, side);
            } else if cell != instance.goal {
                let onward =
                    instance.sides(next).filter(|&(side, other)| other != cell && path.is_open(next, side, other));
                let exits = onward.count() + usize::from(!instance.is_loop && instance.may_be_end(next, 1));
                // A required cell with one other way out would be a dead end if the route went by.
                forced |= u16::from(exits < 2 && cell != path.root.0 && instance.is_required(next)) << side;
                let prefix = tours.entering(instance, prefix, side, next).filter(|_| exits > 0);
                offer(prefix.map_or(FAR, |prefix| tours.total(instance, next, prefix)), exits, side);
            }
        }
        ranked[..count].sort_unstable();
        let frame = &mut self.frames[depth - 1];
        for &(.., side) in ranked[..count].iter().rev().filter(|&&(.., side)| forced == 0 || forced == 1 << side) {
            (frame.options, frame.ranking) = (frame.options | 1 << side, frame.ranking << 4 | side as u64);
        }
    }

    fn may_finish(&mut self, Context { instance, tours, steps }: Context, budget: &Budget) -> Result<bool, Stop> {
        let (path, prefix) =
            (Self::path(&self.frames, &self.is_taken, instance), self.frames[self.frames.len() - 1].prefix);
        let are_steps = instance.weights.are_steps();
        let wanted = if are_steps { steps.within(self.window) } else { steps };
        let (may_finish, beyond) = self.outlook.judge(path, tours, prefix, wanted, budget)?;
        self.beyond = self.beyond.min(if are_steps { beyond } else { FAR });
        let is_rich = instance.weights.measure != Measure::Reward
            || prefix.weight + self.outlook.cells().map(|cell| instance.weights.entering(cell, 0)).sum::<u64>()
                >= self.window.least;
        Ok(may_finish && is_rich)
    }
}
