//! The manager's side of the Gomocup protocol, for one engine.

use std::time::{Duration, Instant};

use super::builds::Build;
use super::evaluation::Evaluation;
use super::process::{Host, Process, Program, Trouble};
use super::result::Termination;
use super::tournament::{Player, Tournament};

/// How long a process that has played before may take over `START`. After that it is replaced.
const RESTART_WAIT: Duration = Duration::from_secs(2);
/// An `ERROR` before `OK` may answer `ABOUT`, so `OK` is awaited a little longer.
const WAIT_AFTER_ERROR: Duration = Duration::from_secs(1);
/// How long an engine that does not answer `ABOUT` has to refuse the rule.
const WAIT_FOR_COMPLAINT: Duration = Duration::from_millis(200);
const PING_INTERVAL: Duration = Duration::from_millis(20);
/// How many characters of an engine's text go into the reason for a forfeit.
const LONGEST_QUOTE: usize = 80;

/// Why a game does not go on.
#[derive(Debug)]
pub(super) enum Halt {
    Forfeit(Termination, String),
    /// The engine would play another rule, so no game of it means anything. With its own words.
    WrongRule(String),
    /// The tournament is stopping.
    Stopped,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// Not yet known to be on the board.
    Points(Vec<[i64; 2]>),
    Swap,
}

pub(super) struct RemoteBrain<'a> {
    process: Process<'a>,
    player: &'a Player,
    pub(super) build: Build,
    has_started: bool,
    has_answered: bool,
    answers_about: bool,
    /// Until its first move: how a refusal of the rule would be told, if the rule can be refused.
    rule: Option<String>,
    /// Of the search for its last answer.
    pub(super) evaluation: Option<Evaluation>,
    /// Rapfi drops whatever arrives just after its move, so it must first show that it listens.
    needs_ping: bool,
    /// The latest `ERROR` or `UNKNOWN` since the last answer.
    complaint: Option<String>,
}

impl<'a> RemoteBrain<'a> {
    pub(super) fn launch(
        host: &'a Host<'a>,
        player: &'a Player,
        program: &Program,
        build: Build,
    ) -> anyhow::Result<Self> {
        let limits = &player.limits;
        let most_bytes = limits.memory_mb.map(|limit| bytes(limit) + bytes(limits.tolerance_mb));
        Ok(Self {
            process: Process::start(host, &player.name, program, most_bytes)?,
            player,
            build,
            has_started: false,
            answers_about: false,
            rule: None,
            evaluation: None,
            has_answered: false,
            needs_ping: false,
            complaint: None,
        })
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered
    }

    pub(super) fn start_game(&mut self, tournament: &Tournament, seed: u64) -> Result<(), Halt> {
        let (width, height) = (tournament.size.width(), tournament.size.height());
        let start = if width == height {
            format!("START {width}\n")
        } else {
            format!("RECTSTART {width},{height}\n")
        };
        self.ping()?;
        if std::mem::replace(&mut self.has_started, true) {
            self.send(&start)?;
            self.await_ok(RESTART_WAIT)?;
        } else {
            // Nothing waits for the answer to `ABOUT`, which some engines never give.
            self.send(&format!("ABOUT\n{start}"))?;
            self.await_ok(millis(self.player.limits.startup_ms))?;
            self.try_rule(tournament)?;
        }
        self.send(&settings(tournament, self.player, seed))
    }

    /// `INFO` has no answer, so a complaint is known to be about the rule only if that is sent alone.
    fn try_rule(&mut self, tournament: &Tournament) -> Result<(), Halt> {
        let code =
            self.player.info.get("rule").cloned().unwrap_or(tournament.rule.code().to_string());
        // An engine that knows no rules plays this one.
        if code == "0" {
            return Ok(());
        }
        self.rule = Some(format!("{}: it answers INFO rule {code}", tournament.rule));
        self.complaint_after("")?;
        let complaint = self.complaint_after(&format!("INFO rule {code}\n"))?;
        complaint.map_or(Ok(()), |said| Err(self.wrong_rule(&said)))
    }

