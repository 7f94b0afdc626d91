//! Boards with pieces on them, and pictures.
