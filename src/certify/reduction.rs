//! The claim about a maze, and the proof that it holds for the graph that presolve makes of it: without the cells that
//! no route can use, with each corridor as one edge, and with a modulus by which the steps agree.

use super::denial::Denial;
use super::log::{Equation, Id, Log, Sum, Term, Variable};
use crate::budget::{Budget, Lease};
use crate::graph::{Blocks, Distances, Graph, NONE};
use crate::instance::{Instance, Measure, gcd};
use crate::model::{Maze, Route, Stop};
use crate::presolve::Corridors;

/// The lines of the claim that do not come from the search.
pub(super) struct Claim {
    /// Every open cell.
    whole: Instance,
    /// That there is one start, and one goal.
    ends: [Equation; 2],
    /// That the steps are at least some number, and at most some number, if the claim says so.
    steps: [Option<Id>; 2],
}

/// A graph in which each route is a cycle through the last node, the *outside*.
pub(super) struct Reduction {
    claim: Claim,
    usable: Instance,
    corridors: Corridors,
    pub graph: Graph,
    /// For each element but the outside. A corridor is known by its first link.
    pub variables: Vec<Variable>,
    /// For each node, once they are derived: that its edges are at least twice the node, and at most that.
    degrees: Vec<[Option<Id>; 2]>,
    /// A spanning forest of the edges that are not required: each node, after the one that its edge leads to.
    forest: Vec<(u32, u32)>,
    _memory: Lease,
}

fn link(instance: &Instance, cell: u32, side: usize) -> Variable {
    Variable(if side < 2 { 'v' } else { 'h' }, instance.places[cell.min(instance.beyond(cell, side)) as usize])
}

impl Claim {
    pub fn write(maze: &Maze, denial: Denial, log: &mut Log, budget: &Budget) -> Result<Self, Stop> {
        let whole = Instance::of(maze, maze.open(), Measure::Steps, budget)?.expect("only an order can be in conflict");
        for cell in 0..whole.cells() {
            log.check()?;
            log.claim_equal(terms_at(&whole, cell, |_| true), 0);
        }
        let ends = [(0, 's'), (1, 'g')].map(|(end, letter)| {
            let cells = (0..whole.cells()).filter(|&cell| whole.may_be_end(cell, end));
            log.claim_equal(cells.map(|cell| (Variable(letter, whole.places[cell as usize]), 1)), 1)
        });
        for cell in whole.required().filter(|&cell| !whole.is_end(cell)) {
            log.check()?;
            log.claim([(Variable('c', whole.places[cell as usize]), 1)], 1);
        }
        let steps = match denial {
            Denial::Every => [None; 2],
            Denial::Exactly(steps) => log.claim_equal(links(&whole, |_| true, 1), steps.into()).map(Some),
            Denial::AtLeast(steps) => [Some(log.claim(links(&whole, |_| true, 1), steps.into())), None],
            Denial::AtMost(steps) => [None, Some(log.claim(links(&whole, |_| true, -1), -i128::from(steps)))],
        };
        Ok(Self { whole, ends, steps })
    }

    /// If the ends are fixed and those steps have the wrong parity, derives a contradiction in one sum, and says so.
    ///
    /// Each link has one cell of each colour, so the degrees of one colour add up to the steps.
    pub fn refute_parity(&self, steps: u64, log: &mut Log) -> Result<bool, Stop> {
        let (whole, colours) = (&self.whole, self.whole.colouring().expect("the lattice is square"));
        if !whole.has_fixed_ends() || (colours.of(whole.start) != colours.of(whole.goal)) == (steps % 2 == 1) {
            return Ok(false);
        }
        let mut halves = Vec::new();
        for side in 0..2 {
            let mut sum = Sum::of(self.steps[1 - side].expect("the claim has both sides"));
            for cell in (0..whole.cells()).filter(|&cell| colours.of(cell) == 0) {
                log.check()?;
                sum.add(Self::degree(cell)[side], 1);
            }
            (0..2)
                .filter(|&end| colours.of(whole.ends()[end]) == 0)
                .for_each(|end| sum.add(self.ends[end][1 - side], 1));
            sum.round_up(2);
            halves.push(log.sum(sum));
        }
        log.sum(Sum::of(halves[0]).plus(halves[1]));
        Ok(true)
    }

    /// The degrees are the first lines.
    fn degree(cell: u32) -> Equation {
        [1, 2].map(|side| Id::Claimed(2 * u64::from(cell) + side))
    }

