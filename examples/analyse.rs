//! Prints the best lines of a position as they deepen, and then looks for a forced win.
//!
//! `cargo run --release --example analyse -- "h8 i9 j9"`

use std::error::Error;
use std::time::Duration;

use quinta::{Engine, Level, Limits, Point, Record, Solution, Stop, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let moves = std::env::args().nth(1).ok_or("usage: analyse MOVES")?;
    let game = Record::read(moves.as_bytes())?.game();
    let (limits, stop) = (Limits::default().time(Duration::from_secs(1)), Stop::new());

    let mut engine = Engine::new(Level::Max).with_threads(2).with_table_size(64 << 20);
    let analysis = engine.analyse(&game, 3, limits, &stop, |so_far| {
        eprintln!("depth {}, {} nodes", so_far.lines()[0].depth(), so_far.nodes());
    });
    for line in analysis.ok_or("the game is over")?.lines() {
        println!("{:5.1}%  {}", 100.0 * line.win_rate(), spelled(line.moves()));
    }
    if let Solution::Win { line, .. } = solve(&game, limits, &stop) {
        println!("{} wins by threats: {}", game.to_move(), spelled(&line));
    }
    Ok(())
}

fn spelled(moves: &[Point]) -> String {
    moves.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}
