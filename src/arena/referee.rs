//! Plays one game between two engines, and judges it.

use std::time::Duration;

use super::adjudication::{Ruling, adjudicate};
use super::brain::{Answer, Halt};
use super::evaluation::Evaluation;
use super::result::{Clock, GameResult, Termination, Winner};
use super::roster::Roster;
use super::schedule::Fixture;
use super::seat::Seat;
use super::tournament::Tournament;
use crate::game::{Colour, Game, Outcome, Point};

/// Plays `fixture` from `opening`. There is no result if the tournament stops meanwhile.
pub(super) fn play(
    tournament: &Tournament,
    fixture: Fixture,
    opening: &[Point],
    roster: &mut Roster,
) -> anyhow::Result<Option<GameResult>> {
    let mut table = RefereedGame {
        game: Game::with_moves(tournament.size, tournament.rule, opening)?,
        opening: opening.len(),
        times_ms: vec![0; opening.len()],
        evaluations: vec![None; opening.len()],
        ruling: None,
        seats: Vec::new(),
        black: 0,
        on_turn: 0,
    };
    let mut played = Ok(());
    for (seat, player) in fixture.players.into_iter().enumerate() {
        match roster.take(player, fixture.seed(tournament.seed, seat))? {
            Ok(brain) => table.seats.push(Seat::new(brain, tournament.players[player].limits)),
            Err(halt) => {
                (table.on_turn, played) = (seat, Err(halt));
                break;
            }
        }
    }
    let forfeit = match played.and_then(|()| table.play_out(tournament)) {
        Ok(()) => None,
        Err(Halt::Forfeit(ending, detail)) => Some((ending, detail)),
        Err(Halt::WrongRule(cause)) => anyhow::bail!(cause),
        Err(Halt::Stopped) => return Ok(None),
    };
    let offender = forfeit.is_some().then_some(table.on_turn);
    let result = table.result(fixture, forfeit);
    // The offender is dropped, and so killed: its next game starts a new process.
    for (index, seat) in table.seats.into_iter().enumerate() {
        if offender != Some(index) {
            roster.put_back(fixture.players[index], seat.brain);
        }
    }
    Ok(Some(result))
}

struct RefereedGame<'a> {
    game: Game,
    /// How many stones the opening has.
    opening: usize,
    times_ms: Vec<u32>,
    evaluations: Vec<Option<Evaluation>>,
    ruling: Option<Ruling>,
    /// In the fixture's order.
    seats: Vec<Seat<'a>>,
    /// The seat that plays Black.
    black: usize,
    /// The seat that was last asked for something, and so is to blame for a halt.
    on_turn: usize,
}

impl RefereedGame<'_> {
    fn play_out(&mut self, tournament: &Tournament) -> Result<(), Halt> {
        if tournament.swap2 {
            self.open_by_swap2()?;
        }
        let most_stones = tournament.most_stones();
        while self.game.outcome().is_none() && self.game.moves().len() < most_stones {
            self.ruling =
                tournament.adjudicate.then(|| adjudicate(&self.game, most_stones)).flatten();
            if self.ruling.is_some() {
                break;
            }
            self.on_turn = self.seat_of(self.game.to_move());
            let (answer, took) = self.seats[self.on_turn].ask_move(&self.game)?;
            self.place(answer, took, &[1])?;
        }
        Ok(())
    }

    /// The first seat places three stones. The second takes Black, or plays on as White, or places
    /// two more and leaves the first to choose between those two.
    fn open_by_swap2(&mut self) -> Result<(), Halt> {
        for (seat, counts) in [(0, &[3][..]), (1, &[0, 1, 2]), (0, &[0, 1])] {
            self.on_turn = seat;
            let (answer, took) = self.seats[seat].ask_swap2(&self.game)?;
            match self.place(answer, took, counts)? {
                0 => self.black = seat,
                1 => self.black = 1 - seat,
                _ => {
                    self.opening = self.game.moves().len();
                    continue;
                }
            }
            break;
        }
        Ok(())
    }

    /// Plays an answer whose number of stones must be among `counts`, and returns that number.
    fn place(&mut self, answer: Answer, took: Duration, counts: &[usize]) -> Result<usize, Halt> {
        let illegal = |detail: String| Halt::Forfeit(Termination::IllegalMove, detail);
        let points = match answer {
            Answer::Points(points) => points,
            Answer::Swap => Vec::new(),
        };
        if !counts.contains(&points.len()) {
            let (placed, before) = (points.len(), self.game.moves().len());
            return Err(illegal(format!("Swap2 does not allow {placed} stones after {before}")));
        }
        let mut took_ms = took.as_millis() as u32;
        for &[x, y] in &points {
            let (Ok(column), Ok(row)) = (x.try_into(), y.try_into()) else {
                return Err(illegal(format!("{x},{y} is off the {} board", self.game.size())));
            };
            self.game.play(Point::new(column, row)).map_err(|error| illegal(error.to_string()))?;
            self.times_ms.push(std::mem::take(&mut took_ms));
            self.evaluations
                .push(self.seats[self.on_turn].brain.evaluation.filter(|_| counts == [1]));
        }
        Ok(points.len())
    }

    fn seat_of(&self, colour: Colour) -> usize {
        if colour == Colour::Black { self.black } else { 1 - self.black }
    }

    fn result(&self, fixture: Fixture, forfeit: Option<(Termination, String)>) -> GameResult {
        let (winner, (ending, detail)) = match forfeit {
            Some(forfeit) if self.on_turn == self.black => (Winner::White, forfeit),
            Some(forfeit) => (Winner::Black, forfeit),
            None => self.verdict(),
        };
        let seats = Colour::BOTH.map(|colour| self.seat_of(colour));
        let seated = seats.map(|seat| self.seats.get(seat));
        let proof = self.ruling.iter().flat_map(|ruling| &ruling.proof);
        let is_evaluated = self.evaluations.iter().any(Option::is_some);
        GameResult {
            game: fixture.number,
            players: seats.map(|seat| fixture.players[seat]),
            winner,
            ending,
            detail,
            opening: self.opening,
            moves: self.game.moves().iter().map(|point| [point.x, point.y]).collect(),
            times_ms: self.times_ms.clone(),
            clocks: seated.map(|seat| seat.map_or_else(Clock::default, |seat| seat.clock)),
            evaluations: if is_evaluated { self.evaluations.clone() } else { Vec::new() },
            proof: proof.map(|point| [point.x, point.y]).collect(),
            builds: seated.map(|seat| seat?.brain.build),
            pondered_ms: seated
                .map(|seat| seat.map_or(0, |seat| seat.pondered().as_millis() as u32)),
        }
    }

    fn verdict(&self) -> (Winner, (Termination, String)) {
        if let Some(ban) = self.game.foul() {
            return (Winner::White, (Termination::Foul, ban.to_string()));
        }
        let (winner, ending) = match (self.game.outcome(), &self.ruling) {
            (Some(Outcome::Win(colour)), _) => (colour.into(), Termination::Five),
            (Some(Outcome::Draw), _) => (Winner::Draw, Termination::FullBoard),
            (None, Some(ruling)) => (ruling.winner, ruling.ending),
            (None, None) => (Winner::Draw, Termination::MoveLimit),
        };
        (winner, (ending, String::new()))
    }
}
