//! What `analyse`, `solve` and `review` share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::TypedValueParser;
use clap::value_parser;

use super::position_args::{Loaded, PositionArgs};
use crate::engine::{Engine, Interrupt, Level, Limits, Score, Setting};
use crate::game::{Game, Rule};
use crate::record;

// The flags of a search besides its time, whose default differs by command.
#[derive(clap::Args)]
pub(super) struct SearchArgs {
    /// Stop at this depth, in plies, if the time lasts that long
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60))]
    depth: Option<u32>,
    /// Search threads [default: every core]
    #[arg(long, value_name = "N", value_parser = super::brain::thread_count())]
    threads: Option<usize>,
    /// Search with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl SearchArgs {
    pub(super) fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new(Level::Max).with_seed(0);
        engine.set(Setting::Threads(self.threads));
        engine.set(Setting::Weights(super::weights_arg::load(self.weights.as_deref())?));
        Ok(engine)
    }

    /// One for each of the threads, up to `most`.
    pub(super) fn single_threaded_engines(&self, most: usize) -> Result<Vec<Engine>> {
        let cores = || std::thread::available_parallelism().map_or(1, std::num::NonZero::get);
        let count = self.threads.unwrap_or_else(cores).min(most);
        (0..count).map(|_| Ok(self.engine()?.with_threads(1))).collect()
    }

    pub(super) fn weights_path(&self) -> Option<&Path> {
        self.weights.as_deref()
    }

    pub(super) fn limits(&self, turn: Option<Duration>) -> Limits {
        Limits { turn, depth: self.depth, ..Limits::default() }
    }
}

pub(super) fn milliseconds() -> impl TypedValueParser<Value = Duration> {
    value_parser!(u64).range(1..).map(Duration::from_millis)
}

pub(super) fn unfinished_game(position: &PositionArgs) -> Result<Game> {
    let Loaded { line, game, .. } = position.load()?;
    let hint = match line.tree.path_to(line.last_stone()).len() {
        0 => String::new(),
        moves => format!("; --ply {} gives the position before its last move", moves - 1),
    };
    let verdict = record::verdict(&line, &game);
    ensure!(game.outcome().is_none(), "the game is over ({verdict}){hint}");
    Ok(game)
}

/// From now on Ctrl-C stops the work, not the process.
pub(super) fn catch_ctrl_c() -> Result<Interrupt> {
    let interrupt = Interrupt::default();
    let handle = interrupt.clone();
    super::signals::on_interrupt(move || handle.stop())?;
    Ok(interrupt)
}

/// A win rate in whole thousandths. Only a proof gives 0 or 1.
pub(super) fn rounded_rate(rate: f64, is_proved: bool) -> f64 {
    if is_proved { rate.round() } else { (rate * 1000.0).round().clamp(1.0, 999.0) / 1000.0 }
}

/// That of `score`, as a [`rounded_rate`].
pub(super) fn win_rate(score: Score, rule: Rule) -> f64 {
    rounded_rate(score.win_rate(rule), score.is_decisive())
}
