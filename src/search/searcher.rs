//! What outlives one search: the table, the histories and the threads.

use std::str::FromStr;
use std::sync::mpsc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::caches::{Caches, cache_bytes};
use super::correction::CorrectionHistory;
use super::history::History;
use super::memory::{Bucket, Buckets};
use super::table::Table;
use super::team::Team;
use super::vote::elect;
use super::worker::{Shared, StopOnDrop, Worker};
use super::{Observer, Report, Task};

/// How threads share a search. Either way they share the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ThreadMode {
    /// The root moves are divided among them.
    #[default]
    DivideRoot,
    /// Lazy SMP: each searches the whole root, and then they vote.
    WholeRoot,
}

/// Reads `divide` or `whole`, in any letter case.
impl FromStr for ThreadMode {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text.to_ascii_lowercase().as_str() {
            "divide" => Ok(Self::DivideRoot),
            "whole" => Ok(Self::WholeRoot),
            _ => Err(()),
        }
    }
}

/// The recursion takes under a kilobyte a ply.
const STACK_BYTES: usize = 1 << 20;

/// The transposition table's buckets, then the caches'.
struct Memory {
    buckets: Buckets,
    table_buckets: usize,
}

impl Memory {
    fn new(table_bytes: usize) -> Option<Self> {
        let sizes = [table_bytes, cache_bytes(table_bytes as u64) as usize];
        let [table_buckets, others] = sizes.map(|bytes| bytes / size_of::<Bucket>());
        let (table_buckets, others) = (table_buckets.max(1), others.max(Caches::FEWEST_BUCKETS));
        let buckets = Buckets::new((table_buckets + others) * size_of::<Bucket>()).ok()?;
        Some(Self { buckets, table_buckets })
    }
}

#[derive(Default)]
pub(crate) struct Searcher {
    /// With the size that was asked for, which the system may not have had.
    memory: Option<(Memory, usize)>,
    age: u8,
    /// As the last search left them.
    histories: Option<(History, CorrectionHistory)>,
    /// One thread fewer than the search has: the caller's works too.
    pool: Option<ThreadPool>,
    pub(crate) thread_mode: ThreadMode,
}

impl Searcher {
    /// Forgets all that earlier searches found.
    pub(crate) fn clear(&mut self) {
        (self.memory, self.age, self.histories) = (None, 0, None);
    }

    pub(crate) fn table_bytes(&self) -> usize {
        self.memory.as_ref().map_or(0, |&(_, bytes)| bytes)
    }

    /// A new table size clears the table. Where the system grants less, the search makes do.
    pub(crate) fn prepare(&mut self, table_bytes: usize, threads: usize) {
        if self.table_bytes() != table_bytes {
            self.clear();
            let mut sizes = (0..usize::BITS).map(|halvings| table_bytes >> halvings);
            self.memory = sizes.find_map(|bytes| Some((Memory::new(bytes)?, table_bytes)));
        }
        let helpers = threads.saturating_sub(1);
        if self.pool.as_ref().map_or(0, ThreadPool::current_num_threads) != helpers {
            let builder = ThreadPoolBuilder::new().num_threads(helpers).stack_size(STACK_BYTES);
            let pool = (helpers > 0).then(|| builder.build());
            self.pool =
                pool.and_then(|pool| pool.inspect_err(|e| log::warn!("one thread: {e}")).ok());
        }
    }

    /// [`prepare`](Self::prepare) comes first.
    pub(crate) fn search(&mut self, task: &Task, observer: Observer) -> Report {
        self.age = self.age.wrapping_add(1);
        let (memory, _) = self.memory.as_mut().expect("the table is prepared");
        let (table, caches) = memory.buckets.as_slice().split_at(memory.table_buckets);
        let (table, caches) = (Table::new(table, self.age), Caches::new(caches));
        let shared = Shared::new(task, table, caches, self.pool.is_some());
        let (history, corrections) = self.histories.get_or_insert_default();
        history.fade(task.params.history_kept);
        corrections.fade(task.params.correction_kept);
        let new_worker = || Worker::new(&shared, history.clone(), corrections.clone());
        let mut lead = new_worker();
        let report = match (&self.pool, self.thread_mode) {
            (None, _) => Team::alone(&mut lead).deepen(observer),
            (Some(pool), ThreadMode::DivideRoot) => {
                let mut helpers = pool.broadcast(|_| new_worker());
                Team { helpers: Some((&mut helpers, pool)), ..Team::alone(&mut lead) }
                    .deepen(observer)
            }
            (Some(pool), ThreadMode::WholeRoot) => {
                let (sender, ballots) = mpsc::channel();
                let report = pool.in_place_scope(|scope| {
                    scope.spawn_broadcast(|_, _| {
                        let mut worker = new_worker();
                        let mut team = Team { manages_time: false, ..Team::alone(&mut worker) };
                        sender.send(team.deepen(&mut |_| {})).expect("the receiver outlives it");
                    });
                    let _stop_helpers = StopOnDrop(&shared);
                    Team::alone(&mut lead).deepen(observer)
                });
                elect(report, ballots.try_iter().filter(|_| task.lines <= 1))
            }
        };
        std::mem::swap(history, &mut lead.history);
        std::mem::swap(corrections, &mut lead.corrections);
        drop(lead);
        Report { nodes: shared.nodes(), elapsed: task.time_manager.elapsed(), ..report }
    }
}
