//! What every command's `--json` shares.

use std::io::Write;

use serde::Serialize;

use crate::game::{Colour, Outcome, Point};

/// Prints `document` on stdout, on one line.
pub(crate) fn print(document: &impl Serialize) -> anyhow::Result<()> {
    // Not straight to stdout: serde would wrap a closed pipe in an error of its own.
    let text = serde_json::to_string(document)?;
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// `[x, y]`.
pub(crate) fn point(point: Point) -> [u8; 2] {
    [point.x, point.y]
}

pub(crate) fn points(points: &[Point]) -> Vec<[u8; 2]> {
    points.iter().copied().map(point).collect()
}

/// `None` for text that is unknown.
pub(crate) fn text(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

pub(crate) fn colour(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "black",
        Colour::White => "white",
    }
}

pub(crate) fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(winner) => colour(winner),
        Outcome::Draw => "draw",
    }
}
