//! Input that is read twice: first to check all of it, and then to work on it.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::HeldOutput;
use crate::error::{unreadable, InputError};
use crate::reader::Reader;

/// The way back to the start of an input. A file is opened again, and a pipe is copied as it is read.
///
/// ```no_run
/// let (mut first, replay) = grid_core::cli::Replay::open("-".as_ref())?;
/// let word = first.word("a word")?;
/// assert_eq!(replay.again()?.word("a word")?, word);
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Debug)]
pub struct Replay(Source);

#[derive(Debug)]
enum Source {
    File(PathBuf),
    Pipe { name: String, copy: SharedCopy },
}

/// A failure to make the copy matters only if it is needed.
type SharedCopy = Rc<RefCell<io::Result<HeldOutput>>>;

impl Replay {
    /// Opens `path` as [`Reader::open`] does.
    pub fn open(path: &Path) -> Result<(Reader<'static>, Self), InputError> {
        let mut name = path.to_string_lossy().into_owned();
        let pipe: Box<dyn Read> = if name == "-" {
            name = "stdin".to_owned();
            Box::new(io::stdin())
        } else if path.is_file() {
            return Ok((Reader::open(path)?, Self(Source::File(path.to_owned()))));
        } else {
            Box::new(File::open(path).map_err(|it| InputError::new(&name, None, unreadable(it)))?)
        };
        let copy = Rc::new(RefCell::new(Ok(HeldOutput::default())));
        let reader = Reader::new(&name, Tee { pipe, copy: copy.clone() });
        Ok((reader, Self(Source::Pipe { name, copy })))
    }

    /// Reads the input from its start. Of a pipe, that is what the first reader has taken.
    pub fn again(self) -> Result<Reader<'static>, InputError> {
        match self.0 {
            Source::File(path) => Reader::open(&path),
            Source::Pipe { name, copy } => {
                let copy = copy.replace(Ok(HeldOutput::default())).and_then(HeldOutput::rewound);
                let copy = copy.map_err(|cause| InputError::new(&name, None, unreadable(cause)))?;
                Ok(Reader::new(&name, copy))
            }
        }
    }
}

struct Tee {
    pipe: Box<dyn Read>,
    copy: SharedCopy,
}

impl Read for Tee {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        let mut copy = self.copy.borrow_mut();
        if let Ok(Err(cause)) = copy.as_mut().map(|held| held.write_all(&buffer[..length])) {
            *copy = Err(cause);
        }
        Ok(length)
    }
}
