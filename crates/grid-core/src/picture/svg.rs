//! Draws pictures as one SVG document, side by side in rows. A cell is one unit of length.

mod exploded;
mod joins;
mod lettering;
mod polygons;
mod sheet;
mod solid;

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;

use super::{in_memory, shown, Picture};
use crate::grid::{Cell, Size};
use crate::space::Layout;
use lettering::Line;
use polygons::Polygons;
use sheet::Sheet;
use solid::Solid;

const INK: &str = "#23272e";
const FAINT: &str = "#8a9099";
const CAPTION_SIZE: f64 = 0.45;

/// One SVG document that shows all `pictures`.
///
/// ```
/// use grid_core::picture::{svg, Picture};
///
/// let mut picture = Picture::new(grid_core::Size::new(2, 3));
/// picture.set_caption("a < b");
/// assert!(svg(&[picture]).contains(">a &lt; b</text>"));
/// ```
pub fn svg(pictures: &[Picture]) -> String {
    let mut page = Page::default();
    pictures.iter().for_each(|picture| page.add(picture));
    in_memory(|out| page.write(out, |index, out| draw_panel(&pictures[index], out)))
}

/// What the layout of a document must know of its pictures, which need not be kept.
#[derive(Debug, Default)]
pub(crate) struct Page {
    captions: Vec<String>,
    has_axes: bool,
    largest: Size,
}

impl Page {
    pub(crate) fn add(&mut self, picture: &Picture) {
        let size = extent(picture);
        let caption_width = CAPTION_SIZE * lettering::width(&picture.caption);
        self.largest.rows = self.largest.rows.max(size.rows);
        self.largest.columns = self.largest.columns.max(size.columns).max(caption_width as usize);
        self.has_axes |= picture.origin.is_some();
        self.captions.push(picture.caption.clone());
    }

    /// Writes the document. `panel` writes what [`draw_panel`] makes of the picture at an index.
    ///
    /// Each picture gets a panel of the same size, and the panels fill rows.
    pub(crate) fn write(
        &self,
        out: &mut dyn Write,
        mut panel: impl FnMut(usize, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        // Where a picture starts within its panel, past the caption and the numbers of the axes.
        let has_captions = self.captions.iter().any(|caption| !caption.is_empty());
        let left = usize::from(self.has_axes);
        let top = usize::from(self.has_axes) + usize::from(has_captions);
        let step = Size::new(top + self.largest.rows + 1, left + self.largest.columns + 1);

        // Make the page about twice as wide as it is tall.
        let count = self.captions.len().max(1);
        let across = (2 * count * step.rows).div_ceil(step.columns).isqrt().clamp(1, count);
        let height = count.div_ceil(across) * step.rows;
        let width = across * step.columns;
        let pixels_per_cell = if self.has_axes { 36 } else { (1200 / width).clamp(4, 28) };

        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="-.5 -.5 {width} {height}" font-family="sans-serif">"#,
            pixels_per_cell * width,
            pixels_per_cell * height
        )?;
        writeln!(
            out,
            r##"<rect x="-.5" y="-.5" width="{width}" height="{height}" fill="#fff"/>"##
        )?;
        for (index, caption) in self.captions.iter().enumerate() {
            let x = index % across * step.columns + left;
            let y = index / across * step.rows + top;
            writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
            panel(index, out)?;
            if !caption.is_empty() {
                let line =
                    Line { text: caption, size: CAPTION_SIZE, anchor: "start", is_turned: false };
                line.write((0.0, 0.55 - top as f64), out)?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}

/// The room that [`draw_panel`] takes.
fn extent(picture: &Picture) -> Size {
    let size = picture.patches.size();
    match picture.layout {
        Layout::Solid { .. } => Solid::new(picture).extent(),
        Layout::Wrapped(_) => Size::new(size.rows + 1, size.columns + 1),
        layout => Polygons::new(layout).map_or(size, |polygons| polygons.extent(size)),
    }
}

/// All of a picture but its caption, with its top left corner at the origin.
pub(crate) fn draw_panel(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let whole = Sheet::new(picture, 0..picture.patches.size().columns);
    match picture.layout {
        Layout::Solid { .. } => Solid::new(picture).write(out),
        Layout::Wrapped(wrap) => {
            writeln!(out, r#"<g transform="translate(.5 .5)">"#)?;
            joins::write(picture, wrap, out)?;
            whole.write(out)?;
            writeln!(out, "</g>")
        }
        _ => {
            whole.write(out)?;
            numbers(picture, out)
        }
    }
}

fn fill(path: impl Display, [red, green, blue]: [u8; 3], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r##"<path fill="#{red:02x}{green:02x}{blue:02x}" d="{path}"/>"##)
}

/// Draws `lines` as one path, unless there are none.
fn stroke(
    lines: impl Iterator<Item = String>,
    colour: &str,
    width: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut lines = lines.peekable();
    if lines.peek().is_none() {
        return Ok(());
    }
    writeln!(
        out,
        r#"<path fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" d="{}"/>"#,
        lines.format("")
    )
}

/// The numbers in the cells, and those of the rows and columns.
fn numbers(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let (Some(numbers), Some(origin)) = (&picture.numbers, picture.origin) else { return Ok(()) };
    let mut centred = |x: f64, y: f64, largest: f64, text: String| {
        let size = largest.min(1.3 / text.len() as f64);
        Line { text: &text, size, anchor: "middle", is_turned: false }
            .write((x + 0.5, y + 0.5), out)
    };
    for (Cell { row, column }, number) in numbers.iter() {
        let (x, y) = (column as f64, row as f64);
        if let Some(number) = number {
            centred(x, y, 0.36, shown(*number))?;
        }
        if row == 0 {
            centred(x, -0.85, 0.26, (origin.column + column + 1).to_string())?;
        }
        if column == 0 {
            centred(-1.0, y, 0.26, (origin.row + row + 1).to_string())?;
        }
    }
    Ok(())
}
