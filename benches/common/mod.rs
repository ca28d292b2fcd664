//! What the benchmarks of the library share.

pub mod heap;
pub mod peer;

/// Those of `all` that the command line names, or all if it names none.
pub fn chosen<T: Copy>(all: &[(&'static str, T)]) -> Vec<T> {
    let is_named = |name: &str| std::env::args().any(|word| word == name);
    let takes_all = !all.iter().any(|(name, _)| is_named(name));
    all.iter().filter(|(name, _)| takes_all || is_named(name)).map(|&(_, item)| item).collect()
}
