//! Choosing a move.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::ladder::as_noticed;
use super::points::PointMap;
use super::settings::Settings;
use super::{Interrupt, Level, Limits, Report};
use crate::eval::Weights;
use crate::game::{Colour, Game, Point, Situation, Square};
use crate::search::{Mode, Observer, Params, Searcher, Task};

/// A computer player. It keeps what it has found from move to move.
///
/// ```
/// use quinta::{Engine, Game, Level, Limits, Rule, Size};
///
/// let mut game = Game::new(Size::default(), Rule::Freestyle);
/// let mut engine = Engine::new(Level::Medium).with_seed(1);
/// while let Some(point) = engine.choose_move(&game, Limits::default()) {
///     game.play(point)?;
/// }
/// assert!(game.outcome().is_some());
/// # Ok::<(), quinta::GameError>(())
/// ```
pub struct Engine {
    pub(super) settings: Settings,
    searcher: Searcher,
    /// What filled the table.
    table_mode: Option<Mode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Play,
    /// No noise, no hurry over forced moves, and forced results that are proofs.
    Analysis,
    /// On the opponent's time, to fill the table for the next move.
    Ponder,
}

/// All that can be asked of one search.
#[derive(Clone)]
pub(crate) struct Request<'a> {
    pub(crate) situation: &'a Situation,
    pub(crate) limits: Limits,
    /// When the clock began to run.
    pub(crate) start: Instant,
    pub(crate) interrupt: Interrupt,
    /// How many of the best moves to report.
    pub(crate) lines: usize,
    /// Not played, unless no other move is legal.
    pub(crate) excluded: &'a [Point],
    pub(crate) purpose: Purpose,
}

impl<'a> Request<'a> {
    /// A move to play, from now.
    pub(crate) fn new(situation: &'a Situation, limits: Limits) -> Self {
        let (start, interrupt) = (Instant::now(), Interrupt::default());
        Self {
            situation,
            limits,
            start,
            interrupt,
            lines: 1,
            excluded: &[],
            purpose: Purpose::Play,
        }
    }

    /// Whoever grants a minute for the first stone, with no match clock, wants to see a search.
    fn wants_first_move_searched(&self) -> bool {
        let is_patient = self.limits.turn.is_some_and(|turn| turn > Duration::from_secs(60));
        self.purpose == Purpose::Analysis || is_patient && self.limits.clock.is_none()
    }

    /// The legal points that are not excluded, or else all legal points.
    pub(super) fn choices(&self) -> Vec<Point> {
        let (excluded, wanted): (Vec<_>, _) =
            self.situation.legal_points().partition(|point| self.excluded.contains(point));
        if wanted.is_empty() { excluded } else { wanted }
    }
}

impl Engine {
    /// An engine with a random seed. [`Level::Max`] uses every core, the others one thread.
    pub fn new(level: Level) -> Self {
        let (settings, searcher) = (Settings::new(level), Searcher::default());
        Self { settings, searcher, table_mode: None }
    }

