//! The flags of a count become one checked question here, before any work.
//!
//! A front end reads its input into [`Boards`] and [`Options`], and shows each [`Answer`]. It needs
//! no logic of its own.

use std::num::NonZeroU64;
use std::ops::{ControlFlow, RangeInclusive};

use grid_core::quoted;
use grid_core::tiles::TileSet;
use num_bigint::BigUint;

use super::boards::Boards;
use super::Tiler;
use crate::error::Error;
use crate::math::arithmetic::Modulus;
use crate::query::estimate::Estimate;
use crate::space::{Pattern, Position, Strip};
use crate::strategy::{self, reduced, Aim, Rules, Strategy};

/// What is asked about some boards. Each field is the flag of `boardcover count` with that name.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Gives remainders.
    pub modulo: Option<Modulus>,
    /// The values of `n` in a pattern.
    pub terms: Option<RangeInclusive<u64>>,
    /// Counts the tilings for each number of copies of the tiles that this item of a list stands for.
    pub by: Option<String>,
    /// Says what the count would take, and does not count.
    pub estimate: bool,
    /// Stops counting at this number.
    pub limit: Option<NonZeroU64>,
}

/// Boards and options that go together, ready to be answered.
///
/// ```
/// use std::ops::ControlFlow;
/// use grid_core::tiles::TileSet;
/// use grid_tiling::{Answer, Boards, Options, Question, Tiler};
///
/// let tiler = Tiler::from(TileSet::parse("dominoes", grid_core::Turns::Free)?);
/// let boards = Boards::parse("2x5..9", Default::default()).unwrap()?;
/// let question = Question::new(&tiler, boards, &Options::default())?;
/// let first = question.answer(ControlFlow::Break)?.break_value();
/// assert_eq!(first, Some(Answer::Term { n: 5, count: 8u8.into() }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Question<'t, 'a> {
    tiler: &'t Tiler<'a>,
    wanted: Wanted,
    modulus: Option<Modulus>,
}

enum Wanted {
    Count(Position),
    /// One board of a strip, which may be too long to be a board.
    Term(Pattern, u64),
    Terms(Pattern, RangeInclusive<u64>),
    Table(Position, Vec<usize>),
    Tables(Pattern, RangeInclusive<u64>, Vec<usize>),
    Estimate(Position),
    CountUpTo(Position, NonZeroU64),
    TermsUpTo(Pattern, RangeInclusive<u64>, NonZeroU64),
}

/// The answer to a [`Question`], or one line of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The number of tilings, or its remainder.
    Count(BigUint),
    /// A term of a sequence.
    Term {
        /// Which term it is.
        n: u64,
        /// Its count.
        count: BigUint,
    },
    /// A line of a table by copies. There is always one for 0.
    Copies {
        /// The number of copies.
        k: usize,
        /// The tilings that have so many.
        count: BigUint,
    },
    /// A line of the table of one term.
    TermCopies {
        /// Which term it is.
        n: u64,
        /// The number of copies.
        k: usize,
        /// The tilings that have so many.
        count: BigUint,
    },
    /// What the count would take.
    Estimate(Estimate),
}

impl<'t, 'a> Question<'t, 'a> {
    /// Refuses `options` that do not go with each other or with the `boards`.
    pub fn new(tiler: &'t Tiler<'a>, boards: Boards, options: &Options) -> Result<Self, Error> {
        let Options { modulo: modulus, terms, by, estimate, limit } = options.clone();
        let rules = Rules { modulus, ..tiler.rules() };
        let refuse = |setting, message| Err(Error::refused(setting, message));
        let wanted = match (boards, terms, by) {
            (_, _, Some(_)) if estimate => {
                return refuse("by", "--by does not go with an estimate")
            }
            (Boards::Pattern(_) | Boards::Sequence(..), ..) if estimate => {
                let message = "`--estimate` takes a board, not a sequence; the largest board of a \
                               sequence takes about as long as all of it";
                return refuse("estimate", message);
            }
            (Boards::Pattern(pattern), Some(terms), by)
            | (Boards::Sequence(pattern, terms), None, by) => match by {
                Some(item) => {
                    Wanted::Tables(pattern, terms, tiles_named("by", &item, tiler.tiles())?)
                }
                None => Wanted::Terms(pattern, terms),
            },
            (Boards::Pattern(_), None, _) => {
                return refuse(
                    "terms",
                    "a board with n in it needs a range for n, such as --terms 0..12",
                )
            }
            (_, Some(_), _) => {
                return refuse("terms", "--terms needs a board with n in it, such as 4xn or nxn")
            }
            (boards, None, Some(item)) => Wanted::Table(
                boards.into_position("--by", tiler.tiles())?,
                tiles_named("by", &item, tiler.tiles())?,
            ),
            (boards, None, None) if estimate => match as_term(&boards, rules) {
                Some((strip, n)) if takes_recurrence(strip, n, rules) => {
                    let message =
                        "`--estimate` does not cover a board this long with --modulo: it is \
                                   counted by its recurrence, in about the time that \
                                   `boardcover recurrence` takes";
                    return refuse("estimate", message);
                }
                _ => Wanted::Estimate(boards.into_position("--estimate", tiler.tiles())?),
            },
            (boards, None, None) => match as_term(&boards, rules) {
                Some((strip, n)) => Wanted::Term(strip.by_single_lines(), n),
                None => Wanted::Count(boards.into_position("count", tiler.tiles())?),
            },
        };
        let wanted = match (wanted, limit) {
            (wanted, None) => wanted,
            (Wanted::Count(position), Some(limit)) if modulus.is_none() => {
                Wanted::CountUpTo(position, limit)
            }
            (Wanted::Terms(pattern, terms), Some(limit)) if modulus.is_none() => {
                Wanted::TermsUpTo(pattern.for_tiles(tiler.tiles())?, terms, limit)
            }
            _ => return refuse("limit", "--limit does not go with --modulo, --by or --estimate"),
        };
        Ok(Self { tiler, wanted, modulus })
    }

