//! `quinta puzzles`: makes problems of the forced wins in games.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::record_files::{Source, Target};
use super::rows_arg::RowsArg;
use super::{json, places, search_args};
use crate::game::{Rule, Size};
use crate::record::{self, Format, ReadOptions, Record};
use crate::study::{Puzzle, find_puzzles};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files of games, in any format that `show` reads
    #[arg(value_name = "RECORD", required = true)]
    records: Vec<PathBuf>,
    /// The SGF file for the problems
    #[arg(long, value_name = "FILE", value_parser = parse_target)]
    save: Target,
    /// The solver's work on each position; more finds longer wins
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many games are searched at once [default: every core]
    #[arg(long, value_name = "N", value_parser = super::brain::thread_count())]
    threads: Option<usize>,
    /// The board, for records that state none [default: 15]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,
    /// freestyle, standard, renju, caro or caro-exact [default: each record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    #[command(flatten)]
    rows: RowsArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

fn parse_target(text: &str) -> Result<Target> {
    let target = text.parse().ok().filter(|target: &Target| target.format == Format::Sgf);
    target.context("the name must end in .sgf")
}

pub(super) fn run(args: Args) -> Result<()> {
    let path = args.save.path.as_path();
    places::check_outputs(args.records.iter().map(PathBuf::as_path), [Some(path)])?;
    let games = read_games(&args)?;
    let interrupt = search_args::catch_ctrl_c()?;
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} games  {eta} left")?;
    let bar = ProgressBar::new(games.len() as u64).with_style(style);
    let search = |game| find_puzzles(game, args.nodes, &interrupt).inspect(|_| bar.inc(1));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0)).build()?;
    let found: Vec<_> = pool.install(|| games.par_iter().map(search).collect::<Result<_>>())?;
    bar.finish_and_clear();
    if interrupt.is_stopped() {
        say!("note: stopped before every game was searched");
    }

    let mut seen = HashSet::new();
    let is_new = |puzzle: &Puzzle| seen.insert(puzzle.identity.clone());
    let puzzles: Vec<_> = found.into_iter().flatten().filter(is_new).collect();
    if puzzles.is_empty() {
        say!("note: no forced win was found, so {} is not written", path.display());
    } else {
        record::write_file(
            path,
            String::from_iter(puzzles.iter().map(|it| record::write_sgf(&it.record))),
        )?;
    }
    if args.json {
        return json::print(&serde_json::json!({ "games": games.len(), "puzzles": puzzles.len() }));
    }
    Ok(writeln!(std::io::stdout(), "Games: {}\nPuzzles: {}", games.len(), puzzles.len())?)
}

/// Their main lines.
fn read_games(args: &Args) -> Result<Vec<Record>> {
    let options = ReadOptions {
        size: args.size,
        rule: args.rule,
        rows: args.rows.get(),
        ..ReadOptions::default()
    };
    let mut games = Vec::new();
    for path in &args.records {
        Source::read(path)?.for_each_game(options.for_path(path), |record| {
            games.push(record.line_to(record.last_node()));
            Ok(())
        })?;
    }
    Ok(games)
}
