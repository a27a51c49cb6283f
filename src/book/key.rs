//! A position's key: its rule, its board and each side's stones, in the form that is least of all
//! the ways to turn it.

use std::cmp::Ordering;

use crate::game::{Colour, Point, Rule, Situation, Size, Square, Symmetry};

/// Rule, width, height, then `x y` of Black's stones and of White's. Of n pairs the first half,
/// rounded up, are Black's, and Black moves if n is even.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub(super) Box<[u8]>);

pub(super) const HEAD: usize = 3;
/// Fills the list of a side that has passed.
pub(super) const PASS: Point = Point::new(0xff, 0xff);
/// By their number in a key. Other programs know the first three.
pub(super) const RULES: [Rule; 5] =
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];

/// A position under each symmetry that keeps its board's shape.
pub(super) struct Forms {
    head: [u8; HEAD],
    size: Size,
    to_move: Colour,
    /// Black's stones and White's, sorted.
    forms: Vec<(Symmetry, [Vec<Point>; 2])>,
}

impl Key {
    /// `None` for a board with dead points.
    pub(crate) fn of(situation: &Situation) -> Option<Self> {
        Some(Forms::of(situation)?.least(None).0)
    }

    /// The position, in the key's form.
    #[cfg(feature = "study")]
    pub(super) fn situation(&self) -> Option<Situation> {
        let ((rule, size), (pairs, _)) = (self.board()?, self.0[HEAD..].as_chunks());
        let mut situation = Situation::new(size, rule);
        situation.to_move = Colour::BOTH[pairs.len() % 2];
        for (index, &[x, y]) in pairs.iter().enumerate().filter(|(_, it)| it[0] != PASS.x) {
            let side = Colour::BOTH[usize::from(2 * index >= pairs.len())];
            situation.board.place(Point::new(x, y), Square::Stone(side)).ok()?;
        }
        Some(situation)
    }

    /// `None` where it is of a rule or a size that Quinta does not play.
    #[cfg(feature = "study")]
    pub(super) fn board(&self) -> Option<(Rule, Size)> {
        Some((*RULES.get(usize::from(self.0[0]))?, Size::new(self.0[1], self.0[2]).ok()?))
    }
}

/// The order of Rapfi's files: by rule and board, by the number of stones, then by the stones.
impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        let (ours, theirs) = (&self.0, &other.0);
        (&ours[..HEAD], ours.len(), ours).cmp(&(&theirs[..HEAD], theirs.len(), theirs))
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Forms {
    pub(super) fn of(situation: &Situation) -> Option<Self> {
        let (board, size) = (&situation.board, situation.board.size());
        if board.points_with(Square::Dead).next().is_some() {
            return None;
        }
        let stones =
            Colour::BOTH.map(|side| Vec::from_iter(board.points_with(Square::Stone(side))));
        let turned = |symmetry: Symmetry| {
            let sorted = stones.each_ref().map(|stones| {
                let mut stones = Vec::from_iter(stones.iter().map(|&at| symmetry.point(at, size)));
                stones.sort_unstable();
                stones
            });
            (symmetry, sorted)
        };
        let forms = Symmetry::all().filter(|it| it.size(size) == size).map(turned).collect();
        let rule = RULES.iter().position(|&rule| rule == situation.rule)? as u8;
        Some(Self {
            head: [rule, size.width(), size.height()],
            size,
            to_move: situation.to_move,
            forms,
        })
    }

    pub(super) fn key_after(&self, point: Point) -> Key {
        self.least(Some(point)).0
    }

    /// The key after `played`, if given, and the symmetry that leads to its form.
    pub(super) fn least(&self, played: Option<Point>) -> (Key, Symmetry) {
        let stones = |form: usize, side: Colour| {
            let (symmetry, sides) = &self.forms[form];
            let added = played.filter(|_| side == self.to_move);
            with_stone(&sides[side as usize], added.map(|point| symmetry.point(point, self.size)))
        };
        let both = |form| stones(form, Colour::Black).chain(stones(form, Colour::White));
        let least = (0..self.forms.len()).min_by(|&a, &b| both(a).cmp(both(b))).unwrap_or(0);

        let is_whites_turn = (self.to_move == Colour::White) != played.is_some();
        let [black, white] = Colour::BOTH.map(|side| stones(least, side).count());
        let white_turns = white.max(black.saturating_sub(is_whites_turn.into()));
        let turns = [white_turns + usize::from(is_whites_turn), white_turns];
        let mut bytes = Vec::with_capacity(HEAD + 2 * (turns[0] + turns[1]));
        bytes.extend(self.head);
        for (side, turns) in Colour::BOTH.into_iter().zip(turns) {
            let padded = stones(least, side).chain(std::iter::repeat(PASS)).take(turns);
            bytes.extend(padded.flat_map(|point| [point.x, point.y]));
        }
        (Key(bytes.into()), self.forms[least].0)
    }
}

/// The `sorted` stones, with the `added` one in its place.
fn with_stone(sorted: &[Point], added: Option<Point>) -> impl Iterator<Item = Point> {
    let (before, after) =
        sorted.split_at(added.map_or(0, |new| sorted.partition_point(|&it| it < new)));
    before.iter().copied().chain(added).chain(after.iter().copied())
}