    /// The cells between the ends. Propagation then finds all other links unused, and if there is no such instance,
    /// a contradiction.
    fn usable(&self, log: &mut Log, budget: &Budget) -> Result<Option<Instance>, Stop> {
        let (whole, count) = (&self.whole, self.whole.cells() as usize);
        let (_scratch, mut is_usable) = (budget.reserve(10 * count as u64)?, vec![true; count]);
        if whole.has_fixed_ends() {
            let mut blocks = Blocks::new(count, budget)?;
            if !blocks.find_chain(whole.ends(), |cell| whole.neighbours(cell), budget)? {
                log.claim(terms_at(whole, whole.start, |_| false), 0);
                return Ok(None);
            }
            is_usable = blocks.block_of.iter().map(|&block| block != NONE).collect();
        }
        let is_dead = |cell: u32| !is_usable[cell as usize];
        let (mut search, mut is_done) = (Distances::new(count, budget)?, vec![false; count]);
        for cell in 0..whole.cells() {
            log.check()?;
            if !is_dead(cell) && whole.neighbours(cell).any(is_dead) {
                // Both its links lead to usable cells or outside, which leaves none for a dead end.
                let cut = log.claim(terms_at(whole, cell, |next| !is_dead(next)), 0);
                log.sum(Sum::of(cut).plus(Self::degree(cell)[1]));
            } else if is_dead(cell) && !is_done[cell as usize] {
                let onward = |cell, _| whole.neighbours(cell).filter(|&next| is_dead(next)).map(|next| (next, 1));
                search.search([cell], NONE, onward, budget)?;
                let exits = |&cell: &u32| {
                    whole.sides(cell).filter(|&(_, next)| !is_dead(next)).map(move |(side, _)| link(whole, cell, side))
                };
                let exits: Vec<Term> = search.reached.iter().flat_map(exits).map(|link| (link, 1)).collect();
                for &cell in &search.reached {
                    is_done[cell as usize] = true;
                    // Each cycle has a cell with links up and to the left. Without those, trees are left, which wither.
                    if whole.beyond(cell, 0) != NONE && whole.beyond(cell, 2) != NONE {
                        log.check()?;
                        log.claim(exits.iter().copied().chain([(Variable('c', whole.places[cell as usize]), -2)]), 0);
                    }
                }
            }
        }
        let cells: Vec<u32> = (0..whole.cells()).filter(|&cell| !is_dead(cell)).collect();
        let usable = || whole.induced(&cells, whole.ends(), &mut vec![0; count], budget);
        (!whole.required().any(is_dead)).then(usable).transpose()
    }
}

/// A cell's links to the outside and to the neighbours that count, less twice the cell.
fn terms_at(whole: &Instance, cell: u32, counts: impl Fn(u32) -> bool) -> impl Iterator<Item = Term> {
    let place = whole.places[cell as usize];
    let inner = whole.sides(cell).filter(move |&(_, next)| counts(next)).map(move |(side, _)| link(whole, cell, side));
    let outer = [(0, 's'), (1, 'g')].into_iter().filter(move |&(end, _)| whole.may_be_end(cell, end));
    let links = inner.chain(outer.map(move |(_, letter)| Variable(letter, place)));
    links.map(|link| (link, 1)).chain([(Variable('c', place), -2)])
}

/// Each link whose two cells count, once.
fn links(whole: &Instance, counts: impl Fn([u32; 2]) -> bool, sign: i64) -> impl Iterator<Item = Term> {
    let sides = (0..whole.cells()).flat_map(|cell| whole.sides(cell).map(move |(side, next)| (cell, side, next)));
    let sides = sides.filter(move |&(cell, _, next)| cell < next && counts([cell, next]));
    sides.map(move |(cell, side, _)| (link(whole, cell, side), sign))
}

