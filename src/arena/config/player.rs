//! The players of a tournament file, and where their programs are.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use toml::Spanned;

use super::Source;
use super::syntax::{LimitKeys, PlayerKeys, TournamentKeys, plain_text};
use crate::arena::process::Program;
use crate::arena::tournament::Player;
use crate::engine::Level;
use crate::record::one_line;

impl Source<'_> {
    /// `clocks` override every player's.
    pub(super) fn players(
        &self,
        keys: &TournamentKeys,
        clocks: LimitKeys,
    ) -> Result<(Vec<Player>, Vec<Program>)> {
        let (mut players, mut programs) = (Vec::<Player>::new(), Vec::new());
        for table in &keys.player {
            programs.push(self.program(table)?);
            let player = self.player(table.get_ref(), keys.limits, clocks)?;
            if player.name.is_empty() || players.iter().any(|other| other.name == player.name) {
                let message = format!("this player needs a `name` other than {:?}", player.name);
                bail!(self.error(table.span(), message));
            }
            players.push(player);
        }
        Ok((players, programs))
    }

    fn player(&self, keys: &PlayerKeys, shared: LimitKeys, clocks: LimitKeys) -> Result<Player> {
        let level = keys.level.as_ref().map(|level| self.level(level)).transpose()?;
        let command = keys.command.clone().map(Spanned::into_inner);
        let program_name = || Some(Path::new(command.as_ref()?).file_stem()?.to_str()?.to_owned());
        let name = keys.name.clone().or(level.clone()).or_else(program_name).unwrap_or_default();
        let limits = keys.limits.with_clocks_of(clocks).over(shared);
        let suspend = keys.suspend.as_ref().filter(|suspend| *suspend.get_ref());
        if let Some(key) = suspend.filter(|_| cfg!(not(unix))) {
            bail!(self.error(key.span(), "engines can be suspended only on Unix"));
        }
        // Games can repeat only if no table survives from the last. Our levels see to that.
        let must_repeat = level.is_none() && (limits.depth.is_some() || limits.nodes.is_some());
        Ok(Player {
            name: one_line(&name),
            level,
            command,
            args: keys.args.clone(),
            info: self.info(keys)?,
            limits,
            score_forfeits: keys.score_forfeits.unwrap_or(true),
            fresh_process: keys.fresh_process.unwrap_or(must_repeat),
            suspend: suspend.is_some(),
        })
    }

    /// The level's name as the engine spells it.
    fn level(&self, value: &Spanned<toml::Value>) -> Result<String> {
        Ok(self.parse_value::<Level>(value)?.to_string())
    }

    /// Each entry must stay one `INFO` line.
    fn info(&self, keys: &PlayerKeys) -> Result<BTreeMap<String, String>> {
        let entry = |(key, value): (&String, &Spanned<toml::Value>)| {
            let is_word = !key.is_empty() && key.chars().all(|c| c.is_ascii_graphic());
            match plain_text(value.get_ref()) {
                Some(text) if is_word && !text.contains(char::is_control) => {
                    Ok((key.clone(), text))
                }
                _ => Err(self.error(
                    value.span(),
                    format!("info {key:?} must be one word, set to a number or one line of text"),
                )),
            }
        };
        keys.info.iter().map(entry).collect()
    }

    fn program(&self, table: &Spanned<PlayerKeys>) -> Result<Program> {
        let keys = table.get_ref();
        let (path, mut args) = match (&keys.level, &keys.command) {
            (Some(level), None) => {
                let path = env::current_exe().context("cannot find this program's own file")?;
                (path, vec!["brain".to_owned(), "--level".to_owned(), self.level(level)?])
            }
            (None, Some(command)) => {
                let path = find_program(command.get_ref(), &self.folder);
                // On the command line a level stands in the same place.
                let levels = if self.text.is_empty() {
                    "; the levels are easy, medium, hard, points, max and 1 to 12"
                } else {
                    ""
                };
                (
                    path.map_err(|cause| self.error(command.span(), format!("{cause}{levels}")))?,
                    Vec::new(),
                )
            }
            _ => bail!(self.error(table.span(), "a player has either a `level` or a `command`")),
        };
        args.extend(keys.args.iter().cloned());
        let mut dir = self.folder.clone();
        if let Some(key) = &keys.dir {
            dir.push(key.get_ref());
            ensure!(dir.is_dir(), self.error(key.span(), format!("no folder {}", dir.display())));
        }
        Ok(Program { path, args, dir })
    }
}

/// A path starts from `folder`. A bare name is looked for there, and then on `PATH`.
fn find_program(command: &str, folder: &Path) -> Result<PathBuf> {
    let is_bare = !command.contains(std::path::is_separator);
    let search_path = env::var_os("PATH").filter(|_| is_bare).unwrap_or_default();
    let on_path = env::split_paths(&search_path).filter_map(|dir| std::path::absolute(dir).ok());
    let names = [command.to_owned(), format!("{command}{}", env::consts::EXE_SUFFIX)];
    let files: Vec<_> = std::iter::once(folder.to_owned())
        .chain(on_path)
        .flat_map(|dir| names.clone().map(|name| dir.join(name)))
        .filter(|path| path.is_file())
        .collect();
    match (files.iter().find(|path| is_executable(path)), files.first()) {
        (Some(path), _) => Ok(path.clone()),
        (None, Some(path)) => bail!("{} is not executable", path.display()),
        (None, None) => {
            let places = if is_bare { " or on PATH" } else { "" };
            let hint = if command.contains(' ') { " (arguments go in `args`)" } else { "" };
            bail!("cannot find the program {command:?} from {}{places}{hint}", folder.display())
        }
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    true
}
