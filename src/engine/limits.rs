//! What a caller allows for one move.

use std::time::Duration;

use web_time::Instant;

use crate::search::{MatchClock, TimeManager};

/// Limits on one move; the first that is reached ends it. With none, a move takes at most 5 s.
///
/// ```
/// use std::time::Duration;
/// use quinta::{Engine, Game, Level, Limits, Rule, Size};
///
/// let limits = Limits::default().time(Duration::from_millis(200)).depth(10).nodes(50_000);
/// let game = Game::new(Size::default(), Rule::Renju);
/// assert!(Engine::new(Level::Max).choose_move(&game, limits).is_some());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) turn: Option<Duration>,
    pub(crate) clock: Option<MatchClock>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
}

impl Limits {
    pub(super) const DEFAULT_TURN: Duration = Duration::from_secs(5);

    /// The move takes at most `time`.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { turn: Some(time), ..self }
    }

    /// The search goes at most `plies` deep, not counting forced lines.
    #[must_use]
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// The search tries about this many moves at most.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// These limits, where they are tighter than a level's own.
    pub(super) fn within(
        self,
        time: Option<Duration>,
        depth: Option<u32>,
        nodes: Option<u64>,
    ) -> Self {
        let (turn, depth) = (tighter(self.turn, time), tighter(self.depth, depth));
        let limits = Self { turn, depth, nodes: tighter(self.nodes, nodes), ..self };
        if limits == Self::default() { limits.time(Self::DEFAULT_TURN) } else { limits }
    }

    /// The most time that a move may take, margins allowed for.
    pub(crate) fn longest_move(&self) -> Duration {
        self.time_manager(Instant::now()).remaining()
    }

    pub(super) fn time_manager(&self, start: Instant) -> TimeManager {
        TimeManager::new(start, self.turn, self.clock)
    }
}

fn tighter<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}
