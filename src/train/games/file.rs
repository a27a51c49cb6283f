//! Reading a file of games, and adding to one.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::recipe::Version;
use super::{MAGIC, PlayedGame, Recipe, blocks, columns, version_1};

/// Games wait this long to be written, which is what a kill loses. Smaller blocks pack worse.
const BLOCK_TIME: Duration = Duration::from_secs(30);

pub(crate) struct GameFile {
    pub(crate) recipe: Recipe,
    pub(crate) games: Vec<PlayedGame>,
    /// Where the whole games end, and a checksum of the bytes up to there.
    pub(crate) end: usize,
    pub(crate) checksum: u32,
    /// Whether the start of more games follows.
    pub(crate) is_cut_off: bool,
    version: Version,
}

impl GameFile {
    /// Errors name the file.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let load = || Self::read(&read_if_games(&mut File::open(path)?)?);
        load().with_context(|| path.display().to_string())
    }

    pub(crate) fn read(file: &[u8]) -> Result<Self> {
        let (recipe, version) = Recipe::read(file)?;
        let start = recipe.header(version).len();
        // A power cut can leave zeros in place of the last bytes written.
        let written = file.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let (mut games, end) = match version {
            Version::One => version_1::read(file, start, written)?,
            Version::Two => blocks::read(file, start, written)?,
        };
        games.iter_mut().for_each(|game| game.judge = recipe.judge());
        let checksum = crc32fast::hash(&file[..end]);
        Ok(Self { recipe, games, end, checksum, is_cut_off: end < file.len(), version })
    }
}

/// All of a file of games, and just the first bytes of any other.
fn read_if_games(file: &mut File) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// A file that games are being added to, in its own format. No other process can add to it
/// meanwhile.
pub(crate) struct GameWriter {
    file: File,
    version: Version,
    waiting: Vec<PlayedGame>,
    last_written: Instant,
}

impl GameWriter {
    /// Makes the file, or opens it after its last whole game. Returns the games that it holds.
    pub(crate) fn open(path: &Path, recipe: Recipe) -> Result<(Self, Vec<PlayedGame>)> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another process is adding games to it");
        }
        let mut bytes = read_if_games(&mut file)?;
        let headers = [Version::Two, Version::One].map(|version| recipe.header(version));
        if let Some(missing) = headers.iter().find_map(|header| header.strip_prefix(&*bytes)) {
            file.write_all(missing)?;
            bytes.extend(missing);
        }
        let GameFile { recipe: stored, games, end, version, .. } = GameFile::read(&bytes)?;
        recipe.check(stored)?;
        file.set_len(end as u64)?;
        file.seek(SeekFrom::End(0))?;
        Ok((Self { file, version, waiting: Vec::new(), last_written: Instant::now() }, games))
    }

    /// [`flush`](Self::flush) must follow the last game.
    pub(crate) fn add(&mut self, game: PlayedGame) -> Result<()> {
        self.waiting.push(game);
        let is_full = self.waiting.len() == columns::MAX_GAMES;
        if is_full || self.last_written.elapsed() >= BLOCK_TIME { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        let mut games = std::mem::take(&mut self.waiting);
        if games.is_empty() {
            return Ok(());
        }
        games.sort_by_key(|game| game.number);
        let bytes = match self.version {
            Version::One => games.iter().flat_map(version_1::encode).collect(),
            Version::Two => blocks::encode(&games)?,
        };
        self.last_written = Instant::now();
        let end = self.file.stream_position()?;
        if let Err(error) = self.file.write_all(&bytes) {
            // On a full disk, half a block must not come to stand before a later one.
            self.file.set_len(end)?;
            self.file.seek(SeekFrom::End(0))?;
            bail!(error);
        }
        Ok(())
    }
}
