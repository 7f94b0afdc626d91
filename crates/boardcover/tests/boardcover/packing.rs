//! Best packings.
