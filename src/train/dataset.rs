//! The games of many files and folders, and what they hold.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::games::{GameFile, MAGIC, PlayedGame};
use super::samples::Slice;
use crate::game::Rule;

/// One game in this many is held back. Whole games are, since the positions of one are alike.
pub(super) const VALIDATION_ONE_IN: usize = 20;

/// By its number alone, so that no weights have seen it, however the data has grown. The two games
/// of a tuning pair go together.
pub(super) fn is_held_back(game: &PlayedGame) -> bool {
    (game.number as usize / 2).is_multiple_of(VALIDATION_ONE_IN)
}

pub(crate) struct Dataset {
    files: Vec<(PathBuf, GameFile)>,
    empty_folders: Vec<PathBuf>,
}

/// How much a dataset holds. Only positions that teach something count.
#[derive(Default)]
pub(crate) struct Census {
    pub(crate) games: usize,
    pub(crate) bytes: usize,
    /// The positions that are trained on, by the rule's name.
    pub(crate) rules: BTreeMap<&'static str, u64>,
    pub(crate) held_back: u64,
}

impl Census {
    /// Those that are trained on.
    pub(crate) fn positions(&self) -> u64 {
        self.rules.values().sum()
    }
}

impl Dataset {
    /// A folder stands for the files of games in it. A file that is named twice counts once.
    pub(crate) fn load(paths: &[PathBuf]) -> Result<Self> {
        let (mut unique, mut seen, mut empty_folders) = (Vec::new(), HashSet::new(), Vec::new());
        for path in paths {
            let files = files_in(path).with_context(|| path.display().to_string())?;
            empty_folders.extend(files.is_empty().then(|| path.clone()));
            for file in files {
                // A pipe has no canonical name.
                if seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                    unique.push(file);
                }
            }
        }
        let loaded: Vec<_> = unique.par_iter().map(|path| GameFile::load(path)).collect();
        let named = unique.into_iter().zip(loaded).map(|(path, file)| Ok((path, file?)));
        let mut files = named.collect::<Result<Vec<_>>>()?;
        // The files' names and order have no say in the training.
        files.sort_by_key(|(_, GameFile { recipe, .. })| {
            (recipe.seed, recipe.rule.map(Rule::code), recipe.nodes, recipe.weights)
        });
        Ok(Self { files, empty_folders })
    }

    /// Where the games are fewer, or less varied, than they may seem.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let empty = |folder: &PathBuf| format!("{} holds no file of games", folder.display());
        let mut warnings: Vec<_> = self.empty_folders.iter().map(empty).collect();
        let mut first_names = HashMap::new();
        for (path, GameFile { end, checksum, is_cut_off, .. }) in &self.files {
            let name = path.display();
            if *is_cut_off {
                warnings
                    .push(format!("{name} is cut off: only the games before byte {end} are used"));
            }
            if let Some(twin) = first_names.insert((checksum, end), path.display()) {
                warnings.push(format!("{name} is a copy of {twin}: its games count twice"));
            }
        }
        warnings
    }

    /// One for each file.
    pub(crate) fn checksums(&self) -> Vec<u32> {
        self.files.iter().map(|(_, file)| file.checksum).collect()
    }

    /// Goes back to the files that had these `checksums`. Returns how many others it leaves out.
    pub(crate) fn keep_only(&mut self, checksums: &[u32]) -> Result<usize> {
        let mut kept = Vec::new();
        for &checksum in checksums {
            let index = self.files.iter().position(|(_, file)| file.checksum == checksum);
            kept.extend(index.map(|index| self.files.remove(index)));
        }
        let missing = checksums.len() - kept.len();
        ensure!(missing == 0, "{missing} of its files of games are missing or have changed");
        Ok(std::mem::replace(&mut self.files, kept).len())
    }

    pub(crate) fn census(&self) -> Census {
        let count = |game| {
            let mut count = 0;
            Slice::whole(game).for_each_sample(|_| (), |(), _| count += 1);
            count
        };
        let mut census = Census::default();
        census.rules.extend(Rule::ALL.map(|rule| (rule.name(), 0)));
        for (_, file) in &self.files {
            census.games += file.games.len();
            census.bytes += file.end;
            let counts: Vec<u64> = file.games.par_iter().map(count).collect();
            for (game, count) in file.games.iter().zip(counts) {
                match is_held_back(game) {
                    true => census.held_back += count,
                    false => *census.rules.entry(game.rule.name()).or_default() += count,
                }
            }
        }
        census
    }

    pub(crate) fn into_games(self) -> Vec<PlayedGame> {
        self.files.into_iter().flat_map(|(_, file)| file.games).collect()
    }
}

/// `path` itself, unless it is a folder.
fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in path.read_dir()? {
        let path = entry?.path();
        if is_for_games(&path) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// The name counts too, so that a file whose start is damaged is not passed over. Hidden files are
/// half-written copies, or a file system's own notes.
fn is_for_games(path: &Path) -> bool {
    let starts_as_games = || {
        let mut start = [0; MAGIC.len()];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *MAGIC
    };
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_named =
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("games"));
    !is_hidden && !path.is_dir() && (is_named || path.is_file() && starts_as_games())
}
