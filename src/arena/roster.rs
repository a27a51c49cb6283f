//! The engine processes that one worker keeps between its games.

use super::brain::{Halt, RemoteBrain};
use super::builds::Builds;
use super::config::TournamentSetup;
use super::process::Host;

/// Idle engines hold their memory, so a large field cannot all stay.
const MOST_IDLE: usize = 4;

pub(super) struct Roster<'a> {
    host: &'a Host<'a>,
    setup: &'a TournamentSetup,
    builds: &'a Builds<'a>,
    /// With their players; the longest idle first.
    idle: Vec<(usize, RemoteBrain<'a>)>,
}

impl<'a> Roster<'a> {
    pub(super) fn new(
        host: &'a Host<'a>,
        setup: &'a TournamentSetup,
        builds: &'a Builds<'a>,
    ) -> Self {
        Self { host, setup, builds, idle: Vec::new() }
    }

    /// An engine at the start of a game, or why it would not start one. The outer error is this
    /// machine's failure to run the program, for which no player is to blame.
    pub(super) fn take(
        &mut self,
        player: usize,
        seed: u64,
    ) -> anyhow::Result<Result<RemoteBrain<'a>, Halt>> {
        let TournamentSetup { tournament, programs, .. } = self.setup;
        if let Some(index) = self.idle.iter().position(|&(owner, _)| owner == player) {
            let (_, mut brain) = self.idle.remove(index);
            // The protocol does not promise a second game, so failing here costs nothing.
            if brain.start_game(tournament, seed).is_ok() {
                return Ok(Ok(brain));
            }
        }
        let build = self.builds.check(player)?;
        let mut brain =
            RemoteBrain::launch(self.host, &tournament.players[player], &programs[player], build)?;
        Ok(brain.start_game(tournament, seed).map(|()| brain))
    }

    /// Takes back an engine that kept to the rules.
    pub(super) fn put_back(&mut self, player: usize, brain: RemoteBrain<'a>) {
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
