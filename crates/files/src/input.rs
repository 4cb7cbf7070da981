//! What goes into a run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashlanes_registry::Algorithm;

use crate::own_file::OwnFiles;
use crate::pipeline::Access;
use crate::settings::Algorithms;
use crate::sys::Seen;
use crate::{Entry, EntryKind, FileError, FileErrorKind, Root};

/// One thing for a [`Run`](crate::Run) or a [`Queue`](crate::Queue) to do. Its tag comes back with
/// its result, and never leaves the caller's thread.
#[derive(Debug)]
pub struct Input<T = ()> {
    pub(crate) tag: T,
    pub(crate) source: Source,
    pub(crate) algorithms: Option<Algorithms>,
}

#[derive(Debug)]
pub(crate) enum Source {
    File(PathBuf, Access),
    /// A regular file that a walk has found, with what it saw or guessed.
    Found(PathBuf, Access, Seen, Option<Arc<OwnFiles>>),
    Bytes(PathBuf, Vec<u8>),
    Failed(FileError),
    Note,
    Barrier,
}

impl<T> Input<T> {
    /// A file of any kind, through any links.
    ///
    /// A FIFO or a device may block, and whoever feeds it may be writing the files named after it.
    /// So it is read alone: after all before it, and before any after it.
    pub fn path(tag: T, path: impl Into<PathBuf>) -> Self {
        Self::new(tag, Source::File(path.into(), Access::AnyKind))
    }

    /// A regular file, through any links. Anything else fails at once.
    pub fn regular(tag: T, path: impl Into<PathBuf>) -> Self {
        Self::new(tag, Source::File(path.into(), Access::Regular))
    }

    /// A regular file at the path `relative` below `root`. A path that is absolute, has `..` or
    /// passes through a link fails at once. The result's path starts with the root's.
    pub fn beneath(tag: T, root: &Root, relative: impl AsRef<Path>) -> Self {
        let relative = relative.as_ref();
        let path = root.path().join(relative);
        let source = match (Root::contains(relative), root.follow) {
            (false, _) => Source::Failed(FileError::new(path, FileErrorKind::Outside)),
            (true, true) => Source::File(path, Access::Regular),
            (true, false) => {
                let real = root.real_path().join(relative).into();
                Source::File(path, Access::NoLinks(real))
            }
        };
        Self::new(tag, source)
    }

    /// A file that a walk found. It fails at once if it is not, or is no longer, a regular file.
    pub fn entry(tag: T, entry: Entry) -> Self {
        let access = if entry.follow { Access::Regular } else { Access::NotLink };
        let kind = match entry.kind {
            EntryKind::File => {
                let seen = Seen { len: entry.len, modified: entry.modified, device: entry.device };
                return Self::new(tag, Source::Found(entry.path, access, seen, entry.unseen));
            }
            EntryKind::Link => FileErrorKind::Link,
            EntryKind::Special => FileErrorKind::NotRegular,
        };
        Self::failed(tag, FileError::new(entry.path, kind))
    }

    /// What is left of standard input, under the name `-`. It is read alone, as a FIFO is.
    pub fn stdin(tag: T) -> Self {
        Self::new(tag, Source::File("-".into(), Access::Stdin))
    }

    /// Bytes that are already in memory, under the name `path`.
    pub fn bytes(tag: T, path: impl Into<PathBuf>, bytes: Vec<u8>) -> Self {
        Self::new(tag, Source::Bytes(path.into(), bytes))
    }

    /// An error that is to come back in its place among the results.
    pub fn failed(tag: T, error: FileError) -> Self {
        Self::new(tag, Source::Failed(error))
    }

    /// No file: only the tag comes back, in its place among the results.
    pub fn note(tag: T) -> Self {
        Self::new(tag, Source::Note)
    }

    /// A note that holds back all later inputs until it has come back. An iterator gives one before
    /// it waits for a pipe, so that the results so far are not kept waiting too.
    pub fn barrier(tag: T) -> Self {
        Self::new(tag, Source::Barrier)
    }

    /// Hashes this input with `algorithms` instead of the hasher's.
    pub fn algorithms(self, algorithms: &[Algorithm]) -> Self {
        Self { algorithms: Some(algorithms.into()), ..self }
    }

    fn new(tag: T, source: Source) -> Self {
        Self { tag, source, algorithms: None }
    }
}
