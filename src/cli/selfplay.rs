//! `quinta selfplay`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{brain, json, weights_arg};
use crate::arena::Shard;
use crate::game::Rule;
use crate::train::{SelfPlay, Tuning, prior_weights};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file of games. Games that it already holds are not played again
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many games, over all shards
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u32,
    /// Nodes searched for each move
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(256..))]
    nodes: u32,
    /// freestyle, standard, renju, caro or caro-exact
    #[arg(long, default_value_t)]
    rule: Rule,
    /// Mix all rules and both boards, for a network that serves them all
    #[arg(long, conflicts_with = "rule")]
    mixed: bool,
    /// Other seeds give other games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play with rules of thumb, to start a training from nothing
    #[arg(long, conflicts_with = "weights")]
    untrained: bool,
    /// Play only share K of N, for one of several machines. Give each its own file
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Vary the search's constants from game to game, and print those that did best
    #[arg(long, conflicts_with = "shard")]
    tune: bool,
    /// Games played at once [default: every core]
    #[arg(long, value_name = "N", value_parser = brain::thread_count())]
    concurrency: Option<usize>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let weights = match args.untrained {
        true => Arc::new(prior_weights()),
        false => weights_arg::load(args.weights.as_deref())?,
    };
    let rule = (!args.mixed).then_some(args.rule);
    let mut self_play = SelfPlay::new(args.seed, args.nodes, rule, weights);
    self_play.tuning = args.tune.then(Tuning::default);
    let numbers = (0..args.games).filter(|&n| args.shard.is_none_or(|shard| shard.holds(n)));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(numbers.clone().count() as u64).with_style(style);
    let moves = AtomicU64::new(0);
    let on_game = |turns: usize, is_new: bool| {
        moves.fetch_add(turns as u64, Relaxed);
        bar.inc(1);
        if !is_new {
            bar.reset_eta();
        } else if bar.is_hidden() && bar.position().is_multiple_of(500) {
            say!("{} games", bar.position());
        }
    };
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.concurrency.unwrap_or(0)).build()?;
    pool.install(|| self_play.run(&args.out, numbers, on_game))?;
    let (games, moves) = (bar.position(), moves.into_inner());
    bar.finish_and_clear();
    let tuned = self_play.tuning.iter().flat_map(Tuning::values);
    if args.json {
        let constants: BTreeMap<_, _> = tuned.collect();
        return json::print(&json!({ "games": games, "moves": moves, "constants": constants }));
    }
    for (name, value) in tuned {
        writeln!(std::io::stdout(), "{name}: {value}")?;
    }
    Ok(writeln!(std::io::stdout(), "{} holds {games} games of {moves} moves", args.out.display())?)
}
