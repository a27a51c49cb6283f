//! Results as people and other programs read them: progress, tables, records and the report.

mod html;
mod pgn;
mod plot;
mod progress;
mod tables;
mod text;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub(super) use progress::MatchProgress;

use super::result::{GameResult, Termination};
use super::store::Results;
use super::summary::Summary;
use super::tournament::Tournament;
use crate::game::Outcome;
use crate::record::{Finish, GameInfo, NodeId, Record, Rows, Tree, write_psq, write_sgf};

const RECORDS: &str = "psq";
const ALL_GAMES: &str = "games.sgf";
const RATED_GAMES: &str = "games.pgn";
const REPORT: &str = "report.html";

/// Refuses a folder where our files would replace someone else's.
pub(super) fn check_unused(folder: &Path) -> Result<()> {
    for name in [RECORDS, ALL_GAMES, RATED_GAMES, REPORT] {
        let folder_name = folder.display();
        ensure!(
            !folder.join(name).exists(),
            "{folder_name} already holds {name} from something else: choose another --out"
        );
    }
    Ok(())
}

/// As [`check_unused`], but an earlier report on the same tournament may be brought up to date.
pub(super) fn check_unused_or_same(folder: &Path, tournament: &Tournament) -> Result<()> {
    if html::is_report_on(&folder.join(REPORT), tournament) { Ok(()) } else { check_unused(folder) }
}

/// Writes one game's `.psq`.
pub(super) fn write_record(
    folder: &Path,
    tournament: &Tournament,
    game: &GameResult,
) -> Result<()> {
    let path = folder.join(RECORDS).join(format!("{:05}.psq", game.game));
    stream(&path, |file| file.write_all(write_psq(&record(tournament, game)).as_bytes()))
}

pub(super) fn write_records(folder: &Path, results: &Results) -> Result<()> {
    results.games.iter().try_for_each(|game| write_record(folder, &results.tournament, game))
}

/// Writes the report, and all games as SGF and as PGN.
pub(super) fn write_overviews(folder: &Path, results: &Results, summary: &Summary) -> Result<()> {
    write_report(folder, results, summary, false)?;
    let Results { tournament, games } = results;
    let write_all = |name, text: &dyn Fn(&GameResult) -> String| {
        stream(&folder.join(name), |file| {
            games.iter().try_for_each(|game| file.write_all(text(game).as_bytes()))
        })
    };
    write_all(ALL_GAMES, &|game| write_sgf(&annotated_record(tournament, game)))?;
    write_all(RATED_GAMES, &|game| pgn::game(tournament, game))
}

/// A browser may read it at any moment, so it is replaced whole.
pub(super) fn write_report(
    folder: &Path,
    results: &Results,
    summary: &Summary,
    is_running: bool,
) -> Result<()> {
    let (plot, draft, path) =
        (plot::ratings(summary)?, folder.join(".report.html"), folder.join(REPORT));
    stream(&draft, |file| html::write(file, results, summary, &plot, is_running))?;
    fs::rename(draft, &path).with_context(|| format!("cannot write {}", path.display()))
}

/// These files can be large, and can always be made again from the results, so they are written
/// in place and piece by piece.
fn stream(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
    let create = || {
        let file = File::create(path).or_else(|_| {
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path))
        });
        let mut file = BufWriter::new(file?);
        write(&mut file).and_then(|()| file.flush())
    };
    create().with_context(|| format!("cannot write {}", path.display()))
}

/// With each move's evaluation, and the line of an adjudicated win.
fn annotated_record(tournament: &Tournament, game: &GameResult) -> Record {
    let mut record = record(tournament, game);
    for (node, evaluation) in Vec::from_iter(record.main_line().zip(&game.evaluations)) {
        evaluation.inspect(|it| record.tree.notes_mut(node).comment = it.to_string());
    }
    if !game.proof.is_empty() {
        let line = Rows::Top.on(tournament.size).line(game.proof_points());
        record
            .tree
            .notes_mut(record.last_node())
            .add_comment(&format!("Adjudicated. The win: {line}"));
    }
    record
}

fn record(tournament: &Tournament, game: &GameResult) -> Record {
    let [black, white] = game.players.map(|player| tournament.players[player].name.clone());
    let (mut tree, mut node) = (Tree::default(), NodeId::ROOT);
    for (point, &millis) in game.points().zip(&game.times_ms) {
        node = tree.add(node, Some(point));
        tree.notes_mut(node).millis = millis.into();
    }
    let comment = format!("{}, game {}: {}", tournament.name, game.game, game.reason());
    Record {
        size: tournament.size,
        rule: Some(tournament.rule),
        tree,
        opening: game.opening,
        info: GameInfo { black, white, comment, ..GameInfo::default() },
        result: Some(game.winner.colour().map_or(Outcome::Draw, Outcome::Win)),
        finish: match game.ending {
            Termination::Timeout => Finish::Timeout,
            ending if ending.is_forfeit() => Finish::Forfeit,
            // PSQ and SGF have no word for a ruling. The game's comment has.
            _ => Finish::Normal,
        },
        ..Record::default()
    }
}
