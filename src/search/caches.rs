//! The memory that spares the network, beside the transposition table.

use super::eval_cache::EvalCache;
use super::memory::Bucket;
use super::policy_cache::PolicyCache;

/// Their size together, for a transposition table of this size. Larger ones miss the processor's
/// cache more often than they gain a hit.
pub(crate) fn cache_bytes(table_bytes: u64) -> u64 {
    (table_bytes / 2).min(4 << 20)
}

#[derive(Clone, Copy)]
pub(super) struct Caches<'a> {
    pub(super) evals: EvalCache<'a>,
    pub(super) policies: PolicyCache<'a>,
}

impl<'a> Caches<'a> {
    pub(super) const FEWEST_BUCKETS: usize = 4;

    /// Each gets half of the `buckets`.
    pub(super) fn new(buckets: &'a [Bucket]) -> Self {
        let (policies, evals) = buckets.split_at(buckets.len() / 2);
        let policies = PolicyCache(policies.as_flattened().as_chunks().0);
        Self { evals: EvalCache(evals.as_flattened()), policies }
    }
}
