//! `pbrain-quinta` and `quinta brain`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::book::Book;
use crate::engine::{Engine, Level, Setting};
use crate::protocol;

/// A Gomoku engine for Piskvork and other Gomocup managers. It speaks their protocol on stdin and
/// stdout.
#[derive(Parser)]
#[command(name = "pbrain-quinta", version)]
pub(super) struct Args {
    /// easy, medium, hard, points, max, or 1 to 12 [default: the level in the program's file name, else max]
    #[arg(long)]
    level: Option<Level>,
    /// Search threads [default: every core for max outside tournaments, else 1]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Fixes every random choice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the log to this file, instead of printing it as DEBUG lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Play with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play from this book, a database of Yixin or Rapfi, which is only read
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Yixin-Board passes this on Windows. All output is UTF-8 anyway.
    #[arg(long = "force-utf8", hide = true)]
    _force_utf8: bool,
}

pub(super) fn thread_count() -> clap::builder::RangedU64ValueParser<usize> {
    (1..=Engine::MAX_THREADS as u64).into()
}

/// The entry point of `pbrain-quinta`.
pub fn brain_main() -> ExitCode {
    super::exit_code(run(Args::parse()))
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut engine = Engine::new(args.level.or_else(level_in_file_name).unwrap_or_default());
    engine.set(Setting::Threads(args.threads));
    engine.set(Setting::Weights(super::weights_arg::load(args.weights.as_deref())?));
    let book = args.book.as_deref().map(Book::load).transpose()?;
    protocol::run(engine, book, args.seed, args.log.as_deref())
}

/// Piskvork passes no arguments, so a copy named `pbrain-quinta-easy.exe` plays Easy.
fn level_in_file_name() -> Option<Level> {
    let program = PathBuf::from(std::env::args_os().next()?);
    level_in(&program.file_name()?.to_string_lossy().to_ascii_lowercase())
}

/// The ladder's are `level1` to `level12`, since a bare number may be a version.
fn level_in(name: &str) -> Option<Level> {
    let named = name.split(|c: char| !c.is_ascii_alphabetic()).find_map(|word| word.parse().ok());
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    named.or_else(|| {
        words.filter_map(|word| word.strip_prefix("level")).find_map(|it| it.parse().ok())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_gives_a_level_but_its_version_does_not() {
        for (name, level) in [
            ("pbrain-quinta-level12.exe", Some(Level::Ladder12)),
            ("pbrain-quinta-2.1-level3", Some(Level::Ladder3)),
            ("pbrain-quinta_hard2.exe", Some(Level::Hard)),
            ("pbrain-quinta-3.exe", None),
            ("pbrain-quinta-level13.exe", None),
        ] {
            assert_eq!(level_in(name), level, "{name}");
        }
    }
}
