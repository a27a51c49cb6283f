//! Proving a win on one thread: the solver and the search take turns, with ever more nodes.

use crate::engine::analysis::{Solution, analysis_of, quick_loss, solve_under};
use crate::engine::{Engine, Interrupt, Limits, Line, Score};
use crate::game::Game;

const ROUNDS: [u64; 4] = [200_000, 800_000, 3_200_000, 12_800_000];
/// Where threats do not win, the search goes on only for a side that is so far ahead.
const PROMISING: Score = Score(300);

/// A win of the side to move. `None` says that threats do not win, and that nothing else promises to.
pub(crate) fn find_win(engine: &mut Engine, game: &Game, interrupt: &Interrupt) -> Solution {
    let mut by_threats = Solution::Unknown;
    for nodes in ROUNDS {
        if by_threats == Solution::Unknown {
            by_threats = solve_under(game, Limits::default().nodes(nodes), interrupt);
        }
        let is_won = matches!(by_threats, Solution::Win(_));
        let best = best_line(engine, game, if is_won { ROUNDS[0] } else { nodes }, interrupt);
        if let Solution::Win(line) = by_threats {
            // The solver's first win need not be the shortest.
            let shorter = best.filter(|it| it.score > Score::win_in(line.len()));
            return Solution::Win(shorter.map_or(line, |it| it.moves));
        }
        match best {
            Some(best) if best.score.is_win() => return Solution::Win(best.moves),
            Some(best) if best.score >= PROMISING => {}
            _ if by_threats == Solution::None => break,
            _ => {}
        }
    }
    by_threats
}

/// The best defence of the side to move, whose score is hopeless if the last move wins. `None` if
/// the game is over or no move is legal.
pub(crate) fn best_defence(
    engine: &mut Engine,
    game: &Game,
    interrupt: &Interrupt,
) -> Option<Line> {
    if game.outcome().is_some() {
        return None;
    }
    let mut defence = quick_loss(&analysis_of(game, Limits::default(), interrupt));
    for nodes in &ROUNDS[..3] {
        if defence.as_ref().is_some_and(|it| it.score.is_hopeless() || -it.score < PROMISING) {
            break;
        }
        defence = best_line(engine, game, *nodes, interrupt);
    }
    defence
}

fn best_line(engine: &mut Engine, game: &Game, nodes: u64, interrupt: &Interrupt) -> Option<Line> {
    let report = engine.best_lines(game, 1, Limits::default().nodes(nodes), interrupt, &mut |_| {});
    report.map(|report| report.best().clone())
}
