//! A game in progress: turns, the outcome and undo.

use super::{Ban, Board, Colour, GameError, Point, Rule, Situation, Size, Square};

/// How a game ended.
///
/// ```
/// use quinta::{Game, Outcome, Point, Rule, Size};
///
/// // Row by row, this order leaves no five.
/// let mut game = Game::new(Size::new(5, 5)?, Rule::Freestyle);
/// for y in 0..5 {
///     [0, 2, 1, 3, 4].into_iter().try_for_each(|x| game.play(Point::new(x, y)))?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Draw));
/// # Ok::<(), quinta::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Colour),
    /// The board is full.
    Draw,
}

/// A refereed game.
///
/// ```
/// use quinta::{Colour, Game, Outcome, Point, Rule, Size};
///
/// let mut game = Game::new(Size::default(), Rule::Standard);
/// assert_eq!((game.size().width(), game.rule()), (15, Rule::Standard));
/// for turn in 0..9 {
///     game.play(Point::new(turn / 2, turn % 2))?;
/// }
/// assert_eq!((game.outcome(), game.winning_line().len()), (Some(Outcome::Win(Colour::Black)), 5));
///
/// assert_eq!(game.undo(), Some(Point::new(4, 0)));
/// assert_eq!((game.moves().len(), game.to_move()), (8, Colour::Black));
/// assert_eq!(game.last_move().and_then(|point| game.stone(point)), Some(Colour::White));
/// # Ok::<(), quinta::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    situation: Situation,
    moves: Vec<Point>,
    ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Ending {
    Row(Colour, Vec<Point>),
    Foul(Ban),
    FullBoard,
}

