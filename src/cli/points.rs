//! `quinta points`: the point system's map of a position.

use std::io::Write;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::json;
use super::position_args::PositionArgs;
use crate::engine::PointMap;
use crate::game::{Colour, Game, Point};
use crate::record::Rows;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document {
    aggression: f64,
    to_move: &'static str,
    /// The level's move, or one of its equals. `None` where no move is legal.
    best: Option<[u8; 2]>,
    cells: Vec<RatedPoint>,
}

#[derive(Serialize)]
struct RatedPoint {
    point: [u8; 2],
    attack: u32,
    defence: u32,
    total: f64,
}

pub(super) fn run(args: Args) -> Result<()> {
    let game = args.position.game()?;
    ensure!(game.outcome().is_none(), "the game is over; --ply N names an earlier position");
    let map = PointMap::new(game.situation());
    let best = map.choose(&game.situation().legal_points().collect::<Vec<_>>(), 0);
    if !args.json {
        return Ok(std::io::stdout()
            .write_all(describe(&game, &map, best, args.position.rows()).as_bytes())?);
    }
    let cells = map.cells.iter().map(|cell| RatedPoint {
        point: json::point(cell.point),
        attack: cell.attack,
        defence: cell.defence,
        total: map.total(cell),
    });
    json::print(&Document {
        aggression: map.aggression,
        to_move: json::colour(game.to_move()),
        best: best.map(json::point),
        cells: cells.collect(),
    })
}

fn describe(game: &Game, map: &PointMap, best: Option<Point>, rows: Rows) -> String {
    let notation = rows.on(game.size());
    let earnings = |point| map.cells.iter().find(|cell| cell.point == point);
    let entry = |point| match earnings(point).map(|cell| map.total(cell)) {
        None if game.stone(point) == Some(Colour::Black) => "o".to_owned(),
        None => "x".to_owned(),
        Some(_) if game.situation().ban(point).is_some() => "!".to_owned(),
        Some(0.0) => ".".to_owned(),
        Some(total) => format!("{total:.0}"),
    };
    let row = |label: String, entry: &dyn Fn(u8) -> String| {
        let entries = (0..game.size().width()).map(|x| format!(" {:>3}", entry(x)));
        format!("{label:>2}{}", entries.collect::<String>())
    };
    // From the top the edges carry the protocol's numbers.
    let is_top = rows == Rows::Top;
    let column_label = |x: u8| if is_top { x.to_string() } else { notation.column_label(x) };
    let row_label = |y: u8| if is_top { y.to_string() } else { notation.row_label(y) };
    let mut lines = vec![row(String::new(), &column_label)];
    lines
        .extend((0..game.size().height()).map(|y| row(row_label(y), &|x| entry(Point::new(x, y)))));
    lines.push(format!("\n{} to move, with aggression {:.2}", game.to_move(), map.aggression));
    lines.extend(best.and_then(earnings).map(|cell| {
        let sum =
            format!("attack {} x {:.2} + defence {}", cell.attack, map.aggression, cell.defence);
        format!("Best: {} ({}), {sum} = {}", cell.point, notation.name(cell.point), map.total(cell))
    }));
    lines.join("\n") + "\n"
}
