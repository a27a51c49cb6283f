//! What a record holds, whatever its format.

use encoding_rs::Encoding;

use super::{Move, NodeId, Procedure, Tree};
use crate::game::{Colour, Game, Outcome, Point, Rule, Size, Square};

/// One game as a file tells it, with its variations.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) size: Size,
    /// `None` where the file names no rule that Quinta knows.
    pub(crate) rule: Option<Rule>,
    pub(crate) setup: Setup,
    /// Its first moves are those of `setup.to_move`.
    pub(crate) tree: Tree,
    /// How many of the main line's first moves were a set opening, which the players did not choose.
    pub(crate) opening: usize,
    /// Of the main line.
    pub(crate) procedure: Option<Procedure>,
    pub(crate) info: GameInfo,
    /// The result as stated. The board need not show it: a side may have resigned or run out of time.
    pub(crate) result: Option<Outcome>,
    pub(crate) finish: Finish,
    /// The encoding of the RenLib library that this came from, to write it back in.
    pub(crate) code_page: Option<&'static Encoding>,
}

/// Text that is unknown is empty. All but the comment is on one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameInfo {
    pub(crate) black: String,
    pub(crate) white: String,
    pub(crate) date: String,
    pub(crate) event: String,
    pub(crate) round: String,
    pub(crate) place: String,
    /// The file's word for the rule, where that says more than [`Rule`] does: `Taraguchi-10`.
    pub(crate) rule_name: String,
    pub(crate) comment: String,
}

/// The stones that stand before the first move, as in a puzzle. By default there are none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) black: Vec<Point>,
    pub(crate) white: Vec<Point>,
    pub(crate) to_move: Colour,
}

/// How the stated result came about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Finish {
    /// On the board, or by a draw.
    #[default]
    Normal,
    Timeout,
    /// The loser crashed, or broke the rules or the protocol.
    Forfeit,
    Resignation,
}

impl Default for Setup {
    fn default() -> Self {
        Self { black: Vec::new(), white: Vec::new(), to_move: Colour::Black }
    }
}

impl Setup {
    pub(crate) fn stones(&self) -> impl Iterator<Item = (Colour, Point)> {
        let black = self.black.iter().map(|&point| (Colour::Black, point));
        black.chain(self.white.iter().map(|&point| (Colour::White, point)))
    }
}

/// The game's stones, moves, rule and outcome, with no names or times.
impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let mut start = game.clone();
        while start.undo().is_some() {}
        let stones = |colour| start.board().points_with(Square::Stone(colour)).collect();
        Self {
            size: game.size(),
            rule: Some(game.rule()),
            setup: Setup {
                black: stones(Colour::Black),
                white: stones(Colour::White),
                to_move: start.to_move(),
            },
            tree: game.moves().iter().copied().collect(),
            result: game.outcome(),
            ..Self::default()
        }
    }
}

impl Record {
    /// A copy of all but the tree.
    pub(crate) fn header(&self) -> Self {
        let (setup, info) = (self.setup.clone(), self.info.clone());
        Self { tree: Tree::default(), setup, info, procedure: self.procedure.clone(), ..*self }
    }

    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.tree.line_from(NodeId::ROOT)
    }

    /// Where the main line ends.
    pub(crate) fn last_node(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// The main line's moves.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        self.main_line().map(|node| self.tree.move_at(node))
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.tree.move_count() > self.moves().count()
    }

    /// The main line's stones.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.moves().flatten()
    }

    /// The main line's moves, each with its time in milliseconds.
    pub(super) fn timed_moves(&self) -> impl Iterator<Item = (Move, u64)> {
        self.main_line().map(|node| (self.tree.move_at(node), self.tree.notes(node).millis))
    }

    /// Makes `rule` the record's, and forgets the file's word for another.
    pub(crate) fn overrule(&mut self, rule: Rule) {
        if self.rule.replace(rule) != Some(rule) {
            self.info.rule_name.clear();
        }
    }

    /// Who plays the move at `index`, counted from 0.
    pub(crate) fn mover(&self, index: usize) -> Colour {
        if index.is_multiple_of(2) { self.setup.to_move } else { !self.setup.to_move }
    }

    /// The stated result as SGF spells it: `B+1`, `W+T`, or `0` for a draw.
    pub(super) fn result_code(&self) -> Option<String> {
        let Outcome::Win(winner) = self.result? else { return Some("0".to_owned()) };
        let how = match self.finish {
            Finish::Normal => '1',
            Finish::Timeout => 'T',
            Finish::Forfeit => 'F',
            Finish::Resignation => 'R',
        };
        Some(format!("{}+{how}", initial(winner)))
    }

    /// Takes the result from SGF's spelling of it. `?`, `Void` and the like change nothing.
    pub(super) fn set_result_code(&mut self, code: &str) {
        let code = code.trim().to_ascii_uppercase();
        let (result, how) = match code.split_once('+').unwrap_or((&code, "")) {
            ("B", how) => (Outcome::Win(Colour::Black), how),
            ("W", how) => (Outcome::Win(Colour::White), how),
            ("0" | "DRAW", _) => (Outcome::Draw, ""),
            _ => return,
        };
        self.result = Some(result);
        self.finish = match how.chars().next() {
            Some('T') => Finish::Timeout,
            Some('F') => Finish::Forfeit,
            Some('R') => Finish::Resignation,
            _ => Finish::Normal,
        };
    }
}

pub(super) fn initial(colour: Colour) -> char {
    match colour {
        Colour::Black => 'B',
        Colour::White => 'W',
    }
}
