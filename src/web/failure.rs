//! A refused request.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::study::Refusal;

/// Its cause goes out as plain text, as axum's own rejections do, and the page shows it.
pub(super) struct Failure(StatusCode, String);

impl Failure {
    pub(super) fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self(status, cause.into())
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self(StatusCode::BAD_REQUEST, format!("{error:#}"))
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(StatusCode::CONFLICT, refusal.to_string())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
