//! Which file a worker gets next.
//!
//! Real trees are skewed, and a large file that starts late keeps one core busy after the rest
//! have finished. So large files go first, spread evenly over the workers; small ones go in order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use hashlanes::Algorithm;
use smallvec::SmallVec;

pub const LARGE: u64 = 1 << 20;
/// Below this, a file's time in a slow lane is not worth a core of its own.
const GIANT: u64 = 16 << 20;

pub type Algorithms = SmallVec<[Algorithm; 1]>;

pub struct Job {
    pub index: u64,
    pub name: Vec<u8>,
    pub size: u64,
    /// How many times the pipeline had waited for input when the file was found.
    pub epoch: u64,
    pub algorithms: Algorithms,
}

/// The waiting jobs that can share a kernel.
struct Group {
    algorithms: Algorithms,
    large: BTreeMap<(Reverse<u64>, u64), Job>,
    small: VecDeque<Job>,
}

/// A large file that is being hashed.
struct Running {
    worker: usize,
    index: u64,
    size: u64,
    alone: bool,
}

#[derive(Default)]
pub struct Queue {
    /// None is empty.
    groups: Vec<Group>,
    large_running: Vec<Running>,
    /// The size of all jobs that wait or run.
    bytes: u128,
    pub running: usize,
    pub workers: usize,
}

impl Queue {
    pub fn push(&mut self, job: Job) {
        self.bytes += u128::from(job.size);
        let at = self.group(&job.algorithms).unwrap_or_else(|| {
            let algorithms = job.algorithms.clone();
            self.groups.push(Group { algorithms, large: BTreeMap::new(), small: VecDeque::new() });
            self.groups.len() - 1
        });
        if job.size >= LARGE {
            self.groups[at].large.insert((Reverse(job.size), job.index), job);
        } else {
            self.groups[at].small.push_back(job);
        }
    }

    /// What an idle worker should turn to, if any job waits.
    pub fn next_algorithms(&self) -> Option<Algorithms> {
        self.groups.first().map(|group| group.algorithms.clone())
    }

    /// A job for a free lane of `worker`, whose kernel has `width` lanes. A worker with nothing
    /// running always gets one, if one waits.
    pub fn take(&mut self, worker: usize, algorithms: &[Algorithm], width: usize) -> Option<Job> {
        let at = self.group(algorithms)?;
        let own = || self.large_running.iter().filter(|running| running.worker == worker);
        if own().any(|running| running.alone) {
            return None;
        }
        let group = &mut self.groups[at];
        let share = (group.large.len() + self.large_running.len()).div_ceil(self.workers.max(1));
        let large = if own().count() < share { group.large.pop_first() } else { None };
        let job = large.map(|(_, job)| job).or_else(|| group.small.pop_front())?;
        if job.size >= LARGE {
            let alone = self.is_giant(job.size, &self.groups[at], width);
            self.large_running.push(Running { worker, index: job.index, size: job.size, alone });
        }
        if self.groups[at].large.is_empty() && self.groups[at].small.is_empty() {
            self.groups.remove(at);
        }
        self.running += 1;
        Some(job)
    }

    pub fn finish(&mut self, job: &Job) {
        self.running -= 1;
        self.bytes -= u128::from(job.size);
        if job.size >= LARGE {
            self.large_running.retain(|running| running.index != job.index);
        }
    }

    fn group(&self, algorithms: &[Algorithm]) -> Option<usize> {
        self.groups.iter().position(|group| *group.algorithms == *algorithms)
    }

    /// One lane of a wide kernel runs at under half the serial speed. A file that would outlast
    /// all other work there, and has too few peers to fill lanes with, is better hashed alone.
    fn is_giant(&self, size: u64, group: &Group, width: usize) -> bool {
        if width <= 2 || self.workers < 2 || size < GIANT {
            return false;
        }
        let outlasts = u128::from(size) * (width * self.workers) as u128 > 2 * self.bytes;
        let running = self.large_running.iter().map(|running| running.size);
        let waiting = group.large.values().map(|job| job.size).take(2 * self.workers);
        outlasts
            && running.chain(waiting).filter(|&peer| peer >= size / 2).count() < 2 * self.workers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::sha2;

    fn queue(workers: usize, sizes: impl IntoIterator<Item = u64>) -> Queue {
        let mut queue = Queue { workers, ..Queue::default() };
        for (size, index) in sizes.into_iter().zip(0..) {
            queue.push(Job {
                index,
                name: Vec::new(),
                size,
                epoch: 0,
                algorithms: [sha2("sha256")].into(),
            });
        }
        queue
    }

    /// The jobs that a worker fills its lanes with.
    fn fill(queue: &mut Queue, worker: usize, width: usize) -> Vec<u64> {
        let take = || queue.take(worker, &[sha2("sha256")], width);
        std::iter::from_fn(take).take(width).map(|job| job.index).collect()
    }

    #[test]
    fn large_files_go_first_and_small_ones_in_order() {
        let mut queue = queue(1, [5, 2 * LARGE, 9, 3 * LARGE, 1]);
        assert_eq!(fill(&mut queue, 0, 8), [3, 1, 0, 2, 4]);
        assert!(queue.next_algorithms().is_none());
    }

    #[test]
    fn two_large_files_get_a_core_each() {
        let mut queue = queue(2, [512 << 20; 2]);
        assert_eq!(fill(&mut queue, 0, 2), [0]);
        assert_eq!(fill(&mut queue, 1, 2), [1]);
    }

    #[test]
    fn equal_large_files_share_lanes_evenly() {
        let mut queue = queue(2, [64 << 20; 16]);
        assert_eq!(fill(&mut queue, 0, 16).len(), 8);
        assert_eq!(fill(&mut queue, 1, 16).len(), 8);
    }

    #[test]
    fn a_giant_runs_alone_only_where_lanes_are_slow() {
        let sizes = || [150 << 20].into_iter().chain([100 << 10; 8000]);
        assert_eq!(fill(&mut queue(2, sizes()), 0, 16), [0]);
        assert_eq!(fill(&mut queue(2, sizes()), 0, 2), [0, 1]);
    }
}
