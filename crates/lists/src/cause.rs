//! Why a line gave no entry.

use std::fmt::{self, Display};

use hashlanes_registry::Algorithm;

/// Why a line gave no entry. It displays as a short phrase that holds no raw text of the list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The line is not in the list's format.
    NotAChecksum,
    /// The line is binary data.
    Binary,
    /// The line has a digest and a NUL byte.
    Nul,
    /// The line seems to be several that end in CR alone, among lines that end in LF.
    LoneCr,
    /// The digest belongs to no file.
    NoName,
    /// The file has no digest.
    NoDigest,
    /// The name has an escape that GNU does not write.
    BadEscape,
    /// An untagged digest of so many hex digits fits no algorithm in play.
    Length(usize),
    /// A pasted digest of so few bits is a mere checksum, which is never guessed.
    Short(usize),
    /// The digest is not one of the algorithm that the list names.
    BadDigest(Algorithm),
    /// The name, in printable ASCII, of an algorithm that this build lacks.
    Lacking(String),
    /// The digest is of this algorithm, and the caller asked for others.
    NotAsked(Algorithm),
    /// The `-N` of an S3 digest is not from 1 to 10,000.
    PartCount,
    /// A JSON line records that its file could not be read.
    RecordedError,
    /// The line names `-`, and the list is on standard input.
    StdinTwice,
    /// A row has more cells than the table has columns, or a quote that does not end.
    Cells,
    /// A row or an object has more than one name.
    SeveralNames,
    /// PowerShell cut the path to fit its column.
    CutPath,
    /// PowerShell cut the digest to fit its column.
    CutDigest,
    /// The text is not valid JSON from this column on.
    Json(usize),
    /// A signed message has no end.
    NoSignature,
    /// A signature that holds no text.
    DetachedSignature,
    /// A checksum lies outside the signed text.
    Unsigned,
    /// Signed text has a line that a PGP program may read otherwise.
    BadArmor,
    /// The list is in this format, which is not read.
    Foreign(&'static str),
    /// So many lines in a row are no checksums that the rest was not read.
    NotAList,
    /// The line is longer than [`MAX_LINE_LEN`](crate::MAX_LINE_LEN).
    TooLong,
    /// A JSON array or document is longer than 64 MiB.
    DocumentTooLong,
}

impl Cause {
    /// Whether it fails even a lenient check, since it is about more than one line.
    pub fn is_fatal(&self) -> bool {
        use Cause::*;
        matches!(self, Unsigned | BadArmor | Foreign(_) | NotAList | TooLong | DocumentTooLong)
    }

    /// The cause for a word of so many hex digits that is no digest.
    pub(crate) fn of_length(digits: usize) -> Self {
        if digits < 7 { Self::NotAChecksum } else { Self::Length(digits) }
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const EXPORT: &str = "save Get-FileHash's output with Export-Csv";
        f.write_str(match self {
            Self::NotAChecksum => "not a checksum line in the format of this list",
            Self::Binary => "binary data, not a checksum line",
            Self::Nul => "it has a NUL byte (a -z list, or UTF-16 with no byte-order mark?)",
            Self::LoneCr => "some lines end in CR alone; convert the list with tr '\\r' '\\n'",
            Self::NoName => "a digest with no file name",
            Self::NoDigest => "a name or a heading with no digest",
            Self::BadEscape => r"the name has an escape other than \\, \n or \r",
            Self::Length(digits) => {
                return write!(f, "a digest of {digits} hex digits has the wrong length");
            }
            Self::Short(bits) => return write!(f, "a checksum of {bits} bits needs its algorithm"),
            Self::BadDigest(algorithm) => {
                let bits = 8 * algorithm.digest_len();
                return write!(f, "not a {algorithm} digest of {bits} bits");
            }
            Self::Lacking(name) => return write!(f, "{name} is not supported"),
            Self::NotAsked(algorithm) => {
                return write!(f, "a {algorithm} digest, and another algorithm was asked for");
            }
            Self::PartCount => "an S3 digest has from 1 to 10,000 parts",
            Self::RecordedError => "it records an error instead of a digest",
            Self::StdinTwice => "standard input is the list itself",
            Self::Cells => "its cells do not fit the columns; quote a cell that has the separator",
            Self::SeveralNames => "it has more than one name; give each file a row of its own",
            Self::CutPath => return write!(f, "the path is cut short; {EXPORT}"),
            Self::CutDigest => return write!(f, "the digest is cut short; {EXPORT}"),
            Self::Json(column) => return write!(f, "not valid JSON, at column {column}"),
            Self::NoSignature => "the signed message ends before its PGP signature does",
            Self::DetachedSignature => "a detached signature, which holds no checksums",
            Self::Unsigned => "a checksum outside the PGP-signed text",
            Self::BadArmor => "the PGP armour or its text has been altered",
            Self::Foreign(format) => return write!(f, "the list is {format}, which is not read"),
            Self::NotAList => "this is not a checksum list from here on; the rest is not read",
            Self::TooLong => "the line is over 1 MiB long; the rest of the list is not read",
            Self::DocumentTooLong => "the JSON is over 64 MiB long; write one object a line",
        })
    }
}

impl std::error::Error for Cause {}
