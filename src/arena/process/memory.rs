//! How much memory an engine holds.

use std::fs::read_to_string;

/// The private resident bytes of a process and its descendants, which is what Gomocup limits.
/// Without Linux's `/proc` it is 0.
pub(super) fn held_by(id: u32) -> u64 {
    let read = |file: &str| read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default();
    let status = read("status");
    let kilobytes = status.lines().find_map(|line| {
        line.strip_prefix("RssAnon:")?.trim_end_matches("kB").trim().parse::<u64>().ok()
    });
    let children = read(&format!("task/{id}/children"));
    let children = children.split_whitespace().filter_map(|child| child.parse().ok());
    kilobytes.unwrap_or(0) * 1024 + children.map(held_by).sum::<u64>()
}
