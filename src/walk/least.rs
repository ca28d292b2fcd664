//! The shortest and the cheapest walk.

use super::bridges::Bridges;
use super::estimate::Estimator;
use super::field::Field;
use super::obstacle::obstacle;
use super::places::Places;
use super::search::{Criteria, Dijkstra, Label};
use super::space::Space;
use super::task::{Measure, Task};
use super::tour::Tour;
use super::{jump, mowing, sweep};
use crate::budget::{Budget, if_affordable};
use crate::model::{Answer, Best, Maze, Proof, Stop};

/// With up to this many required cells, the search needs no first walk, and even `solve` gets the shortest.
const FEW_CELLS: usize = 8;

/// The chains that one round of a tour tries: so many for each stop, within these limits.
const CHAINS_A_STOP: usize = 100;
const MOST_CHAINS: usize = 40_000;

/// A search that must remember more cells than places can hold succeeds soon or never. It gets this much memory.
const HOPEFUL_BYTES: u64 = 1 << 28;

/// Costs that differ by less than this share may differ by rounding alone.
const ROUNDING: f64 = 1e-12;

/// A walk of least steps or cost.
pub(crate) fn least(maze: &Maze, measure: Measure, budget: &Budget) -> Best<f64> {
    settle(maze, measure, false, budget)
}

/// A walk that is not needlessly long.
pub(crate) fn any(maze: &Maze, budget: &Budget) -> Answer {
    settle(maze, Measure::Steps, true, budget).into_answer()
}

fn settle(maze: &Maze, measure: Measure, takes_any: bool, budget: &Budget) -> Best<f64> {
    let mut task = match Task::new(maze, measure, budget) {
        Ok(task) => task,
        Err(stop) => return Best::new(Answer::Unknown(stop), None, 0.0),
    };
    if maze.rules().is_loop() && maze.rules().has_free_start() && task.locks.is_empty() {
        // A loop can begin on any of its cells.
        task.origin = Some(task.required.first().copied().unwrap_or(task.cell(maze.start())));
    }
    let most_steps = maze.rules().most_steps().unwrap_or(u64::MAX);
    let mut known = Known::default();
    if takes_any && (task.required.len() > FEW_CELLS || task.locks.len() > 2 * FEW_CELLS) {
        known.enough = most_steps as f64;
    }
    if task.is_unweighted() {
        known.ceiling = most_steps as f64;
    }
    let fits = |known: &Known| known.walk.as_ref().is_some_and(|cells| cells.len() as u64 - 1 <= most_steps);
    let outcome = known.solve(&task).and_then(|proof| match proof {
        Some(proof) => Ok(Some(proof)),
        None if fits(&known) => Ok(None),
        None if task.is_unweighted() && known.is_proven() => Ok(Some(Proof::TooShort { shortest: known.cost as u64 })),
        None if task.is_unweighted() => Ok(Some(Proof::NeedsSteps { least: known.bound as u64, most: most_steps })),
        // The cheapest walk is too long. Any that is short enough is the first to beat.
        None => match any(maze, budget) {
            Answer::Yes(route) => {
                (known.cost, known.walk) = (route.cost(), Some(route.positions().map(|at| task.cell(at)).collect()));
                known.search(&task, Some(most_steps), u64::MAX).map(|()| None)
            }
            Answer::No(reason) => Ok(Some(reason.proof())),
            Answer::Unknown(stop) => Err(stop),
        },
    });
    let route = known.walk.as_ref().filter(|_| fits(&known)).map(|cells| task.certified(cells, None));
    match (outcome, route) {
        (Ok(Some(proof)), _) => Best::new(Answer::No(proof.into()), None, 0.0),
        (Ok(None), route) => {
            let route = route.expect("a walk fits");
            let cost = if measure == Measure::Steps { route.steps() as f64 } else { route.cost() };
            assert!(cost >= known.bound * (1.0 - 1e-6), "bug in mazewalk: a walk beats the bound {}", known.bound);
            Best::new(Answer::Yes(route), None, cost)
        }
        (Err(stop), route) => Best::new(Answer::Unknown(stop), route, known.bound),
    }
}

/// The best walk so far, and a cost that none is below. The limit on steps is left aside.
struct Known {
    walk: Option<Vec<u32>>,
    cost: f64,
    bound: f64,
    /// The work ends with a walk that costs no more than this, or a bound above the ceiling.
    enough: f64,
    ceiling: f64,
}

impl Default for Known {
    fn default() -> Self {
        Self { walk: None, cost: f64::INFINITY, bound: 0.0, enough: 0.0, ceiling: f64::INFINITY }
    }
}

impl Known {
    fn is_proven(&self) -> bool {
        self.cost * (1.0 - ROUNDING) <= self.bound
    }

