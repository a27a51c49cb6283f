//! `quinta serve`: the browser board.

use std::io::Write;

use anyhow::Result;

use crate::web::Server;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The port on this computer; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 5515)]
    port: u16,
    /// Print the address, but open no browser
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let server = Server::bind(args.port)?;
    let url = server.url()?;
    writeln!(std::io::stdout(), "Play at {url} (Ctrl-C stops the server)")?;
    if !args.no_open {
        // Some launchers return only when the browser is closed.
        std::thread::spawn(move || {
            if open::that(&url).is_err() {
                say!("No browser could be started: open {url} yourself.");
            }
        });
    }
    server.run()
}
