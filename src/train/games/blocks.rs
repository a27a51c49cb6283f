//! Format 2: games in blocks, each behind its length and checksums. A block is appended whole, so a
//! file that is cut off loses only its last one.

use anyhow::{Context, Result, bail};
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::{PlayedGame, columns};

/// The contents' length, their checksum, and a checksum of those two, so that a damaged length does
/// not pass for a cut.
const HEAD_BYTES: usize = 12;

fn head(length: u32, checksum: u32) -> Vec<u8> {
    let mut head = [length, checksum].map(u32::to_le_bytes).concat();
    head.extend(crc32fast::hash(&head).to_le_bytes());
    head
}

pub(super) fn encode(games: &[PlayedGame]) -> Result<Vec<u8>> {
    let contents = columns::pack(games)?;
    Ok([head(contents.len().try_into()?, crc32fast::hash(&contents)), contents].concat())
}

/// The games of the whole blocks from byte `end` on, and the place where those end. From `written`
/// on the file is all zeros.
pub(super) fn read(
    file: &[u8],
    mut end: usize,
    written: usize,
) -> Result<(Vec<PlayedGame>, usize)> {
    let damaged = |place| format!("the block at byte {place} is damaged");
    let mut blocks = Vec::new();
    while let Some((stored, rest)) = file[end..].split_first_chunk::<HEAD_BYTES>() {
        let [length, checksum] = [0, 1].map(|n| u32::from_le_bytes(stored.as_chunks().0[n]));
        let has_head = head(length, checksum) == stored;
        let length = if has_head { length as usize } else { 0 };
        let next = (end + HEAD_BYTES).saturating_add(length);
        match rest.get(..length) {
            Some(contents) if has_head && crc32fast::hash(contents) == checksum => {
                blocks.push((end, contents));
            }
            _ if written < next => break,
            _ => bail!("{}: its checksum is wrong", damaged(end)),
        }
        end = next;
    }
    let unpack = |(place, contents)| columns::unpack(contents).with_context(|| damaged(place));
    let unpacked: Vec<Result<_>> = blocks.into_par_iter().map(unpack).collect();
    let games = unpacked.into_iter().collect::<Result<Vec<_>>>()?;
    Ok((games.into_iter().flatten().collect(), end))
}
