//! All that the page needs to draw a moment of a game, so that it needs no rules of its own.

use serde::Serialize;

use super::link::{Link, Moment, colour_name};
use crate::engine::PointMap;
use crate::game::{Act, Colour, Game, Outcome, Point, Square};
use crate::record::{Record, Rows, verdict, write_act};
use crate::study::{act_name, threats};

/// `[x, y]`.
pub(super) type Xy = [u8; 2];

pub(super) fn pair(point: Point) -> Xy {
    [point.x, point.y]
}

pub(super) fn point([x, y]: Xy) -> Point {
    Point::new(x, y)
}

/// `None` is a pass.
pub(super) fn moves(turns: Vec<Option<Xy>>) -> Vec<Option<Point>> {
    turns.into_iter().map(|at| at.map(point)).collect()
}

pub(super) fn pairs(points: &[Point]) -> Vec<Xy> {
    points.iter().copied().map(pair).collect()
}

/// As on the page's board.
pub(super) fn point_name(game: &Game, rows: Rows) -> impl Fn(Point) -> String + use<> {
    let notation = rows.on(game.size());
    move |point| if notation.has_letters() { notation.name(point) } else { point.to_string() }
}

/// What a game and a study both show.
#[derive(Serialize)]
pub(super) struct BoardView {
    width: u8,
    height: u8,
    black: Vec<Xy>,
    white: Vec<Xy>,
    /// The moves of the whole line, with `None` for a pass. The first `ply` are on the board.
    turns: Vec<Option<Xy>>,
    ply: usize,
    to_move: &'static str,
    outcome: Option<&'static str>,
    status: String,
    winning_line: Vec<Xy>,
    banned: Vec<Xy>,
    /// The name of the first three moves.
    opening: Option<&'static str>,
    /// `None` where the game is over.
    heat: Option<Heat>,
    /// Whose, of what kind, and where. The strongest first.
    threats: Vec<(&'static str, &'static str, Xy)>,
}

#[derive(Serialize)]
pub(super) struct View {
    #[serde(flatten)]
    board: BoardView,
    link: Link,
    /// The stones of the whole game.
    moves: Vec<Xy>,
    /// In an opening, it may not be the side to move.
    decider: &'static str,
    /// Of the opening rule's step that is due.
    explanation: Option<String>,
    /// What was done last, unless that was a plain move.
    news: Option<String>,
    zone: Vec<Xy>,
    offers: Vec<Xy>,
    options: Vec<OptionView>,
    /// Whether a tap on the board can do anything.
    takes_point: bool,
    can_undo: bool,
    can_take_back: bool,
    /// The computer is to move, and the page should ask for its reply.
    awaits_reply: bool,
}

#[derive(Serialize)]
struct OptionView {
    /// For the action `choose`.
    word: String,
    label: String,
}

impl OptionView {
    fn of(act: Act) -> Self {
        let (word, mut label) = (write_act(act), act_name(act, &|at| at.to_string()));
        label[..1].make_ascii_uppercase();
        Self { label: if matches!(act, Act::Declare(_)) { word.clone() } else { label }, word }
    }
}

/// The point system's map, without the points that earn nothing.
#[derive(Serialize)]
struct Heat {
    aggression: f64,
    totals: Vec<(Xy, f64)>,
}

impl BoardView {
    /// `game` is the position after `ply` moves of `line`.
    pub(super) fn of(
        game: &Game,
        outcome: Option<Outcome>,
        status: String,
        line: &Record,
        ply: usize,
    ) -> Self {
        let stones = |colour| game.board().points_with(Square::Stone(colour)).map(pair).collect();
        let going_on = outcome.is_none().then(|| game.situation());
        let banned = Vec::from_iter(going_on.into_iter().flat_map(|it| it.banned_points()));
        let threats = going_on.into_iter().flat_map(threats);
        Self {
            width: game.size().width(),
            height: game.size().height(),
            black: stones(Colour::Black),
            white: stones(Colour::White),
            turns: line.moves().map(|played| played.map(pair)).collect(),
            ply,
            to_move: colour_name(game.to_move()),
            outcome: outcome.map(|outcome| match outcome {
                Outcome::Win(winner) => colour_name(winner),
                Outcome::Draw => "draw",
            }),
            status,
            winning_line: pairs(game.winning_line()),
            banned: pairs(&banned),
            opening: line.opening_name().filter(|_| ply >= 3),
            heat: going_on.map(|_| Heat::of(game, &banned)),
            threats: threats
                .map(|(colour, kind, at)| (colour_name(colour), kind, pair(at)))
                .collect(),
        }
    }
}

impl View {
    pub(super) fn of(moment: &Moment, rows: Rows) -> Self {
        let (shown, line) = (moment.shown(), moment.whole.record());
        let game = shown.game();
        let status = match moment.is_latest() {
            true => shown.status(),
            false => verdict(&shown.record(), game) + ": looking back",
        };
        Self {
            // They also explain a game that was lost for want of a legal point.
            board: BoardView {
                banned: pairs(&shown.banned_points()),
                ..BoardView::of(game, shown.outcome(), status, &line, moment.ply)
            },
            link: Link::of(moment),
            moves: line.points().map(pair).collect(),
            decider: colour_name(shown.contest().decider()),
            explanation: shown.explanation(),
            news: shown.news(&point_name(game, rows)),
            zone: pairs(&shown.zone()),
            offers: pairs(shown.contest().offers()),
            options: shown.options().into_iter().map(OptionView::of).collect(),
            takes_point: shown.contest().stage().is_none_or(|stage| stage.options().is_empty()),
            can_undo: moment.whole.can_undo(),
            can_take_back: shown.can_undo(),
            awaits_reply: moment.is_latest() && shown.is_computers_turn(),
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
