//! Fitting the linear tables.

mod fit;
mod model;
mod prior;
mod samples;

pub(crate) use fit::TableLearner;
pub(crate) use prior::prior_weights;
