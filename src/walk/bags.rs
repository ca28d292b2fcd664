//! What walks carry: keys, the items that they have entered, and how far they are in the order.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::task::Task;

/// The words of a bag. The bits of the items follow them.
const KEYS: usize = 0;
const TURN: usize = 1;
const ORIGIN: usize = 2;
const ITEMS: usize = 3;

#[derive(Clone)]
pub(super) struct Bag {
    words: Rc<[u64]>,
    /// How many required and ordered cells are still to come.
    pub missing: u32,
    pub reward: u64,
}

/// Every different bag, once, so that a state needs only its number.
#[derive(Default)]
pub(super) struct Bags {
    bags: Vec<Bag>,
    numbers: FxHashMap<Rc<[u64]>, u32>,
    scratch: Vec<u64>,
}

impl Bag {
    pub fn keys(&self) -> u64 {
        self.words[KEYS]
    }

    /// Where the walk began, if it must remember that.
    pub fn origin(&self) -> u32 {
        self.words[ORIGIN] as u32
    }

    pub fn has(&self, item: usize) -> bool {
        self.words[ITEMS + item / 64] >> (item % 64) & 1 == 1
    }
}

impl Bags {
    pub fn get(&self, bag: u32) -> &Bag {
        &self.bags[bag as usize]
    }

    /// That of a walk which is about to enter its start.
    pub fn empty(&mut self, task: &Task, start: u32) -> u32 {
        self.scratch = vec![0; ITEMS + (task.required.len() + task.rewarded.len()).div_ceil(64)];
        self.scratch[ORIGIN] = if task.remembers_start() { start.into() } else { 0 };
        self.intern((task.required.len() + task.ordered.len()) as u32, 0)
    }

    /// The bag after entering a cell with these keys on it.
    #[inline]
    pub fn after(&mut self, task: &Task, number: u32, cell: u32, keys: u64) -> u32 {
        let bag = &self.bags[number as usize];
        let (keys, item) = (keys & task.useful_keys & !bag.keys(), task.item(cell).filter(|&item| !bag.has(item)));
        let turns = task.ordered[bag.words[TURN] as usize..].iter().take_while(|&&due| due == cell).count();
        if keys == 0 && item.is_none() && turns == 0 {
            return number;
        }
        let (mut missing, mut reward) = (bag.missing - turns as u32, bag.reward);
        self.scratch.copy_from_slice(&bag.words);
        self.scratch[KEYS] |= keys;
        self.scratch[TURN] += turns as u64;
        if let Some(item) = item {
            self.scratch[ITEMS + item / 64] |= 1 << (item % 64);
            missing -= u32::from(item < task.required.len());
            reward += task.maze.reward(task.position(cell));
        }
        self.intern(missing, reward)
    }

    fn intern(&mut self, missing: u32, reward: u64) -> u32 {
        self.numbers.get(&self.scratch[..]).copied().unwrap_or_else(|| {
            let (words, number) = (Rc::<[u64]>::from(&self.scratch[..]), self.bags.len() as u32);
            self.numbers.insert(words.clone(), number);
            self.bags.push(Bag { words, missing, reward });
            number
        })
    }

    /// With room for the tables to double.
    pub fn bytes(&self) -> u64 {
        let tables = self.bags.capacity() * size_of::<Bag>() + self.numbers.capacity() * 32;
        self.bags.len() as u64 * (8 * self.scratch.len() as u64 + 32) + 2 * tables as u64
    }
}
