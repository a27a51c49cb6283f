//! One small file a command: arguments in, text or JSON out.

#[cfg(feature = "tools")]
mod analyse;
#[cfg(feature = "tools")]
mod bench;
#[cfg(feature = "tools")]
mod book;
mod brain;
#[cfg(feature = "tools")]
mod commands;
#[cfg(feature = "tools")]
mod json;
#[cfg(feature = "tools")]
mod openings;
#[cfg(feature = "tools")]
mod places;
#[cfg(feature = "tools")]
mod play;
#[cfg(feature = "tools")]
mod points;
#[cfg(feature = "tools")]
mod position_args;
#[cfg(feature = "tools")]
mod puzzles;
#[cfg(feature = "tools")]
mod record_files;
#[cfg(feature = "tools")]
mod report;
#[cfg(feature = "tools")]
mod review;
#[cfg(feature = "tools")]
mod rows_arg;
#[cfg(feature = "tools")]
mod search_args;
#[cfg(feature = "tools")]
mod selfplay;
#[cfg(feature = "tools")]
mod serve;
#[cfg(feature = "tools")]
mod show;
#[cfg(feature = "tools")]
mod signals;
#[cfg(feature = "tools")]
mod solve;
#[cfg(feature = "tools")]
mod teacher;
#[cfg(feature = "tools")]
mod tournament;
#[cfg(feature = "tools")]
mod train;
mod weights_arg;

pub use brain::brain_main;
#[cfg(feature = "tools")]
pub use commands::quinta_main;

use std::io::ErrorKind;
use std::process::ExitCode;

/// Reports a failure on stderr. Wrong usage never gets here: clap exits with 2.
fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen all that it wants.
    if error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    say!("error: {error:#}");
    ExitCode::FAILURE
}
