//! Training the network, as a correction to tables that stay as they are.

mod factorizer;
mod fit;
mod gradient;
mod input;
mod model;
#[cfg(test)]
mod tests;

pub(crate) use fit::NetworkLearner;
