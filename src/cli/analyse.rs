//! `quinta analyse`: the best lines of a position.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::position_args::PositionArgs;
use super::search_args::SearchArgs;
use super::{json, search_args};
use crate::engine::{Line, Report, Score};
use crate::game::Colour;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// Stop after this many milliseconds; Ctrl-C stops sooner and keeps the result
    #[arg(long, value_name = "MS", default_value = "5000", value_parser = search_args::milliseconds())]
    time: Duration,
    #[command(flatten)]
    search: SearchArgs,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let game = search_args::unfinished_game(&args.position)?;
    let mut engine = args.search.engine()?;
    let (mover, interrupt) = (game.to_move(), search_args::catch_ctrl_c()?);
    let (lines, limits) = (usize::from(args.lines), args.search.limits(args.time));

    // A terminal shows one table that changes. A file or a pipe gets each table in turn.
    let live = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    let report = engine.analyse(&game, lines, limits, &interrupt, &mut |report| {
        if live.is_hidden() {
            _ = writeln!(std::io::stderr(), "{}\n", table(report, mover));
        } else {
            live.set_message(table(report, mover));
        }
    });
    live.finish_and_clear();

    let report = report.context("Black has no legal move: every empty point is banned")?;
    if args.json {
        json::print(&Document::new(&report, mover))
    } else {
        Ok(writeln!(std::io::stdout(), "{}", table(&report, mover))?)
    }
}

fn table(report: &Report, mover: Colour) -> String {
    let (nodes, ms) = (report.nodes, report.elapsed.as_millis());
    let mut rows = vec![
        format!("{mover} to move, {nodes} nodes in {ms} ms"),
        format!("{:>6}  {:>11}  {:>5}  Line", "Score", "Win rate", "Depth"),
    ];
    rows.extend(report.lines.iter().map(|&Line { ref moves, score, depth }| {
        let standing = match proved(score) {
            Some(result) => format!("proved {result}"),
            None => format!("{:.1}%", 100.0 * win_rate(score)),
        };
        format!("{score:>6}  {standing:>11}  {depth:>5}  {}", search_args::line_text(moves))
    }));
    rows.join("\n")
}

fn proved(score: Score) -> Option<&'static str> {
    score.is_decisive().then_some(if score.is_win() { "win" } else { "loss" })
}

fn win_rate(score: Score) -> f64 {
    search_args::rounded_rate(score.win_rate(), score.is_decisive())
}

#[derive(Serialize)]
struct Document {
    to_move: &'static str,
    lines: Vec<LineEntry>,
    nodes: u64,
    milliseconds: u128,
}

#[derive(Serialize)]
struct LineEntry {
    moves: Vec<[u8; 2]>,
    score: i32,
    win_rate: f64,
    depth: u32,
    proved: Option<&'static str>,
}

impl Document {
    fn new(report: &Report, mover: Colour) -> Self {
        let entry = |line: &Line| LineEntry {
            moves: json::points(&line.moves),
            score: line.score.0,
            win_rate: win_rate(line.score),
            depth: line.depth,
            proved: proved(line.score),
        };
        Self {
            to_move: json::colour(mover),
            lines: report.lines.iter().map(entry).collect(),
            nodes: report.nodes,
            milliseconds: report.elapsed.as_millis(),
        }
    }
}
