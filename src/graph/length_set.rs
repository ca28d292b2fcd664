//! Sets of lengths, as bits.

use crate::model::{Run, runs};

/// Bit `i` stands for the length `least + i`. The first bit and the last word are not zero, unless the set is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LengthSet {
    least: u32,
    bits: Vec<u64>,
}

/// `into |= from << shift`, as far as `into` reaches.
#[inline]
pub(crate) fn or_shifted(into: &mut [u64], from: &[u64], shift: u32) {
    let Some(into) = into.get_mut(shift as usize / 64..) else { return };
    let shift = shift % 64;
    for (into, from) in into.iter_mut().zip(from) {
        *into |= from << shift;
    }
    for (into, from) in into.iter_mut().skip(1).zip(from) {
        *into |= from >> 1 >> (63 - shift);
    }
}

impl LengthSet {
    pub fn single(length: u32) -> Self {
        Self { least: length, bits: vec![1] }
    }

    /// The set whose bit `i` stands for `offset + i`.
    pub fn from_bits(bits: &[u64], offset: u32) -> Self {
        let Some(first) = bits.iter().position(|&word| word != 0) else { return Self::default() };
        let (bits, shift) = (&bits[first..], bits[first].trailing_zeros());
        let word =
            |index: usize| bits[index] >> shift | bits.get(index + 1).map_or(0, |high| high << 1 << (63 - shift));
        let mut words: Vec<u64> = (0..bits.len()).map(word).collect();
        words.truncate(words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        Self { least: offset + 64 * first as u32 + shift, bits: words }
    }

    /// The least length, or 0 if there is none.
    pub fn least(&self) -> u32 {
        self.least
    }

    /// The greatest length, or 0 if there is none.
    pub fn most(&self) -> u32 {
        self.bits.last().map_or(0, |last| self.least + 64 * (self.bits.len() as u32 - 1) + last.ilog2())
    }

    pub fn contains(&self, length: u32) -> bool {
        let bit = length.wrapping_sub(self.least) as usize;
        length >= self.least && self.bits.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    /// The lengths, ascending.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        (self.least..).step_by(64).zip(&self.bits).flat_map(|(base, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| base + rest.trailing_zeros())
        })
    }

    pub fn union(&self, other: &Self) -> Self {
        let least = self.least.min(other.least);
        let mut bits = vec![0; (self.most().max(other.most()) - least) as usize / 64 + 1];
        for set in [self, other] {
            or_shifted(&mut bits, &set.bits, set.least - least);
        }
        Self::from_bits(&bits, least)
    }

    /// A length of this set that with one of `other` makes `total`, which must be in [their sum](Self::plus).
    pub fn share(&self, other: &Self, total: u32) -> u32 {
        self.iter().find(|&share| share <= total && other.contains(total - share)).expect("the total is a sum")
    }

    /// Every sum of a length from each set.
    pub fn plus(&self, other: &Self) -> Self {
        let mut bits = vec![0; self.bits.len() + other.bits.len()];
        for run in runs(other.iter().map(|length| length - other.least)) {
            run.add(&mut bits, &self.bits, &mut Vec::new());
        }
        Self::from_bits(&bits, self.least + other.least)
    }
}

impl Run {
    /// `into |= from << length` for every length of the run, by doubling.
    #[inline]
    pub fn add(self, into: &mut [u64], from: &[u64], scratch: &mut Vec<u64>) {
        let span = self.last - self.first;
        if span <= 3 * self.stride {
            return (self.first..=self.last)
                .step_by(self.stride as usize)
                .for_each(|shift| or_shifted(into, from, shift));
        }
        let words = into.len().min(from.len() + span as usize / 64 + 1);
        scratch.clear();
        scratch.resize(2 * words, 0);
        let (sums, copy) = scratch.split_at_mut(words);
        or_shifted(sums, from, 0);
        let mut covered = 0;
        while covered < span {
            let shift = (covered + self.stride).min(span - covered);
            copy.copy_from_slice(sums);
            or_shifted(sums, copy, shift);
            covered += shift;
        }
        or_shifted(into, sums, self.first);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::Rng;

    use super::*;
    use crate::testing;

    #[test]
    fn sums_and_unions_match_those_of_plain_sets() {
        let mut rng = testing::rng(1);
        for _ in 0..500 {
            let [a, b] = [(); 2].map(|()| {
                let (first, stride, kept) =
                    (rng.random_range(0..200), rng.random_range(1..70), rng.random_range(0.5..1.1));
                let later = (1..rng.random_range(1..40)).filter(|_| rng.random::<f64>() < kept);
                later.chain([0]).map(|index| first + index * stride).collect::<BTreeSet<u32>>()
            });
            let [x, y] =
                [&a, &b].map(|set| set.iter().map(|&n| LengthSet::single(n)).reduce(|x, y| x.union(&y)).unwrap());
            assert!(x.union(&y).iter().eq(a.union(&b).copied()));
            let sums: BTreeSet<u32> = a.iter().flat_map(|a| b.iter().map(move |b| a + b)).collect();
            assert!(x.plus(&y).iter().eq(sums));
            assert_eq!((Some(&x.least()), Some(&x.most())), (a.first(), a.last()));
            assert!((0..3000).all(|length| x.contains(length) == a.contains(&length)));
        }
    }
}
