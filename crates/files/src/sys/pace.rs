//! Learns from the time that system calls take whether they wait for storage.
//!
//! Most calls cannot be told not to wait. Handing each to another thread would cost more than a
//! cached call does, so they are made directly until two have been slow in quick succession. One
//! slow call proves nothing, because the thread may only have lost its core.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// A call that takes longer than this has waited.
const SLOW: Duration = Duration::from_micros(250);
/// How many quick calls make up for a slow one.
const PENALTY: u32 = 16;

#[derive(Default)]
pub(crate) struct Pace {
    /// Threads may overwrite each other's changes, which only delays a decision.
    score: AtomicU32,
}

impl Pace {
    pub(crate) fn is_slow(&self) -> bool {
        self.score.load(Relaxed) > PENALTY
    }

    pub(crate) fn time<R>(&self, call: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = call();
        self.record(start.elapsed());
        result
    }

    /// The same for calls so short that the clock would slow them. While all are quick, it times
    /// only every fourth `turn`.
    pub(crate) fn sample<R>(&self, turn: u64, call: impl FnOnce() -> R) -> R {
        if turn.is_multiple_of(4) || self.score.load(Relaxed) > 0 {
            self.time(call)
        } else {
            call()
        }
    }

    pub(crate) fn record(&self, took: Duration) {
        let score = self.score.load(Relaxed);
        if took > SLOW {
            self.score.store((score + PENALTY).min(4 * PENALTY), Relaxed);
        } else if score > 0 {
            self.score.store(score - 1, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_slow_calls_count_and_quick_ones_undo_them() {
        let pace = Pace::default();
        pace.record(2 * SLOW);
        assert!(!pace.is_slow());
        pace.record(2 * SLOW);
        assert!(pace.is_slow());
        (0..PENALTY).for_each(|_| pace.record(SLOW / 100));
        assert!(!pace.is_slow());
    }
}
