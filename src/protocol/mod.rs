//! The Gomocup protocol, with Yixin's extensions, on stdin and stdout.
//!
//! Piskvork reads stderr as protocol too, and one stray line loses the game. So nothing here, not
//! even a log record or a panic, is printed in any other form than a protocol line.

mod brain;
mod command;
mod info;
mod input;
mod logging;
mod reply;
mod stones;

use std::path::Path;

use crate::book::Book;
use crate::engine::Engine;

/// Plays until `END` or the end of input.
pub(crate) fn run(
    engine: Engine,
    book: Option<Book>,
    seed: Option<u64>,
    log_file: Option<&Path>,
) -> anyhow::Result<()> {
    logging::start(log_file)?;
    let mut brain = brain::Brain::new(engine, book, seed);
    for input::Order { command, interrupt } in input::listen()? {
        if command == command::Command::End {
            break;
        }
        brain.obey(command, interrupt)?;
    }
    Ok(())
}

/// Obeys the lines of `bytes`, with every search stopped at once.
#[cfg(fuzzing)]
pub fn fuzz(bytes: &[u8]) {
    let engine = Engine::new(crate::engine::Level::Max).with_threads(1);
    let (mut brain, mut parser) =
        (brain::Brain::new(engine, None, Some(0)), command::Parser::default());
    let stopped = crate::engine::Interrupt::default();
    stopped.stop();
    let text = String::from_utf8_lossy(bytes);
    let commands: Vec<_> = text.lines().filter_map(|line| parser.line(line)).collect();
    for command in commands.into_iter().chain(parser.end_of_input()) {
        let _ = brain.obey(command, stopped.clone());
    }
}
