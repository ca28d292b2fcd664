//! Picks CPU features at run time, so that one build runs on any machine and is fast on a recent one.

#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

/// Runs `work`, compiled for AVX2, BMI1, BMI2, LZCNT and POPCNT if the CPU has them.
///
/// Only inlined code gains: mark the closure, and the hot functions that it calls, `#[inline(always)]`.
#[inline(always)]
pub(crate) fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the CPU has just been seen to have every feature that the function enables.
        return unsafe { with_avx2(work) };
    }
    work()
}
