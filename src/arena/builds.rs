//! Tells when a player's program has been rebuilt, so that two builds' games are not mixed unseen.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Result, ensure};

use super::config::TournamentSetup;
use super::result::GameResult;

/// An argument that names such a file is part of the build, as is the one after `--weights`. Any
/// other may be a log or a cache, which changes.
const CODE: [&str; 5] = ["exe", "jar", "py", "js", "sh"];

/// The CRC-32 of a player's files. `None` for a level whose play never changes, and for files that
/// cannot be read.
pub(super) type Build = Option<u32>;

pub(super) struct Builds<'a> {
    setup: &'a TournamentSetup,
    may_mix: bool,
    known: Mutex<Vec<Known>>,
}

#[derive(Clone, Default)]
struct Known {
    build: Build,
    /// The files' lengths and times when they were read.
    stamps: Option<Vec<(u64, SystemTime)>>,
}

impl<'a> Builds<'a> {
    /// Fails if a program is not the one that played `games`.
    pub(super) fn new(
        setup: &'a TournamentSetup,
        games: &[GameResult],
        may_mix: bool,
    ) -> Result<Self> {
        let mut known = vec![Known::default(); setup.programs.len()];
        for (player, build) in
            games.iter().flat_map(|game| game.players.into_iter().zip(game.builds))
        {
            known[player].build = build.or(known[player].build);
        }
        let builds = Self { setup, may_mix, known: known.into() };
        (0..setup.programs.len()).try_for_each(|player| builds.check(player).map(drop))?;
        Ok(builds)
    }

    /// The build that would start now. Fails if it is another than before.
    pub(super) fn check(&self, player: usize) -> Result<Build> {
        let files = self.files(player);
        let stamp =
            |file: &PathBuf| file.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok();
        let stamps: Option<Vec<_>> = files.iter().map(stamp).collect();
        let known = &mut self.known.lock().unwrap_or_else(PoisonError::into_inner)[player];
        if stamps.is_none() || stamps != known.stamps {
            let build = checksum(&files).ok().filter(|_| !files.is_empty());
            ensure!(
                self.may_mix || build.zip(known.build).is_none_or(|(new, old)| new == old),
                "{} has been rebuilt since its earlier games: start afresh, or go on with --mix-builds",
                self.setup.tournament.players[player].name
            );
            *known = Known { build: build.or(known.build), stamps };
        }
        Ok(known.build)
    }

    fn files(&self, player: usize) -> Vec<PathBuf> {
        let (program, level) =
            (&self.setup.programs[player], &self.setup.tournament.players[player].level);
        let own = level.as_ref().is_none_or(|level| level == "max").then(|| program.path.clone());
        let is_code = |arg: &&String| {
            let extension = Path::new(arg).extension().unwrap_or_default();
            CODE.iter().any(|it| extension.eq_ignore_ascii_case(it))
        };
        let weights = program.args.iter().skip_while(|arg| *arg != "--weights").nth(1);
        let named =
            program.args.iter().filter(is_code).chain(weights).map(|arg| program.dir.join(arg));
        own.into_iter().chain(named.filter(|file| file.is_file())).collect()
    }
}

fn checksum(files: &[PathBuf]) -> std::io::Result<u32> {
    let (mut sum, mut chunk) = (crc32fast::Hasher::new(), vec![0; 1 << 16]);
    for path in files {
        let mut file = File::open(path)?;
        while let length @ 1.. = file.read(&mut chunk)? {
            sum.update(&chunk[..length]);
        }
    }
    Ok(sum.finalize())
}
