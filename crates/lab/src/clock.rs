//! Counting core cycles. The time-stamp counter will not do: it ticks at a fixed rate while the
//! core's clock rises and falls.

use std::time::Instant;

use hashlanes::primitives::probe::CHAINS;

use crate::case::Case;
use crate::record::Method;

/// Some ten microseconds of a chain: long beside a reading of the time, short beside a change of
/// the clock.
const CHAIN_PASSES: u32 = 256;

/// A cycle counter's totals so far.
#[derive(Clone, Copy)]
struct Reading {
    cycles: u64,
    /// For how long it could not count: it was lent out, or on a hybrid CPU's other kind of core.
    missed: u64,
}

type Counter = Box<dyn FnMut() -> Option<Reading>>;

/// One timing.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) seconds: f64,
    /// What the counter saw, if it ran throughout.
    pub(crate) cycles: Option<f64>,
}

pub(crate) struct Clock {
    counter: Option<Counter>,
    counted: bool,
    calibrated: bool,
}

impl Clock {
    pub(crate) fn new() -> Self {
        Self::with(perf_counter())
    }

    /// Keeps `counter` only if it gets a chain of known length right: some hypervisors offer one
    /// that stands still.
    fn with(counter: Option<Counter>) -> Self {
        let mut clock = Self { counter, counted: false, calibrated: false };
        let believable = (0..5).any(|_| {
            let mut least = 0;
            let sample = clock.time(&mut || least = CHAINS[0](64 * CHAIN_PASSES));
            sample.cycles.is_some_and(|cycles| (0.98..1.5).contains(&(cycles / least as f64)))
        });
        clock.counter = clock.counter.filter(|_| believable);
        clock
    }

    pub(crate) fn sample(&mut self, case: &Case, repeats: u64) -> Sample {
        let mut sample = Sample { seconds: 0.0, cycles: None };
        case.run(repeats, &mut |work| sample = self.time(work));
        sample
    }

    fn time(&mut self, work: &mut dyn FnMut()) -> Sample {
        let mut read = || self.counter.as_mut().and_then(|counter| counter());
        let before = read();
        let seconds = seconds(work);
        let cycles = before
            .zip(read())
            .filter(|(before, after)| before.missed == after.missed && before.cycles < after.cycles)
            .map(|(before, after)| (after.cycles - before.cycles) as f64);
        Sample { seconds, cycles }
    }

    /// The cycles in `sample`: as counted, or else at a clock of `hertz`.
    pub(crate) fn cycles(&mut self, sample: Sample, hertz: f64) -> f64 {
        self.counted |= sample.cycles.is_some();
        self.calibrated |= sample.cycles.is_none();
        sample.cycles.unwrap_or(sample.seconds * hertz)
    }

    /// Where the results of [`cycles`](Self::cycles) have come from.
    pub(crate) fn method(&self) -> Method {
        match (self.counted, self.calibrated) {
            (true, false) => Method::Perf,
            (true, true) => Method::Mixed,
            (false, _) => Method::Calibrated,
        }
    }
}

/// The core's clock just now, or less if the chains were disturbed.
pub(crate) fn hertz() -> f64 {
    let rate = |chain: &fn(u32) -> u64| {
        let mut cycles = 0;
        let seconds = seconds(&mut || cycles = chain(CHAIN_PASSES));
        cycles as f64 / seconds
    };
    CHAINS.iter().map(rate).fold(0.0, f64::max)
}

/// How long `work` takes; never zero.
pub(crate) fn seconds(work: &mut dyn FnMut()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64().max(1e-9)
}

/// This thread's cycles in user mode.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn perf_counter() -> Option<Counter> {
    let builder = perf_event::Builder::new().kind(perf_event::events::Hardware::CPU_CYCLES);
    let mut counter = builder.build().ok()?;
    counter.enable().ok()?;
    Some(Box::new(move || {
        let read = counter.read_count_and_time().ok()?;
        let missed = read.time_enabled.saturating_sub(read.time_running);
        Some(Reading { cycles: read.count, missed })
    }))
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
fn perf_counter() -> Option<Counter> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A counter that gains `step` cycles at each reading, and is lent out after `good` readings.
    fn counter(step: u64, good: u64) -> Option<Counter> {
        let mut readings = 0u64;
        Some(Box::new(move || {
            readings += 1;
            Some(Reading { cycles: readings * step, missed: readings.saturating_sub(good) })
        }))
    }

    fn method_after(counter: Option<Counter>, samples: usize) -> Method {
        let mut clock = Clock::with(counter);
        for _ in 0..samples {
            let sample = clock.time(&mut || {});
            assert!(clock.cycles(sample, 3e9) > 0.0);
        }
        clock.method()
    }

    #[test]
    fn only_a_counter_that_counts_is_used() {
        let chain = CHAINS[0](64 * CHAIN_PASSES);
        assert_eq!(method_after(counter(chain, u64::MAX), 2), Method::Perf);
        assert_eq!(method_after(counter(chain, 4), 2), Method::Mixed);
        assert_eq!(method_after(counter(0, u64::MAX), 2), Method::Calibrated);
        assert_eq!(method_after(counter(chain / 2, u64::MAX), 2), Method::Calibrated);
        assert_eq!(method_after(Some(Box::new(|| None)), 2), Method::Calibrated);
        assert_eq!(method_after(None, 2), Method::Calibrated);
    }
}
