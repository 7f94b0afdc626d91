//! Reads UTF-16 as UTF-8.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

pub(super) struct Utf16<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
    /// Half a unit or half a surrogate pair, waiting for the rest.
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Utf16<R> {
    /// `unit` gives the byte order.
    pub(super) fn new(source: R, unit: fn([u8; 2]) -> u16) -> Self {
        Self { source, unit, undecoded: Vec::new(), decoded: VecDeque::new() }
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() {
            let mut block = [0; 4096];
            let count = self.source.read(&mut block)?;
            if count == 0 {
                // `copy` on Windows appends its Ctrl-Z as a single byte.
                if matches!(self.undecoded[..], [] | [0x1A]) {
                    return Ok(0);
                }
                return Err(io::Error::new(ErrorKind::InvalidData, "the UTF-16 text is cut short"));
            }
            self.undecoded.extend(&block[..count]);
            let pairs = self.undecoded.chunks_exact(2);
            let mut units: Vec<u16> = pairs.map(|pair| (self.unit)([pair[0], pair[1]])).collect();
            if matches!(units.last(), Some(0xD800..=0xDBFF)) {
                units.pop();
            }
            self.undecoded.drain(..2 * units.len());
            self.decoded.extend(String::from_utf16_lossy(&units).as_bytes());
        }
        self.decoded.read(buffer)
    }
}
