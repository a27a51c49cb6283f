//! The searches of one position: its best lines, and a proof of a win.

use std::time::Duration;

use anyhow::anyhow;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::link::Link;
use super::play::Plain;
use super::view::{Xy, pairs};
use super::{Failure, Outcome, search, strongest_engine};
use crate::engine::analysis::Solution;
use crate::engine::{Bench, Interrupt, Limits, Line, Report};
use crate::game::{Game, Rule};
use crate::study::{Refusal, draw_rate, find_win};

/// Of the routes that have a limit.
pub(super) const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const USUAL_LINES: usize = 3;
const MOST_LINES: usize = 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimedRequest {
    link: Link,
    /// In milliseconds.
    time: u64,
}

#[derive(Deserialize)]
pub(super) struct EndlessRequest {
    link: Link,
    lines: usize,
}

/// From the view of the side to move.
#[derive(Deserialize, Serialize)]
pub(super) struct Candidate {
    pub(super) moves: Vec<Xy>,
    pub(super) depth: u32,
    pub(super) score: i16,
    win_rate: f64,
    proved: Option<String>,
}

/// Answers with the best lines, again each time that they deepen.
pub(super) fn timed(request: TimedRequest) -> Outcome {
    let time = Duration::from_millis(request.time);
    if time > LONGEST_SEARCH {
        return Err(anyhow!("time: the limit is {} ms", LONGEST_SEARCH.as_millis()).into());
    }
    let session = request.link.read()?.shown();
    if session.outcome().is_some() {
        return Err(Refusal::GAME_OVER.into());
    }
    search(move |interrupt, send| {
        let tell = |report: &Report| send(candidates(report, session.game().rule()));
        analyse(session.game(), USUAL_LINES, time, interrupt, tell);
    })
}

/// Goes on until it is stopped, or can learn no more.
pub(super) fn endless(request: EndlessRequest) -> Outcome {
    let game = unfinished_game(&request.link)?;
    search(move |interrupt, send| {
        let tell = |report: &Report| {
            let draws = draw_rate(report.best().score, game.situation());
            let speed = report.nodes_per_second();
            send(
                json!({ "lines": candidates(report, game.rule()), "speed": speed, "draw_rate": draws }),
            );
        };
        analyse(&game, request.lines.clamp(1, MOST_LINES), Duration::MAX, interrupt, tell);
    })
}

pub(super) fn solve(request: Plain) -> Outcome {
    let game = unfinished_game(&request.link)?;
    search(move |interrupt, send| {
        send(match find_win(&mut strongest_engine(), &game, interrupt) {
            Solution::Win(line) => json!({ "result": "win", "line": pairs(&line) }),
            Solution::None => json!({ "result": "none", "line": [] }),
            Solution::Unknown => json!({ "result": "unknown", "line": [] }),
        });
    })
}

/// That of `quinta bench`, to compare the builds by.
pub(super) fn bench() -> Outcome {
    search(|_, send| {
        let (nodes, time) = Bench::default().run(|_| {});
        send(json!({ "nodes": nodes, "milliseconds": time.as_secs_f64() * 1000.0 }));
    })
}

fn unfinished_game(link: &Link) -> Result<Game, Failure> {
    let game = link.game()?;
    if game.outcome().is_some() { Err(Refusal::GAME_OVER.into()) } else { Ok(game) }
}

fn analyse(
    game: &Game,
    lines: usize,
    time: Duration,
    interrupt: &Interrupt,
    mut tell: impl Fn(&Report),
) {
    let limits = Limits::default().time(time);
    if let Some(report) = strongest_engine().best_lines(game, lines, limits, interrupt, &mut tell) {
        tell(&report);
    }
}

fn candidates(report: &Report, rule: Rule) -> Vec<Candidate> {
    let candidate = |Line { moves, score, depth }: &Line| Candidate {
        moves: pairs(moves),
        depth: *depth,
        score: score.0 as i16,
        win_rate: score.win_rate(rule),
        proved: score.is_decisive().then(|| if score.is_win() { "win" } else { "loss" }.into()),
    };
    report.lines.iter().map(candidate).collect()
}
