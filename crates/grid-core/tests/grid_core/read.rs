//! Reads bytes whole, and a byte at a time, and checks that both give the same.

use std::io::Read;

use grid_core::space::{Geometry, RegionReader};
use grid_core::tiles::TileSet;
use grid_core::values::{Dialect, GridReader};
use grid_core::{board, InputError, Reader, Turns};

/// The data as text, and the notes; or the message.
pub(crate) type Outcome = Result<(String, Vec<String>), String>;

pub(crate) fn boards(bytes: &[u8]) -> Outcome {
    read(bytes, |reader| {
        Ok(board::read_all(reader)?.iter().map(|board| format!("{board}\n")).collect())
    })
}

/// Each board as its rows, and each piece as its letter, line and area: `..#/ A1:2`.
pub(crate) fn lettered(bytes: &[u8]) -> Outcome {
    read(bytes, |reader| {
        let mut boards = RegionReader::lettered(Geometry::default());
        let mut words = Vec::new();
        while let Some(lettered) = boards.next(reader)? {
            words.push(lettered.region.to_string().replace('\n', "/"));
            for piece in lettered.pieces {
                assert!(piece.cells.iter().all(|&cell| lettered.region.is_open(cell)));
                words.push(format!("{}{}:{}", piece.letter, piece.line, piece.cells.len()));
            }
        }
        Ok(words.join(" "))
    })
}

pub(crate) fn grids(bytes: &[u8]) -> Outcome {
    read(bytes, |reader| {
        let dialect = Dialect::judge();
        let (mut grids, mut text) = (GridReader::new(reader, &dialect), String::new());
        while grids.next_grid()?.is_some() {
            text += &format!("{}\n", grids.collect_rows()?.map(|value| format!("{value} ")));
        }
        Ok(text)
    })
}

/// A grid with decimals, as its rows with `/` between them.
pub(crate) fn table(bytes: &[u8], dialect: &Dialect) -> Outcome {
    read(bytes, |reader| {
        let mut grids = GridReader::new(reader, dialect);
        let mut rows = Vec::new();
        while let Some(columns) = grids.next_grid()?.map(|layout| layout.columns) {
            while let Some(row) = grids.next_row()? {
                assert_eq!(row.len(), columns);
                rows.push(row.iter().map(f64::to_string).collect::<Vec<_>>().join(" "));
            }
        }
        Ok(rows.join("/"))
    })
}

pub(crate) fn drawings(bytes: &[u8]) -> Outcome {
    read(bytes, |reader| Ok(TileSet::read(reader, Turns::Free)?.to_string()))
}

/// Every reader must give data, or one line of plain text that says where.
pub(crate) fn check_any_input(bytes: &[u8]) {
    let usual = Dialect::default;
    let dialects = [
        usual(),
        usual().row_labels(true),
        usual().no_data("").no_data("1"),
        usual().header(true),
        usual().digits(true),
        usual().plain(true).header(true).row_labels(true),
    ];
    let tables = dialects.iter().map(|dialect| table(bytes, dialect));
    let outcomes =
        [boards(bytes), lettered(bytes), grids(bytes), drawings(bytes)].into_iter().chain(tables);
    for message in outcomes.filter_map(Result::err) {
        assert!(message.starts_with("in:") && !message.contains(char::is_control), "{message:?}");
    }
}

fn read(bytes: &[u8], parse: impl Fn(&mut Reader<'_>) -> Result<String, InputError>) -> Outcome {
    let [whole, trickled] =
        [Reader::new("in", bytes), Reader::new("in", Trickle(bytes))].map(|mut reader| {
            let text = parse(&mut reader).map_err(|error| error.to_string())?;
            Ok((text, reader.notes().iter().map(ToString::to_string).collect()))
        });
    assert_eq!(whole, trickled);
    whole
}

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
