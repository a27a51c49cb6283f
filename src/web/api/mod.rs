//! The page's messages and their answers. It does no I/O.
//!
//! The routes under `page/` are private to the page of the same build. Of them, only those of a
//! desk need the back end to remember anything, and the page can restore a desk at any time.

mod analysis;
mod book;
mod desk;
mod desk_view;
mod failure;
mod files;
mod link;
mod play;
mod puzzles;
mod review;
mod snapshot;
#[cfg(test)]
mod tests;
mod view;

use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde_json::from_slice;

use crate::engine::{Engine, Interrupt, Level, Setting};
use desk::Desks;
pub(super) use failure::Failure;

/// For one search. A browser's worker never gives memory back, and may run on a phone.
const SEARCH_BYTES: u64 = if cfg!(target_family = "wasm") { 64 << 20 } else { 112 << 20 };

#[derive(Default)]
pub(super) struct Backend(Mutex<Desks>);

pub(super) enum Answer {
    Json(Vec<u8>),
    File(Vec<u8>),
    Search(Search),
}

/// Passes on each finding as a line of JSON, until it ends or is interrupted.
pub(super) type Search = Box<dyn FnOnce(&Interrupt, &dyn Fn(String)) + Send>;

type Outcome = Result<Answer, Failure>;

impl Backend {
    /// The parts of `route` are percent-encoded.
    pub(super) fn answer(&self, route: &str, body: &[u8]) -> Outcome {
        let decoded = |part| percent_encoding::percent_decode_str(part).decode_utf8_lossy();
        let parts = Vec::from_iter(route.split('/').map(decoded));
        let desks = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match Vec::from_iter(parts.iter().map(|part| &**part))[..] {
            ["game"] => play::game(from_slice(body)?),
            ["reply"] => play::reply(from_slice(body)?),
            ["hint"] => play::hint(from_slice(body)?),
            ["analysis"] => analysis::timed(from_slice(body)?),
            ["review"] => review::of_game(from_slice(body)?),
            ["save", name] => files::save(name, from_slice(body)?),
            ["load", name] => files::load(name, body),
            ["page", "analysis"] => analysis::endless(from_slice(body)?),
            ["page", "solve"] => analysis::solve(from_slice(body)?),
            ["page", "bench"] => analysis::bench(),
            ["page", "review"] => review::of_line(from_slice(body)?),
            ["page", "puzzles"] => puzzles::list(),
            ["page", "defence"] => puzzles::defence(from_slice(body)?),
            ["page", "desk", id, ref rest @ ..] => desks().answer(id, rest, body),
            _ => Err(no_such_page()),
        }
    }
}

pub(super) fn no_such_page() -> Failure {
    Failure::new(404, "There is no such page.")
}

fn json(value: impl Serialize) -> Outcome {
    Ok(Answer::Json(serde_json::to_vec(&value)?))
}

fn search<T: Serialize>(work: impl FnOnce(&Interrupt, &dyn Fn(T)) + Send + 'static) -> Outcome {
    Ok(Answer::Search(Box::new(|interrupt, send| {
        work(interrupt, &|finding| {
            send(serde_json::to_string(&finding).expect("findings have only text for keys") + "\n");
        });
    })))
}

fn strongest_engine() -> Engine {
    let mut engine = Engine::new(Level::Max);
    engine.set(Setting::MaxMemory(Some(SEARCH_BYTES)));
    engine
}

/// Opens the link whose fields are in `bytes`, unescaped. The link to what opens leads there again.
#[cfg(fuzzing)]
pub fn fuzz_link(bytes: &[u8]) {
    use crate::record::Rows;

    let text = String::from_utf8_lossy(bytes);
    let fields = text.trim_start_matches('#').split('&').filter_map(|field| field.split_once('='));
    let fields = fields.filter(|&(name, _)| name != "show").collect();
    let link: link::Link = serde_json::from_value(fields).expect("any text is a field");
    if let Ok(desk) = desk::Desk::of_link(&link) {
        desk_view::DeskView::of(&desk).expect("what opens can be shown");
    }
    let Ok(moment) = link.read() else { return };
    let again = link::Link::of(&moment).read().expect("Quinta's own link opens");
    let [first, second] =
        [moment, again].map(|at| serde_json::json!(view::View::of(&at, Rows::Top)));
    assert_eq!(first, second);
}
