//! Direct deductions for Zip, Fill and Flow, where a fact is that a link is drawn or crossed out.
//!
//! A cell has just the links that it needs. No link closes a loop, joins clues that do not belong together, or finishes
//! the only line too soon. Drawn links form *chains*, and all that a further link depends on is kept at their ends.

use super::fact::{Deduction, Fact};
use super::link_log::{Bar, Log, Rule};
use super::network::{Link, Network};
use super::state::{Claim, State};
use crate::puzzle::grid::{Cell, Solution};

#[derive(Clone, Copy)]
struct Node {
    /// The links that it still needs, and those that are undecided.
    lacking: u16,
    free: u16,
    /// At the end of a chain: the other end, the nearest clue along it or 0, and the number of its cells.
    other_end: Cell,
    clue: u16,
    length: u16,
}

/// An undecided link lies between two cells that both lack one, and so between the ends of chains.
#[derive(Clone)]
pub struct Links<'a> {
    network: &'a Network<'a>,
    nodes: Vec<Node>,
    is_drawn: Vec<Option<bool>>,
    undecided: usize,
    /// Cells to look at, each with whether its chain has changed.
    queue: Vec<(Cell, bool)>,
    log: Option<Box<Log>>,
}

impl<'a> Links<'a> {
    pub fn new(network: &'a Network<'a>) -> Self {
        let node = |cell| Node {
            lacking: network.need(cell),
            free: network.links_at(cell).len() as u16,
            other_end: cell,
            clue: network.clue(cell).unwrap_or(0),
            length: 1,
        };
        let mut links = Self {
            network,
            nodes: (0..network.cells()).map(node).collect(),
            is_drawn: vec![None; network.ends.len()],
            undecided: network.ends.len(),
            queue: (0..network.cells()).map(|cell| (cell, network.clue(cell) > Some(0))).collect(),
            log: None,
        };
        (0..network.cells()).for_each(|cell| links.close_if_full(cell));
        links
    }

    fn node(&self, cell: Cell) -> Node {
        self.nodes[usize::from(cell)]
    }

    fn links_at(&self, cell: Cell, is_drawn: Option<bool>) -> impl Iterator<Item = Link> {
        self.network.links_at(cell).iter().copied().filter(move |&link| self.is_drawn[usize::from(link)] == is_drawn)
    }

    /// The links of the chain that ends in `cell`, each with the cell that it leads to.
    fn chain(&self, cell: Cell) -> impl Iterator<Item = (Link, Cell)> {
        let onward = |&(last, cell): &(Link, Cell)| {
            self.links_at(cell, Some(true))
                .find(|&link| link != last)
                .map(|link| (link, self.network.across(link, cell)))
        };
        std::iter::successors(Some((Link::MAX, cell)), onward).skip(1)
    }

    #[inline]
    fn bar(&self, link: Link) -> Option<Bar> {
        let cells = self.network.ends[usize::from(link)];
        let [a, b] = cells.map(|cell| self.node(cell));
        if a.other_end == cells[1] {
            return Some(Bar::Loop);
        } else if a.clue == 0 || b.clue == 0 {
            return None;
        }
        let Some(last) = self.network.last_clue else {
            return (a.clue != b.clue).then_some(Bar::Clues(a.clue, b.clue));
        };
        // Each chain has a run of clues, and no clue stands twice: runs that meet with neighbours are in order.
        if a.clue.abs_diff(b.clue) != 1 {
            return Some(Bar::Clues(a.clue, b.clue));
        }
        let has_all_clues = self.node(a.other_end).clue.abs_diff(self.node(b.other_end).clue) + 1 == last;
        (has_all_clues && a.length + b.length < self.network.size).then_some(Bar::TooSoon)
    }

    #[inline]
    fn cross_out(&mut self, link: Link) {
        self.is_drawn[usize::from(link)] = Some(false);
        self.undecided -= 1;
        for cell in self.network.ends[usize::from(link)] {
            let node = &mut self.nodes[usize::from(cell)];
            node.free -= 1;
            if node.free <= node.lacking && node.lacking > 0 {
                self.queue.push((cell, false));
            }
        }
    }

    fn draw(&mut self, link: Link) {
        self.is_drawn[usize::from(link)] = Some(true);
        self.undecided -= 1;
        let cells = self.network.ends[usize::from(link)];
        let [a, b] = cells.map(|cell| self.node(cell));
        for (own, other) in [(a, b), (b, a)] {
            let end = &mut self.nodes[usize::from(own.other_end)];
            (end.other_end, end.length) = (other.other_end, a.length + b.length);
            if end.clue == 0 {
                end.clue = other.clue;
            }
            self.queue.push((own.other_end, true));
        }
        for cell in cells {
            let node = &mut self.nodes[usize::from(cell)];
            (node.lacking, node.free) = (node.lacking - 1, node.free - 1);
            self.close_if_full(cell);
        }
    }

    fn close_if_full(&mut self, cell: Cell) {
        if self.node(cell).lacking > 0 || self.node(cell).free == 0 {
            return;
        }
        self.note(Rule::Full, cell);
        for &link in self.network.links_at(cell) {
            if self.is_drawn[usize::from(link)].is_none() {
                self.cross_out(link);
            }
        }
    }

