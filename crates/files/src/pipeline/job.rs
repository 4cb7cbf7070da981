//! One file's request and its result, as the stages hand them on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use hashlanes_registry::{Algorithm, AlgorithmError};

use crate::hashed::{Digests, HashedFile};
use crate::own_file::OwnFiles;
use crate::settings::Algorithms;
use crate::sys::Seen;
use crate::{FileError, FileErrorKind};

/// Files from this size on are planned one by one.
pub(super) const LARGE: u64 = 1 << 20;
/// Below this, a file is not worth more than one lane.
pub(super) const GIANT: u64 = 4 << 20;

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
pub(super) struct Job {
    /// Its place among the inputs.
    pub index: u64,
    pub path: PathBuf,
    pub access: Access,
    /// What was found of it. It may have changed since.
    pub seen: Seen,
    /// If a walk spared its `stat`, so that its size is a guess: the files that it must not be.
    pub unseen: Option<Arc<OwnFiles>>,
    /// Whether it may be mapped.
    pub maps: bool,
    pub algorithms: Algorithms,
}

/// A job's result.
pub(super) struct Done {
    pub index: u64,
    /// The size that the plan knew it by.
    pub planned_len: u64,
    /// There is none for a file that its walk would have left out. It is boxed, because a window of
    /// large slots costs a page fault every few files.
    pub result: Option<Box<Result<HashedFile, FileError>>>,
}

impl Job {
    pub(super) fn is_stream(&self) -> bool {
        matches!(self.access, Access::Stream | Access::Stdin)
    }

    /// Fails if `len` bytes are more than one of the algorithms can take.
    pub(super) fn check_len(&self, len: u64) -> Result<(), FileErrorKind> {
        let exceeded = |algorithm: &&Algorithm| algorithm.max_len().is_some_and(|most| len > most);
        match self.algorithms.iter().find(exceeded).and_then(|algorithm| algorithm.part_size()) {
            Some(part_size) => {
                Err(FileErrorKind::TooLong(AlgorithmError::TooManyParts { len, part_size }))
            }
            None => Ok(()),
        }
    }

    pub(super) fn succeed(self, len: u64, modified: Option<SystemTime>, digests: Digests) -> Done {
        if let Err(kind) = self.check_len(len) {
            return self.fail(kind);
        }
        let result = Ok(HashedFile { path: self.path, len, modified, digests });
        Done { index: self.index, planned_len: self.seen.len, result: Some(result.into()) }
    }

    pub(super) fn leave_out(self) -> Done {
        Done { index: self.index, planned_len: self.seen.len, result: None }
    }

    pub(super) fn fail(self, kind: impl Into<FileErrorKind>) -> Done {
        let result = Err(FileError::new(self.path, kind));
        Done { index: self.index, planned_len: self.seen.len, result: Some(result.into()) }
    }
}

/// A job, and whether it is known to be a regular file.
pub(super) type Name = (Job, bool);

pub(super) enum Finding {
    Regular(Seen),
    Stream,
    Failed(FileErrorKind),
}

/// The findings about a run of names, and the run's number.
pub(super) struct Looked(pub u64, pub Vec<(Name, Finding)>);
