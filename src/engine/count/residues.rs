//! Counts as residues: adding them, choosing moduli, and putting the whole number together again.
//!
//! Modulo `m`, a count that is not zero is kept in `1..=m`. So 0 always means "no route", never "a multiple of `m`".

use num_bigint::BigUint;

/// A way to add counts of a fixed size. The default value is zero.
pub(super) trait Ring: Copy + Send + Sync {
    type Value: Copy + Default + Send + Sync;
    const ONE: Self::Value;

    fn add(self, one: Self::Value, other: Self::Value) -> Self::Value;

    /// The residue by each of the ring's moduli.
    fn residues(value: Self::Value) -> Vec<u64>;
}

/// A modulus below 2^31.
#[derive(Clone, Copy)]
pub(super) struct Small(pub u32);

/// Any modulus.
#[derive(Clone, Copy)]
pub(super) struct Large(pub u64);

/// Four moduli below 2^31, in the lanes of one vector. Only for recombining: here a multiple of the modulus is 0.
#[derive(Clone, Copy)]
pub(super) struct Four(pub [u32; 4]);

impl Small {
    pub const LARGEST: u64 = (1 << 31) - 1;
}

impl Ring for Small {
    type Value = u32;
    const ONE: u32 = 1;

    #[inline(always)]
    fn add(self, one: u32, other: u32) -> u32 {
        let sum = one.wrapping_add(other);
        sum.wrapping_sub(if sum > self.0 { self.0 } else { 0 })
    }

    fn residues(value: u32) -> Vec<u64> {
        vec![value.into()]
    }
}

impl Ring for Large {
    type Value = u64;
    const ONE: u64 = 1;

    #[inline(always)]
    fn add(self, one: u64, other: u64) -> u64 {
        let room = self.0.wrapping_sub(other);
        std::hint::select_unpredictable(one > room, one.wrapping_sub(room), one.wrapping_add(other))
    }

    fn residues(value: u64) -> Vec<u64> {
        vec![value]
    }
}

impl Ring for Four {
    type Value = [u32; 4];
    const ONE: [u32; 4] = [1; 4];

    #[inline(always)]
    fn add(self, one: [u32; 4], other: [u32; 4]) -> [u32; 4] {
        // A sum below the modulus wraps to something larger when the modulus is taken off.
        let lane = |lane: usize| {
            let sum = one[lane].wrapping_add(other[lane]);
            sum.min(sum.wrapping_sub(self.0[lane]))
        };
        [lane(0), lane(1), lane(2), lane(3)]
    }

    fn residues(value: [u32; 4]) -> Vec<u64> {
        value.map(u64::from).to_vec()
    }
}

/// The primes below 2^31, from the largest down.
pub(super) fn primes() -> impl Iterator<Item = u32> {
    let is_prime = |&odd: &u32| (3..=odd.isqrt()).step_by(2).all(|divisor| odd % divisor != 0);
    (3..=Small::LARGEST as u32).rev().step_by(2).filter(is_prime)
}

/// How many of the [`primes`] it takes for their product to exceed 2^`bits`.
pub(super) fn primes_for(bits: u64) -> usize {
    // The first 700,000 are all above 2^30.99, and tens of millions above 2^30.
    let hundredths = if bits < 20_000_000 { 3099 } else { 3000 };
    (bits * 100 / hundredths + 1) as usize
}

/// Whole numbers, learnt from their residues one prime at a time by the Chinese remainder theorem.
pub(super) struct Recombination {
    product: BigUint,
    pub numbers: Vec<BigUint>,
}

impl Recombination {
    pub fn new(numbers: usize) -> Self {
        Self { product: 1u32.into(), numbers: vec![BigUint::ZERO; numbers] }
    }

    pub fn learn(&mut self, prime: u32, residues: impl Iterator<Item = u64>) {
        let modulus = u64::from(prime);
        let rest = |number: &BigUint| (number % prime).iter_u64_digits().next().unwrap_or(0);
        let inverse = rest(&self.product.modinv(&prime.into()).expect("the primes differ"));
        for (number, residue) in self.numbers.iter_mut().zip(residues) {
            *number += &self.product * ((residue + modulus - rest(number)) * inverse % modulus);
        }
        self.product *= prime;
    }
}

/// Brings a count into `1..=modulus`, unless it is zero.
pub(super) fn reduced(count: BigUint, modulus: Option<u64>) -> BigUint {
    match modulus {
        Some(modulus) if count != BigUint::ZERO => (count - 1u32) % modulus + 1u32,
        _ => count,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_recombined_from_enough_residues() {
        for bits in [0, 30, 31, 61, 62, 500] {
            let number = BigUint::from(1u32) << bits;
            let mut whole = Recombination::new(1);
            for prime in primes().take(primes_for(bits)) {
                whole.learn(prime, std::iter::once(u64::try_from(&number % prime).unwrap()));
            }
            assert_eq!(whole.numbers, [number]);
        }
    }

    #[test]
    fn a_multiple_of_the_modulus_is_not_zero() {
        assert_eq!([Small(7).add(3, 4), Small(7).add(7, 7), Small(7).add(7, 1), Small(7).add(0, 0)], [7, 7, 1, 0]);
        let top = u64::MAX;
        assert_eq!([Large(top).add(top, top), Large(top).add(top - 1, 3), Large(top).add(0, 0)], [top, 2, 0]);
    }
}
