//! `quinta train`.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::places::{self, place};
use super::{json, weights_arg};
use crate::eval::{Network, Weights};
use crate::record::write_file;
use crate::train::{
    Census, Checkpoint, Dataset, Learner, Losses, NetworkLearner, Plan, Progress, TableLearner,
    Trainer, TreeStrap, loss_plot,
};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// The tables, from nothing
    Tables,
    /// The network of the first weights, or a new one for their tables if they have none of format 2
    Network,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files written by `quinta selfplay`, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where the weights go, after each pass or round
    #[arg(long, value_name = "FILE", required_unless_present = "count")]
    out: Option<PathBuf>,
    /// Only count the games and their positions
    #[arg(long)]
    count: bool,
    /// Train one part [default: new tables, then a new network]
    #[arg(long, value_name = "PART")]
    only: Option<Part>,
    /// The first weights, to go on from and to compare with [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Passes over the games, for each part
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..))]
    passes: u32,
    /// Train the first weights' network on positions from inside this many of its own searches
    #[arg(long, value_name = "TREES", value_parser = clap::value_parser!(u32).range(1..), conflicts_with_all = ["count", "only", "passes", "checkpoint", "svg"])]
    treestrap: Option<u32>,
    /// Decides the order of the games and a new network's first weights
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep the training's state here until it ends, so that the same command resumes it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Plot the losses of the last part
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let Some(out) = args.out.as_deref().filter(|_| !args.count) else {
        return print_census(&args.dataset()?.census(), args.json);
    };
    args.check_outputs(out)?;
    let weights = weights_arg::load(args.weights.as_deref())?;
    let mut dataset = args.dataset()?;
    let state = args.first_state(&mut dataset)?;
    let census = dataset.census();
    let trainer = Trainer::new(dataset.into_games(), args.seed)?;
    let first = trainer.validate(&weights);
    ensure!(first.positions() > 0, "the games held back have no position to learn from");
    let last = match args.treestrap {
        Some(trees) => train_on_trees(&trainer, &weights, (trees, args.seed), out)?,
        None => Training { args: &args, out, trainer, state }.finish(&weights)?,
    };

    if args.json {
        let losses = |losses: Losses| json!({ "score": losses.score(), "moves": losses.moves() });
        let mut document = census_json(&census);
        (document["loss"], document["first_loss"]) = (losses(last), losses(first));
        return json::print(&document);
    }
    let (positions, last, first) = (census.positions(), text(last), text(first));
    let summary = format!("{positions} positions. Validation loss: {last}; first weights: {first}");
    Ok(writeln!(std::io::stdout(), "{summary}")?)
}

impl Args {
    fn dataset(&self) -> Result<Dataset> {
        let dataset = Dataset::load(&self.paths)?;
        dataset.warnings().iter().for_each(|warning| say!("warning: {warning}"));
        Ok(dataset)
    }

    /// Finds out now what would waste a pass or destroy a file.
    fn check_outputs(&self, out: &Path) -> Result<()> {
        check_replaceable(out, Weights::MAGIC, "weights")?;
        if let Some(svg) = &self.svg {
            check_replaceable(svg, b"<svg", "a plot")?;
        }
        places::check_outputs([], [Some(out), self.svg.as_deref(), self.checkpoint.as_deref()])?;
        if let Some(first) = &self.weights {
            ensure!(
                self.only == Some(Part::Network)
                    || self.treestrap.is_some()
                    || place(first).ok() != place(out).ok(),
                "new tables would replace {}: add --only network, or choose another --out",
                first.display()
            );
        }
        Ok(())
    }

    /// The checkpoint's, if there is one. It keeps to the games that it began with.
    fn first_state(&self, dataset: &mut Dataset) -> Result<Checkpoint> {
        let plan = Plan {
            seed: self.seed,
            passes: self.passes,
            trains_tables: self.only != Some(Part::Network),
            trains_network: self.only != Some(Part::Tables),
        };
        let fresh = Checkpoint::new(plan, dataset.checksums());
        let Some(path) = &self.checkpoint else { return Ok(fresh) };
        let name = || path.display().to_string();
        let Some(state) = Checkpoint::load(path, plan).with_context(name)? else {
            return Ok(fresh);
        };
        let newer = dataset.keep_only(&state.files).with_context(name)?;
        say!("going on from {}", name());
        if newer > 0 {
            say!("warning: it began without {newer} of these files, which stay left out");
        }
        Ok(state)
    }
}

struct Training<'a> {
    args: &'a Args,
    out: &'a Path,
    trainer: Trainer,
    state: Checkpoint,
}

