//! Studying one position: its best lines.

use super::{Engine, Interrupt, Limits, Report, Request};
use crate::game::Game;
use crate::search::Observer;

impl Engine {
    /// The best `lines` for the side to move, of which `observer` hears as they deepen. A score
    /// that is decisive is a proof. `None` if the game is over or no move is legal.
    pub(crate) fn analyse(
        &mut self,
        game: &Game,
        lines: usize,
        limits: Limits,
        interrupt: &Interrupt,
        observer: Observer,
    ) -> Option<Report> {
        if game.outcome().is_some() {
            return None;
        }
        let (request, interrupt) = (Request::new(game.situation(), limits), interrupt.clone());
        self.think(&Request { lines, interrupt, is_analysis: true, ..request }, observer)
    }
}
