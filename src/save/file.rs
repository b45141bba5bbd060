//! Replacing a file so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Replaces a file's content atomically, so that a failure leaves the old file whole.
///
/// The bytes go to a temporary file beside `path`, which is then renamed. A symlink at `path` and the file's
/// permissions are kept. A folder, a device or a pipe is refused.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is a folder, a device or a pipe"));
    }
    let path = follow_links(path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // The file gets the usual permissions, and not the private ones of a temporary file.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}

/// The path to which a chain of symlinks leads. `canonicalize` would not do, since a link may lead to a file that is
/// yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    /// The most links in a chain, which is as many as Linux follows.
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}