    /// Shows `visit` each line of the answer as soon as it is known, until it breaks.
    pub fn answer<B: Send>(
        &self,
        mut visit: impl FnMut(Answer) -> ControlFlow<B> + Send,
    ) -> Result<ControlFlow<B>, Error> {
        let Self { tiler, modulus, .. } = *self;
        match &self.wanted {
            Wanted::Count(position) => {
                Ok(visit(Answer::Count(tiler.count_from(position.into(), modulus)?)))
            }
            &Wanted::Term(pattern, n) => {
                tiler.terms(pattern, n..=n, modulus, |_, count| visit(Answer::Count(count)))
            }
            Wanted::Terms(pattern, terms) => {
                tiler.terms(*pattern, terms.clone(), modulus, |n, count| {
                    visit(Answer::Term { n, count })
                })
            }
            Wanted::Table(position, counted) => {
                let mut lines = lines(tiler.table(position.into(), counted, modulus)?, modulus);
                Ok(lines.try_for_each(|(k, count)| visit(Answer::Copies { k, count })))
            }
            Wanted::Tables(pattern, terms, counted) => {
                tiler.terms_by(*pattern, terms.clone(), counted, |n, table| {
                    lines(table, modulus)
                        .try_for_each(|(k, count)| visit(Answer::TermCopies { n, k, count }))
                })
            }
            Wanted::CountUpTo(position, limit) => {
                Ok(visit(Answer::Count(tiler.count_up_to(position, *limit)?.into())))
            }
            Wanted::TermsUpTo(pattern, terms, limit) => {
                tiler.terms_up_to(*pattern, terms.clone(), *limit, |n, count| {
                    visit(Answer::Term { n, count: count.into() })
                })
            }
            Wanted::Estimate(position) => {
                Ok(visit(Answer::Estimate(tiler.estimate(position, modulus)?)))
            }
        }
    }
}

/// Each number of copies and its count. There is always a line for 0.
fn lines(
    mut table: Vec<BigUint>,
    modulus: Option<Modulus>,
) -> impl Iterator<Item = (usize, BigUint)> {
    table.resize(table.len().max(1), BigUint::ZERO);
    table.into_iter().map(move |count| reduced(count, modulus)).enumerate()
}

/// With a modulus, a rectangle or a box is a term of the strip along its longest side.
fn as_term(boards: &Boards, rules: Rules<'_>) -> Option<(Strip, u64)> {
    let (&Boards::Sized(board), Some(_)) = (boards, rules.modulus) else { return None };
    board.for_tiles(rules.tiles).ok()?.along_longest_side(0)
}

fn takes_recurrence(strip: Strip, n: u64, rules: Rules<'_>) -> bool {
    let aim = Aim::Terms { strip, terms: n..=n, may_recur: true };
    matches!(strategy::choose(aim, rules), Ok(Strategy::Recurrence))
}

/// The tiles that `item` stands for, as the value of a `setting`. There must be one.
pub(super) fn tiles_named(
    setting: &'static str,
    item: &str,
    tiles: &TileSet,
) -> Result<Vec<usize>, Error> {
    let cause = match tiles.find(item) {
        Ok(found) if !found.is_empty() => return Ok(found),
        Ok(_) => format!("{} is not among the tiles", quoted(item)),
        Err(cause) => cause.to_string(),
    };
    Err(Error::refused(setting, format!("--{setting}: {cause}")))
}
