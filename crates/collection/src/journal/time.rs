//! A file's time, and what a coarse clock can do to it.

use std::fmt;
use std::time::SystemTime;

const SECOND: i128 = 1_000_000_000;
/// The coarsest step of a file system's clock, which is FAT's.
const COARSEST_TICK: i128 = 2 * SECOND;

/// A file's time, in nanoseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))]
pub struct Time(i128);

impl Time {
    pub fn now() -> Self {
        Self::of(Some(SystemTime::now()))
    }

    /// A file with no time counts as one from 1970.
    pub fn of(time: Option<SystemTime>) -> Self {
        match time.unwrap_or(SystemTime::UNIX_EPOCH).duration_since(SystemTime::UNIX_EPOCH) {
            Ok(after) => Self(after.as_nanos() as i128),
            Err(before) => Self(-(before.duration().as_nanos() as i128)),
        }
    }

    /// Whether it is later than `now` by more than a file system rounds up.
    pub fn is_in_the_future(self, now: Self) -> bool {
        self.0 > now.0 + COARSEST_TICK
    }

    /// Whether a file that was read between `start` and `now` could be edited and keep this time.
    pub fn is_doubtful(self, start: Self, now: Self) -> bool {
        self.0 % SECOND == 0 && self.0 >= start.0 - COARSEST_TICK && !self.is_in_the_future(now)
    }

    /// Whether this is `original`, or what a copy to a file system with a coarser clock makes of it.
    pub fn is_copy_of(self, original: Self) -> bool {
        // The steps of NTFS, of many copying programs, of exFAT and of the others.
        let steps = [1, 100, 1000, SECOND / 100, SECOND, COARSEST_TICK];
        steps.iter().any(|&step| self.0 % step == 0 && (self.0 - original.0).abs() < step)
    }

    pub fn parse(text: &[u8]) -> Option<Self> {
        let (seconds, nanoseconds) = str::from_utf8(text).ok()?.split_once('.')?;
        let (seconds, nanoseconds): (i64, u32) = (seconds.parse().ok()?, nanoseconds.parse().ok()?);
        Some(Self(i128::from(seconds) * SECOND + i128::from(nanoseconds)))
    }

    /// The date and time in UTC, as in `2027-01-02T15:04:05Z`.
    pub fn date(self) -> impl fmt::Display {
        let seconds = u64::try_from(self.0 / SECOND).unwrap_or(0).min(253_402_300_799);
        humantime::format_rfc3339_seconds(
            SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(seconds),
        )
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.0;
        write!(f, "{}.{:09}", time.div_euclid(SECOND), time.rem_euclid(SECOND))
    }
}
