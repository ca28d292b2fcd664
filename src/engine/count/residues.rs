//! Choosing moduli, and putting a whole number together again from its residues.

use num_bigint::BigUint;

use super::rings::Small;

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

    /// Returns whether the prime was a spare one: whether all the numbers had those residues already.
    pub fn learn(&mut self, prime: u32, residues: impl Iterator<Item = u64>) -> bool {
        let modulus = u64::from(prime);
        let rest = |number: &BigUint| (number % prime).iter_u64_digits().next().unwrap_or(0);
        let inverse = rest(&self.product.modinv(&prime.into()).expect("the primes differ"));
        let mut is_spare = true;
        for (number, residue) in self.numbers.iter_mut().zip(residues) {
            let digit = (residue + modulus - rest(number)) * inverse % modulus;
            *number += &self.product * digit;
            is_spare &= digit == 0;
        }
        self.product *= prime;
        is_spare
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
}
