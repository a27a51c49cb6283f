//! `quinta play`: the terminal board.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;

use super::rows_arg::RowsArg;
use crate::engine::Level;
use crate::game::{Colour, Contest, OpeningRule, Rule, Size};
use crate::record::ReadOptions;
use crate::study::{Opponent, Players, Session};
use crate::terminal::{self, Sitting};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The board [default: the loaded game's, or 15]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,
    /// freestyle, standard, renju, caro or caro-exact [default: the loaded game's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// swap, swap2, pro, long-pro, rif, yamaguchi, soosyrv8 or taraguchi10; the last four imply renju
    #[arg(long, value_name = "RULE", conflicts_with = "load")]
    opening_rule: Option<OpeningRule>,
    /// easy, medium, hard, points, max, or 1 to 12
    #[arg(long, default_value_t = Players::default().level)]
    level: Level,
    /// Two people play at this screen
    #[arg(long)]
    friend: bool,
    /// Take White, and let the computer begin
    #[arg(long)]
    white: bool,
    /// Go on with a saved game, or study it: any record that `show` reads
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Which game of a file that holds several, counted from 1
    #[arg(long, value_name = "N", requires = "load")]
    game: Option<NonZeroUsize>,
    #[command(flatten)]
    rows: RowsArg,
    /// Print the board and read typed moves, as when input or output is piped
    #[arg(long)]
    plain: bool,
    /// Fix the computer's random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let players = Players {
        opponent: if args.friend { Opponent::Friend } else { Opponent::Computer },
        person: if args.white { Colour::White } else { Colour::Black },
        level: args.level,
    };
    let rule = args.rule.or(args.opening_rule.and_then(OpeningRule::usual_rule));
    let contest =
        Contest::new(args.size.unwrap_or_default(), rule.unwrap_or_default(), args.opening_rule)?;
    let session = Session::new(contest, players, args.seed.unwrap_or_else(rand::random));
    let mut sitting = Sitting::new(session, args.rows.get());
    let game = args.game.map_or(0, |number| number.get() - 1);
    let options = ReadOptions { size: args.size, rule: args.rule, game, ..ReadOptions::default() };
    let greeting = args.load.map(|path| sitting.load(&path, options)).transpose()?;
    if args.plain || !terminal::has_screen() {
        terminal::play_plain(sitting, greeting)
    } else {
        terminal::play_on_screen(sitting, greeting)
    }
}
