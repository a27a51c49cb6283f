//! The searches that a session leaves to its caller.

use crate::engine::{Engine, Interrupt, Level, Limits, Request};
use crate::game::{Point, Situation};

/// A search that a session wants done. It owns its position, so any thread can answer it.
pub(crate) struct Question {
    pub(super) situation: Situation,
    pub(super) level: Level,
    pub(super) seed: u64,
}

impl Question {
    pub(crate) fn answer(&self, interrupt: Interrupt) -> Point {
        let request = Request { interrupt, ..Request::new(&self.situation, Limits::default()) };
        let report = Engine::new(self.level).with_seed(self.seed).think(&request, &mut |_| {});
        report.expect("a question is asked only while a move is legal").best_move()
    }
}
