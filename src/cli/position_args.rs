//! The arguments that name a position.
