//! Carries out commands on a session, its record and its files, for both forms of the board.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::command::GameChange;
use crate::engine::Level;
use crate::game::{Act, OpeningRule, Rule, Size};
use crate::record::{
    self, Format, GameInfo, Notation, Procedure, ReadOptions, Reading, Record, Rows,
};
use crate::study::{Notebook, Opponent, Refusal, Session, computer_name};

const STUDYING: &str = "You now play both sides; type computer to change that.";

pub(crate) struct Sitting {
    /// Its game is the notebook's position, so both change only here.
    session: Session,
    notebook: Notebook,
    rows: Rows,
    /// That of the last game started or loaded, also while a variation is played without it.
    opening_rule: Option<OpeningRule>,
    /// The file that the notebook holds all of.
    home: Option<PathBuf>,
    /// Files that were saved or loaded here, and hold nothing but moves.
    replaceable: Vec<PathBuf>,
}

impl Sitting {
    pub(crate) fn new(session: Session, rows: Rows) -> Self {
        let notebook = Notebook::open(session.contest().into());
        let opening_rule = session.contest().opening_rule();
        Self { session, notebook, rows, opening_rule, home: None, replaceable: Vec::new() }
    }

    pub(super) fn session(&self) -> &Session {
        &self.session
    }

    pub(super) fn notebook(&self) -> &Notebook {
        &self.notebook
    }

    pub(super) fn notation(&self) -> Notation {
        self.rows.on(self.session.game().size())
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        self.notebook.record.remarks(self.notebook.node(), self.rows)
    }

    pub(super) fn play_reply(&mut self, acts: &[Act]) -> Result<(), Refusal> {
        self.change_game(|session| session.play_reply(acts))
    }

    /// Returns what to tell the player, if anything. On failure nothing has changed.
    pub(super) fn apply(&mut self, change: GameChange) -> Result<Option<String>> {
        let session = &mut self.session;
        let (size, rule) = (session.game().size(), session.game().rule());
        let opening_rule = self.opening_rule;
        match change {
            GameChange::Load(path) => {
                return self.load(&path, ReadOptions::default()).map(Some);
            }
            GameChange::Act(act) => self.change_game(|session| session.act(act))?,
            GameChange::Undo => self.change_game(Session::undo)?,
            GameChange::Walk(walk) => {
                session.revisit(self.notebook.walk(walk)?);
                return Ok(self.start_studying());
            }
            GameChange::Comment(text) => self.notebook.add_comment(&text),
            GameChange::New => self.start(size, rule, opening_rule)?,
            GameChange::Size(size) => self.start(size, rule, opening_rule)?,
            GameChange::Rule(rule) => self.start(size, rule, opening_rule)?,
            GameChange::OpeningRule(chosen) => {
                self.start(size, chosen.and_then(OpeningRule::usual_rule).unwrap_or(rule), chosen)?;
            }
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
        let options = ReadOptions { rows: self.rows, ..options };
        let Reading { record, games, warnings } = record::load_record(path, options)?;
        let has_variations = record.has_variations();
        // A library's text is written back in the code page that is warned of. A list's remarks are lost.
        let is_whole = games == 1
            && warnings.len() == usize::from(record.code_page.is_some())
            && Format::of_path(path) != Some(Format::List);
        let notebook = Notebook::open(record);
        self.session.replace_game(notebook.contest()?);
        self.opening_rule = notebook.record.procedure.as_ref().map(|it| it.rule);
        (self.notebook, self.home) = (notebook, None);
        if is_whole {
            self.settle_in(path);
        }
        let part = match (options.game, games) {
            (_, 1) => String::new(),
            (0, _) => format!("the first of {games} games in "),
            (index, _) => format!("game {} of {games} in ", index + 1),
        };
        let mut news = vec![format!("Loaded {part}{}", path.display())];
        news.extend(warnings.iter().map(|warning| format!("Warning: {warning}")));
        news.extend(has_variations.then(|| self.start_studying()).flatten());
        Ok(news.join(". "))
    }

    /// Returns what to tell the player.
    pub(super) fn save(&mut self, path: Option<PathBuf>) -> Result<String> {
        let path = path.unwrap_or_else(free_name);
        let format = Format::of_path(&path)
            .with_context(|| format!("The file's name must end in {}.", Format::EXTENSIONS))?;
        let node = self.notebook.node();
        let record = &mut self.notebook.record;
        if is_bare(record) && node == record.last_node() {
            let played = self.session.record();
            (record.info, record.rule) = (played.info, played.rule);
            record.result = record.result.or(played.result);
        }
        let (bytes, mut dropped) = (format.write(record, self.rows)?, format.drops(record));
        let is_home = |real: &PathBuf| self.home.as_ref() == Some(real) && dropped.is_empty();
        ensure!(
            !path
                .canonicalize()
                .is_ok_and(|real| !is_home(&real) && !self.replaceable.contains(&real)),
            "Choose another name: that file exists, and what it holds would be lost."
        );
        record::write_file(&path, bytes)?;
        self.settle_in(&path);
        let kept = self.notebook.record.line_to(node).procedure;
        let played = Procedure::of(self.session.contest()).map(|it| it.choices).unwrap_or_default();
        let is_kept = kept.is_some_and(|kept| kept.choices.starts_with(&played));
        dropped.extend(
            (self.opening_rule.is_some() && !is_kept).then_some("this line's opening choices"),
        );
        Ok(match dropped[..] {
            [] => format!("Saved {}", path.display()),
            _ => format!("Saved {}, without {}", path.display(), dropped.join(", ")),
        })
    }

    fn start(&mut self, size: Size, rule: Rule, opening_rule: Option<OpeningRule>) -> Result<()> {
        self.session.new_game(size, rule, opening_rule)?;
        self.opening_rule = opening_rule;
        (self.notebook, self.home) = (Notebook::open(self.session.contest().into()), None);
        Ok(())
    }

    fn change_game(
        &mut self,
        change: impl FnOnce(&mut Session) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let known = self.session.contest().moves().count();
        change(&mut self.session)?;
        self.notebook.follow(self.session.contest(), known);
        Ok(())
    }

    /// The computer would answer each move that is only being looked at.
    fn start_studying(&mut self) -> Option<String> {
        let before = std::mem::replace(&mut self.session.players.opponent, Opponent::Friend);
        (before == Opponent::Computer).then(|| STUDYING.to_owned())
    }

    /// The file at `path` holds nothing that the notebook does not.
    fn settle_in(&mut self, path: &Path) {
        self.home = path.canonicalize().ok();
        self.replaceable.retain(|known| Some(known) != self.home.as_ref());
        self.replaceable.extend(self.home.clone().filter(|_| is_bare(&self.notebook.record)));
    }
}

/// Whether `record` holds no more than a game played here does.
fn is_bare(record: &Record) -> bool {
    let is_ours = |name: &&String| Level::all().any(|level| computer_name(level) == **name);
    let ours = |name| Some(name).filter(is_ours).cloned().unwrap_or_default();
    let (black, white) = (ours(&record.info.black), ours(&record.info.white));
    record.info == GameInfo { black, white, ..GameInfo::default() }
        && record.tree == record.moves().collect()
        && record
            .result
            .is_none_or(|stated| record.contest().is_ok_and(|it| it.outcome() == Some(stated)))
}

fn free_name() -> PathBuf {
    let mut names = (1..=u32::MAX).map(|number| PathBuf::from(format!("quinta-{number}.sgf")));
    names.find(|name| !name.exists()).unwrap_or_default()
}
