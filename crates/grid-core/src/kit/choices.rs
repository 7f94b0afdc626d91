//! The random decisions behind one input, kept as a sequence of numbers.
//!
//! Every draw is a number from 0 up, where 0 is the simplest outcome. The runner shrinks a
//! failing input by lowering or deleting numbers and having the generator replay the result.
//! Whatever the sequence, each draw stays in the range that the generator asked for, so a shrunk
//! input is as valid as any other.
//!
//! Deleting a column of a grid means deleting scattered numbers and lowering another one, which
//! blind edits would not find. So lists and grids also record which numbers make up each element:
//!
//! ```text
//! rows columns  cells            the list counted by choice 0: {2,3,4} {5,6,7}
//!  1     2      7 0 4  1 9 3     the list counted by choice 1: {2,5} {3,6} {4,7}
//! ```

use std::ops::{Range, RangeInclusive};

/// The `--size` at which counts use their whole range.
pub(super) const FULL_SIZE: u32 = 100;

/// How every record starts.
pub(super) const RECORD_START: &str = r#"{"choices": "#;

/// The only source of randomness that a generator should use.
///
/// A seed gives the same draws on every machine and in every release, since `.gen` cases and
/// their stored answers depend on it. Every method panics if it is given nothing to choose from.
///
/// ```
/// use grid_core::kit::generator::Choices;
///
/// let mut choices = Choices::from_seed(7);
/// let grid = choices.grid(2..=5, 3..=3, |choices| choices.integer(1..=9));
/// assert!(grid.iter().all(|row| row.len() == 3));
/// ```
#[derive(Debug)]
pub struct Choices {
    source: Source,
    /// Left out unless asked for, so that a huge input takes no memory.
    record: Option<Record>,
    /// Whether every count is the top of its range.
    is_largest: bool,
}

#[derive(Debug)]
enum Source {
    Random { state: u64, size: u32 },
    Replay(std::vec::IntoIter<u64>),
}

#[derive(Debug, Default)]
struct Record {
    choices: Vec<u64>,
    lists: Vec<List>,
}

#[derive(Debug)]
struct List {
    /// Where the choice of the list's length stands.
    counter: usize,
    /// Where the choices of each element stand.
    elements: Vec<Vec<Range<usize>>>,
}

impl Choices {
    /// Draws at random, repeatably.
    pub fn from_seed(seed: u64) -> Self {
        Self::sized(seed, FULL_SIZE)
    }

    /// Any integer in `range`, each as likely. Shrinks towards the start of the range.
    pub fn integer(&mut self, range: RangeInclusive<i64>) -> i64 {
        assert!(!range.is_empty(), "cannot choose from the empty range {range:?}");
        let span = range.end().abs_diff(*range.start());
        range.start().wrapping_add_unsigned(self.draw(span, |bits, _| scale(bits, span)))
    }

