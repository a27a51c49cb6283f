//! Counts the solver's work, and says when it must stop.

use std::time::Duration;

use web_time::Instant;

use crate::search::Interrupt;

const NODES_BETWEEN_LOOKS_AT_THE_CLOCK: u64 = 1024;

pub(crate) struct Meter {
    deadline: Option<Instant>,
    interrupt: Interrupt,
    nodes: u64,
    max_nodes: u64,
    is_late: bool,
}

impl Meter {
    /// `time` runs from now.
    pub(crate) fn new(time: Option<Duration>, nodes: Option<u64>, interrupt: Interrupt) -> Self {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Self { deadline, interrupt, nodes: 0, max_nodes: nodes.unwrap_or(u64::MAX), is_late: false }
    }

    /// The moves tried so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS_AT_THE_CLOCK) {
            self.is_late |= self.interrupt.is_stopped()
                || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        }
    }

    /// Once this holds, a search that finds nothing has shown nothing.
    pub(super) fn is_spent(&self) -> bool {
        self.is_late || self.nodes >= self.max_nodes
    }

    /// Gives `work` at most `nodes` more.
    pub(super) fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.max_nodes;
        self.max_nodes = whole.min(self.nodes.saturating_add(nodes));
        let result = work(self);
        self.max_nodes = whole;
        result
    }
}
