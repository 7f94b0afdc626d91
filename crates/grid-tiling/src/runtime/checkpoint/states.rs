//! A file of states. It holds their words and nothing else, since the index describes it.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use xxhash_rust::xxh64::Xxh64;

use super::index::StatesFile;

const WORD: usize = size_of::<u64>();
/// The bytes that are written or read at a time, unless one state is longer.
const CHUNK: usize = 256 << 10;

/// Gives a writer all the states that this rank holds.
pub(crate) type WriteStates<'a> = &'a dyn Fn(&mut StatesWriter) -> io::Result<()>;

pub(crate) struct StatesWriter {
    file: File,
    buffer: Vec<u8>,
    hasher: Xxh64,
    states: u64,
}

impl StatesWriter {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { file: File::create(path)?, buffer: Vec::new(), hasher: Xxh64::new(0), states: 0 })
    }

    /// Adds a state. Both parts must be as long as the layer's form says.
    #[inline]
    pub(crate) fn put(&mut self, key: &[u64], count: &[u64]) -> io::Result<()> {
        for part in [key, count] {
            for word in part {
                self.buffer.extend_from_slice(&word.to_le_bytes());
            }
        }
        self.states += 1;
        if self.buffer.len() >= CHUNK {
            self.flush()?;
        }
        Ok(())
    }

    /// Returns once the file is on the disk.
    pub(super) fn finish(mut self) -> io::Result<StatesFile> {
        self.flush()?;
        self.file.sync_all()?;
        Ok(StatesFile { states: self.states, checksum: self.hasher.digest() })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.hasher.update(&self.buffer);
        self.file.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}

/// Reads whole states, many at a time.
pub(super) struct StatesReader {
    file: File,
    state_bytes: usize,
    bytes: Vec<u8>,
    words: Vec<u64>,
}

impl StatesReader {
    pub(super) fn open(path: &Path, state_words: usize) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { file, state_bytes: state_words * WORD, bytes: Vec::new(), words: Vec::new() })
    }

    /// The words of the next few states, or none at the end of the file.
    pub(super) fn next_words(&mut self) -> io::Result<&[u64]> {
        self.fill()?;
        self.words.clear();
        self.words.extend(self.bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)));
        Ok(&self.words)
    }

    fn fill(&mut self) -> io::Result<()> {
        self.bytes.clear();
        let wanted = CHUNK.next_multiple_of(self.state_bytes);
        (&self.file).take(wanted as u64).read_to_end(&mut self.bytes)?;
        Ok(())
    }
}

/// Whether the file at `path` is there, and is the one that the index describes.
pub(super) fn is_intact(path: &Path, expected: StatesFile, state_words: usize) -> io::Result<bool> {
    let mut reader = match StatesReader::open(path, state_words) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        reader => reader?,
    };
    let length = reader.file.metadata()?.len();
    if expected.states.checked_mul(reader.state_bytes as u64) != Some(length) {
        return Ok(false);
    }
    let mut hasher = Xxh64::new(0);
    loop {
        reader.fill()?;
        if reader.bytes.is_empty() {
            return Ok(hasher.digest() == expected.checksum);
        }
        hasher.update(&reader.bytes);
    }
}
