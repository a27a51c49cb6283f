//! `quinta review`: marks a game's mistakes and plots its course.

mod plot;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::position_args::{Loaded, PositionArgs};
use super::record_files::Target;
use super::search_args::SearchArgs;
use super::{json, places, search_args};
use crate::book::{Book, Store};
use crate::game::{Colour, Point};
use crate::record::{self, Record, Rows};
use crate::study::{Assessment, Fault, Mark, Shelf, annotate, review_with};

/// The columns of the bar that shows Black's win rate.
const BAR_WIDTH: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Milliseconds for each position; Ctrl-C keeps what is done
    #[arg(long, value_name = "MS", default_value = "500", value_parser = search_args::milliseconds())]
    time: Duration,
    #[command(flatten)]
    search: SearchArgs,
    /// Plot the win rate as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save the game with marks, comments and the better lines, as .sgf or .lib
    #[arg(long, value_name = "FILE")]
    save: Option<Target>,
    /// Start from what this book knows, and add to it what is found
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// A move of the game, and what the review made of it.
struct ReviewedMove {
    /// Counted from 1.
    number: usize,
    mover: Colour,
    point: Point,
    /// Black's, after the move.
    win_rate: f64,
    winner: Option<Colour>,
    fault: Option<Fault>,
    /// The positions before and after the move.
    assessments: [Assessment; 2],
}

pub(super) fn run(args: Args) -> Result<()> {
    let (loaded, rows) = (args.position.load()?, args.position.rows());
    let length = loaded.line.stretches()?.iter().map(|it| it.game.moves().len()).sum();
    ensure!(length > 0, "the game has no moves to review; `quinta analyse` studies a position");
    let inputs = args.position.path().into_iter().chain(args.search.weights_path());
    places::check_outputs(
        inputs,
        [args.book.as_deref(), args.svg.as_deref(), args.save.as_ref().map(|it| it.path.as_path())],
    )?;
    // A format that cannot hold the game must not cost the review.
    args.save.as_ref().map(|target| target.bytes(&loaded.line, rows)).transpose()?;

    let mut store = args.book.as_deref().map(Store::open).transpose()?;
    let verdicts = judge(&loaded.line, &mut store, &args)?;
    let kept = store.map_or(Ok(()), |mut store| store.save());
    if verdicts.len() < length {
        say!("note: stopped with the last {} of {length} moves reviewed", verdicts.len());
    }
    // No output is given up because another cannot be written.
    let printed = if args.json {
        json::print(&document(&verdicts, length, &loaded.line))
    } else {
        writeln!(std::io::stdout(), "{}", table(&verdicts, &loaded, rows)).map_err(Into::into)
    };
    let plotted = args.svg.as_ref().map_or(Ok(()), |path| {
        let length = loaded.line.moves().count();
        record::write_file(path, plot::win_rates(&verdicts, length, &loaded.line)?)
    });
    let saved = args.save.as_ref().map_or(Ok(()), |target| {
        target.save(&mut annotated(args.position.chosen_part(loaded), &verdicts, rows), rows)
    });
    kept.and(saved).and(plotted).and(printed)
}

impl Shelf for Option<Store> {
    fn book(&mut self) -> Option<&mut Book> {
        let store = self.as_mut()?;
        store.save_if_due();
        Some(&mut store.book)
    }
}

/// Every stone in order, or the last ones if Ctrl-C came first.
fn judge(line: &Record, store: &mut Option<Store>, args: &Args) -> Result<Vec<ReviewedMove>> {
    let (mut engine, interrupt) = (args.search.engine()?, search_args::catch_ctrl_c()?);
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} positions  {eta} left")?;
    let bar = ProgressBar::new(line.moves().count() as u64 + 1).with_style(style);
    let (mut verdicts, limits) = (Vec::new(), args.search.limits(Some(args.time)));
    for stretch in line.stretches()?.iter().rev().filter(|it| it.game.last_move().is_some()) {
        let (moves, mut later) = (stretch.game.moves(), None::<Assessment>);
        review_with(store, &mut engine, &stretch.game, limits, &interrupt, &mut |ply, before| {
            bar.inc(1);
            let Some(after) = later.replace(before.clone()) else { return };
            let winner = after.proved_winner();
            verdicts.push(ReviewedMove {
                number: stretch.first + ply + 1,
                mover: before.to_move,
                point: moves[ply],
                win_rate: search_args::rounded_rate(
                    after.win_rate(Colour::Black),
                    winner.is_some(),
                ),
                winner,
                fault: before.fault_of(moves[ply], &after),
                assessments: [before, after],
            });
        });
    }
    bar.finish_and_clear();
    verdicts.reverse();
    Ok(verdicts)
}

fn annotated(mut record: Record, verdicts: &[ReviewedMove], rows: Rows) -> Record {
    let nodes: Vec<_> = record.main_line().collect();
    for verdict in verdicts {
        annotate(&mut record, nodes[verdict.number - 1], verdict.assessments.each_ref(), rows);
    }
    record
}

fn table(verdicts: &[ReviewedMove], Loaded { line, game, .. }: &Loaded, rows: Rows) -> String {
    let notation = rows.on(line.size);
    let mut rows = Vec::from_iter(line.opening_name().map(|name| format!("Opening: {name}")));
    rows.push(format!("{:<17} Black's win rate", "Move"));
    rows.extend(verdicts.iter().map(|verdict| {
        let ReviewedMove { number, mover, win_rate, .. } = *verdict;
        let standing = match verdict.winner {
            Some(winner) => format!("{winner} wins"),
            None => format!("{:.1}%", 100.0 * win_rate),
        };
        let bar = "#".repeat((win_rate * BAR_WIDTH as f64).round() as usize);
        let remark = verdict.fault.map_or_else(String::new, |Fault { mark, better }| {
            format!("  {}, better {}", label(mark), notation.name(better))
        });
        let point = notation.name(verdict.point);
        format!("{number:>4} {mover} {point:<6} {bar:.<BAR_WIDTH$} {standing:>10}{remark}")
    }));
    rows.push(record::verdict(line, game));
    rows.join("\n")
}

fn label(mark: Mark) -> String {
    mark.name().replace('-', " ")
}

fn document(verdicts: &[ReviewedMove], length: usize, line: &Record) -> Value {
    let entry = |verdict: &ReviewedMove| {
        json!({
            "number": verdict.number,
            "colour": json::colour(verdict.mover),
            "point": json::point(verdict.point),
            "black_win_rate": verdict.win_rate,
            "proved_winner": verdict.winner.map(json::colour),
            "mark": verdict.fault.map(|fault| fault.mark.name()),
            "better": verdict.fault.map(|fault| json::point(fault.better)),
        })
    };
    let moves: Vec<_> = verdicts.iter().map(entry).collect();
    json!({ "moves": moves, "complete": verdicts.len() == length, "opening": line.opening_name() })
}