    /// Fixes every random choice. On one thread and with no time limit reached, games then repeat.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Searches on this many threads, from 1 to 256.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.settings.threads = Some(threads);
        self
    }

    /// Keeps what it finds in a table of this many bytes, from 64 KB to 32 GB, beside up to 4 MB of
    /// evaluations. By default the table is sized for the limits of a search, up to 256 MB.
    ///
    /// ```
    /// # use quinta::{Engine, Game, Level, Limits, Rule, Size};
    /// let mut engine = Engine::new(Level::Max).with_threads(2).with_table_size(16 << 20);
    /// let game = Game::new(Size::default(), Rule::Freestyle);
    /// assert!(engine.choose_move(&game, Limits::default().nodes(1000)).is_some());
    /// ```
    #[must_use]
    pub fn with_table_size(mut self, bytes: u64) -> Self {
        self.settings.table_bytes = Some(bytes);
        self
    }

    /// The move for the side whose turn it is, or `None` if the game is over or no move is legal.
    pub fn choose_move(&mut self, game: &Game, limits: Limits) -> Option<Point> {
        if game.outcome().is_some() {
            return None;
        }
        let report = self.think(&Request::new(game.situation(), limits), &mut |_| {})?;
        Some(report.best_move())
    }

    /// Searches the opponent's `situation` until it is interrupted. Only `max` does, since no other
    /// level keeps its table, and never in a tournament.
    pub(crate) fn ponder(&mut self, situation: &Situation, interrupt: Interrupt) {
        const LONGEST_WAIT: Duration = Duration::from_secs(3600);
        if self.plays_max() && !self.settings.is_tournament && !interrupt.is_stopped() {
            let request = Request::new(situation, Limits::default().time(LONGEST_WAIT));
            self.think(&Request { interrupt, purpose: Purpose::Ponder, ..request }, &mut |_| {});
        }
    }

    pub(crate) fn plays_max(&self) -> bool {
        self.settings.level == Level::Max
    }

    /// Forgets all that earlier searches found.
    pub(crate) fn forget(&mut self) {
        self.searcher.clear();
    }

    /// `None` if no move is legal. Even a panic in the search ends in a legal move.
    pub(crate) fn think(&mut self, request: &Request, observer: Observer) -> Option<Report> {
        request.situation.legal_points().next()?;
        let searched = catch_unwind(AssertUnwindSafe(|| self.choose(request, observer)));
        let is_legal = |report: &Report| {
            let (situation, point) = (request.situation, report.best_move());
            situation.board.check_empty(point).is_ok() && situation.ban(point).is_none()
        };
        searched.ok().flatten().filter(is_legal).or_else(|| {
            log::error!("the search failed, so the point system moves instead");
            self.forget();
            self.by_points(request)
        })
    }

    fn by_points(&self, request: &Request) -> Option<Report> {
        let map = PointMap::new(request.situation);
        map.choose(&request.choices(), self.settings.seed).map(Report::unsearched)
    }

    fn choose(&mut self, request: &Request, observer: Observer) -> Option<Report> {
        let Request { situation, purpose, .. } = *request;
        let level = self.settings.level;
        let Some(strength) = level.strength() else { return self.by_points(request) };
        let has_stones =
            |colour| situation.board.points_with(Square::Stone(colour)).next().is_some();
        let is_first_move = !Colour::BOTH.into_iter().any(has_stones);
        if is_first_move && !(level == Level::Max && request.wants_first_move_searched()) {
            return self.by_points(request);
        }

        let mode = match (purpose, strength.breadth) {
            (Purpose::Play | Purpose::Ponder, None) => Mode::Play,
            (Purpose::Analysis, None) => Mode::Analysis,
            (Purpose::Play | Purpose::Ponder, Some(breadth)) => Mode::FixedBreadthPlay(breadth),
            (Purpose::Analysis, Some(breadth)) => Mode::FixedBreadthAnalysis(breadth),
        };
        // A lesser level answers a position the same way, whatever was searched before. And
        // analysis must not take the wins that play found for proofs.
        if level != Level::Max || self.table_mode != Some(mode) {
            self.forget();
        }
        self.table_mode = Some(mode);
        let limits = request.limits.within(strength.time, strength.depth, strength.nodes);
        let threads = self.settings.thread_count();
        // A table that grew for the long wait would lose what it holds.
        let sized_for = if purpose == Purpose::Ponder { limits.nodes(0) } else { limits };
        let table_bytes =
            self.settings.table_size(&sized_for, threads, self.searcher.table_bytes());
        self.searcher.prepare(table_bytes, threads);
        self.searcher.thread_mode = self.settings.thread_mode;
        let is_shipped = Arc::ptr_eq(&self.settings.weights, &Weights::shipped());
        let (weights, params) = match level {
            Level::Max => (&*self.settings.weights, &self.settings.params),
            _ if strength.breadth.is_none() => (Weights::for_ladder(), &Params::LADDER),
            _ if is_shipped || level.rung().is_some() => (Weights::for_levels(), &Params::LEVELS),
            _ => (&*self.settings.weights, &Params::LEVELS),
        };
        let noticed = (purpose == Purpose::Play && strength.oversight > 0)
            .then(|| as_noticed(situation, strength.oversight, self.settings.seed));
        let task = Task {
            situation: noticed.as_ref().unwrap_or(situation),
            tables: &weights.tables,
            network: weights.network.as_ref().filter(|_| strength.breadth.is_none()),
            vector_path: self.settings.vector_path,
            params,
            mode,
            longest_win_seen: strength.longest_win_seen,
            noise: if purpose == Purpose::Play { strength.noise } else { 0 },
            seed: self.settings.seed,
            time_manager: limits.time_manager(request.start),
            max_depth: limits.depth,
            max_nodes: limits.nodes,
            interrupt: &request.interrupt,
            lines: request.lines,
            excluded: request.excluded,
        };
        log::debug!("{level} searches on {threads} threads, {table_bytes} bytes, {limits:?}");
        Some(self.searcher.search(&task, observer))
    }
}
