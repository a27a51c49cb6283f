//! Going through a game: how each position stood, and which moves were mistakes.
//!
//! [`review`] assesses each position. Give the two around a move to
//! [`Assessment::fault_of`].

use crate::book::Book;
use crate::engine::analysis::{analysis_of, quick_loss, quick_win};
use crate::engine::canonical::Canonical;
use crate::engine::{Engine, Interrupt, Known, Limits, Line, Request, Score};
use crate::game::{Colour, Game, Outcome, Point, Rule};

/// A move that gives away this much of its side's win rate is a mistake.
const MISTAKE_COST: f64 = 0.2;

/// At one position, so many better moves are refuted at most. Each costs two more searches.
const MOST_REFUTED: usize = 16;

/// A better move is checked for this many times as long as a position is searched. The played
/// move's loss was proved with the rest of the game in the table, and this one has no such help.
const CHECK_TIME_FACTOR: u32 = 4;

/// How one position stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assessment {
    rule: Rule,
    pub(crate) to_move: Colour,
    /// For the side to move. Where it is decisive, it is proved.
    pub(crate) score: Score,
    /// The best play. Empty where the game is over.
    pub(crate) line: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// The mover had a proved win, and has none after the move.
    MissedWin,
    /// The opponent has a proved win after the move, and had none before.
    LosingMove,
    /// Nothing is proved, but the mover's win rate fell by a fifth or more.
    Mistake,
}

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) mark: Mark,
    pub(crate) better: Point,
}

impl Mark {
    /// As JSON spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::MissedWin => "missed-win",
            Self::LosingMove => "losing-move",
            Self::Mistake => "mistake",
        }
    }
}

impl Assessment {
    /// The result that `colour` can expect, from 0 to 1.
    pub(crate) fn win_rate(&self, colour: Colour) -> f64 {
        match self.proved_winner() {
            Some(winner) => f64::from(winner == colour),
            None if colour == self.to_move => self.score.win_rate(self.rule),
            None => (-self.score).win_rate(self.rule),
        }
    }

    /// The side that has won, or that wins by force.
    pub(crate) fn proved_winner(&self) -> Option<Colour> {
        let leader = if self.score.is_win() { self.to_move } else { !self.to_move };
        self.score.is_decisive().then_some(leader)
    }

    /// Judges the move `played`, which leads from this position to the one assessed as `after`.
    pub(crate) fn fault_of(&self, played: Point, after: &Self) -> Option<Fault> {
        let better = self.line.first().copied().filter(|&best| best != played)?;
        let mover = self.to_move;
        let mark = match (self.proved_winner(), after.proved_winner()) {
            (Some(winner), _) if winner != mover => return None,
            (_, Some(winner)) if winner == mover => return None,
            (Some(_), _) => Mark::MissedWin,
            (None, Some(_)) => Mark::LosingMove,
            _ if self.win_rate(mover) - after.win_rate(mover) >= MISTAKE_COST => Mark::Mistake,
            _ => return None,
        };
        Some(Fault { mark, better })
    }
}

/// Where a review's book is kept. It is asked for at each position, so that it can be saved between.
pub(crate) trait Shelf {
    fn book(&mut self) -> Option<&mut Book>;
}

/// No book.
impl Shelf for () {
    fn book(&mut self) -> Option<&mut Book> {
        None
    }
}

/// Assesses each position of `game` within `limits`, and tells `observer` after how many moves
/// it stood. It goes from the end backwards, so that each search knows what came of the game.
pub(crate) fn review(
    engine: &mut Engine,
    game: &Game,
    limits: Limits,
    interrupt: &Interrupt,
    observer: &mut dyn FnMut(usize, Assessment),
) {
    review_with(&mut (), engine, game, limits, interrupt, observer);
}

/// A [`review`] that starts from what the `shelf`'s book knows, and adds to it what it finds.
pub(crate) fn review_with(
    shelf: &mut dyn Shelf,
    engine: &mut Engine,
    game: &Game,
    limits: Limits,
    interrupt: &Interrupt,
    observer: &mut dyn FnMut(usize, Assessment),
) {
    let (form, mut game) = canonical_game(game);
    // The move played from the position at hand, and the assessment after it.
    let mut next = None;
    while let Some(assessment) = assess_with_check(shelf, engine, &game, next, limits, interrupt) {
        let line = assessment.line.iter().map(|&point| form.point_back(point)).collect();
        observer(game.moves().len(), Assessment { line, ..assessment });
        let Some(played) = game.undo() else { break };
        next = Some((played, assessment));
    }
}

