//! Opens files in a way that cannot hang on a FIFO, and that refuses links without a race.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::fs::{CWD, Mode, OFlags, openat};
use rustix::io::{Errno, retry_on_intr};

use super::{as_path, stat, stat_at, stat_file};
use crate::FileErrorKind;
use crate::sys::{Kind, Links, Stat};

const PATH_MAX: usize = if cfg!(target_os = "linux") { 4096 } else { 1024 };
const READ: OFlags = OFlags::RDONLY.union(OFlags::CLOEXEC).union(OFlags::NOCTTY);
#[cfg(target_os = "linux")]
const SEARCH: OFlags = OFlags::PATH.union(OFlags::DIRECTORY).union(OFlags::CLOEXEC);
#[cfg(not(target_os = "linux"))]
const SEARCH: OFlags = READ.union(OFlags::DIRECTORY);

/// Reaches files through a handle on the last one's directory, which spares the kernel a walk
/// along the whole path. The default keeps no handle.
#[derive(Default)]
pub(crate) struct Opener {
    keeps_handle: bool,
    directory: Vec<u8>,
    without_links: bool,
    handle: Option<OwnedFd>,
}

impl Opener {
    pub(crate) fn new(keeps_handle: bool) -> Self {
        Self { keeps_handle, ..Self::default() }
    }

    /// Closes the handle, so that a directory that has been replaced is opened afresh.
    pub(crate) fn forget(&mut self) {
        self.directory.clear();
        self.handle = None;
    }

    pub(crate) fn stat(&mut self, path: &Path, links: Links) -> io::Result<Stat> {
        let follow = links == Links::Any;
        match self.split(path, links == Links::None) {
            Some((directory, base)) => stat_at(directory, base, follow),
            None => stat(path, follow),
        }
    }

    /// Opens what should be a regular file. The caller checks that it is one.
    pub(crate) fn open(&mut self, path: &Path, links: Links) -> Result<File, FileErrorKind> {
        let mut open = |mut flags: OFlags| {
            flags.set(OFlags::NOFOLLOW, links != Links::Any);
            retry_on_intr(|| match self.split(path, links == Links::None) {
                Some((directory, base)) => openat(directory, base, flags, Mode::empty()),
                None if links == Links::None => open_without_links(path, flags),
                None => openat(CWD, path, flags, Mode::empty()),
            })
        };
        let opened = match open(READ | OFlags::NONBLOCK) {
            // A file server holds a lease on the file, and a plain open waits until it lets go.
            Err(Errno::WOULDBLOCK) if stat(path, true).is_ok_and(|s| s.kind == Kind::File) => {
                open(READ)
            }
            opened => opened,
        };
        opened.map(File::from).map_err(|error| match error {
            Errno::LOOP if links != Links::Any => FileErrorKind::Link,
            error => FileErrorKind::Io(error.into()),
        })
    }

    /// A directory is opened when it comes a second time in a row.
    fn split<'a>(&mut self, path: &'a Path, without_links: bool) -> Option<(&OwnedFd, &'a Path)> {
        let path = path.as_os_str().as_bytes();
        let (directory, base) = path.split_at(memchr::memrchr(b'/', path)? + 1);
        // An over-long path must fail whichever way it is reached, unless it is so long only
        // because it starts at the top.
        let over_long = path.len() >= PATH_MAX;
        if base.is_empty() || if over_long { !without_links } else { !self.keeps_handle } {
            return None;
        }
        let again = (directory, without_links) == (&self.directory, self.without_links);
        if !again {
            directory.clone_into(&mut self.directory);
            (self.without_links, self.handle) = (without_links, None);
        }
        if (again || over_long) && self.handle.is_none() {
            self.handle = match without_links {
                true => open_without_links(as_path(directory), SEARCH).ok(),
                false => openat(CWD, directory, SEARCH, Mode::empty()).ok(),
            };
        }
        Some((self.handle.as_ref()?, as_path(base)))
    }
}

/// Fails with `ELOOP` if any component of `path` is a link.
fn open_without_links(path: &Path, flags: OFlags) -> Result<OwnedFd, Errno> {
    #[cfg(target_os = "linux")]
    {
        let resolve = rustix::fs::ResolveFlags::NO_SYMLINKS;
        match rustix::fs::openat2(CWD, path, flags, Mode::empty(), resolve) {
            // Kernels before 5.6 and some containers lack the call.
            Err(Errno::NOSYS | Errno::PERM | Errno::NAMETOOLONG) => {}
            opened => return opened,
        }
    }
    open_step_by_step(path, flags)
}

fn open_step_by_step(path: &Path, flags: OFlags) -> Result<OwnedFd, Errno> {
    let mut reached: Option<OwnedFd> = None;
    let mut names = path.iter().peekable();
    while let Some(name) = names.next() {
        let parent = reached.as_ref().map_or(CWD, AsFd::as_fd);
        let flags = OFlags::NOFOLLOW | if names.peek().is_some() { SEARCH } else { flags };
        // Systems differ in the error that a link gives here.
        let is_link = || stat_at(parent, name.as_ref(), false).is_ok_and(|s| s.kind == Kind::Link);
        let opened = openat(parent, name, flags, Mode::empty());
        reached = Some(opened.map_err(|error| if is_link() { Errno::LOOP } else { error })?);
    }
    reached.ok_or(Errno::NOENT)
}

/// Opens a FIFO or a device. On Linux the wait for a FIFO's writer is left to the first read,
/// which can be cancelled.
pub(crate) fn open_stream(path: &Path) -> io::Result<File> {
    use std::os::unix::fs::FileTypeExt;

    let mut flags = READ;
    if cfg!(target_os = "linux") && path.metadata()?.file_type().is_fifo() {
        flags |= OFlags::NONBLOCK;
    }
    Ok(retry_on_intr(|| openat(CWD, path, flags, Mode::empty()))?.into())
}

/// The same regular file, with a position and a read-ahead state of its own.
pub(crate) fn reopen(file: &File) -> Option<File> {
    let path = cfg!(target_os = "linux").then(|| format!("/proc/self/fd/{}", file.as_raw_fd()))?;
    let other = openat(CWD, path, READ | OFlags::NONBLOCK, Mode::empty()).ok()?;
    (stat_file(&other).ok()?.mark == stat_file(file).ok()?.mark).then(|| other.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opening_step_by_step_refuses_a_link_anywhere() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        std::fs::create_dir(root.join("d")).unwrap();
        std::fs::write(root.join("d/f"), "").unwrap();
        std::os::unix::fs::symlink("d", root.join("e")).unwrap();
        std::os::unix::fs::symlink("f", root.join("d/g")).unwrap();
        let error = |name| open_step_by_step(&root.join(name), READ).err();
        let expected = [None, Some(Errno::LOOP), Some(Errno::LOOP), Some(Errno::NOENT)];
        assert_eq!(["d/f", "e/f", "d/g", "d/h"].map(error), expected);
    }
}
