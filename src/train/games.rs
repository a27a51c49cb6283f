//! The file of self-play games. `docs/training.md` gives its layout.
//!
//! Games are appended one by one, each behind its length, so a file that is cut off loses only its
//! last game.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::engine::Score;
use crate::game::{Colour, Game, Outcome, Point, Rule, Size};
use crate::position::Cell;

const MAGIC: &[u8; 8] = b"QUINTA-G";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = 28;
/// A game's number, width, height, rule and outcome.
const GAME_HEAD_BYTES: usize = 8;
const TURN_BYTES: usize = 4;

/// What decides the games of a file. More games can be added only by the same recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub(crate) seed: u64,
    /// For each move.
    pub(crate) nodes: u32,
    pub(crate) rule: Rule,
    /// A checksum of the weights that played.
    pub(crate) weights: u32,
    /// Whether the sides searched with varied constants.
    pub(crate) is_tuning: bool,
}

impl Recipe {
    fn header(&self) -> Vec<u8> {
        let (seed, nodes) = (self.seed.to_le_bytes(), self.nodes.to_le_bytes());
        let (weights, rule) =
            (self.weights.to_le_bytes(), [self.rule.code(), self.is_tuning.into()]);
        [&MAGIC[..], &VERSION.to_le_bytes(), &rule, &seed, &nodes, &weights].concat()
    }

    /// Reads a file's header.
    fn read(input: &mut impl Read) -> Result<Self> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
            let (first, rest) =
                bytes.split_first_chunk().context("it is cut off before its first game")?;
            *bytes = rest;
            Ok(*first)
        }

        let header = read_up_to(input, HEADER_BYTES)?;
        let rest = &mut header
            .strip_prefix(MAGIC)
            .context("this is not a file of Quinta's self-play games")?;
        let version = u16::from_le_bytes(take(rest)?);
        ensure!(
            version == VERSION,
            "the games have format {version}, and this build reads {VERSION}"
        );
        let [rule, is_tuning] = take(rest)?;
        Ok(Self {
            rule: Rule::from_code(rule).context("its header names an unknown rule")?,
            is_tuning: is_tuning != 0,
            seed: u64::from_le_bytes(take(rest)?),
            nodes: u32::from_le_bytes(take(rest)?),
            weights: u32::from_le_bytes(take(rest)?),
        })
    }

    /// Names the first setting in which the `stored` recipe differs.
    fn check(self, stored: Self) -> Result<()> {
        let difference = match stored {
            _ if stored == self => return Ok(()),
            Self { rule, .. } if rule != self.rule => format!("the rule {rule}"),
            Self { is_tuning, .. } if is_tuning != self.is_tuning => {
                "another choice of --tune".into()
            }
            Self { seed, .. } if seed != self.seed => format!("seed {seed}"),
            Self { nodes, .. } if nodes != self.nodes => format!("{nodes} nodes a move"),
            _ => "other weights".into(),
        };
        bail!("its games were played with {difference}: keep to that, or choose another file")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveKind {
    /// Part of the opening: the position was not searched.
    Opening,
    /// The search's best move.
    Best,
    /// Another move, so that the games also visit positions that good play avoids.
    Exploration,
    /// The only move that does not lose. Its score is from a mere glance.
    Forced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) point: Point,
    pub(super) kind: MoveKind,
    /// The search's score for the mover, before the move.
    pub(super) score: Score,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    pub(super) number: u32,
    pub(super) size: Size,
    pub(super) rule: Rule,
    pub(super) outcome: Outcome,
    pub(super) turns: Vec<Turn>,
}

const OUTCOMES: [Outcome; 3] =
    [Outcome::Draw, Outcome::Win(Colour::Black), Outcome::Win(Colour::White)];
const MOVE_KINDS: [MoveKind; 4] =
    [MoveKind::Opening, MoveKind::Best, MoveKind::Exploration, MoveKind::Forced];

impl PlayedGame {
    pub(super) fn encode(&self) -> Vec<u8> {
        let outcome = OUTCOMES.iter().take_while(|&&outcome| outcome != self.outcome).count();
        let mut bytes = (self.turns.len() as u16).to_le_bytes().to_vec();
        bytes.extend(self.number.to_le_bytes());
        bytes.extend([self.size.width(), self.size.height(), self.rule.code(), outcome as u8]);
        for turn in &self.turns {
            let played = Cell::from(turn.point).index() as u16 | (turn.kind as u16) << 10;
            bytes.extend(played.to_le_bytes());
            bytes.extend((turn.score.0 as i16).to_le_bytes());
        }
        bytes
    }

