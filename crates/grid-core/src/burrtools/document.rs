//! Picks the shapes and one problem out of the XML. Solutions, groups and comments are passed over.
//!
//! ```text
//! <puzzle version="2">
//!   <gridType type="0"/>
//!   <shapes> <voxel x="2" y="1" z="1" name="Box" type="0">#1+</voxel> … </shapes>
//!   <problems>
//!     <problem maxHoles="1">
//!       <shapes> <shape id="1" count="2"/> <shape id="2" min="0" max="1"/> </shapes>
//!       <result id="0"/>
//!       <bitmap> <pair piece="0" result="0"/> </bitmap>
//! ```

use std::fmt::Display;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::XmlVersion;

use crate::error::quoted;
use crate::tiles::Supply;

/// BurrTools nests one element for each piece that it takes out of a solution.
const MAX_DEPTH: usize = 1000;

/// What BurrTools saves for a problem whose result has not been chosen.
const NO_RESULT: usize = u32::MAX as usize;

/// The grids, by their numbers from 1. Number 0 is that of cubes.
const OTHER_GRIDS: [&str; 4] =
    ["triangular prisms", "spheres", "rhombic tetrahedra", "tetrahedra and octahedra"];

/// What is wrong, and the offset in the text at which it is.
pub(super) struct Fault {
    pub(super) at: usize,
    pub(super) message: String,
}

impl Fault {
    pub(super) fn new(at: usize, message: impl Display) -> Self {
        Self { at, message: message.to_string() }
    }
}

#[derive(Default)]
pub(super) struct Document {
    pub(super) shapes: Vec<Shape>,
    /// How many problems there are.
    pub(super) problems: usize,
    /// The one that is wanted.
    pub(super) problem: Problem,
}

pub(super) struct Shape {
    pub(super) at: usize,
    pub(super) name: String,
    pub(super) size: [usize; 3],
    /// A mark for each voxel, and perhaps the number of its colour.
    pub(super) voxels: String,
}

#[derive(Default)]
pub(super) struct Problem {
    pub(super) at: usize,
    pub(super) most_holes: Option<u64>,
    /// The index of each piece's shape, and its copies.
    pub(super) parts: Vec<(usize, Supply)>,
    pub(super) result: Option<usize>,
    /// A piece's colour and one that it may lie on, both from 0.
    pub(super) pairs: Vec<(u8, u8)>,
}

