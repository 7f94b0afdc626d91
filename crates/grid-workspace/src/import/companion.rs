//! The JSON in which the browser extension Competitive Companion describes a problem.

use anyhow::{ensure, Result};
use grid_judge::{files, text};
use serde::Deserialize;

use super::model::{Import, Sample, Statement};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    name: Option<String>,
    url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    #[serde(default)]
    interactive: bool,
    input: Option<Stream>,
    output: Option<Stream>,
    #[serde(default)]
    batch: Batch,
    tests: Vec<Test>,
}

/// Where the solver reads or writes.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Stream {
    Stdin,
    Stdout,
    File {
        #[serde(rename = "fileName")]
        name: String,
    },
    /// The newest file whose name matches a pattern.
    Regex,
}

/// The problems that one click sends, each in a request of its own.
#[derive(Default, Deserialize, PartialEq)]
#[serde(default)]
pub(super) struct Batch {
    id: String,
    pub(super) size: usize,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

/// Reads a file that holds one request.
pub(super) fn parse_saved(json: &[u8]) -> Result<Import> {
    let (import, Batch { size, .. }) = parse(json)?;
    if size > 1 {
        text::note(format!("this is one of {size} problems; `new --listen` takes a whole contest"));
    }
    Ok(import)
}

pub(super) fn parse(json: &[u8]) -> Result<(Import, Batch)> {
    let task: Task = serde_json::from_str(&files::decode(json)?)?;
    let samples = task.tests.into_iter().zip(1..).map(|(test, number): (Test, u64)| Sample {
        name: number.to_string(),
        input: test.input.into_bytes(),
        answer: Some(test.output.into_bytes()),
        is_secret: false,
    });
    let statement = Statement {
        title: task.name.filter(|name| !name.trim().is_empty()),
        url: task.url.filter(|url| !url.trim().is_empty()),
        time_limit_milliseconds: limit("timeLimit", task.time_limit)?,
        memory_limit_megabytes: limit("memoryLimit", task.memory_limit)?,
        is_interactive: task.interactive,
    };
    let mut import = Import { samples: samples.collect(), statement, ..Import::default() };
    let files = file_names(task.input, task.output);
    if !files.is_empty() {
        import.settings.insert("files".to_owned(), files.into());
    }
    Ok((import, task.batch))
}

/// The value of the manifest's key `files`.
fn file_names(input: Option<Stream>, output: Option<Stream>) -> toml::Table {
    let mut files = toml::Table::new();
    for (key, stream) in [("input", input), ("output", output)] {
        match stream {
            Some(Stream::File { name }) => {
                files.insert(key.to_owned(), name.into());
            }
            Some(Stream::Regex) => {
                text::note(format!("the {key} file has no fixed name, so the stream is used"));
            }
            Some(Stream::Stdin | Stream::Stdout) | None => {}
        }
    }
    files
}

/// A limit of 0 stands for one that the page did not give.
fn limit(field: &str, value: Option<f64>) -> Result<Option<u64>> {
    let Some(value) = value.filter(|&value| value != 0.0) else { return Ok(None) };
    ensure!(value > 0.0 && value <= 1e7, "{field} is {value}, expected 0 to 10000000");
    Ok(Some(value.ceil() as u64))
}
