//! What an engine keeps from move to move, and the memory and threads that follow from it.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::{Engine, Level, Limits, ThreadMode};
use crate::eval::{VectorPath, Weights};
use crate::search::{Params, cache_bytes};

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) level: Level,
    /// The levels below `max` have frozen weights in place of the shipped ones, and their own `params`.
    pub(super) weights: Arc<Weights>,
    pub(super) vector_path: VectorPath,
    pub(super) params: Params,
    /// Fixes every random choice.
    pub(super) seed: u64,
    /// Unset, `max` uses every core outside tournaments, and all else one thread. The ladder's
    /// levels always have one.
    pub(super) threads: Option<usize>,
    pub(super) thread_mode: ThreadMode,
    pub(super) is_tournament: bool,
    /// For the whole process, in bytes.
    pub(super) max_memory: Option<u64>,
    /// Unset, the table is sized for the time that a move gets.
    pub(super) table_bytes: Option<u64>,
}

/// A new value for one of the [`Settings`].
pub(crate) enum Setting {
    Level(Level),
    Weights(Arc<Weights>),
    #[cfg(feature = "page")]
    VectorPath(VectorPath),
    #[cfg(feature = "tools")]
    Params(Box<Params>),
    Seed(u64),
    Threads(Option<usize>),
    ThreadMode(ThreadMode),
    Tournament(bool),
    MaxMemory(Option<u64>),
    TableBytes(Option<u64>),
}

impl Engine {
    pub(crate) const MAX_THREADS: usize = 256;
    pub(crate) const LARGEST_TABLE: u64 = 1 << 35;

    /// It applies from the next search on.
    pub(crate) fn set(&mut self, setting: Setting) {
        let settings = &mut self.settings;
        match setting {
            Setting::Level(level) => settings.level = level,
            Setting::Weights(weights) => {
                settings.weights = weights;
                self.forget();
            }
            #[cfg(feature = "page")]
            Setting::VectorPath(path) => settings.vector_path = path,
            #[cfg(feature = "tools")]
            Setting::Params(params) => settings.params = *params,
            Setting::Seed(seed) => settings.seed = seed,
            Setting::Threads(count) => settings.threads = count,
            Setting::ThreadMode(mode) => settings.thread_mode = mode,
            Setting::Tournament(is_tournament) => settings.is_tournament = is_tournament,
            Setting::MaxMemory(bytes) => settings.max_memory = bytes,
            Setting::TableBytes(bytes) => settings.table_bytes = bytes,
        }
    }
}

const MEGABYTE: u64 = 1 << 20;
/// Kept free of `max_memory` for code, pattern tables and the first thread; and for each other one.
const PROCESS_BYTES: u64 = 14 * MEGABYTE;
const THREAD_BYTES: u64 = 2 * MEGABYTE;
/// The C library reserves addresses for a heap of each thread's own.
const THREAD_ADDRESS_BYTES: u64 = 68 * MEGABYTE;
const SMALLEST_TABLE: u64 = 64 << 10;
/// Applies where neither the table nor the memory is limited.
const DEFAULT_LARGEST_TABLE: u64 = 256 * MEGABYTE;
/// A thread's search fills about a quarter of this, so the table holds the last few moves' work.
/// A larger one would only fall out of the processor's cache.
const TABLE_BYTES_PER_NODE: u64 = 8;
const NODES_PER_MS: u64 = 4000;

impl Settings {
    pub(super) fn new(level: Level) -> Self {
        Self {
            level,
            weights: Weights::shipped(),
            vector_path: VectorPath::fastest(),
            params: Params::DEFAULT,
            seed: fresh_seed(),
            threads: None,
            thread_mode: ThreadMode::default(),
            is_tournament: false,
            max_memory: None,
            table_bytes: None,
        }
    }

