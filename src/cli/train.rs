//! `quinta train`.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::places::{self, place};
use super::{json, weights_arg};
use crate::eval::Weights;
use crate::record::write_file;
use crate::train::{
    EpochLosses, Learner, Losses, NetworkLearner, TableLearner, Trainer, loss_plot, read_games,
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// The tables, from nothing
    Tables,
    /// The network of the first weights, or a new one for their tables if they have none
    Network,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files written by `quinta selfplay`
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Where the weights go, after each pass
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Train one part [default: new tables, then a new network]
    #[arg(long, value_name = "PART")]
    only: Option<Part>,
    /// The first weights, to go on from and to compare with [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Passes over the games, for each part
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..))]
    passes: u32,
    /// Decides the order of the games and a new network's first weights
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Plot the losses of the last part
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.check_outputs()?;
    let (mut games, mut read) = (Vec::new(), HashSet::new());
    for file in &args.files {
        if read.insert(place(file).with_context(|| file.display().to_string())?) {
            games.extend(read_games(file)?);
        }
    }
    let trainer = Trainer::new(games, args.seed)?;
    let mut weights = Weights::clone(&*weights_arg::load(args.weights.as_deref())?);
    let (first, mut last) = (trainer.validate(&weights), EpochLosses::default());
    ensure!(first.positions() > 0, "the games held back have no position to learn from");
    if args.only != Some(Part::Network) {
        let mut learner = TableLearner::default();
        last = args.teach(&trainer, "tables", &mut learner)?;
        weights = learner.weights();
    }
    if args.only != Some(Part::Tables) {
        last = args.teach(&trainer, "network", &mut NetworkLearner::new(weights, args.seed))?;
    }

    let positions = last.training.positions();
    if args.json {
        let losses = |losses: Losses| json!({ "score": losses.score(), "moves": losses.moves() });
        let (last, first) = (losses(last.validation), losses(first));
        return json::print(&json!({ "positions": positions, "loss": last, "first_loss": first }));
    }
    let (last, first) = (text(last.validation), text(first));
    let summary = format!("{positions} positions. Validation loss: {last}; first weights: {first}");
    Ok(writeln!(std::io::stdout(), "{summary}")?)
}

impl Args {
    /// Finds out now what would waste a pass or destroy a file.
    fn check_outputs(&self) -> Result<()> {
        check_replaceable(&self.out, Weights::MAGIC, "weights")?;
        if let Some(svg) = &self.svg {
            check_replaceable(svg, b"<svg", "a plot")?;
        }
        places::check_outputs([], [Some(self.out.as_path()), self.svg.as_deref()])?;
        if let Some(first) = &self.weights {
            ensure!(
                self.only == Some(Part::Network) || place(first).ok() != place(&self.out).ok(),
                "new tables would replace {}: add --only network, or choose another --out",
                first.display()
            );
        }
        Ok(())
    }

    /// Returns the last pass.
    fn teach(
        &self,
        trainer: &Trainer,
        part: &str,
        learner: &mut dyn Learner,
    ) -> Result<EpochLosses> {
        let steps = trainer.steps_per_pass() as u64 * u64::from(self.passes);
        let bar = ProgressBar::new(steps)
            .with_style(ProgressStyle::with_template("{wide_bar} {eta} left")?);
        let mut passes = Vec::new();
        for number in 0..self.passes {
            let pass = trainer.teach(learner, number, self.passes, || bar.inc(1));
            passes.push(pass);
            write_file(&self.out, learner.weights().to_file())?;
            if let Some(path) = &self.svg {
                write_file(path, loss_plot(&passes)?)?;
            }
            let (training, validation) = (text(pass.training), text(pass.validation));
            bar.suspend(|| {
                eprintln!(
                    "{part}, pass {}: training {training}, validation {validation}",
                    number + 1
                )
            });
        }
        bar.finish_and_clear();
        Ok(passes.pop().unwrap_or_default())
    }
}

/// A file is replaced only if it is empty or begins with `start`.
fn check_replaceable(path: &Path, start: &[u8], kind: &str) -> Result<()> {
    let name = path.display();
    ensure!(!path.is_dir(), "{name} is a folder");
    if path.is_file() {
        let mut found = Vec::new();
        let file = File::open(path).with_context(|| name.to_string())?;
        file.take(start.len() as u64).read_to_end(&mut found)?;
        ensure!(start.starts_with(&found), "{name} holds other than {kind}: choose another file");
    }
    Ok(())
}

fn text(losses: Losses) -> String {
    format!("{:.4} (score) {:.4} (moves)", losses.score(), losses.moves())
}
