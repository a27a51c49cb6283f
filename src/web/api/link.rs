//! A session as the fields of the page's address.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::game::{Colour, Game, Size};
use crate::record::{GAME_FIELDS, NodeId, Procedure, Record, check_link_version};
use crate::study::{Opponent, Players, Session};

/// `ply` is how many of the moves are on the board, while the player looks back.
const SESSION_FIELDS: [&str; 5] = ["opponent", "colour", "level", "seed", "ply"];

/// The values are text, as in an address. A field that is absent or null has its default.
#[derive(Deserialize)]
#[serde(try_from = "BTreeMap<String, Value>")]
pub(super) struct Link(BTreeMap<String, Value>);

/// A whole game, and the moment of it that is on the board.
pub(super) struct Moment {
    pub(super) whole: Session,
    pub(super) ply: usize,
}

impl From<Session> for Moment {
    fn from(whole: Session) -> Self {
        Self { ply: whole.contest().moves().count(), whole }
    }
}

impl Moment {
    pub(super) fn is_latest(&self) -> bool {
        self.ply == self.whole.contest().moves().count()
    }

    /// The session without the moves that come later.
    pub(super) fn shown(&self) -> Session {
        let mut session = self.whole.clone();
        session.rewind(self.ply);
        session
    }
}

/// Unknown fields are refused only after the version is checked, since a newer link may have more.
impl TryFrom<BTreeMap<String, Value>> for Link {
    type Error = String;

    fn try_from(fields: BTreeMap<String, Value>) -> Result<Self, String> {
        match fields
            .iter()
            .find(|(name, value)| is_field(name) && !value.is_string() && !value.is_null())
        {
            Some((name, _)) => Err(format!("the value of {name} must be text")),
            None => Ok(Self(fields)),
        }
    }
}

fn is_field(name: &str) -> bool {
    GAME_FIELDS.contains(&name) || SESSION_FIELDS.contains(&name)
}

/// With every field, in the order that an address has them.
impl Serialize for Link {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ((board, game), (players, ply)) = (GAME_FIELDS.split_at(3), SESSION_FIELDS.split_at(4));
        let names = [board, players, game, ply].concat();
        serializer.collect_map(names.into_iter().map(|name| (name, self.0.get(name))))
    }
}

impl Link {
    pub(super) fn of(moment: &Moment) -> Self {
        let Session { players, seed, .. } = &moment.whole;
        let mut link = Self::of_line(&Record::from(moment.whole.contest()), moment.ply);
        link.set("opponent", opponent_name(players.opponent));
        link.set("colour", colour_name(players.person));
        link.set("level", players.level);
        link.set("seed", seed);
        link
    }

    /// A record's main line with no players, of which `ply` moves are on the board.
    pub(super) fn of_line(record: &Record, ply: usize) -> Self {
        let fields = GAME_FIELDS.into_iter().zip(record.link_fields());
        let mut link = Self(fields.map(|(name, text)| (name.into(), text.into())).collect());
        if ply < record.moves().count() {
            link.set("ply", ply);
        }
        link
    }

    pub(super) fn set(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.into(), value.to_string().into());
    }

    pub(super) fn read(&self) -> Result<Moment> {
        let (record, ply) = self.line()?;
        let opponents = [Opponent::Computer, Opponent::Friend];
        let players = Players {
            opponent: self.either("opponent", opponents, opponent_name)?,
            person: self.either("colour", Colour::BOTH, colour_name)?,
            level: self.parsed("level")?.unwrap_or(Players::default().level),
        };
        // Short, since it shows in the address.
        let fresh_seed = || RandomState::new().hash_one(web_time::Instant::now()) % 100_000;
        let seed = self.parsed("seed")?.unwrap_or_else(fresh_seed);
        let contest = record.lawful_contest()?;
        ensure!(
            Procedure::of(&contest) == record.procedure,
            "choices: the game has no room for all"
        );
        Ok(Moment { whole: Session::new(contest, players, seed), ply })
    }

    /// The moves, which are not yet checked, and how many of them are on the board.
    pub(super) fn line(&self) -> Result<(Record, usize)> {
        check_link_version(self.field("v"))?;
        if let Some(name) = self.0.keys().find(|name| !is_field(name)) {
            bail!("there is no field {name:?}");
        }
        let record = Record::of_link(|name| self.field(name), Size::default())?;
        let length = record.moves().count();
        let ply = self.parsed("ply")?.unwrap_or(length);
        ensure!(ply <= length, "ply {ply} lies past the game's {length} moves");
        Ok((record, ply))
    }

    /// The position on the board, where either side may have passed.
    pub(super) fn game(&self) -> Result<Game> {
        let (record, ply) = self.line()?;
        record.line_to(record.main_line().take(ply).last().unwrap_or(NodeId::ROOT)).game()
    }

    fn field(&self, name: &str) -> Option<String> {
        self.0.get(name)?.as_str().map(str::to_owned)
    }

    fn parsed<T>(&self, name: &'static str) -> Result<Option<T>>
    where
        T: FromStr<Err: std::error::Error + Send + Sync + 'static>,
    {
        self.field(name).map(|text| text.parse()).transpose().context(name)
    }

    /// The first of the two is the default.
    fn either<T: Copy>(
        &self,
        name: &str,
        [usual, other]: [T; 2],
        spell: fn(T) -> &'static str,
    ) -> Result<T> {
        match self.field(name) {
            None => Ok(usual),
            Some(text) if text.eq_ignore_ascii_case(spell(usual)) => Ok(usual),
            Some(text) if text.eq_ignore_ascii_case(spell(other)) => Ok(other),
            Some(text) => {
                bail!("{name}: {text:?} is neither {} nor {}", spell(usual), spell(other))
            }
        }
    }
}

fn opponent_name(opponent: Opponent) -> &'static str {
    match opponent {
        Opponent::Computer => "computer",
        Opponent::Friend => "friend",
    }
}

pub(super) fn colour_name(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "black",
        Colour::White => "white",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_field_is_a_typo_unless_the_version_is_newer() {
        let refusal = |json| serde_json::from_str::<Link>(json).unwrap().read().err().unwrap();
        assert_eq!(refusal(r#"{"color": "white"}"#).to_string(), r#"there is no field "color""#);
        assert!(refusal(r#"{"v": "2", "clock": 60}"#).to_string().contains("newer Quinta"));
    }
}
