//! Reads a tournament file. Whatever is wrong with it is found here, before any game.

pub(super) mod built_in;
mod openings;
mod overrides;
mod player;
mod syntax;

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail, ensure};
use toml::Spanned;

use super::process::Program;
use super::tournament::{MOST_GAMES, MOST_PLAYERS, Tournament};
use crate::game::{Point, Rule, Size};
use crate::record::{one_line, read_text};
use openings::{OpeningNeeds, digest};
pub(crate) use overrides::Overrides;
use syntax::{LimitKeys, TournamentKeys};

const DEFAULT_GAMES: u32 = 100;
/// For a match with no file and no clock, which should not take all day.
const QUICK_TURN_MS: u32 = 100;

/// A tournament, with all that this machine needs to play it.
pub(crate) struct TournamentSetup {
    pub(crate) tournament: Tournament,
    /// How many games are played at once.
    pub(crate) concurrency: usize,
    pub(super) openings: Vec<Vec<Point>>,
    /// One for each player.
    pub(super) programs: Vec<Program>,
}

impl TournamentSetup {
    /// From the file at `path` or the built-in tournament of that name, or from `overrides` alone.
    pub(crate) fn load(path: Option<&Path>, overrides: &Overrides) -> Result<Self> {
        let flags = Source {
            path: Path::new("--engine"),
            text: "",
            folder: std::env::current_dir().unwrap_or_default(),
        };
        let Some(path) = path else {
            let turn_ms = overrides.match_ms.is_none_or(|ms| ms == 0).then_some(QUICK_TURN_MS);
            let limits = LimitKeys::clocks(turn_ms, None);
            let keys =
                TournamentKeys { name: Some("match".into()), limits, ..TournamentKeys::default() };
            return flags.setup(keys, overrides, &flags);
        };
        let folder = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
        let file = Source { path, text: &tournament_text(path)?, folder };
        let keys = toml::from_str(file.text)
            .map_err(|error| file.error(error.span().unwrap_or_default(), error.message()))?;
        file.setup(keys, overrides, &flags)
    }
}

/// Of the file at `path`, or else of the built-in tournament of that name.
pub(crate) fn tournament_text(path: &Path) -> Result<String> {
    match path.to_str().and_then(built_in::tournament) {
        _ if path.exists() && !path.is_dir() => read_text(path),
        Some(text) => Ok(text.to_owned()),
        None => bail!(
            "{} is neither a file nor a built-in tournament ({})",
            path.display(),
            built_in::tournament_names()
        ),
    }
}

/// A tournament file, for naming its lines; or with no text, the command line.
struct Source<'a> {
    path: &'a Path,
    text: &'a str,
    /// Where its relative paths start.
    folder: PathBuf,
}

impl Source<'_> {
    fn setup(
        &self,
        mut keys: TournamentKeys,
        overrides: &Overrides,
        flags: &Self,
    ) -> Result<TournamentSetup> {
        let size = keys.size.as_ref().map(|size| self.parse_value(size)).transpose()?;
        let rule = keys.rule.as_ref().map(|rule| self.parse(rule)).transpose()?;
        let (size, rule) = (
            overrides.size.or(size).unwrap_or_default(),
            overrides.rule.or(rule).unwrap_or_default(),
        );
        let mut named_by = self;
        if !overrides.engines.is_empty() {
            (keys.player, named_by) = (overrides.players(), flags);
        }
        let clocks = LimitKeys::clocks(overrides.turn_ms, overrides.match_ms);
        self.check_counts(&keys)?;
        let openings = match &overrides.openings {
            Some(list) => {
                OpeningNeeds { size, rule, swap2: keys.swap2 }.openings(list, Path::new(""))?
            }
            None => self.openings(&keys, size, rule)?,
        };
        let (players, programs) = named_by.players(&keys, clocks)?;
        let file_name = || self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let tournament = Tournament {
            name: one_line(&keys.name.unwrap_or_else(file_name)),
            format: keys.format,
            games: overrides.games.or(keys.games.map(Spanned::into_inner)).unwrap_or(DEFAULT_GAMES),
            seed: overrides.seed.or(keys.seed).unwrap_or(1),
            size,
            rule,
            swap2: keys.swap2,
            draw_after: keys.draw_after.map(u32::from),
            adjudicate: overrides.adjudicate || keys.adjudicate,
            openings: digest(&openings),
            shuffle: keys.shuffle.unwrap_or(true),
            sprt: keys.sprt.map(Spanned::into_inner),
            players,
        };
        let concurrency = overrides.concurrency.or(keys.concurrency.map(|n| n.get() as usize));
        let concurrency = concurrency.unwrap_or_else(|| usual_concurrency(&tournament));
        Ok(TournamentSetup { tournament, concurrency, openings, programs })
    }

    fn check_counts(&self, keys: &TournamentKeys) -> Result<()> {
        if let Some(games) = &keys.games {
            let message = format!("games must be from 1 to {MOST_GAMES}");
            ensure!((1..=MOST_GAMES).contains(games.get_ref()), self.error(games.span(), message));
        }
        let players = keys.player.len();
        if !(2..=MOST_PLAYERS).contains(&players) {
            let message = format!("there must be 2 to {MOST_PLAYERS} [[player]]s, not {players}");
            bail!(self.error(keys.player.last().map(Spanned::span).unwrap_or_default(), message));
        }
        if let Some(sprt) = &keys.sprt {
            sprt.get_ref().check().map_err(|cause| self.error(sprt.span(), cause))?;
            ensure!(players == 2, self.error(sprt.span(), "an SPRT takes exactly two players"));
        }
        Ok(())
    }

    fn openings(&self, keys: &TournamentKeys, size: Size, rule: Rule) -> Result<Vec<Vec<Point>>> {
        let conditions = OpeningNeeds { size, rule, swap2: keys.swap2 };
        let Some(key) = &keys.openings else { return conditions.usual_openings() };
        (conditions.openings(Path::new(key.get_ref()), &self.folder))
            .map_err(|error| self.error(key.span(), format!("{error:#}")))
    }

    fn parse<T: FromStr<Err: Display>>(&self, text: &Spanned<String>) -> Result<T> {
        text.get_ref().parse().map_err(|error| self.error(text.span(), error))
    }

    fn parse_value<T: FromStr<Err: Display>>(&self, value: &Spanned<toml::Value>) -> Result<T> {
        let text = syntax::plain_text(value.get_ref()).unwrap_or_default();
        self.parse(&Spanned::new(value.span(), text))
    }

    fn error(&self, span: Range<usize>, message: impl Display) -> Error {
        if self.text.is_empty() {
            return anyhow!("{}: {message}", self.path.display());
        }
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        anyhow!("{}:{line}: {message}", self.path.display())
    }
}

/// Half the logical processors: the other half are mostly twins, which would blur timed games.
fn usual_concurrency(tournament: &Tournament) -> usize {
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = tournament.players.iter().map(|player| player.limits.threads).max().unwrap_or(1);
    (processors / 2 / threads as usize).max(1)
}
