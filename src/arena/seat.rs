//! One player during one game: its engine, its clocks and what it has been told.

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::brain::{Answer, Halt, RemoteBrain, millis};
use super::result::Clock;
use super::tournament::PlayerLimits;
use crate::game::Game;

/// What `INFO time_left` says when there is no match clock.
const UNLIMITED_MS: u128 = i32::MAX as u128;

/// The system counts processor time too coarsely for shorter waits.
const SHORTEST_WATCHED_WAIT: Duration = Duration::from_millis(10);
/// Less than this in a game, or than a quarter of the waits, may be tidying up after a move.
const LEAST_PONDERING: Duration = Duration::from_millis(50);

pub(super) struct Seat<'a> {
    pub(super) brain: RemoteBrain<'a>,
    pub(super) clock: Clock,
    limits: PlayerLimits,
    /// The extra tolerance of a new process: on its first move, and so on this game's match clock.
    warm_up: Duration,
    knows_board: bool,
    /// When it last answered, and its processor time then, if this wait is watched.
    waiting_since: Option<(Instant, Option<Duration>)>,
    /// The length of the watched waits, and the processor time that it took in them.
    watched: [Duration; 2],
}

impl<'a> Seat<'a> {
    pub(super) fn new(brain: RemoteBrain<'a>, limits: PlayerLimits) -> Self {
        let warm_up = millis(if brain.has_answered() { 0 } else { limits.first_move_ms });
        Self {
            brain,
            clock: Clock::default(),
            limits,
            warm_up,
            knows_board: false,
            waiting_since: None,
            watched: Default::default(),
        }
    }

    /// The processor time that it has taken on its opponent's turns, if that is much.
    pub(super) fn pondered(&self) -> Duration {
        let [waited, used] = self.watched;
        if used >= LEAST_PONDERING.max(waited / 4) { used } else { Duration::ZERO }
    }

    pub(super) fn ask_move(&mut self, game: &Game) -> Result<(Answer, Duration), Halt> {
        let mut request = self.time_left_line();
        match (game.last_move(), std::mem::replace(&mut self.knows_board, true)) {
            (None, _) => request += "BEGIN\n",
            (Some(point), true) => _ = writeln!(request, "TURN {point}"),
            (Some(_), false) => {
                request += "BOARD\n";
                for &point in game.moves() {
                    let owner = if game.stone(point) == Some(game.to_move()) { 1 } else { 2 };
                    _ = writeln!(request, "{point},{owner}");
                }
                request += "DONE\n";
            }
        }
        self.ask(&request, false)
    }

    pub(super) fn ask_swap2(&mut self, game: &Game) -> Result<(Answer, Duration), Halt> {
        let stones: String = game.moves().iter().map(|point| format!("{point}\n")).collect();
        self.ask(&format!("{}SWAP2BOARD\n{stones}DONE\n", self.time_left_line()), true)
    }

    fn ask(&mut self, request: &str, swap2: bool) -> Result<(Answer, Duration), Halt> {
        let tolerance = millis(self.limits.tolerance_ms);
        let warm_up = if self.clock.moves == 0 { self.warm_up } else { Duration::ZERO };
        let turn = millis(self.limits.turn_ms) + tolerance + warm_up;
        let allowed = self.time_left(tolerance + self.warm_up).map_or(turn, |left| left.min(turn));
        let last_wait = self.waiting_since.map(|(since, _)| since.elapsed());
        if let Some(((_, Some(before)), waited)) = self.waiting_since.zip(last_wait) {
            self.watched[0] += waited;
            self.watched[1] += self.brain.processor_time().saturating_sub(before);
        }
        let (answer, took) = self.brain.ask(request, allowed, swap2)?;
        // Looking costs more than a move of the fastest engines.
        let is_watched = last_wait.is_some_and(|wait| wait >= SHORTEST_WATCHED_WAIT);
        self.waiting_since =
            Some((Instant::now(), is_watched.then(|| self.brain.processor_time())));
        self.clock.add_move(took);
        Ok((answer, took))
    }

    /// What is left of the match clock, were it longer by `extra`.
    fn time_left(&self, extra: Duration) -> Option<Duration> {
        let earned = millis(self.limits.increment_ms) * self.clock.moves as u32;
        let whole = millis(self.limits.match_ms?) + earned + extra;
        Some(whole.saturating_sub(Duration::from_micros(self.clock.total_us)))
    }

    fn time_left_line(&self) -> String {
        let left = self.time_left(Duration::ZERO).map_or(UNLIMITED_MS, |left| left.as_millis());
        let mut line = String::with_capacity(64);
        _ = writeln!(line, "INFO time_left {}", left.min(UNLIMITED_MS));
        line
    }
}
