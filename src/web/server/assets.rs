//! The page's files, embedded in the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

pub(super) fn routes() -> Router {
    PAGE.files().fold(Router::new(), |router, file| {
        let name = file.path().to_string_lossy();
        let Some(&(_, kind)) = MEDIA_TYPES.iter().find(|(end, _)| name.ends_with(end)) else {
            return router;
        };
        let answer = get(async move || ([(CONTENT_TYPE, kind)], file.contents()));
        router.route(&format!("/{}", name.trim_end_matches("index.html")), answer)
    })
}
