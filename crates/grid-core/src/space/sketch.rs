//! Drawings of hexagons and of triangles, in which the position of a mark decides.

use super::lattice::Lattice;
use super::layout::Layout;
use crate::error::quoted;
use crate::grid::Cell;

/// What a drawing is of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    Tile,
    Board,
    /// A board on which letters are pieces.
    Position,
}

/// What a character of a drawing stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    /// A cell of the tile, or an open one of the board.
    Filled,
    Blocked,
    Optional,
    Letter(char),
}

/// Takes the rows of one drawing, and holds each mark to the lattice.
pub(crate) struct Sketch {
    lattice: Lattice,
    subject: Subject,
    rows: usize,
    /// The first mark that fixes where the lattice lies, and the layout that it gives.
    anchor: Option<(Cell, Layout)>,
    /// In reading order.
    marks: Vec<(Cell, Mark)>,
}

impl Sketch {
    pub(crate) fn new(lattice: Lattice, subject: Subject) -> Self {
        Self { lattice, subject, rows: 0, anchor: None, marks: Vec::new() }
    }

    pub(crate) fn cells(&self) -> usize {
        self.marks.len()
    }

    /// Whether `line` is no attempt at a row: at most half of it is cells other than letters.
    pub(crate) fn is_text(line: &str) -> bool {
        let characters = line.chars().filter(|character| !character.is_whitespace());
        let cells = characters.clone().filter(|&character| ".#+^v".contains(character)).count();
        2 * cells <= characters.count()
    }

    /// Whether every character of `line` may stand in a row.
    pub(crate) fn could_be_row(&self, line: &str) -> bool {
        line.chars().all(|character| character == ' ' || self.mark(character).is_some())
    }

    /// Adds the next row, or says which column of it is wrong.
    pub(crate) fn push_row(&mut self, line: &str) -> Result<(), String> {
        let is_blank =
            |character| character == ' ' || self.subject == Subject::Tile && character == '.';
        let characters: Vec<_> =
            line.chars().enumerate().filter(|&(_, it)| !is_blank(it)).collect();
        for (column, character) in characters {
            let cell = Cell::new(self.rows, column);
            let Some(mark) = self.mark(character) else {
                return Err(self.unknown(character, column));
            };
            self.check_position(character, cell)?;
            self.marks.push((cell, mark));
        }
        self.rows += 1;
        Ok(())
    }

    /// The marks, moved against the left edge, and what they mean. With no `^` or `v` to go by,
    /// the first triangle points up.
    pub(super) fn finish(mut self) -> (Layout, Vec<(Cell, Mark)>) {
        let indentation = self.marks.iter().map(|(cell, _)| cell.column).min().unwrap_or(0);
        let first = self.marks.first().map_or(Cell::default(), |&(cell, _)| cell);
        let layout = self.anchor.map_or(self.layout_with(first, true), |(_, layout)| layout);
        let corner_is_even = layout.point(Cell::new(0, indentation)).is_even();
        for (cell, _) in &mut self.marks {
            cell.column -= indentation;
        }
        (self.layout_with(Cell::default(), corner_is_even), self.marks)
    }

    fn mark(&self, character: char) -> Option<Mark> {
        match (character, self.lattice, self.subject) {
            ('^' | 'v', Lattice::Triangle, _)
            | ('V', Lattice::Triangle, Subject::Tile | Subject::Board)
            | ('#' | 'X' | 'x', Lattice::Hex, Subject::Tile) => Some(Mark::Filled),
            (_, _, Subject::Tile) => None,
            ('.', Lattice::Hex, _) => Some(Mark::Filled),
            ('+', ..) => Some(Mark::Optional),
            ('#', ..) | ('X' | 'x', _, Subject::Board) => Some(Mark::Blocked),
            (_, _, Subject::Position) if character.is_alphabetic() => Some(Mark::Letter(character)),
            _ => None,
        }
    }

    fn unknown(&self, character: char, column: usize) -> String {
        let column = column + 1;
        if character == '\t' {
            return format!("the tab in column {column} has no fixed width; use spaces");
        }
        let marks = match (self.lattice, self.subject) {
            (Lattice::Hex, Subject::Tile) => "a hexagon of a tile is `#`",
            (Lattice::Hex, _) => "a hexagon is `.`, `#` or `+`",
            (_, Subject::Tile) => "a triangle of a tile is `^` or `v`",
            _ => "a triangle is `^`, `v`, `#` or `+`",
        };
        format!("unknown character {} in column {column}: {marks}", quoted(&character.to_string()))
    }

    fn check_position(&mut self, character: char, cell: Cell) -> Result<(), String> {
        let is_even = match (self.lattice, self.mark(character)) {
            (Lattice::Hex, _) => true,
            (_, Some(Mark::Filled)) => character == '^',
            _ => return Ok(()),
        };
        let layout = self.layout_with(cell, is_even);
        let (anchor, anchored) = *self.anchor.get_or_insert((cell, layout));
        if layout == anchored {
            return Ok(());
        }
        let rule = match self.lattice {
            Lattice::Hex => "hexagons stand in every second column, and each row is shifted by one",
            _ => "`^` and `v` take turns, along each row and down each column",
        };
        let column = cell.column + 1;
        Err(format!("`{character}` in column {column} does not fit the cell at {anchor}: {rule}"))
    }

    /// The layout in which the point of `cell` is even, or is not.
    fn layout_with(&self, cell: Cell, is_even: bool) -> Layout {
        Layout::of(self.lattice, 0, (cell.row + cell.column).is_multiple_of(2) != is_even)
    }
}
