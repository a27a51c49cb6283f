//! `quinta match`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::bail;
use clap::error::ErrorKind;
use clap::value_parser;

use super::{json, signals};
use crate::arena::{self, MOST_GAMES, Overrides, RunOptions, Shard, Summary, TournamentSetup};
use crate::game::{Rule, Size};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A TOML file, or a built-in tournament: hard-vs-easy, medium-vs-easy, levels, gauntlet,
    /// sprt, standard or release.
    #[arg(value_name = "FILE|NAME", required_unless_present = "engines")]
    tournament: Option<PathBuf>,
    /// Print the tournament's file, to start your own from, and play nothing.
    #[arg(long, requires = "tournament", conflicts_with = "Settings")]
    print: bool,
    #[command(flatten)]
    settings: Settings,
    /// Save the games and a report here. The same command then resumes, and more --games extend it.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on although an engine has been rebuilt since its earlier games.
    #[arg(long)]
    mix_builds: bool,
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

// These override a file.
#[derive(clap::Args)]
struct Settings {
    /// A player: a level, or a program and its arguments. Give it twice or more.
    #[arg(long = "engine", value_name = "LEVEL|PROGRAM")]
    engines: Vec<String>,
    /// Games in each pairing [default: the file's, or 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_GAMES.into()))]
    games: Option<u32>,
    /// Every player's time for a move [default: the file's; with no file and no --match-ms, 100]
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u32>,
    /// Every player's time for a game; 0 is no limit.
    #[arg(long, value_name = "MS")]
    match_ms: Option<u32>,
    /// freestyle, standard, renju, caro or caro-exact.
    #[arg(long)]
    rule: Option<Rule>,
    /// The board.
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,
    /// Play from this opening list, or from `report`, `tuning` or `none`.
    #[arg(long, value_name = "FILE|SET")]
    openings: Option<PathBuf>,
    /// End a game once the solver has proved a win, or neither side can make five.
    #[arg(long)]
    adjudicate: bool,
    /// Fixes the order of the openings and the engines' random choices.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games to play at once.
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    concurrency: Option<u16>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    static STOP: AtomicBool = AtomicBool::new(false);

    if let Some(name) = args.tournament.as_deref().filter(|_| args.print) {
        return Ok(write!(std::io::stdout(), "{}", arena::tournament_text(name)?)?);
    }
    let Settings {
        engines,
        games,
        turn_ms,
        match_ms,
        rule,
        size,
        openings,
        adjudicate,
        seed,
        concurrency,
    } = args.settings;
    if engines.len() == 1 {
        clap::Error::raw(ErrorKind::TooFewValues, "a match needs --engine twice or more\n").exit();
    }
    let concurrency = concurrency.map(usize::from);
    let overrides = Overrides {
        engines,
        games,
        seed,
        concurrency,
        size,
        rule,
        openings,
        turn_ms,
        match_ms,
        adjudicate,
    };
    let setup = TournamentSetup::load(args.tournament.as_deref(), &overrides)?;
    signals::on_interrupt(|| STOP.store(true, Ordering::Relaxed))?;

    let (out, log) = (args.out.as_deref(), args.log.as_deref());
    let options =
        RunOptions { out, log, shard: args.shard, may_mix_builds: args.mix_builds, stop: &STOP };
    let (summary, is_finished) = arena::run(&setup, &options)?;
    if is_finished.is_ok() || summary.has_games() {
        print(&summary, args.json)?;
    }
    match (is_finished?, out) {
        (true, _) => Ok(()),
        (false, Some(_)) => bail!("interrupted: the same command resumes the tournament"),
        (false, None) => bail!("interrupted: with --out, a tournament can be resumed"),
    }
}

pub(super) fn print(summary: &Summary, as_json: bool) -> anyhow::Result<()> {
    if as_json { json::print(summary) } else { Ok(write!(std::io::stdout(), "{summary}")?) }
}