/// One form serves for the whole game, so that each search finds the later ones in the table.
fn canonical_game(game: &Game) -> (Canonical, Game) {
    let mut start = game.clone();
    while start.undo().is_some() {}
    let form = Canonical::of(start.situation(), game.moves());
    let mut turned = Game::starting_from(form.situation(start.situation()));
    for point in form.points(game.moves()) {
        turned.play(point).expect("the rules are symmetric");
    }
    (form, turned)
}

/// A move that would be named as better than the `next` one is first played and assessed too.
/// While that proves it lost, another is sought.
fn assess_with_check(
    shelf: &mut dyn Shelf,
    engine: &mut Engine,
    game: &Game,
    next: Option<(Point, Assessment)>,
    limits: Limits,
    interrupt: &Interrupt,
) -> Option<Assessment> {
    let proof_of = |point, after: &Assessment| {
        let score = (-after.score).seen_later(-1);
        score.is_decisive().then(|| Line {
            moves: [&[point], &after.line[..]].concat(),
            score,
            depth: 0,
        })
    };
    let Some((played, after)) = next else {
        return assess(shelf, engine, game, &[], limits, interrupt);
    };
    let mut proved: Vec<_> = proof_of(played, &after).into_iter().collect();
    let turn = limits.turn.map(|time| time.saturating_mul(CHECK_TIME_FACTOR));
    let check_limits = Limits { turn, ..limits };
    loop {
        let assessment = assess(shelf, engine, game, &proved, limits, interrupt)?;
        let is_open = !assessment.score.is_decisive() && proved.len() <= MOST_REFUTED;
        let Some(Fault { better, .. }) = assessment.fault_of(played, &after).filter(|_| is_open)
        else {
            return Some(assessment);
        };
        let mut trial = game.clone();
        trial.play(better).expect("the search's move is legal");
        match proof_of(better, &assess(shelf, engine, &trial, &[], check_limits, interrupt)?) {
            Some(proof) => proved.push(proof),
            None => return Some(assessment),
        }
    }
}

/// How `game` stands, which may be over, or `None` if the search was stopped. `proved` are
/// the lines of moves whose results are already known.
fn assess(
    shelf: &mut dyn Shelf,
    engine: &mut Engine,
    game: &Game,
    proved: &[Line],
    limits: Limits,
    interrupt: &Interrupt,
) -> Option<Assessment> {
    let to_move = game.to_move();
    let request = analysis_of(game, limits, interrupt);
    let best = match (game.outcome(), shelf.book()) {
        (Some(_), _) => None,
        (None, None) => best_line_knowing(engine, &request, proved),
        (None, Some(book)) => best_line_with_book(book, engine, game, &request, proved),
    };
    let score = match (&best, game.outcome()) {
        (Some(line), _) => line.score,
        (None, Some(Outcome::Draw)) => Score::DRAW,
        (None, Some(Outcome::Win(winner))) if winner == to_move => Score::win_in(0),
        // With no outcome yet, every empty point is banned.
        (None, _) => Score::loss_in(0),
    };
    let line = best.map(|line| line.moves).unwrap_or_default();
    (!interrupt.is_stopped()).then_some(Assessment { rule: game.rule(), to_move, score, line })
}

/// `None` if no move is legal.
fn best_line_with_book(
    book: &mut Book,
    engine: &mut Engine,
    game: &Game,
    request: &Request,
    proved: &[Line],
) -> Option<Line> {
    let situation = game.situation();
    book.learn(game, proved, false);
    let known = Known::of(book, situation);
    if let Some(line) = known.answer(request.limits.depth).into_iter().next() {
        return Some(line);
    }
    let proved: Vec<_> = known.proofs().chain(proved).cloned().collect();
    let found = [best_line_knowing(engine, request, &proved)?];
    if !request.interrupt.is_stopped() {
        book.learn(game, &found, true);
    }
    known.merged(&found, situation, 1).pop()
}

/// `None` if no move is legal.
fn best_line_knowing(engine: &mut Engine, request: &Request, proved: &[Line]) -> Option<Line> {
    request.situation.legal_points().next()?;
    let best_proved = proved.iter().max_by_key(|line| line.score);
    if best_proved.is_some_and(|line| line.score.is_win()) {
        return best_proved.cloned();
    }
    if let Some(line) = quick_win(request).or_else(|| quick_loss(request)) {
        return Some(line);
    }
    // Left to itself, the search might not see why a lost move loses, and choose it.
    let lost: Vec<_> = proved.iter().map(|line| line.moves[0]).collect();
    let request = Request { excluded: lost.as_slice(), ..request.clone() };
    let report = engine.think(&request, &mut |_| {})?;
    let found = report.best();
    let is_better = |line: &&Line| lost.contains(&found.moves[0]) || line.score > found.score;
    Some(best_proved.filter(is_better).unwrap_or(found).clone())
}
