//! Limits, letters and challenges on seeded random boards in every space, against plain geometry.

use boardcover::{Position, Tiler, Tiling};
use grid_core::picture::Ink;
use grid_core::space::{Geometry, RegionReader};
use grid_core::{Cell, Reader};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::SeedableRng;

use super::euclid::{class, Euclid};
use super::{random_region, random_tiles, Case, SPACES};
use crate::boards::take;

/// Runs `check` on random cases in each space. In each, it must say for `enough` that they tested it.
fn for_cases(first_seed: u64, enough: usize, check: impl Fn(&Case<'_>, Geometry) -> bool) {
    for (geometry, seed) in SPACES.into_iter().zip(first_seed..) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut telling = 0;
        for _ in 0..60 {
            let (region, tiles) =
                (&random_region(geometry, random), &random_tiles(geometry, random));
            println!("{geometry:?}, {}\n{region}", tiles.tiles().iter().join(","));
            let euclid = Euclid::new(region, tiles);
            let Some(tilings) = euclid.tilings() else { continue };
            let case = Case { region, tiles, symmetries: euclid.symmetries(), euclid, tilings };
            telling += usize::from(check(&case, geometry));
        }
        assert!(telling >= enough, "{geometry:?}: {telling}");
    }
}

#[test]
fn a_limit_caps_the_count() {
    for_cases(100, 5, |case, _| {
        let all = case.tilings.len() as u64;
        let classes = case.tilings.iter().map(|it| class(it, &case.symmetries)).unique().count();
        for (distinct, count) in [(false, all), (true, classes as u64)] {
            let tiler = Tiler::new(case.tiles).distinct(distinct);
            for limit in [2, count.max(2) - 1, count + 1, u64::MAX] {
                let found = tiler.count_up_to(case.region, limit.try_into().unwrap());
                assert_eq!(found, Ok(count.min(limit)), "{distinct}, {limit}");
            }
        }
        all > 2
    });
}

#[test]
fn a_challenge_has_one_completion_and_needs_every_piece() {
    for_cases(200, 5, |case, _| {
        let challenge = Tiler::new(case.tiles).challenge(case.region, 1).unwrap();
        assert_eq!(challenge.is_none(), case.tilings.is_empty());
        let Some(challenge) = challenge else { return false };
        let given = case.choice(&challenge.given);
        let completions = |lifted: Option<usize>| {
            let kept = given.iter().filter(|&&piece| Some(piece) != lifted).collect_vec();
            case.tilings
                .iter()
                .filter(|it| kept.iter().all(|piece| it.contains(piece)))
                .collect_vec()
        };
        assert_eq!(completions(None), [&case.choice(&challenge.solution)]);
        assert!(given.iter().all(|&piece| completions(Some(piece)).len() > 1));
        !given.is_empty()
    });
}

/// The tile of each piece, and its cells as steps from the first cell of all.
fn pieces(tiling: &Tiling) -> Vec<(usize, Vec<grid_core::Offset>)> {
    let origin = tiling.tiles().first().map_or(Cell::default(), |first| first.cells[0]);
    let steps = |cells: &[Cell]| cells.iter().map(|cell| cell.offset_from(origin)).collect();
    tiling.tiles().iter().map(|piece| (piece.tile, steps(&piece.cells))).collect()
}

#[test]
fn letters_read_back_as_the_same_position() {
    for_cases(300, 8, |case, geometry| {
        let tiler = Tiler::new(case.tiles);
        let Some(challenge) = tiler.challenge(case.region, 2).unwrap() else { return false };
        let reads_back = |tiling: &Tiling| {
            let Ok(letters) = tiling.letters(case.region) else {
                let names = case.tiles.tiles().iter().map(|tile| tile.name());
                assert!(geometry.wrap.is_some() || names.into_iter().contains("red"));
                return false;
            };
            println!("{letters}{}", tiling.labelled_picture(case.region).text(Ink::Plain));
            let mut reader = Reader::new("letters", letters.as_bytes());
            let drawn = RegionReader::lettered(geometry).next(&mut reader).unwrap().unwrap();
            assert_eq!(drawn.pieces.len(), tiling.tiles().len());
            let position = Position::lettered(drawn, case.tiles).unwrap();
            let completions = take(&tiler, &position, None, 2);
            assert_eq!(completions.iter().map(pieces).collect_vec(), [pieces(&challenge.solution)]);
            true
        };
        reads_back(&challenge.given) & reads_back(&challenge.solution)
    });
}
