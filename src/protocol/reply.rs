//! Typed replies to lines of text.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::book::{Basis, Value};
use crate::engine::{Engine, Line, Purpose, Report};
use crate::game::Point;

pub(super) enum Reply {
    Ok,
    Points(Vec<Point>),
    Swap,
    About,
    Forbidden(Vec<Point>),
    Capacities,
    Message(String),
    Error(String),
    Unknown(String),
}

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => write!(f, "OK"),
            Self::Points(points) => write!(f, "{}", listed(points)),
            Self::Swap => write!(f, "SWAP"),
            Self::About => {
                let version = env!("CARGO_PKG_VERSION");
                write!(f, r#"name="Quinta", version="{version}", author="The Quinta project""#)
            }
            Self::Forbidden(points) => {
                let digits = points.iter().map(|point| format!("{:02}{:02}", point.x, point.y));
                write!(f, "FORBID {}.", digits.collect::<String>())
            }
            Self::Capacities => {
                writeln!(f, "MESSAGE INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS)?;
                write!(f, "MESSAGE INFO MAX_HASH_SIZE {}", (Engine::LARGEST_TABLE >> 10).ilog2())
            }
            Self::Message(text) => write!(f, "MESSAGE {}", printable(text)),
            Self::Error(cause) => write!(f, "ERROR {}", printable(cause)),
            Self::Unknown(name) => write!(f, "UNKNOWN command {}", printable(name)),
        }
    }
}

static IS_SENDING: AtomicBool = AtomicBool::new(false);

/// Prints whole lines in one write, so that no log record lands inside one.
pub(super) fn send(lines: impl Display) -> io::Result<()> {
    let text = format!("{lines}\n");
    IS_SENDING.store(true, Ordering::Relaxed);
    let mut stdout = io::stdout().lock();
    let result = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    IS_SENDING.store(false, Ordering::Relaxed);
    result
}

/// Whether [`send`] is under way, which lasts only if the manager is not reading.
pub(super) fn is_sending() -> bool {
    IS_SENDING.load(Ordering::Relaxed)
}

/// Managers read lines into small buffers.
const MAX_TEXT_LENGTH: usize = 240;

/// `text` as part of one line of ASCII. Of a long text, the middle is left out.
pub(super) fn printable(text: &str) -> String {
    let safe = |c: char| {
        if c.is_ascii_graphic() {
            c
        } else if c.is_whitespace() {
            ' '
        } else {
            '?'
        }
    };
    let mut text: String = text.chars().map(safe).collect();
    if text.len() > MAX_TEXT_LENGTH {
        text.replace_range(MAX_TEXT_LENGTH / 2..text.len() - MAX_TEXT_LENGTH / 2 + 3, "...");
    }
    text
}

fn listed(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

/// What a search found for one move. In analysis, proved results are marked apart from estimates.
pub(super) fn summary(report: &Report, line: &Line, purpose: Purpose) -> Reply {
    let Line { moves, score, depth } = line;
    let status = match purpose {
        Purpose::Play => "",
        Purpose::Analysis if score.is_win() => " (proved win)",
        Purpose::Analysis if score.is_loss() => " (proved loss)",
        Purpose::Analysis => " (estimate)",
    };
    let (nodes, speed) = (report.nodes, report.nodes_per_second());
    let moves = listed(&moves[..moves.len().min(24)]);
    Reply::Message(format!(
        "depth {depth} score {score}{status} nodes {nodes} speed {speed} line {moves}"
    ))
}

pub(super) fn book_move(point: Point, Value { score, depth, basis }: Value) -> Reply {
    let status = match basis {
        Basis::Proof => "proved",
        Basis::Imported => "imported",
        _ => "estimate",
    };
    Reply::Message(format!("book move {point}: depth {depth} score {score} ({status})"))
}

/// The lines that `INFO show_detail` asks for after an iteration: bit 0 `REALTIME`, bit 1 `INFO`.
pub(super) fn detail(report: &Report, show_detail: i64) -> Vec<String> {
    let mut lines = Vec::new();
    if show_detail & 1 != 0 {
        let mut realtime = |text: String| lines.push(format!("MESSAGE REALTIME {text}"));
        realtime("REFRESH".to_owned());
        report.lost.iter().for_each(|point| realtime(format!("LOSE {point}")));
        realtime(format!("BEST {}", report.best_move()));
        realtime(format!("VAL {}", report.best().score.0));
        realtime(format!("PV {}", listed(&report.best().moves)));
    }
    if show_detail & 2 != 0 {
        for (index, Line { moves, score, depth }) in report.lines.iter().enumerate() {
            let items = [
                format!("PV {index}"),
                format!("NUMPV {}", report.lines.len()),
                format!("DEPTH {depth}"),
                format!("SELDEPTH {}", report.deepest_ply),
                format!("NODES {}", report.nodes),
                format!("TOTALNODES {}", report.nodes),
                format!("TOTALTIME {}", report.elapsed.as_millis()),
                format!("SPEED {}", report.nodes_per_second()),
                format!("EVAL {score}"),
                format!("WINRATE {:.4}", score.win_rate()),
                format!("BESTLINE {}", listed(moves)),
                "PV DONE".to_owned(),
            ];
            lines.extend(items.map(|item| format!("INFO {item}")));
        }
    }
    lines
}
