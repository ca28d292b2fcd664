//! A set of frontiers, stored one after another and found by open addressing.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::sweep::Slot;
use crate::budget::{Budget, Lease};
use crate::model::{Stop, StopKind};

pub struct Table {
    /// Each is 0, or the hash of a key over one more than where it begins.
    buckets: Vec<u64>,
    keys: Vec<Slot>,
    count: usize,
    memory: Lease,
}

impl Table {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { buckets: vec![0; 16], keys: Vec::new(), count: 0, memory: budget.reserve(0)? })
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// All keys, in the order of their insertion.
    pub fn keys(&self) -> &[Slot] {
        &self.keys
    }

    /// Where the key begins among the [`keys`](Self::keys). No key may be the beginning of another.
    #[inline]
    pub fn find(&self, key: &[Slot]) -> Option<usize> {
        let (hash, mask) = (hash(key), self.buckets.len() - 1);
        let probes = (hash as usize..).map(|index| self.buckets[index & mask]).take_while(|&bucket| bucket != 0);
        let starts = probes.filter(|bucket| (bucket >> 32) as u32 == hash).map(|bucket| bucket as u32 as usize - 1);
        starts.into_iter().find(|&start| self.keys[start..].starts_with(key))
    }

    /// Adds a key that is not there yet.
    pub fn insert(&mut self, key: &[Slot]) -> Result<(), Stop> {
        if self.keys.len() + key.len() > self.keys.capacity() || 2 * self.count >= self.buckets.len() {
            self.grow(key.len())?;
        }
        self.place(u64::from(hash(key)) << 32 | (self.keys.len() as u64 + 1));
        self.keys.extend_from_slice(key);
        self.count += 1;
        Ok(())
    }

    /// Forgets the keys, and keeps their room.
    pub fn clear(&mut self) {
        self.buckets.fill(0);
        self.keys.clear();
        self.count = 0;
    }

    fn place(&mut self, bucket: u64) {
        let mask = self.buckets.len() - 1;
        let mut index = (bucket >> 32) as usize & mask;
        while self.buckets[index] != 0 {
            index = (index + 1) & mask;
        }
        self.buckets[index] = bucket;
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Stop> {
        let room = self.keys.capacity().max((self.keys.len() + more) / 2 * 3 + 64);
        let buckets = (2 * self.count + 2).next_power_of_two().max(self.buckets.len());
        if room >= u32::MAX as usize / 2 {
            return Err(Stop::new(StopKind::Memory));
        }
        // The old ones are held while the new are filled.
        self.memory.resize(2 * (room + self.keys.capacity()) as u64 + 8 * (buckets + self.buckets.len()) as u64)?;
        self.keys.reserve_exact(room - self.keys.len());
        if buckets > self.buckets.len() {
            let old = std::mem::replace(&mut self.buckets, vec![0; buckets]);
            old.into_iter().filter(|&bucket| bucket != 0).for_each(|bucket| self.place(bucket));
        }
        self.memory.resize(2 * room as u64 + 8 * buckets as u64)
    }
}

#[inline]
fn hash(key: &[Slot]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(bytemuck::cast_slice(key));
    hasher.finish() as u32
}
