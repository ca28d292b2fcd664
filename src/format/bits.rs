//! Bit tricks and arithmetic that the readers share.

/// Packs bits 0, 2, 4 and so on, when the others are clear.
#[inline(always)]
pub(crate) fn even_bits(mut bits: u64) -> u64 {
    bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    bits = (bits | bits >> 2) & 0x0F0F_0F0F_0F0F_0F0F;
    bits = (bits | bits >> 4) & 0x00FF_00FF_00FF_00FF;
    bits = (bits | bits >> 8) & 0x0000_FFFF_0000_FFFF;
    (bits | bits >> 16) & 0xFFFF_FFFF
}

pub(super) fn is_set(mask: &[u64], column: usize) -> bool {
    mask[column / 64] >> (column % 64) & 1 == 1
}

pub(super) fn greatest_common_divisor(mut a: usize, mut b: usize) -> usize {
    while a != 0 {
        (a, b) = (b % a, a);
    }
    b
}
