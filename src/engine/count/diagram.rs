//! All the layers, kept to be gone through backward: to number the paths, so that a uniform number gives a uniform
//! path, and to count the paths through each arc (the forward-backward algorithm).

use num_bigint::BigUint;

use super::layers::Layer;
use super::meter::Meter;
use super::values::{Source, Values};
use super::wanted::{Counts, Wanted};
use crate::budget::{Budget, Halt, Lease};
use crate::model::Stop;

/// Past this many bytes of counts, most are dropped and worked out again when they are needed.
const PLENTY: u64 = 64 << 20;

pub(crate) struct Diagram {
    /// Each layer with the counts before it, which the first always has.
    layers: Vec<(Layer, Option<Values>)>,
    last: Values,
    modulus: Option<u64>,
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
    labels: Vec<u32>,
}

impl Diagram {
    /// `layers` is about how many the source makes.
    pub(super) fn new(source: &mut dyn Source, layers: usize, wanted: &Wanted, meter: Meter) -> Result<Self, Halt> {
        let (budget, modulus) = (meter.budget, wanted.modulus);
        let (mut memory, mut layer_bytes, mut value_bytes) = (budget.reserve(0)?, 0, 0);
        let (mut kept, mut values, mut spacing) = (Vec::<(Layer, Option<Values>)>::new(), Values::first(budget)?, 1);
        while let Some((layer, done)) = source.next(&values)? {
            let arrays = size_of_val(&layer.arcs[..]) + size_of_val(&layer.labels[..]);
            layer_bytes += (arrays + 2 * size_of::<(Layer, Option<Values>)>()) as u64;
            memory.resize(layer_bytes)?;
            let mut next = Values::first(budget)?;
            next.follow(&values, layer, modulus, budget)?;
            let before = std::mem::replace(&mut values, next);
            value_bytes += before.bytes();
            kept.push((layer.clone(), kept.len().is_multiple_of(spacing).then_some(before)));
            if spacing == 1 && value_bytes > 1 << 20 && value_bytes > PLENTY.min(budget.free_memory() / 4) {
                spacing = layers.isqrt().max(2);
                kept.chunks_mut(spacing).flat_map(|stretch| &mut stretch[1..]).for_each(|(_, values)| *values = None);
            }
            meter.reached(done)?;
        }
        let counts = wanted.select(values.of_last_state());
        Ok(Self { layers: kept, last: values, modulus, counts, _memory: memory })
    }

    /// Visits the layers from the last to the first, each with its index and the counts before it.
    fn backward(
        &self,
        meter: Meter,
        mut visit: impl FnMut(usize, &Layer, &Values) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut index = self.layers.len();
        for stretch in self.layers.chunk_by(|_, (_, values)| values.is_none()).rev() {
            let first = stretch[0].1.as_ref().expect("a stretch begins with kept counts");
            let mut later: Vec<Values> = Vec::new();
            for (layer, _) in &stretch[..stretch.len() - 1] {
                meter.budget.check()?;
                let mut next = Values::first(meter.budget)?;
                next.follow(later.last().unwrap_or(first), layer, self.modulus, meter.budget)?;
                later.push(next);
            }
            for (layer, _) in stretch.iter().rev() {
                index -= 1;
                visit(index, layer, later.pop().as_ref().unwrap_or(first))?;
                meter.reached(1.0 - index as f64 / self.layers.len() as f64)?;
            }
        }
        Ok(())
    }

    /// Some paths as a label for each layer. Each is given by its length and a number below the count for that length.
    pub fn paths(&self, numbers: impl Iterator<Item = (u64, BigUint)>, meter: Meter) -> Result<Vec<Vec<u32>>, Stop> {
        let walker = |(length, number)| Walker {
            state: self.last.states() - 1,
            length: length as u32,
            number,
            labels: Vec::with_capacity(self.layers.len()),
        };
        let mut walkers: Vec<Walker> = numbers.map(walker).collect();
        if !walkers.is_empty() {
            self.backward(meter, |_, layer, before| step_back(&mut walkers, layer, before, meter.budget))?;
        }
        Ok(walkers.into_iter().map(|walker| walker.labels.into_iter().rev().collect()).collect())
    }

    /// Gives `add` the index of a layer, a label, and paths that have the label there, until it has had them all. A
    /// path counts as often as `weights` has for its length.
    pub(super) fn flows(
        &self,
        weights: &Counts,
        meter: Meter,
        mut add: impl FnMut(usize, u32, BigUint),
    ) -> Result<(), Stop> {
        let budget = meter.budget;
        let (mut after, mut next) = (self.last.ending_with(weights, budget)?, Values::first(budget)?);
        self.backward(meter, |index, layer, before| {
            before.flows(layer, &after, budget)?.into_iter().for_each(|(label, paths)| add(index, label, paths));
            next.precede(before, layer, &after, self.modulus, budget)?;
            std::mem::swap(&mut after, &mut next);
            Ok(())
        })
    }
}

/// Moves each walker back along one arc. The paths into a state are numbered arc by arc.
fn step_back(walkers: &mut [Walker], layer: &Layer, before: &Values, budget: &Budget) -> Result<(), Stop> {
    const NOBODY: u32 = u32::MAX;
    let _scratch = budget.reserve(4 * (layer.states + walkers.len()) as u64)?;
    // The walkers that wait in each state, as linked lists.
    let mut first = vec![NOBODY; layer.states];
    let mut next: Vec<u32> =
        (0..).zip(&*walkers).map(|(index, walker)| std::mem::replace(&mut first[walker.state], index)).collect();
    for (index, &arc) in layer.arcs.iter().enumerate() {
        budget.check_at(index)?;
        let mut waiting = std::mem::replace(&mut first[arc.to as usize], NOBODY);
        while waiting != NOBODY {
            let (walker, following) = (&mut walkers[waiting as usize], next[waiting as usize]);
            let length = walker.length.checked_sub(layer.gain(arc));
            let paths = length.map_or(BigUint::ZERO, |length| before.get(arc.from(), length));
            if walker.number < paths {
                (walker.state, walker.length) = (arc.from(), walker.length - layer.gain(arc));
                walker.labels.push(layer.label(arc));
            } else {
                walker.number -= paths;
                next[waiting as usize] = std::mem::replace(&mut first[arc.to as usize], waiting);
            }
            waiting = following;
        }
    }
    Ok(())
}
