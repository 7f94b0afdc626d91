//! A board on which some pieces lie already.
