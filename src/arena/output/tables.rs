//! A summary as rows of words, for the terminal and the report alike.

use std::collections::BTreeMap;

use crate::arena::result::Termination;
use crate::arena::stats::Verdict;
use crate::arena::summary::{PairingSummary, PlayerSummary, Summary};

/// The first row is the heading, and the first column holds names.
pub(super) type TextRows = Vec<Vec<String>>;

pub(super) fn title(summary: &Summary) -> String {
    let Summary { name, games, planned, .. } = summary;
    let noun = if *planned == 1 { "game" } else { "games" };
    if games == planned {
        format!("{name}: {games} {noun}")
    } else {
        format!("{name}: {games} of {planned} {noun}")
    }
}

pub(super) fn tables(summary: &Summary) -> [TextRows; 3] {
    let heading = |words: &[&str]| words.iter().copied().map(String::from).collect();
    let pairings = heading(&["Pairing", "Result", "Score", "Elo", "95% interval"]);
    let players = heading(&["Player", "Rating", "Mean move", "Longest move", "Forfeits"]);
    [
        cross_table(summary),
        [pairings].into_iter().chain(summary.pairings.iter().map(pairing_row)).collect(),
        [players].into_iter().chain(ranked(summary).into_iter().map(player_row)).collect(),
    ]
}

/// The sentences under the tables.
pub(super) fn notes(summary: &Summary) -> Vec<String> {
    let mut notes = vec![format!("Endings: {}", counted(&summary.endings))];
    for player in summary.players.iter().filter(|player| player.fouls > 0) {
        notes.push(format!("Games lost by {} to a banned move: {}", player.name, player.fouls));
    }
    for PlayerSummary { name, pondered, builds, .. } in &summary.players {
        notes.extend(
            (*pondered > 0).then(|| {
                format!("Games in which {name} thought on its opponent's time: {pondered}")
            }),
        );
        notes.extend(
            (*builds > 1)
                .then(|| format!("The games of {name} are from {builds} different builds")),
        );
    }
    let left_out: u32 = summary.pairings.iter().map(|pairing| pairing.left_out).sum();
    if left_out > 0 {
        notes.push(format!("Forfeits left out of the score: {left_out}"));
    }
    if let Some(sprt) = &summary.sprt {
        let (elo0, elo1) = (sprt.test.elo0, sprt.test.elo1);
        let verdict = match sprt.verdict {
            Some(Verdict::H0) => "H0 accepted",
            Some(Verdict::H1) => "H1 accepted",
            None => "no verdict",
        };
        let llr = format!("LLR {:.2} ({:.2} to {:.2})", sprt.llr, sprt.lower, sprt.upper);
        notes.push(format!("SPRT of {elo0} Elo (H0) against {elo1} (H1): {llr}, {verdict}"));
    }
    notes
}

/// The strongest first.
pub(super) fn ranked(summary: &Summary) -> Vec<&PlayerSummary> {
    let mut players: Vec<_> = summary.players.iter().collect();
    players.sort_by(|a, b| b.rating.total_cmp(&a.rating));
    players
}

fn cross_table(summary: &Summary) -> TextRows {
    let names: Vec<_> = ranked(summary).iter().map(|player| player.name.as_str()).collect();
    // Wins, losses and draws of `name` against `other`.
    let games = |name: &str, other: &str| {
        summary.pairings.iter().find_map(|p| match (p.first.as_str(), p.second.as_str()) {
            players if players == (name, other) => Some([p.wins, p.losses, p.draws]),
            players if players == (other, name) => Some([p.losses, p.wins, p.draws]),
            _ => None,
        })
    };
    let row = |&name: &&str| {
        let cells: Vec<_> = names.iter().map(|other| games(name, other)).collect();
        let half_points: u32 = cells.iter().flatten().map(|[won, _, drawn]| 2 * won + drawn).sum();
        let cells = cells.into_iter().map(|cell| cell.map_or_else(|| ".".to_owned(), result));
        let points = (f64::from(half_points) / 2.0).to_string();
        [name.to_owned()].into_iter().chain(cells).chain([points]).collect()
    };
    let heading = [&["Won-lost-drawn"], &names[..], &["Total"]].concat();
    let heading = heading.into_iter().map(String::from).collect();
    [heading].into_iter().chain(names.iter().map(row)).collect()
}

/// `12-0`, or `7-3-2` with draws.
fn result([wins, losses, draws]: [u32; 3]) -> String {
    if draws == 0 { format!("{wins}-{losses}") } else { format!("{wins}-{losses}-{draws}") }
}

fn pairing_row(pairing: &PairingSummary) -> Vec<String> {
    let unbounded = match pairing.score {
        None => ".",
        Some(_) if pairing.wins > 0 => "+inf",
        Some(_) => "-inf",
    };
    vec![
        format!("{} vs {}", pairing.first, pairing.second),
        result([pairing.wins, pairing.losses, pairing.draws]),
        pairing.score.map_or_else(|| ".".to_owned(), |score| format!("{:.1}%", 100.0 * score)),
        signed(pairing.elo, unbounded),
        format!("{} to {}", signed(pairing.elo_low, "-inf"), signed(pairing.elo_high, "+inf")),
    ]
}

fn signed(elo: Option<f64>, otherwise: &str) -> String {
    elo.map_or_else(|| otherwise.to_owned(), |elo| format!("{:+}", elo.round() as i64))
}

fn player_row(player: &PlayerSummary) -> Vec<String> {
    let time = |ms: f64| format!("{ms:.*} ms", if ms < 10.0 { 2 } else { 0 });
    vec![
        player.name.clone(),
        format!("{:.0}", player.rating),
        time(player.mean_move_ms),
        time(player.longest_move_ms),
        counted(&player.forfeits),
    ]
}

fn counted(endings: &BTreeMap<Termination, u32>) -> String {
    let each: Vec<_> =
        endings.iter().map(|(ending, n)| format!("{} ({n})", ending.words())).collect();
    if each.is_empty() { "none".to_owned() } else { each.join(", ") }
}
