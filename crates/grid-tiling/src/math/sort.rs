//! Sorting for code that is not hot.
//!
//! The standard sorts are compiled again for each closure, into about 10 kB. Here they are compiled
//! once, for indices, and take about twice as long to run.

use std::cmp::Ordering;

/// Sorts `items` by their keys. Those with equal keys keep their order.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |one, other| key(one).cmp(&key(other)));
}

/// Sorts `items` as `compare` says. Those that are equal keep their order.
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = order(items.len(), &|one, other| compare(&items[one], &items[other]));
    permute(sources, &mut |one, other| items.swap(one, other));
}

#[inline(never)]
fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<u32> {
    let mut indices: Vec<u32> = (0..length.try_into().expect("an index fits")).collect();
    indices.sort_by(|&one, &other| compare(one as usize, other as usize));
    indices
}

/// Brings item `sources[i]` to place `i`, by going round each cycle.
#[inline(never)]
fn permute(mut sources: Vec<u32>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place as u32) as usize;
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[test]
fn every_short_list_is_sorted_as_the_standard_library_sorts_it() {
    use itertools::Itertools;

    for list in (0..6).permutations(6) {
        let (mut ours, mut standard) = (list.clone(), list);
        by_key(&mut ours, |number| number / 2);
        standard.sort_by_key(|number| number / 2);
        assert_eq!(ours, standard);
    }
}
