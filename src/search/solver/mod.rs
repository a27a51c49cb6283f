//! Proves wins by threats.
