//! Training the network, as a correction to tables that stay as they are.

mod factorizer;
mod fit;
mod gradient;
mod input;
mod line_layer;
mod model;
mod part;
mod places;
mod signals;
#[cfg(test)]
mod tests;

pub(crate) use fit::NetworkLearner;
