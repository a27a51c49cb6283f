//! `quinta review`: marks a game's mistakes and plots its course.

mod plot;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::position_args::PositionArgs;
use super::search_args::SearchArgs;
use super::{json, places, search_args};
use crate::game::{Colour, Game, Point};
use crate::record::{self, Record, point_name};
use crate::study::{Assessment, Fault, Mark, review};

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
}

pub(super) fn run(args: Args) -> Result<()> {
    let (reading, game) = args.position.load()?;
    let length = game.moves().len();
    ensure!(length > 0, "the game has no moves to review; `quinta analyse` studies a position");
    let inputs = args.position.path().into_iter().chain(args.search.weights_path());
    places::check_outputs(inputs, [args.svg.as_deref()])?;
    if reading.games > 1 {
        let (number, games) = (args.position.game_number(), reading.games);
        eprintln!("note: this is game {number} of {games}; --game N chooses another");
    }

    let verdicts = judge(&game, &args)?;
    if verdicts.len() < length {
        eprintln!("note: stopped with the last {} of {length} moves reviewed", verdicts.len());
    }
    // Neither output is given up because the other cannot be written.
    let printed = if args.json {
        json::print(&document(&verdicts, length))
    } else {
        let text = table(&verdicts, &reading.record, &game);
        writeln!(std::io::stdout(), "{text}").map_err(Into::into)
    };
    if let Some(path) = &args.svg {
        record::write_file(path, plot::win_rates(&verdicts, length, &reading.record)?)?;
    }
    printed
}

/// Every move in order, or the last ones if Ctrl-C came first.
fn judge(game: &Game, args: &Args) -> Result<Vec<ReviewedMove>> {
    let mut engine = args.search.engine()?;
    let (moves, interrupt) = (game.moves(), search_args::catch_ctrl_c()?);
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} positions  {eta} left")?;
    let bar = ProgressBar::new(moves.len() as u64 + 1).with_style(style);
    let (mut verdicts, mut later) = (Vec::new(), None::<Assessment>);
    let limits = args.search.limits(args.time);
    review(&mut engine, game, limits, &interrupt, &mut |ply, before| {
        bar.inc(1);
        let Some(after) = later.replace(before) else { return };
        let winner = after.proved_winner();
        verdicts.push(ReviewedMove {
            number: ply + 1,
            mover: before.to_move,
            point: moves[ply],
            win_rate: search_args::rounded_rate(after.win_rate(Colour::Black), winner.is_some()),
            winner,
            fault: before.fault_of(moves[ply], &after),
        });
    });
    bar.finish_and_clear();
    verdicts.reverse();
    Ok(verdicts)
}

fn table(verdicts: &[ReviewedMove], record: &Record, game: &Game) -> String {
    let mut rows = vec![format!("{:<17} Black's win rate", "Move")];
    rows.extend(verdicts.iter().map(|verdict| {
        let ReviewedMove { number, mover, win_rate, .. } = *verdict;
        let standing = match verdict.winner {
            Some(winner) => format!("{winner} wins"),
            None => format!("{:.1}%", 100.0 * win_rate),
        };
        let bar = "#".repeat((win_rate * BAR_WIDTH as f64).round() as usize);
        let remark = verdict.fault.map_or_else(String::new, |Fault { mark, better }| {
            format!("  {}, better {}", label(mark), point_name(better))
        });
        let point = point_name(verdict.point);
        format!("{number:>4} {mover} {point:<6} {bar:.<BAR_WIDTH$} {standing:>10}{remark}")
    }));
    rows.push(record::verdict(record, game));
    rows.join("\n")
}

fn label(mark: Mark) -> String {
    mark.name().replace('-', " ")
}

fn document(verdicts: &[ReviewedMove], length: usize) -> Value {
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
    json!({ "moves": moves, "complete": verdicts.len() == length })
}
