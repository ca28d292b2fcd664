//! The one search for distances: Dijkstra's, which on equal weights is a breadth-first search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::weighted::NONE;
use crate::budget::{Budget, Lease};
use crate::model::Stop;

/// The distance of a node that was not reached.
pub(crate) const FAR: u64 = u64::MAX;

/// It can search again, in time that follows what it reaches.
pub(crate) struct Distances {
    pub to: Vec<u64>,
    before: Vec<u32>,
    /// Each node that was reached, once.
    pub reached: Vec<u32>,
    /// Entries that come in ascending order need no heap.
    queue: std::collections::VecDeque<(u64, u32)>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    _memory: Lease,
}

impl Distances {
    pub fn new(nodes: usize, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(18 * nodes as u64)?;
        let (reached, queue, heap) = Default::default();
        Ok(Self { to: vec![FAR; nodes], before: vec![0; nodes], reached, queue, heap, _memory: memory })
    }

    /// Searches from the `sources` until the distance of `target` is final, or to the end if that is [`NONE`].
    /// `onward` gives, for a node and its distance, the nodes that it leads to, each with the weight of that edge.
    #[inline]
    pub fn search<I: Iterator<Item = (u32, u64)>>(
        &mut self,
        sources: impl IntoIterator<Item = u32>,
        target: u32,
        mut onward: impl FnMut(u32, u64) -> I,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.reached.drain(..).for_each(|node| self.to[node as usize] = FAR);
        self.queue.clear();
        self.heap.clear();
        sources.into_iter().for_each(|source| self.relax(source, 0, NONE));
        for step in 0.. {
            budget.check_at(step)?;
            let entry = match self.heap.peek() {
                Some(Reverse(top)) if self.queue.front().is_none_or(|first| top.0 < first.0) => {
                    self.heap.pop().map(|entry| entry.0)
                }
                _ => self.queue.pop_front(),
            };
            let Some((distance, node)) = entry.filter(|entry| entry.1 != target) else { break };
            if distance == self.to[node as usize] {
                onward(node, distance).for_each(|(next, weight)| self.relax(next, distance + weight, node));
            }
        }
        Ok(())
    }

    #[inline]
    fn relax(&mut self, node: u32, distance: u64, before: u32) {
        let known = &mut self.to[node as usize];
        if distance < *known {
            if std::mem::replace(known, distance) == FAR {
                self.reached.push(node);
            }
            self.before[node as usize] = before;
            if self.queue.back().is_none_or(|last| last.0 <= distance) {
                self.queue.push_back((distance, node));
            } else {
                self.heap.push(Reverse((distance, node)));
            }
        }
    }

    #[inline]
    pub fn has_reached(&self, node: u32) -> bool {
        self.to[node as usize] != FAR
    }

    /// A node that was reached, and those before it back to a source.
    pub fn way_back(&self, node: u32) -> impl Iterator<Item = u32> + Clone + '_ {
        std::iter::successors(Some(node), |&node| Some(self.before[node as usize]).filter(|&before| before != NONE))
    }
}
