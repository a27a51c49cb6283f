//! Obeys commands. One that fails changes nothing: each works on a copy of the stones, and keeps
//! that only once it has its reply.

use std::io;
use std::time::Instant;

use anyhow::{Context, Error, Result, bail, ensure};

use super::blocks::Blocks;
use super::command::Command;
use super::database::Database;
use super::info::{Conditions, Info};
use super::remarks::Remarks;
use super::reply::{Reply, send};
use super::stones::{Owner, Stones};
use crate::book::Book;
use crate::engine::{Choice, Engine, Interrupt, Purpose, Report, Request, Setting};
use crate::game::{Point, Situation, Size, Square};

pub(super) struct Brain {
    pub(super) engine: Engine,
    pub(super) database: Database,
    pub(super) conditions: Conditions,
    /// Managers keep one process for many games. Unless a seed was given, each game draws its own.
    is_seeded: bool,
    /// Known by its greeting: `YXSHOWINFO` before any `START`.
    pub(super) is_yixin_board: bool,
    /// `None` before `START`.
    pub(super) stones: Option<Stones>,
    pub(super) blocks: Blocks,
    /// The position after the engine's last move, for as long as it waits there for an answer.
    awaited: Option<Situation>,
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
            database: Database::new(book),
            conditions: Conditions::default(),
            is_seeded: seed.is_some(),
            stones: None,
            is_yixin_board: false,
            blocks: Blocks::default(),
            awaited: None,
            held_errors: Vec::new(),
        }
    }

    /// Fails only if the manager can not be written to.
    pub(super) fn obey(&mut self, command: Command, interrupt: Interrupt) -> io::Result<()> {
        if command.starts_search() {
            self.held_errors.drain(..).try_for_each(|cause| send(Reply::Error(cause)))?;
        }
        if command.stops_search() {
            self.awaited = None;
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

    /// Thinks on the opponent's time until `idle` is stopped, if that was asked for.
    pub(super) fn ponder(&mut self, idle: Interrupt) {
        if let Some(awaited) = self.awaited.as_ref().filter(|_| self.conditions.ponders)
            && self.stones().and_then(|it| self.situation(&it)).is_ok_and(|now| now == *awaited)
            && awaited.finished_row().is_none()
        {
            self.engine.ponder(awaited, idle);
        }
    }

    /// A failure is only remarked on, since a later save may succeed.
    pub(super) fn save_database(&mut self, is_end: bool) -> io::Result<()> {
        let saved = self.database.save_if(is_end);
        saved.or_else(|error| send(Reply::Message(format!("{error:#}"))))
    }

    fn reply_to(&mut self, command: Command, interrupt: Interrupt) -> Result<Option<Reply>> {
        Ok(Some(match command {
            // Its sides come width first, but its points row first.
            Command::Start(size) if self.is_yixin_board => {
                self.start(Size::new(size.height(), size.width())?)
            }
            Command::Start(size) | Command::RectStart(size) => self.start(size),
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
            Command::Swap2Board(moves) => self.swap2_board(&moves, interrupt)?,
            Command::About => Reply::About,
            Command::Unknown(name) => Reply::Unknown(name),
            Command::Bad(cause) => bail!(cause),
            Command::Yixin(command) => return self.reply_to_yixin(command, interrupt),
            Command::Info(info) => {
                self.is_seeded |= matches!(info, Ok(Info::Seed(_)));
                match info {
                    Ok(Info::UseDatabase(is_used)) => self.database.is_off = !is_used,
                    Ok(Info::DatabaseReadOnly(is_so)) => self.database.is_read_only = is_so,
                    Ok(info) => self.conditions.apply(info, &mut self.engine),
                    Err(cause) => self.held_errors.push(cause),
                }
                self.held_errors.truncate(MAX_HELD_ERRORS);
                return Ok(None);
            }
            // The thread that reads has already stopped the search.
            Command::Stop | Command::End => return Ok(None),
        }))
    }

    pub(super) fn stones(&self) -> Result<Stones> {
        self.stones.clone().context("there is no board yet: send START first")
    }

    pub(super) fn situation(&self, stones: &Stones) -> Result<Situation> {
        Ok(stones.situation(self.conditions.rule().map_err(Error::msg)?))
    }

    /// Yixin-Board sends `START` before most positions of one game, and has `YXHASHCLEAR`.
    fn start(&mut self, size: Size) -> Reply {
        if self.conditions.is_yixin { self.clear_board(size) } else { self.start_afresh(size) }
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
    pub(super) fn play(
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
        let excluded = &self.blocks.at(&situation);
        let request = Request {
            start,
            interrupt,
            lines: lines.unwrap_or(1),
            excluded,
            purpose: if lines.is_some() { Purpose::Analysis } else { Purpose::Play },
            ..Request::new(&situation, self.conditions.limits())
        };
        let remarks = Remarks {
            show_detail: self.conditions.show_detail,
            yixin_board: self.is_yixin_board.then_some(stones.size),
            may_be_pygomo: !self.is_yixin_board && !self.conditions.has_manager,
        };
        let mut show = |report: &Report| {
            let lines = remarks.detail(report, situation.rule);
            // A failed write shows again when the move is sent.
            let _ = if lines.is_empty() { Ok(()) } else { send(lines.join("\n")) };
        };
        let searched = |report| Choice { report, from_book: None };
        let choice = match (request.purpose, self.database.for_play()) {
            (Purpose::Analysis, _) => {
                self.engine.in_canonical_form(&request, &mut show, Engine::think).map(searched)
            }
            (_, Some((book, trusts_estimates))) => {
                self.engine.think_with_book(book, trusts_estimates, &request, &mut show)
            }
            (_, None) => self.engine.think(&request, &mut show).map(searched),
        };
        let point = match choice {
            Some(Choice { report, from_book: Some(value) }) => {
                send(remarks.book_move(&report, value))?;
                report.best_move()
            }
            Some(Choice { report, .. }) => {
                send(remarks.summary(&report, request.purpose))?;
                if self.engine.plays_max() {
                    self.database.learn(&situation, &report, request.purpose, excluded.is_empty());
                }
                report.best_move()
            }
            // Nobody may pass, and most managers would wait out the clock after an `ERROR`.
            None => {
                send(Reply::Message("every empty point is banned, so Black loses".to_owned()))?;
                first_empty
            }
        };
        self.conditions.charge(start.elapsed());
        let reply = self.place(stones, point)?;
        self.awaited = lines.is_none().then(|| self.situation(&self.stones()?)).transpose()?;
        Ok(reply)
    }
}
