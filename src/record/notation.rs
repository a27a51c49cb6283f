//! The names of points: `h8`, with rows counted from the top or from the bottom.

use anyhow::{Result, bail, ensure};

use super::Move;
use super::scan::{Item, Written, plain_width, scan};
use crate::game::{Point, Size};

const LETTERS: u8 = 26;

/// Which edge row 1 lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rows {
    #[default]
    Top,
    /// As in Renju's books and programs.
    Bottom,
}

/// How the points of one board are named.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Notation {
    pub(crate) rows: Rows,
    pub(crate) size: Size,
}

impl Rows {
    pub(crate) fn on(self, size: Size) -> Notation {
        Notation { rows: self, size }
    }
}

impl Notation {
    /// `h8`: the column's letter and the row's number. Where it has no such name, `x,y`.
    pub(crate) fn name(self, point: Point) -> String {
        match self.column_letter(point) {
            Some(column) => format!("{column}{}", self.row_number(point.y)),
            None => point.to_string(),
        }
    }

    pub(crate) fn move_name(self, played: Move) -> String {
        played.map_or_else(|| "pass".to_owned(), |point| self.name(point))
    }

    /// `h8 i9 pass`.
    pub(crate) fn line(self, moves: impl IntoIterator<Item = impl Into<Move>>) -> String {
        let names: Vec<_> = moves.into_iter().map(|played| self.move_name(played.into())).collect();
        names.join(" ")
    }

    /// `h8i9`, or `7,7 8,8` if a point has no such name.
    pub(crate) fn list(self, points: &[Point]) -> String {
        if points.iter().all(|&point| self.column_letter(point).is_some()) {
            points.iter().map(|&point| self.name(point)).collect()
        } else {
            points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
        }
    }

    /// Letters run out on a board with a side over 26, whose edges have the protocol's numbers.
    pub(crate) fn has_letters(self) -> bool {
        self.size.width().max(self.size.height()) <= LETTERS
    }

    /// What stands above a column of a board.
    pub(crate) fn column_label(self, x: u8) -> String {
        letter(x).filter(|_| self.has_letters()).map_or(x.to_string(), String::from)
    }

    /// What stands beside a row, so that it reads as [`name`](Self::name) does.
    pub(crate) fn row_label(self, y: u8) -> String {
        if self.has_letters() { self.row_number(y) } else { y.into() }.to_string()
    }

    /// The point meant, which need not be on the board.
    pub(super) fn point(self, written: Written) -> Result<Point> {
        match (written, self.rows) {
            (Written::Named(Point { x, y }), Rows::Bottom) => {
                ensure!(y < self.size.height(), "{written} is off the {} board", self.size);
                Ok(Point::new(x, self.size.height() - 1 - y))
            }
            _ => written.point(Point::new(0, 0)),
        }
    }

    /// A board whose edges count from 0 at the top gets no names that count from the bottom.
    fn column_letter(self, point: Point) -> Option<char> {
        letter(point.x).filter(|_| self.rows == Rows::Top || self.has_letters())
    }

    fn row_number(self, y: u8) -> u16 {
        match self.rows {
            Rows::Top => u16::from(y) + 1,
            Rows::Bottom => (self.size.height() - y).into(),
        }
    }
}

/// A list such as `7,7 8,8`, `h8i9` or `1. H8 I9`, before it is known what board it is for.
#[derive(Clone, Debug, Default)]
pub(crate) struct TypedMoves(Vec<Option<Written>>);

impl std::str::FromStr for TypedMoves {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut moves = Vec::new();
        for item in plain_width(text).lines().flat_map(scan) {
            if let Item::Move(played) = item? {
                played.map(|written| written.point(Point::new(0, 0))).transpose()?;
                moves.push(played);
            }
        }
        Ok(Self(moves))
    }
}

impl TypedMoves {
    pub(crate) fn moves(&self, notation: Notation) -> Result<Vec<Move>> {
        self.0.iter().map(|played| played.map(|at| notation.point(at)).transpose()).collect()
    }

    pub(crate) fn points(&self, notation: Notation) -> Result<Vec<Point>> {
        let Some(points) = self.moves(notation)?.into_iter().collect() else {
            bail!("a pass is not a point");
        };
        Ok(points)
    }
}

/// The points of a list, with rows from the top. Nothing is checked against a board.
pub(crate) fn read_moves(text: &str) -> Result<Vec<Point>> {
    text.parse::<TypedMoves>()?.points(Rows::Top.on(Size::default()))
}

/// The reverse of [`read_moves`].
pub(crate) fn write_moves(points: &[Point]) -> String {
    Rows::Top.on(Size::default()).list(points)
}

pub(super) fn letter(index: u8) -> Option<char> {
    (index < LETTERS).then(|| char::from(b'a' + index))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::points;

    #[test]
    fn every_spelling_gives_the_same_moves() {
        for text in [
            "7,7 8,9 9,0",
            "7, 7, 8, 9, 9, 0",
            "7,7;8,9;9,0;",
            "[[7, 7], [8, 9], [9, 0]]",
            "(7,7)\n\n(8,9) # a remark\n(9,0)",
            "h8i10j1",
            "```text\nh8 i10 j1\n```",
            "1. H8 I10 2.J1",
            "h8-i10-j1",
            "h8_i10_j1",
            "1) h8 2) i10 3)j1",
            "1 h8 2 i10 3 j1",
            "h8，i10、ｊ１。",
            "h8!? i10?? j1! 1-0",
            "h8 swap i10 j1 1/2-1/2",
            "hh, IJ ja",
            "(h,h) i j j,a",
        ] {
            assert_eq!(read_moves(text).unwrap(), points("7,7 8,9 9,0"), "{text}");
        }
    }

    #[test]
    fn what_is_not_a_point_is_named() {
        for (text, named) in [
            ("7,7 8", "\"8\""),
            ("h0", "h0"),
            ("(7,7) (8) (9,9)", "8)"),
            ("h8 1-0 i9", "1-0"),
            ("h8 pass", "pass"),
            ("#1 h8 #2 i9", "#1"),
            ("#N/A,7", "#N/A"),
            ("h8 hello", "hello"),
            ("-1,3", "-1,3"),
            ("é", "é"),
        ] {
            let error = read_moves(text).unwrap_err().to_string();
            assert!(error.contains(named), "{error}");
        }
    }

    #[test]
    fn columns_past_z_are_written_as_numbers() {
        assert_eq!(write_moves(&points("7,7 25,31")), "h8z32");
        assert_eq!(write_moves(&points("7,7 26,0")), "7,7 26,0");
    }

    #[test]
    fn only_numbered_rows_count_from_the_bottom() {
        let notation = Rows::Bottom.on("20x10".parse().unwrap());
        let read = |text: &str| text.parse::<TypedMoves>().unwrap().points(notation);
        assert_eq!(read("a1 t10 0,1 ac").unwrap(), points("0,9 19,0 0,1 0,2"));
        assert_eq!(notation.list(&points("0,9 19,0")), "a1t10");
        assert_eq!(read("a11").unwrap_err().to_string(), "a11 is off the 20x10 board");
    }
}
