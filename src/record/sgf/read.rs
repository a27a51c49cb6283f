//! Reads the main line of one game of an SGF file.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, SgfProp};

use super::tokens::{Property, Token, Tokens};
use super::{COORDINATES, OPENING_MOVE};
use crate::game::{Colour, Point, Rule, Size};
use crate::record::draft::{Draft, check_game_number};
use crate::record::escape::excerpt;
use crate::record::{Record, one_line};

const MAX_DEPTH: usize = 10_000;

/// Enough to fill the largest board.
const MAX_VALUES: usize = (Size::MAX_SIDE as usize).pow(2);

/// The encoding that the first `CA` names.
pub(in crate::record) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|three| three.eq_ignore_ascii_case(b"CA["))? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // Windows programs give code pages, of which the web's labels know only some.
    let label: &[u8] = match &label.to_ascii_lowercase()[..] {
        b"cp932" => b"shift_jis",
        b"cp936" => b"gbk",
        b"cp949" => b"euc-kr",
        b"cp950" => b"big5",
        _ => label,
    };
    // The label was read as ASCII, so the file is not in an encoding that spells it otherwise.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

/// The game at `index`, and how many the file holds. `size` serves where the game states none.
pub(in crate::record) fn read_sgf(
    text: &str,
    index: usize,
    size: Option<Size>,
) -> Result<(Draft, usize)> {
    let mut tokens = Tokens::new(text);
    let mut chosen = None;
    let mut games = 0;
    loop {
        let start = tokens.clone();
        let Some(branches) = skip_game(&mut tokens)? else { break };
        if games == index {
            chosen = Some((start, branches));
        }
        games += 1;
        tokens.skip_prose();
    }
    check_game_number(index, games)?;
    let (tokens, branches) = chosen.context("it holds no game")?;
    let mut draft = Draft::new(stated_size(tokens.clone())?.or(size).unwrap_or_default());
    if branches {
        draft.leave_out("the variations");
    }
    read_main_line(tokens, &mut draft)?;
    Ok((draft, games))
}

/// Checks the brackets of one game, and tells whether it has variations. `None` at the file's end.
fn skip_game(tokens: &mut Tokens) -> Result<Option<bool>> {
    let first_line = match tokens.next()? {
        None => return Ok(None),
        Some((line, Token::Open)) => line,
        Some((line, _)) => bail!("line {line}: this lies outside a game, which starts with (;"),
    };
    let mut depth = 1;
    let (mut is_in_node, mut main_line_ended, mut branches) = (false, false, false);
    while depth > 0 {
        let Some((line, token)) = tokens.next()? else {
            bail!("line {first_line}: the game that starts here has no closing )");
        };
        match token {
            Token::Open => (depth, is_in_node) = (depth + 1, false),
            Token::Close => (depth, is_in_node, main_line_ended) = (depth - 1, false, true),
            Token::Node => (is_in_node, branches) = (true, main_line_ended),
            Token::Property(_) => ensure!(is_in_node, "line {line}: expected ; before a property"),
        }
        ensure!(depth <= MAX_DEPTH, "line {line}: nested deeper than the limit of 10,000");
    }
    Ok(Some(branches))
}

/// Read ahead, since set-up stones may stand before it.
fn stated_size(mut tokens: Tokens) -> Result<Option<Size>> {
    while let Some((line, token)) = tokens.next()? {
        match token {
            Token::Close => break,
            Token::Property(property) if property.name() == "SZ" => {
                let size = typed(property).and_then(|size| match size {
                    Prop::SZ((width, height)) => Ok(Size::new(width, height)?),
                    _ => bail!("bad board size: expected one such as SZ[15] or SZ[20:15]"),
                });
                return size.map(Some).with_context(|| format!("line {line}"));
            }
            _ => {}
        }
    }
    Ok(None)
}

/// The first variation always comes first, so the main line is all that precedes the first `)`.
fn read_main_line(mut tokens: Tokens, draft: &mut Draft) -> Result<()> {
    // Held until the node ends, since it may stand before its move.
    let mut comment = String::new();
    while let Some((line, token)) = tokens.next()? {
        match token {
            Token::Property(property) => read_property(property, line, draft, &mut comment)
                .with_context(|| format!("line {line}"))?,
            Token::Open | Token::Node | Token::Close => {
                attach_comment(&std::mem::take(&mut comment), &mut draft.record);
            }
        }
        if matches!(token, Token::Close) {
            break;
        }
    }
    Ok(())
}

fn typed(property: Property) -> Result<Prop> {
    let name = property.name();
    let tidy = |value: String| match name.as_str() {
        "C" | "GC" => value,
        "PL" => value.trim().to_ascii_uppercase(),
        _ => value.trim().to_owned(),
    };
    let values: Vec<_> = property.values().take(MAX_VALUES + 1).map(tidy).collect();
    ensure!(values.len() <= MAX_VALUES, "{} has over {MAX_VALUES} values", excerpt(&name));
    Ok(Prop::new(name, values))
}

