//! The rule for a file that an output flag names.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::kind::Kind;
use crate::whole::{draft_in, unwritable, write_with};

/// How much of a file is read to tell its kind.
const START: u64 = 1 << 20;
/// Names for what the shell has opened. They may lead to a regular file, which is not ours to replace.
const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

/// A file that the user named for a program's output, and that may be written.
///
/// That is a new or empty file, a device, a pipe, `-` for stdout, or a file of the same [`Kind`].
/// Make one before the work starts, so that a refusal wastes none.
///
/// ```
/// use grid_cli::{Kind, OutputFile};
///
/// # let folder = tempfile::tempdir()?;
/// # let (picture, grid) = (folder.path().join("best.svg"), folder.path().join("q1.csv"));
/// OutputFile::new(&picture, Kind::svg())?.write("<svg/>")?;
/// assert!(OutputFile::new(&picture, Kind::svg()).is_ok());
///
/// std::fs::write(&grid, "1,2\n3,4\n")?;
/// assert!(OutputFile::new(&grid, Kind::svg()).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
    kind: Kind,
}

/// Where the bytes go.
#[derive(PartialEq)]
enum Target {
    Stdout,
    /// A device or a pipe.
    Stream,
    /// A regular file or the place for one, past any links.
    File(PathBuf),
}

impl OutputFile {
    /// Refuses a `path` that holds anything but output of this `kind`, or that cannot be written.
    pub fn new(path: &Path, kind: Kind) -> io::Result<Self> {
        let output = Self { path: path.to_owned(), kind };
        if let Target::File(file) = output.target()? {
            let folder = file.ancestors().skip(1).find(|folder| folder.exists());
            draft_in(folder.unwrap_or(&file)).map_err(|cause| output.refusal(cause.kind()))?;
        }
        Ok(output)
    }

    /// The path as the user gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is `-`.
    pub fn is_stdout(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Whether it is a regular file or the place for one, and not a device or a pipe.
    pub fn is_file(&self) -> bool {
        !matches!(self.target(), Ok(Target::Stdout | Target::Stream))
    }

    /// Whether writing both would lose one, or mix them on stdout.
    pub fn collides_with(&self, other: &Self) -> bool {
        match (self.target(), other.target()) {
            (Ok(one), Ok(other)) => one == other && one != Target::Stream,
            _ => false,
        }
    }

    /// Writes a file whole or not at all, and makes its folder if need be.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> io::Result<()> {
        self.write_with(&mut |out| out.write_all(contents.as_ref()))
    }

    /// Like [`write`](Self::write), with the contents that `fill` writes.
    pub fn write_with(
        &self,
        fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut append = |path: &Path| {
            let written = File::options().append(true).open(path).and_then(|file| {
                let mut out = BufWriter::new(file);
                fill(&mut out)?;
                out.flush()
            });
            written.map_err(|cause| unwritable(&self.path, &cause))
        };
        // The rule is applied again, since the work may have taken hours.
        match self.target()? {
            Target::File(file) => write_with(&file, append),
            Target::Stream => append(&self.path),
            Target::Stdout => fill(&mut io::stdout().lock()).and_then(|()| io::stdout().flush()),
        }
    }

    fn target(&self) -> io::Result<Target> {
        if self.is_stdout() {
            return Ok(Target::Stdout);
        }
        if DESCRIPTORS.iter().any(|name| self.path.starts_with(name)) {
            return Ok(Target::Stream);
        }
        let file = without_links(&self.path).map_err(|cause| self.refusal(cause.kind()))?;
        // `new/../mine.py` does not exist as it is spelled, but names a file that does.
        match fs::metadata(&file) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            Err(cause) => return Err(self.refusal(cause.kind())),
            Ok(found) if found.is_dir() => return Err(self.refusal("it is a folder")),
            Ok(found) if !found.is_file() => return Ok(Target::Stream),
            Ok(found) if found.permissions().readonly() => {
                return Err(self.refusal("it is read-only"))
            }
            Ok(_) => self.check_kind(&file)?,
        }
        Ok(Target::File(file))
    }

    fn check_kind(&self, file: &Path) -> io::Result<()> {
        let mut start = Vec::new();
        let read = File::open(file).and_then(|file| file.take(START).read_to_end(&mut start));
        read.map_err(|cause| self.refusal(cause.kind()))?;
        let start = String::from_utf8_lossy(&start);
        if start.is_empty() || self.kind.matches(start.trim_start_matches('\u{feff}')) {
            return Ok(());
        }
        let kind = &self.kind;
        Err(self.refusal(format!("it exists and is not {kind}; choose another name, or delete it")))
    }

    fn refusal(&self, cause: impl ToString) -> io::Error {
        unwritable(&self.path, &io::Error::other(cause.to_string()))
    }
}

/// The absolute path of a file that need not exist, with every link followed.
fn without_links(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {}
        outcome => return outcome,
    }
    let path = std::path::absolute(path)?;
    let folder = without_links(path.parent().ok_or(ErrorKind::NotFound)?)?;
    let Some(name) = path.file_name() else {
        // The path ends in `..`.
        return Ok(folder.parent().unwrap_or(&folder).to_owned());
    };
    let file = folder.join(name);
    match fs::read_link(&file) {
        Ok(target) => without_links(&folder.join(target)),
        Err(_) => Ok(file),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(path: &Path) -> io::Result<OutputFile> {
        OutputFile::new(path, Kind::svg())
    }

    #[test]
    fn replaces_only_its_own_kind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("picture.svg");
        for (old, is_replaced) in
            [("", true), ("\u{feff}<svg>", true), ("1,2", false), ("\n", false)]
        {
            fs::write(&path, old).unwrap();
            let outcome = svg(&path).and_then(|output| output.write("<svg/>"));
            assert_eq!(outcome.is_ok(), is_replaced, "{old:?}");
            let expected = if is_replaced { "<svg/>" } else { old };
            assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        }
        assert!(svg(&folder.path().join("new/../picture.svg")).is_err());
        assert!(svg(&path.join("inside.svg")).is_err());
        assert!(svg(folder.path()).unwrap_err().to_string().ends_with("it is a folder"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn keeps_a_file_that_appeared_during_the_work() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes");
        let output = svg(&path).unwrap();
        assert!(output.collides_with(&svg(&folder.path().join("./notes")).unwrap()));
        fs::write(&path, "mine").unwrap();
        assert!(output.write("<svg/>").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"mine");
    }

    #[cfg(unix)]
    #[test]
    fn follows_links_and_writes_to_devices() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        let file = folder.path().join("new/file");
        std::os::unix::fs::symlink("new/file", &link).unwrap();
        svg(&link).unwrap().write("not a picture").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"not a picture");
        assert!(svg(&link).is_err());

        let null = svg(Path::new("/dev/null")).unwrap();
        null.write("<svg/>").unwrap();
        assert!(!null.collides_with(&null));
    }
}
