//! The routes of a game: the player's actions, the computer's reply and the hint.

use serde::Deserialize;
use serde_json::json;

use super::link::Link;
use super::view::{View, Xy, pair, point, point_name};
use super::{Outcome, SEARCH_BYTES, json, search};
use crate::game::Act;
use crate::record::{Rows, read_act};
use crate::study::advice;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameRequest {
    link: Link,
    action: Option<Action>,
    #[serde(default, with = "RowsName")]
    rows: Rows,
}

/// All but `Undo` act on the position shown, and the moves that came after it go.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Play(Xy),
    /// One of the view's options.
    Choose(String),
    /// At the end of the game.
    Undo,
    /// The same, from the position shown.
    TakeBack,
    New,
}

/// The body of each request that needs nothing but the game.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plain {
    pub(super) link: Link,
    /// For the points that the answer names in words.
    #[serde(default, with = "RowsName")]
    pub(super) rows: Rows,
}

#[derive(Deserialize)]
#[serde(remote = "Rows", rename_all = "lowercase")]
pub(super) enum RowsName {
    Top,
    Bottom,
}

pub(super) fn game(GameRequest { link, action, rows }: GameRequest) -> Outcome {
    let moment = link.read()?;
    let Some(action) = action else { return json(View::of(&moment, rows)) };
    let mut session = if matches!(action, Action::Undo) { moment.whole } else { moment.shown() };
    match action {
        Action::Play(at) => session.act(Act::Point(point(at)))?,
        Action::Choose(word) => session.act(read_act(&word)?)?,
        Action::Undo | Action::TakeBack => session.undo()?,
        Action::New => {
            let (game, opening_rule) = (session.game(), session.contest().opening_rule());
            session.new_game(game.size(), game.rule(), opening_rule)?;
        }
    }
    json(View::of(&session.into(), rows))
}

/// Answers with the view after the computer's move.
pub(super) fn reply(Plain { link, rows }: Plain) -> Outcome {
    let mut session = link.read()?.whole;
    let question = session.ask_for_reply()?.within(SEARCH_BYTES);
    search(move |interrupt, send| {
        session.play_reply(&question.answer(interrupt.clone())).expect("its moves are legal");
        send(View::of(&session.into(), rows));
    })
}

/// Answers with a point, or in an opening with words and the points to mark.
pub(super) fn hint(Plain { link, rows }: Plain) -> Outcome {
    let session = link.read()?.shown();
    let question = session.ask_for_hint()?.within(SEARCH_BYTES);
    search(move |interrupt, send| {
        let acts = question.answer(interrupt.clone());
        let points = Vec::from_iter(acts.iter().map_while(|act| act.point()).map(pair));
        send(match (session.contest().stage(), &points[..]) {
            (None, [point]) => json!(point),
            _ => {
                json!({ "text": advice(&acts, &point_name(session.game(), rows)), "points": points })
            }
        });
    })
}
