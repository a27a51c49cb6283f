//! A bare list of moves: one game over any number of lines, or a game on each line.

use anyhow::{Context, Result, ensure};

use super::draft::{Draft, Place, Visit};
use super::escape::excerpt;
use super::scan::{Item, Written, plain_width, scan};
use super::text::{find_word, numbered_lines};
use super::{Notation, ReadOptions, Record, Rows, one_line};
use crate::game::Rule;

/// Shorter lines are rather a game's moves, one or two to a line.
const SHORTEST_GAME: usize = 3;

type Line<'a> = (usize, &'a str);

pub(super) fn read_games(text: &str, options: ReadOptions, visit: Visit) -> Result<()> {
    let notation = options.rows.on(options.size.unwrap_or_default());
    let text = plain_width(text);
    let lines = numbered_lines(&text).filter(|(_, line)| scan(line).next().is_some());
    let second = lines.clone().nth(1);
    let title = lines
        .clone()
        .next()
        .filter(|(_, line)| second.is_some_and(|(_, next)| is_title(line, next)));
    let lines = lines.skip(title.iter().len());
    let is_legal = |draft: &Draft| match options.rule {
        Some(rule) => draft.check_under(rule).is_ok(),
        None => draft.record.fitting_rule(&Rule::ALL).is_some(),
    };
    let could_be_games = could_be_games(lines.clone(), notation);
    let read_whole = || read_game(title, lines.clone(), notation);
    if could_be_games && !read_whole().is_ok_and(|draft| is_legal(&draft)) {
        return lines
            .into_iter()
            .try_for_each(|line| visit(&|| read_game(title, [line], notation)));
    }
    visit(&|| {
        let mut draft = read_whole()?;
        if could_be_games {
            draft.warn("its lines are read as one game, though each could be a game of its own");
        }
        Ok(draft)
    })
}

pub(super) fn write_list(record: &Record, rows: Rows) -> String {
    let notation = rows.on(record.size);
    match record.moves().collect::<Option<Vec<_>>>() {
        Some(points) => notation.list(&points) + "\n",
        None => notation.line(record.moves()) + "\n",
    }
}

fn read_game<'a>(
    title: Option<Line>,
    lines: impl IntoIterator<Item = Line<'a>>,
    notation: Notation,
) -> Result<Draft> {
    let mut draft = Draft::new(notation.size);
    if let Some((number, title)) = title {
        draft.warn(format_args!("line {number}: {} is taken for a title", excerpt(title)));
        draft.record.info.comment = one_line(title);
    }
    for (number, line) in lines {
        let at = Place::Line(number);
        for item in scan(line) {
            ensure!(draft.record.result.is_none(), "{at}: the game goes on after its result");
            match item.context(at)? {
                Item::Move(played) => draft.play_written(played, notation, at)?,
                Item::Grade(grade) => draft.notes().grade = Some(grade),
                Item::Result(result) => draft.record.result = Some(result),
            }
        }
    }
    ensure!(draft.depth() > 0, "it holds no moves");
    Ok(draft)
}

/// Whether `line` is words, rather than moves with a typo among them.
fn is_title(line: &str, next: &str) -> bool {
    let is_point =
        |item: &Item| matches!(item, Item::Move(Some(Written::Named(_) | Written::Numbers(..))));
    let points = |text| scan(text).flatten().filter(is_point).take(2).count();
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2);
    let is_wordy = line.split_whitespace().map(points).sum::<usize>() < 2;
    let is_named = matches!(scan(next).next(), Some(Ok(Item::Move(Some(Written::Named(_))))));
    // Such as `Li vs Wu`, whose words could be points, but not of the kind that follows.
    let is_unlike = is_named && points(line) == 0 && find_word(line.as_bytes(), "pass").is_none();
    is_unlike && is_wordy
        || has_word && is_wordy && points(line) < 2 && scan(line).any(|item| item.is_err())
}

/// Whether there are several lines, which all start alike or are all long, legal and not numbered on.
fn could_be_games<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, notation: Notation) -> bool {
    let moves = |line| {
        scan(line).flatten().filter_map(|item| match item {
            Item::Move(played) => Some(played.and_then(|written| notation.point(written).ok())),
            _ => None,
        })
    };
    let is_numbered_on = |line: &str| {
        let (number, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
        !matches!(number, "" | "1") && !rest.trim_start().starts_with(',')
    };
    let mut lines = lines.map(|(_, line)| line);
    let first = lines.clone().next().and_then(|line| moves(line).next());
    let starts_alike = |line| moves(line).next() == first && moves(line).nth(1).is_some();
    let is_long = |line| {
        moves(line).nth(SHORTEST_GAME - 1).is_some()
            && !is_numbered_on(line)
            && read_game(None, [(0, line)], notation).is_ok()
    };
    lines.clone().nth(1).is_some() && (lines.clone().all(starts_alike) || lines.all(is_long))
}
