//! Any text is refused in plain words, or is a tile list that survives being written out.
#![no_main]

use grid_core::tiles::TileSet;
use grid_core::Turns;

libfuzzer_sys::fuzz_target!(|list: &str| {
    for turns in [Turns::Free, Turns::Rotate, Turns::Fixed] {
        match TileSet::parse(list, turns) {
            Ok(tiles) => assert_eq!(TileSet::parse(&tiles.to_string(), turns), Ok(tiles)),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
