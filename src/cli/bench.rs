//! `quinta bench`.

use std::io::Write;

use serde_json::json;

use crate::engine::Bench;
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
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { rule, depth, threads, json }: Args) -> anyhow::Result<()> {
    let (nodes, time) = Bench { rule, depth, threads }.run(|report| {
        let (best, ms) = (report.best(), report.elapsed.as_millis());
        let (point, score) = (report.best_move().to_string(), best.score);
        eprintln!("best {point:<5}  score {score:>5}  {:>9} nodes  {ms:>5} ms", report.nodes);
    });
    let (speed, vector_path) = ((nodes as f64 / time.as_secs_f64()) as u64, Bench::vector_path());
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
