//! `--rows`, for every command that reads or prints points.

use crate::record::Rows;

#[derive(clap::Args)]
pub(super) struct RowsArg {
    /// Which edge row 1 of a point such as h8 lies on; Renju's books count from the bottom
    #[arg(
        long,
        value_name = "EDGE",
        env = "QUINTA_ROWS",
        default_value = "top",
        ignore_case = true
    )]
    rows: Edge,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Edge {
    // The alias is for a variable that is set to nothing.
    #[value(alias = "")]
    Top,
    Bottom,
}

impl RowsArg {
    pub(super) fn get(&self) -> Rows {
        match self.rows {
            Edge::Top => Rows::Top,
            Edge::Bottom => Rows::Bottom,
        }
    }
}
