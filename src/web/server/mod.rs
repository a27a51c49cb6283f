//! The local server and its embedded page.

mod assets;
mod guard;
mod routes;
mod searches;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result, bail};

use routes::router;

pub(crate) struct Server(TcpListener);

impl Server {
    /// Listens on loopback. Port 0 takes a free one.
    pub(crate) fn bind(port: u16) -> Result<Self> {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => {
                bail!("port {port} is in use: choose another with --port N, or any with --port 0")
            }
            bound => bound.map(Self).with_context(|| format!("cannot listen on port {port}")),
        }
    }

    pub(crate) fn url(&self) -> Result<String> {
        Ok(format!("http://{}/", self.0.local_addr()?))
    }

    /// Serves until the process ends.
    pub(crate) fn run(self) -> Result<()> {
        self.0.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            Ok(axum::serve(tokio::net::TcpListener::from_std(self.0)?, router()).await?)
        })
    }
}
