//! Ways to add and multiply counts of a fixed size.
//!
//! Modulo `m`, a count that is not zero is kept in `1..=m`. So 0 always means "no route", never "a multiple of `m`".

/// A count is some words. The default value is zero.
pub(super) trait Ring: Copy + Sync {
    type Word: Word;
    type Value: Copy + Default;

    /// The counts that lie one after the other in `words`.
    fn values(words: &mut [Self::Word]) -> &mut [Self::Value];

    fn add(self, one: Self::Value, other: Self::Value) -> Self::Value;

    /// The sum of the products. Here a multiple of the modulus may come out as 0.
    fn dot(self, one: &[Self::Value], other: &[Self::Value]) -> Self::Value;
}

pub(super) trait Word: Copy + Default + Send + Sync + From<u8> + Into<u64> {}

impl Word for u32 {}
impl Word for u64 {}

/// A modulus below 2^31.
#[derive(Clone, Copy)]
pub(super) struct Small(pub u32);

/// Any modulus.
#[derive(Clone, Copy)]
pub(super) struct Large(pub u64);

/// Four moduli below 2^31, in the lanes of one vector. Only for recombining: here a multiple of the modulus is 0.
#[derive(Clone, Copy)]
pub(super) struct Four(pub [u32; 4]);

/// Whole numbers, the lowest limb first. They wrap, so a result is exact whenever it fits, whatever came before it.
#[derive(Clone, Copy)]
pub(super) struct Whole<const LIMBS: usize>;

impl Small {
    pub const LARGEST: u64 = (1 << 31) - 1;
}

impl Ring for Small {
    type Word = u32;
    type Value = u32;

    #[inline(always)]
    fn values(words: &mut [u32]) -> &mut [u32] {
        words
    }

    #[inline(always)]
    fn add(self, one: u32, other: u32) -> u32 {
        let sum = one.wrapping_add(other);
        std::hint::select_unpredictable(sum > self.0, sum.wrapping_sub(self.0), sum)
    }

    #[inline(always)]
    fn dot(self, one: &[u32], other: &[u32]) -> u32 {
        small_dot(one.iter().copied().zip(other.iter().copied()), self.0)
    }
}

impl Ring for Large {
    type Word = u64;
    type Value = u64;

    #[inline(always)]
    fn values(words: &mut [u64]) -> &mut [u64] {
        words
    }

    #[inline(always)]
    fn add(self, one: u64, other: u64) -> u64 {
        let room = self.0.wrapping_sub(other);
        std::hint::select_unpredictable(one > room, one.wrapping_sub(room), one.wrapping_add(other))
    }

    #[inline(always)]
    fn dot(self, one: &[u64], other: &[u64]) -> u64 {
        let (mut low, mut high, modulus) = (0u128, 0u128, u128::from(self.0));
        for (&one, &other) in one.iter().zip(other) {
            let product = u128::from(one) * u128::from(other);
            (low, high) = (low + u128::from(product as u64), high + (product >> 64));
        }
        (((((high + (low >> 64)) % modulus) << 64) + u128::from(low as u64)) % modulus) as u64
    }
}

impl Ring for Four {
    type Word = u32;
    type Value = [u32; 4];

    #[inline(always)]
    fn values(words: &mut [u32]) -> &mut [[u32; 4]] {
        words.as_chunks_mut().0
    }

    #[inline(always)]
    fn add(self, one: [u32; 4], other: [u32; 4]) -> [u32; 4] {
        // A sum below the modulus wraps to something larger when the modulus is taken off.
        let lane = |lane: usize| {
            let sum = one[lane].wrapping_add(other[lane]);
            sum.min(sum.wrapping_sub(self.0[lane]))
        };
        [lane(0), lane(1), lane(2), lane(3)]
    }

    #[inline(always)]
    fn dot(self, one: &[[u32; 4]], other: &[[u32; 4]]) -> [u32; 4] {
        let pairs = |lane: usize| one.iter().zip(other).map(move |(one, other)| (one[lane], other[lane]));
        std::array::from_fn(|lane| small_dot(pairs(lane), self.0[lane]))
    }
}

impl<const LIMBS: usize> Ring for Whole<LIMBS>
where
    [u64; LIMBS]: Default,
{
    type Word = u64;
    type Value = [u64; LIMBS];

    #[inline(always)]
    fn values(words: &mut [u64]) -> &mut [[u64; LIMBS]] {
        words.as_chunks_mut().0
    }

    #[inline(always)]
    fn add(self, one: [u64; LIMBS], other: [u64; LIMBS]) -> [u64; LIMBS] {
        let (mut sum, mut carry) = ([0; LIMBS], false);
        for limb in 0..LIMBS {
            (sum[limb], carry) = one[limb].carrying_add(other[limb], carry);
        }
        sum
    }

    #[inline(always)]
    fn dot(self, one: &[[u64; LIMBS]], other: &[[u64; LIMBS]]) -> [u64; LIMBS] {
        let mut sum = [0; LIMBS];
        for (one, other) in one.iter().zip(other) {
            for first in 0..LIMBS {
                let mut carry = 0;
                for limb in first..LIMBS {
                    (sum[limb], carry) = one[first].carrying_mul_add(other[limb - first], carry, sum[limb]);
                }
            }
        }
        sum
    }
}

/// The halves of the products are summed apart, which cannot overflow and leaves the division to the end.
#[inline(always)]
fn small_dot(pairs: impl Iterator<Item = (u32, u32)>, modulus: u32) -> u32 {
    let (mut low, mut high, modulus) = (0u64, 0u64, u64::from(modulus));
    for (one, other) in pairs {
        let product = u64::from(one) * u64::from(other);
        (low, high) = (low.wrapping_add(product & 0xFFFF_FFFF), high.wrapping_add(product >> 32));
    }
    (((((high + (low >> 32)) % modulus) << 32) + (low & 0xFFFF_FFFF)) % modulus) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_multiple_of_the_modulus_is_not_zero() {
        assert_eq!([Small(7).add(3, 4), Small(7).add(7, 7), Small(7).add(7, 1), Small(7).add(0, 0)], [7, 7, 1, 0]);
        let top = u64::MAX;
        assert_eq!([Large(top).add(top, top), Large(top).add(top - 1, 3), Large(top).add(0, 0)], [top, 2, 0]);
    }

    #[test]
    fn products_of_the_largest_values_do_not_overflow() {
        let (small, top) = (Small::LARGEST as u32, u64::MAX);
        assert_eq!(Small(small).dot(&[small - 1; 9], &[small - 2; 9]), 18);
        assert_eq!(Large(top).dot(&[top - 1; 9], &[top - 2; 9]), 18);
        assert_eq!(Whole::<3>.dot(&[[top; 3]; 9], &[[top - 1, top, top]; 9]), [18, 0, 0]);
    }

    #[test]
    fn a_carry_runs_through_every_limb() {
        assert_eq!(Whole::<3>.add([u64::MAX, u64::MAX, 5], [2, 0, 1]), [1, 0, 7]);
    }
}
