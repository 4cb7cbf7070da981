//! Why a list was not updated.

use std::path::PathBuf;
use std::{error, fmt, io};

use hashlanes_lists::Cause;
use hashlanes_registry::Algorithm;

/// A list that could not be updated. It is whole, as it was last saved.
#[derive(Debug)]
pub struct Error {
    /// The list.
    pub list: PathBuf,
    /// What went wrong.
    pub kind: ErrorKind,
}

/// The cause of an [`Error`].
#[derive(Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The list could not be read or written.
    Io(io::Error),
    /// The journal could not be read or written.
    Journal(io::Error),
    /// Another update of the list is running.
    Busy,
    /// Another program changed the list during the run.
    Overtaken,
    /// The list is a mount point, which no rename can replace.
    Mounted,
    /// The list is signed, and a change would break the signature.
    Signed,
    /// The list is saved as UTF-16.
    Utf16,
    /// The line with this number is bad.
    BadLine(u64, Cause),
    /// The line with this number is in a form that cannot be written.
    ForeignLine(u64),
    /// The line with this number gives a file a second, different digest.
    Contradiction(u64),
    /// The line with this number has no tag, and does not fit the algorithm of the others.
    MixedLine(u64),
    /// No listed file can be read to find the list's algorithm.
    UnknownAlgorithm,
    /// The name of a new list gives an algorithm that this build lacks.
    NamedAlgorithm(Cause),
    /// The list has these algorithms, and others were asked for.
    OtherAlgorithms(Vec<Algorithm>),
    /// The list has this name for a file that the run finds under another name.
    OtherNames(PathBuf),
    /// The list has one digest for this whole directory.
    TreeDigest(PathBuf),
}

impl From<io::Error> for ErrorKind {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Journal(error) => write!(f, "its journal: {error}"),
            Self::Busy => f.write_str("another update of it is running"),
            Self::Overtaken => f.write_str("another program changed it during the update"),
            Self::Mounted => f.write_str("it is a mount point, so it cannot be replaced in one step; mount its directory instead"),
            Self::Signed => f.write_str("it is signed, and an update would break the signature"),
            Self::Utf16 => f.write_str("it is saved as UTF-16; convert it to UTF-8 first"),
            Self::BadLine(line, cause) => write!(f, "line {line} is damaged: {cause}"),
            Self::ForeignLine(line) => write!(f, "line {line} is in a form that an update cannot write back"),
            Self::Contradiction(line) => write!(f, "line {line} gives a file a second, different digest"),
            Self::MixedLine(line) => write!(f, "line {line} has no tag, and its algorithm differs from that of other lines"),
            Self::UnknownAlgorithm => f.write_str("none of its files can be read to find its algorithm, so that must be named"),
            Self::NamedAlgorithm(cause) => write!(f, "its name gives an algorithm, but {cause}"),
            Self::OtherAlgorithms(algorithms) => {
                let name = |own: &Algorithm| match own.part_size() {
                    Some(size) => format!("{own} (in parts of {size} bytes)"),
                    None => own.to_string(),
                };
                let names: Vec<_> = algorithms.iter().map(name).collect();
                write!(f, "it holds {} digests, and keeps its algorithm", names.join(" and "))
            }
            Self::OtherNames(name) => write!(
                f,
                "it has the name '{}' for a file that this run names differently; \
                 use the directory and the arguments that made the list",
                name.display()
            ),
            Self::TreeDigest(name) => write!(f, "it holds one digest for the whole of '{}'", name.display()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.list.display(), self.kind)
    }
}

impl error::Error for Error {}
