//! What a tournament's games come to. This is the JSON document; the tables are drawn from it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::result::{Clock, GameResult, Termination};
use super::standings::{Standings, Tally};
use super::stats::{Estimate, SprtRun, SprtState, ratings};
use super::store::Results;
use super::tournament::Player;

#[derive(Serialize)]
pub(crate) struct Summary {
    pub(super) name: String,
    /// Without those that finished after an SPRT's verdict.
    pub(super) games: usize,
    /// In the whole tournament, whatever the shard.
    pub(super) planned: usize,
    pub(super) pairings: Vec<PairingSummary>,
    pub(super) players: Vec<PlayerSummary>,
    pub(super) endings: BTreeMap<Termination, u32>,
    pub(super) sprt: Option<SprtState>,
}

/// From `first`'s side. An Elo figure is `None` where it is unbounded.
#[derive(Serialize)]
pub(super) struct PairingSummary {
    pub(super) first: String,
    pub(super) second: String,
    pub(super) wins: u32,
    pub(super) losses: u32,
    pub(super) draws: u32,
    pub(super) left_out: u32,
    pub(super) score: Option<f64>,
    pub(super) elo: Option<f64>,
    pub(super) elo_low: Option<f64>,
    pub(super) elo_high: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct PlayerSummary {
    pub(super) name: String,
    pub(super) rating: f64,
    pub(super) rating_low: Option<f64>,
    pub(super) rating_high: Option<f64>,
    pub(super) moves: u64,
    pub(super) mean_move_ms: f64,
    pub(super) longest_move_ms: f64,
    /// Games lost by a banned move in Renju.
    pub(super) fouls: u32,
    pub(super) forfeits: BTreeMap<Termination, u32>,
    /// Games in which it thought on its opponent's time.
    pub(super) pondered: usize,
    /// How many different builds of it are known to have played.
    pub(super) builds: usize,
}

impl Summary {
    pub(crate) fn has_games(&self) -> bool {
        self.games > 0
    }

    pub(super) fn new(results: &Results) -> Self {
        let Results { tournament, games } = results;
        let all = Standings::new(tournament, games);
        let pairs_needed = all.decided_after().unwrap_or(u32::MAX);
        let is_needed = |game: &&GameResult| all.schedule.fixture(game.game).pair < pairs_needed;
        let games: Vec<_> = games.iter().filter(is_needed).collect();

        let tallies = Standings::new(tournament, games.iter().copied()).tallies();
        let samples: Vec<_> = tallies.iter().map(|&(who, tally)| (who, tally.pairs)).collect();
        let players = &tournament.players;
        let rated = players.iter().zip(ratings(players.len(), &samples)).enumerate();
        let mut summary = Self {
            name: tournament.name.clone(),
            games: games.len(),
            planned: all.schedule.total(),
            pairings: (tallies.iter())
                .map(|&(who, tally)| PairingSummary::new(who.map(|index| &players[index]), tally))
                .collect(),
            players: rated
                .map(|(index, (player, rating))| PlayerSummary::new(index, player, rating, &games))
                .collect(),
            endings: count_endings(games.iter().copied()),
            sprt: all.sprt.as_ref().map(SprtRun::state),
        };
        // Forfeits alone say nothing of strength.
        if summary.players.iter().any(|player| player.moves == 0 && !player.forfeits.is_empty()) {
            summary.sprt.iter_mut().for_each(|sprt| sprt.verdict = None);
        }
        summary
    }
}

impl PairingSummary {
    fn new([first, second]: [&Player; 2], tally: Tally) -> Self {
        let elo = tally.pairs.elo();
        Self {
            first: first.name.clone(),
            second: second.name.clone(),
            wins: tally.wins,
            losses: tally.losses,
            draws: tally.draws,
            left_out: tally.left_out,
            score: tally.pairs.score(),
            elo: elo.value,
            elo_low: elo.low,
            elo_high: elo.high,
        }
    }
}

impl PlayerSummary {
    fn new(index: usize, player: &Player, rating: Estimate, games: &[&GameResult]) -> Self {
        let mut clock = Clock::default();
        let own = games
            .iter()
            .filter_map(|game| Some((game, game.players.iter().position(|&it| it == index)?)));
        own.clone().for_each(|(game, side)| clock.add(game.clocks[side]));
        let mut losses =
            count_endings(games.iter().copied().filter(|game| game.loser() == Some(index)));
        let fouls = losses.get(&Termination::Foul).copied().unwrap_or(0);
        losses.retain(|ending, _| ending.is_forfeit());
        Self {
            name: player.name.clone(),
            rating: rating.value.unwrap_or(0.0),
            rating_low: rating.low,
            rating_high: rating.high,
            moves: clock.moves,
            mean_move_ms: (clock.total_us / clock.moves.max(1)) as f64 / 1000.0,
            longest_move_ms: clock.longest_us as f64 / 1000.0,
            fouls,
            forfeits: losses,
            pondered: own.clone().filter(|&(game, side)| game.pondered_ms[side] > 0).count(),
            builds: BTreeSet::from_iter(own.filter_map(|(game, side)| game.builds[side])).len(),
        }
    }
}

fn count_endings<'a>(games: impl Iterator<Item = &'a GameResult>) -> BTreeMap<Termination, u32> {
    let mut counts = BTreeMap::new();
    games.for_each(|game| *counts.entry(game.ending).or_default() += 1);
    counts
}