impl Document {
    /// Reads `text`, and keeps the problem with the `wanted` number, from 1.
    pub(super) fn parse(text: &str, wanted: usize) -> Result<Self, Fault> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut document = Self::default();
        let mut path = Vec::new();
        loop {
            let at = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|cause| {
                Fault::new(reader.error_position() as usize, format_args!("broken XML: {cause}"))
            })?;
            match event {
                Event::Start(_) if path.len() == MAX_DEPTH => {
                    let message = format!("elements are nested past the limit of {MAX_DEPTH} deep");
                    return Err(Fault::new(at, message));
                }
                Event::Start(start) => {
                    path.push(Tag::of(&start));
                    let outcome = document.open(&path, &Element(&start), at, wanted);
                    outcome.map_err(|message| Fault::new(at, message))?;
                }
                Event::End(_) if path.len() == 1 => return Ok(document),
                Event::End(_) => drop(path.pop()),
                Event::Text(voxels) => document.add_voxels(&path, &voxels),
                Event::CData(voxels) => document.add_voxels(&path, &voxels),
                Event::Eof if path.is_empty() => return Err(Fault::new(0, NO_PUZZLE)),
                Event::Eof => return Err(Fault::new(at, "the file ends before `</puzzle>`")),
                _ => {}
            }
        }
    }

    fn open(
        &mut self,
        path: &[Tag],
        element: &Element<'_>,
        at: usize,
        wanted: usize,
    ) -> Result<(), String> {
        match path {
            [Tag::Puzzle] => match element.required::<u32>("version")? {
                1 | 2 => {}
                version => return Err(format!("this is version {version}, and not 1 or 2")),
            },
            [_] => return Err(NO_PUZZLE.to_owned()),
            [_, Tag::GridType] => check_grid(element.required("type")?)?,
            [_, Tag::Shapes, Tag::Voxel] => self.shapes.push(Shape::new(element, at)?),
            [_, Tag::Problems, Tag::Problem, rest @ ..] => {
                self.problems += usize::from(rest.is_empty());
                if self.problems == wanted {
                    self.problem.open(rest, element, at)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_voxels(&mut self, path: &[Tag], voxels: &[u8]) {
        if let ([_, Tag::Shapes, Tag::Voxel], Some(shape)) = (path, self.shapes.last_mut()) {
            shape.voxels.push_str(&String::from_utf8_lossy(voxels));
        }
    }
}

const NO_PUZZLE: &str = "this is no BurrTools file: it does not start with `<puzzle>`";

fn check_grid(number: usize) -> Result<(), String> {
    let Some(other) = number.checked_sub(1) else { return Ok(()) };
    Err(match OTHER_GRIDS.get(other) {
        Some(grid) => format!("the grid is of {grid}, but only BurrTools files of cubes are read"),
        None => format!("the grid has the unknown type {number}; that of cubes is 0"),
    })
}

impl Shape {
    fn new(element: &Element<'_>, at: usize) -> Result<Self, String> {
        if let Some(other @ 1..) = element.number::<u32>("type")? {
            return Err(format!("the voxels have the unknown type {other}"));
        }
        let size = [element.required("x")?, element.required("y")?, element.required("z")?];
        let name = element.text("name")?.unwrap_or_default();
        Ok(Self { at, name, size, voxels: String::new() })
    }
}

impl Problem {
    /// Takes in an element at `path` within the problem.
    fn open(&mut self, path: &[Tag], element: &Element<'_>, at: usize) -> Result<(), String> {
        match path {
            [] => (self.at, self.most_holes) = (at, element.number("maxHoles")?),
            [Tag::Shapes, Tag::Shape] => {
                self.parts.push((element.required("id")?, copies(element)?));
            }
            [Tag::Result] => {
                self.result = Some(element.required("id")?).filter(|&id| id != NO_RESULT);
            }
            [Tag::Bitmap, Tag::Pair] => {
                self.pairs.push((element.required("piece")?, element.required("result")?));
            }
            _ => {}
        }
        Ok(())
    }
}

fn copies(element: &Element<'_>) -> Result<Supply, String> {
    let range = (element.number("min")?, element.number("max")?);
    let (least, most) = match (element.number("count")?, range) {
        (Some(count), _) => (count, count),
        (None, (Some(least), Some(most))) => (least, most),
        (None, (None, None)) => (1, 1),
        (None, _) => return Err("a range of copies needs both `min` and `max`".to_owned()),
    };
    Supply::new(least, Some(most)).ok_or(format!("`min` is {least}, but `max` is only {most}"))
}

/// The elements that matter.
#[derive(Clone, Copy)]
enum Tag {
    Puzzle,
    GridType,
    Shapes,
    Voxel,
    Problems,
    Problem,
    Shape,
    Result,
    Bitmap,
    Pair,
    Other,
}

impl Tag {
    fn of(start: &BytesStart<'_>) -> Self {
        match start.local_name().as_ref() {
            b"puzzle" => Self::Puzzle,
            b"gridType" => Self::GridType,
            b"shapes" => Self::Shapes,
            b"voxel" => Self::Voxel,
            b"problems" => Self::Problems,
            b"problem" => Self::Problem,
            b"shape" => Self::Shape,
            b"result" => Self::Result,
            b"bitmap" => Self::Bitmap,
            b"pair" => Self::Pair,
            _ => Self::Other,
        }
    }
}

struct Element<'e>(&'e BytesStart<'e>);

impl Element<'_> {
    fn text(&self, name: &str) -> Result<Option<String>, String> {
        let value = || -> quick_xml::Result<_> {
            let Some(attribute) = self.0.try_get_attribute(name)? else { return Ok(None) };
            Ok(Some(attribute.normalized_value(XmlVersion::Implicit1_0)?.trim().to_owned()))
        };
        value().map_err(|cause| format!("broken XML: {cause}"))
    }

    fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let Some(text) = self.text(name)? else { return Ok(None) };
        let number = text.parse().map_err(|_| {
            format!("`{name}` is {}, which is no whole number in its range", quoted(&text))
        });
        number.map(Some)
    }

    fn required<T: FromStr>(&self, name: &str) -> Result<T, String> {
        self.number(name)?.ok_or_else(|| {
            let element = String::from_utf8_lossy(self.0.local_name().into_inner());
            format!("`<{element}>` has no `{name}`")
        })
    }
}
