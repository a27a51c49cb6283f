//! The list of `quinta`'s commands.

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use super::{
    analyse, bench, book, brain, openings, play, points, puzzles, report, review, selfplay, serve,
    show, solve, teacher, tournament, train,
};

/// A Gomoku engine, with tournaments, analysis and boards to play on.
#[derive(Parser)]
#[command(name = "quinta", version)]
enum Subcommand {
    /// Play a tournament between levels or any Gomocup engines.
    Match(tournament::Args),
    /// Merge the results of runs or shards.
    Report(report::Args),
    /// Make a set of balanced openings.
    Openings(openings::Args),
    /// Print, draw or convert a game.
    Show(show::Args),
    /// Play in the terminal.
    Play(play::Args),
    /// Play in the browser.
    Serve(serve::Args),
    /// Print the point system's map of a position.
    Points(points::Args),
    /// Search for the best lines of a position.
    Analyse(analyse::Args),
    /// Prove a forced win.
    Solve(solve::Args),
    /// Mark a game's mistakes and plot its course.
    Review(review::Args),
    /// List, fill, grow or export a book of analysed positions.
    Book(book::Args),
    /// Make problems of the forced wins in games.
    Puzzles(puzzles::Args),
    /// Play games against itself, as data for training.
    Selfplay(selfplay::Args),
    /// Fit weights to self-play games.
    Train(train::Args),
    #[command(subcommand, hide = true)]
    Teacher(teacher::Args),
    /// Speak the Gomocup protocol on stdin and stdout.
    Brain(brain::Args),
    /// Search fixed positions to a fixed depth, and print nodes and speed.
    Bench(bench::Args),
    /// Print a completion script for a shell.
    Completions { shell: clap_complete::Shell },
}

/// The entry point of `quinta`.
pub fn quinta_main() -> ExitCode {
    super::exit_code(match Subcommand::parse() {
        Subcommand::Match(args) => tournament::run(args),
        Subcommand::Report(args) => report::run(args),
        Subcommand::Openings(args) => openings::run(args),
        Subcommand::Show(args) => show::run(args),
        Subcommand::Play(args) => play::run(args),
        Subcommand::Serve(args) => serve::run(args),
        Subcommand::Points(args) => points::run(args),
        Subcommand::Analyse(args) => analyse::run(args),
        Subcommand::Solve(args) => solve::run(args),
        Subcommand::Review(args) => review::run(args),
        Subcommand::Book(args) => book::run(args),
        Subcommand::Puzzles(args) => puzzles::run(args),
        Subcommand::Selfplay(args) => selfplay::run(args),
        Subcommand::Train(args) => enlarge_stacks().and_then(|()| train::run(args)),
        Subcommand::Teacher(args) => enlarge_stacks().and_then(|()| teacher::run(args)),
        Subcommand::Brain(args) => brain::run(args),
        Subcommand::Bench(args) => bench::run(args),
        Subcommand::Completions { shell } => print_completions(shell),
    })
}

/// A thread that waits for a part of its work takes up other work on the same stack. With many
/// threads, and a position in each frame, that outgrows the usual 2 MB.
fn enlarge_stacks() -> anyhow::Result<()> {
    Ok(rayon::ThreadPoolBuilder::new().stack_size(32 << 20).build_global()?)
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Subcommand::command(), "quinta", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
