//! `quinta show --list`: the games of a collection.

use std::io::{BufWriter, Write};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::cli::json;
use crate::cli::position_args::PositionArgs;
use crate::cli::record_files::Target;
use crate::game::{Colour, Outcome};
use crate::record::{self, Format, Record};

/// A broken game gets its cause in place of its row, and does not stop the others.
pub(super) fn run(position: &PositionArgs, save: Option<&Target>, is_json: bool) -> Result<()> {
    let is_sgf = save.is_none_or(|target| target.format == Format::Sgf);
    ensure!(is_sgf, "only SGF holds several games; --game N chooses one");
    let source = position.source()?.context("--list needs a file")?;
    let (mut rows, mut entries, mut sgf) = (Vec::new(), Vec::new(), String::new());
    let mut broken = 0;
    let warning = record::read_collection(&source.bytes, position.read_options(), |entry| {
        let number = rows.len() + entries.len() + 1;
        if let Ok((record, warnings)) = &entry {
            source.warn(warnings.iter().map(|warning| format!("game {number}: {warning}")));
            sgf.extend(save.map(|_| record::write_sgf(record)));
        }
        broken += usize::from(entry.is_err());
        match (entry, is_json) {
            (Ok((record, _)), true) => entries.push(summary(number, &record)),
            (Ok((record, _)), false) => rows.push(row(number, &record)),
            (Err(cause), true) => {
                entries.push(json!({ "game": number, "error": format!("{cause:#}") }))
            }
            (Err(cause), false) => rows.push(format!("{number:>5}  error: {cause:#}")),
        }
        Ok(())
    });
    source.warn(warning.with_context(|| source.name.clone())?);
    if let Some(target) = save {
        ensure!(!sgf.is_empty(), "{}: every game is broken", source.name);
        record::write_file(&target.path, sgf)?;
        if broken > 0 {
            say!("warning: {} leaves out the broken games: {broken}", target.path.display());
        }
    }
    if is_json {
        return json::print(&json!({ "games": entries.len(), "list": entries }));
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    writeln!(out, "{}", columns(["Game", "Black", "White", "Result", "Moves", "Date", "Event"]))?;
    rows.iter().try_for_each(|row| writeln!(out, "{row}"))?;
    Ok(out.flush()?)
}

fn result(record: &Record) -> Option<Outcome> {
    record.result.or_else(|| record.game().ok()?.outcome())
}

fn row(number: usize, record: &Record) -> String {
    let result = match result(record) {
        Some(Outcome::Win(Colour::Black)) => "1-0",
        Some(Outcome::Win(Colour::White)) => "0-1",
        Some(Outcome::Draw) => "draw",
        None => "",
    };
    let (info, moves) = (&record.info, record.moves().count().to_string());
    columns([
        &number.to_string(),
        &info.black,
        &info.white,
        result,
        &moves,
        &info.date,
        &info.event,
    ])
}

fn columns([game, black, white, result, moves, date, event]: [&str; 7]) -> String {
    let row = format!(
        "{game:>5}  {black:<22}  {white:<22}  {result:<6}  {moves:>5}  {date:<10}  {event}"
    );
    row.trim_end().to_owned()
}

fn summary(number: usize, record: &Record) -> Value {
    let info = &record.info;
    json!({
        "game": number,
        "black": json::text(&info.black),
        "white": json::text(&info.white),
        "result": result(record).map(json::outcome),
        "moves": record.moves().count(),
        "tree_moves": record.tree.move_count(),
        "date": json::text(&info.date),
        "event": json::text(&info.event),
    })
}