    fn is_done(&self) -> bool {
        self.is_proven() || self.cost <= self.enough || self.bound > self.ceiling
    }

    fn offer(&mut self, cells: Vec<u32>, cost: f64) {
        if cost < self.cost {
            (self.walk, self.cost) = (Some(cells), cost);
        }
    }

    /// Works until it is done, or has a proof that there is no walk.
    fn solve(&mut self, task: &Task) -> Result<Option<Proof>, Stop> {
        if task.is_memoryless() {
            let Some(cells) = direct_way(task)? else { return Ok(Some(Proof::NoWay { cell: None })) };
            self.bound = cost_of_walk(task, &cells);
            self.offer(cells, self.bound);
            return Ok(None);
        }
        if let Some(proof) = obstacle(task)? {
            return Ok(Some(proof));
        }
        let mut field = task.has_legs().then(|| Field::new(task.maze, task.measure, task.budget)).transpose()?;
        let has_many = task.required.len() > FEW_CELLS;
        let is_tour = has_many && task.maze.has_symmetric_moves() && task.locks.is_empty() && task.ordered.is_empty();
        if let Some(field) = field.as_mut().filter(|_| is_tour) {
            if_affordable(self.tour(task, field))?;
        }
        if self.is_done() {
            return Ok(None);
        }
        let places = field.as_mut().map(|field| Places::of(task, field)).transpose()?.flatten();
        let wants_first_walk = self.walk.is_none() && (has_many || self.enough > 0.0);
        if let Some((places, field)) = places.as_ref().zip(field.as_mut()) {
            if wants_first_walk && let Some((stops, cost)) = first_walk(Space::new(task, Some(places)))? {
                self.offer(places.walk(&stops, task, field)?, cost);
            }
            self.search_places(task, places, field)?;
        } else {
            drop(field);
            if wants_first_walk && let Some((cells, cost)) = first_walk(Space::new(task, None))? {
                self.offer(cells, cost);
            }
            let is_hopeless = task.has_legs() && has_many && self.walk.is_some();
            self.search(task, None, if is_hopeless { HOPEFUL_BYTES } else { u64::MAX })?;
        }
        Ok((self.walk.is_none() && self.bound.is_infinite()).then_some(Proof::NoRoute))
    }

    /// Shortens a tour for as long as that pays.
    fn tour(&mut self, task: &Task, field: &mut Field) -> Result<(), Stop> {
        let costs = || task.required.iter().map(|&cell| field.cost_of(cell));
        // Each required cell is paid for, but for the start.
        self.bound = costs().sum::<f64>() - costs().fold(0.0, f64::max);
        let mut last = None;
        if task.maze.rules().has_all_cells() {
            let least_cost = costs().fold(f64::INFINITY, f64::min);
            field.start([task.required[0]]).and_then(|()| field.exhaust())?;
            if task.required.iter().any(|&cell| field.distance(cell).is_infinite()) {
                self.bound = f64::INFINITY;
                return Ok(());
            }
            let (steps, goal) = mowing::least_steps(task, &field.exits)?;
            (self.bound, last) = (self.bound.max(steps as f64 * least_cost), Some(goal));
        }
        let Some(mut tour) = Tour::new(task, field, last)? else { return Ok(()) };
        let (mut shortest, mut last_gain) = (f64::INFINITY, 0);
        for round in 0_u64.. {
            if tour.length < shortest - ROUNDING * tour.length.abs() {
                (shortest, last_gain) = (tour.length, round);
                let cells = tour.walk(field)?;
                let cost = cost_of_walk(task, &cells);
                self.offer(cells, cost);
            }
            if self.is_proven() || self.is_done() && round > 0 || round > 2 * last_gain + 1 {
                break;
            }
            tour.improve((CHAINS_A_STOP * task.required.len()).min(MOST_CHAINS))?;
        }
        Ok(())
    }

    /// A* over the places. A bag's bound is dear, so a label waits under that of the bag before until its turn comes.
    fn search_places(&mut self, task: &Task, places: &Places, field: &mut Field) -> Result<(), Stop> {
        let mut estimator = Estimator::new(task, places, |cell| field.cost_of(cell))?;
        let (bridges, criteria) = (Bridges::of(task, places, field)?, Criteria { cost: true, steps: false });
        let mut search = Dijkstra::new(Space::new(task, Some(places)), criteria, |_, label| Some((label.cost, 0.0)))?;
        let limit = self.cost * (1.0 - ROUNDING);
        while !self.is_done() {
            let Some((number, least)) = search.next() else {
                self.bound = self.cost;
                break;
            };
            self.bound = self.bound.max(least);
            let Label { state, cost, .. } = search.label(number);
            if search.space.is_final(state) {
                self.offer(places.walk(&search.nodes(number), task, field)?, cost);
                break;
            }
            let rest = bridges.as_ref().map_or(0.0, |bridges| bridges.rest(search.space.bag(state), state.node));
            if cost + rest > least * (1.0 + ROUNDING) {
                if cost + rest < limit {
                    search.defer(number, (cost + rest, rest as f32));
                }
                continue;
            }
            estimator.prepare(
                &search.space,
                state,
                search.parent(number).map(|label| label.state.bag),
                limit - cost,
            )?;
            let rank = |label: &Label| {
                let rest =
                    if label.state.node == places.end() { 0.0 } else { estimator.rest(state.bag, label.state.node) };
                (label.cost + rest < limit).then_some(((label.cost + rest).max(least), rest as f32))
            };
            match rank(&search.label(number)) {
                Some(own) if own.0 > least => search.defer(number, own),
                Some(_) => search.expand(number, |_, label| rank(label))?,
                None => {}
            }
        }
        Ok(())
    }

