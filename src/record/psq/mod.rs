//! Piskvork's records: PSQ, and the older REC, which has the same lines in another order.

mod footer;
mod read;
mod write;

pub(super) use read::{has_header, looks_like_rec, read_psq, read_rec};
pub(crate) use write::write_psq;
pub(super) use write::write_rec;

/// REC states no size.
pub(super) const REC_SIDE: u8 = 20;

/// Starts the last line, where we add what PSQ has no place for; its version follows. Piskvork
/// stops reading before it, as it does before GomocupJudge's result line.
const NOTE: &str = "quinta=";
const NOTE_VERSION: &str = "1";

/// Piskvork's names for the two seats when people play.
const HUMANS: [&str; 2] = ["homo-1", "homo-2"];

const TIMEOUT_CODE: i64 = 15;
const ERROR_CODE: i64 = -2;
