//! The arguments that name a position, shared by every command that takes one.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ArgGroup;

use super::record_files::Source;
use super::rows_arg::RowsArg;
use crate::game::{Colour, Game, Rule, Size};
use crate::record::{self, NodeId, ReadOptions, Reading, Record, Rows, Setup, TypedMoves};

/// The ids of the arguments that set up stones.
const SETUP: [&str; 3] = ["black", "white", "to_move"];

// Flatten this into a command's arguments, then call `game` or `load`.
#[derive(clap::Args)]
#[command(group(
    ArgGroup::new("position").args(["file", "moves", "black", "white"]).required(true).multiple(true)
))]
pub(super) struct PositionArgs {
    /// A record: SGF, RenLib, PSQ, RIF, a list of moves and others; - reads standard input
    #[arg(conflicts_with = "moves", conflicts_with_all = SETUP)]
    file: Option<PathBuf>,
    /// Stop after the first N moves of the record
    #[arg(long, value_name = "N", conflicts_with_all = SETUP)]
    ply: Option<usize>,
    /// The position that these moves lead to, in any of the record's variations
    #[arg(long, value_name = "POINTS", conflicts_with = "moves", conflicts_with_all = SETUP)]
    at: Option<TypedMoves>,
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
    #[arg(long, value_name = "POINTS", conflicts_with_all = SETUP)]
    moves: Option<TypedMoves>,
    /// Black's stones, in any order
    #[arg(long, value_name = "POINTS", requires = "to_move")]
    black: Option<TypedMoves>,
    /// White's stones, in any order
    #[arg(long, value_name = "POINTS", requires = "to_move")]
    white: Option<TypedMoves>,
    /// Whose turn it is, with --black and --white
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    to_move: Option<ColourArg>,
    #[command(flatten)]
    rows: RowsArg,
}

/// A position, and the record that it is from.
pub(super) struct Loaded {
    /// The whole of the chosen game.
    pub(super) reading: Reading,
    /// The position, in that record.
    pub(super) node: NodeId,
    /// Just the moves that lead there.
    pub(super) line: Record,
    /// At their end. It may be over.
    pub(super) game: Game,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ColourArg {
    Black,
    White,
}

impl PositionArgs {
    /// The position, which may be a finished game.
    pub(super) fn game(&self) -> Result<Game> {
        Ok(self.load()?.game)
    }

    /// Takes this rule and board for a typed position, unless others are given.
    pub(super) fn assume(&mut self, rule: Rule, size: Size) {
        if self.file.is_none() {
            (self.rule, self.size) = (self.rule.or(Some(rule)), self.size.or(Some(size)));
        }
    }

    /// Prints the reader's warnings.
    pub(super) fn load(&self) -> Result<Loaded> {
        let reading = match self.source()? {
            Some(source) => {
                let reading = record::read_record(&source.bytes, self.read_options());
                let reading = reading.with_context(|| source.name.clone())?;
                source.warn(&reading.warnings);
                reading
            }
            None => Reading { record: self.typed_record()?, games: 1, warnings: Vec::new() },
        };
        if reading.games > 1 && self.game.is_none() {
            let games = reading.games;
            say!(
                "note: this is game 1 of {games}; --game N chooses another, and `show --list` lists them"
            );
        }
        let node = self.node(&reading.record)?;
        let line = reading.record.line_to(node);
        Ok(Loaded { game: line.game()?, reading, node, line })
    }

    /// The part of a record that is saved: the line as far as `--ply`, else all that goes through
    /// `--at`. Either way the position lies on its main line.
    pub(super) fn chosen_part(&self, loaded: Loaded) -> Record {
        match (self.ply, &self.at) {
            (Some(_), _) => loaded.line,
            (None, Some(_)) => loaded.reading.record.branch_at(loaded.node),
            (None, None) => loaded.reading.record,
        }
    }

    pub(super) fn source(&self) -> Result<Option<Source>> {
        self.file.as_deref().map(Source::read).transpose()
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        let (game, rows) = (self.game.map_or(0, |number| number.get() - 1), self.rows());
        let options = ReadOptions { format: None, game, size: self.size, rule: self.rule, rows };
        self.path().map_or(options, |path| options.for_path(path))
    }

    pub(super) fn rows(&self) -> Rows {
        self.rows.get()
    }

    /// The file that is read, if one is.
    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&file| file != "-")
    }

    /// With both, `--ply` counts along the line through `--at`.
    fn node(&self, record: &Record) -> Result<NodeId> {
        let (tree, notation) = (&record.tree, self.rows().on(record.size));
        let moves = self.at.clone().unwrap_or_default().moves(notation)?;
        let through = tree.find(&moves).map_err(|found| {
            let known = tree.find(&moves[..found]).into_iter().flat_map(|node| tree.children(node));
            let known = match notation.line(known.take(300).map(|node| tree.move_at(node))) {
                none if none.is_empty() => "its line ends there".to_owned(),
                known => format!("it has {known}"),
            };
            anyhow!(
                "the record has no {} as move {}: {known}",
                notation.move_name(moves[found]),
                found + 1
            )
        })?;
        let line: Vec<_> = [NodeId::ROOT]
            .into_iter()
            .chain(tree.path_to(through))
            .chain(tree.line_from(through))
            .collect();
        let length = line.len() - 1;
        let ply = self.ply.unwrap_or(if self.at.is_some() { moves.len() } else { length });
        ensure!(ply <= length, "--ply {ply} is past the end: the game stops at {length}");
        Ok(line[ply])
    }

    fn typed_record(&self) -> Result<Record> {
        let notation = self.rows().on(self.size.unwrap_or_default());
        let points = |list: &Option<TypedMoves>| list.clone().unwrap_or_default().points(notation);
        let to_move = match self.to_move {
            Some(ColourArg::White) => Colour::White,
            Some(ColourArg::Black) | None => Colour::Black,
        };
        Ok(Record {
            size: notation.size,
            rule: Some(self.rule.unwrap_or_default()),
            setup: Setup { black: points(&self.black)?, white: points(&self.white)?, to_move },
            tree: self.moves.clone().unwrap_or_default().moves(notation)?.into_iter().collect(),
            ..Record::default()
        })
    }
}
