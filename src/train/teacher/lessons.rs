//! What the teacher learns from a game.

use std::io::Write;

use anyhow::Result;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::verdict::Verdict;
use super::wire::{self, Message, Opinion, Policy};
use crate::game::{Outcome, Situation};
use crate::position::{Neighbourhood, Position};
use crate::train::games::{MoveKind, PlayedGame};
use crate::train::samples::targets;

/// For any game. The teacher has the room to carry a slow advantage back by itself.
const TD_LAMBDA: f32 = 0.9;
const GAMES_PER_MESSAGE: usize = 500;

/// Sends the lessons of those `games` that have a square board.
pub(crate) fn send_lessons(mut games: Vec<PlayedGame>, output: &mut dyn Write) -> Result<()> {
    games.retain(|game| game.size.width() == game.size.height());
    games.sort_by_key(|game| game.size.width());
    let by_size = games.chunk_by(|a, b| a.size == b.size);
    for games in by_size.flat_map(|games| games.chunks(GAMES_PER_MESSAGE)) {
        let of_games: Vec<_> =
            games.par_iter().map(|game| lessons(game, Vec::new(), 1.0)).collect();
        let message = of_games.into_iter().fold(Message::default(), Message::append);
        message.send(games[0].size.width(), output)?;
    }
    Ok(())
}

/// One for each searched position that the teacher could be asked about. `policies` are by ply.
/// Where they end, the search's choice stands in. A drawn game was so with the chance `if_drawn`,
/// which is below 1 where it was cut short.
pub(super) fn lessons(game: &PlayedGame, policies: Vec<Policy>, if_drawn: f32) -> Message {
    let mut position = Position::new(&Situation::new(game.size, game.rule), Neighbourhood::WIDE);
    let (side, draw) = (game.size.width(), if_drawn * f32::from(game.outcome == Outcome::Draw));
    let (mut message, mut policies) = (Message::default(), policies.into_iter());
    for (turn, value) in game.turns.iter().zip(targets(game, TD_LAMBDA)) {
        let (cell, policy) = (turn.point.into(), policies.next());
        if turn.kind != MoveKind::Opening
            && let Verdict::Open(moves) = Verdict::of(&mut position)
        {
            let is_taught = turn.is_choice() && moves.contains(cell);
            let policy = policy.unwrap_or_else(|| Vec::from_iter(is_taught.then_some((cell, 1.0))));
            let start = message.boards.len();
            message.boards.resize(start + wire::board_bytes(side), 0);
            wire::write_board(&position, &moves, side, &mut message.boards[start..]);
            Opinion { value, draw, policy }.write(side, &mut message.opinions);
        }
        position.make(cell);
    }
    message
}
