//! The Swap2 opening: one player lays three stones; the other takes a side, or lays two more and
//! leaves the choice to the first.

use std::time::Duration;

use web_time::Instant;

use super::balance::EVEN;
use super::{Engine, Level, Limits, Request};
use crate::game::{Point, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Swap2Choice {
    /// Take Black: the opponent moves next.
    Swap,
    /// The first three stones, one move as White, or two more stones.
    Place(Vec<Point>),
}

/// Searched in each trial layout, for each millisecond at hand: time for a few dozen trials.
const TRIAL_NODES_PER_MS: u64 = 60;
/// Where the limits set no time.
const DEFAULT_TIME: Duration = Duration::from_secs(4);

impl Engine {
    /// The choice with 0, 3 or 5 stones on the board.
    pub(crate) fn swap2(&mut self, request: &Request) -> Swap2Choice {
        // Every level judges at full strength; the lesser ones only take less time over it.
        let threads = self.settings.threads;
        self.settings.threads = Some(self.settings.thread_count());
        let level = std::mem::replace(&mut self.settings.level, Level::Max);
        let level_time =
            level.strength().map_or(Some(Duration::from_millis(180)), |strength| strength.time);
        let limits = request.limits.within(level_time, None);
        let has_clock = limits.turn.is_some() || limits.clock.is_some();
        let time = has_clock.then(|| limits.time_manager(request.start).ordinary().remaining());
        let choice = self.choose_side(request, time);
        (self.settings.level, self.settings.threads) = (level, threads);
        choice
    }

    fn choose_side(&mut self, request: &Request, time: Option<Duration>) -> Swap2Choice {
        let board = &request.situation.board;
        let stones = board.size().area() - board.points_with(Square::Empty).count();
        let share = |parts: u32| {
            let limits =
                Limits { turn: time.map(|time| time / parts), clock: None, ..request.limits };
            Request { limits, start: Instant::now(), ..request.clone() }
        };
        if stones == 0 {
            return Swap2Choice::Place(self.balance(&for_trials(share(1)), 3, EVEN).0);
        }
        let Some(report) = self.think(&share(if stones == 3 { 2 } else { 1 }), &mut |_| {}) else {
            return Swap2Choice::Swap;
        };
        let score = report.best().score.0;
        // In an even game neither side is worth taking, and fresh stones undo any preparation.
        if stones == 3 && score.abs() <= EVEN / 2 {
            let (two, imbalance) = self.balance(&for_trials(share(2)), 2, EVEN);
            if imbalance <= EVEN {
                return Swap2Choice::Place(two);
            }
        }
        if score < 0 { Swap2Choice::Swap } else { Swap2Choice::Place(vec![report.best_move()]) }
    }
}

fn for_trials(request: Request) -> Request {
    let ms = request.limits.turn.unwrap_or(DEFAULT_TIME).as_millis().min(1 << 20) as u64;
    let nodes = request.limits.nodes.unwrap_or(u64::MAX).min(ms * TRIAL_NODES_PER_MS);
    Request { limits: request.limits.nodes(nodes), ..request }
}
