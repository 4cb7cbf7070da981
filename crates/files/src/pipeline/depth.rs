//! How many files may wait for storage at once.
//!
//! A file needs a ticket from the first time that it must wait until it is finished, and there are
//! as many tickets as the depth. Tickets go to the earliest files first. Cached files never ask.
//!
//! A spinning disk gets slower with depth, because it seeks between the files. Its own flag cannot
//! be trusted, since virtual disks set it too. So when waits are as long as seeks make them, the
//! depth falls to 1 for a trial, and stays there if more gets done. Later trials go the other way.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::lock::lock;

/// How long a depth is measured for, and how long it is given to take effect before that.
const PERIOD: Duration = Duration::from_secs(1);
/// A mean wait above this is a queue of seeks, or else a distant server.
const SEEKING: Duration = Duration::from_millis(20);
/// Finishing a file counts as much as reading this many bytes.
pub(super) const FILE_WORTH: u64 = 64 << 10;
/// Depth 1 must be faster by this factor.
const MARGIN: f64 = 1.15;
/// Periods between trials. Each trial that changes nothing makes the rest four times as long.
const FIRST_REST: u32 = 15;
const LONGEST_REST: u32 = 600;

/// A file's place among the inputs, and which part of it this is.
pub(super) type Rank = (u64, u64);

pub(super) struct Depth(Arc<Mutex<State>>);

struct State {
    limit: usize,
    held: usize,
    waiting: BTreeSet<Rank>,
    governor: Option<Governor>,
    period: Period,
}

/// What has happened since `start`.
struct Period {
    start: Instant,
    work_before: u64,
    waits: u32,
    waited: Duration,
}

pub(super) struct Ticket(Arc<Mutex<State>>);

impl Depth {
    pub(super) fn new(limit: usize, adapts: bool) -> Self {
        let governor = adapts.then(|| Governor::new(limit));
        let state =
            State { limit, held: 0, waiting: BTreeSet::new(), governor, period: Period::new(0) };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Whether a file may wait for storage now. If not, it is in line and must ask again. A ticket
    /// that it holds is taken back if the depth has fallen, or if an earlier file needs it.
    pub(super) fn admits(&self, rank: Rank, ticket: &mut Option<Ticket>) -> bool {
        let mut state = lock(&self.0);
        let behind = state.held == state.limit && state.waiting.first().is_some_and(|&r| r < rank);
        if ticket.is_some() && (state.held > state.limit || behind) {
            state.waiting.insert(rank);
            drop(state);
            *ticket = None;
            return false;
        }
        if ticket.is_none() {
            let free = state.limit.saturating_sub(state.held);
            if state.waiting.range(..rank).take(free).count() == free {
                state.waiting.insert(rank);
                return false;
            }
            state.waiting.remove(&rank);
            state.held += 1;
            *ticket = Some(Ticket(self.0.clone()));
        }
        true
    }

    /// Records one wait for storage. `work` is all that the run has done, counted in bytes.
    pub(super) fn record(&self, waited: Duration, work: u64) {
        let State { limit, governor: Some(governor), period, .. } = &mut *lock(&self.0) else {
            return;
        };
        period.waits += 1;
        period.waited += waited;
        let elapsed = period.start.elapsed();
        if elapsed >= PERIOD {
            let rate = work.saturating_sub(period.work_before) as f64 / elapsed.as_secs_f64();
            *limit = governor.next_depth(rate, period.waited / period.waits);
            *period = Period::new(work);
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        lock(&self.0).held -= 1;
    }
}

impl Period {
    fn new(work_before: u64) -> Self {
        Self { start: Instant::now(), work_before, waits: 0, waited: Duration::ZERO }
    }
}

/// Chooses between the full depth and 1.
struct Governor {
    full: usize,
    shallow: bool,
    phase: Phase,
    rest: u32,
}

enum Phase {
    /// For this many more periods.
    Resting(u32),
    /// The reads of the other depth, which had this rate, are still draining.
    Settling(f64),
    Trying(f64),
}

impl Governor {
    fn new(full: usize) -> Self {
        Self { full, shallow: false, phase: Phase::Resting(0), rest: FIRST_REST }
    }

    /// The depth for the next period, given the last one's rate of work and mean wait.
    fn next_depth(&mut self, rate: f64, wait: Duration) -> usize {
        self.phase = match self.phase {
            Phase::Resting(0) if self.shallow || wait > SEEKING => {
                self.shallow = !self.shallow;
                Phase::Settling(rate)
            }
            Phase::Resting(periods) => Phase::Resting(periods.saturating_sub(1)),
            Phase::Settling(other) => Phase::Trying(other),
            Phase::Trying(other) => {
                let (shallow, deep) = if self.shallow { (rate, other) } else { (other, rate) };
                let changed = self.shallow == (shallow > MARGIN * deep);
                self.shallow ^= !changed;
                self.rest = if changed { FIRST_REST } else { LONGEST_REST.min(4 * self.rest) };
                Phase::Resting(self.rest)
            }
        };
        if self.shallow { 1 } else { self.full }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The depths that storage with these rates, deep and shallow, is given over many periods.
    fn depths(governor: &mut Governor, rates: (f64, f64), wait_ms: u64) -> Vec<usize> {
        let step = |_| {
            let rate = if governor.shallow { rates.1 } else { rates.0 };
            governor.next_depth(rate, Duration::from_millis(wait_ms))
        };
        (0..1000).map(step).collect()
    }

    fn shallow(depths: Vec<usize>) -> usize {
        depths.iter().filter(|&&depth| depth == 1).count()
    }

    #[test]
    fn a_spinning_disk_gets_one_file_at_a_time_until_that_stops_paying() {
        let mut governor = Governor::new(64);
        assert!(shallow(depths(&mut governor, (30.0, 150.0), 200)) > 985);
        assert_eq!(depths(&mut governor, (900.0, 150.0), 1).last(), Some(&64));
    }

    #[test]
    fn a_distant_server_is_seldom_tried_and_an_ssd_never() {
        assert!((2..=8).contains(&shallow(depths(&mut Governor::new(64), (60.0, 1.0), 80))));
        assert_eq!(shallow(depths(&mut Governor::new(64), (900.0, 100.0), 2)), 0);
    }

    #[test]
    fn tickets_go_to_the_earliest_file_in_line() {
        let depth = Depth::new(1, false);
        let [mut first, mut second, mut third] = [None, None, None];
        assert!(depth.admits((1, 0), &mut first));
        assert!(!depth.admits((3, 0), &mut third) && !depth.admits((2, 0), &mut second));
        drop(first);
        assert!(!depth.admits((3, 0), &mut third) && depth.admits((2, 0), &mut second));
    }
}
