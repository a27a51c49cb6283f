//! What the screen shows, and what keys and clicks do to it.

use anyhow::Result;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::goban::Viewport;
use super::thinker::Thinker;
use crate::engine::Level;
use crate::game::{Act, Point, Stage};
use crate::record::one_line;
use crate::study::{Opponent, Session, Walk, advice};
use crate::terminal::Sitting;
use crate::terminal::command::{GameChange, TypedCommand};
use crate::terminal::labels::screen_label;

pub(super) struct App {
    pub(super) sitting: Sitting,
    pub(super) cursor: Point,
    pub(super) hint: Option<Point>,
    pub(super) message: String,
    /// The command that is being typed.
    pub(super) prompt: Option<String>,
    pub(super) shows_help: bool,
    pub(super) has_quit: bool,
    /// Where the board was last drawn.
    pub(super) viewport: Viewport,
    /// Where each control was last drawn, and its key.
    pub(super) controls: Vec<(Rect, char)>,
    reply_search: Option<Thinker>,
    hint_search: Option<Thinker>,
}

const OPENING_RULES: &str =
    "swap, swap2, pro, long-pro, rif, yamaguchi, soosyrv8, taraguchi10 or none";

/// The keys of what a session may offer, but for a declared number, which is typed.
pub(super) const OPTION_KEYS: [(char, Act); 5] = [
    ('y', Act::Stay),
    ('w', Act::Swap),
    ('a', Act::AddTwo),
    ('t', Act::OfferTen),
    ('p', Act::Pass),
];

impl App {
    pub(super) fn new(sitting: Sitting, message: String) -> Self {
        Self {
            cursor: sitting.session().game().size().centre(),
            sitting,
            hint: None,
            message: one_line(&message),
            prompt: None,
            shows_help: false,
            has_quit: false,
            viewport: Viewport::default(),
            controls: Vec::new(),
            reply_search: None,
            hint_search: None,
        }
    }

    pub(super) fn session(&self) -> &Session {
        self.sitting.session()
    }

    pub(super) fn is_searching(&self) -> bool {
        self.reply_search.is_some() || self.hint_search.is_some()
    }

    /// Takes the answers that are ready, and sets the computer thinking if it is its turn.
    pub(super) fn tend_search(&mut self) {
        let notation = self.sitting.notation();
        let label = |point| screen_label(notation, point);
        if let Some(acts) = self.hint_search.as_ref().and_then(Thinker::answer) {
            self.hint = acts[0].point();
            (self.hint_search, self.cursor) = (None, self.hint.unwrap_or(self.cursor));
            self.message = format!("Hint: {}", advice(&acts, &label));
        }
        if let Some(acts) = self.reply_search.as_ref().and_then(Thinker::answer) {
            self.forget_position();
            self.message = match self.sitting.play_reply(&acts) {
                Ok(()) => (self.session().news(&label))
                    .unwrap_or_else(|| format!("Quinta played {}", advice(&acts, &label))),
                Err(refusal) => refusal.to_string(),
            };
            if let Some(point) = self.session().game().last_move() {
                self.viewport.reveal(point);
            }
        }
        if self.reply_search.is_none() {
            self.reply_search = self.session().ask_for_reply().ok().map(Thinker::start);
        }
    }

