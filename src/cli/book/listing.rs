//! What a book knows of a position's moves, as text or JSON.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use crate::book::{Basis, Book, BookMove, Value};
use crate::cli::{json, search_args};
use crate::game::{Game, Rule};
use crate::record::{Rows, one_line};

pub(super) fn print(book: &Book, game: &Game, rows: Rows, is_json: bool) -> Result<()> {
    let (situation, notation) = (game.situation(), rows.on(game.size()));
    let (moves, notes) = (book.distinct_moves(situation), book.notes(situation));
    let boards = book.boards();
    if !boards.is_empty() && !boards.contains(&(game.rule(), game.size())) {
        let kinds: Vec<_> =
            boards.iter().take(8).map(|(rule, size)| format!("{rule} {size}")).collect();
        say!("note: the book holds only {}; --rule and --size choose", kinds.join(", "));
    }
    if is_json {
        let entry = |known: &BookMove| {
            let mut entry = value_fields(known.value, game.rule());
            entry["point"] = json!(json::point(known.point));
            entry["twins"] = json!(json::points(&situation.twins(known.point)));
            entry["comment"] = json!(json::text(&book.comment(&known.key)));
            entry["label"] = json!(notes.labels.get(known.point));
            entry
        };
        let mut document = value_fields(book.value(situation), game.rule());
        document["positions"] = json!(book.len());
        document["comment"] = json!(json::text(&notes.comment));
        document["moves"] = moves.iter().map(entry).collect();
        return json::print(&document);
    }
    let mut lines = vec![
        format!("Positions: {}", book.len()),
        format!("{} to move, {} {}", game.to_move(), game.rule(), game.size()),
    ];
    lines.extend(
        notes.comment.lines().map(one_line).filter(|it| !it.is_empty()).map(|it| format!("> {it}")),
    );
    let row = |name: &str, [score, standing, depth]: [&str; 3], remark: &str| {
        format!("{name:<6} {score:>6}  {standing:>14}  {depth:>5}  {remark}").trim_end().to_owned()
    };
    lines.push(match moves.is_empty() {
        true => "The book has no moves here.".to_owned(),
        false => row("Move", ["Score", "Win rate", "Depth"], "Comment"),
    });
    for known in &moves {
        let twins = situation.twins(known.point);
        let remarks = [
            (!twins.is_empty()).then(|| format!("(twins: {})", notation.line(twins))),
            known.is_barred.then(|| "(not to be played)".to_owned()),
            notes.labels.get(known.point).map(|label| format!("[{label}]")),
            book.comment(&known.key).lines().map(one_line).find(|line| !line.is_empty()),
        ];
        let remarks = Vec::from_iter(remarks.into_iter().flatten()).join(" ");
        let cells = known.value.map(|value| cells(value, game.rule())).unwrap_or_default();
        lines.push(row(
            &notation.name(known.point),
            cells.each_ref().map(String::as_str),
            &remarks,
        ));
    }
    Ok(writeln!(std::io::stdout(), "{}", lines.join("\n"))?)
}

fn result(value: Value) -> &'static str {
    match value.score.0 {
        0 => "draw",
        1.. => "win",
        _ => "loss",
    }
}

/// The score, the win rate and the depth.
fn cells(value: Value, rule: Rule) -> [String; 3] {
    let rate = format!("{:.1}%", 100.0 * search_args::win_rate(value.score, rule));
    let standing = match value.basis {
        Basis::Imported => {
            return [String::new(), format!("imported {}", result(value)), String::new()];
        }
        Basis::Proof => format!("proved {}", result(value)),
        Basis::Estimate => rate,
        Basis::AtLeast => format!("at least {rate}"),
        Basis::AtMost => format!("at most {rate}"),
        Basis::Expected => format!("expected {rate}"),
    };
    [value.score.to_string(), standing, value.depth.to_string()]
}

fn value_fields(value: Option<Value>, rule: Rule) -> serde_json::Value {
    let result_of = |basis| value.filter(|value| value.basis == basis).map(result);
    let bound = value.and_then(|value| match value.basis {
        Basis::AtLeast => Some("lower"),
        Basis::AtMost => Some("upper"),
        Basis::Expected => Some("expected"),
        _ => None,
    });
    json!({
        "score": value.map(|value| value.score.0),
        "win_rate": value.map(|value| search_args::win_rate(value.score, rule)),
        "depth": value.map(|value| value.depth),
        "proved": result_of(Basis::Proof),
        "imported": result_of(Basis::Imported),
        "bound": bound,
    })
}
