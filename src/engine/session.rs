//! The game that both boards share.
