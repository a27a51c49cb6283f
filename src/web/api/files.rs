//! Records as files. The browser has the files, not the back end.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::link::Link;
use super::play::{Plain, RowsName};
use super::{Answer, Outcome, json};
use crate::game::{self, Rule, Size};
use crate::record::{
    Format, ReadOptions, Reading, Record, Rows, read_collection, read_record, svg_diagram,
};
use crate::study::{Editor, Players, Session};

#[derive(Deserialize)]
pub(super) struct Wording {
    #[serde(with = "RowsName")]
    pub(super) rows: Rows,
}

/// A game of a collection, or why it cannot be read.
#[derive(Serialize)]
pub(super) struct Listed {
    title: String,
    is_broken: bool,
}

pub(super) enum Contents {
    Game(Box<Record>, Vec<String>),
    Collection(Vec<Listed>),
}

pub(super) fn save(name: &str, request: Plain) -> Outcome {
    Ok(Answer::File(request.link.read()?.whole.save_as(name.as_ref())?))
}

/// Answers with the link of the file's first game, for the default players.
pub(super) fn load(name: &str, file: &[u8]) -> Outcome {
    let options = ReadOptions::default().for_path(name.as_ref());
    let Reading { record, games, .. } = read_record(file, options).context(name.to_owned())?;
    // Passes at the end that no rule allows would cost it the moves before them.
    let contest =
        record.lawful_contest().or_else(|_| record.line_to(record.last_stone()).contest())?;
    let session = Session::new(contest, Players::default(), 0);
    json(json!({ "link": Link::of(&session.into()), "games": games }))
}

/// What the reader takes where a file does not say.
pub(super) struct Usual {
    pub(super) rows: Rows,
    pub(super) size: Size,
    pub(super) rule: Rule,
}

impl Usual {
    /// Gives `record` a rule if it names none, and tells whether that was so. RenLib is Renju's.
    pub(super) fn assume_rule(&self, record: &mut Record, name: &str) -> bool {
        if record.rule.is_some() {
            return false;
        }
        let is_renlib = matches!(Format::of_path(name.as_ref()), Some(Format::Lib | Format::Pos));
        let end = |record: &Record| record.game().ok().map(|game| game.outcome());
        let by_its_moves = end(record);
        record.rule = Some(if is_renlib { Rule::Renju } else { self.rule });
        // Its moves may tell of another.
        if end(record) != by_its_moves {
            record.rule = None;
        }
        true
    }
}

/// The chosen `game` with its warnings. With none chosen, a file of several gives their list.
pub(super) fn read(
    name: &str,
    file: &[u8],
    usual: &Usual,
    game: Option<usize>,
) -> Result<Contents> {
    let plain = ReadOptions { rows: usual.rows, ..ReadOptions::default().for_path(name.as_ref()) };
    // A file that states another size is refused under this one.
    let sized = ReadOptions { size: Some(usual.size), ..plain };
    let fits =
        usual.size != Size::default() && read_record(file, sized).is_ok_and(|it| it.games == 1);
    let options = if fits { sized } else { plain };
    if let Some(game) = game {
        let Reading { record, warnings, .. } = read_record(file, ReadOptions { game, ..options })?;
        return Ok(Contents::Game(record.into(), warnings));
    }
    let (mut list, mut first) = (Vec::new(), None);
    let warning = read_collection(file, options, |entry| {
        list.push(match &entry {
            Ok((record, _)) => Listed { title: summary(record), is_broken: false },
            Err(cause) => Listed { title: format!("{cause:#}"), is_broken: true },
        });
        first.get_or_insert(entry);
        Ok(())
    })?;
    let has_no_choice = list.len() == 1 || list.iter().all(|game| game.is_broken);
    Ok(match first.filter(|_| has_no_choice).transpose()? {
        Some((record, warnings)) => {
            Contents::Game(record.into(), warning.into_iter().chain(warnings).collect())
        }
        None => Contents::Collection(list),
    })
}

/// Who played, and where and when. Empty if the record does not say.
pub(super) fn title(record: &Record) -> String {
    let info = &record.info;
    let names = [(&info.black, "Black"), (&info.white, "White")]
        .map(|(name, side)| if name.is_empty() { side } else { name });
    let players = if names == ["Black", "White"] { String::new() } else { names.join(" – ") };
    let result = record.result.map_or(String::new(), |result| match result {
        game::Outcome::Win(winner) => format!("{winner} won"),
        game::Outcome::Draw => "drawn".into(),
    });
    let parts = [&players, &result, &info.event, &info.date].map(String::as_str);
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}

fn summary(record: &Record) -> String {
    let (title, moves) = (title(record), record.tree.move_count());
    format!("{title}{}{moves} moves", if title.is_empty() { "" } else { " · " })
}

/// The moves on the board as text, and what each format would leave out of the record.
pub(super) fn offer(editor: &Editor, rows: Rows) -> Value {
    let (record, shown) = (editor.record(), editor.record().line_to(editor.node()));
    let drops =
        Format::ALL.map(|format| (format.extension().to_owned(), json!(format.drops(record))));
    // A list cannot hold set-up stones.
    let text = Format::List.write(&shown, rows).or_else(|_| Format::Sgf.write(&shown, rows));
    json!({
        "moves": String::from_utf8_lossy(&text.unwrap_or_default()).trim_end(),
        "drops": serde_json::Map::from_iter(drops),
    })
}

/// The whole record in the format of `extension`; for `svg`, the position on the board.
pub(super) fn export(editor: &Editor, extension: &str, rows: Rows) -> Result<Vec<u8>> {
    if extension == "svg" {
        let shown = editor.record().line_to(editor.node());
        return Ok(svg_diagram(&shown, &editor.game()?, rows).into());
    }
    let format = Format::ALL.into_iter().find(|format| format.extension() == extension);
    format.context("there is no such format")?.write(editor.record(), rows)
}
