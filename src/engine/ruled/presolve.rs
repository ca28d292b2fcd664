//! What linear time can tell about an instance: contradictions, the cells that routes can use, and bounds on the steps.

use super::block::BlockFinder;
use crate::budget::{Budget, Lease};
use crate::graph::{Instance, NONE, Terminals};
use crate::model::{Conflict, Proof, Stop};

/// From `least` to `most` steps, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub least: u32,
    pub most: u32,
}

impl Window {
    pub fn only(steps: u32) -> Self {
        Self { least: steps, most: steps }
    }

    pub fn contains(self, steps: u32) -> bool {
        (self.least..=self.most).contains(&steps)
    }
}

/// An instance that no cheap argument refutes. The engines give a route as its cells in order, a loop from its root
/// and without the root again at the end.
pub(crate) struct Presolved {
    pub instance: Instance,
    /// For each node, false if no route has it.
    pub usable: Vec<bool>,
    /// The fixed ends. Loops have a start, their *root*, if they all share a cell.
    pub start: Option<u32>,
    pub goal: Option<u32>,
    /// The ordered cells, each once, and for each node its index there or [`NONE`].
    pub order: Vec<u32>,
    pub turn_of: Vec<u32>,
    /// The timed cells with their steps, earliest first, and for each node its steps or [`NONE`].
    pub timed: Vec<(u32, u32)>,
    pub step_of: Vec<u32>,
    pub required_cells: u32,
    /// It holds the steps of every route.
    pub window: Window,
    /// The parity of the steps, if all routes share it.
    pub parity: Option<u32>,
    _memory: Lease,
}

type Refutable<T = ()> = Result<T, Conflict>;

impl Presolved {
    /// The presolved instance, or why it has no route.
    pub fn of(instance: Instance, budget: &Budget) -> Result<Result<Self, Proof>, Stop> {
        let (nodes, cells) = (instance.nodes(), instance.cells.cells() as u32);
        let memory = budget.reserve(9 * nodes as u64)?;
        let is_required = |&cell: &u32| instance.required[cell as usize];
        let fixed_end = |terminal| match *instance.edges_at(terminal) {
            [edge, _closing] => Some(instance.across(edge, terminal)),
            _ => None,
        };
        let (start, goal) = match instance.terminals {
            Some(Terminals { source, sink, .. }) => (fixed_end(source), fixed_end(sink)),
            None => (std::iter::once(instance.cells.start).chain(0..cells).find(is_required), None),
        };
        let mut presolved = Self {
            usable: vec![false; nodes],
            start,
            goal,
            order: Vec::new(),
            turn_of: vec![NONE; nodes],
            timed: Vec::new(),
            step_of: vec![NONE; nodes],
            required_cells: (0..cells).filter(is_required).count() as u32,
            window: Window { least: 0, most: cells },
            parity: None,
            instance,
            _memory: memory,
        };
        let outcome = match presolved.index_order().and_then(|()| presolved.index_times()) {
            Ok(()) => presolved.find_usable(budget)?,
            conflict => conflict,
        };
        let outcome = outcome.and_then(|()| presolved.count_dead_ends()).and_then(|()| presolved.count_colours());
        Ok(outcome.map(|()| presolved).map_err(Proof::Conflict))
    }

    pub fn cells(&self) -> u32 {
        self.instance.cells.cells() as u32
    }

    pub fn is_loop(&self) -> bool {
        self.instance.terminals.is_none()
    }

    #[inline]
    pub fn is_required(&self, node: u32) -> bool {
        self.instance.required[node as usize]
    }

    pub fn has_order_conditions(&self) -> bool {
        self.order.len() > 1 || !self.timed.is_empty()
    }

    /// The nodes of a route, from the sink if there are terminals.
    pub fn cycle_of(&self, route: &[u32]) -> Vec<u32> {
        let ends = self.instance.terminals.map(|terminals| [terminals.sink, terminals.source]);
        ends.into_iter().flatten().chain(route.iter().copied()).collect()
    }

