//! The engine processes that one worker keeps between its games.

use super::brain::{Brain, Halt};
use super::config::Setup;
use super::process::Host;

/// Idle engines hold their memory, so a large field cannot all stay.
const MOST_IDLE: usize = 4;

pub(super) struct Roster<'a> {
    host: &'a Host<'a>,
    setup: &'a Setup,
    /// With their players; the longest idle first.
    idle: Vec<(usize, Brain<'a>)>,
}

impl<'a> Roster<'a> {
    pub(super) fn new(host: &'a Host<'a>, setup: &'a Setup) -> Self {
        Self { host, setup, idle: Vec::new() }
    }

    /// An engine at the start of a game, or why it would not start one. The outer error is this
    /// machine's failure to run the program, for which no player is to blame.
    pub(super) fn take(
        &mut self,
        player: usize,
        seed: u64,
    ) -> anyhow::Result<Result<Brain<'a>, Halt>> {
        let Setup { tournament, programs, .. } = self.setup;
        if let Some(index) = self.idle.iter().position(|&(owner, _)| owner == player) {
            let (_, mut brain) = self.idle.remove(index);
            // The protocol does not promise a second game, so failing here costs nothing.
            if brain.start_game(tournament, seed).is_ok() {
                return Ok(Ok(brain));
            }
        }
        let mut brain = Brain::launch(self.host, &tournament.players[player], &programs[player])?;
        Ok(brain.start_game(tournament, seed).map(|()| brain))
    }

    /// Takes back an engine that kept to the rules.
    pub(super) fn put_back(&mut self, player: usize, brain: Brain<'a>) {
        if self.setup.tournament.players[player].fresh_process {
            return brain.dismiss();
        }
        self.idle.push((player, brain));
        if self.idle.len() > MOST_IDLE {
            self.idle.remove(0).1.dismiss();
        }
    }
}

impl Drop for Roster<'_> {
    fn drop(&mut self) {
        self.idle.drain(..).for_each(|(_, brain)| brain.dismiss());
    }
}
