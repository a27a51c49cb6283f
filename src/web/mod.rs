//! The local server and its embedded page. The server keeps no games: each request brings its own.

mod assets;
mod failure;
mod files;
mod guard;
mod link;
mod play;
mod searches;
mod study;
mod view;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result, bail};
use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware::from_fn;
use axum::routing::post;

use failure::Failure;
use searches::Searches;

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

fn router() -> Router {
    let refuse = |status, cause| move || async move { Failure::new(status, cause) };
    assets::routes()
        .route("/api/game", post(play::game))
        .route("/api/reply", post(play::reply))
        .route("/api/hint", post(play::hint))
        .route("/api/analysis", post(study::analysis))
        .route("/api/review", post(study::review))
        .route("/api/save/{name}", post(files::save))
        .route("/api/load/{name}", post(files::load))
        .fallback(refuse(StatusCode::NOT_FOUND, "There is no such page."))
        .method_not_allowed_fallback(refuse(
            StatusCode::METHOD_NOT_ALLOWED,
            "Pages take GET, and /api takes POST.",
        ))
        .layer(DefaultBodyLimit::max(guard::MAX_BODY_BYTES))
        .layer(from_fn(guard::guard))
        .with_state(Searches::new())
}

/// Opens the link whose fields are in `bytes`, unescaped. The link to what opens leads there again.
#[cfg(fuzzing)]
pub fn fuzz_link(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let fields = text.trim_start_matches('#').split('&').filter_map(|field| field.split_once('='));
    let fields = fields.filter(|&(name, _)| name != "show").collect();
    let link: link::Link = serde_json::from_value(fields).expect("any text is a field");
    let Ok(moment) = link.read() else { return };
    let again = link::Link::of(&moment).read().expect("Quinta's own link opens");
    let [first, second] = [moment, again].map(|at| serde_json::json!(view::View::of(&at)));
    assert_eq!(first, second);
}
