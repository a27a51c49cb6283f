//! Runs searches off the server's thread: a few at once, and none whose client has left.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio::sync::{Semaphore, mpsc};

use crate::engine::Interrupt;
use crate::web::api::{Failure, Search};

const MOST_AT_ONCE: usize = 4;
/// Long enough for a search that was just abandoned to end.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(super) struct Searches(Arc<Semaphore>);

/// Lives as long as the response, which hyper drops when the connection closes.
struct InterruptOnDrop(Interrupt);

impl Drop for InterruptOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Searches {
    pub(super) fn new() -> Self {
        Self(Arc::new(Semaphore::new(MOST_AT_ONCE)))
    }

    /// Answers with each finding as soon as `search` passes it on.
    pub(super) async fn run(self, search: Search) -> Result<Response, Failure> {
        let Ok(Ok(slot)) = tokio::time::timeout(PATIENCE, self.0.acquire_owned()).await else {
            let cause = format!("Quinta is busy with {MOST_AT_ONCE} other searches.");
            return Err(Failure::new(503, cause));
        };
        let (sender, mut lines) = mpsc::unbounded_channel();
        let interrupt = Interrupt::default();
        let stopper = InterruptOnDrop(interrupt.clone());
        tokio::task::spawn_blocking(move || {
            // Nobody listens once the client has left.
            search(&interrupt, &|line| drop(sender.send(Ok::<_, Infallible>(line))));
            drop(slot);
        });
        let body = Body::from_stream(futures_util::stream::poll_fn(move |context| {
            let _owned_by_the_body = &stopper;
            lines.poll_recv(context)
        }));
        Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], body).into_response())
    }
}
