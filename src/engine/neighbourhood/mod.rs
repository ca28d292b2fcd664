//! Small parts of a weighted graph, searched exactly by clause learning.
//!
//! With the rest of a cover held as it is, a neighbourhood can be [repaired](repair): its loops joined, its losses won back.
//! With the rest left free, whatever is impossible in a neighbourhood is impossible for every cycle, which gives [cores].

mod cores;
mod cutout;
mod picker;
mod repair;
#[cfg(test)]
mod tests;

pub(crate) use cores::{cores, replay_core};
pub(crate) use cutout::Lemma;
pub(crate) use picker::Picker;
pub(crate) use repair::{Repair, Repaired};

/// The memory that is enough for a neighbourhood of that many nodes, searched for that long.
pub(crate) fn bytes(nodes: usize, ticks: u64) -> u64 {
    4000 * nodes as u64 + (ticks / 16).min(64 << 20)
}
