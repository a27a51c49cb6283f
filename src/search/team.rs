//! The threads that search one root.

use rayon::ThreadPool;

use super::bounds::Window;
use super::root_moves::RootMove;
use super::root_split::RootSplit;
use super::worker::Worker;
use crate::eval::Score;

/// The workers that search a root together, and the pool that runs all but the first.
pub(super) struct Team<'t, 'a> {
    pub(super) lead: &'t mut Worker<'a>,
    pub(super) helpers: Option<(&'t mut [Worker<'a>], &'t ThreadPool)>,
    /// Of several teams, one decides when the move has had enough time. The others go on till then.
    pub(super) manages_time: bool,
}

impl<'t, 'a> Team<'t, 'a> {
    pub(super) fn alone(lead: &'t mut Worker<'a>) -> Self {
        Self { lead, helpers: None, manages_time: true }
    }
}

/// Below this depth a search of the root is over before a sleeping thread has woken.
const MIN_SHARED_DEPTH: u32 = 4;

impl Team<'_, '_> {
    /// Searches `moves` within `window`, and brings the best to the front and the lost to the back.
    /// Returns the best score, or a bound on it if it lies outside the window.
    pub(super) fn search_root(
        &mut self,
        moves: &mut [RootMove],
        window: Window,
        depth: u32,
    ) -> Score {
        let helpers = self.helpers.as_mut().filter(|_| depth >= MIN_SHARED_DEPTH);
        // Once every move is lost, they are searched again for the longest fight.
        let open = moves.iter().take_while(|root| !root.score.is_loss()).count();
        let (searched, _) = moves.split_at_mut(if open == 0 { moves.len() } else { open });
        let split = RootSplit::new(self.lead.shared, searched, window, depth, helpers.is_some());
        match helpers {
            None => split.work(self.lead),
            Some((helpers, pool)) => pool.in_place_scope(|scope| {
                for helper in helpers.iter_mut() {
                    scope.spawn(|_| split.work(helper));
                }
                split.work(self.lead);
            }),
        }
        let (score, best) = split.finish();
        if let Some(best) = best {
            moves[..=best].rotate_right(1);
        }
        moves.sort_by_key(|root| if root.score.is_hopeless() { -root.score } else { Score::DRAW });
        score
    }
}
