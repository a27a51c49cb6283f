//! `quinta book`: lists, fills, grows and exports a book.

mod grow;
mod listing;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::position_args::PositionArgs;
use super::record_files::{Source, Target};
use super::search_args::SearchArgs;
use super::{places, search_args};
use crate::book::{Book, Store};
use crate::record::{Format, ReadOptions};

#[derive(clap::Args)]
#[command(mut_group("position", |group| group.required(false)))]
pub(super) struct Args {
    /// The book: a database of Yixin or Rapfi, made if it does not exist
    #[arg(value_name = "BOOK")]
    book: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    /// Add every position and comment of these records, libraries or .db books
    #[arg(long, value_name = "RECORD", num_args = 1..)]
    add: Vec<PathBuf>,
    /// Deepen the most important lines below the position for this many milliseconds; Ctrl-C keeps what is done
    #[arg(long, value_name = "MS", value_parser = search_args::milliseconds())]
    grow: Option<Duration>,
    /// With --grow, the size of each search [default: by the time, from 20000 to 2000000]
    #[arg(long, value_name = "N", requires = "grow", value_parser = value_parser!(u64).range(1000..))]
    nodes: Option<u64>,
    #[command(flatten)]
    search: SearchArgs,
    /// Save all that lies below the position as .lib or .sgf
    #[arg(long, value_name = "FILE")]
    save: Option<Target>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(mut args: Args) -> Result<()> {
    let path = args.book.as_path();
    let inputs = args.add.iter().map(PathBuf::as_path).chain(args.position.path());
    places::check_outputs(inputs, [Some(path), args.save.as_ref().map(|it| it.path.as_path())])?;
    let makes_book = args.grow.is_some() || !args.add.is_empty();
    ensure!(
        makes_book || path.exists(),
        "there is no book {}; --add or --grow makes one",
        path.display()
    );
    let mut store = Store::open(path)?;
    for file in &args.add {
        add(&mut store, file, args.position.read_options())?;
    }
    store.save()?;

    if let [(rule, size)] = store.book.boards()[..] {
        args.position.assume(rule, size);
    }
    let (loaded, rows) = (args.position.load()?, args.position.rows());
    if let Some(time) = args.grow {
        ensure!(loaded.game.outcome().is_none(), "the game is over, so nothing can grow from it");
        grow::run(&mut store, &loaded.game, time, &args)?;
    }
    if let Some(target) = &args.save {
        target.save(&mut store.book.export(loaded.line)?, rows)?;
    }
    listing::print(&store.book, &loaded.game, rows, args.json)
}

/// A broken game among others is skipped, with a warning.
fn add(store: &mut Store, path: &Path, options: ReadOptions) -> Result<()> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("db")) {
        store.book.add_book(Book::load(path)?);
        return Ok(());
    }
    let (source, options) =
        (Source::read(path)?, ReadOptions { format: None, ..options }.for_path(path));
    let (mut cut, mut has_no_rule) = (0, false);
    source.for_each_game(options, |record| {
        has_no_rule |= record.rule.is_none();
        cut += store.book.add_record(&record, options.format == Some(Format::Lib))?;
        store.save_if_due();
        Ok(())
    })?;
    source
        .warn(has_no_rule.then_some("it names no rule, so freestyle is assumed; --rule names one"));
    source.warn((cut > 0).then(|| format!("comments over 60 KB are cut: {cut}")));
    Ok(())
}
