//! What comes out of a run.

use std::ops::Deref;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use hashlanes_registry::DigestBytes;
use smallvec::SmallVec;

use crate::FileError;

/// An input's tag and its result. Only a note or a barrier has no result.
pub type Output<T> = (T, Option<Result<HashedFile, FileError>>);

/// A file that was read to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HashedFile {
    /// The path as it was given, or as a walk spelled it.
    pub path: PathBuf,
    /// How many bytes were hashed.
    pub len: u64,
    /// When it had last changed, as seen before any of it was read. A stream has no time.
    pub modified: Option<SystemTime>,
    /// One for each algorithm, in their order.
    pub digests: Digests,
}

/// The digests of one file. It dereferences to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Digests(pub(crate) SmallVec<[DigestBytes; 1]>);

impl Deref for Digests {
    type Target = [DigestBytes];

    fn deref(&self) -> &[DigestBytes] {
        &self.0
    }
}

impl FromIterator<DigestBytes> for Digests {
    fn from_iter<I: IntoIterator<Item = DigestBytes>>(digests: I) -> Self {
        Self(digests.into_iter().collect())
    }
}

/// What came of waiting a limited time for a result.
#[derive(Debug)]
pub enum Next<O> {
    /// The next result.
    Ready(O),
    /// The time ran out first.
    Pending,
    /// There are no more.
    Done,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Bytes read so far.
    pub bytes_read: u64,
    /// The size of the regular files found so far. Streams do not count.
    pub bytes_found: u64,
    /// Files whose result has been handed back.
    pub files_done: u64,
}

/// Turns a call with a timeout into one that waits as long as it takes.
pub fn wait<O>(mut next: impl FnMut(Duration) -> Next<O>) -> Option<O> {
    loop {
        match next(Duration::from_secs(3600)) {
            Next::Ready(output) => return Some(output),
            Next::Pending => {}
            Next::Done => return None,
        }
    }
}
