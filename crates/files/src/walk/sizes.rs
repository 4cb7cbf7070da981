//! Which files of a walk need a `stat` before they are hashed.
//!
//! A size lets the plan start a large file early, but costs a small file a tenth of its time. So the
//! walk keeps a running mean of the sizes that it has seen, and takes only samples while that is low.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// One name in so many is a sample.
const SAMPLE: u64 = 32;
/// Under this mean, a `stat` is a noticeable part of a file's cost.
const SMALL: u64 = 128 << 10;
/// No file counts for more, so that one giant is soon forgotten. The mean starts here.
const CAP: u64 = 4 << 20;
/// Each size moves the mean this part of the way.
const INERTIA: u64 = 16;

/// Which regular files a walk looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stats {
    All,
    Samples,
    Fewest,
}

/// Threads may overwrite each other's changes, which only delays a decision.
pub(super) struct Sizes {
    mean: AtomicU64,
    names: AtomicU64,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { mean: AtomicU64::new(CAP), names: AtomicU64::new(0) }
    }
}

impl Sizes {
    /// Numbers for the next `count` names.
    pub(super) fn turns(&self, count: usize) -> Range<u64> {
        let first = self.names.fetch_add(count as u64, Relaxed);
        first..first + count as u64
    }

    /// The size to assume for the name with this number, unless it is to be looked at.
    pub(super) fn guess(&self, turn: u64) -> Option<u64> {
        Some(self.mean.load(Relaxed)).filter(|&mean| mean < SMALL && !turn.is_multiple_of(SAMPLE))
    }

    pub(super) fn record(&self, len: u64) {
        self.mean
            .store((self.mean.load(Relaxed) * (INERTIA - 1) + len.min(CAP)) / INERTIA, Relaxed);
    }
}
