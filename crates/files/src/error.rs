//! Why a file has no digest.

use std::path::PathBuf;
use std::{error, fmt, io};

use hashlanes_registry::AlgorithmError;

/// A file or directory that could not be found, read or hashed.
#[derive(Debug)]
pub struct FileError {
    /// The path as it was given, or as a walk spelled it.
    pub path: PathBuf,
    /// What went wrong.
    pub kind: FileErrorKind,
}

/// The cause of a [`FileError`].
#[derive(Debug)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The system refused.
    Io(io::Error),
    /// It is a directory, where a file was expected.
    Directory,
    /// It is a FIFO, a socket or a device, where only a regular file will do.
    NotRegular,
    /// It is a symbolic link or lies behind one, where links are not followed.
    Link,
    /// The path leaves its [`Root`](crate::Root).
    Outside,
    /// A link leads to a directory that contains the link.
    Loop,
    /// It changed while it was read, so that no digest would be true of it.
    Changed,
    /// It has more parts than its algorithm allows.
    TooLong(AlgorithmError),
    /// This exclude pattern names two different files under the root.
    AmbiguousPattern(String),
    /// The patterns that bear on it are past a limit.
    Patterns(ExcludeError),
}

impl FileError {
    /// An error about `path`.
    pub fn new(path: impl Into<PathBuf>, kind: impl Into<FileErrorKind>) -> Self {
        Self { path: path.into(), kind: kind.into() }
    }

    /// Whether there is no file at the path.
    pub fn is_not_found(&self) -> bool {
        matches!(&self.kind, FileErrorKind::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }
}

impl From<io::Error> for FileErrorKind {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<FileErrorKind> for io::Error {
    fn from(kind: FileErrorKind) -> Self {
        match kind {
            FileErrorKind::Io(error) => error,
            other => Self::other(other.to_string()),
        }
    }
}

impl From<FileError> for io::Error {
    fn from(error: FileError) -> Self {
        match &error.kind {
            FileErrorKind::Io(cause) => Self::new(cause.kind(), error),
            _ => Self::other(error),
        }
    }
}

impl fmt::Display for FileErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Directory => f.write_str("Is a directory"),
            Self::NotRegular => f.write_str("not a regular file"),
            Self::Link => f.write_str("is a symbolic link, or lies behind one"),
            Self::Outside => f.write_str("lies outside the directory"),
            Self::Loop => f.write_str("file system loop: it leads to a directory that contains it"),
            Self::Changed => f.write_str("changed while it was being read"),
            Self::TooLong(error) => error.fmt(f),
            Self::Patterns(error) => error.fmt(f),
            Self::AmbiguousPattern(pattern) => write!(
                f,
                "the exclude pattern {pattern:?} names one file from here and another from the \
                 current directory; start it with '/' to mean the path below here"
            ),
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.kind)
    }
}

impl error::Error for FileError {}

/// Why a text is not an [`Exclude`](crate::Exclude), or why there are too many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExcludeError(pub(crate) &'static str);

impl fmt::Display for ExcludeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl error::Error for ExcludeError {}