    /// The answer to an `ABOUT` after `commands` shows that no more is coming.
    fn complaint_after(&mut self, commands: &str) -> Result<Option<String>, Halt> {
        let (about, wait) =
            if self.answers_about { ("ABOUT\n", RESTART_WAIT) } else { ("", WAIT_FOR_COMPLAINT) };
        self.send(&format!("{commands}{about}"))?;
        let deadline = Instant::now() + wait;
        loop {
            match self.line(deadline) {
                Ok(line) if !is_about(&line) => {}
                Ok(_) | Err(Trouble::Late) => return Ok(self.complaint.take()),
                Err(trouble) => return Err(self.halt(trouble, "")),
            }
        }
    }

    fn wrong_rule(&self, said: &str) -> Halt {
        let rule = self.rule.as_deref().unwrap_or_default();
        Halt::WrongRule(format!("{} does not play {rule} with \"{said}\"", self.player.name))
    }

    pub(super) fn processor_time(&self) -> Duration {
        self.process.processor_time()
    }

    /// Sends `request` and waits at most `allowed` for a move, or for any answer of Swap2.
    pub(super) fn ask(
        &mut self,
        request: &str,
        allowed: Duration,
        swap2: bool,
    ) -> Result<(Answer, Duration), Halt> {
        self.ping()?;
        self.evaluation = None;
        let asked = Instant::now();
        self.send(request)?;
        // An engine may start with a large table, and needs time to shrink it to the limit.
        self.process.watch_memory_from(asked + millis(self.player.limits.first_move_ms));
        let awaited = || format!("no move within {} ms", allowed.as_millis());
        loop {
            let line = self.line(asked + allowed).map_err(|t| self.halt(t, &awaited()))?;
            // Some engines look at the rule only when they must move.
            let is_of_rule = |said: &&String| said.to_ascii_lowercase().contains("rule");
            if let Some(said) =
                self.complaint.as_ref().filter(|_| self.rule.is_some()).filter(is_of_rule)
            {
                return Err(self.wrong_rule(said));
            }
            if let Some(message) = after_word(&line, "MESSAGE") {
                self.evaluation = Evaluation::read(message).or(self.evaluation);
            }
            if let Some(point) = after_word(&line, "SUGGEST") {
                self.send(&format!("PLAY {point}\n"))?;
            }
            let is_move = |answer: &Answer| matches!(answer, Answer::Points(p) if p.len() == 1);
            let Some(answer) = parse_answer(&line).filter(|answer| swap2 || is_move(answer)) else {
                continue;
            };
            let took = asked.elapsed();
            let verdict =
                if took > allowed { Err(Trouble::Late) } else { self.process.check_memory() };
            verdict.map_err(|trouble| self.halt(trouble, &awaited()))?;
            if !self.has_answered {
                self.process.note_first_move();
            }
            (self.has_answered, self.complaint, self.rule) = (true, None, None);
            if self.player.suspend {
                self.process.suspend();
            }
            return Ok((answer, took));
        }
    }

    pub(super) fn dismiss(self) {
        self.process.dismiss("END\n");
    }

    fn await_ok(&mut self, wait: Duration) -> Result<(), Halt> {
        let mut deadline = Instant::now() + wait;
        let mut refusal = None;
        loop {
            match self.line(deadline) {
                Ok(line) if line.eq_ignore_ascii_case("OK") => {
                    self.complaint = None;
                    return Ok(());
                }
                Ok(line) if is_about(&line) => {
                    (self.answers_about, self.needs_ping) = (true, line.contains("\"Rapfi"));
                }
                Ok(line) if after_word(&line, "ERROR").is_some() => {
                    deadline = deadline.min(Instant::now() + WAIT_AFTER_ERROR);
                    refusal = Some(quote(&line));
                }
                Ok(_) => {}
                Err(Trouble::Late) if let Some(refusal) = refusal => {
                    return Err(Halt::Forfeit(Termination::Refusal, refusal));
                }
                Err(trouble) => {
                    let awaited = format!("no OK within {} ms of START", wait.as_millis());
                    return Err(self.halt(trouble, &awaited));
                }
            }
        }
    }

    /// Repeats `ABOUT` until it is answered. This is not on the engine's clock.
    fn ping(&mut self) -> Result<(), Halt> {
        if !self.needs_ping {
            return Ok(());
        }
        let give_up = Instant::now() + millis(self.player.limits.startup_ms);
        loop {
            self.send("ABOUT\n")?;
            let retry = Instant::now() + PING_INTERVAL;
            loop {
                match self.process.line(retry) {
                    Ok(line) if is_about(&line) => return Ok(()),
                    Ok(_) => {}
                    Err(Trouble::Late) if Instant::now() < give_up => break,
                    Err(trouble) => return Err(self.halt(trouble, "no answer to ABOUT")),
                }
            }
        }
    }

