//! A refused request.

use crate::study::Refusal;

#[derive(Debug)]
pub(in crate::web) struct Failure {
    /// HTTP's, in the worker too.
    pub(in crate::web) status: u16,
    /// The page shows it.
    pub(in crate::web) cause: String,
}

impl Failure {
    pub(in crate::web) fn new(status: u16, cause: impl Into<String>) -> Self {
        Self { status, cause: cause.into() }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::new(400, format!("{error:#}"))
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(409, refusal.to_string())
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::new(
            if error.is_data() { 422 } else { 400 },
            format!("The request cannot be read: {error}"),
        )
    }
}
