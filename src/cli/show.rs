//! `quinta show`: prints, draws or converts a game.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use super::position_args::PositionArgs;
use super::{json, places};
use crate::game::{Colour, Game};
use crate::record::{self, Format, Reading, Record};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Draw the position as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save the game in the format of the extension: .psq, .sgf, .rec or .txt
    #[arg(long, value_name = "FILE", value_parser = parse_target)]
    save: Option<(PathBuf, Format)>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

fn parse_target(text: &str) -> Result<(PathBuf, Format)> {
    let format = Format::of_path(text.as_ref());
    Ok((text.into(), format.context("the name must end in .psq, .sgf, .rec or .txt")?))
}

pub(super) fn run(args: Args) -> Result<()> {
    let (reading, game) = args.position.load()?;
    let saved_path = args.save.as_ref().map(|(path, _)| path.as_path());
    // The record may hold more than we read of it, so it is never written over.
    places::check_outputs(args.position.path(), [saved_path, args.svg.as_deref()])?;
    if let Some((path, format)) = &args.save {
        save(&reading, &game, path, *format)?;
    }
    if let Some(path) = &args.svg {
        record::write_file(path, record::svg_diagram(&reading.record, &game))?;
    }
    if reading.games > 1 {
        let (number, games) = (args.position.game_number(), reading.games);
        eprintln!("note: this is game {number} of {games}; --game N chooses another");
    }
    if args.json {
        json::print(&Document::new(&reading, &game))
    } else {
        Ok(std::io::stdout().write_all(describe(&reading.record, &game).as_bytes())?)
    }
}

fn save(reading: &Reading, game: &Game, path: &Path, format: Format) -> Result<()> {
    let record = &reading.record;
    let with_result = Record { result: record.result.or(game.outcome()), ..record.clone() };
    let text = format.write(&with_result);
    record::write_file(path, text.with_context(|| format!("cannot write {}", path.display()))?)?;
    let mut lost = format.drops(record);
    lost.extend(reading.left_out.iter().map(String::as_str));
    if !lost.is_empty() {
        eprintln!("warning: {} leaves out {}", path.display(), lost.join(", "));
    }
    Ok(())
}

fn describe(record: &Record, game: &Game) -> String {
    let mut lines = vec![record::text_diagram(game.board())];
    for (side, name) in [("Black (o)", &record.black), ("White (x)", &record.white)] {
        if !name.is_empty() {
            lines.push(format!("{side}: {name}"));
        }
    }
    let assumed = if record.rule.is_none() { " (assumed)" } else { "" };
    lines.push(format!("Board: {}, {}{assumed}", record.size, game.rule()));
    if !record.moves.is_empty() {
        let moves: Vec<_> = record.points().map(record::point_name).collect();
        lines.push(format!("Moves ({}): {}", moves.len(), moves.join(" ")));
    }
    lines.push(record::verdict(record, game));
    lines.join("\n") + "\n"
}

#[derive(Serialize)]
struct Document<'a> {
    width: u8,
    height: u8,
    rule: &'static str,
    moves: Vec<[u8; 2]>,
    /// What the board shows.
    outcome: Option<&'static str>,
    /// What the record states.
    result: Option<&'static str>,
    to_move: &'static str,
    winning_line: Vec<[u8; 2]>,
    black: ShownPlayer<'a>,
    white: ShownPlayer<'a>,
    games: usize,
}

#[derive(Serialize)]
struct ShownPlayer<'a> {
    name: Option<&'a str>,
    setup: Vec<[u8; 2]>,
}

impl<'a> Document<'a> {
    fn new(reading: &'a Reading, game: &Game) -> Self {
        let record = &reading.record;
        let [black, white] = Colour::BOTH.map(|colour| {
            let (name, setup) = match colour {
                Colour::Black => (&record.black, &record.setup.black),
                Colour::White => (&record.white, &record.setup.white),
            };
            ShownPlayer { name: (!name.is_empty()).then_some(name), setup: json::points(setup) }
        });
        Self {
            width: record.size.width(),
            height: record.size.height(),
            rule: game.rule().name(),
            moves: record.points().map(json::point).collect(),
            outcome: game.outcome().map(json::outcome),
            result: record.result.map(json::outcome),
            to_move: json::colour(game.to_move()),
            winning_line: json::points(game.winning_line()),
            black,
            white,
            games: reading.games,
        }
    }
}