    fn send(&mut self, text: &str) -> Result<(), Halt> {
        self.process.send(text).map_err(|trouble| self.halt(trouble, ""))
    }

    fn line(&mut self, deadline: Instant) -> Result<String, Trouble> {
        let line = self.process.line(deadline)?;
        if after_word(&line, "ERROR").or(after_word(&line, "UNKNOWN")).is_some() {
            self.complaint = Some(quote(&line));
        }
        Ok(line)
    }

    fn halt(&self, trouble: Trouble, awaited: &str) -> Halt {
        let (ending, mut detail) = match trouble {
            Trouble::Stopped => return Halt::Stopped,
            Trouble::Late => (Termination::Timeout, awaited.to_owned()),
            Trouble::Gone(status) => (Termination::Crash, status),
            Trouble::Deaf => (Termination::Timeout, "it does not read its input".to_owned()),
            Trouble::Memory(bytes) => {
                (Termination::Memory, format!("{} MB", bytes.div_ceil(1 << 20)))
            }
        };
        if let Some(complaint) = &self.complaint {
            detail += &format!(", after \"{complaint}\"");
        }
        Halt::Forfeit(ending, detail)
    }
}

pub(super) fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

fn bytes(megabytes: u32) -> u64 {
    u64::from(megabytes) << 20
}

/// The `INFO` lines of a game. Threads and the rule go first: engines size their tables by them.
fn settings(tournament: &Tournament, player: &Player, seed: u64) -> String {
    let limits = &player.limits;
    let standard = [
        ("thread_num", Some(limits.threads.into())),
        ("rule", Some(tournament.rule.code().into())),
        ("max_memory", Some(limits.memory_mb.map_or(0, bytes))),
        ("timeout_turn", Some(limits.turn_ms.into())),
        ("timeout_match", Some(limits.match_ms.unwrap_or(0).into())),
        ("time_increment", Some(limits.increment_ms.into()).filter(|&ms| ms > 0)),
        ("max_depth", limits.depth.map(u64::from)),
        ("max_node", limits.nodes),
        ("game_type", Some(2)),
        ("seed", Some(seed)),
    ];
    let standard = standard.into_iter().filter(|(key, _)| !player.info.contains_key(*key));
    let standard = standard.filter_map(|(key, value)| Some(format!("INFO {key} {}\n", value?)));
    standard.chain(player.info.iter().map(|(key, value)| format!("INFO {key} {value}\n"))).collect()
}

fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = line.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest.trim_start())
}

fn is_about(line: &str) -> bool {
    after_word(line, "name=").is_some()
}

/// Engines print anything, and this goes to terminals.
fn quote(line: &str) -> String {
    line.chars().take(LONGEST_QUOTE).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}

/// Reads `SWAP`, or points `x,y` with spaces between them. Any other line is no answer.
fn parse_answer(line: &str) -> Option<Answer> {
    if line.eq_ignore_ascii_case("SWAP") {
        return Some(Answer::Swap);
    }
    let numbers = line.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    let numbers: Vec<i64> = numbers.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (points, []) = numbers.as_chunks() else { return None };
    let has_commas = !points.is_empty() && line.matches(',').count() == points.len();
    has_commas.then(|| Answer::Points(points.to_vec()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_told_from_chatter() {
        assert_eq!(parse_answer("7 , 12"), Some(Answer::Points(vec![[7, 12]])));
        assert_eq!(parse_answer("-1,300"), Some(Answer::Points(vec![[-1, 300]])));
        assert_eq!(parse_answer("1,2 3,4"), Some(Answer::Points(vec![[1, 2], [3, 4]])));
        assert_eq!(parse_answer("swap"), Some(Answer::Swap));
        for chatter in ["MESSAGE 7,7", "7 7", "7,7,1", "15", ",", "7,7 h8", "\u{fffd}7,7", "OK"] {
            assert_eq!(parse_answer(chatter), None, "{chatter}");
        }
    }
}