    /// A length or a number of things: near the start of `range` early in a stress run, and
    /// anywhere in it by the end. With `--largest` it is the end of `range`. Shrinks towards the start.
    pub fn count(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "cannot choose from the empty range {range:?}");
        let span = (range.end() - range.start()) as u64;
        let is_largest = self.is_largest;
        let choice = self.draw(span, |bits, size| {
            if is_largest {
                return span;
            }
            // The reach doubles at even steps of the size, so each scale gets its share of cases.
            let halvings = span.max(1).ilog2() * (FULL_SIZE - size) / FULL_SIZE;
            scale(bits, (span >> halvings).max(2).min(span))
        });
        range.start() + choice as usize
    }

    /// One of `options`, each as likely. Shrinks towards the first.
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.integer(0..=options.len() as i64 - 1) as usize].clone()
    }

    /// One of `options`, as often as its weight says. Shrinks towards the first, and may pass
    /// through any option on the way, even one of weight 0.
    pub fn weighted<T: Clone>(&mut self, options: &[(u32, T)]) -> T {
        let weights = || options.iter().map(|(weight, _)| u64::from(*weight));
        let total: u64 = weights().sum();
        assert!(total > 0, "cannot choose from options with no weight");
        let choice = self.draw(options.len() as u64 - 1, |bits, _| {
            // Lay the weights end to end, and find the one that the ticket falls in.
            let mut ticket = scale(bits, total - 1);
            let mut index = 0;
            for weight in weights() {
                if ticket < weight {
                    break;
                }
                ticket -= weight;
                index += 1;
            }
            index
        });
        options[choice as usize].1.clone()
    }

    /// A list whose length is a [`count`](Self::count). Shrinks by losing any of its elements.
    pub fn list<T>(
        &mut self,
        length: RangeInclusive<usize>,
        mut element: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let counter = self.position();
        let length = self.count(length);
        let (list, spans) = self.repeat(length, &mut element);
        self.record_list(counter, spans.into_iter().map(|span| vec![span]));
        list
    }

    /// Rows of cells, whose sides are [`count`](Self::count)s. Shrinks by losing any of its rows
    /// or columns.
    pub fn grid<T>(
        &mut self,
        rows: RangeInclusive<usize>,
        columns: RangeInclusive<usize>,
        mut cell: impl FnMut(&mut Self) -> T,
    ) -> Vec<Vec<T>> {
        let counter = self.position();
        let rows = self.count(rows);
        let columns = self.count(columns);
        let (grid, spans): (Vec<_>, Vec<_>) =
            (0..rows).map(|_| self.repeat(columns, &mut cell)).unzip();
        let column = |column: usize| spans.iter().map(|row| row[column].clone()).collect();
        self.record_list(counter, spans.iter().cloned());
        self.record_list(counter + 1, (0..columns).map(column));
        grid
    }

    pub(super) fn sized(seed: u64, size: u32) -> Self {
        let source = Source::Random { state: seed, size: size.min(FULL_SIZE) };
        Self { source, record: None, is_largest: false }
    }

    /// Draws every count at the top of its range, and all else at random.
    pub(super) fn largest(seed: u64) -> Self {
        Self { is_largest: true, ..Self::from_seed(seed) }
    }

    /// Draws `choices` in order, each cut down to what the draw allows, and zeros after them.
    pub(super) fn replaying(choices: Vec<u64>) -> Self {
        Self { source: Source::Replay(choices.into_iter()), record: None, is_largest: false }
    }

    pub(super) fn start_recording(&mut self) {
        self.record = Some(Record::default());
    }

    /// The record, in the JSON that the runner reads.
    pub(super) fn record_as_json(&self) -> Option<String> {
        let Record { choices, lists } = self.record.as_ref()?;
        let lists = lists.iter().map(|List { counter, elements }| {
            let ends = |span: &Range<usize>| [span.start, span.end];
            let elements: Vec<Vec<_>> =
                elements.iter().map(|spans| spans.iter().map(ends).collect()).collect();
            format!(r#"{{"counter": {counter}, "elements": {elements:?}}}"#)
        });
        let lists = lists.collect::<Vec<_>>().join(", ");
        Some(format!(r#"{RECORD_START}{choices:?}, "lists": [{lists}]}}"#))
    }

    /// The next choice, at most `largest`. `fresh` makes one from random bits and the size.
    fn draw(&mut self, largest: u64, fresh: impl FnOnce(u64, u32) -> u64) -> u64 {
        let choice = match &mut self.source {
            Source::Random { state, size } => fresh(split_mix(state), *size),
            Source::Replay(choices) => choices.next().unwrap_or(0).min(largest),
        };
        if let Some(record) = &mut self.record {
            record.choices.push(choice);
        }
        choice
    }

    fn position(&self) -> usize {
        self.record.as_ref().map_or(0, |record| record.choices.len())
    }

    fn repeat<T>(
        &mut self,
        times: usize,
        element: &mut impl FnMut(&mut Self) -> T,
    ) -> (Vec<T>, Vec<Range<usize>>) {
        let mut elements = Vec::with_capacity(times);
        let mut spans = Vec::with_capacity(times);
        for _ in 0..times {
            let start = self.position();
            elements.push(element(self));
            spans.push(start..self.position());
        }
        (elements, spans)
    }

    fn record_list(&mut self, counter: usize, elements: impl Iterator<Item = Vec<Range<usize>>>) {
        if let Some(record) = &mut self.record {
            record.lists.push(List { counter, elements: elements.collect() });
        }
    }
}

/// Maps 64 random bits onto `0..=largest`, by reading them as a fraction of 2^64.
///
/// The bits `1100…0` are 3/4, so of the ten values in `0..=9` they pick 7.5, rounded down to 7.
fn scale(bits: u64, largest: u64) -> u64 {
    ((u128::from(bits) * (u128::from(largest) + 1)) >> 64) as u64
}

/// SplitMix64, by Steele, Lea and Flood.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let bits = (*state ^ (*state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_split_mix_64() {
        let mut state = 0;
        assert_eq!(split_mix(&mut state), 0xE220_A839_7B1D_CDAF);
        assert_eq!(split_mix(&mut state), 0x6E78_9E6A_A1B9_65F4);
    }

    #[test]
    fn a_replay_stays_in_range_and_ends_in_the_simplest_outcomes() {
        let mut choices = Choices::replaying(vec![u64::MAX, u64::MAX, 9]);
        assert_eq!(choices.integer(i64::MIN..=i64::MAX), i64::MAX);
        assert_eq!(choices.count(4..=500), 500);
        assert_eq!(choices.pick(&['a', 'b']), 'b');
        assert_eq!(choices.integer(-5..=5), -5);
        assert_eq!(choices.weighted(&[(1, 'a'), (9, 'b')]), 'a');
    }

    #[test]
    fn counts_grow_with_the_size() {
        let largest = |size| {
            let mut choices = Choices::sized(1, size);
            (0..5000).map(|_| choices.count(4..=500)).max()
        };
        assert_eq!([0, 50, 100].map(largest), [Some(6), Some(35), Some(500)]);
    }

    #[test]
    fn the_largest_input_has_every_size_at_its_top_and_values_at_random() {
        let mut choices = Choices::largest(1);
        let grid = choices.grid(4..=50, 4..=70, |choices| choices.integer(1..=9));
        assert_eq!((grid.len(), grid[0].len(), choices.count(0..=1000)), (50, 70, 1000));
        assert!((1..=9).all(|value| grid.concat().contains(&value)));
    }

    #[test]
    fn weights_set_the_odds() {
        let mut choices = Choices::from_seed(1);
        let mut seen = [0; 3];
        for _ in 0..4000 {
            seen[choices.weighted(&[(1, 0), (0, 1), (3, 2)])] += 1;
        }
        assert!((900..1100).contains(&seen[0]) && seen[1] == 0, "{seen:?}");
    }

    #[test]
    fn a_grid_records_its_rows_and_columns() {
        let mut choices = Choices::replaying(vec![0, 1, 7, 8]);
        choices.start_recording();
        assert_eq!(choices.grid(1..=9, 1..=9, |choices| choices.integer(0..=9)), [[7, 8]]);
        let rows = r#"{"counter": 0, "elements": [[[2, 3], [3, 4]]]}"#;
        let columns = r#"{"counter": 1, "elements": [[[2, 3]], [[3, 4]]]}"#;
        let expected = format!(r#"{{"choices": [0, 1, 7, 8], "lists": [{rows}, {columns}]}}"#);
        assert_eq!(choices.record_as_json(), Some(expected));
    }
}
