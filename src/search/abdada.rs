//! ABDADA: which positions some worker is searching now, so that the others defer those moves.
//! It is only a hint: two positions may share a slot, and the later one then hides the earlier.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::position::Key;

pub(super) struct AbdadaTable([AtomicU64; 2048]);

impl Default for AbdadaTable {
    fn default() -> Self {
        Self([const { AtomicU64::new(0) }; _])
    }
}

impl AbdadaTable {
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.0 as usize % self.0.len()]
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.0
    }

    pub(super) fn enter(&self, key: Key) {
        self.slot(key).store(key.0, Relaxed);
    }

    pub(super) fn leave(&self, key: Key) {
        if self.has(key) {
            self.slot(key).store(0, Relaxed);
        }
    }
}
