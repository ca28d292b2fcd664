//! The one search over states: best first, in an order that the question gives, with labels as in Martins' algorithm.
//!
//! A *label* is one walk. Walks in the same state but for the walls broken have the same ways to go on, so one that
//! costs no less, has broken no fewer walls and, if they are limited, has taken no fewer steps than another is dropped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::space::{Space, State};
use crate::budget::Lease;
use crate::model::{Stop, StopKind};

const NONE: u32 = u32::MAX;

/// Nodes that follow each other share a page of the table, and so a line of the cache.
const PAGE: u32 = 16;

/// The budget is asked after this many labels.
const CHECK_INTERVAL: u32 = 1024;

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub state: State,
    pub cost: f64,
    /// Moves, or legs.
    pub steps: u32,
    parent: u32,
    /// The next label of the same state.
    sibling: u32,
    is_dropped: bool,
}

/// Labels are taken by the first number, then by the second. Neither is negative.
pub(super) type Rank = (f64, f32);

/// What makes one walk better than another in the same state, besides the walls broken.
#[derive(Clone, Copy, Default)]
pub(super) struct Criteria {
    pub cost: bool,
    pub steps: bool,
}

pub(super) struct Dijkstra<'a> {
    pub space: Space<'a>,
    labels: Labels,
    moves: Vec<(State, f64)>,
}

struct Labels {
    criteria: Criteria,
    all: Vec<Label>,
    /// By bag, time and page.
    pages: FxHashMap<[u32; 3], u32>,
    firsts: Vec<u32>,
    /// Among equal ranks, the latest label comes first.
    queue: BinaryHeap<(Reverse<(u64, u32)>, u32)>,
    offered: u32,
    memory: Lease,
}

impl<'a> Dijkstra<'a> {
    /// Here and in [`expand`](Self::expand), a label is dropped unless `rank` gives it one.
    pub fn new(
        mut space: Space<'a>,
        criteria: Criteria,
        mut rank: impl FnMut(&Space, &Label) -> Option<Rank>,
    ) -> Result<Self, Stop> {
        let (all, firsts, memory) = (Vec::new(), Vec::new(), space.task.budget.reserve(0)?);
        let mut labels =
            Labels { criteria, all, pages: FxHashMap::default(), firsts, queue: BinaryHeap::new(), offered: 0, memory };
        space.begin(|space, state, cost| {
            let label = Label { state, cost, steps: 0, parent: NONE, sibling: NONE, is_dropped: false };
            labels.offer(space, label, &mut rank)
        })?;
        Ok(Self { space, labels, moves: Vec::new() })
    }

    /// The number of the next label, with the first part of its rank.
    pub fn next(&mut self) -> Option<(u32, f64)> {
        let Labels { queue, all, .. } = &mut self.labels;
        let (Reverse((bits, _)), number) =
            std::iter::from_fn(|| queue.pop()).find(|&(_, number)| !all[number as usize].is_dropped)?;
        Some((number, f64::from_bits(bits)))
    }

    pub fn label(&self, number: u32) -> Label {
        self.labels.all[number as usize]
    }

    /// The label that this one goes on from.
    pub fn parent(&self, number: u32) -> Option<Label> {
        self.labels.all.get(self.label(number).parent as usize).copied()
    }

    /// Puts a label back, with a later rank.
    pub fn defer(&mut self, number: u32, rank: Rank) {
        self.labels.enqueue(number, rank);
    }

    /// Offers the walks that go on from a label.
    pub fn expand(&mut self, number: u32, mut rank: impl FnMut(&Space, &Label) -> Option<Rank>) -> Result<(), Stop> {
        let from = self.label(number);
        self.space.follow(from.state, &mut self.moves);
        self.moves.iter().try_for_each(|&(state, cost)| {
            let label = Label { state, cost: from.cost + cost, steps: from.steps + 1, parent: number, ..from };
            self.labels.offer(&self.space, label, &mut rank)
        })
    }

    /// The nodes of a label's walk.
    pub fn nodes(&self, number: u32) -> Vec<u32> {
        let all = &self.labels.all;
        let back = std::iter::successors(all.get(number as usize), |label| all.get(label.parent as usize));
        let mut nodes: Vec<u32> = back.map(|label| label.state.node).collect();
        nodes.reverse();
        nodes
    }

    /// With room for the tables to double.
    pub fn bytes(&self) -> u64 {
        self.labels.bytes() + self.space.bytes()
    }
}

impl Labels {
    fn offer(
        &mut self,
        space: &Space,
        label: Label,
        rank: &mut impl FnMut(&Space, &Label) -> Option<Rank>,
    ) -> Result<(), Stop> {
        self.offered = self.offered.wrapping_add(1);
        if self.offered.is_multiple_of(CHECK_INTERVAL) {
            if self.all.len().max(self.firsts.len()) > (NONE - PAGE * CHECK_INTERVAL) as usize {
                return Err(Stop::new(StopKind::Memory));
            }
            self.memory.resize(self.bytes() + space.bytes())?;
            space.task.budget.check()?;
        }
        let Some(rank) = rank(space, &label) else { return Ok(()) };
        let State { node, bag, time, .. } = label.state;
        let page = *self.pages.entry([bag, time, node / PAGE]).or_insert_with(|| {
            self.firsts.extend([NONE; PAGE as usize]);
            self.firsts.len() as u32 - PAGE
        });
        let Criteria { cost, steps } = self.criteria;
        let is_as_good = |one: &Label, other: &Label| {
            one.state.broken <= other.state.broken
                && (!cost || one.cost <= other.cost)
                && (!steps || one.steps <= other.steps)
        };
        let first = &mut self.firsts[(page + node % PAGE) as usize];
        let (mut kept, mut number) = (NONE, *first);
        while let Some(&other) = self.all.get(number as usize) {
            if is_as_good(&other, &label) {
                return Ok(());
            }
            if is_as_good(&label, &other) {
                self.all[number as usize].is_dropped = true;
                *self.all.get_mut(kept as usize).map_or(&mut *first, |kept| &mut kept.sibling) = other.sibling;
            } else {
                kept = number;
            }
            number = other.sibling;
        }
        let number = self.all.len() as u32;
        self.all.push(Label { sibling: std::mem::replace(first, number), is_dropped: false, ..label });
        self.enqueue(number, rank);
        Ok(())
    }

    fn enqueue(&mut self, number: u32, (first, second): Rank) {
        self.queue.push((Reverse((first.abs().to_bits(), second.abs().to_bits())), number));
    }

    fn bytes(&self) -> u64 {
        let lists = self.all.capacity() * size_of::<Label>() + self.firsts.capacity() * 4 + self.queue.capacity() * 24;
        2 * (lists + self.pages.capacity() * 24) as u64
    }
}
