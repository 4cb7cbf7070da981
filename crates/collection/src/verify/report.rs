//! What a check or an audit finds.

use std::io;
use std::path::PathBuf;

use hashlanes_files::{FileError, FileErrorKind};
use hashlanes_lists::{Cause, Claim, Signature};
use hashlanes_registry::{Algorithm, DigestBytes};

use crate::moves::Move;

/// One finding. Those of a list come between its `Start` and its `End`, in the order of its lines.
#[derive(Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "nearly every report is the large one")]
pub enum Report {
    /// A list begins. Standard input has the name `-`.
    Start(PathBuf),
    /// A listed file. In an audit each path comes once, with its worst verdict.
    File(Checked),
    /// A bad line that a lenient check passes over.
    Malformed(u64, Cause),
    /// A bad line, which fails its list.
    Refused(u64, Cause),
    /// The list is signed. The signature is not checked.
    Signed(Signature),
    /// The list's journal could not be read, or is damaged. The check does without it.
    Journal(io::Error),
    /// The list has ended.
    End(Summary),
    /// A regular file that no list has, by its path below the audit's root.
    New(PathBuf),
    /// Missing files that were found under other names.
    Moved(Move),
    /// Part of the directory could not be searched for new files.
    Unsearched(FileError),
    /// The audit has ended.
    Audited(AuditSummary),
}

/// What became of a listed file, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It has every digest that its line gives.
    Ok,
    /// It was read, and differs.
    Failed,
    /// It could not be read.
    Unreadable,
    /// It does not exist.
    Missing,
}

/// Why a file differs. All but the last come from the list's journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnosis {
    /// It has the time that it had when its digest was taken.
    LikelyCorrupt,
    /// It has a later time and another size.
    Edited,
    /// It has a digest that the list once had for it.
    OutOfDate,
    /// It has an earlier time, so it is an out-of-date copy or a damaged one.
    Older,
    /// It has a later time, and yet does not look edited.
    Suspect,
    /// It is the list itself, which cannot hold its own digest.
    ListItself,
}

/// A listed file and its verdict.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The name that was used: less any prefix and, in an audit, below the root.
    pub name: Vec<u8>,
    /// The path that was opened.
    pub path: PathBuf,
    /// The name in the list, if this is another spelling, or the `FILE` of a `FILE.sha256`.
    pub listed_as: Option<Vec<u8>>,
    /// The line of the list.
    pub line: u64,
    /// The verdict.
    pub verdict: Verdict,
    /// The first digest of the line that does not hold, or else its longest. If it holds, its
    /// algorithm is the one that matched, with the part size of an S3 digest.
    pub expected: Claim,
    /// The file's digest in that algorithm, if it was read.
    pub actual: Option<DigestBytes>,
    /// How many bytes were read.
    pub size: Option<u64>,
    /// The size that the line gives.
    pub listed_size: Option<u64>,
    /// Why it is unreadable or missing.
    pub error: Option<FileErrorKind>,
    /// Whether it matched in another algorithm than the likeliest.
    pub unexpected_algorithm: bool,
    /// Whether another digest of the line holds, although this one does not.
    pub partly_matched: bool,
    /// For a failed file, an algorithm that does match but is never guessed.
    pub would_match: Option<Algorithm>,
    /// For a failed file, why it differs, if that is known.
    pub diagnosis: Option<Diagnosis>,
    pub(super) list: usize,
    pub(super) modified: Option<std::time::SystemTime>,
    /// The name that it would have had with no other spelling.
    pub(super) first_name: Option<Vec<u8>>,
}

/// The counts of one list, by line.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// Files that are intact.
    pub matched: u64,
    /// Files that differ.
    pub mismatched: u64,
    /// Files that could not be read.
    pub unreadable: u64,
    /// Files that do not exist.
    pub missing: u64,
    /// Entries outside the part that was asked for.
    pub skipped: u64,
    /// Bad lines that a lenient check passed over.
    pub malformed: u64,
    /// Bad lines that fail the list.
    pub refused: u64,
    /// Why the list could not be read to its end.
    pub error: Option<io::Error>,
    /// Whether a file matched, and nothing went wrong that the settings do not forgive.
    pub passed: bool,
}

impl Summary {
    /// How many entries were checked.
    pub fn entries(&self) -> u64 {
        self.matched + self.mismatched + self.unreadable + self.missing
    }
}

/// The counts of an audit, by path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditSummary {
    /// Files that are intact.
    pub ok: u64,
    /// Files that differ.
    pub failed: u64,
    /// Those of the failed files that are [likely corrupt](Diagnosis::LikelyCorrupt).
    pub likely_corrupt: u64,
    /// Files that could not be read.
    pub unreadable: u64,
    /// Listed files that do not exist, and were not found to have moved.
    pub missing: u64,
    /// Files that no list has, and that were not found to have moved.
    pub new: u64,
    /// Files that have moved.
    pub moved: u64,
    /// Unlisted symbolic links, which were passed over.
    pub links: u64,
    /// Unlisted FIFOs, sockets and devices, which were passed over.
    pub special: u64,
    /// Whether the directory holds exactly the listed files, all intact.
    pub passed: bool,
}
