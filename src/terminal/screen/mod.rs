//! The full-screen board: takes over the terminal, runs the event loop, and gives it back.

mod app;
mod goban;
mod layout;
mod palette;
#[cfg(test)]
mod tests;
mod thinker;

use std::io::{self, IsTerminal};
use std::time::Duration;
use std::{env, panic, process, thread};

use anyhow::{Context, Result};
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::Sitting;
use app::App;
use palette::Palette;

/// How often to look for the engine's answer while it thinks.
const TICK: Duration = Duration::from_millis(15);

/// Whether input and output are a terminal that can be drawn on.
pub(crate) fn has_screen() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// Plays until the player quits.
pub(crate) fn play_on_screen(sitting: Sitting, greeting: Option<String>) -> Result<()> {
    let wants_colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let palette = if wants_colour { Palette::COLOUR } else { Palette::MONOCHROME };
    let mut app = App::new(sitting, greeting.unwrap_or_default());
    let _screen = Screen::enter().context("cannot take over the terminal; try --plain")?;
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    while !app.has_quit {
        app.tend_search();
        terminal.draw(|frame| layout::draw(frame, &mut app, &palette))?;
        if !app.is_searching() || event::poll(TICK)? {
            app.handle(&event::read()?);
        }
    }
    Ok(())
}

/// Restores the terminal when it is dropped, on a panic and on a signal.
struct Screen;

impl Screen {
    fn enter() -> Result<Self> {
        ctrlc::set_handler(|| {
            // Held to the end, so that nothing is drawn on the restored screen.
            let _stdout = io::stdout().lock();
            restore();
            process::exit(1);
        })?;
        // The engine survives a panic on its own threads, and so must the screen.
        let (drawing_thread, report) = (thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == drawing_thread {
                restore();
                report(panic);
            }
        }));
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if !thread::panicking() {
            restore();
        }
    }
}

/// Failures are ignored: the terminal may be gone.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}
