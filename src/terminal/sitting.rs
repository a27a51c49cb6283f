//! Carries out commands on a session and its files, for both forms of the board.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::command::GameChange;
use crate::engine::Level;
use crate::record::{self, ReadOptions, Reading, Record};
use crate::study::{Opponent, Session, computer_name};

pub(crate) struct Sitting {
    pub(super) session: Session,
    /// The only files that may be written over: those saved here, or loaded with nothing left out.
    replaceable: Vec<PathBuf>,
}

impl Sitting {
    pub(crate) fn new(session: Session) -> Self {
        Self { session, replaceable: Vec::new() }
    }

    /// Returns what to tell the player, if anything. On failure nothing has changed.
    pub(super) fn apply(&mut self, change: GameChange) -> Result<Option<String>> {
        let session = &mut self.session;
        let (size, rule) = (session.game().size(), session.game().rule());
        match change {
            GameChange::Load(path) => return self.load(&path, ReadOptions::default()).map(Some),
            GameChange::Play(point) => session.play(point)?,
            GameChange::Undo => session.undo()?,
            GameChange::New => session.new_game(size, rule),
            GameChange::Size(size) => session.new_game(size, rule),
            GameChange::Rule(rule) => session.new_game(size, rule),
            GameChange::Opponent(opponent) => session.players.opponent = opponent,
            GameChange::Level(_) | GameChange::Colour(_)
                if session.players.opponent == Opponent::Friend =>
            {
                bail!("That applies only to games against the computer.")
            }
            GameChange::Level(level) => session.players.level = level,
            GameChange::Colour(colour) => session.players.person = colour,
        }
        Ok(None)
    }

    /// Returns what to tell the player.
    pub(crate) fn load(&mut self, path: &Path, options: ReadOptions) -> Result<String> {
        let Reading { record, games, left_out } = record::load_record(path, options)?;
        let game = record.game()?;
        let has_notes = !record.comment.is_empty() || record.moves != Record::from(&game).moves;
        let has_names = [&record.black, &record.white]
            .into_iter()
            .any(|name| !name.is_empty() && !Level::ALL.map(computer_name).contains(name));
        if games == 1 && !has_notes && !has_names && left_out.is_empty() {
            self.replaceable.extend(path.canonicalize());
        }
        self.session.replace_game(game);
        let part =
            if games > 1 { format!("the first of {games} games in ") } else { String::new() };
        Ok(format!("Loaded {part}{}", path.display()))
    }

    /// Returns what to tell the player.
    pub(super) fn save(&mut self, path: Option<PathBuf>) -> Result<String> {
        let path = path.unwrap_or_else(free_name);
        let text = self.session.save_as(&path)?;
        ensure!(
            !path.canonicalize().is_ok_and(|real| !self.replaceable.contains(&real)),
            "Choose another name: that file exists, and what it holds would be lost."
        );
        record::write_file(&path, text)?;
        self.replaceable.extend(path.canonicalize());
        Ok(format!("Saved {}", path.display()))
    }
}

fn free_name() -> PathBuf {
    let mut names = (1..=u32::MAX).map(|number| PathBuf::from(format!("quinta-{number}.sgf")));
    names.find(|name| !name.exists()).unwrap_or_default()
}
