//! What the command line says in place of a file's keys.

use std::path::{Path, PathBuf};

use toml::Spanned;

use super::syntax::PlayerKeys;
use crate::engine::Level;
use crate::game::{Rule, Size};

#[derive(Default)]
pub(crate) struct Overrides {
    /// Each a level, or a program with any arguments after it. They replace all players.
    pub(crate) engines: Vec<String>,
    pub(crate) games: Option<u32>,
    pub(crate) seed: Option<u64>,
    pub(crate) concurrency: Option<usize>,
    pub(crate) size: Option<Size>,
    pub(crate) rule: Option<Rule>,
    /// Read as the key is, but from the current folder.
    pub(crate) openings: Option<PathBuf>,
    pub(crate) turn_ms: Option<u32>,
    pub(crate) match_ms: Option<u32>,
    pub(crate) adjudicate: bool,
}

impl Overrides {
    pub(super) fn players(&self) -> Vec<Spanned<PlayerKeys>> {
        let mut players = Vec::from_iter(self.engines.iter().map(|engine| player(engine)));
        let names = Vec::from_iter(players.iter().map(|player| player.name.clone()));
        for (index, (player, engine)) in players.iter_mut().zip(&self.engines).enumerate() {
            if self.engines.iter().filter(|other| *other == engine).count() > 1 {
                player.name = player.name.as_ref().map(|name| format!("{name} ({})", index + 1));
            } else if names.iter().filter(|name| **name == player.name).count() > 1 {
                player.name = Some(engine.replace(char::is_whitespace, " "));
            }
        }
        players.into_iter().map(placeless).collect()
    }
}

fn player(engine: &str) -> PlayerKeys {
    if let Ok(level) = engine.parse::<Level>() {
        let name = level.to_string();
        return PlayerKeys {
            level: Some(placeless(name.as_str().into())),
            name: Some(name),
            ..PlayerKeys::default()
        };
    }
    // A path may have spaces of its own.
    let words = if Path::new(engine).is_file() {
        vec![engine]
    } else {
        engine.split_whitespace().collect()
    };
    let (command, args) = words.split_first().unwrap_or((&"", &[]));
    PlayerKeys {
        name: Some(Path::new(command).file_stem().unwrap_or_default().to_string_lossy().into()),
        command: Some(placeless(command.to_string())),
        args: args.iter().map(|arg| arg.to_string()).collect(),
        ..PlayerKeys::default()
    }
}

fn placeless<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}
