//! Plays the games that a tournament still lacks, several at once.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard};
use std::thread;

use anyhow::Result;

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

pub(crate) struct RunOptions<'a> {
    /// Where the games are saved, and resumed from.
    pub(crate) out: Option<&'a Path>,
    pub(crate) shard: Option<Shard>,
    /// Gets all that is said to and by the engines.
    pub(crate) log: Option<&'a Path>,
    /// Set this to drop the games under way and return.
    pub(crate) stop: &'a AtomicBool,
}

/// Plays `setup`'s tournament. Returns its summary, and whether it ran to its end.
pub(crate) fn run(setup: &TournamentSetup, options: &RunOptions) -> Result<(Summary, bool)> {
    let tournament = &setup.tournament;
    let opened = options.out.map(|folder| Store::open(folder, tournament)).transpose()?;
    let (store, games) = opened.map_or((None, Vec::new()), |(store, games)| (Some(store), games));
    let standings = Standings::new(tournament, &games);
    let played: HashSet<_> = games.iter().map(|game| game.game).collect();
    let (done, pending): (Vec<_>, Vec<_>) = (standings.schedule.fixtures(options.shard))
        .map(|fixture| fixture.number)
        .partition(|number| played.contains(number));
    let progress = MatchProgress::new(done.len(), pending.len(), &standings);
    let (workers, lacking) = (setup.concurrency.min(pending.len()), pending.len());
    let pending = pending.into_iter();
    let run = Run {
        setup,
        out: options.out,
        book: Book::new(tournament, &setup.openings),
        host: Host::new(options.stop, options.log)?,
        ledger: Mutex::new(Ledger { pending, lacking, games, standings, store, progress }),
    };
    run.work_in_parallel(workers)?;

    let mut ledger = run.ledger();
    ledger.progress.finish();
    let is_finished = ledger.lacking == 0 || ledger.standings.decided_after().is_some();
    let mut games = std::mem::take(&mut ledger.games);
    games.sort_by_key(|game| game.game);
    let results = Results { tournament: tournament.clone(), games };
    let summary = Summary::new(&results);
    if let Some(folder) = options.out {
        output::write_overviews(folder, &results, &summary)?;
    }
    Ok((summary, is_finished))
}

struct Run<'a> {
    setup: &'a TournamentSetup,
    out: Option<&'a Path>,
    book: Book,
    host: Host<'a>,
    ledger: Mutex<Ledger<'a>>,
}

/// What the workers share, and touch only between games.
struct Ledger<'a> {
    /// The numbers of the games that no worker has taken.
    pending: std::vec::IntoIter<u32>,
    /// How many games have not finished.
    lacking: usize,
    games: Vec<GameResult>,
    standings: Standings<'a>,
    store: Option<Store>,
    progress: MatchProgress,
}

impl<'a> Run<'a> {
    fn work_in_parallel(&self, workers: usize) -> Result<()> {
        thread::scope(|scope| {
            let work = || self.work().inspect_err(|_| self.host.stop());
            let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    fn work(&self) -> Result<()> {
        let tournament = &self.setup.tournament;
        let mut roster = Roster::new(&self.host, self.setup);
        while let Some(fixture) = self.next_fixture() {
            let opening = self.book.opening(fixture.round);
            if let Some(game) = referee::play(tournament, fixture, &opening, &mut roster)? {
                self.record(game)?;
            }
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
        ledger.games.push(game);
        ledger.lacking -= 1;
        if ledger.standings.decided_after().is_some() {
            self.host.stop();
        }
        Ok(())
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger<'a>> {
        self.ledger.lock().expect("no worker has panicked")
    }
}
