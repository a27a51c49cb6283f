//! What an engine says of its search, in the messages of Quinta, Rapfi and Embryo.

use std::fmt;

use serde::{Deserialize, Serialize};

/// From the engine's own side, and on its own scale. Nothing is judged by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Evaluation {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) score: Option<i32>,
    /// In place of a score: the plies to a win, or negative, to a loss.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) mate: Option<i16>,
    pub(super) depth: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) nodes: Option<u64>,
}

impl Evaluation {
    /// Reads the text of a `MESSAGE`: words, each followed by its value. It needs a score, and a depth
    /// that shows a search.
    pub(super) fn read(message: &str) -> Option<Self> {
        let words = Vec::from_iter(
            message.split([' ', '\t', '|', ',', '=', ':']).filter(|it| !it.is_empty()),
        );
        let value = |names: &[&str]| {
            let is_named =
                |pair: &&[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(pair[0]));
            words.windows(2).find(is_named).map(|pair| pair[1])
        };
        // `14-31` also tells how deep the longest line went.
        let depth =
            value(&["depth"])?.split('-').next()?.parse().ok().filter(|&depth| depth > 0)?;
        let score = value(&["score", "eval", "ev"])?;
        let mate = score.contains('M').then(|| score.replacen('M', "", 1).parse().ok()).flatten();
        let (score, nodes) = (score.parse().ok(), value(&["nodes", "node", "n"]).and_then(count));
        (score.is_some() || mate.is_some()).then_some(Self { score, mate, depth, nodes })
    }
}

/// `2537`, `201K` or `1.2M`.
fn count(text: &str) -> Option<u64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = ["", "k", "m", "g", "t"]
        .iter()
        .position(|it| it.eq_ignore_ascii_case(&text[digits.len()..]))?;
    Some((digits.parse::<f64>().ok()? * 1000_f64.powi(unit as i32)).round() as u64)
}

/// `score +M5, depth 8, nodes 2537`.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.mate, self.score) {
            (Some(plies), _) => {
                write!(f, "score {}M{}, ", if plies < 0 { '-' } else { '+' }, plies.unsigned_abs())?
            }
            (None, Some(score)) => write!(f, "score {score}, ")?,
            (None, None) => {}
        }
        write!(f, "depth {}", self.depth)?;
        self.nodes.map_or(Ok(()), |nodes| write!(f, ", nodes {nodes}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_engines_form_is_read() {
        for (message, wanted) in [
            (
                "depth 16 score -742 nodes 226619 speed 823142 line 7,6",
                "score -742, depth 16, nodes 226619",
            ),
            (
                "Speed 746K | Depth 14-31 | Eval -163 | Node 201K | Time 270ms",
                "score -163, depth 14, nodes 201000",
            ),
            ("Depth 8-2 | Eval +M5 | Time 4ms | G8", "score +M5, depth 8"),
            ("depth 5-2 ev -M4 n 1.5M n/ms 14 tm 2 pv Xf7", "score -M4, depth 5, nodes 1500000"),
        ] {
            assert_eq!(Evaluation::read(message).unwrap().to_string(), wanted);
        }
        for chatter in [
            "Bestline G8",
            "depth",
            "depth 5",
            "depth 0 score 0",
            "depth five score 1",
            "Depth 3 | Eval +M*",
        ] {
            assert_eq!(Evaluation::read(chatter), None, "{chatter}");
        }
    }
}
