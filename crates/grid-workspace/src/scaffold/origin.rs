//! Where a new workspace gets Gridwork from.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use grid_judge::{files, text};
use toml::Value;

use crate::external::git;

pub(crate) enum Origin {
    Git { url: String, revision: Option<String> },
    Checkout(PathBuf),
}

impl Origin {
    /// A repository at any address that git takes. A relative path starts at `folder`.
    pub(crate) fn git(address: &str, revision: Option<String>, folder: &Path) -> Result<Self> {
        Ok(Self::Git { url: url_of(address, folder)?, revision })
    }

    /// The `origin` of the checkout that this program was built from, or else the checkout itself.
    pub(crate) fn own() -> Result<Self> {
        // Cargo marks its own checkouts, and deletes them when it likes.
        let is_lasting = |top: &&Path| {
            top.join("crates/grid-core/Cargo.toml").is_file() && !top.join(".cargo-ok").exists()
        };
        let top = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).filter(is_lasting);
        let top = top.context(
            "this program does not know where Gridwork is; give its repository with --git URL",
        )?;
        match git::origin(top) {
            Some(address) => Self::git(&address, None, top),
            None => Ok(Self::Checkout(top.into())),
        }
    }

    /// The keys of a dependency on one of Gridwork's crates.
    pub(super) fn keys(&self, package: &str) -> String {
        let key = |name: &str, text: &str| format!("{name} = {}", Value::from(text));
        match self {
            Self::Git { url, revision: None } => key("git", url),
            Self::Git { url, revision: Some(revision) } => {
                format!("{}, {}", key("git", url), key("rev", revision))
            }
            Self::Checkout(top) => key("path", &top.join("crates").join(package).to_string_lossy()),
        }
    }
}

/// The URL that Cargo takes for one of git's addresses. It holds no password and no token.
fn url_of(address: &str, folder: &Path) -> Result<String> {
    ensure!(
        !address.contains(text::is_hidden),
        "the address of Gridwork holds a control character"
    );
    if let Some((scheme, rest)) = address.split_once("://") {
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        return Ok(without_secrets(scheme, authority, path));
    }
    // As for git, `host:path` has no slash before its colon. One letter is a drive.
    let head = address.split('/').next().unwrap_or_default();
    let host_start = head.rfind('@').unwrap_or(0);
    let colon = head[host_start..].find(':').map(|place| host_start + place);
    if let Some(colon) = colon.filter(|&colon| colon > 1) {
        let (authority, path) = (&address[..colon], &address[colon + 1..]);
        // A forge has no home folders. Elsewhere a relative path starts at the user's.
        let is_forge = authority.starts_with("git@") || !authority.contains('@');
        let home = if is_forge || path.starts_with(['/', '~']) { "" } else { "~/" };
        let path = format!("{home}{}", path.trim_start_matches('/'));
        return Ok(without_secrets("ssh", authority, &path));
    }

    let path = files::resolved(&folder.join(address));
    ensure!(
        !address.is_empty() && path.is_dir(),
        "the address of Gridwork is no URL and no folder"
    );
    let mut path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    for mark in ['%', ' ', '#', '?'] {
        path = path.replace(mark, &format!("%{:02X}", mark as u8));
    }
    Ok(format!("file:///{}", path.trim_start_matches('/')))
}

/// Only SSH needs a user's name. Anywhere else the name may itself be a token, as may a query.
fn without_secrets(scheme: &str, authority: &str, path: &str) -> String {
    let path = path.split(['?', '#']).next().unwrap_or_default();
    let (login, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let user = login.split(':').next().filter(|user| scheme.contains("ssh") && !user.is_empty());
    match user {
        Some(user) => format!("ssh://{user}@{host}/{path}"),
        None => format!("{scheme}://{host}/{path}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_becomes_a_url_with_no_secret() {
        for (address, url) in [
            ("https://host.example/a/b.git", "https://host.example/a/b.git"),
            ("https://me:se@cret@host.example:8443/a", "https://host.example:8443/a"),
            ("https://secret@host.example/a?token=secret", "https://host.example/a"),
            ("ssh://me:secret@host.example:22/a", "ssh://me@host.example:22/a"),
            ("git@host.example:a/b.git", "ssh://git@host.example/a/b.git"),
            ("me:secret@host.example:a", "ssh://me@host.example/~/a"),
            ("me@host.example:/srv/a", "ssh://me@host.example/srv/a"),
            ("file:///srv/a@b", "file:///srv/a@b"),
        ] {
            assert_eq!(url_of(address, Path::new("")).unwrap(), url);
        }
    }

    #[test]
    fn a_folder_becomes_a_file_url() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("c# 100%")).unwrap();
        let url = url_of("c# 100%", folder.path()).unwrap();
        assert!(url.starts_with("file:///") && url.ends_with("/c%23%20100%25"), "{url}");
        assert!(url_of("absent", folder.path()).is_err());
    }
}