impl Reduction {
    /// There is none if propagation refutes the claim already.
    pub fn new(claim: Claim, log: &mut Log, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(usable) = claim.usable(log, budget)? else { return Ok(None) };
        let corridors = Corridors::of(&usable, budget)?;
        let (open, outside) = (&corridors.graph, corridors.cells.len() as u32);
        let memory = budget.reserve((3 * Graph::BYTES_PER_ELEMENT + 80) * open.elements() as u64)?;
        let end = |end: u8, cell: u32| Variable(['s', 'g'][usize::from(end)], usable.places[cell as usize]);
        let own = corridors.corridors.iter().map(|corridor| match corridor.steps {
            0 => end(corridor.side, corridor.cell),
            _ => link(&usable, corridor.cell, corridor.side.into()),
        });
        let mut variables: Vec<Variable> = own.collect();
        let mut edges: Vec<[u32; 2]> = open.edges.iter().map(|ends| ends.map(|node| node.min(outside))).collect();
        for (number, node) in (0..).zip(open.ends).filter(|&(_, node)| node < outside) {
            edges.push([node, outside]);
            variables.push(end(number, corridors.cells[node as usize]));
        }
        variables.extend(open.places.iter().map(|&place| Variable('c', place)));
        let weights = (0..edges.len()).map(|edge| open.weights.get(edge).copied().unwrap_or(0)).collect();
        let mut graph = Graph::new(outside as usize + 1, edges, weights);
        (graph.hubs, graph.keeps_evidence) = (1, true);
        (open.edges.len()..graph.edges.len()).for_each(|edge| graph.require_edge(edge as u32));
        (0..=outside)
            .filter(|&node| node == outside || open.is_node_required(node))
            .for_each(|node| graph.require_node(node));
        let (degrees, forest) = (vec![[None; 2]; graph.nodes()], spanning_forest(&graph));
        Ok(Some(Self { claim, usable, corridors, graph, variables, degrees, forest, _memory: memory }))
    }

    /// The edges of a route's cycle.
    pub fn edges_of(&self, route: &Route) -> impl Iterator<Item = u32> + use<> {
        let cells = Vec::from_iter(route.positions().map(|at| self.usable.cell_at(at)));
        let used = self.corridors.edges_of(&self.usable, &cells).expect("every cell that may be an end is a node");
        (0..self.graph.edges.len() as u32).filter(move |&edge| used.get(edge as usize) != Some(&false))
    }

    fn is_dead(&self, cell: u32) -> bool {
        self.usable.cell_at(self.claim.whole.position(cell)) == NONE
    }

    /// That the edges of a node are at least twice the node, if `side` is 0, or at most that.
    pub fn degree(&mut self, node: u32, side: usize, log: &mut Log) -> Id {
        if let Some(id) = self.degrees[node as usize][side] {
            return id;
        }
        let (whole, sign) = (&self.claim.whole, [1, -1][side]);
        let (first, mut rest) = match self.corridors.cells.get(node as usize) {
            None => (self.claim.ends[0][side], vec![self.claim.ends[1][side]]),
            Some(&cell) => {
                let cell = whole.cell_at(self.usable.position(cell));
                let dead = whole.sides(cell).filter(|&(_, next)| self.is_dead(next));
                (
                    Claim::degree(cell)[side],
                    dead.map(|(to, _)| log.propagate([(link(whole, cell, to), -sign)], 0)).collect(),
                )
            }
        };
        for &edge in self.graph.edges_at(node) {
            if self.graph.weights[edge as usize] > 1 && self.graph.edges[edge as usize][1] == node {
                let (cell, to) =
                    self.corridors.corridors[edge as usize].links(&self.usable).last().expect("it has links");
                rest.push(
                    log.propagate([(self.variables[edge as usize], sign), (link(&self.usable, cell, to), -sign)], 0),
                );
            }
        }
        let id = if rest.is_empty() { first } else { log.sum(rest.into_iter().fold(Sum::of(first), Sum::plus)) };
        *self.degrees[node as usize][side].insert(id)
    }

    /// The weights of the edges with that sign, as terms.
    pub fn weights(&self, sign: i64) -> Vec<(u32, i64)> {
        let weights = (0..).zip(&self.graph.weights).filter(|(_, weight)| **weight > 0);
        weights.map(|(edge, &weight)| (edge, sign * i64::from(weight))).collect()
    }

    /// What the claim says of the steps, from below if `side` is 0 or else from above, over the graph's edges.
    pub fn steps(&self, side: usize, log: &mut Log) -> Result<Id, Stop> {
        let sign = [1, -1][side];
        let Some(claimed) = self.claim.steps[side] else {
            let terms = self.weights(1).into_iter().map(|(edge, weight)| (self.variables[edge as usize], weight));
            return Ok(log.propagate(terms, 0));
        };
        let dead = links(&self.claim.whole, |cells| cells.into_iter().any(|cell| self.is_dead(cell)), -sign);
        let mut sum = Sum::of(claimed).plus(log.propagate(dead, 0));
        for (corridor, &first) in self.corridors.corridors.iter().zip(&self.variables).filter(|own| own.0.steps > 1) {
            log.check()?;
            let later =
                corridor.links(&self.usable).skip(1).map(|(cell, side)| (link(&self.usable, cell, side), -sign));
            sum.add(log.propagate(later.chain([(first, sign * i64::from(corridor.steps - 1))]), 0), 1);
        }
        Ok(log.sum(sum))
    }

