//! Converts every game of a file, in any format, to SGF on stdout.
//!
//! `cargo run --example to_sgf -- game.psq > game.sgf`

use std::error::Error;
use std::io::Write;

use quinta::{Format, Record};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: to_sgf FILE")?;
    for (number, game) in (1..).zip(Record::read_all(&std::fs::read(path)?)?) {
        match game.and_then(|record| record.write(Format::Sgf)) {
            Ok(sgf) => std::io::stdout().write_all(&sgf)?,
            Err(cause) => eprintln!("game {number} is left out: {cause}"),
        }
    }
    Ok(())
}
