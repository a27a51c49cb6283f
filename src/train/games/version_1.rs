//! Format 1: games one by one, each behind its length, with no checksum.

use anyhow::{Context, Result, ensure};

use super::{Judge, MoveKind, OUTCOMES, PlayedGame, Turn};
use crate::engine::Score;
use crate::game::{Rule, Size};
use crate::position::Cell;

/// A game's number, width, height, rule and outcome.
const GAME_HEAD_BYTES: usize = 8;
const TURN_BYTES: usize = 4;
const MOVE_KINDS: [MoveKind; 4] =
    [MoveKind::Opening, MoveKind::Best, MoveKind::Exploration, MoveKind::Forced];

pub(super) fn encode(game: &PlayedGame) -> Vec<u8> {
    let mut bytes = (game.turns.len() as u16).to_le_bytes().to_vec();
    bytes.extend(game.number.to_le_bytes());
    bytes.extend([game.size.width(), game.size.height(), game.rule.code(), game.outcome_code()]);
    for turn in &game.turns {
        let played = Cell::from(turn.point).index() as u16 | (turn.kind as u16) << 10;
        bytes.extend(played.to_le_bytes());
        bytes.extend((turn.score.0 as i16).to_le_bytes());
    }
    bytes
}

/// `bytes` follow the count of turns. Part of a turn at their end is ignored.
fn decode(bytes: &[u8]) -> Result<PlayedGame> {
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
    let game = PlayedGame {
        number: u32::from_le_bytes([a, b, c, d]),
        size: Size::new(width, height)?,
        rule: Rule::from_code(rule).context("unknown rule")?,
        outcome: *OUTCOMES.get(usize::from(outcome)).context("unknown outcome")?,
        turns: turns.as_chunks().0.iter().map(turn).collect::<Result<_>>()?,
        judge: Judge::Engine,
    };
    game.checked()
}

/// The whole games from byte `end` on, and the place where they end. From `written` on the file is
/// all zeros.
pub(super) fn read(
    file: &[u8],
    mut end: usize,
    written: usize,
) -> Result<(Vec<PlayedGame>, usize)> {
    let mut games = Vec::new();
    while let Some(&count) = file[end..].first_chunk() {
        let damaged = || format!("game {} at byte {end} is damaged", games.len() + 1);
        let count = usize::from(u16::from_le_bytes(count));
        ensure!(count <= Cell::COUNT, "{}: too long", damaged());
        let (start, next) = (end + 2, end + 2 + GAME_HEAD_BYTES + TURN_BYTES * count);
        let begins_a_game = |bytes: &[u8]| bytes.len() < GAME_HEAD_BYTES || decode(bytes).is_ok();
        let is_cut_off = || written <= next && begins_a_game(&file[start..written.max(start)]);
        match decode(&file[start..next.min(file.len())]) {
            Ok(game) if next <= file.len() => games.push(game),
            Err(error) if !is_cut_off() => return Err(error.context(damaged())),
            _ => break,
        }
        end = next;
    }
    Ok((games, end))
}
