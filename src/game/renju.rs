//! Black's banned moves in Renju, as Piskvork and GomocupJudge read them.

use std::fmt;

use super::{Board, Colour, Direction, Point, Rule, Square};

const BLACK: Square = Square::Stone(Colour::Black);

/// Why Black may not play a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ban {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// Why Black may not play the empty `point`. The board is left as it was.
pub(super) fn ban(board: &mut Board, point: Point) -> Option<Ban> {
    if makes_five(board, point) {
        return None;
    }
    with_stone(board, point, |board| {
        let directions = Direction::ALL.into_iter();
        if directions.clone().any(|d| row_length(board, point, d) > 5) {
            Some(Ban::Overline)
        } else if directions.clone().map(|d| fours(board, point, d)).sum::<usize>() >= 2 {
            Some(Ban::DoubleFour)
        } else if directions.filter(|&d| is_real_three(board, point, d)).count() >= 2 {
            Some(Ban::DoubleThree)
        } else {
            None
        }
    })
}

fn with_stone<T>(board: &mut Board, point: Point, look: impl FnOnce(&mut Board) -> T) -> T {
    board.set(point, BLACK);
    let seen = look(board);
    board.set(point, Square::Empty);
    seen
}

fn makes_five(board: &Board, point: Point) -> bool {
    Rule::Renju.winning_row(board, point, Colour::Black).is_some()
}

fn row_length(board: &Board, point: Point, direction: Direction) -> i32 {
    let (back, ahead) = board.run(point, direction, Colour::Black);
    back + 1 + ahead
}

/// The empty points at the two ends of the row through `stone`: the only ones that lengthen it.
fn open_ends(board: &Board, stone: Point, direction: Direction) -> Vec<Point> {
    let (back, ahead) = board.run(stone, direction, Colour::Black);
    [-back - 1, ahead + 1]
        .into_iter()
        .filter_map(|steps| board.size().step(stone, direction, steps))
        .filter(|&end| board.get(end) == Square::Empty)
        .collect()
}

fn five_points(board: &Board, stone: Point, direction: Direction) -> usize {
    let ends = open_ends(board, stone, direction);
    ends.into_iter().filter(|&end| row_length(board, end, direction) == 5).count()
}

fn is_straight_four(board: &Board, stone: Point, direction: Direction) -> bool {
    row_length(board, stone, direction) == 4 && five_points(board, stone, direction) == 2
}

/// A straight four is one four, but `X.XXX.X` is two on one line.
fn fours(board: &Board, stone: Point, direction: Direction) -> usize {
    if is_straight_four(board, stone, direction) { 1 } else { five_points(board, stone, direction) }
}

/// A three counts only if Black could make it a straight four with a move that is neither banned
/// nor a five on another line.
fn is_real_three(board: &mut Board, stone: Point, direction: Direction) -> bool {
    open_ends(board, stone, direction).into_iter().any(|end| {
        with_stone(board, end, |board| is_straight_four(board, stone, direction))
            && !makes_five(board, end)
            && ban(board, end).is_none()
    })
}
