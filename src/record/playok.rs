//! PlayOK's text: a tag a line, then the two seats' turns. Its rows count from the bottom.

use anyhow::{Context, Result, bail};

use super::draft::{Draft, Place, Visit};
use super::escape::excerpt;
use super::scan::{Item, Written, scan, score_line};
use super::text::numbered_lines;
use super::{Rows, one_line};
use crate::game::{Colour, Outcome, Rule, Size};

/// A stone, and the seat whose turn it was written in: 0 or 1.
#[derive(Clone, Copy)]
struct Turn {
    played: Option<Written>,
    seat: usize,
    at: Place,
}

pub(super) fn is_record(text: &str) -> bool {
    let is_known = |(name, _): (&str, _)| {
        ["black", "white", "gametype"].iter().any(|known| name.eq_ignore_ascii_case(known))
    };
    numbered_lines(text).take(20).filter_map(|(_, line)| tag(line)).any(is_known)
}

/// `size` serves where a game states none.
pub(super) fn read_games(text: &str, size: Option<Size>, visit: Visit) -> Result<()> {
    let mut lines = numbered_lines(text).skip_while(|(_, line)| tag(line).is_none()).peekable();
    while lines.peek().is_some() {
        let mut tags: Vec<(usize, String, &str)> = Vec::new();
        // A tag that comes again starts the next game, since a game may have no moves.
        while let Some((number, (name, value))) =
            lines.peek().and_then(|&(n, it)| Some((n, tag(it)?)))
            && !tags.iter().take(100).any(|(_, known, _)| name.eq_ignore_ascii_case(known))
        {
            tags.push((number, name.to_ascii_lowercase(), value));
            lines.next();
        }
        let moves: Vec<_> =
            std::iter::from_fn(|| lines.next_if(|(_, it)| tag(it).is_none())).collect();
        visit(&|| read_game(&tags, &moves, size))?;
    }
    Ok(())
}

/// `[Name "value"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    let value = value.trim().strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    name.chars().all(char::is_alphanumeric).then_some((name, value))
}

fn read_game(
    tags: &[(usize, String, &str)],
    lines: &[(usize, &str)],
    size: Option<Size>,
) -> Result<Draft> {
    let find = |name: &str| tags.iter().find(|(_, known, _)| known == name);
    let text =
        |name| find(name).filter(|it| it.2 != "?").map_or(String::new(), |it| one_line(it.2));
    let stated = find("gametype").and_then(|&(line, _, kind)| {
        Some(kind.rsplit_once(',')?.1.parse::<Size>().context(Place::Line(line)))
    });
    let mut draft = Draft::new(stated.transpose()?.or(size).unwrap_or_default());
    let (mut turns, closing_result) = read_turns(lines)?;
    let notation = Rows::Bottom.on(draft.record.size);
    let point = |index: usize| turns.get(index).and_then(|it| notation.point(it.played?).ok());
    // Under Renju's old opening rule, two fifth moves are offered and the one kept is repeated.
    if point(6).is_some() && [point(4), point(5)].contains(&point(6)) {
        let offers = notation.line([point(4), point(5)]);
        draft.record.info.comment = format!("Fifth moves offered: {offers}");
        draft.record.rule = Some(Rule::Renju);
        turns.drain(4..6);
    }
    for turn in &turns {
        draft.play_written(turn.played, notation, turn.at)?;
    }
    // The tags and the result speak of seats. Whoever placed the last stone has its colour.
    let is_swapped = turns.last().is_some_and(|last| last.seat != (turns.len() - 1) % 2);
    let colour = |seat: Colour| if is_swapped { !seat } else { seat };
    draft.record.result = match score_line(&text("result")).or(closing_result) {
        Some(Outcome::Win(seat)) => Some(Outcome::Win(colour(seat))),
        other => other,
    };
    let info = &mut draft.record.info;
    let seats = if is_swapped { ["white", "black"] } else { ["black", "white"] };
    [info.black, info.white, info.event, info.place] =
        [seats[0], seats[1], "event", "site"].map(text);
    (info.date, info.round) = (text("date").replace('.', "-"), text("round").replace('-', ""));
    Ok(draft)
}

fn read_turns(lines: &[(usize, &str)]) -> Result<(Vec<Turn>, Option<Outcome>)> {
    let (mut turns, mut seat, mut result) = (Vec::new(), 0, None);
    for &(number, line) in lines {
        let at = Place::Line(number);
        for word in line.split_whitespace() {
            let choices = ["black", "white", "swap", "--"];
            let choice = word.rsplit('.').next().unwrap_or_default();
            if choices.iter().any(|known| choice.eq_ignore_ascii_case(known)) {
                seat ^= 1;
                continue;
            }
            for item in scan(word) {
                match item {
                    Ok(Item::Move(played)) => turns.push(Turn { played, seat, at }),
                    Ok(Item::Result(stated)) => result = Some(stated),
                    _ => bail!("{at}: expected a move such as h8, found {}", excerpt(word)),
                }
                seat ^= 1;
            }
        }
    }
    Ok((turns, result))
}
