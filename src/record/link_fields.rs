//! A game as the fields of the page's address. Their points count rows from the top.

use anyhow::{Context, Result, bail, ensure};

use super::escape::excerpt;
use super::{Procedure, Record, Rows, Setup, TypedMoves, read_moves, write_moves};
use crate::game::{Colour, Size};

/// The version of the fields.
const LINK_VERSION: &str = "1";

/// Those that tell the game. One that is absent has its default.
pub(crate) const GAME_FIELDS: [&str; 9] =
    ["v", "size", "rule", "black", "white", "first", "moves", "opening", "choices"];

impl Record {
    /// The main line, as the values of [`GAME_FIELDS`].
    pub(crate) fn link_fields(&self) -> [Option<String>; 9] {
        let Self { setup, procedure, .. } = self;
        let list = |points: &[_]| (!points.is_empty()).then(|| write_moves(points));
        [
            Some(LINK_VERSION.into()),
            Some(self.size.to_string()),
            self.rule.map(|rule| rule.to_string()),
            list(&setup.black),
            list(&setup.white),
            (setup.to_move == Colour::White).then(|| "white".into()),
            match self.moves().collect::<Option<Vec<_>>>() {
                Some(stones) => list(&stones),
                None => Some(Rows::Top.on(self.size).line(self.moves())),
            },
            procedure.as_ref().map(|it| it.rule.name().into()),
            procedure.as_ref().map(|it| it.written_choices(" ")).filter(|it| !it.is_empty()),
        ]
    }

    /// `size` serves where the fields state none. No stone is checked against the board.
    pub(crate) fn of_link(field: impl Fn(&str) -> Option<String>, size: Size) -> Result<Self> {
        let list = |name: &'static str| read_moves(&field(name).unwrap_or_default()).context(name);
        let size = field("size").map_or(Ok(size), |it| it.parse()).context("size")?;
        let choices = field("choices").unwrap_or_default();
        let procedure = field("opening").map(|rule| Procedure::read(&rule, &choices));
        let procedure = procedure.transpose().context("opening")?;
        ensure!(procedure.is_some() || choices.is_empty(), "choices: they need an opening rule");
        let rule = field("rule").map(|rule| rule.parse()).transpose().context("rule")?;
        let usual = procedure.as_ref().and_then(|it| it.rule.usual_rule());
        let to_move = match field("first").map(|side| side.to_ascii_lowercase()).as_deref() {
            None | Some("black") => Colour::Black,
            Some("white") => Colour::White,
            Some(side) => bail!("first: {} is neither black nor white", excerpt(side)),
        };
        let moves: TypedMoves = field("moves").unwrap_or_default().parse().context("moves")?;
        Ok(Self {
            size,
            rule: Some(rule.or(usual).unwrap_or_default()),
            procedure,
            setup: Setup { black: list("black")?, white: list("white")?, to_move },
            tree: moves.moves(Rows::Top.on(size)).context("moves")?.into_iter().collect(),
            ..Self::default()
        })
    }
}

/// This comes before all other checks, since a newer link may have more fields.
pub(crate) fn check_link_version(version: Option<String>) -> Result<()> {
    match version.filter(|version| version != LINK_VERSION) {
        Some(version) => bail!("links of version {} need a newer Quinta", excerpt(&version)),
        None => Ok(()),
    }
}
