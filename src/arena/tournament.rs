//! What a tournament is. This is also the head of a results file, so it holds all that decides the
//! games and nothing that belongs to one machine. A key that is added is left out at its default, so
//! that older folders and reports are still known as the same tournament's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stats::Sprt;
use crate::game::{Rule, Size};

pub(crate) const MOST_GAMES: u32 = 1_000_000;
pub(super) const MOST_PLAYERS: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tournament {
    pub(super) name: String,
    pub(super) format: PairingSystem,
    /// In each pairing.
    pub(super) games: u32,
    pub(super) seed: u64,
    #[serde(with = "as_text")]
    pub(super) size: Size,
    #[serde(with = "as_text")]
    pub(super) rule: Rule,
    pub(super) swap2: bool,
    /// Stones on the board, the opening's included.
    pub(super) draw_after: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) adjudicate: bool,
    /// A digest of the opening list.
    pub(super) openings: String,
    pub(super) shuffle: bool,
    pub(super) sprt: Option<Sprt>,
    pub(super) players: Vec<Player>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum PairingSystem {
    /// Everyone meets everyone.
    #[default]
    RoundRobin,
    /// The first player meets each of the others.
    Gauntlet,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Player {
    pub(super) name: String,
    pub(super) level: Option<String>,
    /// As the tournament file spells it.
    pub(super) command: Option<String>,
    pub(super) args: Vec<String>,
    pub(super) info: BTreeMap<String, String>,
    pub(super) limits: PlayerLimits,
    /// Whether the games that this player forfeits count in the score.
    pub(super) score_forfeits: bool,
    /// Whether each game gets a new process.
    pub(super) fresh_process: bool,
    /// Whether it is kept from running while it is not asked for anything.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) suspend: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct PlayerLimits {
    pub(super) turn_ms: u32,
    pub(super) match_ms: Option<u32>,
    pub(super) increment_ms: u32,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) memory_mb: Option<u32>,
    pub(super) threads: u32,
    /// How far either clock may be overrun.
    pub(super) tolerance_ms: u32,
    /// How far the memory limit may be overrun.
    pub(super) tolerance_mb: u32,
    /// More tolerance for the first move of a process, which often sets up its tables then.
    pub(super) first_move_ms: u32,
    /// How long a new process may take to answer `START`.
    pub(super) startup_ms: u32,
}

impl Tournament {
    pub(super) fn most_stones(&self) -> usize {
        self.draw_after.map_or(usize::MAX, |stones| stones as usize)
    }

    /// The first setting, other than those `ignored`, in which `other` differs.
    pub(super) fn difference(&self, other: &Self, ignored: &[&str]) -> Option<String> {
        let [ours, theirs] = [self, other].map(|tournament| serde_json::json!(tournament));
        let mut keys = ours.as_object()?.keys().chain(theirs.as_object()?.keys());
        keys.find(|&key| !ignored.contains(&key.as_str()) && ours[key] != theirs[key]).cloned()
    }
}

/// Stores a value as the text that it prints and parses.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub(super) fn deserialize<'de, T, D>(from: D) -> Result<T, D::Error>
    where
        T: FromStr<Err: Display>,
        D: Deserializer<'de>,
    {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
