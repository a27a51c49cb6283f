//! What `site/worker.js` calls.

use std::sync::LazyLock;

use wasm_bindgen::prelude::*;

use super::api::{Answer, Backend};
use crate::engine::Interrupt;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Sends the page a whole answer, or one finding of a search.
    fn deliver(bytes: &[u8]);
    fn refuse(status: u16, cause: &str);
    #[wasm_bindgen(js_name = isCalledOff)]
    fn is_called_off() -> bool;
}

static BACKEND: LazyLock<Backend> = LazyLock::new(Backend::default);

/// Returns when all is delivered.
#[wasm_bindgen]
pub fn answer(route: &str, body: &[u8]) {
    match BACKEND.answer(route, body) {
        Ok(Answer::Json(bytes) | Answer::File(bytes)) => deliver(&bytes),
        Ok(Answer::Search(search)) => {
            search(&Interrupt::asking(is_called_off), &|line| deliver(line.as_bytes()));
        }
        Err(failure) => refuse(failure.status, &failure.cause),
    }
}
