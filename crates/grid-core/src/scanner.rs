//! Reads a judge's input, word by word.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use crate::grid::{Grid, Size};

/// A source of words in UTF-8, which any white space separates. A byte order mark is skipped.
///
/// Every method takes time in proportion to the text that it passes, and an error names the line.
/// The scanner holds about 128 KiB of the input at a time. It never waits for more than the word or
/// the line that it needs, so it can also [converse](crate::contest::converse).
///
/// ```
/// use grid_core::{Scanner, Size};
///
/// let mut input = Scanner::new("in.txt", "2 0.5\n7 -8\n#.\n.#\nten".as_bytes());
/// let side: usize = input.read()?;
/// assert_eq!(input.read::<f64>()?, 0.5);
/// assert_eq!(input.vec::<i32>(side)?, [7, -8]);
/// assert_eq!(input.char_grid(Size::new(side, side))?.values(), ['#', '.', '.', '#']);
///
/// let error = input.read::<u32>().unwrap_err();
/// assert_eq!(error.to_string(), r#"in.txt:5: expected u32, found "ten""#);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Scanner<'a> {
    name: &'a str,
    source: BufReader<Box<dyn Read + 'a>>,
    /// Whole words, which are read up to `cursor`.
    text: String,
    cursor: usize,
    /// The number of the cursor's line.
    line: u64,
}

impl<'a> Scanner<'a> {
    /// Reads from `source`, which messages call `name`.
    pub fn new(name: &'a str, source: impl Read + 'a) -> Self {
        Self {
            name,
            source: BufReader::with_capacity(1 << 16, Box::new(source)),
            text: String::new(),
            cursor: 0,
            line: 1,
        }
    }

    /// The next word, as a number or any other type that parses.
    #[inline]
    pub fn read<T: FromStr>(&mut self) -> io::Result<T> {
        let word = self.word()?;
        if let Ok(value) = word.parse() {
            return Ok(value);
        }
        let length = word.len();
        Err(self.unexpected(std::any::type_name::<T>(), length))
    }

