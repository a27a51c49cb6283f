//! Games and openings as text.
