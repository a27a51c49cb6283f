use super::Stop;
use crate::engine::{Engine, Limits};
use crate::game::{Colour, Game, Point};
use crate::study::{self, review};

/// What was wrong with a move.
///
/// ```
/// # use quinta::{Engine, Level, Limits, Mark, Record, Stop};
/// let game = Record::read(b"h8 a1 i8 a2 j8 a3 k8 a4 o15")?.game();
/// let moves = Engine::new(Level::Max).review(&game, Limits::default().nodes(2000), &Stop::new());
/// assert_eq!(moves[8].mark(), Some(Mark::MissedWin));
/// # Ok::<(), quinta::FileError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// The mover had a proved win, and has none after the move.
    MissedWin,
    /// The opponent has a proved win after the move, and had none before.
    LosingMove,
    /// Nothing is proved, but the mover's win rate fell by a fifth or more.
    Mistake,
}

/// One move of a reviewed game.
///
/// ```
/// # use quinta::{Colour, Engine, Level, Limits, Point, Record, Stop};
/// let game = Record::read(b"h8 a1 i8 a2 j8 a3 k8 a4 o15")?.game();
/// let moves = Engine::new(Level::Max).review(&game, Limits::default().nodes(2000), &Stop::new());
/// let last = moves.last().unwrap();
/// assert_eq!((last.index(), last.point()), (8, Point::new(14, 14)));
/// assert_eq!(last.win_rate(Colour::White), 1.0);
/// assert!(last.mark().is_some() && last.better().is_some_and(|point| point.y == 7));
/// # Ok::<(), quinta::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    index: usize,
    point: Point,
    after: study::Assessment,
    fault: Option<study::Fault>,
}

impl ReviewedMove {
    /// Its place in [`Game::moves`].
    pub fn index(&self) -> usize {
        self.index
    }

    /// Where it was played.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The result that `colour` can expect after it, from 0 to 1.
    pub fn win_rate(&self, colour: Colour) -> f64 {
        self.after.win_rate(colour)
    }

    /// `None` for a sound move.
    pub fn mark(&self) -> Option<Mark> {
        self.fault.map(|fault| match fault.mark {
            study::Mark::MissedWin => Mark::MissedWin,
            study::Mark::LosingMove => Mark::LosingMove,
            study::Mark::Mistake => Mark::Mistake,
        })
    }

    /// What should have been played, if it has a mark.
    pub fn better(&self) -> Option<Point> {
        self.fault.map(|fault| fault.better)
    }
}

impl Engine {
    /// Judges each move of `game`, with `limits` for each position. The moves come in order, but are
    /// searched from the end: if it is stopped, the first ones are missing.
    ///
    /// ```
    /// use quinta::{Engine, Level, Limits, Record, Stop};
    ///
    /// let game = Record::read(b"h8 i9 j9")?.game();
    /// let moves = Engine::new(Level::Max).review(&game, Limits::default().nodes(2000), &Stop::new());
    /// assert!(moves.iter().map(|reviewed| reviewed.point()).eq(game.moves().iter().copied()));
    /// # Ok::<(), quinta::FileError>(())
    /// ```
    pub fn review(&mut self, game: &Game, limits: Limits, stop: &Stop) -> Vec<ReviewedMove> {
        let (mut moves, mut later) = (Vec::new(), None);
        review(self, game, limits, &stop.0, &mut |index, before| {
            if let Some(after) = later.replace(before.clone()) {
                let point = game.moves()[index];
                moves.push(ReviewedMove {
                    index,
                    point,
                    fault: before.fault_of(point, &after),
                    after,
                });
            }
        });
        moves.reverse();
        moves
    }
}