    pub(super) fn thread_count(&self) -> usize {
        if self.level.rung().is_some() {
            return 1;
        }
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let by_default =
            || if self.level == Level::Max && !self.is_tournament { cores() } else { 1 };
        // Half of the spare memory stays for the table.
        let helpers_that_fit = self.spare_memory() / 2 / THREAD_BYTES;
        let helpers_that_fit = helpers_that_fit.min(address_space() / 3 / THREAD_ADDRESS_BYTES);
        let most = helpers_that_fit.saturating_add(1).min(Engine::MAX_THREADS as u64);
        self.threads.unwrap_or_else(by_default).clamp(1, most as usize)
    }

    /// Unless it must, the table does not shrink from its `current` size, which would clear it.
    pub(super) fn table_size(&self, limits: &Limits, threads: usize, current: usize) -> usize {
        let room = self.spare_memory().saturating_sub((threads as u64 - 1) * THREAD_BYTES);
        let room = room - cache_bytes(room.div_ceil(3) * 2);
        let wanted = self.table_bytes.unwrap_or_else(|| {
            let largest = self.max_memory.map_or(DEFAULT_LARGEST_TABLE, |_| Engine::LARGEST_TABLE);
            let bytes = expected_nodes(limits, threads).saturating_mul(TABLE_BYTES_PER_NODE);
            bytes.clamp(MEGABYTE, largest).next_power_of_two().max(current as u64)
        });
        wanted.min(room).clamp(SMALLEST_TABLE, Engine::LARGEST_TABLE).try_into().unwrap_or(1 << 30)
    }

    fn spare_memory(&self) -> u64 {
        self.max_memory.unwrap_or(u64::MAX).min(address_space() / 2).saturating_sub(PROCESS_BYTES)
    }
}

/// The limit of `ulimit -v`, in bytes. Past it, any allocation would abort the process.
fn address_space() -> u64 {
    #[cfg(unix)]
    return rustix::process::getrlimit(rustix::process::Resource::As).current.unwrap_or(u64::MAX);
    #[cfg(not(unix))]
    u64::MAX
}

/// From the system's entropy. WebAssembly has none, so there the time makes it vary.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(Instant::now())
}

/// The table's size affects play, so under a node limit or a low depth limit the clock has no say.
fn expected_nodes(limits: &Limits, threads: usize) -> u64 {
    let by_depth = limits.depth.filter(|&depth| depth <= 20).map(|depth| 1 << depth.max(10));
    let times = limits.turn.into_iter().chain(limits.clock.map(|clock| clock.left / 10));
    let ms = times.min().unwrap_or(Duration::MAX).as_millis().min(1 << 32) as u64;
    let by_time = ms * NODES_PER_MS * threads as u64;
    limits.nodes.filter(|&nodes| nodes <= 1 << 24).or(by_depth).unwrap_or(by_time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_max_outside_tournaments_takes_every_core() {
        let cores = std::thread::available_parallelism().unwrap().get();
        let (max, hard) = (Settings::new(Level::Max), Settings::new(Level::Hard));
        assert_eq!(max.thread_count(), cores);
        assert_eq!(Settings { is_tournament: true, ..max }.thread_count(), 1);
        assert_eq!(hard.thread_count(), 1);
        assert_eq!(Settings { threads: Some(3), is_tournament: true, ..hard }.thread_count(), 3);
    }

    #[test]
    fn threads_and_table_fit_the_memory_limit() {
        for megabytes in [16, 32, 350] {
            let settings = Settings {
                max_memory: Some(megabytes * MEGABYTE),
                threads: Some(64),
                table_bytes: Some(1 << 30),
                ..Settings::new(Level::Max)
            };
            let threads = settings.thread_count();
            let table = settings.table_size(&Limits::default(), threads, 1 << 30) as u64;
            let total =
                PROCESS_BYTES + (threads as u64 - 1) * THREAD_BYTES + table + cache_bytes(table);
            assert!((megabytes * MEGABYTE).checked_sub(total).is_some_and(|spare| spare < 3));
        }
    }
}
