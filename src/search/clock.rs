//! How long to think, and how another thread cuts that short.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::eval::Score;

/// What is left of a clock that covers the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MatchClock {
    pub(crate) left: Duration,
    /// Added after each move.
    pub(crate) increment: Duration,
}

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeManager {
    start: Instant,
    /// The search stops here, wherever it is.
    limit: Duration,
    /// What an ordinary move should take. `None` where saved time is worth nothing later.
    target: Option<Duration>,
}

/// Kept back from every limit, for pipes and for the scheduler's late wake-ups.
const MARGIN: Duration = Duration::from_millis(22);
/// Kept back from the match clock, so that even hundreds of instant moves fit in it.
const RESERVE: Duration = Duration::from_millis(150);
/// An ordinary move takes this share of the match clock, and no move more than the other.
const USUAL_SHARE: u32 = 18;
const LARGEST_SHARE: u32 = 5;

/// What makes a move worth more of the match clock than an ordinary one, or less.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes {
    pub(super) stones: usize,
    pub(super) score: Score,
    /// 0 where the best move and its score are steady. Each recent change of mind adds about 1.
    pub(super) instability: f64,
    /// The best move's share of the nodes. Near 1, the others are refuted with no effort.
    pub(super) best_effort: f64,
}

impl Stakes {
    /// The first three terms are logarithms of factors, fitted by SPSA under a match clock. Games
    /// are decided in the middle game, so time spent on the opening is missed there.
    fn time_factor(self) -> f64 {
        let phase = 0.27 * (self.stones.min(40) as f64 / 20.0 - 1.0);
        let openness = 0.13 * (0.3 - f64::from(self.score.0.abs().min(700)) / 700.0);
        let rivalry = 0.63 * (0.7 - self.best_effort);
        (phase + openness + rivalry).exp() * (1.0 + self.instability).min(4.0)
    }
}

impl TimeManager {
    pub(crate) fn new(start: Instant, turn: Option<Duration>, clock: Option<MatchClock>) -> Self {
        let safely = |limit: Duration| (limit - limit / 100).saturating_sub(MARGIN);
        let limit = turn.map_or(Duration::MAX, safely);
        let Some(MatchClock { left, increment }) = clock else {
            return Self { start, limit, target: None };
        };
        let spare = safely(left).saturating_sub(RESERVE);
        let share = |parts: u32| (spare / parts).saturating_add(increment).min(spare);
        Self { start, limit: limit.min(share(LARGEST_SHARE)), target: Some(share(USUAL_SHARE)) }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The time before the search must stop.
    pub(crate) fn remaining(&self) -> Duration {
        self.limit.saturating_sub(self.elapsed())
    }

    /// The time for a move that should take only what an ordinary one does, and all of that.
    pub(crate) fn ordinary(self) -> Self {
        Self { limit: self.limit.min(self.target.unwrap_or(self.limit)), target: None, ..self }
    }

    pub(crate) fn is_spent(&self, interrupt: &Interrupt) -> bool {
        self.elapsed() >= self.limit.min(interrupt.cap())
    }

    /// Whether to begin another iteration after `elapsed`.
    pub(super) fn allows_iteration(&self, elapsed: Duration, stakes: Stakes) -> bool {
        // An iteration takes about half as long as all those before it.
        let share = 0.57 * stakes.time_factor();
        self.target.is_none_or(|target| elapsed.as_secs_f64() < target.as_secs_f64() * share)
    }
}

/// Lets another thread shorten a search, before or after it has begun. Clones share one state.
#[derive(Clone, Debug)]
pub(crate) struct Interrupt {
    cap_ms: Arc<AtomicU64>,
    /// Asked at every look, where there is no other thread.
    #[cfg(target_family = "wasm")]
    is_called_off: fn() -> bool,
}

impl Default for Interrupt {
    fn default() -> Self {
        Self {
            cap_ms: Arc::new(AtomicU64::new(u64::MAX)),
            #[cfg(target_family = "wasm")]
            is_called_off: || false,
        }
    }
}

impl Interrupt {
    #[cfg(target_family = "wasm")]
    pub(crate) fn asking(is_called_off: fn() -> bool) -> Self {
        Self { is_called_off, ..Self::default() }
    }

    /// The search answers now.
    pub(crate) fn stop(&self) {
        self.stop_after(Duration::ZERO);
    }

    /// The search answers at most `cap` after its start.
    pub(crate) fn stop_after(&self, cap: Duration) {
        self.cap_ms.fetch_min(cap.as_millis().try_into().unwrap_or(u64::MAX), Ordering::Relaxed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.cap().is_zero()
    }

    /// Whether a clone still exists.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.cap_ms) > 1
    }

    fn cap(&self) -> Duration {
        #[cfg(target_family = "wasm")]
        if (self.is_called_off)() {
            self.stop();
        }
        Duration::from_millis(self.cap_ms.load(Ordering::Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time_manager(turn_ms: u64, left: Duration) -> TimeManager {
        let clock = MatchClock { left, increment: Duration::ZERO };
        TimeManager::new(Instant::now(), Some(Duration::from_millis(turn_ms)), Some(clock))
    }

    #[test]
    fn the_match_clock_outlasts_the_longest_game() {
        for match_ms in [500, 2000, 180_000] {
            let mut left = Duration::from_millis(match_ms);
            for _ in 0..200 {
                let overrun = Duration::from_micros(700);
                left = left.checked_sub(time_manager(30_000, left).limit + overrun).unwrap();
            }
        }
    }

    #[test]
    fn the_tighter_limit_wins() {
        assert!(time_manager(200, Duration::from_secs(180)).limit < Duration::from_millis(180));
        assert!(time_manager(30_000, Duration::from_millis(200)).limit < Duration::from_millis(40));
        assert_eq!(time_manager(0, Duration::from_secs(180)).limit, Duration::ZERO);
    }

    #[test]
    fn a_late_open_unsettled_and_contested_move_gets_more_time() {
        let clock = time_manager(30_000, Duration::from_secs(180));
        let tenths = |stakes| {
            (0..)
                .take_while(|&n| clock.allows_iteration(Duration::from_millis(100 * n), stakes))
                .count()
        };
        let usual = Stakes { stones: 20, score: Score::DRAW, instability: 0.0, best_effort: 0.75 };
        for more in [Stakes { stones: 40, ..usual }, Stakes { instability: 1.0, ..usual }] {
            assert!(tenths(more) > tenths(usual), "{more:?}");
        }
        for less in [Stakes { score: Score(-900), ..usual }, Stakes { best_effort: 0.98, ..usual }]
        {
            assert!(tenths(less) < tenths(usual), "{less:?}");
        }
    }
}
