//! `quinta analyse --batch`: many positions, one to a thread at a time.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{Args, Document, NO_MOVE};
use crate::cli::record_files::Source;
use crate::cli::{json, search_args};
use crate::engine::{Engine, Interrupt};
use crate::record::{self, ReadOptions};

/// `line` is the position's in the file, counted from 1.
#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Found {
        line: usize,
        #[serde(flatten)]
        analysis: Document,
    },
    Refused {
        line: usize,
        error: String,
    },
}

pub(super) fn run(path: &Path, args: &Args) -> Result<()> {
    let source = Source::read(path)?;
    let text = record::decode(&source.bytes);
    // A link may start at its `#`.
    let is_comment = |word: &str| word.starts_with('#') && !word.contains('=');
    let is_position = |line: &str| line.split_whitespace().next().is_some_and(|it| !is_comment(it));
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| is_position(line));
    let count = lines.clone().count();
    ensure!(count > 0, "{}: it holds no positions", source.name);

    let engines = args.search.single_threaded_engines(count)?;
    let (interrupt, queue) = (search_args::catch_ctrl_c()?, Mutex::new(lines.enumerate()));
    let (sender, answers) = mpsc::channel();
    let (printed, refused) = thread::scope(|scope| {
        for mut engine in engines {
            let (sender, queue, interrupt) = (sender.clone(), &queue, &interrupt);
            scope.spawn(move || {
                while let Some((index, (line, position))) =
                    queue.lock().ok().and_then(|mut it| it.next())
                {
                    let answer = match analyse(&mut engine, position, args, interrupt) {
                        Ok(analysis) => Answer::Found { line, analysis },
                        Err(cause) => Answer::Refused { line, error: format!("{cause:#}") },
                    };
                    if interrupt.is_stopped() || sender.send((index, answer)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        print_in_order(answers, &source)
    })?;
    if printed < count {
        say!("note: stopped with {printed} of {count} positions done");
    }
    ensure!(refused == 0, "{}: {refused} of {count} positions were refused", source.name);
    Ok(())
}

/// Each position starts with an empty table, so that its answer does not depend on the others.
fn analyse(engine: &mut Engine, position: &str, args: &Args, stop: &Interrupt) -> Result<Document> {
    let options = ReadOptions { format: None, ..args.position.read_options() };
    let record = record::read_record(position.as_bytes(), options).map_err(without_line)?.record;
    let game = record.game()?;
    ensure!(game.outcome().is_none(), "the game is over ({})", record::verdict(&record, &game));
    engine.forget();
    let report = engine.best_lines(&game, args.lines.into(), args.limits(), stop, &mut |_| {});
    Ok(Document::new(&report.context(NO_MOVE)?, &game))
}

/// The reader saw only the one line.
fn without_line(error: anyhow::Error) -> anyhow::Error {
    anyhow::Error::msg(format!("{error:#}").trim_start_matches("line 1: ").to_owned())
}

/// Returns how many answers were printed, and how many of those were refusals.
fn print_in_order(
    answers: mpsc::Receiver<(usize, Answer)>,
    source: &Source,
) -> Result<(usize, usize)> {
    let (mut waiting, mut printed, mut refused) = (BTreeMap::new(), 0, 0);
    for (index, answer) in answers {
        waiting.insert(index, answer);
        while let Some(answer) = waiting.remove(&printed) {
            json::print(&answer)?;
            printed += 1;
            if let Answer::Refused { line, error } = answer {
                source.warn([format!("line {line}: {error}")]);
                refused += 1;
            }
        }
    }
    Ok((printed, refused))
}
