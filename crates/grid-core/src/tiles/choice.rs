//! The tiles that a user asks for, in any front end.

use std::fmt;

use super::{has_solids, Listing, Supply, TileFile, TileSet};
use crate::error::{quoted, InputError};
use crate::reader::Reader;
use crate::space::Lattice;
use crate::symmetry::Turns;

/// Each field is the flag with that name.
///
/// ```
/// use grid_core::space::Lattice;
/// use grid_core::tiles::TileChoice;
///
/// let choice = TileChoice { without: Some("I3".into()), ..TileChoice::default() };
/// let chosen = choice.load(Lattice::Square, "trominoes", None)?;
/// assert_eq!(chosen.tiles.to_string(), "L3");
/// # Ok::<(), grid_core::tiles::ChoiceError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TileChoice {
    /// A list of tiles.
    pub tiles: Option<String>,
    /// A list of those to leave out.
    pub without: Option<String>,
    /// How they may be turned, if not as is usual on their lattice.
    pub turns: Option<Turns>,
}

/// Tiles, and what the user should be told about them.
#[derive(Clone, Debug)]
pub struct Chosen {
    /// The tiles.
    pub tiles: TileSet,
    /// A sentence for each item of `without` that matches none.
    pub notes: Vec<String>,
}

/// Why there are no such tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChoiceError {
    /// The tile file is at fault.
    File(InputError),
    /// Anything else is, for this reason.
    List(String),
}

impl TileChoice {
    /// The tiles on `lattice` of the list and of a `file`, or of the list `default` if there is
    /// neither. One solid tile makes cubes of all the squares.
    pub fn load(
        &self,
        lattice: Lattice,
        default: &str,
        file: Option<&mut Reader<'_>>,
    ) -> Result<Chosen, ChoiceError> {
        self.gather(lattice, default, file, true)
    }

    /// Flat shapes, of which one is to be placed. So they have no supply, and may be repeated.
    pub fn load_shapes(
        &self,
        default: &str,
        file: Option<&mut Reader<'_>>,
    ) -> Result<Chosen, ChoiceError> {
        let chosen = self.gather(Lattice::Square, default, file, false)?;
        if chosen.tiles.lattice() != Lattice::Square {
            return Err(refusal("a tile is made of cubes, but a grid is flat"));
        }
        if let Some(tile) = chosen.tiles.tiles().iter().find(|it| it.supply() != Supply::UNLIMITED)
        {
            let item = quoted(&tile.to_string());
            return Err(refusal(format!("{item} has a supply, but `best` places one tile")));
        }
        Ok(chosen)
    }

    fn gather(
        &self,
        lattice: Lattice,
        default: &str,
        file: Option<&mut Reader<'_>>,
        counts_copies: bool,
    ) -> Result<Chosen, ChoiceError> {
        let file = file.map(|reader| TileFile::read(reader, lattice)).transpose()?;
        let list = self.tiles.as_deref().or(file.is_none().then_some(default));
        let is_solid =
            list.is_some_and(has_solids) || file.as_ref().is_some_and(TileFile::has_solids);
        let mut listing = Listing::new(lattice, is_solid, self.turns, counts_copies);
        if let Some(list) = list {
            listing.add_list(list).map_err(refusal)?;
        }
        if let Some(file) = file {
            listing.add_file(file)?;
        }
        self.leave_out(listing.finish())
    }

    fn leave_out(&self, tiles: TileSet) -> Result<Chosen, ChoiceError> {
        let mut unwanted = Vec::new();
        let mut notes = Vec::new();
        for item in self.without.iter().flat_map(|list| list.split(',')) {
            let shown = quoted(item.trim());
            if item.contains(':') {
                return Err(refusal(format!("--without takes no supply, but has {shown}")));
            }
            let found = tiles.find(item).map_err(|cause| refusal(format!("--without: {cause}")))?;
            if found.is_empty() {
                notes.push(format!("--without {shown} matches none of the tiles"));
            }
            unwanted.extend(found);
        }
        if unwanted.is_empty() {
            return Ok(Chosen { tiles, notes });
        }
        let tiles = tiles.without(&unwanted);
        if tiles.tiles().is_empty() {
            return Err(refusal("--without leaves no tile"));
        }
        Ok(Chosen { tiles, notes })
    }
}

fn refusal(cause: impl ToString) -> ChoiceError {
    ChoiceError::List(cause.to_string())
}

impl From<InputError> for ChoiceError {
    fn from(error: InputError) -> Self {
        Self::File(error)
    }
}

impl fmt::Display for ChoiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::List(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for ChoiceError {}
