//! Joins the results of shards, and of runs that differ only in their seed or length.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::output;
use super::result::GameResult;
use super::schedule::Schedule;
use super::store::{Results, holds_results};
use super::summary::Summary;
use super::tournament::Tournament;

/// The games played from one seed, by number.
#[derive(Default)]
struct SeedGames {
    length: u32,
    games: BTreeMap<u32, GameResult>,
}

/// Sums up the results in `folders`, and writes the records and the report to `out`. Also returns
/// how many games were found more than once; each of those counts once.
pub(crate) fn merge(folders: &[PathBuf], out: Option<&Path>) -> Result<(Summary, usize)> {
    let folders: Vec<_> = folders.iter().flat_map(|folder| runs_in(folder)).collect();
    let mut first: Option<Tournament> = None;
    let mut runs = BTreeMap::<u64, SeedGames>::new();
    let mut repeats = 0;
    for folder in &folders {
        let Results { tournament, games } = Results::load(folder)?;
        let known = first.get_or_insert_with(|| tournament.clone());
        if let Some(key) = known.difference(&tournament, &["name", "seed", "games"]) {
            let (folder, other) = (folder.display(), folders[0].display());
            bail!("{folder} holds a different tournament from {other} (`{key}` differs)");
        }
        let run = runs.entry(tournament.seed).or_default();
        run.length = run.length.max(tournament.games);
        let expected = run.games.len() + games.len();
        games.into_iter().for_each(|game| _ = run.games.entry(game.game).or_insert(game));
        repeats += expected - run.games.len();
    }
    let results = end_to_end(first.context("there are no results to merge")?, runs)?;
    let summary = Summary::new(&results);
    if let Some(out) = out {
        let is_own = |folder: &PathBuf| folder.canonicalize().ok() == out.canonicalize().ok();
        if holds_results(out) && !folders.iter().all(is_own) {
            bail!("{} holds the results of a run: choose another --out", out.display());
        } else if !holds_results(out) {
            output::check_unused_or_same(out, &results.tournament)?;
        }
        // The report goes first: it is what marks the folder as this tournament's.
        output::write_overviews(out, &results, &summary)?;
        output::write_records(out, &results)?;
    }
    Ok((summary, repeats))
}

/// `folder` itself, unless it only holds the folders of runs.
fn runs_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut inner: Vec<_> =
        entries.map(|entry| entry.path()).filter(|p| holds_results(p)).collect();
    inner.sort();
    if inner.is_empty() || holds_results(folder) { vec![folder.to_owned()] } else { inner }
}

/// Numbers each run's games on from those of the run before.
fn end_to_end(mut tournament: Tournament, runs: BTreeMap<u64, SeedGames>) -> Result<Results> {
    let (mut games, mut offset, mut length) = (Vec::new(), 0u32, 0);
    for run in runs.into_values() {
        tournament.games = run.length;
        let next_offset = offset.checked_add(Schedule::new(&tournament).last_number());
        let next_offset = next_offset.context("there are too many games to merge")?;
        let renumber = |game: GameResult| GameResult { game: game.game + offset, ..game };
        games.extend(run.games.into_values().map(renumber));
        (offset, length) = (next_offset, length + run.length);
    }
    tournament.games = length;
    Ok(Results { tournament, games })
}
