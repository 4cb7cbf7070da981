//! Whether a file must be read, and whether one that differs was edited. Nothing here asks the disk.

use std::fmt;

use crate::journal::{Mark, Record, Time};

/// A file's size and time.
#[derive(Clone, Copy, PartialEq)]
pub struct Seen {
    pub size: u64,
    pub time: Time,
}

/// Why a file that differs is not taken for an edited one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suspicion {
    /// Its time is the recorded one.
    SameTime,
    /// Its time is earlier.
    Older,
    /// Its time is in the future.
    Future,
    /// It is empty.
    Empty,
    /// Its size is the recorded one.
    SameSize,
    /// It was missing in between.
    WasMissing,
    /// Most of the files that had a new time were unchanged, as after a copy.
    TimesMeanNothing,
    /// It has the content of another listed file, which is no longer in its place.
    OtherContent,
    /// Its record was lost with a damaged part of the journal.
    NoRecord,
    /// An earlier run reported it.
    Reported,
}

impl fmt::Display for Suspicion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SameTime => "it differs, but its time is the same",
            Self::Older => "it differs, and is older than its digest",
            Self::Future => "it differs, and is dated in the future",
            Self::Empty => "it is now empty",
            Self::SameSize => "it differs, but its size is the same",
            Self::WasMissing => "it was missing, and came back different",
            Self::TimesMeanNothing => "it differs, and most files with a new time do not",
            Self::OtherContent => "it has the content of another listed file",
            Self::NoRecord => "it differs, and its record is lost",
            Self::Reported => "it is not yet restored or accepted",
        })
    }
}

/// Whether a listed file must be read. `adopted` is the list's time when it was adopted.
pub fn must_read(record: &Record, seen: Seen, adopted: Option<Time>) -> bool {
    let is_vouched_for = match record.size {
        Some(size) => (size, record.time) == (seen.size, Some(seen.time)),
        None => record.time.and(adopted).is_some_and(|adopted| seen.time < adopted),
    };
    !is_vouched_for || record.mark.suspect || record.mark.doubtful
}

/// Whether a file's time is all that made it worth reading, so that it says what times are worth.
pub fn is_read_for_its_time(record: &Record, seen: Seen) -> bool {
    !record.mark.suspect && record.time.is_some_and(|time| time != seen.time)
}

/// Why a file that differs does not look edited, if it does not. Of the files that were read for
/// their time, `same` of `all` turned out the same.
pub fn suspicion(
    record: &Record,
    seen: Seen,
    now: Time,
    (same, all): (u64, u64),
) -> Option<Suspicion> {
    let Some(then) = record.time else { return Some(Suspicion::NoRecord) };
    let reasons = [
        (seen.size == 0, Suspicion::Empty),
        (record.size.is_some() && seen.time.is_copy_of(then), Suspicion::SameTime),
        (seen.time <= then, Suspicion::Older),
        (seen.time.is_in_the_future(now), Suspicion::Future),
        (record.mark.missing, Suspicion::WasMissing),
        (record.size == Some(seen.size), Suspicion::SameSize),
        (record.mark.suspect, Suspicion::Reported),
        (2 * same > all, Suspicion::TimesMeanNothing),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

/// The record of a file that has its digest. It was looked at between `start` and `now`.
pub fn renewed(seen: Seen, start: Time, now: Time) -> Record {
    let mark = Mark { doubtful: seen.time.is_doubtful(start, now), ..Mark::default() };
    Record { size: Some(seen.size), time: Some(seen.time), mark }
}