    pub(super) fn handle(&mut self, event: &Event) {
        match *event {
            Event::Key(key) if !key.is_release() => self.press(key),
            Event::Mouse(mouse) => self.point_with(mouse),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) {
        // Not where Alt is down too: that is how Windows reports AltGr.
        if key.modifiers == KeyModifiers::CONTROL {
            self.has_quit = matches!(key.code, KeyCode::Char('c' | 'd'));
        } else if self.shows_help {
            self.shows_help = false;
        } else if let Some(typed) = self.prompt.take() {
            self.edit_prompt(typed, key.code);
        } else {
            match key.code {
                KeyCode::Left => self.move_cursor(-1, 0),
                KeyCode::Right => self.move_cursor(1, 0),
                KeyCode::Up => self.move_cursor(0, -1),
                KeyCode::Down => self.move_cursor(0, 1),
                KeyCode::Home => self.work_control('{'),
                KeyCode::End => self.work_control('}'),
                KeyCode::Enter | KeyCode::Char(' ') => self.play(),
                KeyCode::Char(letter) => self.work_control(letter.to_ascii_lowercase()),
                _ => {}
            }
        }
    }

    fn edit_prompt(&mut self, mut typed: String, key: KeyCode) {
        match key {
            KeyCode::Esc => return self.message.clear(),
            KeyCode::Enter if typed.trim().is_empty() => return self.message.clear(),
            KeyCode::Enter => {
                return self.run(TypedCommand::parse(&typed, self.sitting.notation()));
            }
            KeyCode::Backspace => _ = typed.pop(),
            KeyCode::Char(letter) => typed.push(letter),
            _ => {}
        }
        self.prompt = Some(typed);
    }

    fn work_control(&mut self, key: char) {
        let players = self.session().players;
        let is_declaring = matches!(self.session().contest().stage(), Some(Stage::Declare(..)));
        let change = match key {
            'e' => return self.ask("opening ", OPENING_RULES),
            '#' => return self.ask("declare ", "the number of fifth moves"),
            '1'..='9' if is_declaring => {
                return self.ask(&format!("declare {key}"), "the number of fifth moves");
            }
            'h' => return self.run(Ok(TypedCommand::Hint)),
            '?' => return self.run(Ok(TypedCommand::Help)),
            'q' => return self.run(Ok(TypedCommand::Quit)),
            's' => return self.ask("save ", "a name ending in .sgf, .lib or .psq, or none"),
            'l' => return self.ask("load ", "the name of a saved game"),
            'b' => return self.ask("size ", "N or WxH, from 5 to 32; starts a new game"),
            'r' => return self.ask("rule ", "freestyle, standard, renju, caro or caro-exact"),
            ':' => return self.ask("", "a point, such as h8, or a command"),
            'm' => return self.ask("comment ", "a line of comment"),
            '{' => GameChange::Walk(Walk::Start),
            '[' => GameChange::Walk(Walk::Back),
            ']' => GameChange::Walk(Walk::Next(0)),
            '}' => GameChange::Walk(Walk::End),
            '1'..='9' => GameChange::Walk(Walk::Next(key as usize - '1' as usize)),
            'u' => GameChange::Undo,
            'n' => GameChange::New,
            'c' => GameChange::Colour(!players.person),
            'd' => {
                let mut onwards = Level::all().skip_while(|&l| l != players.level);
                GameChange::Level(onwards.nth(1).unwrap_or(Level::Easy))
            }
            'o' if players.opponent == Opponent::Friend => GameChange::Opponent(Opponent::Computer),
            'o' => GameChange::Opponent(Opponent::Friend),
            _ => match OPTION_KEYS.into_iter().find(|&(known, _)| known == key) {
                Some((_, act)) => GameChange::Act(act),
                None => return,
            },
        };
        self.run(Ok(TypedCommand::GameChange(change)));
    }

    fn ask(&mut self, start: &str, wanted: &str) {
        self.prompt = Some(start.to_owned());
        self.message = format!("Type {wanted}. Esc cancels.");
    }

    fn point_with(&mut self, mouse: MouseEvent) {
        let position = Position::new(mouse.column, mouse.row);
        let point = self.viewport.point_at(position);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) if self.shows_help => self.shows_help = false,
            _ if self.shows_help || self.prompt.is_some() => {}
            MouseEventKind::ScrollUp => self.viewport.scroll(-2),
            MouseEventKind::ScrollDown => self.viewport.scroll(2),
            MouseEventKind::Moved => self.cursor = point.unwrap_or(self.cursor),
            MouseEventKind::Down(MouseButton::Left) => {
                let control = self.controls.iter().find(|(area, _)| area.contains(position));
                if let Some(&(_, key)) = control {
                    self.work_control(key);
                } else if let Some(point) = point {
                    self.cursor = point;
                    self.play();
                }
            }
            _ => {}
        }
    }

    fn move_cursor(&mut self, dx: i8, dy: i8) {
        let Point { x, y } = self.cursor;
        let moved = Point::new(x.saturating_add_signed(dx), y.saturating_add_signed(dy));
        if self.session().game().size().contains(moved) {
            self.cursor = moved;
        }
        self.viewport.reveal(self.cursor);
    }

    fn play(&mut self) {
        self.run(Ok(TypedCommand::GameChange(GameChange::Act(Act::Point(self.cursor)))));
    }

    fn run(&mut self, command: Result<TypedCommand>) {
        let news = command.and_then(|command| self.carry_out(command));
        let text = news.map_or_else(|error| format!("{error:#}"), Option::unwrap_or_default);
        self.message = one_line(&text);
    }

    /// Returns what to tell the player, if anything.
    fn carry_out(&mut self, command: TypedCommand) -> Result<Option<String>> {
        match command {
            TypedCommand::Help => self.shows_help = true,
            TypedCommand::Quit => self.has_quit = true,
            TypedCommand::Hint => {
                self.hint_search = Some(Thinker::start(self.session().ask_for_hint()?))
            }
            TypedCommand::Save(path) => return self.sitting.save(path).map(Some),
            TypedCommand::GameChange(change) => {
                let old_size = self.session().game().size();
                let news = self.sitting.apply(change)?;
                self.forget_position();
                let size = self.session().game().size();
                if size != old_size {
                    (self.cursor, self.viewport) = (size.centre(), Viewport::default());
                }
                return Ok(news);
            }
        }
        Ok(None)
    }

    fn forget_position(&mut self) {
        (self.reply_search, self.hint_search, self.hint) = (None, None, None);
    }
}
