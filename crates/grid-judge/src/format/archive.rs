//! Unpacking a zip, of which nothing may land outside the folder that it is given.

use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use fs_err::{self as fs, File};
use zip::ZipArchive;

use super::manifest::{self, has_manifest};
use super::tree::{self, Tally};

/// The longest target of a link that is read.
const MAX_LINK_BYTES: u64 = 4096;

/// Folders of a Kattis package that judging has no use for. Links in them are left out.
const UNUSED_FOLDERS: [&str; 8] = [
    "answer_validators",
    "attachments",
    "generators",
    "input_visualizer",
    "output_visualizer",
    "problem_slide",
    "problem_statement",
    "statement",
];

/// Unpacks `zip` into the empty `folder`. Gives the folder that holds the package, since an
/// archive usually has one around it.
pub(super) fn unpack(zip: &Path, folder: &Path) -> Result<PathBuf> {
    let mut archive = open(zip)?;
    let mut tally = Tally::default();
    let mut links = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = entry.name().replace('\\', "/");
        let path = folder.join(within(Path::new(&name))?);
        if entry.is_dir() {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        if entry.is_symlink() {
            let target = io::read_to_string(entry.take(MAX_LINK_BYTES))?;
            if name.split('/').rev().skip(1).any(|folder| UNUSED_FOLDERS.contains(&folder)) {
                continue;
            }
            let target = within(&Path::new(&name).with_file_name(target))
                .with_context(|| format!("the link {name:?}"))?;
            links.push((path, folder.join(target)));
            continue;
        }
        // The sizes that a zip declares may be false, so the bytes are counted as they come.
        let room = tree::MAX_BYTES - tally.bytes + 1;
        let mut file = File::create_new(&path)?;
        tally.add_file(io::copy(&mut entry.by_ref().take(room), &mut file)?)?;
        #[cfg(unix)]
        if entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0) {
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    copy_linked(links, &mut tally)?;

    let mut root = folder.to_owned();
    loop {
        let mut entries = tree::entries(&root)?;
        // A package may have a README or the like beside it.
        if !has_manifest(&root) && entries.iter().any(|entry| has_manifest(entry)) {
            entries.retain(|entry| entry.is_dir());
        }
        match &entries[..] {
            [only] if only.is_dir() => root = only.clone(),
            _ => return Ok(root),
        }
    }
}

/// Whether a file is a zip with a package in it.
pub(super) fn holds_manifest(file: &Path) -> bool {
    let is_manifest = |name: &str| manifest::ALL.iter().any(|one| Path::new(name).ends_with(one));
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && open(file).is_ok_and(|archive| archive.file_names().any(is_manifest))
}

fn open(zip: &Path) -> Result<ZipArchive<BufReader<File>>> {
    ZipArchive::new(BufReader::new(File::open(zip)?)).context("expected a folder or a zip")
}

/// A relative path without `.` or `..`, unless it leads out of the archive.
fn within(path: &Path) -> Result<PathBuf> {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => bail!("{path:?} leads out of the package"),
        }
    }
    Ok(plain)
}

/// Puts a copy of its target in the place of each link. A link may lead to another.
fn copy_linked(mut links: Vec<(PathBuf, PathBuf)>, tally: &mut Tally) -> Result<()> {
    while !links.is_empty() {
        let ready = Vec::from_iter(links.extract_if(.., |(_, target)| target.is_file()));
        if let Some((link, _)) = links.first() {
            ensure!(!ready.is_empty(), "the link {:?} leads to no file", tree::name_of(link));
        }
        for (link, target) in ready {
            tally.add_file(fs::copy(target, link)?)?;
        }
    }
    Ok(())
}
