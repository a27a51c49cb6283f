//! Reads PSQ and REC from Piskvork, its forks and GomocupJudge.

use std::iter::Peekable;

use anyhow::{Context, Result, bail, ensure};

use super::footer::{Footer, finish, read_name};
use super::{HUMANS, REC_SIDE};
use crate::game::{Outcome, Point, Size};
use crate::record::Finish;
use crate::record::draft::{Draft, Place};
use crate::record::escape::excerpt;
use crate::record::text::{numbered_lines, strip_word};

/// Spreadsheets save with any of them.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
const HEADER: &str = "piskvorky";

/// `x,y,ms`, as the file counts.
struct MoveLine {
    x: i64,
    y: i64,
    millis: Option<u64>,
}

/// A few lines of title may stand above the header.
pub(in crate::record) fn has_header(text: &str) -> bool {
    numbered_lines(text).take(10).any(|(_, line)| is_header(line))
}

/// Whether two names are followed by a move with its time.
pub(in crate::record) fn looks_like_rec(text: &str) -> bool {
    let lines: Vec<_> = numbered_lines(text).take(3).map(|(_, line)| line).collect();
    matches!(lines[..], [black, white, first]
        if move_line(black).is_none() && move_line(white).is_none()
            && move_line(first).is_some_and(|played| played.millis.is_some()))
}

pub(in crate::record) fn read_psq(text: &str) -> Result<Draft> {
    let has_header = has_header(text);
    let mut lines = numbered_lines(text).skip_while(|(_, line)| has_header && !is_header(line));
    let (number, header) = lines.next().context("it is empty")?;
    let (size, second_seat_began) =
        read_header(header).with_context(|| format!("line {number}"))?;
    let mut draft = Draft::new(size);
    let mut rest = read_moves(lines, 1, &mut draft)?;
    let unplayed = rest.next_if(|(_, line)| move_line(line).is_some());
    let footer = Footer::new(rest);
    footer.add_to(&mut draft.record)?;
    if let Some(line) = unplayed.filter(|_| footer.allows_illegal_move()) {
        forfeit(line, &mut draft);
    } else if let Some(line) = unplayed {
        play(line, 1, &mut draft)?;
    }
    ensure!(draft.depth() > 0 || !footer.is_only_words(), "no moves follow its header");
    if second_seat_began {
        std::mem::swap(&mut draft.record.info.black, &mut draft.record.info.white);
    }
    Ok(draft)
}

pub(in crate::record) fn read_rec(text: &str, size: Option<Size>) -> Result<Draft> {
    let mut draft = Draft::new(size.map_or(Size::new(REC_SIDE, REC_SIDE), Ok)?);
    let mut lines = numbered_lines(text).peekable();
    let is_empty_game = lines.clone().map(|(_, line)| line).eq(HUMANS);
    for name in [&mut draft.record.info.black, &mut draft.record.info.white] {
        if let Some((_, line)) = lines.next_if(|(_, line)| !resembles_move(line)) {
            *name = read_name(line);
        }
    }
    // Piskvork adds its code here too.
    for (number, line) in read_moves(lines, 0, &mut draft)? {
        match line.parse() {
            Ok(code) => draft.record.finish = finish(code),
            Err(_) => play((number, line), 0, &mut draft)?,
        }
    }
    ensure!(draft.depth() > 0 || is_empty_game, "it holds no moves");
    Ok(draft)
}

fn is_header(line: &str) -> bool {
    strip_word(line, HEADER).is_some()
}

fn read_header(line: &str) -> Result<(Size, bool)> {
    let Some(rest) = strip_word(line, HEADER) else {
        bail!("expected a header such as \"Piskvorky 20x20, 11:11, 0\", found {}", excerpt(line));
    };
    let mut fields = rest.split(SEPARATORS).map(str::trim).filter(|field| !field.is_empty());
    let size = fields.next().unwrap_or_default();
    ensure!(size.len() < 20, "bad board size {}", excerpt(size));
    let size = size.parse()?;
    match fields.nth(1) {
        None | Some("0") => Ok((size, false)),
        Some("1") => Ok((size, true)),
        Some(seat) => bail!("the seat that began must be 0 or 1, not {}", excerpt(seat)),
    }
}

