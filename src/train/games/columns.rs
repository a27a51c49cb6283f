//! Games as columns of small numbers. Numbers that are alike share a column, and each column is
//! compressed by itself.

use anyhow::{Context, Result, bail, ensure};

use super::ranking::Ranking;
use super::score_levels::ScoreLevel;
use super::{Judge, MoveKind, OUTCOMES, PlayedGame, Turn};
use crate::engine::Score;
use crate::game::{Rule, Size};

/// So many games of the largest board stay within [`MAX_COLUMN_BYTES`].
pub(super) const MAX_GAMES: usize = 2000;
const MAX_COLUMN_BYTES: usize = 4 << 20;
const ZSTD_LEVEL: i32 = 19;

#[derive(Clone, Copy)]
enum Column {
    NumberSteps,
    /// Width, height, rule and outcome.
    Heads,
    Lengths,
    OpenLabels,
    DecidedLabels,
    OpeningRanks,
    ForcedRanks,
    SearchedRanks,
}

const COLUMNS: usize = Column::SearchedRanks as usize + 1;

impl Column {
    fn of_label(expected: ScoreLevel) -> Self {
        if expected.is_decided() { Self::DecidedLabels } else { Self::OpenLabels }
    }

    fn of_rank(kind: MoveKind) -> Self {
        match kind {
            MoveKind::Opening => Self::OpeningRanks,
            MoveKind::Forced => Self::ForcedRanks,
            MoveKind::Best | MoveKind::Exploration => Self::SearchedRanks,
        }
    }
}

/// A label is the kind of move and, where that has a score, its steps from the expected level.
const OPENING: u32 = 0;
const FORCED: u32 = 1;
const BEST: u32 = 2;
const EXPLORATION: u32 = BEST + ScoreLevel::COUNT;
const LABELS: u32 = EXPLORATION + ScoreLevel::COUNT;

/// Scores are [`rounded`](super::rounded). Games in the order of their numbers pack best.
pub(super) fn pack(games: &[PlayedGame]) -> Result<Vec<u8>> {
    let mut columns: [Vec<u32>; COLUMNS] = Default::default();
    let mut put = |column: Column, number| columns[column as usize].push(number);
    let mut last_number = 0;
    for game in games {
        put(Column::NumberSteps, game.number.wrapping_sub(last_number));
        last_number = game.number;
        for byte in [game.size.width(), game.size.height(), game.rule.code(), game.outcome_code()] {
            put(Column::Heads, byte.into());
        }
        put(Column::Lengths, game.turns.len() as u32);
        let (mut ranking, mut expected) = (Ranking::new(game.size), ScoreLevel::default());
        for turn in &game.turns {
            let level = ScoreLevel::nearest(turn.score);
            let (label, level) = match turn.kind {
                MoveKind::Opening => (OPENING, expected),
                MoveKind::Forced => (FORCED, expected),
                MoveKind::Best => (BEST + level.steps_from(expected), level),
                MoveKind::Exploration => (EXPLORATION + level.steps_from(expected), level),
            };
            put(Column::of_label(expected), label);
            put(Column::of_rank(turn.kind), ranking.rank_of(turn.point));
            ranking.play(turn.point);
            expected = level.for_opponent();
        }
    }
    let compress = |column| Ok(zstd::bulk::compress(&postcard::to_stdvec(column)?, ZSTD_LEVEL)?);
    Ok(postcard::to_stdvec(&columns.iter().map(compress).collect::<Result<Vec<_>>>()?)?)
}

pub(super) fn unpack(bytes: &[u8]) -> Result<Vec<PlayedGame>> {
    let decompress = |bytes| {
        let numbers: Vec<u32> =
            postcard::from_bytes(&zstd::bulk::decompress(bytes, MAX_COLUMN_BYTES)?)?;
        Ok(numbers.into_iter())
    };
    let packed: Vec<&[u8]> = postcard::from_bytes(bytes)?;
    ensure!(packed.len() == COLUMNS, "it has {} columns", packed.len());
    let mut columns = Columns(packed.into_iter().map(decompress).collect::<Result<_>>()?);
    let mut games: Vec<PlayedGame> = Vec::new();
    while let Some(step) = columns.0[Column::NumberSteps as usize].next() {
        ensure!(games.len() < MAX_GAMES, "it has over {MAX_GAMES} games");
        let number = games.last().map_or(0, |last| last.number).wrapping_add(step);
        games.push(columns.take_game(number)?);
    }
    ensure!(columns.0.iter().all(|column| column.len() == 0), "a column is too long");
    Ok(games)
}

struct Columns(Vec<std::vec::IntoIter<u32>>);

impl Columns {
    fn take(&mut self, column: Column) -> Result<u32> {
        self.0[column as usize].next().context("a column is too short")
    }

    fn take_game(&mut self, number: u32) -> Result<PlayedGame> {
        let mut head = || Ok::<_, anyhow::Error>(u8::try_from(self.take(Column::Heads)?)?);
        let size = Size::new(head()?, head()?)?;
        let rule = Rule::from_code(head()?).context("unknown rule")?;
        let outcome = *OUTCOMES.get(usize::from(head()?)).context("unknown outcome")?;
        let length = self.take(Column::Lengths)? as usize;
        ensure!(length <= size.area(), "a game is too long");

        let (mut ranking, mut expected) = (Ranking::new(size), ScoreLevel::default());
        let mut turns = Vec::with_capacity(length);
        for _ in 0..length {
            let (kind, level) = match self.take(Column::of_label(expected))? {
                OPENING => (MoveKind::Opening, None),
                FORCED => (MoveKind::Forced, None),
                label @ BEST..EXPLORATION => (MoveKind::Best, Some(expected.after(label - BEST))),
                label @ EXPLORATION..LABELS => {
                    (MoveKind::Exploration, Some(expected.after(label - EXPLORATION)))
                }
                _ => bail!("unknown kind of move"),
            };
            let rank = self.take(Column::of_rank(kind))?;
            let point = ranking.point_at(rank).context("a move is off the board")?;
            turns.push(Turn { point, kind, score: level.map_or(Score::DRAW, ScoreLevel::score) });
            ranking.play(point);
            expected = level.unwrap_or(expected).for_opponent();
        }
        PlayedGame { number, size, rule, outcome, turns, judge: Judge::Engine }.checked()
    }
}
