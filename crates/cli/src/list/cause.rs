//! Why a line gave no entry.

use std::fmt::{self, Display};

use hashlanes::Algorithm;

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    NotAChecksum,
    Nul,
    LoneCr,
    NoName,
    BadEscape,
    /// An untagged digest of so many hex digits fits no algorithm in play.
    Length(usize),
    /// The digest is not one of the algorithm that the line names.
    BadDigest(Algorithm),
    /// The name of an algorithm that we do not have, in printable ASCII.
    Lacking(String),
    StdinTwice,
    NoSignature,
    TooLong,
    Unsigned,
    NoPath,
    CutPath,
    CutDigest,
}

impl Cause {
    /// Whether the line surely stood for a file that now goes unchecked.
    pub(super) fn is_fatal(&self) -> bool {
        matches!(
            self,
            Self::TooLong | Self::Unsigned | Self::NoPath | Self::CutPath | Self::CutDigest
        )
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const EXPORT: &str = "save Get-FileHash's output with Export-Csv";
        match self {
            Self::NotAChecksum => f.write_str("not a checksum line"),
            Self::Nul => {
                f.write_str("it has a NUL byte (a -z list, or UTF-16 with no byte-order mark?)")
            }
            Self::LoneCr => {
                f.write_str("lines end in CR alone; convert the list with tr '\\r' '\\n'")
            }
            Self::NoName => f.write_str("a digest with no file name"),
            Self::BadEscape => f.write_str(r"the name has an escape other than \\, \n or \r"),
            Self::Length(digits) => {
                write!(f, "a digest of {digits} hex digits has the wrong length")
            }
            Self::BadDigest(algorithm) => write!(f, "not a {algorithm} digest"),
            Self::Lacking(name) => write!(f, "{name} is not supported"),
            Self::StdinTwice => f.write_str("standard input is the list itself"),
            Self::NoSignature => f.write_str("the signed message ends before its signature does"),
            Self::TooLong => {
                f.write_str("the line is over 1 MiB long; the rest of the list is not read")
            }
            Self::Unsigned => f.write_str("a checksum outside the PGP-signed text"),
            Self::NoPath => write!(f, "the path is absent; {EXPORT}"),
            Self::CutPath => write!(f, "the path is cut short; {EXPORT}"),
            Self::CutDigest => write!(f, "the digest is cut short; {EXPORT}"),
        }
    }
}
