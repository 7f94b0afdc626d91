//! `cargo xtask new`: the solution, the settings and the case folder of a new problem.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Result};
use grid_judge::files::shown;
use grid_judge::text;
use itertools::Itertools;

use crate::external;
use crate::import::{self, Import, Wanted};
use crate::scaffold::{name, Draft, Language};
use crate::workspace::Workspace;

/// Start a problem: a solution to fill in, and a folder of cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Letters and digits, with - between words
    name: String,
    /// The solution's language; only Rust needs a crate
    #[arg(long, value_enum, default_value = "rust")]
    language: Language,
    /// The solver converses with the judge; also start an interactor
    #[arg(long)]
    interactive: bool,
    /// Also start a generator and a reference, for `stress` and `answers`
    #[arg(long)]
    stress: bool,
    /// Where the statement is
    #[arg(long)]
    url: Option<String>,
    /// Take cases from a folder, a zip, a package or Competitive Companion's JSON, of up to 256 MiB
    #[arg(long, value_name = "SOURCE")]
    from: Option<PathBuf>,
    /// Wait on loopback for Competitive Companion; a contest makes NAME-a, NAME-b and so on
    #[arg(long, value_name = "PORT", conflicts_with = "from")]
    #[arg(num_args = 0..=1, default_missing_value = import::DEFAULT_PORT)]
    listen: Option<u16>,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask new two-rooms --url https://judge.example/1234 --from samples.zip
  cargo xtask new 1850A --language cpp --listen
  cargo xtask new my-own --stress
  cargo xtask new guess --interactive";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    name::check(&workspace, &options.name)?;
    if let Some(url) = &options.url {
        check_url(url)?;
    }

    let mut drafts = Vec::new();
    for (name, import) in problems(&workspace, &options)? {
        drafts.push(Draft::write(&workspace, &name, options.language, options.stress, import)?);
    }
    Draft::move_in(&drafts, &workspace.root)?;
    if options.language == Language::Rust {
        // If this fails, the next build brings Cargo.lock up to date.
        let _ = external::output(workspace.cargo().args(["update", "--workspace", "--offline"]));
    }

    let mut stdout = io::stdout().lock();
    for draft in &drafts {
        let mut folders = draft.folders().map(|folder| shown(&workspace.root.join(folder)));
        writeln!(stdout, "Made {}.", folders.join(" and "))?;
        for outcome in &draft.stored {
            writeln!(stdout, "  {outcome}")?;
        }
    }
    match &drafts[..] {
        [first, _, ..] => writeln!(stdout, "\nNext, for {} and then the others:", first.name)?,
        _ => writeln!(stdout, "\nNext:")?,
    }
    for (step, number) in drafts[0].next_steps(&workspace.root).iter().zip(1..) {
        writeln!(stdout, "  {number}. {step}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The problems to make, at least one, each with its name and all that is known of it.
fn problems(workspace: &Workspace, options: &Options) -> Result<Vec<(String, Import)>> {
    let mut imports = match (&options.from, options.listen) {
        (Some(source), _) => vec![import::read(source, Wanted::Problem, &workspace.scratch)?],
        (_, Some(port)) => import::receive(port)?,
        _ => vec![Import::default()],
    };
    let is_contest = imports.len() > 1;
    for Import { statement, .. } in &mut imports {
        statement.is_interactive |= options.interactive;
        if let Some(Err(error)) = statement.url.as_deref().map(check_url) {
            text::note(format!("left out the URL: {error}"));
            statement.url = None;
        }
        if options.url.is_some() && (!is_contest || statement.url.is_none()) {
            statement.url.clone_from(&options.url);
        }
    }
    let names = if is_contest {
        let titles = imports.iter().map(|import| import.statement.title.as_deref());
        name::in_contest(&options.name, &titles.collect_vec())
    } else {
        vec![options.name.clone()]
    };
    Ok(names.into_iter().zip(imports).collect())
}

fn check_url(url: &str) -> Result<()> {
    let is_plain = !url.contains(|c| text::is_hidden(c) || " <>".contains(c));
    let is_web = url.starts_with("https://") || url.starts_with("http://");
    ensure!(is_plain && is_web, "{url:?} is not a web address, such as https://judge.example/1");
    Ok(())
}
