//! The order of decisions: the variables of recent conflicts come first (Ryan's variable move-to-front).

use crate::graph::NONE;

#[derive(Clone, Copy)]
struct Entry {
    /// The neighbours in the queue.
    newer: u32,
    older: u32,
    stamp: u64,
}

pub(super) struct Queue {
    entries: Vec<Entry>,
    newest: u32,
    /// All newer variables have values.
    cursor: u32,
    stamps: u64,
}

impl Queue {
    pub fn new() -> Self {
        Self { entries: Vec::new(), newest: NONE, cursor: NONE, stamps: 0 }
    }

    pub fn add_variable(&mut self) {
        self.entries.push(Entry { newer: NONE, older: NONE, stamp: 0 });
        self.push(self.entries.len() as u32 - 1);
    }

    fn push(&mut self, variable: u32) {
        self.stamps += 1;
        self.entries[variable as usize] = Entry { newer: NONE, older: self.newest, stamp: self.stamps };
        if let Some(entry) = self.entries.get_mut(self.newest as usize) {
            entry.newer = variable;
        }
        (self.newest, self.cursor) = (variable, variable);
    }

    pub fn stamp(&self, variable: u32) -> u64 {
        self.entries[variable as usize].stamp
    }

    /// Moves a variable to the front.
    pub fn bump(&mut self, variable: u32) {
        let Entry { newer, older, .. } = self.entries[variable as usize];
        if newer != NONE {
            self.entries[newer as usize].older = older;
            if let Some(entry) = self.entries.get_mut(older as usize) {
                entry.newer = newer;
            }
            self.push(variable);
        }
    }

    /// Takes note that a variable has lost its value.
    #[inline]
    pub fn release(&mut self, variable: u32) {
        if self.cursor == NONE || self.stamp(variable) > self.stamp(self.cursor) {
            self.cursor = variable;
        }
    }

    /// The newest variable without a value.
    #[inline]
    pub fn next(&mut self, is_open: impl Fn(u32) -> bool) -> Option<u32> {
        while self.cursor != NONE && !is_open(self.cursor) {
            self.cursor = self.entries[self.cursor as usize].older;
        }
        (self.cursor != NONE).then_some(self.cursor)
    }
}
