//! All the layers, kept so that the paths can be numbered. A uniform number then gives a uniform path.

use num_bigint::BigUint;

use super::layers::{Layer, Source, Values};
use super::meter::Meter;
use super::{Counts, Wanted};
use crate::budget::{Budget, Lease};
use crate::model::Stop;

/// Past this many bytes of counts, most are dropped and worked out again when they are needed.
const PLENTY: u64 = 64 << 20;

pub(super) struct Diagram {
    /// Each layer with the counts before it, which the first always has.
    layers: Vec<(Layer, Option<Values>)>,
    last_state: usize,
    /// The number of paths, by length.
    pub counts: Counts,
    _memory: Lease,
}

/// A path on its way back to the first layer.
struct Walker {
    state: usize,
    /// The steps of the part that is not found yet, and that part's number among those of its state and length.
    length: u32,
    number: BigUint,
    choices: Vec<u8>,
}

impl Diagram {
    /// `layers` is about how many the source makes.
    pub fn new(mut source: impl Source, layers: usize, wanted: &Wanted, meter: Meter) -> Result<Self, Stop> {
        let budget = meter.budget;
        let (mut memory, mut layer_bytes, mut value_bytes) = (budget.reserve(0)?, 0, 0);
        let (mut kept, mut values, mut spacing) = (Vec::<(Layer, Option<Values>)>::new(), Values::first(budget)?, 1);
        while let Some((layer, done)) = source.next(&values)? {
            layer_bytes += size_of_val(&layer.hops[..]) + 2 * size_of::<(Layer, Option<Values>)>();
            memory.resize(layer_bytes as u64)?;
            let mut next = Values::first(budget)?;
            next.follow(&values, layer, None, budget)?;
            let before = std::mem::replace(&mut values, next);
            value_bytes += before.bytes();
            kept.push((layer.clone(), kept.len().is_multiple_of(spacing).then_some(before)));
            if spacing == 1 && value_bytes > 1 << 20 && value_bytes > PLENTY.min(budget.free_memory() / 4) {
                spacing = layers.isqrt().max(2);
                kept.chunks_mut(spacing).flat_map(|stretch| &mut stretch[1..]).for_each(|(_, values)| *values = None);
            }
            meter.reached(done)?;
        }
        let (counts, last_state) = (wanted.select(values.of_last_state()), values.states().saturating_sub(1));
        Ok(Self { layers: kept, last_state, counts, _memory: memory })
    }

    /// The choices of some paths, each given by its length and a number below the count for that length.
    pub fn paths(&self, numbers: impl Iterator<Item = (u64, BigUint)>, meter: Meter) -> Result<Vec<Vec<u8>>, Stop> {
        let walker = |(length, number)| Walker {
            state: self.last_state,
            length: length as u32,
            number,
            choices: Vec::with_capacity(self.layers.len()),
        };
        let mut walkers: Vec<Walker> = numbers.map(walker).collect();
        let mut layers_done = 0;
        for stretch in self.layers.chunk_by(|_, (_, values)| values.is_none()).rev() {
            let first = stretch[0].1.as_ref().expect("a stretch begins with kept counts");
            let mut later: Vec<Values> = Vec::new();
            for (layer, _) in &stretch[..stretch.len() - 1] {
                let mut next = Values::first(meter.budget)?;
                next.follow(later.last().unwrap_or(first), layer, None, meter.budget)?;
                later.push(next);
            }
            for (layer, _) in stretch.iter().rev() {
                step_back(&mut walkers, layer, later.pop().as_ref().unwrap_or(first), meter.budget)?;
                layers_done += 1;
                meter.reached(f64::from(layers_done) / self.layers.len() as f64)?;
            }
        }
        Ok(walkers.into_iter().map(|walker| walker.choices.into_iter().rev().collect()).collect())
    }
}

/// Moves each walker back along one hop. The paths into a state are numbered hop by hop.
fn step_back(walkers: &mut [Walker], layer: &Layer, before: &Values, budget: &Budget) -> Result<(), Stop> {
    const NOBODY: u32 = u32::MAX;
    let _scratch = budget.reserve(4 * (layer.states + walkers.len()) as u64)?;
    // The walkers that wait in each state, as linked lists.
    let mut first = vec![NOBODY; layer.states];
    let mut next: Vec<u32> =
        (0..).zip(&*walkers).map(|(index, walker)| std::mem::replace(&mut first[walker.state], index)).collect();
    for (index, &hop) in layer.hops.iter().enumerate() {
        budget.check_at(index)?;
        let mut waiting = std::mem::replace(&mut first[hop.to()], NOBODY);
        while waiting != NOBODY {
            let (walker, following) = (&mut walkers[waiting as usize], next[waiting as usize]);
            let length = walker.length.checked_sub(layer.gain(hop));
            let paths = length.map_or(BigUint::ZERO, |length| before.get(hop.from(), length));
            if walker.number < paths {
                (walker.state, walker.length) = (hop.from(), walker.length - layer.gain(hop));
                walker.choices.push(hop.choice());
            } else {
                walker.number -= paths;
                next[waiting as usize] = std::mem::replace(&mut first[hop.to()], waiting);
            }
            waiting = following;
        }
    }
    Ok(())
}