/// Plays the moves that `lines` start with, and returns the other lines. Those start with the last
/// move if that is illegal.
fn read_moves<'a, Lines: Iterator<Item = (usize, &'a str)> + Clone>(
    lines: Lines,
    counted_from: i64,
    draft: &mut Draft,
) -> Result<Peekable<Lines>> {
    let mut lines = lines.peekable();
    let mut has_times = false;
    while let Some(&(number, line)) = lines.peek() {
        let after = lines.clone().skip(1);
        let moves_go_on = || after.clone().any(|(_, line)| move_line(line).is_some());
        // Piskvork's codes are 0, 15 and below 0.
        let is_first_field =
            line.trim_end_matches(SEPARATORS).parse().is_ok_and(|x: u8| x > 0 && x != 15);
        let is_short = move_line(line).map_or(is_first_field, |played| played.millis.is_none());
        if has_times && is_short && after.clone().next().is_none() {
            draft.warn(format_args!("line {number}: the last move is cut off, and is left out"));
        } else if let Some(played) = move_line(line) {
            has_times = played.millis.is_some();
            match play((number, line), counted_from, draft) {
                Err(_) if !moves_go_on() => break,
                result => result?,
            }
        } else {
            // Piskvork would stop here without a word, and lose the rest of the game.
            ensure!(!moves_go_on() && !resembles_move(line), not_a_move(number, line));
            break;
        }
        lines.next();
    }
    Ok(lines)
}

fn play((number, line): (usize, &str), counted_from: i64, draft: &mut Draft) -> Result<()> {
    let MoveLine { x, y, millis } = move_line(line).with_context(|| not_a_move(number, line))?;
    // What does not fit a byte is off every board.
    let axis = |at: i64| u8::try_from(at.saturating_sub(counted_from)).unwrap_or(u8::MAX);
    draft.play(Some(Point::new(axis(x), axis(y))), format_args!("{x},{y}"), Place::Line(number))?;
    if let Some(millis @ 1..) = millis {
        draft.notes().millis = millis;
    }
    Ok(())
}

fn forfeit((number, line): (usize, &str), draft: &mut Draft) {
    let loser = draft.record.mover(draft.depth());
    (draft.record.result, draft.record.finish) = (Some(Outcome::Win(!loser)), Finish::Forfeit);
    draft.warn(format_args!(
        "line {number}: {loser} forfeits by the illegal move {}",
        excerpt(line)
    ));
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let has_separator = line.contains(SEPARATORS);
    let is_separator = move |c| SEPARATORS.contains(&c) || c == ' ' && !has_separator;
    line.trim_end_matches(SEPARATORS).split(is_separator).map(str::trim)
}

fn move_line(line: &str) -> Option<MoveLine> {
    let mut fields = fields(line);
    let (x, y) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let millis = match fields.next() {
        None => None,
        // A clock that was set back gives a negative time.
        Some(time) => Some(u64::try_from(time.parse::<i128>().ok()?).unwrap_or(0)),
    };
    fields.next().is_none().then_some(MoveLine { x, y, millis })
}

/// Whether `line` is a move or a damaged one, rather than a name.
fn resembles_move(line: &str) -> bool {
    let is_number = |field: &&str| field.parse::<i64>().is_ok();
    let starts_with_number = fields(line).next().as_ref().is_some_and(is_number);
    let is_list = line.trim_end_matches(SEPARATORS).contains(SEPARATORS) && !line.starts_with('"');
    move_line(line).is_some()
        || is_list && (starts_with_number || fields(line).filter(is_number).count() > 1)
}

fn not_a_move(number: usize, line: &str) -> String {
    format!("line {number}: expected a move as x,y,ms, found {}", excerpt(line))
}
