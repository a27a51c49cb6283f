//! Reads a record in any format.

use anyhow::{Context, Result, bail, ensure};

use super::draft::{Draft, check_game_number};
use super::encoding::decode_declared;
use super::notation::{Written, point_name, scan};
use super::text::{check_length, numbered_lines};
use super::{Format, Record, psq, sgf};
use crate::game::{Point, Rule, Size};

/// What the reader is told besides the text. The default suits any file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReadOptions {
    /// What the file's name suggests. Its contents overrule this.
    pub(crate) format: Option<Format>,
    /// Which game of several, counted from 0.
    pub(crate) game: usize,
    /// The size, for a record that states none. One that states another is refused.
    pub(crate) size: Option<Size>,
    /// Overrules the record's rule.
    pub(crate) rule: Option<Rule>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    /// Its stones are on the board and distinct, and [`Record::game`] succeeds.
    pub(crate) record: Record,
    /// How many games the file holds.
    pub(crate) games: usize,
    /// What the chosen game holds that `record` does not, such as variations.
    pub(crate) left_out: Vec<String>,
}

/// Reads PSQ, REC, SGF or a list of moves, in any encoding. Errors name the line and the cause.
pub(crate) fn read_record(bytes: &[u8], options: ReadOptions) -> Result<Reading> {
    check_length(bytes.len() as u64)?;
    let text = decode_declared(bytes, sgf::declared_encoding(bytes));
    ensure!(!text.trim().is_empty(), "it is empty");
    let (mut draft, games) = match recognise(&text, options.format) {
        Format::Psq => (psq::read_psq(&text)?, 1),
        Format::Rec => (psq::read_rec(&text, options.size)?, 1),
        Format::Sgf => sgf::read_sgf(&text, options.game, options.size)?,
        Format::List => (read_list(&text, options.size.unwrap_or_default())?, 1),
    };
    check_game_number(options.game, games)?;
    if let Some(size) = options.size.filter(|&size| size != draft.record.size) {
        bail!("its board is {}, not {size}", draft.record.size);
    }
    draft.record.rule = options.rule.or(draft.record.rule);
    if let Some(rule) = draft.record.rule {
        draft.check_under(rule)?;
    }
    Ok(Reading { record: draft.record, games, left_out: draft.left_out })
}

fn recognise(text: &str, suggested: Option<Format>) -> Format {
    let starts_as_sgf = |offset: usize| text[..offset].trim().is_empty();
    // In this order, since a player's name or a comment may hold the mark of another format.
    match sgf::first_game_offset(text) {
        Some(sgf) if starts_as_sgf(sgf) => Format::Sgf,
        _ if psq::has_header(text) => Format::Psq,
        Some(_) if suggested == Some(Format::Sgf) => Format::Sgf,
        _ if suggested == Some(Format::Rec) || psq::looks_like_rec(text) => Format::Rec,
        Some(_) => Format::Sgf,
        None => suggested.unwrap_or(Format::List),
    }
}

fn read_list(text: &str, size: Size) -> Result<Draft> {
    let mut draft = Draft::new(size);
    for (number, line) in numbered_lines(text) {
        let play = |written: Result<Written>| {
            let written = written?;
            let point = written.point(Point::new(0, 0))?;
            let name = match written {
                Written::Numbers(..) => point.to_string(),
                Written::Lettered(_) => point_name(point),
            };
            draft.play(point.into(), &name, number)
        };
        scan(line).try_for_each(play).with_context(|| format!("line {number}"))?;
    }
    ensure!(!draft.record.moves.is_empty(), "it holds no moves");
    Ok(draft)
}
