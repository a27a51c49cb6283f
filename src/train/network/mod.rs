//! Training the network, as a correction to tables that stay as they are.

mod fit;
mod gradient;
mod model;
mod samples;
mod sharing;
#[cfg(test)]
mod tests;

pub(crate) use fit::NetworkLearner;
