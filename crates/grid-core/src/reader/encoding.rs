//! Turns a stream into UTF-8.

use std::io::Read;

/// Transcodes UTF-16 that starts with a byte order mark, and passes all else through as it is.
pub(crate) fn decoded(source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}
