//! The searches that a session leaves to its caller.

use crate::engine::{Engine, Interrupt, Level, Limits, Request, Setting};
use crate::game::{Act, Contest};

/// A search that a session wants done. It owns its position, so any thread can answer it.
pub(crate) struct Question {
    pub(super) contest: Contest,
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) max_memory: Option<u64>,
}

impl Question {
    /// The search takes at most so many bytes.
    pub(crate) fn within(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// One stone, or in an opening one decision, which may be several acts.
    pub(crate) fn answer(&self, interrupt: Interrupt) -> Vec<Act> {
        let request = Request::new(self.contest.game().situation(), Limits::default());
        let mut engine = Engine::new(self.level).with_seed(self.seed);
        engine.set(Setting::MaxMemory(self.max_memory));
        engine.decide(&self.contest, &Request { interrupt, ..request })
    }
}