    /// `bytes` follow the count of turns. Part of a turn at their end is ignored.
    fn decode(bytes: &[u8]) -> Result<Self> {
        let (&[a, b, c, d, width, height, rule, outcome], turns) =
            bytes.split_first_chunk::<GAME_HEAD_BYTES>().context("a game has a head")?;
        let turn = |&[low, high, score @ ..]: &[u8; TURN_BYTES]| {
            let played = usize::from(u16::from_le_bytes([low, high]));
            Ok(Turn {
                point: Cell::from_index(played).point(),
                kind: *MOVE_KINDS.get(played >> 10).context("unknown kind of move")?,
                score: Score(i16::from_le_bytes(score).into()),
            })
        };
        let game = Self {
            number: u32::from_le_bytes([a, b, c, d]),
            size: Size::new(width, height)?,
            rule: Rule::from_code(rule).context("unknown rule")?,
            outcome: *OUTCOMES.get(usize::from(outcome)).context("unknown outcome")?,
            turns: turns.as_chunks().0.iter().map(turn).collect::<Result<_>>()?,
        };
        // Zeros would pass for such a move.
        let is_opening = |turn: &Turn| turn.kind == MoveKind::Opening;
        let is_late = |pair: &[Turn]| !is_opening(&pair[0]) && is_opening(&pair[1]);
        ensure!(!game.turns.windows(2).any(is_late), "an opening move follows a searched one");
        let moves: Vec<_> = game.turns.iter().map(|turn| turn.point).collect();
        Game::with_moves(game.size, game.rule, &moves)?;
        Ok(game)
    }
}

/// The whole games of a file.
pub(crate) fn read_games(path: &Path) -> Result<Vec<PlayedGame>> {
    let read = || {
        let mut input = BufReader::new(File::open(path)?);
        Recipe::read(&mut input)?;
        Ok::<_, anyhow::Error>(read_to_last_whole_game(&mut input)?.0)
    };
    read().with_context(|| path.display().to_string())
}

/// The games, and the place in the file where they end.
fn read_to_last_whole_game(input: &mut impl BufRead) -> Result<(Vec<PlayedGame>, u64)> {
    let (mut games, mut end) = (Vec::new(), HEADER_BYTES as u64);
    while let Ok(count) = read_up_to(input, 2)?.try_into().map(u16::from_le_bytes) {
        let damaged = || format!("game {} at byte {end} is damaged", games.len() + 1);
        ensure!(usize::from(count) <= Cell::COUNT, "{}: too long", damaged());
        let length = GAME_HEAD_BYTES + TURN_BYTES * usize::from(count);
        let bytes = read_up_to(input, length)?;
        match PlayedGame::decode(&bytes) {
            Ok(game) if bytes.len() == length => games.push(game),
            Err(error) if !(begins_a_game(&bytes) && is_all_zeros(input)?) => {
                return Err(error.context(damaged()));
            }
            _ => break,
        }
        end += 2 + length as u64;
    }
    Ok((games, end))
}

/// A power cut can leave zeros in place of the last bytes written, so those do not count.
fn begins_a_game(bytes: &[u8]) -> bool {
    let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    written < GAME_HEAD_BYTES || PlayedGame::decode(&bytes[..written]).is_ok()
}

fn is_all_zeros(input: &mut impl BufRead) -> std::io::Result<bool> {
    Ok(input.bytes().find(|byte| !matches!(byte, Ok(0))).transpose()?.is_none())
}

fn read_up_to(input: &mut impl Read, length: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    input.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file that games are being added to. No other process can add to it meanwhile.
pub(super) struct GameWriter(File);

impl GameWriter {
    /// Makes the file, or opens it after its last whole game. Returns the games that it holds.
    pub(super) fn open(path: &Path, recipe: Recipe) -> Result<(Self, Vec<PlayedGame>)> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another process is adding games to it");
        }
        if let Some(missing) = recipe.header().strip_prefix(&*read_up_to(&mut file, HEADER_BYTES)?)
        {
            file.write_all(missing)?;
        }
        file.rewind()?;
        let mut input = BufReader::new(&file);
        recipe.check(Recipe::read(&mut input)?)?;
        let (games, end) = read_to_last_whole_game(&mut input)?;
        file.set_len(end)?;
        file.seek(std::io::SeekFrom::End(0))?;
        Ok((Self(file), games))
    }

    pub(super) fn add(&mut self, game: &PlayedGame) -> std::io::Result<()> {
        self.0.write_all(&game.encode())
    }
}
