//! `.pos`: a byte that counts the moves, and a byte for each.

use anyhow::{Context, Result};

use super::draft::{Draft, Place};
use super::renlib::SIDE;
use super::{Format, Record};
use crate::game::{Point, Size};

const PASS: u8 = 0xf0;

/// It has no mark of its own, so without its extension it must also start as no text does.
pub(super) fn is_position(bytes: &[u8], suggested: Option<Format>) -> bool {
    let Some((&count, moves)) = bytes.split_first() else { return false };
    let is_no_text = count.is_ascii_control() && !count.is_ascii_whitespace();
    usize::from(count) == moves.len() && (suggested == Some(Format::Pos) || is_no_text)
}

pub(super) fn read_position(bytes: &[u8]) -> Result<Draft> {
    let mut draft = Draft::new(Size::new(SIDE, SIDE)?);
    for (offset, &byte) in bytes.iter().enumerate().skip(1) {
        let played = (byte != PASS).then(|| Point::new(byte % SIDE, byte / SIDE));
        draft.play(played, format_args!("{byte:#04x}"), Place::Byte(offset))?;
    }
    Ok(draft)
}

pub(super) fn write_position(record: &Record) -> Result<Vec<u8>> {
    let count = u8::try_from(record.moves().count()).ok().context("POS holds 255 moves at most")?;
    let moves = record.moves().map(|played| played.map_or(PASS, |at| SIDE * at.y + at.x));
    Ok([count].into_iter().chain(moves).collect())
}
