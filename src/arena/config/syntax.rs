//! The keys of a tournament file. What may be refused later keeps its place in the text.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::arena::stats::Sprt;
use crate::arena::tournament::{PairingSystem, PlayerLimits};

/// Without a clock a hung engine would stop the tournament. This is Gomocup's shorter turn.
const DEFAULT_TURN_MS: u32 = 30_000;
/// Piskvork's.
const DEFAULT_TOLERANCE_MS: u32 = 1_000;
/// Some engines, Rapfi among them, give the whole limit to their table.
const DEFAULT_TOLERANCE_MB: u32 = 32;
const DEFAULT_FIRST_MOVE_MS: u32 = 1_000;
const DEFAULT_STARTUP_MS: u32 = 10_000;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TournamentKeys {
    pub(super) name: Option<String>,
    #[serde(default)]
    pub(super) format: PairingSystem,
    pub(super) games: Option<Spanned<u32>>,
    pub(super) seed: Option<u64>,
    /// A number, or text such as `"20x15"`.
    pub(super) size: Option<Spanned<Value>>,
    pub(super) rule: Option<Spanned<String>>,
    pub(super) openings: Option<Spanned<String>>,
    pub(super) shuffle: Option<bool>,
    #[serde(default)]
    pub(super) swap2: bool,
    pub(super) draw_after: Option<NonZeroU32>,
    #[serde(default)]
    pub(super) adjudicate: bool,
    pub(super) concurrency: Option<NonZeroU32>,
    #[serde(default)]
    pub(super) limits: LimitKeys,
    pub(super) sprt: Option<Spanned<Sprt>>,
    #[serde(default)]
    pub(super) player: Vec<Spanned<PlayerKeys>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlayerKeys {
    pub(super) name: Option<String>,
    /// A name, or a number of the ladder.
    pub(super) level: Option<Spanned<Value>>,
    pub(super) command: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) args: Vec<String>,
    pub(super) dir: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) info: BTreeMap<String, Spanned<Value>>,
    #[serde(default)]
    pub(super) limits: LimitKeys,
    pub(super) score_forfeits: Option<bool>,
    pub(super) fresh_process: Option<bool>,
    pub(super) suspend: Option<Spanned<bool>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LimitKeys {
    turn_ms: Option<u32>,
    match_ms: Option<u32>,
    increment_ms: Option<u32>,
    depth: Option<u32>,
    nodes: Option<u64>,
    memory_mb: Option<u32>,
    threads: Option<NonZeroU32>,
    tolerance_ms: Option<u32>,
    tolerance_mb: Option<u32>,
    first_move_ms: Option<u32>,
    startup_ms: Option<NonZeroU32>,
}

impl LimitKeys {
    pub(super) fn clocks(turn_ms: Option<u32>, match_ms: Option<u32>) -> Self {
        Self { turn_ms, match_ms, ..Self::default() }
    }

    /// These limits, with those clocks that `other` sets.
    pub(super) fn with_clocks_of(self, other: Self) -> Self {
        Self {
            turn_ms: other.turn_ms.or(self.turn_ms),
            match_ms: other.match_ms.or(self.match_ms),
            ..self
        }
    }

    /// A player's limits: its own, else the `shared` ones, else the defaults. As in the protocol,
    /// 0 lifts a limit on the match, depth, nodes or memory.
    pub(super) fn over(self, shared: Self) -> PlayerLimits {
        let limit = |own: Option<u32>, shared| own.or(shared).filter(|&limit| limit > 0);
        let match_ms = limit(self.match_ms, shared.match_ms);
        let default_turn_ms = match_ms.unwrap_or(0).max(DEFAULT_TURN_MS);
        PlayerLimits {
            turn_ms: self.turn_ms.or(shared.turn_ms).unwrap_or(default_turn_ms),
            match_ms,
            increment_ms: self.increment_ms.or(shared.increment_ms).unwrap_or(0),
            depth: limit(self.depth, shared.depth),
            nodes: self.nodes.or(shared.nodes).filter(|&nodes| nodes > 0),
            memory_mb: limit(self.memory_mb, shared.memory_mb),
            threads: self.threads.or(shared.threads).map_or(1, u32::from),
            tolerance_ms: self.tolerance_ms.or(shared.tolerance_ms).unwrap_or(DEFAULT_TOLERANCE_MS),
            tolerance_mb: self.tolerance_mb.or(shared.tolerance_mb).unwrap_or(DEFAULT_TOLERANCE_MB),
            first_move_ms: (self.first_move_ms.or(shared.first_move_ms))
                .unwrap_or(DEFAULT_FIRST_MOVE_MS),
            startup_ms: self.startup_ms.or(shared.startup_ms).map_or(DEFAULT_STARTUP_MS, u32::from),
        }
    }
}

/// A string, number or truth value as an engine would be told it.
pub(super) fn plain_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        Value::Boolean(truth) => Some(u8::from(*truth).to_string()),
        _ => None,
    }
}
