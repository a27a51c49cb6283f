//! Who plays whom, on which opening and with which seed. All of it follows from a game's number,
//! so any machine can play any game, in any order.
//!
//! Games go by rounds. In a round each pairing plays one pair: the round's opening with both
//! colours.

use std::str::FromStr;

use super::tournament::{PairingSystem, Tournament};
use crate::game::{Point, Size, Symmetry};

/// Every `count`th pair of games, from the `index`th on. As text it is `K/N`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether item `number`, from 0, is in this share.
    pub(crate) fn holds(self, number: u32) -> bool {
        number % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(k, n)| (k.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(k @ 1..), Ok(count))) if k <= count => Ok(Self { index: k - 1, count }),
            _ => Err("expected K/N, with K from 1 to N"),
        }
    }
}

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// From 1.
    pub(super) number: u32,
    pub(super) pair: u32,
    pub(super) round: u32,
    pub(super) pairing: usize,
    /// Black, or in Swap2 the player who opens; then the other.
    pub(super) players: [usize; 2],
}

impl Fixture {
    /// The seed for the player in `seat`. It fits any engine's signed 32-bit integer.
    pub(super) fn seed(&self, tournament_seed: u64, seat: usize) -> u64 {
        mix(mix(tournament_seed, self.number.into()), seat as u64) >> 33
    }
}

pub(super) struct Schedule {
    pub(super) pairings: Vec<[usize; 2]>,
    games: u32,
}

impl Schedule {
    pub(super) fn new(tournament: &Tournament) -> Self {
        let players = tournament.players.len();
        let hosts = if tournament.format == PairingSystem::Gauntlet { 1 } else { players };
        let pairings = (0..hosts).flat_map(|a| (a + 1..players).map(move |b| [a, b])).collect();
        Self { pairings, games: tournament.games }
    }

    /// How many games all the pairings play.
    pub(super) fn total(&self) -> usize {
        self.pairings.len() * self.games as usize
    }

    /// No game has a higher number. An odd count of games leaves gaps in the last round.
    pub(super) fn last_number(&self) -> u32 {
        self.games.next_multiple_of(2) * self.pairings.len() as u32
    }

    /// The game with this number, which counts from 1.
    pub(super) fn fixture(&self, number: u32) -> Fixture {
        let (pair, pairings) = ((number - 1) / 2, self.pairings.len() as u32);
        let (round, pairing) = (pair / pairings, (pair % pairings) as usize);
        let [first, second] = self.pairings[pairing];
        let players = if number.is_multiple_of(2) { [second, first] } else { [first, second] };
        Fixture { number, pair, round, pairing, players }
    }

    pub(super) fn has(&self, number: u32) -> bool {
        number > 0 && self.fixture(number).round * 2 + (number - 1) % 2 < self.games
    }

    pub(super) fn fixtures(&self, shard: Option<Shard>) -> impl Iterator<Item = Fixture> + Send {
        let shard = shard.unwrap_or(Shard::WHOLE);
        (1..=self.last_number())
            .filter(|&number| self.has(number))
            .map(|number| self.fixture(number))
            .filter(move |fixture| fixture.pair % shard.count == shard.index)
    }
}

/// The openings in the order of play.
pub(super) struct Book {
    openings: Vec<Vec<Point>>,
    size: Size,
    symmetries: Vec<Symmetry>,
}

impl Book {
    pub(super) fn new(tournament: &Tournament, openings: &[Vec<Point>]) -> Self {
        let mut order: Vec<_> = (0..openings.len()).collect();
        if tournament.shuffle {
            order.sort_by_key(|&index| mix(!tournament.seed, index as u64));
        }
        let size = tournament.size;
        Self {
            openings: order.into_iter().map(|index| openings[index].clone()).collect(),
            size,
            symmetries: Symmetry::all().filter(|symmetry| symmetry.size(size) == size).collect(),
        }
    }

    /// A list that has run out starts again, turned or mirrored, so that games do not repeat.
    pub(super) fn opening(&self, round: u32) -> Vec<Point> {
        let Some(lap) = (round as usize).checked_div(self.openings.len()) else {
            return Vec::new();
        };
        let symmetry = self.symmetries[lap % self.symmetries.len()];
        let stones = &self.openings[round as usize % self.openings.len()];
        stones.iter().map(|&stone| symmetry.point(stone, self.size)).collect()
    }
}

/// Folds `value` into `state` with SplitMix64's steps. Stored results depend on it, which is why it
/// is not a library's hash: those may change.
pub(super) fn mix(state: u64, value: u64) -> u64 {
    let scramble = |mut bits: u64| {
        bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    scramble(scramble(state) ^ value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_divide_the_games_and_keep_pairs_whole() {
        let schedule = Schedule { pairings: vec![[0, 1], [0, 2], [1, 2]], games: 7 };
        let whole: Vec<_> = schedule.fixtures(None).collect();
        assert_eq!(whole.len(), schedule.total());
        for (players, games) in [([0, 2], 4), ([2, 0], 3)] {
            assert_eq!(whole.iter().filter(|fixture| fixture.players == players).count(), games);
        }
        let shard = |k| schedule.fixtures(Some(format!("{k}/4").parse().unwrap()));
        let mut joined: Vec<_> = (1..=4).flat_map(shard).collect();
        assert_eq!(joined[0].pair, joined[1].pair);
        joined.sort_by_key(|fixture| fixture.number);
        assert_eq!(joined, whole);
    }

    #[test]
    fn a_shard_is_k_of_n() {
        for bad in ["0/4", "5/4", "1/0", "1", "a/b", "-1/2", ""] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }
}
