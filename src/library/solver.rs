use super::Stop;
use crate::engine::Limits;
use crate::engine::analysis::{Solution as Found, solve_under};
use crate::game::{Game, Point};

/// What [`solve`] has found.
///
/// ```
/// # use quinta::{Limits, Record, Solution, Stop, solve};
/// let game = Record::read(b"h8 i9")?.game();
/// assert_eq!(solve(&game, Limits::default(), &Stop::new()), Solution::NoWin);
/// # Ok::<(), quinta::FileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// The side to move wins.
    #[non_exhaustive]
    Win {
        /// Both sides' moves through the five, against one of the longest defences.
        line: Vec<Point>,
    },
    /// Threats do not win, or the game is over. A quiet move still might.
    NoWin,
    /// A limit or the stop came first.
    Unknown,
}

/// Looks for a win of the side to move by unbroken threats, on one thread and against every defence.
/// Of the `limits`, time and nodes count.
///
/// ```
/// use quinta::{Colour, Limits, Outcome, Record, Solution, Stop, solve};
///
/// let mut game = Record::read(b"f8 a1 g8 a3 h6 o1 h7 o3")?.game();
/// let Solution::Win { line, .. } = solve(&game, Limits::default().nodes(100_000), &Stop::new()) else {
///     panic!("two open twos win");
/// };
/// line.into_iter().try_for_each(|point| game.play(point))?;
/// assert_eq!(game.outcome(), Some(Outcome::Win(Colour::Black)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(game: &Game, limits: Limits, stop: &Stop) -> Solution {
    match game.outcome().is_none().then(|| solve_under(game, limits, &stop.0)) {
        Some(Found::Win(line)) => Solution::Win { line },
        Some(Found::Unknown) => Solution::Unknown,
        Some(Found::None) | None => Solution::NoWin,
    }
}