    /// Returns false at a contradiction.
    fn look_at(&mut self, cell: Cell, has_new_chain: bool) -> bool {
        if self.node(cell).lacking == 0 {
            return true;
        }
        let links = self.network.links_at(cell);
        for &link in if has_new_chain { links } else { &[] } {
            if self.is_drawn[usize::from(link)].is_none()
                && let Some(bar) = self.bar(link)
            {
                self.note(Rule::Barred(link, bar), cell);
                self.cross_out(link);
            }
        }
        let Node { lacking, free, .. } = self.node(cell);
        if free < lacking {
            self.note(Rule::Starved(cell), cell);
            return false;
        } else if free == lacking {
            self.note(Rule::Forced(cell), cell);
            for &link in links {
                if self.is_drawn[usize::from(link)].is_some() {
                    continue;
                } else if let Some(bar) = self.bar(link) {
                    self.note(Rule::Clash(link, bar), cell);
                    return false;
                }
                self.draw(link);
            }
        }
        true
    }

    /// To be called before the rule, which was found at `cell`, changes anything.
    #[inline]
    fn note(&mut self, rule: Rule, cell: Cell) {
        if self.log.is_some() {
            self.record(rule, cell);
        }
    }

    #[cold]
    fn record(&mut self, rule: Rule, cell: Cell) {
        let at_cell = |is_drawn| self.links_at(cell, is_drawn).collect::<Vec<_>>();
        let chains = |link: Link| {
            self.network.ends[usize::from(link)].into_iter().flat_map(|end| self.chain(end)).map(|(link, _)| link)
        };
        let (decided, rests_on) = match rule {
            Rule::Full => (at_cell(None), at_cell(Some(true))),
            Rule::Forced(_) => (at_cell(None), [at_cell(Some(true)), at_cell(Some(false))].concat()),
            Rule::Starved(_) => (Vec::new(), at_cell(Some(false))),
            Rule::Barred(link, _) => (vec![link], chains(link).collect()),
            Rule::Clash(link, _) => (Vec::new(), chains(link).chain([link]).collect()),
        };
        self.log.as_mut().expect("the caller has looked").record(rule, decided, &rests_on);
    }
}

impl State for Links<'_> {
    fn copy_from(&mut self, other: &Self) {
        self.nodes.copy_from_slice(&other.nodes);
        self.is_drawn.copy_from_slice(&other.is_drawn);
        self.queue.clone_from(&other.queue);
        self.undecided = other.undecided;
    }

    #[inline]
    fn knows(&self, claim: Claim) -> bool {
        self.is_drawn[claim.fact as usize] == Some(claim.is_so)
    }

    fn open_claims(&self) -> Vec<Claim> {
        let open = (0..).zip(&self.is_drawn).filter(|(_, is_drawn)| is_drawn.is_none());
        open.map(|(fact, _)| Claim { fact, is_so: true }).collect()
    }

    fn undecided(&self) -> usize {
        self.undecided
    }

    fn unwritten(&self) -> usize {
        self.undecided
    }

    fn cost(&self) -> u64 {
        200 + self.is_drawn.len() as u64
    }

    fn assume(&mut self, claim: Claim) {
        match self.is_drawn[claim.fact as usize] {
            None if claim.is_so => self.draw(claim.fact as Link),
            None => self.cross_out(claim.fact as Link),
            Some(_) => {}
        }
    }

    fn assume_solution(&mut self, solution: &Solution) {
        let steps = solution.iter().flat_map(|line| line.array_windows().copied());
        let end = self.network.outside.and_then(|outside| Some([*solution[0].last()?, outside]));
        for [a, b] in steps.chain(end) {
            let link = self.network.between(a, b).expect("a solution moves between neighbours");
            self.assume(Claim { fact: link.into(), is_so: true });
        }
    }

    fn deduce(&mut self) -> bool {
        let mut next = 0;
        while let Some(&(cell, has_new_chain)) = self.queue.get(next) {
            next += 1;
            if !self.look_at(cell, has_new_chain) {
                return false;
            }
        }
        self.queue.clear();
        true
    }

    fn solution(&self) -> Solution {
        let mut starts: Vec<(u16, Cell)> = self.network.grid.numbered().collect();
        starts.sort_unstable();
        starts.dedup_by_key(|&mut (clue, _)| if self.network.last_clue.is_some() { 1 } else { clue });
        let line = |start| {
            let later = self.chain(start).map(|(_, cell)| cell).filter(|&cell| Some(cell) != self.network.outside);
            std::iter::once(start).chain(later).collect()
        };
        starts.into_iter().map(|(_, start)| line(start)).collect()
    }

    fn claim(&self, fact: Fact) -> Option<Claim> {
        self.network.claim(fact)
    }

    fn fact(&self, claim: Claim) -> Fact {
        self.network.fact(claim)
    }

    fn start_log(&mut self) {
        self.log = Some(Box::new(Log::new(self.network)));
    }

    fn tell(&mut self) -> Vec<Deduction> {
        self.log.as_mut().map_or_else(Vec::new, |log| log.tell(self.network))
    }
}
