//! The score of each pairing, kept up game by game.

use std::collections::BTreeMap;

use super::result::GameResult;
use super::schedule::Schedule;
use super::stats::{Pairs, SprtRun};
use super::tournament::Tournament;

/// A pairing's games, from its first player's side.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) wins: u32,
    pub(super) losses: u32,
    pub(super) draws: u32,
    /// Forfeits by a player whose forfeits are not scored.
    pub(super) left_out: u32,
    pub(super) pairs: Pairs,
}

pub(super) struct Standings<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) schedule: Schedule,
    pub(super) sprt: Option<SprtRun>,
    tallies: Vec<Tally>,
    /// By pair, the pairing and half points of each game that waits for its twin.
    unpaired: BTreeMap<u32, (usize, Option<usize>)>,
}

impl<'a> Standings<'a> {
    pub(super) fn new<'g>(
        tournament: &'a Tournament,
        games: impl IntoIterator<Item = &'g GameResult>,
    ) -> Self {
        let schedule = Schedule::new(tournament);
        let tallies = vec![Tally::default(); schedule.pairings.len()];
        let sprt = tournament.sprt.map(SprtRun::new);
        let mut standings = Self { tournament, schedule, sprt, tallies, unpaired: [].into() };
        games.into_iter().for_each(|game| standings.add(game));
        standings
    }

    pub(super) fn add(&mut self, game: &GameResult) {
        let fixture = self.schedule.fixture(game.game);
        let [first, _] = self.schedule.pairings[fixture.pairing];
        let half_points = game.is_scored(self.tournament).then(|| game.half_points(first));
        let tally = &mut self.tallies[fixture.pairing];
        match half_points {
            Some(0) => tally.losses += 1,
            Some(1) => tally.draws += 1,
            Some(_) => tally.wins += 1,
            None => tally.left_out += 1,
        }
        let Some((_, twin)) = self.unpaired.remove(&fixture.pair) else {
            self.unpaired.insert(fixture.pair, (fixture.pairing, half_points));
            return;
        };
        let both = half_points.zip(twin).map(|(one, other)| one + other);
        match (both, half_points.or(twin)) {
            (Some(both), _) => tally.pairs.add_pair(both),
            (None, Some(lone)) => tally.pairs.add_lone_game(lone),
            (None, None) => {}
        }
        if let Some(sprt) = &mut self.sprt {
            sprt.add(fixture.pair, both);
        }
    }

    /// How many pairs an SPRT took, once it is decided.
    pub(super) fn decided_after(&self) -> Option<u32> {
        self.sprt.as_ref()?.decided_after()
    }

    /// Each pairing's players and tally so far.
    pub(super) fn tallies(&self) -> Vec<([usize; 2], Tally)> {
        let mut tallies = self.tallies.clone();
        for &(pairing, half_points) in self.unpaired.values() {
            half_points.inspect(|&lone| tallies[pairing].pairs.add_lone_game(lone));
        }
        self.schedule.pairings.iter().copied().zip(tallies).collect()
    }
}
