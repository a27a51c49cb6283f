//! `quinta book --grow`: a search on each core, round after round.

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::Args;
use crate::book::Store;
use crate::cli::search_args;
use crate::engine::Limits;
use crate::game::Game;
use crate::study::Growth;

/// So that a position's second move is known as well as its best.
const LINES: usize = 2;
/// A thread then makes some dozens of searches in the whole time, or more in a long one.
const NODES_PER_MS: u64 = 10;
/// Each round ends with its slowest search, so it has several for each thread.
const SPROUTS_PER_THREAD: usize = 4;

pub(super) fn run(store: &mut Store, root: &Game, time: Duration, args: &Args) -> Result<()> {
    let (start, interrupt) = (Instant::now(), search_args::catch_ctrl_c()?);
    let by_time = (time.as_millis() as u64).saturating_mul(NODES_PER_MS).clamp(20_000, 2_000_000);
    let limits = Limits { nodes: Some(args.nodes.unwrap_or(by_time)), ..args.search.limits(None) };
    let mut engines = args.search.single_threaded_engines(usize::MAX)?;
    let style = ProgressStyle::with_template("{bar:20} {msg}")?;
    let bar = ProgressBar::new(time.as_millis() as u64).with_style(style);
    let (mut growth, mut searches) = (Growth::default(), 0);
    while !interrupt.is_stopped() {
        let sprouts = growth.sprouts(&store.book, root, SPROUTS_PER_THREAD * engines.len());
        if sprouts.is_empty() {
            bar.suspend(|| say!("note: every line below the position is decided"));
            break;
        }
        let (queue, (sender, results)) = (Mutex::new(sprouts.iter()), mpsc::channel());
        thread::scope(|scope| {
            for engine in &mut engines {
                let (sender, queue, interrupt) = (sender.clone(), &queue, &interrupt);
                scope.spawn(move || {
                    while let Some(sprout) = queue.lock().ok().and_then(|mut it| it.next()) {
                        let (game, excluded) = (&sprout.game, &sprout.excluded);
                        let report = engine.best_lines_without(
                            excluded,
                            game,
                            LINES,
                            limits,
                            interrupt,
                            &mut |_| {},
                        );
                        if interrupt.is_stopped() {
                            break;
                        }
                        _ = sender.send((sprout, report.map(|it| it.lines).unwrap_or_default()));
                    }
                });
            }
            drop(sender);
            loop {
                match results.recv_timeout(Duration::from_millis(20)) {
                    Ok((sprout, lines)) => {
                        growth.learn(&mut store.book, sprout, &lines);
                        searches += 1;
                        bar.set_message(format!(
                            "{searches} searches, {} positions",
                            store.book.len()
                        ));
                    }
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    Err(mpsc::RecvTimeoutError::Disconnected) => break,
                }
                if start.elapsed() >= time {
                    interrupt.stop();
                }
                bar.set_position(start.elapsed().as_millis() as u64);
                if bar.is_hidden() && store.is_save_due() {
                    say!("{} s: {}", start.elapsed().as_secs(), bar.message());
                }
                store.save_if_due();
            }
        });
    }
    bar.finish_and_clear();
    say!("{searches} searches in {:.1} s", start.elapsed().as_secs_f64());
    store.save()
}
