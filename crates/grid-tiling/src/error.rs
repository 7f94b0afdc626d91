//! Why a run stops short.

use std::path::PathBuf;
use std::{fmt, io};

use grid_core::space::Wrap;
use grid_core::{printable, ByteSize};

use crate::progress::Progress;

/// Why a run stopped before it had an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The question cannot be put with this setting.
    #[non_exhaustive]
    Refused {
        /// The setting, by the name of its flag: `engine` for `--engine`. It may also be `board`.
        setting: &'static str,
        /// Why, in words.
        message: String,
    },
    /// More memory is needed than the limit allows or the system gives.
    #[non_exhaustive]
    OutOfMemory {
        /// The limit in force, in bytes.
        limit: u64,
        /// The bytes that going on would take. If they are within the limit, the system refused them.
        needed: u64,
        /// How far the run got.
        progress: Progress,
    },
    /// A state would not fit the widest key, so no memory could hold them all.
    #[non_exhaustive]
    TooWide {
        /// The cells on the narrowest frontier that was found, and the bits for supplies.
        bits: usize,
        /// The most that the engine holds.
        limit: usize,
    },
    /// The board has more than [`MAX_CELLS`](grid_core::board::MAX_CELLS).
    TooLarge,
    /// The caller set the flag that it gave to [`Tiler::cancel_on`](crate::Tiler::cancel_on).
    #[non_exhaustive]
    Cancelled {
        /// How far the run got.
        progress: Progress,
    },
    /// No packing has as many tiles as were asked for, or none was found in time.
    #[non_exhaustive]
    NoRoom {
        /// The number that was asked for.
        copies: u64,
        /// No packing has more than this. It is `None` if the time ran out.
        most: Option<u64>,
    },
    /// A recurrence was asked for, or is needed for a board this long, and none can be given.
    NoRecurrence(NoRecurrence),
    /// Reading or writing failed. This holds the parts of an [`io::Error`], since that type can be
    /// neither cloned nor compared.
    #[non_exhaustive]
    Io {
        /// The kind of failure.
        kind: io::ErrorKind,
        /// What failed, in words.
        message: String,
    },
    /// A checkpoint cannot be used. It is left as it was.
    #[non_exhaustive]
    Checkpoint {
        /// The folder, or the file in it that is at fault.
        path: PathBuf,
        /// What is wrong with it.
        fault: CheckpointFault,
    },
    /// Another rank of the job has failed, and has the error that says why.
    #[non_exhaustive]
    OtherRank {
        /// Its number.
        rank: usize,
    },
}

impl Error {
    pub(crate) fn refused(setting: &'static str, message: impl Into<String>) -> Self {
        Self::Refused { setting, message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfMemory { limit, needed, progress: Progress { done, total, states, .. } } => {
                write!(f, "out of memory after {done} of {total} cells, with {states} states: ")?;
                if needed > limit {
                    write!(f, "going on takes more than the memory limit of {}", ByteSize(limit))
                } else {
                    write!(f, "the system refused to give {}", ByteSize(needed))
                }
            }
            Self::TooWide { bits, limit } => {
                write!(
                    f,
                    "a state of this board takes {bits} bits, past the engine's limit of {limit}"
                )
            }
            Self::TooLarge => write!(f, "the board is past the limit of 16 million cells"),
            Self::Cancelled { progress: Progress { done, total, .. } } => {
                write!(f, "cancelled after {done} of {total} cells")
            }
            Self::NoRoom { most: Some(0), .. } => write!(f, "no tile fits the grid"),
            Self::NoRoom { copies, most: Some(most) } => {
                write!(
                    f,
                    "{copies} tiles do not fit: the grid and the supplies allow at most {most}"
                )
            }
            Self::NoRoom { copies, most: None } => {
                write!(f, "no room for so many tiles ({copies}) was found within the time limit")
            }
            Self::NoRecurrence(ref reason) => reason.fmt(f),
            Self::Refused { ref message, .. } | Self::Io { ref message, .. } => {
                f.write_str(message)
            }
            Self::Checkpoint { ref path, fault } => {
                write!(f, "{}: {fault}", printable(&path.to_string_lossy()))
            }
            Self::OtherRank { rank } => write!(f, "rank {rank} has failed"),
        }
    }
}

impl std::error::Error for Error {}

/// Why no recurrence can be given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoRecurrence {
    /// The pattern grows in more than one direction.
    BothSidesGrow,
    /// The strip has more states than this limit.
    TooManyStates(usize),
    /// The proof would need a recurrence of an order above this limit.
    OrderTooHigh(usize),
    /// The growing side is `n` times more than this limit.
    FactorTooLarge(u64),
    /// The growing side is longer than this limit in term 0.
    OffsetTooLarge(u64),
    /// The rows grow, and this join turns them upside down.
    RowsAreTwisted(Wrap),
}

impl fmt::Display for NoRecurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BothSidesGrow => write!(
                f,
                "a recurrence needs one fixed side: where both grow, the counts usually grow \
                 faster than any linear recurrence allows"
            ),
            Self::TooManyStates(limit) => {
                write!(f, "the strip is too wide for a recurrence: the limit is {limit} states")
            }
            Self::FactorTooLarge(limit) => {
                write!(f, "the side grows too fast for a recurrence: the limit is {limit}n")
            }
            Self::OffsetTooLarge(limit) => {
                write!(f, "the side starts too long for a recurrence: the limit is n+{limit}")
            }
            Self::RowsAreTwisted(wrap) => write!(
                f,
                "with --wrap {wrap}, a recurrence needs a fixed number of rows, as in 4xn: the \
                 twist joins the first row to the last"
            ),
            Self::OrderTooHigh(limit) => {
                write!(f, "the strip has no short recurrence: the limit is an order of {limit}")
            }
        }
    }
}

/// Why a checkpoint cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckpointFault {
    /// A file is missing, or is not what was written.
    Damaged,
    /// It has this version of the format, which a later release must have written.
    UnknownVersion(u64),
    /// It is of another board, or of other terms of a sequence.
    OtherBoard,
    /// It is of other tiles, supplies or turns.
    OtherTiles,
    /// It has another modulus, or differs in whether symmetric tilings count as one.
    OtherRules,
    /// It holds the work of an engine that the run may not use.
    OtherEngine,
    /// Another run is using it.
    InUse,
}

impl fmt::Display for CheckpointFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the checkpoint ")?;
        match self {
            Self::Damaged => {
                write!(f, "is damaged: this file is missing, or is not what was written")
            }
            Self::UnknownVersion(version) => {
                write!(f, "has version {version} of the format, which needs a later release")
            }
            Self::OtherBoard => write!(f, "is of another board"),
            Self::OtherTiles => write!(f, "is of other tiles, supplies or turns"),
            Self::OtherRules => write!(f, "is of another modulus, or another rule on symmetry"),
            Self::OtherEngine => write!(f, "holds the work of another engine"),
            Self::InUse => write!(f, "is in use by another run"),
        }
    }
}
