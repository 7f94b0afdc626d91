//! What the runner and a launcher say to each other: frames of a kind, a length and a payload.

use std::ffi::OsString;
use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use crate::process::{Ending, Limits, Usage};

/// Paths are `OsString`s, which unlike `PathBuf`s serialise whatever their encoding.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) executable: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) variables: Vec<(OsString, OsString)>,
    pub(super) folder: Option<OsString>,
    pub(super) stdin: Stdin,
    pub(super) stdout_file: Option<OsString>,
    pub(super) limits: Limits,
    pub(super) output_limit: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Stdin {
    Empty,
    /// This many bytes follow the request.
    Following(u64),
    File(OsString),
    Pipe(OsString),
    /// The program is in a conversation. Its stdin and its stdout have been sent over the socket.
    Conversation,
}

/// How the program ended, or why it did not start.
pub(super) type Reply = Result<(Ending, Usage), String>;

#[derive(Clone, Copy)]
pub(super) enum Frame {
    Request,
    Stdout,
    Stderr,
    Reply,
    /// To the runner, at each sample of a conversing program: a byte that says whether it is busy.
    Sample,
    /// To the launcher: stop the program, and report this ending.
    Stop,
}

impl Frame {
    pub(super) fn write(self, to: &mut impl Write, payload: &[u8]) -> io::Result<()> {
        let length = u32::try_from(payload.len()).map_err(io::Error::other)?;
        to.write_all(&[&[self as u8][..], &length.to_le_bytes(), payload].concat())
    }

    pub(super) fn read(from: &mut impl Read, payload: &mut Vec<u8>) -> io::Result<Self> {
        let mut header = [0; 5];
        from.read_exact(&mut header)?;
        let [kind, length @ ..] = header;
        payload.resize(u32::from_le_bytes(length) as usize, 0);
        from.read_exact(payload)?;
        let kinds =
            [Self::Request, Self::Stdout, Self::Stderr, Self::Reply, Self::Sample, Self::Stop];
        kinds.get(usize::from(kind)).copied().ok_or(io::ErrorKind::InvalidData.into())
    }
}
