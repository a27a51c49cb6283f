//! `quinta bench`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use crate::engine::Bench;
use crate::eval::VectorPath;
use crate::game::Rule;

#[derive(clap::Args)]
pub(super) struct Args {
    /// freestyle, standard, renju, caro or caro-exact
    #[arg(long, default_value_t = Bench::default().rule)]
    rule: Rule,
    /// How deep each position is searched, in plies
    #[arg(long, default_value_t = Bench::default().depth, value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: u32,
    /// With more than one, the node count varies from run to run
    #[arg(long, default_value_t = 1, value_parser = super::brain::thread_count())]
    threads: usize,
    /// Search with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Use only instructions that every processor has. The node count is the same
    #[arg(long)]
    portable: bool,
    /// Use this set of instructions, such as avx2 [default: the fastest that the processor has]
    #[arg(long, value_name = "NAME", conflicts_with = "portable", value_parser = vector_path)]
    vector_path: Option<VectorPath>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

fn vector_path(name: &str) -> Result<VectorPath, String> {
    VectorPath::available().find(|path| path.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = VectorPath::available().map(VectorPath::name).collect();
        format!("this processor has {}", names.join(", "))
    })
}

pub(super) fn run(
    Args { rule, depth, threads, weights, portable, vector_path, json }: Args,
) -> anyhow::Result<()> {
    let weights = super::weights_arg::load(weights.as_deref())?;
    let vector_path = if portable {
        VectorPath::Portable
    } else {
        vector_path.unwrap_or_else(VectorPath::fastest)
    };
    let (nodes, time) = Bench { rule, depth, threads, vector_path, weights }.run(|report| {
        let (best, ms) = (report.best(), report.elapsed.as_millis());
        let (point, score) = (report.best_move().to_string(), best.score);
        say!("best {point:<5}  score {score:>5}  {:>9} nodes  {ms:>5} ms", report.nodes);
    });
    let (speed, vector_path) = ((nodes as f64 / time.as_secs_f64()) as u64, vector_path.name());
    if json {
        return super::json::print(&json!({
            "nodes": nodes,
            "nodes_per_second": speed,
            "milliseconds": time.as_millis(),
            "vector_path": vector_path,
        }));
    }
    let ms = time.as_millis();
    let summary = format!("{nodes} nodes in {ms} ms: {speed} nodes/s, vector path {vector_path}");
    Ok(writeln!(std::io::stdout(), "{summary}")?)
}
