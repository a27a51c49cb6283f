//! Points as people type them: `7,7`, `h8`, `hh` or `h,h`, alone or in lists.

use anyhow::{Context, Result, anyhow};

use super::escape::excerpt;
use crate::game::Point;

const LETTERS: u8 = 26;

/// One point of a list, before it is known what its numbers are counted from.
#[derive(Clone, Copy)]
pub(super) enum Written {
    Numbers(i32, i32),
    Lettered(Point),
}

impl Written {
    /// The point meant where `0,0` stands for `origin`.
    pub(super) fn point(self, origin: Point) -> Result<Point> {
        match self {
            Self::Lettered(point) => Ok(point),
            Self::Numbers(x, y) => {
                let shift = |from: u8, by: i32| u8::try_from(i64::from(from) + i64::from(by)).ok();
                let point = shift(origin.x, x).zip(shift(origin.y, y));
                point
                    .map(|(x, y)| Point::new(x, y))
                    .ok_or_else(|| anyhow!("{x},{y} is off the board"))
            }
        }
    }
}

/// The points of a list such as `7,7 8,8`, `h8i9` or `1. H8 I9`. Nothing is checked against a board.
pub(crate) fn read_moves(text: &str) -> Result<Vec<Point>> {
    text.lines().flat_map(scan).map(|written| written?.point(Point::new(0, 0))).collect()
}

/// `h8i9`, or `7,7 8,8` if a column lies past `z`.
pub(crate) fn write_moves(moves: &[Point]) -> String {
    if moves.iter().all(|point| point.x < LETTERS) {
        moves.iter().copied().map(point_name).collect()
    } else {
        moves.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
    }
}

/// `h8`: the column's letter and the row counted from 1 at the top. Past column `z` it is `x,y`.
pub(crate) fn point_name(point: Point) -> String {
    match letter(point.x) {
        Some(column) => format!("{column}{}", u16::from(point.y) + 1),
        None => point.to_string(),
    }
}

pub(super) fn letter(index: u8) -> Option<char> {
    (index < LETTERS).then(|| char::from(b'a' + index))
}

/// The points on one line, up to a comment. An error is the last item.
pub(super) fn scan(line: &str) -> impl Iterator<Item = Result<Written>> {
    let mut rest = without_comment(line);
    std::iter::from_fn(move || {
        let start = skip_filler(std::mem::take(&mut rest));
        (!start.is_empty()).then(|| {
            let (written, after) = first_point(start).with_context(|| {
                format!("expected a point such as 7,7 or h8, found {}", excerpt(start))
            })?;
            rest = after;
            Ok(written)
        })
    })
}

/// A comment starts at `#`, or is the fence round a list pasted from Markdown. A `#` that is
/// joined to a number or a capital is rather a move number or a spreadsheet's `#N/A`: taking
/// those for comments would drop moves in silence.
fn without_comment(line: &str) -> &str {
    let starts_data = |c: char| c.is_ascii_digit() || c.is_ascii_uppercase();
    match line.split_once('#') {
        _ if line.starts_with("```") => "",
        Some((points, comment)) if !comment.starts_with(starts_data) => points,
        _ => line,
    }
}

/// Skips separators, brackets, quotes and move numbers such as `12.`.
fn skip_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || ",;()[]\"'".contains(c));
        let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
        text = if after_digits.len() < text.len() && after_digits.starts_with(['.', ':']) {
            after_digits.trim_start_matches(['.', ':'])
        } else {
            match text.strip_prefix('-') {
                Some(after) if !after.starts_with(|c: char| c.is_ascii_digit()) => after,
                _ => return text,
            }
        };
    }
}

fn first_point(text: &str) -> Option<(Written, &str)> {
    let index = |letter: &u8| letter.to_ascii_lowercase() - b'a';
    match text.as_bytes() {
        [x, b'0'..=b'9', ..] if x.is_ascii_alphabetic() => {
            let (row, rest) = first_number(&text[1..])?;
            Some((Written::Lettered(Point::new(index(x), u8::try_from(row - 1).ok()?)), rest))
        }
        [x, ..] if x.is_ascii_alphabetic() => {
            let row = text[1..].trim_start_matches([' ', ',']);
            let y = row.as_bytes().first().filter(|y| y.is_ascii_alphabetic())?;
            let is_whole_word = !row[1..].starts_with(char::is_alphanumeric);
            is_whole_word.then(|| (Written::Lettered(Point::new(index(x), index(y))), &row[1..]))
        }
        _ => {
            let (x, rest) = first_number(text)?;
            let (y, rest) = first_number(rest.trim_start().strip_prefix(',')?.trim_start())?;
            Some((Written::Numbers(x, y), rest))
        }
    }
}

fn first_number(text: &str) -> Option<(i32, &str)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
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
}