    /// Dijkstra's search over the cells.
    fn search(&mut self, task: &Task, most_steps: Option<u64>, most_bytes: u64) -> Result<(), Stop> {
        let limit = self.cost * (1.0 - ROUNDING);
        let rank = |_: &Space, label: &Label| {
            let fits = label.cost < limit && most_steps.is_none_or(|most| u64::from(label.steps) <= most);
            fits.then_some((label.cost, label.state.broken as f32))
        };
        let mut search =
            Dijkstra::new(Space::new(task, None), Criteria { cost: true, steps: most_steps.is_some() }, rank)?;
        while !self.is_done() {
            let Some((number, cost)) = search.next() else {
                self.bound = self.cost;
                break;
            };
            self.bound = self.bound.max(cost);
            if search.space.is_final(search.label(number).state) {
                self.offer(search.nodes(number), cost);
                break;
            }
            search.expand(number, rank)?;
            if search.bytes() > most_bytes {
                return Err(Stop::needing(u64::MAX));
            }
        }
        Ok(())
    }
}

/// The cells of a least walk where only the cell matters, if there is any.
fn direct_way(task: &Task) -> Result<Option<Vec<u32>>, Stop> {
    if task.measure == Measure::Cost && jump::applies(task.maze) {
        return Ok(jump::cheapest(task.maze, task.budget)?.map(|way| way.into_iter().map(|at| task.cell(at)).collect()));
    }
    if let Some(goal) = task.only_goal()
        && let Some(least) = sweep::least_costs(task, Some(goal))?
    {
        return Ok(least[goal as usize].is_finite().then(|| sweep::way_to(task, least, goal)));
    }
    let mut field = Field::new(task.maze, task.measure, task.budget)?;
    field.start(task.starts())?;
    let goal = match task.only_goal() {
        Some(goal) => field.nearest(|cell| cell == goal),
        None => field.nearest(|cell| task.is_goal(cell)),
    };
    Ok(goal?.map(|goal| field.way_to(goal, |cell| task.is_start(cell))))
}

/// The nodes and the cost of a walk that always goes for the nearest thing that it lacks, and backs up if it must.
fn first_walk(space: Space) -> Result<Option<(Vec<u32>, f64)>, Stop> {
    let task = space.task;
    let required: Vec<u32> =
        space.places.iter().flat_map(|places| task.required.iter().map(|&cell| places.number(cell))).collect();
    let rank = |space: &Space, label: &Label| {
        let (bag, node) = (space.bag(label.state), label.state.node);
        let distances =
            space.places.filter(|places| node != places.end()).map_or(&[][..], |places| places.distances(node));
        let is_lost = |(item, &place): (usize, &u32)| !bag.has(item) && distances[place as usize].is_infinite();
        let is_stuck =
            distances.last().is_some_and(|to_end| to_end.is_infinite() || required.iter().enumerate().any(is_lost));
        let lacking = bag.missing + (task.useful_keys & !bag.keys()).count_ones();
        (!is_stuck).then_some((lacking.into(), label.cost as f32))
    };
    let mut search = Dijkstra::new(space, Criteria { cost: true, steps: false }, rank)?;
    while let Some((number, _)) = search.next() {
        if search.space.is_final(search.label(number).state) {
            return Ok(Some((search.nodes(number), search.label(number).cost)));
        }
        search.expand(number, rank)?;
    }
    Ok(None)
}

/// For a walk without slides.
fn cost_of_walk(task: &Task, cells: &[u32]) -> f64 {
    let moves = task.maze.rules().moves();
    let cost = |pair: &[u32]| {
        let (from, to) = (task.position(pair[0]), task.position(pair[1]));
        if task.measure == Measure::Steps { 1.0 } else { task.maze.cost(to) * moves.stretch(from.offset_to(to)) }
    };
    cells.windows(2).map(cost).sum()
}
