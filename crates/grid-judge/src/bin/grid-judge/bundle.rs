//! `grid-judge bundle`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::format::settings;
use grid_judge::{bundle, files, language, text};

use crate::source;

/// Make one file of a C or C++ solution and its own headers, and check that it compiles alone
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// A source file in C or C++
    source: PathBuf,
    /// Where to write it, replacing nothing but a bundle; `-` is stdout
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

const EXAMPLES: &str = "\
Examples:
  grid-judge bundle mine.cpp -o submission.cpp
  CXXFLAGS=-I../library grid-judge bundle mine.cpp";

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let output = bundle::output_file(&options.output)?;
    let build = build_options(&options.source)?;
    let text = bundle::make(&options.source, &build, &source::scratch()?)?;
    output.write(&text)?;
    text::note(format!("the bundle has {} bytes, and compiles by itself", text.len()));
    Ok(ExitCode::SUCCESS)
}

/// Those of the nearest settings above the source, or else of the current folder's.
fn build_options(source: &Path) -> Result<language::Options> {
    let source = files::resolved(source);
    let mut folders = source.ancestors().chain([Path::new(".")]);
    match folders.find(|folder| folder.join(settings::FILE_NAME).is_file()) {
        Some(folder) => Ok(settings::read("problem", folder)?.build),
        None => Ok(language::Options::default()),
    }
}
