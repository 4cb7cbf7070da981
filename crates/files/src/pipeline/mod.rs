//! The route that every file takes, from its name to its digests.
//!
//! | Stage | Module | Runs on |
//! |---|---|---|
//! | Find each file's kind and size | `look` | the I/O pool |
//! | Choose who hashes what | `plan` | whoever holds its lock |
//! | Open and read | `reading`, `depth` | a worker if the call is quick, or else the I/O pool |
//! | Hash | `worker`, `lanes`; for one large input `parts` or `relay` | one worker a core |
//! | Put the results in order | `queue`, `run` | the caller |
//!
//! A worker is a state machine. Threads step it in a loop, and the caller steps one of its own
//! when the work is too little to be worth a thread, so a small file takes the same route.

mod buffer;
mod depth;
mod lanes;
mod look;
mod parts;
mod plan;
mod pool;
mod queue;
mod reading;
mod relay;
mod run;
mod shared;
#[cfg(test)]
pub(crate) mod tests;
mod worker;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use hashlanes_registry::{Algorithm, AlgorithmError};
use smallvec::SmallVec;

pub use self::queue::Queue;
pub use self::run::Run;
use crate::{Digests, FileError, FileErrorKind, HashedFile, Next};

pub(crate) type Algorithms = SmallVec<[Algorithm; 2]>;

/// What a path may lead to, and through which links.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Access {
    /// It becomes `Stream` if it proves to be one.
    AnyKind,
    Regular,
    /// A regular file that is not itself a link.
    NotLink,
    /// A regular file, reached by this path with no link at all.
    NoLinks(Box<Path>),
    Stream,
    Stdin,
}

/// One file to hash.
#[derive(Clone, Debug)]
struct Job {
    /// Its place among the inputs.
    index: u64,
    path: PathBuf,
    access: Access,
    /// Its size, time and file system when it was found. It may have changed since.
    len: u64,
    modified: Option<SystemTime>,
    device: u64,
    algorithms: Algorithms,
}

/// A job's result.
struct Done {
    index: u64,
    /// The size that the plan knew it by.
    planned_len: u64,
    result: Result<HashedFile, FileError>,
}

impl Job {
    fn is_stream(&self) -> bool {
        matches!(self.access, Access::Stream | Access::Stdin)
    }

    /// Fails if `len` bytes are more than one of the algorithms can take.
    fn check_len(&self, len: u64) -> Result<(), FileErrorKind> {
        let exceeded = |algorithm: &&Algorithm| algorithm.max_len().is_some_and(|most| len > most);
        match self.algorithms.iter().find(exceeded).and_then(|algorithm| algorithm.part_size()) {
            Some(part_size) => {
                Err(FileErrorKind::TooLong(AlgorithmError::TooManyParts { len, part_size }))
            }
            None => Ok(()),
        }
    }

    fn succeed(self, len: u64, modified: Option<SystemTime>, digests: Digests) -> Done {
        if let Err(kind) = self.check_len(len) {
            return self.fail(kind);
        }
        let result = Ok(HashedFile { path: self.path, len, modified, digests });
        Done { index: self.index, planned_len: self.len, result }
    }

    fn fail(self, kind: impl Into<FileErrorKind>) -> Done {
        let result = Err(FileError::new(self.path, kind));
        Done { index: self.index, planned_len: self.len, result }
    }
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
