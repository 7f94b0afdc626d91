//! What the eliminations of a sparse matrix share.

/// The entries of a row that are not 0, in rising order of column. There is at least one.
pub(crate) type Row<T> = Vec<Entry<T>>;

/// An entry. One matrix serves many primes, so its `weight` is not yet a remainder.
#[derive(Clone, Copy)]
pub(crate) struct Entry<T> {
    pub(crate) column: usize,
    pub(crate) weight: T,
}

/// Whether it takes an odd number of swaps to sort a permutation.
pub(super) fn is_odd(mut permutation: Vec<usize>) -> bool {
    let mut is_odd = false;
    for place in 0..permutation.len() {
        while permutation[place] != place {
            let home = permutation[place];
            permutation.swap(place, home);
            is_odd = !is_odd;
        }
    }
    is_odd
}
