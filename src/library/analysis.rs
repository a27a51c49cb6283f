use std::time::Duration;

use crate::engine::{self, Engine, Interrupt, Limits, Report};
use crate::game::{Colour, Game, Point, Rule};

/// Ends a search from another thread, or from its own callback. Clones share one state, and once it
/// is stopped it stays so.
///
/// ```
/// use std::time::Duration;
/// use quinta::{Engine, Game, Level, Limits, Rule, Size, Stop};
///
/// let (game, stop) = (Game::new(Size::default(), Rule::Renju), Stop::new());
/// let handle = stop.clone();
/// std::thread::spawn(move || handle.stop());
/// let endless = Limits::default().time(Duration::MAX);
/// Engine::new(Level::Max).analyse(&game, 1, endless, &stop, |_| {});
/// assert!(stop.is_stopped());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(pub(super) Interrupt);

impl Stop {
    /// One that is not stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every search that has it answers now, with what it has found.
    pub fn stop(&self) {
        self.0.stop();
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

/// The best lines of a position.
///
/// ```
/// # use quinta::{Engine, Level, Limits, Record, Stop};
/// let game = Record::read(b"h8 i9 j9")?.game();
/// let limits = Limits::default().depth(6);
/// let analysis = Engine::new(Level::Max).analyse(&game, 3, limits, &Stop::new(), |_| {}).unwrap();
/// assert_eq!(analysis.lines().len(), 3);
/// println!("{} nodes in {:?}", analysis.nodes(), analysis.elapsed());
/// # Ok::<(), quinta::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The position that it is of.
    pub(super) game: Game,
    lines: Vec<Line>,
    nodes: u64,
    elapsed: Duration,
}

impl Analysis {
    fn of(game: &Game, report: &Report) -> Self {
        let line = |found: &engine::Line| Line {
            found: found.clone(),
            mover: game.to_move(),
            rule: game.rule(),
        };
        let lines = report.lines.iter().map(line).collect();
        Self { game: game.clone(), lines, nodes: report.nodes, elapsed: report.elapsed }
    }

    /// The best first, and at least one. Of moves that are alike by symmetry, one stands for all.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// How many moves the search has tried.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it has taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// A move, and the play that should follow it.
///
/// ```
/// # use quinta::{Colour, Engine, Level, Limits, Record, Stop};
/// let game = Record::read(b"h8 a1 i8 a3 j8 a5")?.game();
/// let limits = Limits::default().depth(4);
/// let analysis = Engine::new(Level::Max).analyse(&game, 1, limits, &Stop::new(), |_| {}).unwrap();
/// let best = &analysis.lines()[0];
/// assert_eq!((best.moves().len(), best.proved_winner()), (3, Some(Colour::Black)));
/// assert!(best.win_rate() == 1.0 && best.depth() > 0);
/// # Ok::<(), quinta::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Line {
    pub(super) found: engine::Line,
    mover: Colour,
    rule: Rule,
}

impl Line {
    /// Never empty.
    pub fn moves(&self) -> &[Point] {
        &self.found.moves
    }

    /// In plies. It is 0 for a move that was chosen with no search.
    pub fn depth(&self) -> u32 {
        self.found.depth
    }

    /// The result that the side to move can expect, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        self.proved_winner()
            .map_or(self.found.score.win_rate(self.rule), |it| f64::from(it == self.mover))
    }

    /// The side that wins by force after the first move, if that is proved.
    pub fn proved_winner(&self) -> Option<Colour> {
        let score = self.found.score;
        score.is_decisive().then_some(if score.is_win() { self.mover } else { !self.mover })
    }
}

impl Engine {
    /// Searches for the best `lines` of the side to move, and tells `on_depth` of them each time
    /// that they deepen. `None` if the game is over or no move is legal. Below
    /// [`Level::Max`](crate::Level::Max), the level's own limits hold too.
    ///
    /// ```
    /// use quinta::{Engine, Level, Limits, Record, Stop};
    ///
    /// let (game, stop) = (Record::read(b"h8 i9")?.game(), Stop::new());
    /// let mut engine = Engine::new(Level::Max).with_threads(1);
    /// let analysis = engine.analyse(&game, 2, Limits::default().depth(60), &stop, |so_far| {
    ///     if so_far.lines()[0].depth() == 5 {
    ///         stop.stop();
    ///     }
    /// });
    /// assert!((5..=6).contains(&analysis.unwrap().lines()[0].depth()));
    /// # Ok::<(), quinta::FileError>(())
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        lines: usize,
        limits: Limits,
        stop: &Stop,
        mut on_depth: impl FnMut(&Analysis),
    ) -> Option<Analysis> {
        // The engine outlasts a panic in its search, but must not swallow its caller's.
        let mut panic = None;
        let tell = &mut |report: &Report| {
            let call = std::panic::AssertUnwindSafe(|| on_depth(&Analysis::of(game, report)));
            if let Err(payload) = std::panic::catch_unwind(call) {
                panic = Some(payload);
                std::panic::resume_unwind(Box::new("the search ends here"));
            }
        };
        let report = self.best_lines(game, lines.max(1), limits, &stop.0, tell);
        if let Some(payload) = panic {
            std::panic::resume_unwind(payload);
        }
        report.map(|report| Analysis::of(game, &report))
    }
}
