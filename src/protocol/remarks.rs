//! What is said of a search, in the forms that clients read.

use super::reply::{Reply, listed};
use crate::book::{Basis, Value};
use crate::engine::{Line, Purpose, Report};
use crate::game::{Point, Rule, Size};

/// Managers read lines into small buffers.
const MOST_SHOWN_MOVES: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Remarks {
    /// Bit 0 asks for `REALTIME` lines after each iteration, and bit 1 for `INFO` lines.
    pub(super) show_detail: i64,
    /// Where the client is Yixin-Board, which shows the lines to a person.
    pub(super) yixin_board: Option<Size>,
    /// Unless the client is known to be another, which may show only the last line.
    pub(super) may_be_pygomo: bool,
}

/// `h8`, unless the letters run out.
fn name(column: u8, row: u8, point: Point) -> String {
    if column < 26 { format!("{}{row}", char::from(b'a' + column)) } else { point.to_string() }
}

impl Remarks {
    /// Yixin-Board sends the row first, and numbers rows from the bottom.
    fn shown(self, moves: &[Point]) -> String {
        let Some(size) = self.yixin_board else { return listed(moves) };
        Vec::from_iter(moves.iter().map(|&at| name(at.y, size.width() - at.x, at))).join(" ")
    }

    /// What a search found for each move. In analysis, proofs are marked apart from estimates.
    pub(super) fn summary(self, report: &Report, purpose: Purpose) -> Reply {
        let (nodes, speed) = (report.nodes, report.nodes_per_second());
        let lines = report.lines.iter().map(|Line { moves, score, depth }| {
            let status = match purpose {
                Purpose::Analysis if score.is_win() => " (proved win)",
                Purpose::Analysis if score.is_loss() => " (proved loss)",
                Purpose::Analysis => " (estimate)",
                _ => "",
            };
            let moves = self.shown(&moves[..moves.len().min(MOST_SHOWN_MOVES)]);
            format!("depth {depth} score {score}{status} nodes {nodes} speed {speed} line {moves}")
        });
        Reply::Messages(lines.chain(self.for_pygomo(report)).collect())
    }

    pub(super) fn book_move(self, report: &Report, Value { score, depth, basis }: Value) -> Reply {
        let status = match basis {
            Basis::Proof => "proved",
            Basis::Imported => "imported",
            _ => "estimate",
        };
        let point = self.shown(&[report.best_move()]);
        let line = format!("book move {point}: depth {depth} score {score} ({status})");
        Reply::Messages([line].into_iter().chain(self.for_pygomo(report)).collect())
    }

    /// The same lines for pygomo, which takes the last one for the result. The capital sets them
    /// apart for clients that read the others.
    fn for_pygomo(self, report: &Report) -> impl Iterator<Item = String> {
        let lines = report.lines.iter().enumerate().rev().filter(move |_| self.may_be_pygomo);
        lines.map(|(index, Line { moves, score, depth })| {
            let rank = if report.lines.len() > 1 {
                format!(" multipv {}", index + 1)
            } else {
                String::new()
            };
            let (nodes, speed, ms) =
                (report.nodes, report.nodes_per_second() / 1000, report.elapsed.as_millis());
            let moves = moves.iter().take(MOST_SHOWN_MOVES).map(|&at| name(at.x, at.y + 1, at));
            let (deepest, moves) =
                (report.deepest_ply.max(*depth as usize), Vec::from_iter(moves).join(" "));
            format!(
                "Depth {depth}-{deepest}{rank} ev {score} n {nodes} n/ms {speed} tm {ms} pv {moves}"
            )
        })
    }

    /// The lines that follow an iteration.
    pub(super) fn detail(self, report: &Report, rule: Rule) -> Vec<String> {
        let mut lines = Vec::new();
        if self.show_detail & 1 != 0 {
            let mut realtime = |text: String| lines.push(format!("MESSAGE REALTIME {text}"));
            realtime("REFRESH".to_owned());
            report.lost.iter().for_each(|point| realtime(format!("LOSE {point}")));
            realtime(format!("BEST {}", report.best_move()));
            realtime(format!("VAL {}", report.best().score.0));
            realtime(format!("PV {}", self.shown(&report.best().moves)));
        }
        if self.show_detail & 2 != 0 {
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
                    format!("WINRATE {:.4}", score.win_rate(rule)),
                    format!("BESTLINE {}", listed(moves)),
                    "PV DONE".to_owned(),
                ];
                lines.extend(items.map(|item| format!("INFO {item}")));
            }
        }
        lines
    }
}
