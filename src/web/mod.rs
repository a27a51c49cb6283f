//! The page, and its one back end in two places. `api` answers the page's messages: over HTTP in
//! `server`, and in a Web Worker through `worker`. `page/` holds the page's own files, and `site/`
//! what the static site adds to them.

mod api;
#[cfg(feature = "tools")]
mod server;
#[cfg(target_family = "wasm")]
mod worker;

#[cfg(fuzzing)]
pub use api::fuzz_link;
#[cfg(feature = "tools")]
pub(crate) use server::Server;
