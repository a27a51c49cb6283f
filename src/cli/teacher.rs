//! `quinta teacher`, which the program in `teacher/` runs. It is hidden, and may change with that.

use std::io::{stdin, stdout};
use std::path::PathBuf;

use crate::train::{Dataset, TeacherPlay, send_lessons};

#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Write the lessons of stored games to stdout
    Lessons {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Play games, with questions on stdout and their answers on stdin, until that ends
    Play {
        folder: PathBuf,
        #[arg(long)]
        seed: u64,
        #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
        visits: u32,
        #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
        batch: u16,
    },
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    match args {
        Args::Lessons { paths } => send_lessons(Dataset::load(&paths)?.into_games(), &mut stdout()),
        Args::Play { folder, seed, visits, batch } => {
            TeacherPlay { folder, seed, visits, batch: batch.into() }.run(stdin().lock(), stdout())
        }
    }
}
