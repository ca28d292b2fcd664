//! A queue of cells by cost: Dial's buckets, as wide as in Meyer and Sanders' Δ-stepping.
//!
//! Within a bucket there is no order, so a cell may be queued again at a lower cost. That is rare when few cells cost
//! less than the width. A bucket that keeps refilling is worked off through a heap, which bounds the worst case.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub cost: f64,
    pub cell: u32,
}

const MOST_BUCKETS: f64 = 1024.0;

/// How often one bucket is emptied before the heap takes it over.
const MOST_PASSES: u32 = 12;

/// Costs never fall below that of an entry that was taken before, but for those in the same bucket.
pub(super) struct Buckets {
    ring: Vec<Vec<Entry>>,
    in_ring: usize,
    /// Entries beyond the ring, by the bits of their cost, which sort as costs do.
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    per_cost: f64,
    current: u64,
    passes: u32,
}

impl Buckets {
    /// A queue that suits moves with about these costs. Any others only slow it down.
    pub fn for_costs(mut sample: Vec<f64>) -> Self {
        sample.retain(|&cost| cost > f64::MIN_POSITIVE);
        sample.sort_unstable_by(f64::total_cmp);
        let width = sample.first().map_or(1.0, |least| least.max(sample[sample.len() / 4] / 16.0));
        let span = sample.last().map_or(1.0, |most| most / width);
        let ring = vec![Vec::new(); ((1.5 * span + 2.0).min(MOST_BUCKETS) as usize).next_power_of_two()];
        Self { ring, in_ring: 0, heap: BinaryHeap::new(), per_cost: width.recip(), current: 0, passes: 0 }
    }

    #[inline(always)]
    fn bucket(&self, cost: f64) -> u64 {
        (cost * self.per_cost) as i64 as u64
    }

    #[inline(always)]
    pub fn extend(&mut self, entries: impl ExactSizeIterator<Item = Entry>) {
        let (mask, current) = (self.ring.len() - 1, self.current);
        self.in_ring += entries.len();
        for entry in entries {
            let bucket = self.bucket(entry.cost);
            if bucket.wrapping_sub(current) <= mask as u64 {
                self.ring[bucket as usize & mask].push(entry);
            } else {
                self.heap.push(Reverse((entry.cost.to_bits(), entry.cell)));
                self.in_ring -= 1;
            }
        }
    }

    /// Replaces `batch` by the next entries, and says whether there are any.
    pub fn take(&mut self, batch: &mut Vec<Entry>) -> bool {
        batch.clear();
        loop {
            let slot = self.current as usize & (self.ring.len() - 1);
            if !self.ring[slot].is_empty() {
                std::mem::swap(batch, &mut self.ring[slot]);
                self.in_ring -= batch.len();
            }
            let is_ordered = self.passes >= MOST_PASSES;
            if is_ordered {
                self.heap.extend(batch.drain(..).map(|entry| Reverse((entry.cost.to_bits(), entry.cell))));
            }
            let first_in_heap = |queue: &Self| queue.heap.peek().map(|first| queue.bucket(f64::from_bits(first.0.0)));
            while first_in_heap(self).is_some_and(|first| first <= self.current) && (!is_ordered || batch.is_empty()) {
                batch.extend(self.heap.pop().map(|Reverse((bits, cell))| Entry { cost: f64::from_bits(bits), cell }));
            }
            if !batch.is_empty() {
                self.passes = self.passes.saturating_add(1);
                return true;
            }
            self.passes = 0;
            self.current = match first_in_heap(self) {
                _ if self.in_ring > 0 => self.current + 1,
                Some(bucket) => bucket,
                None => return false,
            };
        }
    }

    /// Whether all that is still to come costs more.
    pub fn is_past(&self, cost: f64) -> bool {
        self.bucket(cost) < self.current
    }

    /// Empties it for costs from 0, and shows each cell that it held.
    pub fn clear(&mut self, mut visit: impl FnMut(u32)) {
        self.ring.iter_mut().flat_map(|bucket| bucket.drain(..)).for_each(|entry| visit(entry.cell));
        self.heap.drain().for_each(|Reverse((_, cell))| visit(cell));
        (self.in_ring, self.current, self.passes) = (0, 0, 0);
    }

    pub fn bytes(&self) -> u64 {
        ((self.ring.iter().map(Vec::capacity).sum::<usize>() + self.heap.capacity()) * size_of::<Entry>()) as u64
    }
}
