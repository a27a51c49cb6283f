//! Carries the page's messages over HTTP.

use std::sync::Arc;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn;
use axum::response::{IntoResponse, Response};
use axum::routing::post;

use super::searches::Searches;
use super::{assets, guard};
use crate::record::MAX_FILE_BYTES;
use crate::web::api::{Answer, Backend, Failure, no_such_page};

/// For a request that holds no file and no study.
const MAX_MESSAGE_BYTES: usize = 64 << 10;

pub(super) fn router() -> Router {
    let api = post(answer).with_state((Arc::default(), Searches::new()));
    assets::routes()
        .route("/api/{*route}", api)
        .fallback(async || no_such_page())
        .method_not_allowed_fallback(async || {
            Failure::new(405, "Pages take GET, and /api takes POST.")
        })
        .layer(from_fn(guard::guard))
}

async fn answer(
    State((backend, searches)): State<(Arc<Backend>, Searches)>,
    request: Request,
) -> Result<Response, Failure> {
    let route = request.uri().path()["/api/".len()..].to_owned();
    let (limit, in_words) = match route.starts_with("load/") || route.starts_with("page/desk/") {
        true => (MAX_FILE_BYTES as usize, format!("{} MB", MAX_FILE_BYTES >> 20)),
        false => (MAX_MESSAGE_BYTES, format!("{} KiB", MAX_MESSAGE_BYTES >> 10)),
    };
    let too_large = |_| Failure::new(413, format!("The request is over the limit of {in_words}."));
    let body = to_bytes(request.into_body(), limit).await.map_err(too_large)?;
    let answer = tokio::task::spawn_blocking(move || backend.answer(&route, &body)).await;
    match answer.map_err(|_| Failure::new(500, "Quinta failed on this request."))?? {
        Answer::Json(json) => Ok(([(CONTENT_TYPE, "application/json")], json).into_response()),
        Answer::File(bytes) => Ok(match String::from_utf8(bytes) {
            Ok(text) => text.into_response(),
            Err(binary) => binary.into_bytes().into_response(),
        }),
        Answer::Search(search) => searches.run(search).await,
    }
}

/// Its cause goes out as plain text.
impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (StatusCode::from_u16(self.status).expect("it is HTTP's"), self.cause).into_response()
    }
}
