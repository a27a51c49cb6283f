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

use crate::engine::Engine;

/// Plays until `END` or the end of input.
pub(crate) fn run(engine: Engine, log_file: Option<&Path>) -> anyhow::Result<()> {
    logging::start(log_file)?;
    let mut brain = brain::Brain::new(engine);
    for input::Order { command, interrupt } in input::listen()? {
        if command == command::Command::End {
            break;
        }
        let logged = log::log_enabled!(log::Level::Trace).then(|| format!("{command:?}"));
        brain.obey(command, interrupt)?;
        // Only now: a manager may take the first line after `ABOUT` for its answer.
        logged.inspect(|command| log::trace!("obeyed {command}"));
    }
    Ok(())
}
