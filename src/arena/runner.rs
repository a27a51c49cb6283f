//! Plays the games that a tournament still lacks, several at once.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::builds::Builds;
use super::config::TournamentSetup;
use super::output::{self, MatchProgress};
use super::process::Host;
use super::referee;
use super::result::GameResult;
use super::roster::Roster;
use super::schedule::{Book, Fixture, Shard};
use super::standings::Standings;
use super::store::{Results, Store};
use super::summary::Summary;

/// The report of a run under way is rewritten at most so often, and in at most this share of the time.
const REPORT_INTERVAL: Duration = Duration::from_millis(500);
const REPORT_SHARE: u32 = 50;

/// In a row, under an SPRT. One is enough for a player that has never moved.
const MOST_FAILED_STARTS: usize = 3;

pub(crate) struct RunOptions<'a> {
    /// Where the games are saved, and resumed from.
    pub(crate) out: Option<&'a Path>,
    pub(crate) shard: Option<Shard>,
    pub(crate) may_mix_builds: bool,
    /// Gets all that is said to and by the engines.
    pub(crate) log: Option<&'a Path>,
    /// Set this to drop the games under way and return.
    pub(crate) stop: &'a AtomicBool,
}

/// Plays `setup`'s tournament. Returns its summary, and whether it ran to its end or what stopped it.
pub(crate) fn run(
    setup: &TournamentSetup,
    options: &RunOptions,
) -> Result<(Summary, Result<bool>)> {
    let tournament = &setup.tournament;
    let opened = options.out.map(|folder| Store::open(folder, tournament)).transpose()?;
    let (store, mut games) =
        opened.map_or((None, Vec::new()), |(store, games)| (Some(store), games));
    let builds = Builds::new(setup, &games, options.may_mix_builds)?;
    let store = store.map(|store| store.resized_to(tournament)).transpose()?;
    games.sort_by_key(|game| game.game);
    let standings = Standings::new(tournament, &games);
    let played: HashSet<_> = games.iter().map(|game| game.game).collect();
    let (done, pending): (Vec<_>, Vec<_>) = (standings.schedule.fixtures(options.shard))
        .map(|fixture| fixture.number)
        .partition(|number| played.contains(number));
    let progress = MatchProgress::new(done.len(), pending.len(), &standings);
    let (workers, lacking) = (setup.concurrency.min(pending.len()), pending.len());
    let pending = pending.into_iter();
    let results = Results { tournament: tournament.clone(), games };
    let run = Run {
        setup,
        out: options.out,
        book: Book::new(tournament, &setup.openings),
        builds,
        host: Host::new(options.stop, options.log)?,
        ledger: Mutex::new(Ledger { pending, lacking, results, standings, store, progress }),
    };
    let worked = run.work_in_parallel(workers);

    let ledger = run.ledger();
    ledger.progress.finish();
    let is_finished = ledger.lacking == 0 || ledger.standings.decided_after().is_some();
    let summary = Summary::new(&ledger.results);
    let written =
        options.out.map(|folder| output::write_overviews(folder, &ledger.results, &summary));
    Ok((summary, worked.and(written.transpose()).map(|_| is_finished)))
}

struct Run<'a> {
    setup: &'a TournamentSetup,
    out: Option<&'a Path>,
    book: Book,
    builds: Builds<'a>,
    host: Host<'a>,
    ledger: Mutex<Ledger<'a>>,
}

/// What the workers share, and touch only between games.
struct Ledger<'a> {
    /// The numbers of the games that no worker has taken.
    pending: std::vec::IntoIter<u32>,
    /// How many games have not finished.
    lacking: usize,
    /// Its games are in order.
    results: Results,
    standings: Standings<'a>,
    store: Option<Store>,
    progress: MatchProgress,
}

impl<'a> Run<'a> {
    fn work_in_parallel(&self, workers: usize) -> Result<()> {
        thread::scope(|scope| {
            let (at_work, all_done) = mpsc::channel();
            let spawn = |at_work| {
                scope.spawn(move || {
                    let _until_it_ends: mpsc::Sender<()> = at_work;
                    self.work().inspect_err(|_| self.host.stop())
                })
            };
            let workers: Vec<_> = std::iter::repeat_n(at_work, workers).map(spawn).collect();
            self.out.inspect(|folder| self.keep_report_fresh(folder, &all_done));
            workers.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    fn keep_report_fresh(&self, folder: &Path, all_done: &Receiver<()>) {
        let (mut pause, mut reported) = (REPORT_INTERVAL, None);
        while all_done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let (results, start) = (&self.ledger().results, Instant::now());
            if reported.replace(results.games.len()) != Some(results.games.len()) {
                // If this fails, so will the last one, which tells why.
                let _ = output::write_report(folder, results, &Summary::new(results), true);
            }
            pause = REPORT_INTERVAL.max(start.elapsed() * REPORT_SHARE);
        }
    }

    fn work(&self) -> Result<()> {
        let tournament = &self.setup.tournament;
        let mut roster = Roster::new(&self.host, self.setup, &self.builds);
        while let Some(fixture) = self.next_fixture() {
            let opening = self.book.opening(fixture.round);
            if let Some(game) = referee::play(tournament, fixture, &opening, &mut roster)? {
                self.record(game)?;
            }
            self.host.tidy_up();
        }
        Ok(())
    }

    fn next_fixture(&self) -> Option<Fixture> {
        let mut ledger = self.ledger();
        if self.host.is_stopping() || ledger.standings.decided_after().is_some() {
            return None;
        }
        ledger.pending.next().map(|number| ledger.standings.schedule.fixture(number))
    }

    fn record(&self, game: GameResult) -> Result<()> {
        self.check_start(&game)?;
        // The record goes first, so that a game in the results always has one.
        if let Some(folder) = self.out {
            output::write_record(folder, &self.setup.tournament, &game)?;
        }
        let ledger = &mut *self.ledger();
        if let Some(store) = &mut ledger.store {
            // Nothing may follow a line that was only half written.
            let appended = store.append(&game);
            appended.inspect_err(|_| ledger.store = None)?;
        }
        ledger.standings.add(&game);
        ledger.progress.advance(&game, &ledger.standings);
        let games = &mut ledger.results.games;
        games.insert(games.partition_point(|earlier| earlier.game < game.game), game);
        ledger.lacking -= 1;
        if ledger.standings.decided_after().is_some() {
            self.host.stop();
        }
        Ok(())
    }

    /// Forfeits would soon decide an SPRT, and say nothing of strength.
    fn check_start(&self, game: &GameResult) -> Result<()> {
        let tournament = &self.setup.tournament;
        let offender =
            game.loser().filter(|_| game.ending.is_forfeit() && tournament.sprt.is_some());
        let Some(offender) = offender else { return Ok(()) };
        let has_moved = |game: &GameResult| {
            game.players
                .into_iter()
                .zip(game.clocks)
                .any(|(player, clock)| player == offender && clock.moves > 0)
        };
        let ledger = self.ledger();
        let mut before = ledger.results.games.iter().rev().take(MOST_FAILED_STARTS - 1);
        if !has_moved(game) && !before.any(has_moved) {
            let name = &tournament.players[offender].name;
            bail!("{name} makes no move ({}), so the SPRT can give no verdict", game.reason());
        }
        Ok(())
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger<'a>> {
        self.ledger.lock().expect("no worker has panicked")
    }
}
