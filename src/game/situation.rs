//! A board, its rule and the side to move: all that choosing a move needs.

use super::{Ban, Board, Colour, Direction, Point, Rule, Size, Square, renju};

/// Unlike a [`Game`](super::Game) it has no history, so managers and puzzles can set up any stones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Situation {
    pub(crate) board: Board,
    pub(crate) rule: Rule,
    pub(crate) to_move: Colour,
}

impl Situation {
    pub(crate) fn new(size: Size, rule: Rule) -> Self {
        Self { board: Board::new(size), rule, to_move: Colour::Black }
    }

    /// Why the side to move may not play `point`, where that is empty.
    pub(crate) fn ban(&self, point: Point) -> Option<Ban> {
        let applies = self.rule.has_bans_for(self.to_move) && self.board.check_empty(point).is_ok();
        applies.then(|| renju::ban(&mut self.board.clone(), point)).flatten()
    }

    /// The empty points that the side to move may not play.
    pub(crate) fn banned_points(&self) -> impl Iterator<Item = Point> {
        self.board.points_with(Square::Empty).filter(|&point| self.ban(point).is_some())
    }

    /// The empty points that are not banned.
    pub(crate) fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.board.points_with(Square::Empty).filter(|&point| self.ban(point).is_none())
    }

    /// The empty points where `colour` would win at once.
    pub(crate) fn five_points(&self, colour: Colour) -> impl Iterator<Item = Point> {
        let wins =
            move |&point: &Point| self.rule.winning_row(&self.board, point, colour).is_some();
        self.board.points_with(Square::Empty).filter(wins)
    }

    /// A winning row that already stands on the board, and whose it is.
    pub(crate) fn finished_row(&self) -> Option<(Colour, Vec<Point>)> {
        self.board.size().points().find_map(|point| match self.board.get(point) {
            Square::Stone(colour) => {
                Some((colour, self.rule.winning_row(&self.board, point, colour)?))
            }
            Square::Empty | Square::Dead => None,
        })
    }

    /// False once every five points in a line hold a stone that is not `colour`'s.
    pub(crate) fn has_room(&self, colour: Colour) -> bool {
        let free = [Square::Empty, Square::Stone(colour)];
        let is_open = |first, direction| {
            (0..5).all(|steps| free.contains(&self.board.along(first, direction, steps)))
        };
        self.board.size().points().any(|first| Direction::ALL.iter().any(|&it| is_open(first, it)))
    }

    /// False once nobody can make five.
    #[cfg(feature = "tools")]
    pub(crate) fn has_room_for_five(&self) -> bool {
        Colour::BOTH.into_iter().any(|colour| self.has_room(colour))
    }

    /// Puts the mover's stone on the empty `point` and passes the turn, judging nothing.
    pub(crate) fn place(&mut self, point: Point) {
        self.board.set(point, Square::Stone(self.to_move));
        self.to_move = !self.to_move;
    }

    /// Reverses [`place`](Self::place).
    pub(crate) fn lift(&mut self, point: Point) {
        self.board.set(point, Square::Empty);
        self.to_move = !self.to_move;
    }
}
