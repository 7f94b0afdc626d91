//! What all of Gridwork's programs do alike.
//!
//! | To | Use |
//! |---|---|
//! | write to a file that the user named | [`OutputFile`] |
//! | write a file of the program's own | [`write_whole`], [`write_with`] |
//! | obey `--verbose` | [`start_log`] |
//! | complete its flags in a shell | [`Completions`] |

mod completions;
mod kind;
mod logging;
mod output;
mod whole;

pub use completions::Completions;
pub use kind::Kind;
pub use logging::start_log;
pub use output::OutputFile;
pub use whole::{write_whole, write_with};

/// `text` with its control characters spelled out, so that a terminal shows it as text.
fn spelled_out(text: &str) -> String {
    let mut shown = String::new();
    for mark in text.chars() {
        match mark.is_control() {
            true => shown.extend(mark.escape_debug()),
            false => shown.push(mark),
        }
    }
    shown
}