fn read_property(
    property: Property,
    line: usize,
    draft: &mut Draft,
    comment: &mut String,
) -> Result<()> {
    let record = &mut draft.record;
    match typed(property)? {
        Prop::B(point) => play(Colour::Black, &point, line, draft)?,
        Prop::W(point) => play(Colour::White, &point, line, draft)?,
        // In the file's order, which the typed set has lost, so that errors repeat.
        Prop::AB(_) => property.values().try_for_each(|at| set_up(Colour::Black, &at, draft))?,
        Prop::AW(_) => property.values().try_for_each(|at| set_up(Colour::White, &at, draft))?,
        Prop::AE(_) => bail!("stones cannot be taken off the board (AE)"),
        Prop::PL(colour) if record.moves.is_empty() => {
            record.setup.to_move =
                if colour == Color::Black { Colour::Black } else { Colour::White };
        }
        Prop::PB(name) => record.black = one_line(&name.text),
        Prop::PW(name) => record.white = one_line(&name.text),
        Prop::RE(result) => record.set_result_code(&result.text),
        Prop::RU(rule) => match named_rule(&rule.text) {
            Some(rule) => record.rule = Some(rule),
            None => draft.leave_out("RU"),
        },
        Prop::GC(text) => append(&mut record.comment, &text.text),
        Prop::C(text) => append(comment, &text.text),
        Prop::Invalid(name, _) if matches!(name.as_str(), "B" | "W" | "AB" | "AW" | "PL") => {
            bail!("{name} has a bad value")
        }
        // These describe the file, not the game.
        Prop::AP(_) | Prop::CA(_) | Prop::FF(_) | Prop::GM(_) | Prop::ST(_) | Prop::SZ(_) => {}
        _ => draft.leave_out(&property.name().chars().take(8).collect::<String>()),
    }
    Ok(())
}

/// A Gomocup number or a name. Go programs write their own rules, which say nothing of ours.
fn named_rule(text: &str) -> Option<Rule> {
    match text.parse() {
        Ok(code) => Rule::from_code(code),
        Err(_) if text.eq_ignore_ascii_case("RIF") => Some(Rule::Renju),
        Err(_) => text.parse().ok(),
    }
}

fn play(colour: Colour, value: &str, line: usize, draft: &mut Draft) -> Result<()> {
    let record = &mut draft.record;
    let is_small = record.size.width().max(record.size.height()) <= 19;
    // Harmless at the end of a game; anywhere else the next move is out of turn.
    if value.is_empty() || is_small && value.eq_ignore_ascii_case("tt") {
        draft.leave_out("the passes");
        return Ok(());
    }
    if record.moves.is_empty() {
        record.setup.to_move = colour;
    }
    ensure!(colour == record.mover(record.moves.len()), "{colour} moves twice in a row");
    let point = point(value, record.size)?;
    draft.play(point.into(), value, line)
}

/// One point, or a rectangle such as `aa:cb`.
fn set_up(colour: Colour, value: &str, draft: &mut Draft) -> Result<()> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let size = draft.record.size;
    let (from, to) = (point(from.trim(), size)?, point(to.trim(), size)?);
    for y in from.y.min(to.y)..=from.y.max(to.y) {
        for x in from.x.min(to.x)..=from.x.max(to.x) {
            draft.set_up(colour, Point::new(x, y), value.trim())?;
        }
    }
    Ok(())
}

fn point(value: &str, size: Size) -> Result<Point> {
    // A capital follows `z` where the board reaches that far, and elsewhere is its small letter.
    let axis = |letter: u8, side: u8| {
        let index = |letter| (0..).zip(COORDINATES).find(|(_, known)| **known == letter);
        let exact = index(letter).filter(|&(index, _)| index < side);
        exact.or_else(|| index(letter.to_ascii_lowercase())).map(|(index, _)| index)
    };
    let axes = match *value.as_bytes() {
        [x, y] => axis(x, size.width()).zip(axis(y, size.height())),
        _ => None,
    };
    let (x, y) =
        axes.with_context(|| format!("expected a point such as hh, found {}", excerpt(value)))?;
    Ok(Point::new(x, y))
}

/// Gives `comment` to the latest move, less the first lines that mark an opening or a time.
fn attach_comment(mut comment: &str, record: &mut Record) {
    let count = record.moves.len();
    let Some(played) = record.moves.last_mut() else { return append(&mut record.comment, comment) };
    loop {
        let (first, rest) = comment.split_once('\n').unwrap_or((comment, ""));
        let first = first.trim().to_ascii_lowercase();
        if first == OPENING_MOVE && record.opening + 1 == count {
            record.opening = count;
        } else if let Some(Ok(millis)) = first.strip_suffix("ms").map(str::parse)
            && played.millis == 0
        {
            played.millis = millis;
        } else {
            return append(&mut played.comment, comment);
        }
        comment = rest;
    }
}

fn append(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push('\n');
    }
    text.push_str(more);
}
