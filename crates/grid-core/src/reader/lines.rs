//! Cuts a stream of bytes into lines, in a buffer that grows only as far as the longest one.

use std::io::{self, ErrorKind, Read};

use super::text::NOT_TEXT;
use super::utf16::Utf16;

const FIRST_BUFFER: usize = 4 << 10;
/// Large enough to make system calls rare, small enough to stay in the processor's cache.
const FULL_BUFFER: usize = 64 << 10;
/// Room for the widest grid with its longest values.
const MAX_LINE: usize = 256 << 20;

pub(super) struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread, and its first `length` bytes hold no line end.
    start: usize,
    end: usize,
    length: usize,
    exhausted: bool,
    after_return: bool,
    passed: u64,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            length: 0,
            exhausted: false,
            after_return: false,
            passed: 0,
        }
    }

    /// Reads until the next line is whole. False at the end of the input.
    pub(super) fn find(&mut self) -> Result<bool, String> {
        if self.buffer.is_empty() {
            self.choose_encoding()?;
        }
        if std::mem::take(&mut self.after_return) {
            // CR LF is one line end, and so is the CR CR LF of a file converted twice.
            self.start += match self.look_ahead(2)? {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => 0,
            };
        }
        loop {
            self.length += line_length(&self.buffer[self.start + self.length..self.end]);
            if self.start + self.length < self.end {
                return Ok(true);
            }
            if !self.read_more()? {
                return Ok(self.length > 0);
            }
        }
    }

    /// The line that `find` found, without its end.
    pub(super) fn current(&self) -> &[u8] {
        &self.buffer[self.start..][..self.length]
    }

    /// Moves past the line that `find` found.
    pub(super) fn advance(&mut self) {
        self.start += std::mem::take(&mut self.length);
        if self.start < self.end {
            self.after_return = self.buffer[self.start] == b'\r';
            self.start += 1;
        }
        self.passed += 1;
    }

    pub(super) fn passed(&self) -> u64 {
        self.passed
    }

    fn choose_encoding(&mut self) -> Result<(), String> {
        let unit: fn([u8; 2]) -> u16 = match self.look_ahead(4)? {
            [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
                return Err("this is a workbook or an archive, not text; save it as CSV".into());
            }
            [0xFF, 0xFE, ..] => u16::from_le_bytes,
            [0xFE, 0xFF, ..] => u16::from_be_bytes,
            [0xEF, 0xBB, 0xBF, ..] => {
                self.start = 3;
                return Ok(());
            }
            _ => return Ok(()),
        };
        let seen = io::Cursor::new(self.buffer[2..self.end].to_vec());
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        self.source = Box::new(Utf16::new(seen.chain(rest), unit));
        (self.end, self.exhausted) = (0, false);
        Ok(())
    }

    /// The unread bytes: at least `count` of them, unless the input ends first.
    fn look_ahead(&mut self, count: usize) -> Result<&[u8], String> {
        while self.end - self.start < count && self.read_more()? {}
        Ok(&self.buffer[self.start..self.end])
    }

    fn read_more(&mut self) -> Result<bool, String> {
        if self.end == self.buffer.len() && !self.exhausted {
            self.make_room()?;
        }
        while !self.exhausted {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => {
                    self.end += count;
                    return Ok(true);
                }
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(format!("cannot be read: {cause}")),
            }
        }
        Ok(false)
    }

    fn make_room(&mut self) -> Result<(), String> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let size = self.buffer.len();
        if size >= FULL_BUFFER && self.end <= size / 2 {
            return Ok(());
        }
        if self.buffer[..self.end].contains(&0) {
            return Err(NOT_TEXT.into());
        }
        let limit = MAX_LINE >> 20;
        if self.end >= MAX_LINE {
            return Err(format!("the line is longer than the limit of {limit} MiB"));
        }
        let wanted = if size == 0 { FIRST_BUFFER } else { (2 * size).clamp(FULL_BUFFER, MAX_LINE) };
        self.buffer.try_reserve_exact(wanted - size).map_err(|_| {
            format!("the line is too long for the memory at hand; the limit is {limit} MiB")
        })?;
        self.buffer.resize(wanted, 0);
        Ok(())
    }
}

/// The number of bytes before the first CR or LF.
fn line_length(bytes: &[u8]) -> usize {
    let is_end = |&byte: &u8| byte == b'\n' || byte == b'\r';
    // Without an early exit inside a block, the compiler tests its bytes all at once.
    let is_plain = |block: &&[u8]| block.iter().fold(0, |any, byte| any | is_end(byte) as u8) == 0;
    let plain = 64 * bytes.chunks_exact(64).take_while(is_plain).count();
    bytes[plain..].iter().position(is_end).map_or(bytes.len(), |index| plain + index)
}
