//! Where results go, and how `-o` replaces a file in one step.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use crate::os::{self, FileId};

pub enum Destination {
    Stdout,
    /// A FIFO or a device.
    Direct(File),
    /// A file beside the target that has no name until it is complete. So no walk can list it,
    /// and no signal can leave it behind.
    Staged {
        file: File,
        target: PathBuf,
        permissions: Option<Permissions>,
    },
}

impl Destination {
    pub fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        let name = || path.as_os_str().as_encoded_bytes().to_vec();
        let permissions = match fs::metadata(path) {
            // `-o /dev/stdout`: replacing that file would cut off the descriptor.
            Ok(old) if FileId::of_stdout().is_some_and(|id| id.is(&old, name)) => {
                return Ok(Self::Stdout);
            }
            Ok(old) if old.is_file() => Some(old.permissions()),
            Ok(_) => return File::options().write(true).open(path).map(Self::Direct),
            Err(error) if error.kind() == ErrorKind::NotFound && !name().ends_with(b"/") => None,
            Err(error) => return Err(error),
        };
        let target = behind_links(path);
        let directory = directory_of(&target);
        // For a plain message: `tempfile` adds a name of its own to errors.
        fs::metadata(directory)?;
        Ok(Self::Staged { file: tempfile::tempfile_in(directory)?, target, permissions })
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Direct(file) => file.is_terminal(),
            Self::Staged { .. } => false,
        }
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => os::Stdout.write_all(bytes).and_then(|()| os::Stdout.flush()),
            Self::Direct(file) | Self::Staged { file, .. } => file.write_all(bytes),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        let Self::Staged { mut file, target, permissions } = self else { return Ok(()) };
        let directory = directory_of(&target);
        let named = link(&file, directory, &permissions).or_else(|error| match error.kind() {
            ErrorKind::Unsupported => copy(&mut file, directory, &permissions),
            _ => Err(error),
        })?;
        Ok(named.persist(&target)?)
    }
}

/// The file that a write to `path` would reach, whether or not it exists yet.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    // Loops were refused by `metadata`; the bound is for one made since.
    for _ in 0..64 {
        let Ok(target) = fs::read_link(&path) else { break };
        path = directory_of(&path).join(target);
    }
    path
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Some file systems report a full disk only here.
fn settle(file: &File, permissions: &Option<Permissions>) -> io::Result<()> {
    if let Some(permissions) = permissions {
        // Not every file system has modes.
        let _ = file.set_permissions(permissions.clone());
    }
    file.sync_all()
}

/// Gives the finished file a temporary name, where the system can do that.
#[cfg(target_os = "linux")]
fn link(file: &File, directory: &Path, permissions: &Option<Permissions>) -> io::Result<TempPath> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;

    settle(file, permissions)?;
    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |name: &Path| Ok(linkat(CWD, &source, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    let named = Builder::new().make_in(directory, link).map_err(|_| ErrorKind::Unsupported)?;
    Ok(named.into_temp_path())
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path, _: &Option<Permissions>) -> io::Result<TempPath> {
    Err(ErrorKind::Unsupported.into())
}

fn copy(
    file: &mut File,
    directory: &Path,
    permissions: &Option<Permissions>,
) -> io::Result<TempPath> {
    let mut named = Builder::new().make_in(directory, |name| File::create_new(name))?;
    file.rewind()?;
    io::copy(file, named.as_file_mut())?;
    settle(named.as_file(), permissions)?;
    Ok(named.into_temp_path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copying_stands_in_for_linking() {
        let directory = tempfile::tempdir().unwrap();
        let mut file = tempfile::tempfile_in(&directory).unwrap();
        file.write_all(b"results").unwrap();
        let named = copy(&mut file, directory.path(), &None).unwrap();
        assert_eq!(fs::read(&named).unwrap(), b"results");
    }
}
