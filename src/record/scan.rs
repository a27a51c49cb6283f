//! Lists of moves as people type and paste them: `7,7`, `h8`, `hh` or `h,h`, among move numbers,
//! brackets and remarks.

use std::borrow::Cow;
use std::fmt;

use anyhow::{Context, Result, anyhow};

use super::Grade;
use super::escape::excerpt;
use super::text::strip_word;
use crate::game::{Colour, Outcome, Point};

/// One point of a list, before it is known where its numbers count from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Written {
    Numbers(i32, i32),
    /// `h8`, whose row may count from either edge.
    Named(Point),
    /// `hh`.
    Lettered(Point),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Item {
    /// `None` is a pass.
    Move(Option<Written>),
    /// Of the move before it.
    Grade(Grade),
    /// Only at the end of a line.
    Result(Outcome),
}

impl Written {
    /// The point meant where `0,0` stands for `origin`, and rows count from the top.
    pub(super) fn point(self, origin: Point) -> Result<Point> {
        match self {
            Self::Named(point) | Self::Lettered(point) => Ok(point),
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

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |index: u8| char::from(b'a' + index);
        match *self {
            Self::Numbers(x, y) => write!(f, "{x},{y}"),
            Self::Named(Point { x, y }) => write!(f, "{}{}", letter(x), u16::from(y) + 1),
            Self::Lettered(Point { x, y }) => write!(f, "{}{}", letter(x), letter(y)),
        }
    }
}

/// `text` with ASCII for what a Chinese or Japanese keyboard types in its place.
pub(super) fn plain_width(text: &str) -> Cow<'_, str> {
    let narrow = |c| match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '、' | '。' => ',',
        _ => c,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

/// What one line holds, up to a comment. An error is the last item.
pub(super) fn scan(line: &str) -> impl Iterator<Item = Result<Item>> {
    let mut rest = without_comment(line);
    std::iter::from_fn(move || {
        let start = skip_filler(std::mem::take(&mut rest));
        (!start.is_empty()).then(|| {
            let (item, after) = first_item(start).with_context(|| {
                format!("expected a point such as 7,7 or h8, found {}", excerpt(start))
            })?;
            rest = after;
            Ok(item)
        })
    })
}

/// Every `h8` in `text`, whatever stands between them.
pub(super) fn named_points(text: &str) -> impl Iterator<Item = Written> {
    text.char_indices().filter_map(|(offset, _)| named_point(&text[offset..])).map(|(at, _)| at)
}

/// `1-0` and the like, with Black as the first player.
pub(super) fn score_line(word: &str) -> Option<Outcome> {
    match word {
        "1-0" | "1:0" => Some(Outcome::Win(Colour::Black)),
        "0-1" | "0:1" => Some(Outcome::Win(Colour::White)),
        "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" | "0.5:0.5" => Some(Outcome::Draw),
        _ => None,
    }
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

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;()[]\"'_*→".contains(c)
}

fn closing_result(text: &str) -> Option<Outcome> {
    // Searched only as far as the longest result, since this is asked at every move number.
    let end = text.char_indices().take(8).find(|&(_, c)| is_separator(c));
    let (word, rest) = text.split_at(end.map_or(text.len(), |(offset, _)| offset));
    score_line(word).filter(|_| rest.chars().all(is_separator))
}

/// Skips separators, move numbers, and swaps, which change no stone's colour.
fn skip_filler(mut text: &str) -> &str {
    loop {
        let before = text;
        text = text.trim_start_matches(is_separator);
        let is_bracketed = before[..before.len() - text.len()].ends_with('(');
        let after_dash =
            || text.strip_prefix('-').filter(|rest| !rest.starts_with(char::is_numeric));
        let skipped = strip_move_number(text, is_bracketed)
            .filter(|_| closing_result(text).is_none())
            .or_else(|| strip_word(text, "swap"))
            .or_else(after_dash);
        let Some(rest) = skipped else { return text };
        text = rest;
    }
}

/// `12.`, `12:`, `12)` or a bare `12`. Where it could be half of `7,7`, a letter must follow.
fn strip_move_number(text: &str, is_bracketed: bool) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_letter = |rest: &str| rest.trim_start().starts_with(|c: char| c.is_ascii_alphabetic());
    match rest.chars().next().filter(|_| rest.len() < text.len())? {
        '.' | ':' => Some(rest.trim_start_matches(['.', ':'])),
        ')' if !is_bracketed || has_letter(&rest[1..]) => Some(&rest[1..]),
        space if space.is_whitespace() && has_letter(rest) => Some(rest),
        _ => None,
    }
}

fn first_item(text: &str) -> Option<(Item, &str)> {
    let after_sign = text.trim_start_matches(['!', '?']);
    if let Some(grade) = Grade::of_sign(&text[..text.len() - after_sign.len()]) {
        Some((Item::Grade(grade), after_sign))
    } else if let Some(rest) = strip_word(text, "pass") {
        Some((Item::Move(None), rest))
    } else if let Some((written, rest)) = first_point(text) {
        Some((Item::Move(Some(written)), rest))
    } else {
        Some((Item::Result(closing_result(text)?), ""))
    }
}

fn letter_index(letter: u8) -> u8 {
    letter.to_ascii_lowercase() - b'a'
}

fn named_point(text: &str) -> Option<(Written, &str)> {
    let &[x, b'0'..=b'9', ..] = text.as_bytes() else { return None };
    let (row, rest) = first_number(x.is_ascii_alphabetic().then(|| &text[1..])?)?;
    Some((Written::Named(Point::new(letter_index(x), u8::try_from(row - 1).ok()?)), rest))
}

fn first_point(text: &str) -> Option<(Written, &str)> {
    match *text.as_bytes() {
        [x, b'0'..=b'9', ..] if x.is_ascii_alphabetic() => named_point(text),
        [x, ..] if x.is_ascii_alphabetic() => {
            let row = text[1..].trim_start_matches([' ', ',']);
            let y = row.bytes().next().filter(|y| y.is_ascii_alphabetic())?;
            let point = Written::Lettered(Point::new(letter_index(x), letter_index(y)));
            (!row[1..].starts_with(char::is_alphanumeric)).then_some((point, &row[1..]))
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
