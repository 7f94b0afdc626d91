//! The file that `--svg` names.

use std::io::{self, Read, Write};
use std::path::Path;

use grid_cli::{Kind, OutputFile};

use super::HeldOutput;
use crate::error::{printable, quoted};
use crate::picture::{self, Page, Picture};
use crate::program::{self, Failure};

/// An SVG file that takes its pictures one at a time, and keeps none of them in memory.
///
/// Nothing is at its path until it is [`finish`](Self::finish)ed.
#[derive(Debug)]
pub struct SvgFile {
    file: OutputFile,
    page: Page,
    /// The drawings end to end, and where each ends.
    panels: HeldOutput,
    ends: Vec<u64>,
}

impl SvgFile {
    /// Refuses a `path` that means stdout, has no folder, or holds anything but an SVG.
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let file = OutputFile::new(path, Kind::svg()).map_err(Failure::new)?;
        if file.is_stdout() {
            return Err(Failure::new(
                "--svg takes the name of a file, since the text goes to stdout",
            ));
        }
        if path.parent().is_some_and(|folder| !Path::new(".").join(folder).exists()) {
            let name = printable(&path.to_string_lossy());
            return Err(Failure::new(format!("cannot write {name}: its folder does not exist")));
        }
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
            let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
            program::note(format_args!(
                "{name} will hold SVG, although its name does not end in `.svg`"
            ));
        }
        let panels = HeldOutput::default();
        Ok(Self { file, page: Page::default(), panels, ends: Vec::new() })
    }

    /// Whether it has the most pictures that belong in one file.
    pub fn is_full(&self) -> bool {
        self.ends.len() >= Picture::MAX_IN_SVG
    }

    /// Draws one more picture.
    pub fn add(&mut self, picture: &Picture) -> Result<(), Failure> {
        self.page.add(picture);
        picture::draw_panel(picture, &mut self.panels)?;
        self.ends.push(self.panels.length()?);
        Ok(())
    }

    /// Writes the file, whole or not at all.
    pub fn finish(self) -> Result<(), Failure> {
        let mut panels = self.panels.rewound()?;
        let mut start = 0;
        let mut copy_panel = |index: usize, out: &mut dyn Write| {
            let end = self.ends[index];
            io::copy(&mut (&mut panels).take(end - start), out)?;
            start = end;
            Ok(())
        };
        self.file.write_with(&mut |out| self.page.write(out, &mut copy_panel)).map_err(Failure::new)
    }
}
