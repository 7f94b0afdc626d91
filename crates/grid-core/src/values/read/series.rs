//! Whole numbers that may name columns or rows, and not be values.

use super::dialect::Dialect;
use crate::reader::is_digits;

const YEARS: std::ops::RangeInclusive<f64> = 1900.0..=2100.0;
/// So few numbers may go up in even steps by chance, as `1,2,3` does.
const SHORT: usize = 5;

/// How a row or a column stands out from the rest of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Series {
    /// 0, 1, 2 and so on, as pandas numbers rows and columns.
    Index,
    Years,
    /// Even steps, as in 1, 2, 3 or 400, 450, 500.
    Steps,
    /// Different numbers that are far larger than all the others.
    Codes,
}

/// The first row or column of a table, and what it is held against.
pub(super) struct Edge<'t> {
    pub(super) fields: Vec<&'t str>,
    /// The next row or column.
    pub(super) neighbour: Vec<&'t str>,
    /// The largest magnitude in the rest of the table.
    pub(super) largest_other: Option<f64>,
    /// The least length at which 0, 1, 2 is an index whatever stands beside it.
    pub(super) least_index: usize,
    /// The table has names or labels, so that a series is less likely to be chance.
    pub(super) is_framed: bool,
}

impl Edge<'_> {
    /// The series that the edge is, unless its neighbour shows that the values are like that too.
    pub(super) fn series(&self, dialect: &Dialect) -> Option<Series> {
        let numbers = whole_numbers(&self.fields).filter(|numbers| numbers.len() > 1)?;
        let step = even_step(&numbers);
        let neighbours = numbers.iter().zip(&self.neighbour);
        let distances: Vec<f64> = neighbours
            .filter_map(|(number, field)| Some((number - dialect.number(field)?).abs()))
            .collect();
        let within = |limit: f64| distances.iter().filter(|&&distance| distance <= limit).count();

        if numbers[0] == 0.0 && step == Some(1.0) && numbers.len() >= self.least_index {
            return Some(Series::Index);
        }
        let is_ordered = numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b);
        if is_ordered && numbers.iter().all(|number| YEARS.contains(number)) {
            // Heights may be in this range too, but then they change smoothly.
            let reach = step.filter(|_| numbers.len() > 2).map_or(50.0, |step| 2.0 * step.abs());
            let is_beside_its_like = 2 * within(reach) > distances.len();
            return (!is_beside_its_like && !self.neighbour.is_empty()).then_some(Series::Years);
        }
        if numbers.len() < 3 {
            return None;
        }
        let least_code = (2.0 * self.largest_other?).max(99.0);
        let are_different = (1..numbers.len()).all(|at| !numbers[..at].contains(&numbers[at]));
        if are_different && numbers.iter().all(|&number| number > least_code) {
            return Some(Series::Codes);
        }
        let step = step?.abs();
        let may_be_chance = numbers.len() <= SHORT && !(self.is_framed && step == 1.0);
        let is_followed = match may_be_chance {
            true => 2 * within(10.0) >= distances.len(),
            false => within(step.max(2.0)) == distances.len(),
        };
        let neighbour_steps = whole_numbers(&self.neighbour).as_deref().and_then(even_step);
        (!is_followed && neighbour_steps.is_none()).then_some(Series::Steps)
    }
}

/// The numbers, if every field is written as an integer.
pub(super) fn whole_numbers(fields: &[&str]) -> Option<Vec<f64>> {
    let whole = |field: &&str| {
        let is_whole = is_digits(field.strip_prefix('-').unwrap_or(field));
        field.parse().ok().filter(|_| is_whole)
    };
    fields.iter().map(whole).collect()
}

/// The difference between each number and the next, if it is always the same and not 0.
fn even_step(numbers: &[f64]) -> Option<f64> {
    let mut steps = numbers.windows(2).map(|pair| pair[1] - pair[0]);
    steps.next().filter(|&first| first != 0.0 && steps.all(|step| step == first))
}
