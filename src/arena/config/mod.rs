//! Reads a tournament file. Whatever is wrong with it is found here, before any game.

pub(super) mod built_in;
mod openings;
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
use syntax::TournamentKeys;

const DEFAULT_GAMES: u32 = 100;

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
    /// Reads the file at `path`, or else the built-in tournament of that name.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let is_file = path.exists() && !path.is_dir();
        let text = match path.to_str().and_then(built_in::tournament) {
            _ if is_file => read_text(path)?,
            Some(text) => text.to_owned(),
            None => bail!(
                "{} is neither a file nor a built-in tournament ({})",
                path.display(),
                built_in::tournament_names()
            ),
        };
        let folder = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
        Source { path, text: &text, folder }.setup()
    }

    /// Plays from `list`, which is read as the `openings` key is, but from the current folder.
    pub(crate) fn replace_openings(&mut self, list: &Path) -> Result<()> {
        let Tournament { size, rule, swap2, .. } = self.tournament;
        self.openings = OpeningNeeds { size, rule, swap2 }.openings(list, Path::new(""))?;
        self.tournament.openings = digest(&self.openings);
        Ok(())
    }
}

/// A tournament file, for naming its lines.
struct Source<'a> {
    path: &'a Path,
    text: &'a str,
    /// Where its relative paths start.
    folder: PathBuf,
}

impl Source<'_> {
    fn setup(&self) -> Result<TournamentSetup> {
        let keys: TournamentKeys = toml::from_str(self.text)
            .map_err(|error| self.error(error.span().unwrap_or_default(), error.message()))?;
        let size = keys.size.as_ref().map(|size| self.parse_value(size));
        let size = size.transpose()?.unwrap_or_default();
        let rule = keys.rule.as_ref().map(|rule| self.parse(rule)).transpose()?.unwrap_or_default();
        self.check_counts(&keys)?;
        let openings = self.openings(&keys, size, rule)?;
        let (players, programs) = self.players(&keys)?;
        let file_name = || self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let tournament = Tournament {
            name: one_line(&keys.name.unwrap_or_else(file_name)),
            format: keys.format,
            games: keys.games.map_or(DEFAULT_GAMES, Spanned::into_inner),
            seed: keys.seed.unwrap_or(1),
            size,
            rule,
            swap2: keys.swap2,
            draw_after: keys.draw_after.map(u32::from),
            openings: digest(&openings),
            shuffle: keys.shuffle.unwrap_or(true),
            sprt: keys.sprt.map(Spanned::into_inner),
            players,
        };
        let concurrency =
            keys.concurrency.map_or_else(|| usual_concurrency(&tournament), |n| n.get() as usize);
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
