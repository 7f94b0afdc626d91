//! `cargo xtask site`: builds the page, and serves it.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{ensure, Result};
use grid_workspace::workspace::Workspace;

use crate::chores::{self, tool};

const TARGET: &str = "wasm32-unknown-unknown";
const MODULES: [&str; 2] = ["learn", "solve"];

/// Build the page as static files in target/site
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// Then serve it to this machine alone, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve it on
    #[arg(long, value_name = "N", default_value = "8080", requires = "serve")]
    port: u16,
    /// The compiler for the WebAssembly, if the usual one lacks that target
    #[arg(long, value_name = "FILE", default_value = "rustc")]
    rustc: PathBuf,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask site
  cargo xtask site --serve --port 3000

It needs Node.js 20.19 or later, and `rustup target add wasm32-unknown-unknown`.";

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let folder = workspace.root.join("crates/grid-web");
    let site = workspace.target.join("site");
    let npm = |arguments: &[&str]| -> Result<Command> {
        let mut npm = tool("npm", "install Node.js 20.19 or later")?;
        npm.current_dir(&folder).args(arguments);
        Ok(npm)
    };
    let mut install = npm(&["install", "--no-save", "--no-audit", "--no-fund"])?;

    let modules = build_modules(&workspace, &which::which(&options.rustc)?)?;
    let mut glue = workspace.cargo();
    glue.args(["run", "--locked", "--package", "grid-glue", "--features", "program", "--"]);
    chores::run(glue.arg(folder.join("page/modules")).args(modules))?;
    chores::run(&mut install)?;
    chores::run(npm(&["run", "build", "--", "--emptyOutDir", "--outDir"])?.arg(&site))?;
    eprintln!("The page is in {}.", site.display());

    if options.serve {
        let port = options.port.to_string();
        chores::run(npm(&["run", "serve", "--", "--port", &port, "--outDir"])?.arg(&site))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn build_modules(workspace: &Workspace, rustc: &Path) -> Result<[PathBuf; 2]> {
    let library =
        chores::output(Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]))?;
    ensure!(
        Path::new(library.trim()).is_dir(),
        "the target is missing: run `rustup target add {TARGET}`"
    );

    // The folder is its own, since Cargo would put the profile's build scripts in target/site.
    let folder = workspace.target.join("wasm");
    let mut build = workspace.cargo();
    build.args([
        "build",
        "--locked",
        "--package",
        "grid-web",
        "--features",
        "modules",
        "--examples",
    ]);
    build.args(["--profile", "site", "--target", TARGET, "--target-dir"]).arg(&folder);
    chores::run(build.env("RUSTC", rustc))?;
    Ok(MODULES.map(|name| folder.join(TARGET).join(format!("site/examples/{name}.wasm"))))
}
