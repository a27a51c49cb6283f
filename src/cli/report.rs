//! `quinta report`.

use std::path::PathBuf;

use crate::arena;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The --out folders of a tournament's shards or of its runs with other seeds, or a folder of
    /// those.
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Write the merged records and report here.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (summary, repeats) = arena::merge(&args.folders, args.out.as_deref())?;
    if repeats > 0 {
        say!("note: {repeats} games repeat the seed and number of another, and count once");
    }
    super::tournament::print(&summary, args.json)
}
