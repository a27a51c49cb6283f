//! `quinta openings`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;

use super::json;
use super::rows_arg::RowsArg;
use crate::arena::OpeningRecipe;
use crate::game::{Rule, Size};
use crate::record::{OpeningForm, read_openings, read_text, write_openings};

/// Even the smallest board holds this many with room to spare.
const MOST_STONES: usize = 16;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many openings to make.
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The board's side, or its width and height.
    #[arg(long, value_name = "N|WxH", default_value = "15")]
    size: Size,
    /// freestyle, standard, renju, caro or caro-exact.
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// How many stones an opening has.
    #[arg(long, value_name = "N|MIN-MAX", default_value = "3-8", value_parser = stone_counts)]
    stones: RangeInclusive<usize>,
    /// The size of the search that must find an opening even.
    #[arg(long, value_name = "N", default_value_t = 30_000)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Fixes every random choice.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Make none that this list has, even turned or mirrored. May be repeated.
    #[arg(long, value_name = "FILE")]
    avoid: Vec<PathBuf>,
    /// Write Gomocup's offsets from the centre, not `h8i9`.
    #[arg(long, conflicts_with = "json")]
    offsets: bool,
    #[command(flatten)]
    rows: RowsArg,
    /// Print the openings as JSON.
    #[arg(long)]
    json: bool,
}

fn stone_counts(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least @ 1..), Ok(most @ ..=MOST_STONES)) if least <= most => Ok(least..=most),
        _ => Err(format!("expected a number from 1 to {MOST_STONES}, or a range such as 3-8")),
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let Args { size, rule, stones, seed, nodes, .. } = args;
    let mut avoid = Vec::new();
    for path in &args.avoid {
        let openings = read_openings(&read_text(path)?, size, rule);
        avoid.extend(openings.with_context(|| path.display().to_string())?);
    }
    let recipe = OpeningRecipe { size, rule, stones, seed, nodes };
    let openings = recipe.make(args.count as usize, &avoid)?;
    if args.json {
        let openings: Vec<_> = openings.iter().map(|moves| json::points(moves)).collect();
        return json::print(&serde_json::json!({ "openings": openings }));
    }
    let form = if args.offsets { OpeningForm::Offsets } else { OpeningForm::Letters };
    Ok(write!(std::io::stdout(), "{}", write_openings(&openings, args.rows.get().on(size), form))?)
}
