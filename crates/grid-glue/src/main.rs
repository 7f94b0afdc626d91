//! `grid-glue FOLDER MODULE...` does what `wasm-bindgen --target web` does, and builds far sooner.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().context("usage: grid-glue FOLDER MODULE...")?;
    for module in arguments {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
        bindgen.omit_default_module_path(false).generate(&folder)?;
    }
    Ok(())
}
