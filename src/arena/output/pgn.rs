//! Results as PGN, for rating programs such as Ordo and BayesElo. It has no moves.

use crate::arena::result::{GameResult, Winner};
use crate::arena::tournament::Tournament;

/// The side that moves first is White there, as in chess. A game left out of the score is open.
pub(super) fn game(tournament: &Tournament, game: &GameResult) -> String {
    let [first, second] = game.players.map(|player| tournament.players[player].name.as_str());
    let result = match game.winner {
        _ if !game.is_scored(tournament) => "*",
        Winner::Black => "1-0",
        Winner::White => "0-1",
        Winner::Draw => "1/2-1/2",
    };
    let tags = [
        ("Event", tournament.name.as_str()),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", &game.game.to_string()),
        ("White", first),
        ("Black", second),
        ("Result", result),
        ("Termination", game.ending.words()),
    ];
    // Those programs know none of PGN's escapes.
    let plain = |text: &str| crate::record::one_line(text).replace('"', "'").replace('\\', "/");
    format!(
        "{}\n{result}\n\n",
        tags.map(|(name, text)| format!("[{name} \"{}\"]\n", plain(text))).concat()
    )
}
