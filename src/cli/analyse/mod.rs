//! `quinta analyse`: the best lines of a position.

mod batch;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::position_args::PositionArgs;
use super::search_args::{SearchArgs, win_rate};
use super::{json, places, search_args};
use crate::book::Store;
use crate::engine::{Known, Limits, Line, Report, Score};
use crate::game::Game;
use crate::record::Rows;
use crate::study::draw_rate;

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// The table is silent on a draw that is less likely than this.
const NOTABLE_DRAW_RATE: f64 = 0.1;
const NO_MOVE: &str = "Black has no legal move: every empty point is banned";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// Stop after this many milliseconds; Ctrl-C stops sooner and keeps the result [default: 5000, or none with --nodes]
    #[arg(long, value_name = "MS", value_parser = search_args::milliseconds())]
    time: Option<Duration>,
    /// Stop after about this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Analyse the moves or the link on each line of a file, or of - for standard input, and print a line of JSON for each
    #[arg(long, value_name = "FILE", group = "position")]
    #[arg(conflicts_with_all = ["file", "moves", "black", "white", "to_move", "ply", "at", "game"])]
    batch: Option<PathBuf>,
    /// Start from what this book knows, and add to it what is found
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    book: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Args {
    fn limits(&self) -> Limits {
        let time = self.time.or(self.nodes.is_none().then_some(DEFAULT_TIME));
        Limits { nodes: self.nodes, ..self.search.limits(time) }
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    if let Some(path) = &args.batch {
        return batch::run(path, &args);
    }
    let (game, rows) = (search_args::unfinished_game(&args.position)?, args.position.rows());
    places::check_outputs(args.position.path(), [args.book.as_deref()])?;
    let mut store = args.book.as_deref().map(Store::open).transpose()?;
    let report = search(&game, store.as_mut(), &args)?;
    // Neither is given up because the other cannot be written.
    let printed = if args.json {
        json::print(&Document::new(&report, &game))
    } else {
        writeln!(std::io::stdout(), "{}", table(&report, &game, rows)).map_err(Into::into)
    };
    store.map_or(Ok(()), |mut store| store.save()).and(printed)
}

fn search(game: &Game, mut store: Option<&mut Store>, args: &Args) -> Result<Report> {
    let (mut engine, interrupt) = (args.search.engine()?, search_args::catch_ctrl_c()?);
    let (lines, limits, situation) = (usize::from(args.lines), args.limits(), game.situation());
    let known = store.as_ref().map(|store| Known::of(&store.book, situation));
    if let Some(report) =
        known.as_ref().and_then(|it| engine.known_analysis(it, game, lines, limits))
    {
        return Ok(report);
    }
    let with_known = |report: &Report| match &known {
        Some(known) => {
            Report { lines: known.merged(&report.lines, situation, lines), ..report.clone() }
        }
        None => report.clone(),
    };
    let learn = |store: &mut Store, report: &Report| {
        // The moves kept from the search are lost too, but may last longer.
        let best =
            with_known(report).lines.into_iter().take(usize::from(report.best().score.is_loss()));
        store.book.learn(game, &Vec::from_iter(best.chain(report.lines.clone())), true);
    };

    // A terminal shows one table that changes. A file or a pipe gets each table in turn.
    let live = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    let refuted = known.as_ref().map(|known| known.refuted(situation)).unwrap_or_default();
    let report =
        engine.best_lines_without(&refuted, game, lines, limits, &interrupt, &mut |report| {
            let table = table(&with_known(report), game, args.position.rows());
            if live.is_hidden() {
                _ = writeln!(std::io::stderr(), "{table}\n");
            } else {
                live.set_message(table);
            }
            if let Some(store) = store.as_mut().filter(|store| store.is_save_due()) {
                learn(store, report);
                store.save_if_due();
            }
        });
    live.finish_and_clear();
    let report = report.context(NO_MOVE)?;
    store.into_iter().for_each(|store| learn(store, &report));
    Ok(with_known(&report))
}

fn table(report: &Report, game: &Game, rows: Rows) -> String {
    let (mover, notation) = (game.to_move(), rows.on(game.size()));
    let (nodes, ms) = (report.nodes, report.elapsed.as_millis());
    let mut rows = vec![
        format!("{mover} to move, {nodes} nodes in {ms} ms"),
        format!("{:>6}  {:>11}  {:>5}  Line", "Score", "Win rate", "Depth"),
    ];
    rows.extend(report.lines.iter().map(|&Line { ref moves, score, depth }| {
        let standing = match proved(score) {
            Some(result) => format!("proved {result}"),
            None => format!("{:.1}%", 100.0 * win_rate(score, game.rule())),
        };
        let mut line = notation.line(moves.iter().copied());
        let twins = game.situation().twins(moves[0]);
        if !twins.is_empty() {
            line += &format!("  (twins: {})", notation.line(twins));
        }
        format!("{score:>6}  {standing:>11}  {depth:>5}  {line}")
    }));
    let draws = draw_rate(report.best().score, game.situation());
    if let Some(rate) = draws.filter(|&rate| rate >= NOTABLE_DRAW_RATE) {
        rows.push(format!("Chance of a draw: {:.0}%", (100.0 * rate).min(99.0)));
    }
    rows.join("\n")
}

fn proved(score: Score) -> Option<&'static str> {
    score.is_decisive().then_some(if score.is_win() { "win" } else { "loss" })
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
    twins: Vec<[u8; 2]>,
    score: i32,
    win_rate: f64,
    draw_rate: Option<f64>,
    depth: u32,
    proved: Option<&'static str>,
}

impl Document {
    fn new(report: &Report, game: &Game) -> Self {
        let entry = |line: &Line| LineEntry {
            moves: json::points(&line.moves),
            twins: json::points(&game.situation().twins(line.moves[0])),
            score: line.score.0,
            win_rate: win_rate(line.score, game.rule()),
            draw_rate: draw_rate(line.score, game.situation())
                .map(|rate| (1000.0 * rate).floor() / 1000.0),
            depth: line.depth,
            proved: proved(line.score),
        };
        Self {
            to_move: json::colour(game.to_move()),
            lines: report.lines.iter().map(entry).collect(),
            nodes: report.nodes,
            milliseconds: report.elapsed.as_millis(),
        }
    }
}
