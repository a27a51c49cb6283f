//! Fitting the linear tables.

mod fit;
mod input;
mod model;
mod prior;

pub(crate) use fit::TableLearner;
pub(crate) use prior::prior_weights;
