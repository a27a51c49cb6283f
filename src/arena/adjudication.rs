//! Ends a game whose result is certain. It asks the solver and the board, and never a player.

use super::result::{Termination, Winner};
use crate::engine::Interrupt;
use crate::engine::analysis::win_within;
use crate::game::{Game, Point};

/// Before each move, on nobody's clock: about 5 ms. Nodes decide, so that a seed repeats a game.
const SOLVER_NODES: u64 = 10_000;

pub(super) struct Ruling {
    pub(super) winner: Winner,
    pub(super) ending: Termination,
    /// The win through the five, against one of the longest defences.
    pub(super) proof: Vec<Point>,
}

/// For a game that is not over, and is drawn at `most_stones`.
pub(super) fn adjudicate(game: &Game, most_stones: usize) -> Option<Ruling> {
    if !game.situation().has_room_for_five() {
        return Some(Ruling {
            winner: Winner::Draw,
            ending: Termination::NoRoom,
            proof: Vec::new(),
        });
    }
    // A five that stands ready may as well be played.
    let proof =
        win_within(game, SOLVER_NODES, &Interrupt::default()).filter(|line| line.len() > 1)?;
    let proof = (game.moves().len() + proof.len() <= most_stones).then_some(proof)?;
    Some(Ruling { winner: game.to_move().into(), ending: Termination::ProvedWin, proof })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::store::Results;

    #[test]
    #[ignore = "a measurement, on the folder of a match in QUINTA_RESULTS"]
    fn rulings_on_recorded_games() {
        let folder = std::env::var_os("QUINTA_RESULTS").expect("QUINTA_RESULTS");
        let Results { tournament, games } = Results::load(folder.as_ref()).unwrap();
        let (mut rulings, mut contradictions) = (0, 0);
        for played in &games {
            let mut game = Game::new(tournament.size, tournament.rule);
            let ruling = played.points().enumerate().find_map(|(ply, point)| {
                let ruling = (ply >= played.opening)
                    .then(|| adjudicate(&game, tournament.most_stones()))
                    .flatten();
                game.play(point).unwrap();
                Some((ply, ruling?.winner))
            });
            rulings += usize::from(ruling.is_some());
            if let Some((ply, winner)) = ruling.filter(|&(_, winner)| winner != played.winner) {
                println!(
                    "game {}: {winner:?} after {ply} moves, but {:?} in play",
                    played.game, played.winner
                );
                contradictions += 1;
            }
        }
        println!("{} games, {rulings} rulings, {contradictions} contradictions", games.len());
        assert!(rulings > 0);
    }
}
