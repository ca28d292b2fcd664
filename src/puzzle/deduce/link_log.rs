//! Deductions about links, in words.
//!
//! Most links that are crossed out never matter. So each event names the links that it rests on, and is told only when
//! a drawn link or a contradiction needs it.

use super::fact::{Deduction, Fact};
use super::network::{Link, Network};
use super::state::Claim;
use crate::puzzle::grid::Cell;

/// Why a link cannot be drawn.
#[derive(Clone, Copy, Debug)]
pub enum Bar {
    Loop,
    /// The nearest clues on its two sides do not belong together.
    Clues(u16, u16),
    /// The line would be finished without some cells.
    TooSoon,
}

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// The cell has all its links, so its others are crossed out. That needs no words.
    Full,
    /// The cell has just as many ways left as it needs.
    Forced(Cell),
    Barred(Link, Bar),
    /// A contradiction: the cell has fewer ways left than it needs.
    Starved(Cell),
    /// A contradiction: a barred link is forced.
    Clash(Link, Bar),
}

#[derive(Clone)]
struct Event {
    rule: Rule,
    decided: Vec<Link>,
    /// Earlier events.
    premises: Vec<usize>,
    is_told: bool,
}

#[derive(Clone)]
pub struct Log {
    events: Vec<Event>,
    /// For each link, the event that decided it, unless it was given.
    event_of: Vec<Option<usize>>,
}

impl Log {
    pub fn new(network: &Network) -> Self {
        Self { events: Vec::new(), event_of: vec![None; network.ends.len()] }
    }

    pub fn record(&mut self, rule: Rule, decided: Vec<Link>, rests_on: &[Link]) {
        let premises = rests_on.iter().filter_map(|&link| self.event_of[usize::from(link)]).collect();
        decided.iter().for_each(|&link| self.event_of[usize::from(link)] = Some(self.events.len()));
        self.events.push(Event { rule, decided, premises, is_told: false });
    }

    pub fn tell(&mut self, network: &Network) -> Vec<Deduction> {
        let mut pending: Vec<usize> = match self.events.last().map(|event| event.rule) {
            Some(Rule::Starved(_) | Rule::Clash(..)) => vec![self.events.len() - 1],
            _ => (0..self.events.len()).rev().filter(|&at| matches!(self.events[at].rule, Rule::Forced(_))).collect(),
        };
        let mut options = Vec::new();
        while let Some(&index) = pending.last() {
            match self.events[index].premises.iter().find(|&&premise| !self.events[premise].is_told) {
                Some(&premise) => pending.push(premise),
                None => {
                    pending.pop();
                    if !std::mem::replace(&mut self.events[index].is_told, true) {
                        options.extend(self.events[index].in_words(network));
                    }
                }
            }
        }
        options
    }
}

impl Event {
    fn in_words(&self, network: &Network) -> Option<Deduction> {
        let fact = |link: Link, is_so| network.fact(Claim { fact: link.into(), is_so });
        let position = |cell| (Some(cell) != network.outside).then(|| network.grid.position(cell));
        let drawing = |link| match fact(link, true) {
            Fact::Link(a, b) => format!("link from {a} to {b}"),
            end => format!("line that ends in {}", end.cells()[0]),
        };
        let harm = |bar| match bar {
            Bar::Loop => "would close a loop".to_owned(),
            Bar::TooSoon => "would finish the line with cells left out".to_owned(),
            Bar::Clues(a, b) => format!("would join {} to {}", network.grid.label(a), network.grid.label(b)),
        };
        Some(match self.rule {
            Rule::Full => return None,
            Rule::Forced(cell) => {
                let facts: Vec<Fact> = self.decided.iter().map(|&link| fact(link, true)).collect();
                let ways: Vec<_> = self.decided.iter().map(|&link| position(network.across(link, cell))).collect();
                let text = match (position(cell), &ways[..]) {
                    (None, _) => format!("No other cell can be the last, so {}.", facts[0]),
                    (Some(at), [None]) => format!("{at} has no way on, so the line ends there."),
                    (Some(at), [Some(to)]) => format!("{at} needs a link, and its only way left is to {to}."),
                    (Some(at), [Some(a), Some(b)]) => {
                        format!("{at} needs two links, and its only ways left are to {a} and {b}.")
                    }
                    (Some(at), _) => format!("{at} has only the way to {}, so the line ends there.", ways[0]?),
                };
                Deduction::direct(text, position(cell).into_iter().collect(), facts)
            }
            Rule::Barred(link, bar) => {
                Deduction::direct(format!("A {} {}.", drawing(link), harm(bar)), Vec::new(), vec![fact(link, false)])
            }
            Rule::Starved(cell) => match position(cell) {
                Some(at) => Deduction::direct(format!("{at} has too few ways left"), vec![at], Vec::new()),
                None => Deduction::direct("the line can end nowhere".to_owned(), Vec::new(), Vec::new()),
            },
            Rule::Clash(link, bar) => {
                let text = format!("the {} is needed, but {}", drawing(link), harm(bar));
                Deduction::direct(text, fact(link, true).cells(), Vec::new())
            }
        })
    }
}
