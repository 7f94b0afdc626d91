//! Draws pictures as one SVG document, side by side in rows. A cell is one unit of length.

mod lettering;

use std::collections::BTreeSet;
use std::io::{self, Write};

use itertools::Itertools;

use super::{in_memory, shown, Patch, Picture};
use crate::grid::{Cell, Size};
use crate::values::Number;
use lettering::Line;

const INK: &str = "#23272e";
const FAINT: &str = "#8a9099";
const BLOCKED: [u8; 3] = [0x55, 0x5B, 0x66];
/// A heat map runs from the first colour to the second.
const HEAT: [[u8; 3]; 2] = [[0xFF, 0xF8, 0xE6], [0xF2, 0x6B, 0x3A]];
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
        let size = picture.patches.size();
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

/// All of a picture but its caption, with its top left corner at the origin.
pub(crate) fn draw_panel(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    fills(picture, out)?;
    empty_cells(picture, out)?;
    outlines(picture, out)?;
    for label in picture.labels.values() {
        lettering::write_label(label, out)?;
    }
    numbers(picture, out)
}

/// One path per colour, so that no seams show between the cells of a tile.
fn fills(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let all = picture.numbers.iter().flat_map(|numbers| numbers.values().iter().flatten().copied());
    let (low, high) = all.map(Number::to_f64).minmax().into_option().unwrap_or_default();
    let heat = |number: Number| {
        let share = (number.to_f64() - low) / (high - low).max(f64::MIN_POSITIVE);
        std::array::from_fn(|at| {
            (f64::from(HEAT[0][at]) * (1.0 - share) + f64::from(HEAT[1][at]) * share) as u8
        })
    };
    let colour = |cell: Cell| match (picture.number(cell), picture.patches[cell]) {
        (Some(number), _) => Some(heat(number)),
        (None, Patch::Blocked) => Some(BLOCKED),
        (None, patch) => picture.colour(patch),
    };
    // Going through the cells again for each colour takes no memory.
    let cells = picture.patches.size().cells();
    let colours: BTreeSet<[u8; 3]> = cells.clone().filter_map(colour).unique().collect();
    for wanted @ [red, green, blue] in colours {
        write!(out, r##"<path fill="#{red:02x}{green:02x}{blue:02x}" d=""##)?;
        for cell in cells.clone().filter(|&cell| colour(cell) == Some(wanted)) {
            write!(out, "M{} {}h1v1h-1z", cell.column, cell.row)?;
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

/// A thin line round each cell that has no tile, and a dot in it unless it is painted.
fn empty_cells(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let is_bare = |cell: &Cell| matches!(picture.patches[*cell], Patch::Empty | Patch::Painted(_));
    let squares = picture.patches.size().cells().filter(is_bare);
    let squares = squares.map(|cell| format!("M{} {}h1v1h-1z", cell.column, cell.row));
    stroke(squares, FAINT, 0.025, out)?;
    // A line of almost no length is drawn as its two round ends.
    let dots = picture.patches.cells_with(Patch::Empty);
    stroke(dots.map(|cell| format!("M{}.5 {}.5h.001", cell.column, cell.row)), INK, 0.16, out)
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

fn outlines(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let size = picture.patches.size();
    let (colour, width) = if picture.numbers.is_some() { ("#1238a8", 0.12) } else { (INK, 0.09) };
    let lines_from = |cell: Cell| {
        let corner = picture.corner(cell);
        let lines = [corner.right().then_some("h1"), corner.down().then_some("v1")];
        lines.into_iter().flatten().map(move |line| format!("M{} {}{line}", cell.column, cell.row))
    };
    let corners = Size::new(size.rows + 1, size.columns + 1).cells();
    stroke(corners.flat_map(lines_from), colour, width, out)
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
