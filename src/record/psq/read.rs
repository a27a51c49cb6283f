//! Reads PSQ and REC from Piskvork, its forks and GomocupJudge.

use std::iter::Peekable;

use anyhow::{Context, Result, bail, ensure};

use super::{ERROR_CODE, HUMANS, NOTE, NOTE_VERSION, REC_SIDE, TIMEOUT_CODE};
use crate::game::{Outcome, Point, Rule, Size};
use crate::record::draft::Draft;
use crate::record::escape::excerpt;
use crate::record::text::numbered_lines;
use crate::record::{Finish, Move, Record, one_line};

const HEADER: &str = "piskvorky";

/// `x,y,ms`, as the file counts.
struct MoveLine {
    x: i64,
    y: i64,
    millis: u64,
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
            && move_line(first).is_some() && first.matches(',').count() == 2)
}

pub(in crate::record) fn read_psq(text: &str) -> Result<Draft> {
    let has_header = has_header(text);
    let mut lines = numbered_lines(text).skip_while(|(_, line)| has_header && !is_header(line));
    let (number, header) = lines.next().context("it is empty")?;
    let (size, second_seat_began) =
        read_header(header).with_context(|| format!("line {number}"))?;
    let mut draft = Draft::new(size);
    let footer = read_moves(lines, 1, &mut draft)?;
    read_footer(footer, &mut draft.record)?;
    if second_seat_began {
        std::mem::swap(&mut draft.record.black, &mut draft.record.white);
    }
    Ok(draft)
}

pub(in crate::record) fn read_rec(text: &str, size: Option<Size>) -> Result<Draft> {
    let mut draft = Draft::new(size.map_or(Size::new(REC_SIDE, REC_SIDE), Ok)?);
    let mut lines = numbered_lines(text).peekable();
    for name in [&mut draft.record.black, &mut draft.record.white] {
        if let Some((_, line)) = lines.next_if(|(_, line)| !resembles_move(line)) {
            *name = read_name(line);
        }
    }
    // Piskvork adds its code here too.
    for (number, line) in read_moves(lines, 0, &mut draft)? {
        let code = line.parse().ok().with_context(|| not_a_move(number, line))?;
        draft.record.finish = finish(code);
    }
    Ok(draft)
}

fn is_header(line: &str) -> bool {
    strip_word(line, HEADER).is_some()
}

/// What follows `word`, in any letter case, at the start of `line`.
fn strip_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

fn read_header(line: &str) -> Result<(Size, bool)> {
    let Some(rest) = strip_word(line, HEADER) else {
        bail!("expected a header such as \"Piskvorky 20x20, 11:11, 0\", found {}", excerpt(line));
    };
    let mut fields = rest.split(',').map(str::trim);
    let size = fields.next().unwrap_or_default();
    ensure!(size.len() < 20, "bad board size {}", excerpt(size));
    let size = size.parse()?;
    match fields.nth(1) {
        None | Some("0") => Ok((size, false)),
        Some("1") => Ok((size, true)),
        Some(seat) => bail!("the seat that began must be 0 or 1, not {}", excerpt(seat)),
    }
}

/// Plays the moves that `lines` start with, and returns the other lines.
fn read_moves<'a, Lines: Iterator<Item = (usize, &'a str)> + Clone>(
    lines: Lines,
    counted_from: i64,
    draft: &mut Draft,
) -> Result<Peekable<Lines>> {
    let mut lines = lines.peekable();
    while let Some(&(number, line)) = lines.peek() {
        let Some(MoveLine { x, y, millis }) = move_line(line) else {
            // Piskvork would stop here without a word, and lose the rest of the game.
            let moves_go_on = lines.clone().any(|(_, line)| move_line(line).is_some());
            ensure!(!moves_go_on && !resembles_move(line), not_a_move(number, line));
            break;
        };
        // What does not fit a byte is off every board.
        let axis = |at: i64| u8::try_from(at.saturating_sub(counted_from)).unwrap_or(u8::MAX);
        let played = Move::timed(Point::new(axis(x), axis(y)), millis);
        let written = format!("{x},{y}");
        draft.play(played, &written, number).with_context(|| format!("line {number}"))?;
        lines.next();
    }
    Ok(lines)
}

