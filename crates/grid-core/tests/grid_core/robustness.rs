//! The quick, seeded twin of the fuzz targets: no input panics, and what is read can be written.

use grid_core::tiles::TileSet;
use grid_core::Turns;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::read::check_any_input;

/// Pieces of real input in any order, so that most cases get past the first line.
fn inputs() -> impl Strategy<Value = Vec<u8>> {
    let text =
        "([0-3] ?){0,3}\n?([0-3]|[.#x]{1,3}|[,\t]|Total|# |[ \n]|[ \n]|\\[a?(:1)?\\]|[-+,;\"\t\re…\u{a0}\u{feff}\u{1a}]){0,16}"
            .prop_map(String::into_bytes);
    (text, prop::option::weighted(0.2, any::<(prop::sample::Index, u8)>())).prop_map(
        |(mut bytes, stray)| {
            if let Some((index, byte)) = stray {
                bytes.insert(index.index(bytes.len() + 1), byte);
            }
            bytes
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn readers_give_data_or_one_line_of_text(bytes in inputs()) {
        check_any_input(&bytes);
    }

    #[test]
    fn a_tile_list_that_parses_is_written_as_one_that_parses_alike(list in "((L3|t4|dominoes|[0-3]x[0-3]|[#./]{1,6}|.)(:[0-9]{0,2}-?[0-9]?)?,?){1,3}") {
        match TileSet::parse(&list, Turns::Rotate) {
            Ok(tiles) => prop_assert_eq!(TileSet::parse(&tiles.to_string(), Turns::Rotate), Ok(tiles)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
