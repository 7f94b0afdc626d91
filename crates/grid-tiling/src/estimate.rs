//! What a count would cost, without making it.