fn move_line(line: &str) -> Option<MoveLine> {
    let mut fields = line.splitn(3, ',').map(str::trim);
    let (x, y) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let millis = match fields.next() {
        None | Some("") => 0,
        // A clock that was set back gives a negative time.
        Some(time) => u64::try_from(time.parse::<i128>().ok()?).unwrap_or(0),
    };
    Some(MoveLine { x, y, millis })
}

/// Whether `line` is a move or a damaged one, rather than a name.
fn resembles_move(line: &str) -> bool {
    let has_number = line.split(',').any(|field| field.trim().parse::<i64>().is_ok());
    has_number && line.contains(',') && !line.starts_with('"')
}

fn not_a_move(number: usize, line: &str) -> String {
    format!("line {number}: expected a move as x,y,ms, found {}", excerpt(line))
}

/// Two names, a code, then GomocupJudge's result or our note. Any of them may be missing.
fn read_footer<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    record: &mut Record,
) -> Result<()> {
    let mut names = Vec::new();
    let mut has_code = false;
    let mut league = None;
    for (number, line) in lines {
        if let Some(note) = strip_word(line, NOTE) {
            read_note(note, record).with_context(|| format!("line {number}"))?;
        } else if has_code {
            let is_result = |(result, _): &(&str, &str)| matches!(result.trim(), "0" | "1" | "2");
            league = league.or(line.split_once(',').filter(is_result));
        } else if let Ok(code) = line.parse() {
            (has_code, record.finish) = (true, finish(code));
        } else if names.len() < 2 {
            names.push(read_name(line));
        }
    }
    let mut names = names.into_iter();
    record.black = names.next().unwrap_or_default();
    record.white = names.next().unwrap_or_default();
    if let Some((result, league)) = league {
        // 1 and 2 count from the end of the opening, whose length is not recorded.
        record.result = record.result.or((result.trim() == "0").then_some(Outcome::Draw));
        record.rule = record.rule.or_else(|| record.fitting_rule(league_rules(league)));
    }
    Ok(())
}

fn read_name(line: &str) -> String {
    match line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(quoted) => one_line(quoted),
        None if HUMANS.iter().any(|human| line.eq_ignore_ascii_case(human)) => String::new(),
        None => one_line(line),
    }
}

fn finish(code: i64) -> Finish {
    match code {
        TIMEOUT_CODE => Finish::Timeout,
        ERROR_CODE => Finish::Forfeit,
        _ => Finish::Normal,
    }
}

/// The rules that a Gomocup league may have been played under.
fn league_rules(league: &str) -> &'static [Rule] {
    let leagues: [(&str, &[Rule]); 5] = [
        ("freestyle", &[Rule::Freestyle]),
        ("fastgame", &[Rule::Freestyle]),
        ("standard", &[Rule::Standard]),
        ("renju", &[Rule::Renju]),
        ("caro", &[Rule::Caro, Rule::CaroExact]),
    ];
    let named = leagues.into_iter().find(|(name, _)| strip_word(league.trim(), name).is_some());
    named.map_or(&[], |(_, rules)| rules)
}

/// `1 rule=renju result=B+1 opening=3`. Unknown keys are skipped, so that more can be added.
fn read_note(note: &str, record: &mut Record) -> Result<()> {
    let mut words = note.split_whitespace();
    let version = words.next().unwrap_or_default();
    ensure!(version == NOTE_VERSION, "note version {} needs a newer Quinta", excerpt(version));
    for word in words {
        if let Some(rule) = strip_word(word, "rule=") {
            let named =
                rule.parse().ok().with_context(|| format!("unknown rule {}", excerpt(rule)));
            record.rule = Some(named?);
        } else if let Some(code) = strip_word(word, "result=") {
            record.set_result_code(code);
        } else if let Some(count) = strip_word(word, "opening=") {
            let moves = count.parse().ok().filter(|&moves| moves <= record.moves.len());
            record.opening =
                moves.with_context(|| format!("bad opening length {}", excerpt(count)))?;
        }
    }
    Ok(())
}
