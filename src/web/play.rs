//! The routes of a game: the player's actions, the computer's reply and the hint.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;

use super::link::{Link, Moment};
use super::view::{View, Xy, pair};
use super::{Failure, Searches};
use crate::game::Point;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameRequest {
    link: Link,
    action: Option<Action>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    /// In the position shown. The moves that came after it go.
    Play(Xy),
    Undo,
    New,
}

/// The body of each request that needs nothing but the game.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plain {
    pub(super) link: Link,
}

pub(super) async fn game(Json(request): Json<GameRequest>) -> Result<Json<View>, Failure> {
    let moment = request.link.read()?;
    let Some(action) = request.action else { return Ok(Json(View::of(&moment))) };
    let Moment { whole: mut session, ply } = moment;
    match action {
        Action::Play([x, y]) => {
            session.rewind(ply);
            session.play(Point::new(x, y))?;
        }
        Action::Undo => session.undo()?,
        Action::New => session.new_game(session.game().size(), session.game().rule()),
    }
    Ok(Json(View::of(&session.into())))
}

/// Answers with the view after the computer's move.
pub(super) async fn reply(
    State(searches): State<Searches>,
    Json(request): Json<Plain>,
) -> Result<Response, Failure> {
    let mut session = request.link.read()?.whole;
    let question = session.ask_for_reply()?;
    let search = searches.run(move |interrupt, send| {
        session.play_reply(question.answer(interrupt.clone())).expect("its moves are legal");
        send(View::of(&session.into()));
    });
    search.await
}

pub(super) async fn hint(
    State(searches): State<Searches>,
    Json(request): Json<Plain>,
) -> Result<Response, Failure> {
    let question = request.link.read()?.shown().ask_for_hint()?;
    searches.run(move |interrupt, send| send(pair(question.answer(interrupt.clone())))).await
}
