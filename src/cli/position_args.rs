//! The arguments that name a position, shared by every command that takes one.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;

use crate::game::{Colour, Game, Point, Rule, Size};
use crate::record::{self, Move, ReadOptions, Reading, Record, Setup};

/// The ids of the arguments that set up stones.
const SETUP: [&str; 3] = ["black", "white", "to_move"];

// Flatten this into a command's arguments, then call `game` or `load`.
#[derive(clap::Args)]
#[command(group(
    ArgGroup::new("position").args(["file", "moves", "black", "white"]).required(true).multiple(true)
))]
pub(super) struct PositionArgs {
    /// A record: PSQ, REC, SGF or a list of moves; - reads standard input
    #[arg(conflicts_with = "moves", conflicts_with_all = SETUP)]
    file: Option<PathBuf>,
    /// Stop after the first N moves of the record
    #[arg(long, value_name = "N", conflicts_with_all = SETUP)]
    ply: Option<usize>,
    /// Which game of a file that holds several, counted from 1
    #[arg(long, value_name = "N", conflicts_with = "moves", conflicts_with_all = SETUP)]
    game: Option<NonZeroUsize>,
    /// The board [default: the record's, or 15]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,
    /// freestyle, standard, renju, caro or caro-exact [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The moves, Black's first: "7,7 8,8" (counted from 0 at the top left) or h8i9
    #[arg(long, value_name = "POINTS", value_parser = parse_points, conflicts_with_all = SETUP)]
    moves: Option<Points>,
    /// Black's stones, in any order
    #[arg(long, value_name = "POINTS", value_parser = parse_points, requires = "to_move")]
    black: Option<Points>,
    /// White's stones, in any order
    #[arg(long, value_name = "POINTS", value_parser = parse_points, requires = "to_move")]
    white: Option<Points>,
    /// Whose turn it is, with --black and --white
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    to_move: Option<ColourArg>,
}

/// Under its own name, since clap reads `Vec` as an argument that repeats.
type Points = Vec<Point>;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ColourArg {
    Black,
    White,
}

fn parse_points(text: &str) -> Result<Points> {
    record::read_moves(text)
}

impl PositionArgs {
    /// The position, which may be a finished game.
    pub(super) fn game(&self) -> Result<Game> {
        Ok(self.load()?.1)
    }

    /// The record as far as `--ply`, and the game at its end.
    pub(super) fn load(&self) -> Result<(Reading, Game)> {
        let options = ReadOptions {
            format: None,
            game: self.game_number() - 1,
            size: self.size,
            rule: self.rule,
        };
        let mut reading = match (self.path(), &self.file) {
            (Some(path), _) => record::load_record(path, options)?,
            (None, Some(_)) => record::read_limited(std::io::stdin())
                .and_then(|bytes| record::read_record(&bytes, options))
                .context("standard input")?,
            (None, None) => Reading { record: self.typed_record(), games: 1, left_out: Vec::new() },
        };
        if let Some(ply) = self.ply {
            let length = reading.record.moves.len();
            ensure!(ply <= length, "--ply {ply} is past the end: the game stops at {length}");
            reading.record.truncate(ply);
        }
        let game = reading.record.game()?;
        Ok((reading, game))
    }

    /// The file that is read, if one is.
    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&file| file != "-")
    }

    /// Counted from 1.
    pub(super) fn game_number(&self) -> usize {
        self.game.map_or(1, NonZeroUsize::get)
    }

    fn typed_record(&self) -> Record {
        let points = |list: &Option<Points>| list.clone().unwrap_or_default();
        let to_move = match self.to_move {
            Some(ColourArg::White) => Colour::White,
            Some(ColourArg::Black) | None => Colour::Black,
        };
        Record {
            size: self.size.unwrap_or_default(),
            rule: Some(self.rule.unwrap_or_default()),
            setup: Setup { black: points(&self.black), white: points(&self.white), to_move },
            moves: points(&self.moves).into_iter().map(Move::from).collect(),
            ..Record::default()
        }
    }
}
