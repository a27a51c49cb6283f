//! `quinta match`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, bail};
use clap::value_parser;

use super::json;
use crate::arena::{self, MOST_GAMES, RunOptions, Shard, Summary, TournamentSetup};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A TOML file, or a built-in tournament: hard-vs-easy, medium-vs-easy, levels, gauntlet,
    /// sprt, standard or release.
    #[arg(value_name = "FILE|NAME")]
    tournament: PathBuf,
    /// Games in each pairing.
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_GAMES.into()))]
    games: Option<u32>,
    /// Fixes the order of the openings and the engines' random choices.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play from this opening list, or from `report`, `tuning` or `none`.
    #[arg(long, value_name = "FILE|SET")]
    openings: Option<PathBuf>,
    /// Save the games and a report here. The same command then resumes.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games to play at once.
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    concurrency: Option<u16>,
    /// Play only the Kth of N shares, for `quinta report` to merge.
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Add all that is said to and by the engines, and their stderr, to this file.
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    static STOP: AtomicBool = AtomicBool::new(false);

    let mut setup = TournamentSetup::load(&args.tournament)?;
    setup.tournament.games = args.games.unwrap_or(setup.tournament.games);
    setup.tournament.seed = args.seed.unwrap_or(setup.tournament.seed);
    setup.concurrency = args.concurrency.map_or(setup.concurrency, usize::from);
    if let Some(list) = &args.openings {
        setup.replace_openings(list)?;
    }
    ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")?;

    let (out, log) = (args.out.as_deref(), args.log.as_deref());
    let options = RunOptions { out, log, shard: args.shard, stop: &STOP };
    let (summary, is_finished) = arena::run(&setup, &options)?;
    print(&summary, args.json)?;
    match (is_finished, out) {
        (true, _) => Ok(()),
        (false, Some(_)) => bail!("interrupted: the same command resumes the tournament"),
        (false, None) => bail!("interrupted: with --out, a tournament can be resumed"),
    }
}

pub(super) fn print(summary: &Summary, as_json: bool) -> anyhow::Result<()> {
    if as_json { json::print(summary) } else { Ok(write!(std::io::stdout(), "{summary}")?) }
}
