//! What the benchmarks of the library share.

pub mod heap;
pub mod peer;

use std::time::Instant;

/// The least seconds of some runs, and that run's answer.
pub fn fastest<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let timed = |_| {
        let (began, answer) = (Instant::now(), work());
        (began.elapsed().as_secs_f64(), answer)
    };
    (0..runs).map(timed).min_by(|one, other| one.0.total_cmp(&other.0)).unwrap()
}

/// The mean by which ratios and times are summed up.
pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// Those of `all` that the command line names, or all if it names none.
pub fn chosen<T: Copy>(all: &[(&'static str, T)]) -> Vec<T> {
    let is_named = |name: &str| std::env::args().any(|word| word == name);
    let takes_all = !all.iter().any(|(name, _)| is_named(name));
    all.iter().filter(|(name, _)| takes_all || is_named(name)).map(|&(_, item)| item).collect()
}
