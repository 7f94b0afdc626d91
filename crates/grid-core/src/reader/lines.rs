//! Cuts a stream of bytes into lines, in a buffer that grows only as far as the longest one.

use std::io::{ErrorKind, Read};

use super::text::NOT_TEXT;
use crate::error::unreadable;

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
    at_end: bool,
    /// The last line ended in CR, so an LF may still follow.
    after_return: bool,
    lines_passed: u64,
    max_line: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            length: 0,
            at_end: false,
            after_return: false,
            lines_passed: 0,
            max_line: MAX_LINE,
        }
    }

    pub(super) fn limit_length(&mut self, bytes: usize) {
        self.max_line = bytes.clamp(FULL_BUFFER, MAX_LINE);
    }

    /// Reads until the next line is whole. False at the end of the input.
    pub(super) fn find(&mut self) -> Result<bool, String> {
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
        self.lines_passed += 1;
    }

    pub(super) fn lines_passed(&self) -> u64 {
        self.lines_passed
    }

    /// The unread bytes: at least `count` of them, unless the input ends first.
    fn look_ahead(&mut self, count: usize) -> Result<&[u8], String> {
        while self.end - self.start < count && self.read_more()? {}
        Ok(&self.buffer[self.start..self.end])
    }

    fn read_more(&mut self) -> Result<bool, String> {
        if self.end == self.buffer.len() && !self.at_end {
            self.make_room()?;
        }
        while !self.at_end {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.at_end = true,
                Ok(count) => {
                    self.end += count;
                    return Ok(true);
                }
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(unreadable(cause)),
            }
        }
        Ok(false)
    }

    fn make_room(&mut self) -> Result<(), String> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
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
        if self.end >= self.max_line {
            let limit = self.max_line >> 10;
            return Err(format!(
                "the line is longer than the {limit} KiB that the memory limit allows"
            ));
        }
        let doubled = (2 * size).min(self.max_line).max(FULL_BUFFER).max(size);
        let wanted = if size == 0 { FIRST_BUFFER } else { doubled };
        self.buffer.try_reserve_exact(wanted - size).map_err(|_| {
            format!("the line is too long for the memory at hand; the limit is {limit} MiB")
        })?;
        self.buffer.resize(wanted, 0);
        Ok(())
    }
}

/// The number of bytes before the first CR or LF.
fn line_length(bytes: &[u8]) -> usize {
    const BLOCK: usize = 64;
    let is_end = |&byte: &u8| byte == b'\n' || byte == b'\r';
    // Without an early exit inside a block, the compiler tests its bytes all at once.
    let has_no_end = |block: &&[u8]| {
        let nearest = block.iter().fold(u8::MAX, |least, byte| least.min(byte.wrapping_sub(b'\n')));
        nearest > b'\r' - b'\n'
    };
    let skipped = BLOCK * bytes.chunks_exact(BLOCK).take_while(has_no_end).count();
    match bytes[skipped..].iter().position(is_end) {
        Some(index) => skipped + index,
        None => bytes.len(),
    }
}