impl Game {
    /// An empty board, with Black to move.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self::starting_from(Situation::new(size, rule))
    }

    /// A game whose first stones were set up, not played. They cannot be undone.
    pub(crate) fn starting_from(situation: Situation) -> Self {
        let ending = match situation.finished_row() {
            Some((colour, row)) => Some(Ending::Row(colour, row)),
            None => situation.board.is_full().then_some(Ending::FullBoard),
        };
        Self { situation, moves: Vec::new(), ending }
    }

    /// The game after `moves`, Black's first.
    #[cfg(feature = "page")]
    pub(crate) fn with_moves(size: Size, rule: Rule, moves: &[Point]) -> Result<Self, GameError> {
        let mut game = Self::new(size, rule);
        moves.iter().try_for_each(|&point| game.play(point))?;
        Ok(game)
    }

    /// Plays a stone for the side to move. In Renju, Black's banned move is played, and loses.
    ///
    /// Fails, changing nothing, if the point is taken or off the board or the game is over.
    pub fn play(&mut self, point: Point) -> Result<(), GameError> {
        if self.ending.is_some() {
            return Err(GameError::GameOver);
        }
        self.board().check_empty(point)?;
        let mover = self.to_move();
        let row = self.rule().winning_row(self.board(), point, mover);
        let ban = self.situation.ban(point);
        self.situation.place(point);
        self.moves.push(point);
        self.ending = row
            .map(|row| Ending::Row(mover, row))
            .or(ban.map(Ending::Foul))
            .or(self.board().is_full().then_some(Ending::FullBoard));
        Ok(())
    }

    /// Takes back the last move and returns it, also after the game has ended.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.situation.lift(point);
        self.ending = None;
        Some(point)
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board().size()
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.situation.rule
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Colour {
        self.situation.to_move
    }

    /// Whose stone stands on `point`.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        match self.board().get(point) {
            Square::Stone(colour) => Some(colour),
            Square::Empty | Square::Dead => None,
        }
    }

    /// The moves so far, in order.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// The latest move.
    pub fn last_move(&self) -> Option<Point> {
        self.moves.last().copied()
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.as_ref().map(|ending| match ending {
            Ending::Row(colour, _) => Outcome::Win(*colour),
            Ending::Foul(_) => Outcome::Win(Colour::White),
            Ending::FullBoard => Outcome::Draw,
        })
    }

    /// The stones that won, from one end to the other. Empty unless a row won the game.
    pub fn winning_line(&self) -> &[Point] {
        match &self.ending {
            Some(Ending::Row(_, row)) => row,
            _ => &[],
        }
    }

    /// The ban that Black broke, if that ended the game.
    #[cfg(feature = "study")]
    pub(crate) fn foul(&self) -> Option<Ban> {
        match self.ending {
            Some(Ending::Foul(ban)) => Some(ban),
            _ => None,
        }
    }

    pub(crate) fn situation(&self) -> &Situation {
        &self.situation
    }

    pub(crate) fn board(&self) -> &Board {
        &self.situation.board
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{game, points, setup};

    const BLACK_WINS: Option<Outcome> = Some(Outcome::Win(Colour::Black));

    fn outcome_of(rule: Rule, black: &str, white: &str, last: Point) -> Option<Outcome> {
        let mut game = Game::starting_from(setup(15, rule, black, white, Colour::Black));
        game.play(last).unwrap();
        game.outcome()
    }

    #[test]
    fn five_win_and_undo_reopens_the_game() {
        let mut game = game(Rule::Freestyle, "0,4 5,5 1,3 6,5 3,1 7,5 4,0 8,5");
        let before = game.clone();
        game.play(Point::new(2, 2)).unwrap();
        assert_eq!(game.outcome(), BLACK_WINS);
        assert_eq!(game.winning_line(), points("0,4 1,3 2,2 3,1 4,0"));
        assert_eq!(game.last_move(), Some(Point::new(2, 2)));
        assert_eq!(game.play(Point::new(9, 5)), Err(GameError::GameOver));
        assert_eq!(game.undo(), Some(Point::new(2, 2)));
        assert_eq!(game, before);
    }

    #[test]
    fn a_refused_move_changes_nothing() {
        let mut game = game(Rule::Freestyle, "7,7");
        let before = game.clone();
        assert_eq!(game.play(Point::new(7, 7)), Err(GameError::Taken(Point::new(7, 7))));
        assert!(matches!(game.play(Point::new(15, 0)), Err(GameError::OffBoard(..))));
        assert_eq!(game, before);
    }

    #[test]
    fn a_full_board_is_a_draw() {
        let size = Size::new(5, 5).unwrap();
        let (black, white): (Vec<_>, Vec<_>) =
            size.points().partition(|p| (p.x / 2 + p.y) % 2 == 0);
        let mut game = Game::new(size, Rule::Freestyle);
        for turn in 0..25 {
            assert_eq!(game.outcome(), None);
            game.play([&black, &white][turn % 2][turn / 2]).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Draw));
    }

    #[test]
    fn each_rule_judges_six_in_a_row() {
        let six = |rule| outcome_of(rule, "2,7 3,7 4,7 6,7 7,7", "1,7 8,7", Point::new(5, 7));
        let white_wins = Some(Outcome::Win(Colour::White));
        assert_eq!(Rule::ALL.map(six), [BLACK_WINS, None, white_wins, BLACK_WINS, None]);
    }

    #[test]
    fn in_caro_stones_enclose_a_five_but_edges_do_not() {
        for rule in [Rule::Caro, Rule::CaroExact] {
            assert_eq!(outcome_of(rule, "1,7 2,7 3,7 4,7", "0,7 6,7", Point::new(5, 7)), None);
            assert_eq!(outcome_of(rule, "0,7 1,7 2,7 3,7", "5,7", Point::new(4, 7)), BLACK_WINS);
        }
    }

    #[test]
    fn renju_bans() {
        let ban = |black, white| {
            setup(15, Rule::Renju, black, white, Colour::Black).ban(Point::new(7, 7))
        };
        assert_eq!(ban("5,7 6,7 7,5 7,6", ""), Some(Ban::DoubleThree));
        assert_eq!(ban("5,7 6,7 7,5 7,6", "4,7"), None);
        assert_eq!(ban("4,7 6,7 8,7 10,7", ""), Some(Ban::DoubleFour));
        assert_eq!(ban("4,7 5,7 6,7 7,5 7,6", "3,7"), None, "a four-three is legal");
        assert_eq!(ban("3,7 4,7 5,7 6,7 7,4 7,5 7,6 7,8 7,9", ""), None, "five overrides");
        assert_eq!(ban("5,7 8,7 7,8 7,9 6,3 6,4 6,5 6,6", "6,2"), None, "6,7 would be a five");
        assert_eq!(ban("5,7 8,7 7,8 7,9 6,4 6,5 6,6", "6,3"), None, "6,7 would be a double four");
    }
}
