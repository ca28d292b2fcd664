//! Growing a route to a length. These engines only ever say yes.

mod anneal;
mod detour;
mod flip;
mod incumbent;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use anneal::Annealer;
pub(crate) use flip::Flipper;
pub(crate) use incumbent::Incumbent;
pub(crate) use window::Windows;
