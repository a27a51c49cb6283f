//! Obeys commands. One that fails changes nothing: each works on a copy of the stones, and keeps
//! that only once it has its reply.

use std::io;
use std::time::Instant;

use anyhow::{Context, Error, Result, bail, ensure};

use super::command::{Command, Yixin};
use super::info::{Conditions, Info};
use super::reply::{self, Reply, send};
use super::stones::{Owner, Stones};
use crate::book::Book;
use crate::engine::{Choice, Engine, Interrupt, Purpose, Report, Request, Setting, Swap2Choice};
use crate::game::{Point, Situation, Size, Square};

pub(super) struct Brain {
    engine: Engine,
    book: Option<Book>,
    conditions: Conditions,
    /// Managers keep one process for many games. Unless a seed was given, each game draws its own.
    is_seeded: bool,
    /// `None` before `START`.
    stones: Option<Stones>,
    /// Kept from the root until `YXBLOCKRESET`.
    blocked: Vec<Point>,
    /// `INFO` may not be answered, so its faults wait for the next request for a move.
    held_errors: Vec<String>,
}

const MAX_HELD_ERRORS: usize = 16;

impl Brain {
    pub(super) fn new(mut engine: Engine, book: Option<Book>, seed: Option<u64>) -> Self {
        if let Some(seed) = seed {
            engine.set(Setting::Seed(seed));
        }
        Self {
            engine,
            book,
            conditions: Conditions::default(),
            is_seeded: seed.is_some(),
            stones: None,
            blocked: Vec::new(),
            held_errors: Vec::new(),
        }
    }

    /// Fails only if the manager can not be written to.
    pub(super) fn obey(&mut self, command: Command, interrupt: Interrupt) -> io::Result<()> {
        if command.starts_search() {
            self.held_errors.drain(..).try_for_each(|cause| send(Reply::Error(cause)))?;
        }
        let logged = log::log_enabled!(log::Level::Trace).then(|| format!("{command:?}"));
        let reply = self.reply_to(command, interrupt);
        let reply = reply.unwrap_or_else(|error| Some(Reply::Error(format!("{error:#}"))));
        reply.iter().try_for_each(send)?;
        // Only now: a manager may take the first line after `ABOUT` for its answer.
        match (logged, reply) {
            (Some(command), Some(reply)) => log::trace!("{command} -> {reply}"),
            (Some(command), None) => log::trace!("{command}"),
            (None, _) => {}
        }
        Ok(())
    }

    fn reply_to(&mut self, command: Command, interrupt: Interrupt) -> Result<Option<Reply>> {
        Ok(Some(match command {
            // Yixin-Board sends `START` before most positions of one game, and has `YXHASHCLEAR`.
            Command::Start(size) if self.conditions.is_yixin => self.clear_board(size),
            Command::Start(size) => self.start_afresh(size),
            Command::Restart => self.start_afresh(self.stones()?.size),
            Command::Begin => self.play(self.stones()?.with_engine_next(), None, interrupt)?,
            Command::Turn(point) => {
                let mut stones = self.stones()?;
                stones.add(point, Owner::Opponent)?;
                self.play(stones, None, interrupt)?
            }
            Command::Board(list) => {
                self.play(Stones::set_up(self.stones()?.size, list)?, None, interrupt)?
            }
            Command::Takeback(point) => {
                let mut stones = self.stones()?;
                ensure!(stones.remove(point), "there is no stone on {point}");
                self.stones = Some(stones);
                Reply::Ok
            }
            Command::Play(point) => self.place(self.stones()?, point)?,
            Command::Swap2Board(moves) => self.swap2(moves, interrupt)?,
            Command::About => Reply::About,
            Command::Unknown(name) => Reply::Unknown(name),
            Command::Bad(cause) => bail!(cause),
            Command::Yixin(command) => return self.reply_to_yixin(command, interrupt),
            Command::Info(info) => {
                self.is_seeded |= matches!(info, Ok(Info::Seed(_)));
                match info {
                    Ok(info) => self.conditions.apply(info, &mut self.engine),
                    Err(cause) => self.held_errors.push(cause),
                }
                self.held_errors.truncate(MAX_HELD_ERRORS);
                return Ok(None);
            }
            Command::End => return Ok(None),
        }))
    }

