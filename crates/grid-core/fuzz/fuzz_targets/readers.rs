//! Any bytes give data or one line of plain text, however they are cut into reads.
#![no_main]

#[path = "../../tests/grid_core/read.rs"]
mod read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read::check_any_input(bytes));
