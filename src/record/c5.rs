//! The record of Chinese computer games contests: `{[C5][..];B(H,8);W(I,9)}`. Its rows count from
//! the bottom.

use anyhow::{Context, Result, ensure};

use super::draft::{Draft, Place, Visit};
use super::escape::excerpt;
use super::scan::{Written, named_points};
use super::text::{LineCounter, strip_word};
use super::{Rows, one_line};
use crate::game::{Colour, Outcome, Size};

pub(super) fn is_record(text: &str) -> bool {
    game_starts(text).next().is_some()
}

/// `size` serves, since a game states none.
pub(super) fn read_games(text: &str, size: Option<Size>, visit: Visit) -> Result<()> {
    let mut lines = LineCounter::new(text);
    let mut starts = game_starts(text).peekable();
    while let Some(start) = starts.next() {
        let game = &text[start..starts.peek().copied().unwrap_or(text.len())];
        let line = lines.line_at(start);
        visit(&|| read_game(game, line, size.unwrap_or_default()))?;
    }
    Ok(())
}

fn game_starts(text: &str) -> impl Iterator<Item = usize> {
    let is_game = |&start: &usize| strip_word(text[start + 1..].trim_start(), "[C5]").is_some();
    text.match_indices('{').map(|(start, _)| start).filter(is_game)
}

fn read_game(game: &str, first_line: usize, size: Size) -> Result<Draft> {
    let mut draft = Draft::new(size);
    let (mut fields, mut rest) = (Vec::new(), &game[1..]);
    while let Some((field, after)) =
        rest.trim_start().strip_prefix('[').and_then(|it| it.split_once(']'))
    {
        fields.extend((fields.len() < 6).then(|| one_line(field)));
        rest = after;
    }
    read_fields(&fields, &mut draft);
    let (moves, _) = rest.split_once('}').with_context(|| {
        format!("line {first_line}: the game that starts here has no closing }}")
    })?;
    let mut lines = LineCounter::new(game);
    for item in moves.split([';', '；']).map(str::trim).filter(|item| !item.is_empty()) {
        let offset = item.as_ptr().addr() - game.as_ptr().addr();
        let at = Place::Line(first_line - 1 + lines.line_at(offset));
        let (colour, written, remark) = read_move(item).with_context(|| {
            format!("{at}: expected a move such as B(H,8), found {}", excerpt(item))
        })?;
        ensure!(colour == draft.record.mover(draft.depth()), "{at}: it is not {colour}'s turn");
        draft.play_written(Some(written), Rows::Bottom.on(size), at)?;
        if !remark.is_empty() {
            draft.notes().add_comment(remark);
        }
    }
    Ok(draft)
}

/// `C5`, the two players, the result, the date with the place, and the event.
fn read_fields(fields: &[String], draft: &mut Draft) {
    let field = |index: usize| fields.get(index).cloned().unwrap_or_default();
    draft.record.result = match field(3).as_str() {
        "先手胜" => Some(Outcome::Win(Colour::Black)),
        "后手胜" => Some(Outcome::Win(Colour::White)),
        "和棋" | "平局" => Some(Outcome::Draw),
        "" => None,
        other => {
            draft.warn(format_args!("the result {} is unknown", excerpt(other)));
            None
        }
    };
    let (info, when) = (&mut draft.record.info, field(4));
    let place = when.trim_start_matches(|c: char| c.is_ascii_digit() || " .:-/年月日".contains(c));
    info.date = when[..when.len() - place.len()].trim().replace(['.', '/'], "-");
    (info.black, info.white, info.place, info.event) = (field(1), field(2), place.into(), field(5));
}

/// Also gives what follows the move, such as `MARK[1]`.
fn read_move(item: &str) -> Option<(Colour, Written, &str)> {
    let (colour, rest) = item.split_once(['(', '（'])?;
    let colour = match colour.trim() {
        "B" | "b" => Colour::Black,
        "W" | "w" => Colour::White,
        _ => return None,
    };
    let (point, remark) = rest.split_once([')', '）'])?;
    let name = point.replace([',', '，', ' '], "");
    let written =
        named_points(&name).next().filter(|it| it.to_string().eq_ignore_ascii_case(&name))?;
    // A move there would mean that a semicolon is missing.
    (!remark.contains(['(', '（'])).then_some((colour, written, remark.trim()))
}
