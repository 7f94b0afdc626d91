//! The choice of an engine, and estimates.
