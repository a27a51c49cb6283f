//! How good a position is, and which moves look best. Both are sums of weights, chosen by what a
//! stone would make on each empty cell.

mod features;
mod prior;
mod score;
mod tally;
mod weights;

pub(crate) use features::Stance;
pub(crate) use score::Score;
pub(crate) use tally::Tally;
pub(crate) use weights::Weights;
