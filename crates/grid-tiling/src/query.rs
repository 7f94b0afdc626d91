//! A module for each question. Each asks [`strategy`](crate::strategy) for a method, and runs it.
//!
//! A new question is a module here, and a method of [`Tiler`](crate::Tiler) that calls it.

mod burnside;
pub(crate) mod challenge;
pub(crate) mod count;
pub(crate) mod estimate;
pub(crate) mod fault_free;
pub(crate) mod limit;
pub(crate) mod listing;
pub(crate) mod obstacle;
pub(crate) mod pack;
pub(crate) mod recurrence;
pub(crate) mod table;
pub(crate) mod terms;

use crate::error::Error;
use crate::space::Start;

/// Lists the tilings from a start under the caller's settings, in a run of its own.
type List<'f, 'a> = &'f dyn Fn(Start<'_>) -> Result<listing::Tilings<'a>, Error>;
