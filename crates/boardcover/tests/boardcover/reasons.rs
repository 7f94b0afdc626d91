//! Boards with no tiling, and boards on which one is hard to find.
