//! Packs files in a ZIP archive, which every system opens, with their checksums.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use sha2::{Digest, Sha256};
use zip::write::{SimpleFileOptions, ZipWriter};

pub(super) struct Entry {
    name: String,
    contents: Vec<u8>,
    mode: u32,
}

impl Entry {
    pub(super) fn file(name: &str, contents: Vec<u8>) -> Self {
        Self { name: name.to_owned(), contents, mode: 0o644 }
    }

    pub(super) fn program(name: &str, contents: Vec<u8>) -> Self {
        Self { mode: 0o755, ..Self::file(name, contents) }
    }
}

/// Writes an archive with the `entries` in a folder of this `name`, and its checksum beside it.
pub(super) fn write(folder: &Path, name: &str, mut entries: Vec<Entry>) -> Result<[PathBuf; 2]> {
    let checksums: String = entries.iter().map(|it| checksum(&it.name, &it.contents)).collect();
    entries.push(Entry::file("SHA256SUMS", checksums.into()));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        let options = SimpleFileOptions::default().unix_permissions(entry.mode);
        archive.start_file(format!("{name}/{}", entry.name), options)?;
        archive.write_all(&entry.contents)?;
    }
    let archive = archive.finish()?.into_inner();

    let file_name = format!("{name}.zip");
    let paths = [folder.join(&file_name), folder.join(format!("{file_name}.sha256"))];
    fs_err::create_dir_all(folder)?;
    grid_cli::write_whole(&paths[0], &archive)?;
    grid_cli::write_whole(&paths[1], checksum(&file_name, &archive))?;
    Ok(paths)
}

/// A line that `sha256sum --check` reads.
fn checksum(name: &str, contents: &[u8]) -> String {
    format!("{}  {name}\n", hex::encode(Sha256::digest(contents)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_has_its_files_their_modes_and_their_checksums() {
        let folder = tempfile::tempdir().unwrap();
        let [path, _] =
            write(folder.path(), "top", vec![Entry::program("run", "abc".into())]).unwrap();
        let mut archive = zip::ZipArchive::new(fs_err::File::open(path).unwrap()).unwrap();
        assert_eq!(archive.by_name("top/run").unwrap().unix_mode().unwrap() & 0o777, 0o755);
        // The digest is the first example of FIPS 180-2.
        assert_eq!(
            std::io::read_to_string(archive.by_name("top/SHA256SUMS").unwrap()).unwrap(),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  run\n"
        );
    }
}
