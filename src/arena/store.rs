//! The results file: a line of JSON that describes the tournament, then a line for each game.
//! Games are only ever appended, so a kill can damage nothing but a last, unfinished line.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::output;
use super::result::GameResult;
use super::schedule::Schedule;
use super::tournament::{MOST_GAMES, MOST_PLAYERS, Tournament};
use crate::record::write_file;

const FILE: &str = "results.jsonl";
const LOCK: &str = ".lock";
const FORMAT: &str = "quinta-results";
const VERSION: u32 = 1;
/// In bytes. A game on the largest board takes about 20,000.
const LONGEST_LINE: u64 = 1 << 20;
/// A kill loses no saved game. This bounds what a power cut can lose.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);
/// A run that has just been killed may hold its lock for a moment more.
const LOCK_WAIT: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Header<T> {
    format: String,
    version: u32,
    tournament: T,
}

/// A tournament and those of its games that have been played.
pub(super) struct Results {
    pub(super) tournament: Tournament,
    pub(super) games: Vec<GameResult>,
}

impl Results {
    /// Reads an output folder, or a results file itself.
    pub(super) fn load(path: &Path) -> Result<Self> {
        let file = if path.is_dir() { path.join(FILE) } else { path.to_owned() };
        Ok(read(&file)?.0)
    }
}

/// An output folder that this run alone is adding to.
pub(super) struct Store {
    path: PathBuf,
    file: File,
    /// The games in each pairing that it had when it was opened.
    planned: u32,
    synced: Instant,
    _lock: File,
}

impl Store {
    /// Starts `tournament` in `folder`, or takes it up again with the games that are there.
    pub(super) fn open(folder: &Path, tournament: &Tournament) -> Result<(Self, Vec<GameResult>)> {
        let path = folder.join(FILE);
        if !path.exists() {
            output::check_unused(folder)?;
        }
        let lock = lock(folder)?;
        if !path.exists() {
            write_file(&path, header_line(tournament)?)?;
        }
        let (found, sound) = read(&path)?;
        let folder = folder.display();
        if let Some(key) = tournament.difference(&found.tournament, &["name", "games"]) {
            bail!("{folder} holds a different tournament (`{key}` differs): choose another --out");
        }
        let planned = found.tournament.games;
        let schedule = Schedule::new(tournament);
        ensure!(
            found.games.iter().all(|game| schedule.has(game.game)),
            "{folder} holds a longer tournament (`games` differs): it had --games {planned}"
        );
        let reopen = || {
            File::options().write(true).open(&path)?.set_len(sound.bytes)?;
            let mut file = File::options().append(true).open(&path)?;
            file.write_all(if sound.ends_line { b"" } else { b"\n" }).map(|()| file)
        };
        let file = reopen().with_context(|| format!("cannot write {}", path.display()))?;
        Ok((Self { path, file, planned, synced: Instant::now(), _lock: lock }, found.games))
    }

    /// Takes over the number of games of `tournament`.
    pub(super) fn resized_to(mut self, tournament: &Tournament) -> Result<Self> {
        if tournament.games != self.planned {
            // Windows replaces no file that is open.
            drop(self.file);
            let old = fs::read(&self.path)?;
            let mut lines =
                old.split_inclusive(|&byte| byte == b'\n').skip_while(|line| !line.contains(&b'{'));
            lines.next();
            let header = header_line(tournament)?;
            write_file(
                &self.path,
                Vec::from_iter([header.as_bytes()].into_iter().chain(lines)).concat(),
            )?;
            self.file = File::options().append(true).open(&self.path)?;
        }
        Ok(self)
    }

