//! Records as files. The browser has the files, not the back end.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::link::Link;
use super::play::{Plain, RowsName};
use super::{Answer, Outcome, json};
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

/// The chosen `game` with its warnings. With none chosen, a file of several gives their list.
pub(super) fn read(name: &str, file: &[u8], rows: Rows, game: Option<usize>) -> Result<Contents> {
    let options = ReadOptions { rows, ..ReadOptions::default().for_path(name.as_ref()) };
    if let Some(game) = game {
        let Reading { record, warnings, .. } = read_record(file, ReadOptions { game, ..options })?;
        return Ok(Contents::Game(record.into(), warnings));
    }
    let (mut list, mut last) = (Vec::new(), None);
    let warning = read_collection(file, options, |entry| {
        list.push(match &entry {
            Ok((record, _)) => Listed { title: summary(record), is_broken: false },
            Err(cause) => Listed { title: format!("{cause:#}"), is_broken: true },
        });
        last = Some(entry);
        Ok(())
    })?;
    Ok(match last.filter(|_| list.len() == 1).transpose()? {
        Some((record, warnings)) => {
            Contents::Game(record.into(), warning.into_iter().chain(warnings).collect())
        }
        None => Contents::Collection(list),
    })
}

/// Who played, and where and when. Empty if the record does not say.
pub(super) fn title(record: &Record) -> String {
    let info = &record.info;
    let names = [&info.black, &info.white].map(|name| if name.is_empty() { "?" } else { name });
    let players = if names == ["?"; 2] { String::new() } else { names.join(" – ") };
    let result = record.result_code().unwrap_or_default();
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
