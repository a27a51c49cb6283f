//! The progress bar on stderr, with the running score. A log file gets a line now and then.

use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use crate::arena::result::GameResult;
use crate::arena::standings::Standings;

const TEMPLATE: &str = "{bar:20} {pos}/{len}  {left} left  {wide_msg}";
const BAR_INTERVAL: Duration = Duration::from_millis(1);
const LOG_INTERVAL: Duration = Duration::from_secs(5);

pub(in crate::arena) struct MatchProgress {
    bar: ProgressBar,
    /// How many games earlier runs played.
    resumed: u64,
    last_shown: Instant,
    /// The players whose pondering has been told.
    ponderers: HashSet<usize>,
}

impl MatchProgress {
    pub(in crate::arena) fn new(done: usize, pending: usize, standings: &Standings) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let (resumed, all) = (done as u64, (done + pending) as u64);
        let style = style.with_key("left", move |bar: &ProgressState, to: &mut dyn fmt::Write| {
            _ = to.write_str(&time_left(bar.elapsed(), bar.pos() - resumed, all - bar.pos()));
        });
        let bar = ProgressBar::new(all).with_style(style).with_position(resumed);
        let bar = bar.with_message(score(standings));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        let progress = Self { bar, resumed, last_shown: Instant::now(), ponderers: HashSet::new() };
        if done > 0 {
            progress.say(&format!("resuming with {done} of {all} games played"));
        }
        progress
    }

    pub(in crate::arena) fn advance(&mut self, game: &GameResult, standings: &Standings) {
        self.bar.inc(1);
        if let Some(loser) = game.loser().filter(|_| game.ending.is_forfeit()) {
            let name = &standings.tournament.players[loser].name;
            self.say(&format!("game {}: {name} forfeits ({})", game.game, game.reason()));
        }
        for (player, pondered_ms) in game.players.into_iter().zip(game.pondered_ms) {
            if pondered_ms > 0 && self.ponderers.insert(player) {
                let name = &standings.tournament.players[player].name;
                self.say(&format!(
                    "game {}: {name} thinks on its opponent's time; `suspend = true` stops that",
                    game.game
                ));
            }
        }
        let is_log = self.bar.is_hidden();
        if self.last_shown.elapsed() < if is_log { LOG_INTERVAL } else { BAR_INTERVAL } {
            return;
        }
        self.last_shown = Instant::now();
        if is_log {
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or(0));
            let left = time_left(self.bar.elapsed(), done - self.resumed, all - done);
            self.say(&format!("{done}/{all}  {left} left  {}", score(standings)));
        } else {
            self.bar.set_message(score(standings));
        }
    }

    pub(in crate::arena) fn finish(&self) {
        self.bar.finish_and_clear();
    }

    fn say(&self, line: &str) {
        self.bar.suspend(|| say!("{line}"));
    }
}

/// By the mean pace of this run. The bar's own estimate forgets all but the last seconds, which is
/// less than one slow game, and takes resumed games for fast ones.
fn time_left(elapsed: Duration, played: u64, pending: u64) -> String {
    match played {
        0 => "?".to_owned(),
        _ => format!("{:#}", HumanDuration(elapsed.mul_f64(pending as f64 / played as f64))),
    }
}

/// `hard 5-1-0 easy` for one pairing; for more, everyone's points.
fn score(standings: &Standings) -> String {
    let players = &standings.tournament.players;
    let tallies = standings.tallies();
    if let [([first, second], tally)] = tallies[..] {
        let (first, second) = (&players[first].name, &players[second].name);
        let llr = standings.sprt.as_ref().map(|sprt| format!("  LLR {:.2}", sprt.state().llr));
        let llr = llr.unwrap_or_default();
        return format!("{first} {}-{}-{} {second}{llr}", tally.wins, tally.losses, tally.draws);
    }
    let mut points = vec![0.0; players.len()];
    for ([first, second], tally) in tallies {
        points[first] += f64::from(2 * tally.wins + tally.draws) / 2.0;
        points[second] += f64::from(2 * tally.losses + tally.draws) / 2.0;
    }
    let each = players.iter().zip(points).map(|(player, sum)| format!("{} {sum}", player.name));
    each.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_mean_pace() {
        assert_eq!(time_left(Duration::from_secs(600), 2, 9), "45m");
        assert_eq!(time_left(Duration::from_secs(600), 0, 9), "?");
    }
}