    pub(super) fn append(&mut self, game: &GameResult) -> Result<()> {
        let mut written = self.file.write_all((serde_json::to_string(game)? + "\n").as_bytes());
        if self.synced.elapsed() > SYNC_INTERVAL {
            written = written.and_then(|()| self.file.sync_data());
            self.synced = Instant::now();
        }
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn header_line(tournament: &Tournament) -> Result<String> {
    Ok(serde_json::to_string(&Header { format: FORMAT.to_owned(), version: VERSION, tournament })?
        + "\n")
}

/// Whether `folder` holds the results of a run.
pub(super) fn holds_results(folder: &Path) -> bool {
    folder.join(FILE).exists()
}

fn lock(folder: &Path) -> Result<File> {
    let file = (fs::create_dir_all(folder).and_then(|()| File::create(folder.join(LOCK))))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    let give_up = Instant::now() + LOCK_WAIT;
    // Some cluster file systems have no locks at all, which is no reason to refuse them.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        ensure!(Instant::now() < give_up, "another run is writing to {}", folder.display());
        std::thread::sleep(LOCK_WAIT / 50);
    }
    Ok(file)
}

/// A results file without its unfinished line.
#[derive(Default)]
struct SoundPart {
    bytes: u64,
    ends_line: bool,
}

fn read(path: &Path) -> Result<(Results, SoundPart)> {
    let cannot_read = || format!("cannot read {}", path.display());
    let mut reader = BufReader::new(File::open(path).with_context(cannot_read)?);
    let (mut reading, mut sound) = (None::<ResultsReader>, SoundPart::default());
    for number in 1.. {
        let mut line = Vec::new();
        let mut limited = reader.by_ref().take(LONGEST_LINE);
        let length = limited.read_until(b'\n', &mut line).with_context(cannot_read)? as u64;
        let place = || format!("{}:{number}", path.display());
        ensure!(length < LONGEST_LINE, "{}: the line is over the limit of 1 MB", place());
        let ends_line = line.ends_with(b"\n");
        if !ends_line && serde_json::from_slice::<IgnoredAny>(&line).is_err() {
            break;
        }
        sound = SoundPart { bytes: sound.bytes + length, ends_line };
        match (line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii(), &mut reading)
        {
            ([], _) => {}
            (line, None) => reading = Some(ResultsReader::new(line).with_context(place)?),
            (line, Some(reading)) => reading.add(line).with_context(place)?,
        }
    }
    let reading = reading.with_context(|| format!("{} holds no results", path.display()))?;
    Ok((reading.results, sound))
}

/// Checks each line, so that nothing later need doubt what it reads.
struct ResultsReader {
    results: Results,
    schedule: Schedule,
    seen: HashSet<u32>,
}

impl ResultsReader {
    fn new(line: &[u8]) -> Result<Self> {
        let header = serde_json::from_slice::<Header<serde_json::Value>>(line).ok();
        let Header { version, tournament, .. } = (header.filter(|header| header.format == FORMAT))
            .context("this is not the head of a results file in UTF-8")?;
        ensure!(version == VERSION, "these results have version {version}, not {VERSION}");
        let tournament: Tournament = serde_json::from_value(tournament)?;
        ensure!((2..=MOST_PLAYERS).contains(&tournament.players.len()), "bad number of players");
        ensure!((1..=MOST_GAMES).contains(&tournament.games), "bad number of games");
        tournament.sprt.map_or(Ok(()), |sprt| sprt.check()).map_err(anyhow::Error::msg)?;
        let schedule = Schedule::new(&tournament);
        Ok(Self { results: Results { tournament, games: Vec::new() }, schedule, seen: [].into() })
    }

    fn add(&mut self, line: &[u8]) -> Result<()> {
        let mut game: GameResult = serde_json::from_slice(line).context("the game is damaged")?;
        let number = game.game;
        let is_scheduled = self.schedule.has(number) && {
            let [first, second] = self.schedule.fixture(number).players;
            game.players == [first, second]
                || self.results.tournament.swap2 && game.players == [second, first]
        };
        ensure!(is_scheduled, "game {number} is not one of this tournament's");
        let tournament = &self.results.tournament;
        let is_sound = game.times_ms.len() == game.moves.len()
            && [0, game.moves.len()].contains(&game.evaluations.len())
            && game.opening <= game.moves.len();
        let replay = game.replay(tournament).ok().filter(|_| is_sound);
        let replay = replay.with_context(|| format!("the moves of game {number} are damaged"))?;
        ensure!(
            game.is_borne_out(replay, tournament),
            "the moves of game {number} contradict its result"
        );
        if self.seen.insert(number) {
            game.moves.shrink_to_fit();
            game.times_ms.shrink_to_fit();
            game.evaluations.shrink_to_fit();
            self.results.games.push(game);
        }
        Ok(())
    }
}
