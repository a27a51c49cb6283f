//! What a process and its descendants use. Without Linux's `/proc` it is all 0.

use std::fs::{read_dir, read_to_string};
use std::time::Duration;

/// The unit of times in `/proc`, on every architecture that Quinta runs on.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Private resident bytes, which is what Gomocup limits.
pub(super) fn memory(id: u32) -> u64 {
    let kilobytes = |id| {
        let status = read_to_string(format!("/proc/{id}/status")).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
        line.trim_end_matches("kB").trim().parse::<u64>().ok()
    };
    1024 * family(id).into_iter().filter_map(kilobytes).sum::<u64>()
}

pub(super) fn processor_time(id: u32) -> Duration {
    let ticks = |id| {
        let stat = read_to_string(format!("/proc/{id}/stat")).ok()?;
        // After the name: its own user and system time, and those of the children that have ended.
        let fields = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
        fields.map(|field| field.parse::<u32>().ok()).sum::<Option<u32>>()
    };
    CLOCK_TICK * family(id).into_iter().filter_map(ticks).sum()
}

/// `id`, and then its descendants.
pub(super) fn family(id: u32) -> Vec<u32> {
    [id].into_iter().chain(children(id).into_iter().flat_map(family)).collect()
}

pub(super) fn children(id: u32) -> Vec<u32> {
    let threads = read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let lists = threads.filter_map(|thread| read_to_string(thread.path().join("children")).ok());
    lists
        .flat_map(|list| {
            Vec::from_iter(list.split_whitespace().filter_map(|it| it.parse::<u32>().ok()))
        })
        .collect()
}
