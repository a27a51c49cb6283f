//! Games as web addresses, one to a line: Quinta's own, Gomocalc's and PlayOK's.

use anyhow::{Context, Result, bail, ensure};

use super::draft::{Draft, Place, Visit};
use super::escape::excerpt;
use super::scan::{named_points, scan};
use super::text::{find_word, numbered_lines, strip_word};
use super::{GAME_FIELDS, Record, Rows, check_link_version};
use crate::game::Size;

/// Those that say nothing of the game's stones.
const PAGE_FIELDS: [&str; 8] =
    ["opponent", "colour", "level", "seed", "show", "ply", "study", "puzzle"];

enum Link<'a> {
    /// What follows the `#`.
    Quinta(&'a str),
    /// Moves whose rows count from the bottom, with anything between them.
    Moves(&'a str),
}

/// Not so for a list of moves that names its source.
pub(super) fn has_link(text: &str) -> bool {
    let is_list = |line| scan(line).next().is_some() && scan(line).all(|item| item.is_ok());
    let mut lines = numbered_lines(text).take(10).map(|(_, line)| line);
    lines.clone().any(|line| addresses(line).any(|it| link(it).is_some())) && !lines.any(is_list)
}

/// `size` serves where a link states none.
pub(super) fn read_games(text: &str, size: Option<Size>, visit: Visit) -> Result<()> {
    let on_lines = |(number, line)| addresses(line).map(move |address| (number, address));
    for (number, address) in numbered_lines(text).flat_map(on_lines) {
        let at = Place::Line(number);
        match link(address) {
            Some(Link::Quinta(fields)) => visit(&|| read_fields(fields, size, at))?,
            Some(Link::Moves(moves)) => visit(&|| read_named(moves, size.unwrap_or_default(), at))?,
            None => visit(&|| bail!("{at}: {} is no link that Quinta reads", excerpt(address)))?,
        }
    }
    Ok(())
}

/// Each runs on over the points that follow it, since moves may be typed into one with spaces.
fn addresses(line: &str) -> impl Iterator<Item = &str> {
    let is_address = |word: &&str| {
        word.contains("://")
            || word.contains("/#")
            || word.contains(".com/")
            || word.starts_with('#') && word.contains('=')
    };
    let is_move = |word: &&str| {
        named_points(word).next().is_some_and(|it| strip_word(word, &it.to_string()).is_some())
    };
    let words = line.split(|c: char| c.is_whitespace() || "<>\"'".contains(c));
    let mut words =
        words.filter(|word| !word.is_empty()).take_while(|&word| word != "#").peekable();
    std::iter::from_fn(move || {
        let first = words.find(is_address)?;
        let last = std::iter::from_fn(|| words.next_if(is_move)).last().unwrap_or(first);
        let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
        Some(&line[offset(first)..offset(last) + last.len()])
    })
}

fn link(address: &str) -> Option<Link<'_>> {
    let after = |word: &str| Some(&address[find_word(address.as_bytes(), word)? + word.len()..]);
    if after("gomocalc.com").is_some() {
        return Some(Link::Moves(after("#").unwrap_or_default()));
    }
    if after("playok.com").is_some() {
        return after("g=gm").filter(|game| !game.starts_with(char::is_numeric)).map(Link::Moves);
    }
    let fields = after("#")?;
    let first = fields.split_once('=')?.0.to_ascii_lowercase();
    (GAME_FIELDS.contains(&&*first) || PAGE_FIELDS.contains(&&*first))
        .then_some(Link::Quinta(fields))
}

fn read_named(moves: &str, size: Size, at: Place) -> Result<Draft> {
    let mut draft = Draft::new(size);
    let moves = percent_encoding::percent_decode_str(moves).decode_utf8_lossy();
    for written in named_points(&moves) {
        draft.play_written(Some(written), Rows::Bottom.on(size), at)?;
    }
    ensure!(draft.depth() > 0, "{at}: the link holds no moves");
    Ok(draft)
}

/// The whole game, whatever `ply` shows of it.
fn read_fields(text: &str, size: Option<Size>, at: Place) -> Result<Draft> {
    let decode = |value: &str| {
        percent_encoding::percent_decode_str(&value.replace('+', " "))
            .decode_utf8_lossy()
            .into_owned()
    };
    let pairs = text.split('&').filter_map(|pair| pair.split_once('='));
    let field = |name: &str| {
        pairs.clone().rfind(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, it)| decode(it))
    };
    check_link_version(field("v")).context(at)?;
    ensure!(
        field("puzzle").is_none(),
        "{at}: a puzzle's link holds no moves; open it in the browser"
    );
    let is_known =
        |name: &str| GAME_FIELDS.iter().chain(&PAGE_FIELDS).any(|it| it.eq_ignore_ascii_case(name));
    if let Some((name, _)) = pairs.clone().find(|(name, _)| !is_known(name)) {
        bail!("{at}: a link has no field {}", excerpt(name));
    }
    let told = Record::of_link(field, size.unwrap_or_default()).context(at)?;
    let mut draft = Draft::new(told.size);
    (draft.record.rule, draft.record.setup.to_move) = (told.rule, told.setup.to_move);
    for (colour, point) in told.setup.stones() {
        draft.set_up(colour, point, &point.to_string()).context(at)?;
    }
    for played in told.moves() {
        draft.play(played, played.map_or_else(String::new, |point| point.to_string()), at)?;
    }
    draft.record.procedure = told.procedure;
    Ok(draft)
}
