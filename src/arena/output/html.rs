//! The report: one page that needs no other file and no network.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::tables::{TextRows, notes, tables, title};
use crate::arena::schedule::mix;
use crate::arena::store::Results;
use crate::arena::summary::Summary;
use crate::arena::tournament::Tournament;
use crate::record::escape_markup;

const STYLE: &str = include_str!("report.css");
const REPLAY: &str = include_str!("replay.html");
const SCRIPT: &str = include_str!("replay.js");

pub(super) fn write(
    page: &mut impl Write,
    results: &Results,
    summary: &Summary,
    plot: &str,
    is_running: bool,
) -> io::Result<()> {
    let tournament = &results.tournament;
    let title = escape_markup(&title(summary));
    writeln!(page, "{}<title>{title}</title>\n<style>\n{STYLE}</style>", head(tournament))?;
    writeln!(page, "<h1>{title}</h1>\n<p>{}</p>", conditions(tournament))?;
    if is_running {
        writeln!(
            page,
            "<p id=\"running\">Still being played. This page reloads until you use it.</p>"
        )?;
    }
    tables(summary).iter().try_for_each(|table| write_table(page, table))?;
    notes(summary).iter().try_for_each(|note| writeln!(page, "<p>{}</p>", escape_markup(note)))?;
    writeln!(page, "<h2>Ratings</h2>\n<figure>{plot}</figure>\n{REPLAY}")?;
    write_games(page, results)?;
    writeln!(page, "<script type=\"module\">\n{SCRIPT}</script>\n</html>")
}

/// Whether the file at `path` is a report on `tournament`, with whatever seeds and however far on.
pub(super) fn is_report_on(path: &Path, tournament: &Tournament) -> bool {
    let head = head(tournament);
    let mut start = vec![0; head.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == head.as_bytes()
}

/// The page's first lines, which carry a digest of the tournament.
fn head(tournament: &Tournament) -> String {
    let settings = Tournament { name: String::new(), seed: 0, games: 0, ..tournament.clone() };
    let digest = json!(settings).to_string().bytes().fold(0, |state, byte| mix(state, byte.into()));
    format!(
        "<!doctype html>\n<html lang=\"en\" data-tournament=\"{digest:016x}\">\n\
         <meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    )
}

fn conditions(tournament: &Tournament) -> String {
    let Tournament { size, rule, .. } = tournament;
    let swap2 = if tournament.swap2 { ", Swap2" } else { "" };
    let draw = tournament.draw_after.map(|moves| format!(", drawn at {moves} moves"));
    let adjudicated = if tournament.adjudicate { ", adjudicated" } else { "" };
    format!("{size}, {rule}{swap2}{adjudicated}{}", draw.unwrap_or_default())
}

fn write_table(page: &mut impl Write, table: &TextRows) -> io::Result<()> {
    writeln!(page, "<table>")?;
    for (index, row) in table.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let cell = |cell: &String| format!("<{tag}>{}</{tag}>", escape_markup(cell));
        writeln!(page, "<tr>{}</tr>", row.iter().map(cell).collect::<String>())?;
    }
    writeln!(page, "</table>")
}

/// The data that `replay.js` reads.
fn write_games(page: &mut impl Write, results: &Results) -> io::Result<()> {
    // With no `<`, no name can close the script element.
    let inert = |value: Value| value.to_string().replace('<', "\\u003c");
    let Tournament { size, players, .. } = &results.tournament;
    let names = inert(players.iter().map(|player| player.name.as_str()).collect());
    let (width, height) = (size.width(), size.height());
    writeln!(page, "<script type=\"application/json\" id=\"data\">")?;
    write!(page, "{{\"width\":{width},\"height\":{height},\"names\":{names},\"games\":[")?;
    for (index, game) in results.games.iter().enumerate() {
        let facts = json!([game.game, game.players, game.winner, game.reason(), game.opening]);
        write!(page, "{}\n[{},", if index == 0 { "" } else { "," }, inert(facts))?;
        let replay = game.replay(&results.tournament);
        let row = replay.iter().flat_map(|game| game.winning_line()).flat_map(|at| [at.x, at.y]);
        let evaluations =
            game.evaluations.iter().map(|it| it.map(|it| (it.score, it.mate, it.depth, it.nodes)));
        let play = (
            game.moves.as_flattened(),
            &game.times_ms,
            Vec::from_iter(row),
            Vec::from_iter(evaluations),
        );
        serde_json::to_writer(&mut *page, &play)?;
        write!(page, "]")?;
    }
    writeln!(page, "]}}\n</script>")
}