    /// A multiple of each node's degree that cancels the terms of the forest, and what is then left of each element's.
    fn residues(&self, terms: &[(u32, i64)]) -> (Vec<i64>, Vec<i64>) {
        let graph = &self.graph;
        let (mut potentials, mut left) = (vec![0; graph.nodes()], vec![0; graph.elements()]);
        terms.iter().for_each(|&(element, factor)| left[element as usize] = factor);
        for &(node, edge) in &self.forest {
            potentials[node as usize] = -left[edge as usize] - potentials[graph.across(edge, node) as usize];
        }
        let added = graph.edges.iter().map(|&[a, b]| potentials[a as usize] + potentials[b as usize]);
        left.iter_mut().zip(added.chain(potentials.iter().map(|own| -2 * own))).for_each(|(left, own)| *left += own);
        (potentials, left)
    }

    /// A modulus by which the steps of all routes agree.
    pub fn modulus(&self) -> i64 {
        let left = self.residues(&self.weights(1)).1.into_iter().zip(&self.graph.required);
        left.filter(|(_, required)| !**required).fold(0, |all, (own, _)| gcd(all, own.unsigned_abs())).max(1) as i64
    }

    /// From the constraint that the terms are at least `least`, the same for the next number that they can be. The
    /// degrees and the required elements must show that they agree by the modulus.
    pub fn round_up(
        &mut self,
        id: Id,
        terms: &[(u32, i64)],
        least: i64,
        modulus: i64,
        log: &mut Log,
    ) -> Result<(Id, i64), Stop> {
        let (mut potentials, left) = self.residues(terms);
        let required = || (0..left.len()).filter(|&element| self.graph.required[element]);
        let raise = (required().map(|element| left[element]).sum::<i64>() - least).rem_euclid(modulus);
        if raise == 0 {
            return Ok((id, least));
        }
        let mut equations: Vec<(Equation, i64)> = Vec::new();
        for element in required().filter(|&element| left[element] % modulus != 0 && element < self.variables.len()) {
            let is_true = [1, -1].map(|sign| log.propagate([(self.variables[element], sign)], sign));
            equations.push((is_true, (-left[element]).rem_euclid(modulus)));
        }
        // Either side of a boundary will do, and the smaller takes fewer lines.
        if modulus == 2 && 2 * potentials.iter().filter(|&potential| potential % 2 != 0).count() > potentials.len() {
            potentials.iter_mut().for_each(|potential| *potential += 1);
        }
        for (node, potential) in (0..).zip(potentials).filter(|(_, potential)| potential % modulus != 0) {
            log.check()?;
            equations.push(([0, 1].map(|side| self.degree(node, side, log)), potential.rem_euclid(modulus)));
        }
        let mut sum = Sum::of(id);
        equations.iter().for_each(|&([more, _], factor)| sum.add(more, factor));
        sum.round_up(modulus);
        equations.iter().for_each(|&([_, less], factor)| sum.add(less, factor));
        Ok((log.sum(sum), least + raise))
    }
}

/// Its roots are optional nodes where there are any: twice the potential of those must vanish.
fn spanning_forest(graph: &Graph) -> Vec<(u32, u32)> {
    let (mut forest, mut is_reached) = (Vec::new(), vec![false; graph.nodes()]);
    let optional = (0..graph.nodes() as u32).filter(|&node| !graph.is_node_required(node));
    for root in optional.chain(0..graph.nodes() as u32) {
        let mut pending = Vec::from_iter((!std::mem::replace(&mut is_reached[root as usize], true)).then_some(root));
        while let Some(node) = pending.pop() {
            for (edge, next) in graph.neighbours(node).filter(|&(edge, _)| !graph.required[edge as usize]) {
                if !std::mem::replace(&mut is_reached[next as usize], true) {
                    forest.push((next, edge));
                    pending.push(next);
                }
            }
        }
    }
    forest
}
