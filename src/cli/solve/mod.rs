//! `quinta solve`: proves a forced win.

mod provers;

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;
use serde_json::json;

use super::position_args::PositionArgs;
use super::{json, search_args};
use crate::engine::analysis::{Means, Solution};
use provers::Findings;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Attack with fours alone (VCF), not with threes and other threats too (VCT)
    #[arg(long)]
    fours_only: bool,
    /// Give up after this many milliseconds
    #[arg(long, value_name = "MS", default_value = "10000", value_parser = search_args::milliseconds())]
    time: Duration,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let game = search_args::unfinished_game(&args.position)?;
    let (means, by) =
        if args.fours_only { (Means::Fours, "fours") } else { (Means::Threats, "threats") };
    let (attacker, interrupt, start) =
        (game.to_move(), search_args::catch_ctrl_c()?, Instant::now());

    let spinner = ProgressBar::new_spinner().with_message(format!("looking for a win by {by}"));
    spinner.enable_steady_tick(Duration::from_millis(200));
    let Findings { by_solver: solution, by_search, nodes } =
        provers::prove(&game, means, args.time, &interrupt);
    let ms = start.elapsed().as_millis();
    spinner.finish_and_clear();

    let (result, line, needs_quiet_move) = match (&solution, &by_search) {
        (Solution::Win(line), _) => ("win", line.as_slice(), Some(false)),
        (Solution::None, Some(line)) => ("win", line.as_slice(), Some(true)),
        (Solution::Unknown, Some(line)) => ("win", line.as_slice(), None),
        (Solution::None, None) => ("none", [].as_slice(), None),
        (Solution::Unknown, None) => ("unknown", [].as_slice(), None),
    };
    if args.json {
        return json::print(&json!({
            "result": result,
            "line": json::points(line),
            "needs_quiet_move": needs_quiet_move,
            "to_move": json::colour(attacker),
            "nodes": nodes,
            "milliseconds": ms,
        }));
    }
    let line = args.position.rows().on(game.size()).line(line.iter().copied());
    let verdict = match solution {
        Solution::Win(_) => format!("{attacker} wins by {by}: {line}"),
        _ if by_search.is_some() => {
            let needs = if needs_quiet_move.is_some() { "needs" } else { "may need" };
            format!("{attacker} wins, and {needs} a quiet move: {line}")
        }
        Solution::None => format!("{attacker} has no win by {by}"),
        Solution::Unknown if interrupt.is_stopped() => "Unknown: stopped".to_owned(),
        Solution::Unknown => "Unknown: the time ran out; --time MS gives more".to_owned(),
    };
    Ok(writeln!(std::io::stdout(), "{verdict}\n{nodes} nodes in {ms} ms")?)
}
