//! The parts of a command line that Gridwork's programs share.

mod grid_args;
mod held;
mod replay;
mod svg_file;
mod tile_args;
mod trace;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::str::FromStr;

use crate::error::printable;
use crate::picture::Ink;
pub use crate::ByteSize;
pub use grid_args::GridArgs;
pub use grid_cli::{start_log, Completions};
pub use held::HeldOutput;
pub use replay::Replay;
pub use svg_file::SvgFile;
pub use tile_args::TileArgs;
pub use trace::{TraceArgs, Tracer};

/// Parses the process's arguments, or exits with help or with status 2.
pub fn parse<Arguments: clap::Parser>() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        // clap quotes an argument as it is, control characters and all. So parse again with those
        // spelled out, and show that error instead.
        let spell_out = |argument: OsString| printable(&argument.to_string_lossy());
        let safe_error = Arguments::try_parse_from(std::env::args_os().map(spell_out)).err();
        safe_error.unwrap_or(error).exit()
    })
}

/// Exits with status 2, for wrong usage that clap cannot see.
pub fn refuse<Arguments: clap::CommandFactory>(message: &str) -> ! {
    Arguments::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit()
}

/// A value parser for `NonZero` types, whose own message speaks of Rust.
pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1 to 2^64 - 1")
}

/// Colour if stdout is a terminal that can show it, and `NO_COLOR` does not object.
pub fn ink() -> Ink {
    let stdout = io::stdout();
    let is_wanted = stdout.is_terminal()
        && anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never;
    // Windows consoles obey escape codes only when asked to.
    if is_wanted && anstyle_query::windows::enable_ansi_colors() != Some(false) {
        Ink::Colour
    } else {
        Ink::Plain
    }
}
