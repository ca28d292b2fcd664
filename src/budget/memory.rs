//! The ledger of memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Budget, Limits, system};
use crate::model::{Stop, StopKind};

/// No default limit is this low, so small questions need not ask the system for it.
const ALWAYS_AVAILABLE: u64 = 1 << 20;

/// Bytes set aside under the memory limit, until it is dropped.
pub(crate) struct Lease {
    budget: Budget,
    bytes: u64,
}

/// A ledger apart from the question's.
pub(super) struct Share {
    limit: u64,
    leased: AtomicU64,
}

impl Budget {
    /// The same budget with a ledger of its own, of `bytes` that the caller has reserved. Whether a job then fits does not
    /// depend on what other threads hold at the moment.
    pub(super) fn apart(&self, bytes: u64) -> Self {
        Self { shared: self.shared.clone(), share: Some(Arc::new(Share { limit: bytes, leased: AtomicU64::new(0) })) }
    }

    fn leased(&self) -> &AtomicU64 {
        self.share.as_ref().map_or(&self.shared.leased, |share| &share.leased)
    }

    fn memory_limit(&self) -> u64 {
        let whole = || *self.shared.memory.get_or_init(|| self.shared.limits.memory());
        self.share.as_ref().map_or_else(whole, |share| share.limit)
    }

    /// Sets memory aside. Ask before allocating anything that grows with the maze or the search.
    pub fn reserve(&self, bytes: u64) -> Result<Lease, Stop> {
        let mut lease = Lease { budget: self.clone(), bytes: 0 };
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// The bytes that can still be reserved.
    pub fn free_memory(&self) -> u64 {
        self.memory_limit().saturating_sub(self.leased().load(Relaxed))
    }
}

impl Lease {
    /// Changes the amount. If that fails, the old amount stays.
    pub fn resize(&mut self, bytes: u64) -> Result<(), Stop> {
        let budget = &self.budget;
        let is_default = budget.share.is_none() && budget.shared.limits.memory.is_none();
        let fits = |total| is_default && total <= ALWAYS_AVAILABLE || total <= budget.memory_limit();
        let changed = |total: u64| (total - self.bytes).checked_add(bytes).filter(|&new| new <= total || fits(new));
        budget.leased().try_update(Relaxed, Relaxed, changed).map_err(|_| Stop::new(StopKind::Memory))?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.leased().fetch_sub(self.bytes, Relaxed);
    }
}

impl Limits {
    /// By default half of what the process may use. Past a limited address space an allocation would abort the process,
    /// so a limit that was set stays below that too.
    pub fn memory(&self) -> u64 {
        match self.memory {
            Some(bytes) => bytes.min(system::free_address_space().map_or(u64::MAX, |free| free / 4 * 3)),
            None => (system::usable_memory() / 2).max(ALWAYS_AVAILABLE),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_share_the_limit_and_give_it_back() {
        let budget = Limits { memory: Some(100), ..Limits::default() }.start();
        let mut first = budget.reserve(60).unwrap();
        assert!(budget.reserve(41).is_err());
        assert!(first.resize(u64::MAX).is_err());
        assert_eq!(budget.free_memory(), 40);
        drop(first);
        assert!(budget.reserve(100).is_ok());
    }
}
