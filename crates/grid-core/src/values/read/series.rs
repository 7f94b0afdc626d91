//! Numbers that may name columns or rows, and not be values.

use super::dialect::Dialect;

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
        let numbers = numbers_in(&self.fields, dialect).filter(|numbers| numbers.len() > 1)?;
        let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
        let step = even_step(&numbers);
        let neighbours = numbers.iter().zip(&self.neighbour);
        let distances: Vec<f64> = neighbours
            .filter_map(|(number, field)| Some((number - dialect.number(field)?).abs()))
            .collect();
        let within = |limit: f64| distances.iter().filter(|&&distance| distance <= limit).count();

        let counts =
            self.fields.iter().zip(0usize..).all(|(field, index)| field.parse() == Ok(index));
        if counts && numbers.len() >= self.least_index {
            return Some(Series::Index);
        }
        if are_whole && is_ordered(&numbers) && numbers.iter().all(|year| YEARS.contains(year)) {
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
        if are_whole && are_different && numbers.iter().all(|&number| number > least_code) {
            return Some(Series::Codes);
        }
        let step = step?.abs();
        let may_be_chance = numbers.len() <= SHORT && !(self.is_framed && step == 1.0);
        let is_followed = match may_be_chance {
            true => 2 * within(10.0) >= distances.len(),
            false => within(step.max(2.0)) == distances.len(),
        };
        (!is_followed && !has_even_steps(&self.neighbour, dialect)).then_some(Series::Steps)
    }

    /// Whether it only rises or only falls, as an axis does, and its neighbour has no even steps.
    pub(super) fn may_be_axis(&self, dialect: &Dialect) -> bool {
        let numbers = numbers_in(&self.fields, dialect).unwrap_or_default();
        numbers.len() > 2 && is_ordered(&numbers) && !has_even_steps(&self.neighbour, dialect)
    }
}

/// The numbers, if every field is one.
pub(super) fn numbers_in(fields: &[&str], dialect: &Dialect) -> Option<Vec<f64>> {
    fields.iter().map(|field| dialect.number(field)).collect()
}

pub(super) fn is_ordered(numbers: &[f64]) -> bool {
    numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b)
}

fn has_even_steps(fields: &[&str], dialect: &Dialect) -> bool {
    numbers_in(fields, dialect).as_deref().and_then(even_step).is_some()
}

/// The difference between each number and the next, if it is always the same and not 0.
fn even_step(numbers: &[f64]) -> Option<f64> {
    let mut steps = numbers.windows(2).map(|pair| pair[1] - pair[0]);
    let first = steps.next().filter(|&first| first != 0.0)?;
    steps.all(|step| (step / first - 1.0).abs() < 1e-6).then_some(first)
}
