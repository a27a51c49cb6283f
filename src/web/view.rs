//! All that the page needs to draw a moment of a game, so that it needs no rules of its own.

use serde::Serialize;

use super::link::{Link, Moment, colour_name};
use crate::engine::PointMap;
use crate::game::{Colour, Game, Outcome, Point, Square};
use crate::record::verdict;

/// `[x, y]`.
pub(super) type Xy = [u8; 2];

pub(super) fn pair(point: Point) -> Xy {
    [point.x, point.y]
}

pub(super) fn pairs(points: &[Point]) -> Vec<Xy> {
    points.iter().copied().map(pair).collect()
}

#[derive(Serialize)]
pub(super) struct View {
    link: Link,
    width: u8,
    height: u8,
    black: Vec<Xy>,
    white: Vec<Xy>,
    /// Of the whole game. The first `ply` are on the board.
    moves: Vec<Xy>,
    ply: usize,
    to_move: &'static str,
    outcome: Option<&'static str>,
    status: String,
    winning_line: Vec<Xy>,
    banned: Vec<Xy>,
    can_undo: bool,
    /// The computer is to move, and the page should ask for its reply.
    awaits_reply: bool,
    /// `None` where the game is over.
    heat: Option<Heat>,
}

/// The point system's map, without the points that earn nothing.
#[derive(Serialize)]
struct Heat {
    aggression: f64,
    totals: Vec<(Xy, f64)>,
}

impl View {
    pub(super) fn of(moment: &Moment) -> Self {
        let shown = moment.shown();
        let (game, banned) = (shown.game(), shown.banned_points());
        let stones = |colour| game.board().points_with(Square::Stone(colour)).map(pair).collect();
        Self {
            link: Link::of(moment),
            width: game.size().width(),
            height: game.size().height(),
            black: stones(Colour::Black),
            white: stones(Colour::White),
            moves: pairs(moment.whole.game().moves()),
            ply: moment.ply,
            to_move: colour_name(game.to_move()),
            outcome: shown.outcome().map(|outcome| match outcome {
                Outcome::Win(winner) => colour_name(winner),
                Outcome::Draw => "draw",
            }),
            status: if moment.is_latest() {
                shown.status()
            } else {
                verdict(&shown.record(), game) + ": looking back"
            },
            winning_line: pairs(game.winning_line()),
            banned: pairs(&banned),
            can_undo: moment.whole.can_undo(),
            awaits_reply: moment.is_latest() && shown.is_computers_turn(),
            heat: shown.outcome().is_none().then(|| Heat::of(game, &banned)),
        }
    }
}

impl Heat {
    fn of(game: &Game, banned: &[Point]) -> Self {
        let map = PointMap::new(game.situation());
        let legal = map.cells.iter().filter(|cell| !banned.contains(&cell.point));
        let totals = legal.map(|cell| (pair(cell.point), map.total(cell)));
        Self {
            aggression: map.aggression,
            totals: totals.filter(|&(_, total)| total > 0.0).collect(),
        }
    }
}
