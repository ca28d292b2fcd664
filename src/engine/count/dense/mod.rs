//! Counting on open boards, where nearly every state of a straight cut occurs.
//!
//! The states are numbered by a perfect hash, so the counts lie in one flat array that each cell updates in place
//! (after Iwashita, Nakazawa, Kawahara, Uno and Minato, 2013). The counts are [`whole`] numbers where those fit. Else
//! the board is swept several times, for a few residues each. It takes paths between two given cells, or loops, and
//! any cells may be required.

mod adjoint;
mod backward;
mod board;
mod forward;
mod parallel;
mod plan;
mod table;
#[cfg(test)]
mod tests;
mod update;
mod whole;
mod words;

pub(crate) use self::board::Grid;
pub(crate) use self::plan::DenseSweep;