    /// The usable cells next to a cell.
    #[inline]
    pub fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + '_ {
        self.instance.cells.sides(cell).map(|(_, next)| next).filter(|&next| self.usable[next as usize])
    }

    pub fn usable_cells(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.cells()).filter(|&cell| self.usable[cell as usize])
    }

    /// The steps between two cells if there were no walls.
    #[inline]
    pub fn manhattan(&self, a: u32, b: u32) -> u32 {
        let [a, b] = [a, b].map(|cell| self.instance.cells.places[cell as usize]);
        a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])
    }

    pub fn steps_of(&self, route: &[u32]) -> u32 {
        route.len() as u32 - u32::from(!self.is_loop())
    }

    /// The least number from `steps` on that has the routes' parity.
    #[inline]
    pub fn rounded_up(&self, steps: u32) -> u32 {
        steps.saturating_add(self.parity.map_or(0, |parity| (steps ^ parity) & 1))
    }

    /// The distance between the lengths that routes may have.
    pub fn stride(&self) -> u32 {
        if self.parity.is_some() { 2 } else { 1 }
    }

    fn index_order(&mut self) -> Refutable {
        self.order.clone_from(&self.instance.order);
        self.order.dedup();
        for (turn, &cell) in (0..).zip(&self.order) {
            let at = self.instance.position(cell);
            if std::mem::replace(&mut self.turn_of[cell as usize], turn) != NONE {
                return Err(Conflict::TwoTurns { cell: at });
            }
            if Some(cell) == self.start && turn > 0 || Some(cell) == self.goal && turn as usize + 1 < self.order.len() {
                return Err(Conflict::EndOutOfTurn { cell: at });
            }
        }
        Ok(())
    }

    fn index_times(&mut self) -> Refutable {
        let instance = &self.instance;
        let mut timed = instance.timed.clone();
        timed.extend(self.start.filter(|_| !timed.is_empty()).map(|start| (start, 0)));
        timed.sort_unstable_by_key(|&(cell, steps)| (steps, cell));
        timed.dedup();
        for (cell, steps) in timed {
            let at = instance.position(cell);
            if steps >= self.cells().into() {
                return Err(Conflict::LateStep { cell: at, steps, cells: self.cells() });
            }
            let (steps, other) = (steps as u32, self.step_of[cell as usize]);
            if other != NONE {
                return Err(Conflict::TwoSteps { cell: at, steps: [other, steps] });
            }
            if let Some(&(earlier, then)) = self.timed.last() {
                let (cells, distance) = ([instance.position(earlier), at], self.manhattan(earlier, cell));
                if distance > steps - then || (distance + steps - then) % 2 == 1 {
                    return Err(Conflict::Gap { cells, steps: steps - then, distance });
                }
            }
            self.step_of[cell as usize] = steps;
            self.timed.push((cell, steps));
        }
        Ok(())
    }

    fn find_usable(&mut self, budget: &Budget) -> Result<Refutable, Stop> {
        let (instance, cells) = (&self.instance, self.cells());
        let (root, edges) = match (&instance.terminals, self.start) {
            (Some(terminals), _) => (terminals.sink, std::slice::from_ref(&terminals.closing_edge)),
            (None, Some(root)) => (root, instance.edges_at(root)),
            (None, None) => return self.peel(budget),
        };
        let required = || (0..cells).filter(|&cell| instance.required[cell as usize]);
        let (mut block, mut outside) = (BlockFinder::new(instance, budget)?, None);
        for &edge in edges {
            let first = instance.across(edge, root);
            let has_cycle = block.find(instance, [root, first], |other, _| other != edge, budget)?;
            match required().find(|&cell| !block.contains(cell)) {
                None if has_cycle => block.nodes().for_each(|node| self.usable[node as usize] = true),
                left_out if has_cycle => outside = left_out,
                _ => {}
            }
        }

        // Terminals join cells that walls part, so it takes a flood of its own to see that.
        let Some(anchor) = self.start.or(self.goal).or_else(|| required().next()) else { return Ok(Ok(())) };
        let _scratch = budget.reserve(8 * u64::from(cells))?;
        let distances = distances(instance, anchor, |_| true, budget)?;
        if let Some(cell) = self.goal.into_iter().chain(required()).find(|&cell| distances[cell as usize] == NONE) {
            return Ok(Err(Conflict::CutOff { cells: [cell, anchor].map(|cell| instance.position(cell)) }));
        }
        (0..cells as usize).for_each(|cell| self.usable[cell] &= distances[cell] != NONE);
        Ok(match outside {
            _ if self.usable[root as usize] => Ok(()),
            Some(cell) if self.goal == Some(anchor) && self.start.is_some() => {
                Err(Conflict::NoSteps { cell: instance.position(cell) })
            }
            Some(cell) => Err(Conflict::DeadEnd { cell: instance.position(cell) }),
            None => Err(Conflict::NoLoop { cell: Some(instance.position(anchor)) }),
        })
    }

    /// For loops that may lie anywhere: takes away cells with one neighbour until there are none.
    fn peel(&mut self, budget: &Budget) -> Result<Refutable, Stop> {
        self.usable.fill(true);
        for first in 0..self.cells() {
            budget.check_at(first as usize)?;
            let mut next = Some(first);
            while let Some(cell) = next.filter(|&cell| self.usable[cell as usize] && self.neighbours(cell).count() < 2)
            {
                self.usable[cell as usize] = false;
                next = self.neighbours(cell).next();
            }
        }
        Ok(self.usable.contains(&true).then_some(()).ok_or(Conflict::NoLoop { cell: None }))
    }

    /// A required cell with one neighbour must be an end.
    fn count_dead_ends(&self) -> Refutable {
        let free_ends =
            if self.is_loop() { 0 } else { usize::from(self.start.is_none()) + usize::from(self.goal.is_none()) };
        let is_inner = |cell: u32| self.is_required(cell) && Some(cell) != self.start && Some(cell) != self.goal;
        let mut dead_ends = self.usable_cells().filter(|&cell| is_inner(cell) && self.neighbours(cell).count() < 2);
        match dead_ends.nth(free_ends) {
            Some(cell) => Err(Conflict::DeadEnds { cell: self.instance.position(cell), free_ends }),
            None => Ok(()),
        }
    }

    /// A route alternates between the colours of a chessboard. So the colour of its start and the parity of its steps
    /// say how many cells of each colour it has, which is at least the required and at most the usable ones.
    fn count_colours(&mut self) -> Refutable {
        let colour = |cell| self.instance.cells.colour(cell) as u32;
        let (mut usable, mut required) = ([0u32; 2], [0u32; 2]);
        for cell in self.usable_cells() {
            usable[colour(cell) as usize] += 1;
            required[colour(cell) as usize] += u32::from(self.is_required(cell));
        }
        if let Some(&(cell, steps)) = self.timed.last().filter(|&&(_, steps)| steps >= usable[0] + usable[1]) {
            let (cell, cells) = (self.instance.position(cell), usable[0] + usable[1]);
            return Err(Conflict::LateStep { cell, steps: steps.into(), cells });
        }
        let first_colour =
            self.start.map(colour).or(self.timed.first().map(|&(cell, steps)| (colour(cell) + steps) % 2));
        let mut windows = Vec::new();
        for (first, parity) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let fits = match self.goal {
                _ if self.is_loop() => parity == 0,
                Some(goal) => colour(goal) == (first + parity) % 2,
                None => true,
            };
            // A path of an even number of steps has one more cell of its first colour than there are pairs.
            let extra = u32::from(parity == 0 && !self.is_loop());
            let pairs = |cells: [u32; 2]| {
                [i64::from(cells[first as usize]) - i64::from(extra), cells[1 - first as usize].into()]
            };
            let steps = |pairs: i64| 2 * pairs - i64::from(parity);
            let last_timed = self.timed.last().map_or(0, |&(_, steps)| steps + (steps + parity) % 2);
            let shortest = if self.is_loop() { 4 } else { last_timed.max(parity) };
            let least = steps(pairs(required)[0].max(pairs(required)[1])).max(shortest.into());
            let most = steps(pairs(usable)[0].min(pairs(usable)[1]));
            if fits && first_colour.is_none_or(|known| known == first) && least <= most {
                windows.push(Window { least: least as u32, most: most as u32 });
            }
        }
        let hull = |a: Window, b: Window| Window { least: a.least.min(b.least), most: a.most.max(b.most) };
        self.window = windows.iter().copied().reduce(hull).ok_or(match required == usable {
            true => Conflict::Colours { cells: usable, is_loop: self.is_loop() },
            false => Conflict::ColourRunsOut,
        })?;
        self.parity = Some(self.window.least % 2).filter(|&parity| windows.iter().all(|w| w.least % 2 == parity));
        Ok(())
    }
}

/// The fewest steps from a cell to each other over those that `is_open`, or [`NONE`].
pub(super) fn distances(
    instance: &Instance,
    from: u32,
    is_open: impl Fn(u32) -> bool,
    budget: &Budget,
) -> Result<Vec<u32>, Stop> {
    let (mut distances, mut queue, mut done) = (vec![NONE; instance.cells.cells()], vec![from], 0);
    distances[from as usize] = 0;
    while let Some(&cell) = queue.get(done) {
        budget.check_at(done)?;
        done += 1;
        for (_, next) in instance.cells.sides(cell) {
            if distances[next as usize] == NONE && is_open(next) {
                distances[next as usize] = distances[cell as usize] + 1;
                queue.push(next);
            }
        }
    }
    Ok(distances)
}