    /// The next word, as a number within `range`.
    ///
    /// ```
    /// let mut input = grid_core::Scanner::new("in.txt", "10 11".as_bytes());
    /// assert_eq!(input.within(1..=10)?, 10);
    /// let error = input.within(1..=10).unwrap_err();
    /// assert_eq!(error.to_string(), "in.txt:1: expected 1 to 10, found 11");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn within<T>(&mut self, range: std::ops::RangeInclusive<T>) -> io::Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let value = self.read()?;
        if range.contains(&value) {
            return Ok(value);
        }
        Err(self.error(format!("expected {} to {}, found {value}", range.start(), range.end())))
    }

    /// The next `length` words, each parsed.
    pub fn vec<T: FromStr>(&mut self, length: usize) -> io::Result<Vec<T>> {
        let mut values = Vec::new();
        for _ in 0..length {
            values.push(self.read()?);
        }
        Ok(values)
    }

    /// A grid with a word for each cell.
    ///
    /// ```
    /// use grid_core::{Cell, Grid, Scanner, Size};
    ///
    /// let mut input = Scanner::new("in.txt", "1 2\n30 40\n".as_bytes());
    /// let grid: Grid<u32> = input.grid(Size::new(2, 2))?;
    /// assert_eq!(grid[Cell::new(1, 0)], 30);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn grid<T: FromStr>(&mut self, size: Size) -> io::Result<Grid<T>> {
        Ok(Grid::from_vec(size, self.vec(size.area())?).expect("a value for each cell"))
    }

    /// A grid with a word for each row, and a character for each cell.
    pub fn char_grid(&mut self, size: Size) -> io::Result<Grid<char>> {
        let mut cells = Vec::new();
        while cells.len() < size.area() {
            let row = self.word()?;
            if row.chars().count() != size.columns {
                let length = row.len();
                return Err(self.unexpected(&format!("a row of length {}", size.columns), length));
            }
            cells.extend(row.chars());
        }
        Ok(Grid::from_vec(size, cells).expect("a value for each cell"))
    }

    /// The next word.
    #[inline]
    pub fn word(&mut self) -> io::Result<&str> {
        if !self.has_word()? {
            return Err(self.error("the input ends too soon"));
        }
        let rest = &self.text[self.cursor..];
        let length = rest.bytes().position(|byte| byte.is_ascii_whitespace());
        let word = &rest[..length.unwrap_or(rest.len())];
        self.cursor += word.len();
        Ok(word)
    }

    /// The rest of this line after its last word read or, if that is blank, the whole next line.
    ///
    /// ```
    /// let mut input = grid_core::Scanner::new("in.txt", "2\r\n # #\r\n\r\nsay it all".as_bytes());
    /// assert_eq!(input.word()?, "2");
    /// assert_eq!(input.line()?, " # #");
    /// assert_eq!(input.line()?, "");
    /// assert_eq!(input.word()?, "say");
    /// assert_eq!(input.line()?, "it all");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn line(&mut self) -> io::Result<String> {
        if self.cursor == self.text.len() && self.text.ends_with('\n') {
            self.refill()?;
        }
        self.complete_line()?;
        if self.cursor == self.text.len() {
            return Err(self.error("the input ends too soon"));
        }
        let (before, rest) = self.text.split_at(self.cursor);
        let line = rest.lines().next().unwrap_or_default();
        let end = rest.find('\n');
        self.cursor += end.map_or(rest.len(), |end| end + 1);
        self.line += u64::from(end.is_some());
        if before.is_empty() || before.ends_with('\n') {
            return Ok(line.to_owned());
        }
        match line.trim_start() {
            "" => self.line(),
            words => Ok(words.to_owned()),
        }
    }

    /// Skips white space, and says whether a word follows.
    ///
    /// ```
    /// let mut input = grid_core::Scanner::new("in.txt", "1 2\n3\n\n".as_bytes());
    /// let mut sum = 0;
    /// while input.has_word()? {
    ///     sum += input.read::<u32>()?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline]
    pub fn has_word(&mut self) -> io::Result<bool> {
        loop {
            match self.text.as_bytes().get(self.cursor).copied() {
                Some(b'\n') => self.line += 1,
                Some(byte) if byte.is_ascii_whitespace() => {}
                Some(_) => return Ok(true),
                None if self.refill()? => continue,
                None => return Ok(false),
            }
            self.cursor += 1;
        }
    }

    /// An error at the line last read.
    pub fn error(&self, message: impl Display) -> io::Error {
        let line = self.line - u64::from(self.text[..self.cursor].ends_with('\n'));
        io::Error::other(format!("{}:{line}: {message}", self.name))
    }

    fn unexpected(&self, what: &str, length: usize) -> io::Error {
        let word = format!("{:.40}", &self.text[self.cursor - length..self.cursor]);
        self.error(format!("expected {what}, found {word:?}"))
    }

    /// Takes the whole words that have arrived. False at the end of the input.
    fn refill(&mut self) -> io::Result<bool> {
        let mut block = Vec::new();
        loop {
            let arrived = self.source.fill_buf()?;
            let last_space = arrived.iter().rposition(u8::is_ascii_whitespace);
            let length = last_space.map_or(arrived.len(), |at| at + 1);
            block.extend(&arrived[..length]);
            self.source.consume(length);
            if last_space.is_some() || length == 0 {
                break;
            }
        }
        if block.is_empty() {
            return Ok(false);
        }
        if self.text.is_empty() && block.starts_with("\u{feff}".as_bytes()) {
            block.drain(..3);
        }
        self.text =
            String::from_utf8(block).map_err(|_| self.error("what follows is not UTF-8"))?;
        self.cursor = 0;
        Ok(true)
    }

    /// Makes `text` reach the end of the cursor's line.
    fn complete_line(&mut self) -> io::Result<()> {
        if !self.text[self.cursor..].contains('\n') {
            self.source.read_line(&mut self.text)?;
        }
        Ok(())
    }
}
