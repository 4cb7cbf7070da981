//! What differs between operating systems, and the limits that a process runs under.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

mod limits;
mod pace;

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::SystemTime;

pub(crate) use limits::{Role, open_file_budget, spawn};
pub(crate) use pace::Pace;
pub use platform::*;

#[allow(missing_docs)]
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    File,
    Directory,
    Link,
    Special,
}

#[allow(missing_docs)]
pub struct Stat {
    pub kind: Kind,
    pub len: u64,
    pub modified: Option<SystemTime>,
    pub changed: Option<SystemTime>,
    mark: Mark,
}

/// What the pipeline keeps of a regular file's [`Stat`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Seen {
    pub len: u64,
    pub modified: Option<SystemTime>,
    pub device: u64,
}

impl Seen {
    /// Whether the system says that an open file is still like this.
    pub(crate) fn is_still(&self, file: &File) -> bool {
        stat_file(file).is_ok_and(|now| now.seen() == *self)
    }
}

impl Stat {
    pub(crate) fn seen(&self) -> Seen {
        Seen { len: self.len, modified: self.modified, device: self.device() }
    }
}

/// What is at `path`, or nothing if the system says that there is no such name. Any other error
/// is no answer.
pub fn stat_if_present(path: &Path, follow: bool) -> io::Result<Option<Stat>> {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    match stat(path, follow) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) => {
            Ok(None)
        }
        found => found.map(Some),
    }
}

/// Which symbolic links an open may pass through.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Links {
    Any,
    /// Any but the last component of the path.
    NotLast,
    None,
}

/// What came of a read that was not allowed to wait.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has such reads"))]
pub(crate) enum Cached {
    Read(usize),
    /// The bytes are not in memory.
    Miss,
    /// The file system cannot tell.
    Unknown,
}
