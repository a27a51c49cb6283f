//! The list of `quinta`'s commands.

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// A Gomoku engine, with tournaments, analysis and boards to play on.
#[derive(Parser)]
#[command(name = "quinta", version)]
enum Command {
    /// Print a completion script for a shell.
    Completions { shell: clap_complete::Shell },
}

/// The entry point of `quinta`.
pub fn quinta_main() -> ExitCode {
    super::exit_code(match Command::parse() {
        Command::Completions { shell } => print_completions(shell),
    })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "quinta", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
