//! The files that a command writes. Their paths are checked first, so that no output destroys an input or another output.

use crate::output::{CliResult, file_error};
use critters::replace_file;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// One output flag of a command.
pub struct OutputPath<'a> {
    pub path: Option<&'a Path>,
    /// Whether the output may go to a device or a pipe, such as `/dev/stdout`.
    pub may_be_device: bool,
    /// The one input that this output may replace, if any.
    pub may_replace: Option<&'a Path>,
}

impl<'a> OutputPath<'a> {
    /// An output of text, such as a picture or a trace. It may go to a device or a pipe, and replaces no input.
    pub fn text(path: Option<&'a Path>) -> Self {
        Self { path, may_be_device: true, may_replace: None }
    }
}

/// A value that is equal for all paths to the same file.
#[derive(PartialEq)]
enum FileIdentity {
    /// The device and inode numbers of a file that exists. Hard links share them.
    #[cfg(unix)]
    Inode(u64, u64),
    /// An absolute path without symlinks, for a file that has no inode number yet.
    Path(PathBuf),
}

impl FileIdentity {
    fn of(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            #[cfg(unix)]
            Ok(file) => {
                use std::os::unix::fs::MetadataExt;
                Ok(Self::Inode(file.dev(), file.ino()))
            }
            #[cfg(not(unix))]
            Ok(_) => path.canonicalize().map(Self::Path),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::of_missing_file(path),
            Err(error) => Err(error),
        }
    }

    /// Identifies the file that writing to `path` would create. The path may be a dangling symlink.
    fn of_missing_file(path: &Path) -> io::Result<Self> {
        let folder: &Path = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder: PathBuf = folder.canonicalize()?;
        match fs::read_link(path) {
            // The recursion ends, since `metadata` reports a loop of links as an error other than `NotFound`.
            Ok(target) => Self::of(&folder.join(target)),
            Err(_) => Ok(Self::Path(folder.join(path.file_name().unwrap_or_default()))),
        }
    }
}

/// Refuses, before a long run, an output that cannot be written or would destroy another file of the run.
pub fn check<'a>(inputs: impl Iterator<Item = &'a PathBuf>, outputs: &[OutputPath]) -> CliResult {
    let inputs: Vec<FileIdentity> = inputs.filter_map(|path| FileIdentity::of(path).ok()).collect();
    let mut earlier_outputs: Vec<FileIdentity> = Vec::new();
    for output in outputs {
        let Some(path) = output.path else { continue };
        let file: FileIdentity = FileIdentity::of(path).map_err(file_error(path))?;
        let replaceable: Option<FileIdentity> = output.may_replace.and_then(|input| FileIdentity::of(input).ok());
        let destroys_input: bool = inputs.contains(&file) && replaceable.as_ref() != Some(&file);
        if path.is_dir() {
            return Err(file_error(path)("it is a folder"));
        } else if is_device(path) && !output.may_be_device {
            return Err(file_error(path)("it is a device or a pipe, and a save or a replay needs a file"));
        } else if destroys_input || earlier_outputs.contains(&file) {
            return Err(file_error(path)("it is an input or another output of this run, so it is not written over"));
        }
        earlier_outputs.push(file);
    }
    Ok(())
}

/// Writes a text to a device or a pipe, or else replaces a file with it so that a failure leaves the old file whole.
pub fn write_text(path: &Path, text: &str) -> CliResult {
    let written: io::Result<()> =
        if is_device(path) { fs::write(path, text) } else { replace_file(path, text.as_bytes()) };
    written.map_err(file_error(path))
}

/// Whether a path leads to something other than a regular file, such as standard output.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}