    fn reply_to_yixin(&mut self, command: Yixin, interrupt: Interrupt) -> Result<Option<Reply>> {
        self.conditions.is_yixin = true;
        match command {
            Yixin::NBest(count) => {
                return self.play(self.stones()?.seen_by_next(), Some(count), interrupt).map(Some);
            }
            Yixin::ShowForbid => {
                let situation = self.situation(&self.stones()?)?;
                return Ok(Some(Reply::Forbidden(situation.banned_points().collect())));
            }
            Yixin::ShowInfo => return Ok(Some(Reply::Capacities)),
            Yixin::Unknown(name) => return Ok(Some(Reply::Unknown(name))),
            Yixin::Board(list) => self.stones = Some(Stones::set_up(self.stones()?.size, list)?),
            Yixin::Block(points) => {
                let empty = Situation::new(self.stones()?.size, Default::default());
                points.iter().try_for_each(|&point| empty.board.check_empty(point))?;
                self.blocked.extend(points);
                self.blocked.sort_unstable();
                self.blocked.dedup();
            }
            Yixin::BlockUndo(points) => self.blocked.retain(|point| !points.contains(point)),
            Yixin::BlockReset => self.blocked.clear(),
            Yixin::HashClear => self.engine.forget(),
            // The thread that reads has already stopped the search.
            Yixin::Stop => {}
            Yixin::QueryDatabase => {}
        }
        Ok(None)
    }

    fn stones(&self) -> Result<Stones> {
        self.stones.clone().context("there is no board yet: send START first")
    }

    fn situation(&self, stones: &Stones) -> Result<Situation> {
        Ok(stones.situation(self.conditions.rule().map_err(Error::msg)?))
    }

    fn start_afresh(&mut self, size: Size) -> Reply {
        self.engine.forget();
        self.clear_board(size)
    }

    fn clear_board(&mut self, size: Size) -> Reply {
        self.stones = Some(Stones::new(size));
        self.conditions.start_game();
        if !self.is_seeded {
            self.engine.set(Setting::Seed(rand::random()));
        }
        Reply::Ok
    }

    fn place(&mut self, mut stones: Stones, point: Point) -> Result<Reply> {
        stones.add(point, Owner::Engine)?;
        self.stones = Some(stones);
        Ok(Reply::Points(vec![point]))
    }

    /// Searches and moves. With a count of `lines`, it analyses.
    fn play(
        &mut self,
        stones: Stones,
        lines: Option<usize>,
        interrupt: Interrupt,
    ) -> Result<Reply> {
        let start = Instant::now();
        let situation = self.situation(&stones)?;
        let first_empty = situation.board.points_with(Square::Empty).next();
        let first_empty = first_empty.context("the board is full")?;
        if let Some((colour, _)) = situation.finished_row() {
            send(Reply::Message(format!("{colour} has already won with five in a row")))?;
        }
        let request = Request {
            start,
            interrupt,
            lines: lines.unwrap_or(1),
            excluded: &self.blocked,
            purpose: if lines.is_some() { Purpose::Analysis } else { Purpose::Play },
            ..Request::new(&situation, self.conditions.limits())
        };
        let show_detail = self.conditions.show_detail;
        let mut show = |report: &Report| {
            let lines = reply::detail(report, show_detail);
            // A failed write shows again when the move is sent.
            let _ = if lines.is_empty() { Ok(()) } else { send(lines.join("\n")) };
        };
        let searched = |report| Choice { report, from_book: None };
        let choice = match (request.purpose, &self.book) {
            (Purpose::Play, Some(book)) => self.engine.think_with_book(book, &request, &mut show),
            (Purpose::Play, None) => self.engine.think(&request, &mut show).map(searched),
            (Purpose::Analysis, _) => {
                self.engine.in_canonical_form(&request, &mut show, Engine::think).map(searched)
            }
        };
        let point = match choice {
            Some(Choice { report, from_book: Some(value) }) => {
                send(reply::book_move(report.best_move(), value))?;
                report.best_move()
            }
            Some(Choice { report, .. }) => {
                let summary = |line| send(reply::summary(&report, line, request.purpose));
                report.lines.iter().try_for_each(summary)?;
                report.best_move()
            }
            // Nobody may pass, and most managers would wait out the clock after an `ERROR`.
            None => {
                send(Reply::Message("every empty point is banned, so Black loses".to_owned()))?;
                first_empty
            }
        };
        self.conditions.charge(start.elapsed());
        self.place(stones, point)
    }

    fn swap2(&mut self, mut moves: Vec<Point>, interrupt: Interrupt) -> Result<Reply> {
        let (start, size) = (Instant::now(), self.stones()?.size);
        ensure!(
            matches!(moves.len(), 0 | 3 | 5),
            "Swap2 has 0, 3 or 5 stones, not {}",
            moves.len()
        );
        let situation = self.situation(&Stones::after(size, &moves)?)?;
        let request = Request { interrupt, ..Request::new(&situation, self.conditions.limits()) };
        let reply = match self.engine.swap2(&request) {
            Swap2Choice::Swap => Reply::Swap,
            Swap2Choice::Place(points) => {
                moves.extend(&points);
                Reply::Points(points)
            }
        };
        self.stones = Some(Stones::after(size, &moves)?.seen_by_last());
        self.conditions.charge(start.elapsed());
        Ok(reply)
    }
}
