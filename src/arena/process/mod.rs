//! An engine's process: started, written to, read with a deadline, and never left behind.

mod janitor;
mod lines;
mod pipe;
mod usage;

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;

use janitor::Janitor;
use lines::LineBuffer;
use pipe::{Pipe, Received};

/// How often a wait looks at the stop flag and the engine's memory.
const TICK: Duration = Duration::from_millis(50);
/// How long an engine has to leave after `END`, as in Gomocup.
const FAREWELL: Duration = Duration::from_millis(500);

/// How to start a player on this machine.
#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) path: PathBuf,
    pub(super) args: Vec<String>,
    pub(super) dir: PathBuf,
}

/// What all the processes of one run share.
pub(super) struct Host<'a> {
    stop: &'a AtomicBool,
    log: Option<File>,
    has_log_failed: AtomicBool,
    janitor: Janitor,
}

impl<'a> Host<'a> {
    /// Waits end when `stop` is set. `log` gets every line, and the engines' stderr.
    pub(super) fn new(stop: &'a AtomicBool, log: Option<&Path>) -> anyhow::Result<Self> {
        let open = |path| {
            let file = File::options().create(true).append(true).open(path);
            file.with_context(|| format!("cannot write {}", Path::display(path)))
        };
        Ok(Self {
            stop,
            log: log.map(open).transpose()?,
            has_log_failed: false.into(),
            janitor: Janitor::start(),
        })
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Between games.
    pub(super) fn tidy_up(&self) {
        self.janitor.reap();
    }

    pub(super) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Why a process could not be written to or read.
#[derive(Debug)]
pub(super) enum Trouble {
    Late,
    /// It has ended, in the way described.
    Gone(String),
    /// Its input is full of commands that it has not read.
    Deaf,
    /// It holds this many bytes, which is over its limit.
    Memory(u64),
    /// The tournament is stopping.
    Stopped,
}

/// Dropping it kills the process and all that it started.
pub(super) struct Process<'a> {
    host: &'a Host<'a>,
    name: &'a str,
    child: Child,
    input: Option<ChildStdin>,
    output: Pipe,
    lines: LineBuffer,
    memory_limit: Option<u64>,
    memory_watched_from: Option<Instant>,
    /// It was still there at its first move, so it is no launcher that leaves its engine running.
    is_the_engine: bool,
    has_crashed: bool,
    next_sign_of_life: Instant,
    is_suspended: bool,
    killed: bool,
}

impl<'a> Process<'a> {
    pub(super) fn start(
        host: &'a Host<'a>,
        name: &'a str,
        program: &Program,
        memory_limit: Option<u64>,
    ) -> anyhow::Result<Self> {
        let stderr = match &host.log {
            Some(log) => log.try_clone()?.into(),
            None => Stdio::null(),
        };
        let mut command = Command::new(&program.path);
        command.args(&program.args).current_dir(&program.dir);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        let mut child = (host.janitor.spawn(&mut command))
            .with_context(|| format!("cannot start {name:?} from {}", program.path.display()))?;
        let input = child.stdin.take().inspect(pipe::never_block);
        Ok(Self {
            host,
            name,
            input,
            output: Pipe::new(child.stdout.take().expect("stdout is piped")),
            child,
            lines: LineBuffer::default(),
            memory_limit,
            memory_watched_from: None,
            is_the_engine: false,
            has_crashed: false,
            next_sign_of_life: Instant::now(),
            is_suspended: false,
            killed: false,
        })
    }

    /// Writes whole lines.
    pub(super) fn send(&mut self, text: &str) -> Result<(), Trouble> {
        if std::mem::take(&mut self.is_suspended) {
            self.host.janitor.set_suspended(&self.child, false);
        }
        self.log('<', text);
        match self.input.as_mut().map(|input| input.write_all(text.as_bytes())) {
            Some(Ok(())) => Ok(()),
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => Err(Trouble::Deaf),
            _ => Err(self.gone()),
        }
    }

    /// The next line that is not blank, trimmed.
    pub(super) fn line(&mut self, deadline: Instant) -> Result<String, Trouble> {
        let mut last_look = Instant::now();
        loop {
            if let Some(line) = self.lines.next_line() {
                self.log('>', &line);
                return Ok(line);
            }
            let now = Instant::now();
            if self.host.is_stopping() {
                return Err(Trouble::Stopped);
            } else if now >= deadline {
                return Err(Trouble::Late);
            } else if now >= last_look + TICK && self.memory_watched_from.is_some_and(|t| now >= t)
            {
                self.check_memory()?;
                last_look = now;
            }
            // A child of its own may hold the pipe open. What it wrote last has had a tick to arrive.
            if now >= self.next_sign_of_life {
                if self.has_crashed {
                    return Err(self.gone());
                }
                let ending = self.host.janitor.ending(&mut self.child);
                self.has_crashed = ending.is_some_and(|is_clean| !is_clean || self.is_the_engine);
                self.next_sign_of_life = now + TICK;
            }
            match self.output.receive(TICK.min(deadline - now)) {
                Received::Bytes(bytes) => self.lines.push(bytes),
                Received::Nothing => {}
                Received::End => return Err(self.gone()),
            }
        }
    }

    pub(super) fn note_first_move(&mut self) {
        self.is_the_engine = self.host.janitor.ending(&mut self.child).is_none();
    }

    /// Until the next [`send`](Self::send).
    pub(super) fn suspend(&mut self) {
        self.is_suspended = true;
        self.host.janitor.set_suspended(&self.child, true);
    }

    pub(super) fn processor_time(&self) -> Duration {
        usage::processor_time(self.child.id())
    }

    /// From the first `moment` given, waiting for a line also checks the memory.
    pub(super) fn watch_memory_from(&mut self, moment: Instant) {
        self.memory_watched_from.get_or_insert(moment);
    }

    pub(super) fn check_memory(&self) -> Result<(), Trouble> {
        let Some(limit) = self.memory_limit else { return Ok(()) };
        let held = usage::memory(self.child.id());
        if held > limit { Err(Trouble::Memory(held)) } else { Ok(()) }
    }

    /// Sends `last_words`, closes the input and gives the process a moment to leave by itself.
    pub(super) fn dismiss(mut self, last_words: &str) {
        if self.send(last_words).is_ok() {
            self.input = None;
            let deadline = Instant::now() + FAREWELL;
            while let Some(left) = deadline.checked_duration_since(Instant::now())
                && !matches!(self.output.receive(left), Received::End)
            {}
        }
    }

    fn gone(&mut self) -> Trouble {
        self.kill();
        // A batch system signals the engines along with us. That must not count as a crash.
        std::thread::sleep(TICK);
        if self.host.is_stopping() {
            return Trouble::Stopped;
        }
        Trouble::Gone(self.child.wait().map_or_else(|error| error.to_string(), |s| s.to_string()))
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.killed, true) {
            self.host.janitor.kill(&mut self.child);
        }
    }

    fn log(&self, arrow: char, text: &str) {
        let Some(mut log) = self.host.log.as_ref() else { return };
        let (name, id) = (self.name, self.child.id());
        let lines: String = text.lines().map(|l| format!("{name} [{id}] {arrow} {l}\n")).collect();
        // A log that cannot be written is no reason to lose games.
        if let Err(error) = log.write_all(lines.as_bytes())
            && !self.host.has_log_failed.swap(true, Ordering::Relaxed)
        {
            say!("warning: the log cannot be written, and will have gaps: {error}");
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}
