//! Keeping an input in the scratch folder, without replacing what another run kept.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::Result;
use fs_err as fs;

use crate::Scratch;

/// Saves `input`, and `answer` beside it as `.out`, in a folder that holds nothing else. Gives the
/// input's path.
pub(crate) fn keep(
    scratch: &Scratch,
    problem: &str,
    seed: u64,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    fs::create_dir_all(scratch.join("stress"))?;
    let mut name = format!("stress/{problem}-{seed}");
    let mut attempt = 1;
    loop {
        let folder = scratch.join(name);
        let input_path = folder.join(format!("stress-{seed}.in"));
        let answer_path = input_path.with_extension("out");
        match fs::create_dir(&folder) {
            Ok(()) => {
                if let Some(answer) = answer {
                    grid_cli::write_whole(&answer_path, answer)?;
                }
                grid_cli::write_whole(&input_path, input)?;
                return Ok(input_path);
            }
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
            Err(_) => {}
        }
        let is_same = fs::read(&input_path).ok().as_deref() == Some(input)
            && fs::read(&answer_path).ok().as_deref() == answer;
        if is_same {
            return Ok(input_path);
        }
        attempt += 1;
        name = format!("stress/{problem}-{seed}-{attempt}");
    }
}