impl Training<'_> {
    /// Trains what is left of the plan. Returns the last validation losses.
    fn finish(mut self, first: &Weights) -> Result<Losses> {
        let (plan, mut last) = (self.state.plan, Losses::default());
        let mut start = self.state.network_start.as_deref().map(Weights::read).transpose()?;
        if start.is_none() && plan.trains_tables {
            let mut learner = TableLearner::default();
            last = self.train("tables", &mut learner)?;
            self.state = Checkpoint::new(plan, self.state.files);
            start = Some(learner.weights());
        }
        if plan.trains_network {
            let start = start.unwrap_or_else(|| first.clone());
            if let Some(Network::Tiles(_)) = start.network {
                say!("warning: the first weights' network is of format 1, so a new one is trained");
            }
            self.state.network_start = Some(start.to_file());
            last = self.train("network", &mut NetworkLearner::new(start, plan.seed))?;
        }
        if let Some(path) = self.args.checkpoint.as_ref().filter(|path| path.exists()) {
            std::fs::remove_file(path).with_context(|| path.display().to_string())?;
        }
        Ok(last)
    }

    fn train(&mut self, part: &str, learner: &mut dyn Learner) -> Result<Losses> {
        let Self { args, out, trainer, state } = self;
        if !state.optimiser.is_empty() {
            learner.restore(std::mem::take(&mut state.optimiser))?;
        }
        let mut progress = state.progress.clone();
        let mut save = |learner: &mut dyn Learner, progress: &Progress| {
            let Some(path) = &args.checkpoint else { return Ok(()) };
            (state.progress, state.optimiser) = (progress.clone(), learner.save());
            state.save(path)
        };
        let steps = trainer.steps_per_pass();
        let bar = progress_bar(steps as u64 * u64::from(args.passes))?
            .with_position((progress.passes.len() * steps + progress.steps) as u64);
        while progress.passes.len() < args.passes as usize {
            let mut last_saved = Instant::now();
            let after_step = &mut |learner: &mut dyn Learner, progress: &Progress| {
                bar.inc(1);
                if last_saved.elapsed() >= CHECKPOINT_INTERVAL {
                    save(learner, progress)?;
                    last_saved = Instant::now();
                }
                Ok(())
            };
            let pass = trainer.finish_pass(learner, &mut progress, args.passes, after_step)?;
            write_file(out, learner.weights().to_file())?;
            if let Some(path) = &args.svg {
                write_file(path, loss_plot(&progress.passes)?)?;
            }
            save(learner, &progress)?;
            let (training, validation) = (text(pass.training), text(pass.validation));
            let number = progress.passes.len();
            bar.suspend(|| {
                say!("{part}, pass {number}: training {training}, validation {validation}")
            });
        }
        bar.finish_and_clear();
        // A checkpoint may have come after the last pass, with another `--out`.
        write_file(out, learner.weights().to_file())?;
        Ok(progress.passes.pop().unwrap_or_default().validation)
    }
}

/// Returns the last validation losses.
fn train_on_trees(
    trainer: &Trainer,
    first: &Weights,
    (trees, seed): (u32, u64),
    out: &Path,
) -> Result<Losses> {
    ensure!(
        matches!(first.network, Some(Network::Threats(_))),
        "the first weights have no network of format 2: train one with --only network"
    );
    let mut treestrap = TreeStrap::new(trainer.games(), trees as usize, seed)
        .context("the games have no position that is even enough to search")?;
    let mut learner = NetworkLearner::new(first.clone(), seed);
    let bar = progress_bar(trees.into())?;
    while let Some(round) = treestrap.next_round(&mut learner) {
        write_file(out, learner.weights().to_file())?;
        bar.inc(round.trees as u64);
        let (trees, positions) = (bar.position(), round.first_losses.positions());
        bar.suspend(|| {
            say!("{trees} trees: {positions} new positions, {}", text(round.first_losses))
        });
    }
    bar.finish_and_clear();
    Ok(trainer.validate(&learner.weights()))
}

fn progress_bar(length: u64) -> Result<ProgressBar> {
    Ok(ProgressBar::new(length).with_style(ProgressStyle::with_template("{wide_bar} {eta} left")?))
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

fn census_json(census: &Census) -> Value {
    let Census { games, bytes, rules, held_back } = census;
    let positions = census.positions();
    json!({ "games": games, "positions": positions, "rules": rules, "held_back": held_back, "bytes": bytes })
}

fn print_census(census: &Census, as_json: bool) -> Result<()> {
    if as_json {
        return json::print(&census_json(census));
    }
    let (Census { games, bytes, rules, held_back }, positions) = (census, census.positions());
    let mut out = std::io::stdout();
    writeln!(out, "{games} games in {bytes} bytes")?;
    writeln!(out, "{positions} positions to train on, and {held_back} held back")?;
    for (rule, &count) in rules.iter().filter(|&(_, &count)| count > 0) {
        let share = 100.0 * count as f64 / positions as f64;
        writeln!(out, "  {rule:<10} {count:>9} {share:>3.0}%")?;
    }
    Ok(())
}
