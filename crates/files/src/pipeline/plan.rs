//! Which file a worker gets next.
//!
//! Real trees are skewed, and a large file that starts late keeps one core busy after the rest
//! have finished. So large files go first, spread evenly over the workers, and small ones go in
//! order. But results are handed back in order, so the first worker keeps half of its lanes for
//! whatever is earliest, and the output never waits for files that come after it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use hashlanes_registry::Cpu;

use super::job::{Done, GIANT, Job, LARGE};
use super::parts::{Cut, Part};
use super::relay::Relay;

/// Small files fill the lanes beside a shorter one, and there may be far more than the plan has seen.
const GIANT_AMONG_SMALL: u64 = 32 << 20;
/// A worker takes at most this many small jobs at once.
const HANDFUL: usize = 32;

/// What a worker says of itself when it asks for work.
#[derive(Clone, Copy, Default)]
pub(super) struct Asker {
    pub id: usize,
    /// Whether it has no file at all.
    pub is_empty: bool,
    /// How many parts of files it has.
    pub parts: usize,
    /// Whether it will sleep if it gets nothing, and so must be woken.
    pub sleeps: bool,
}

pub(super) enum Work {
    /// Small jobs, which have been put in the worker's hand.
    Handful,
    /// A large file for one lane.
    Lane(Job),
    /// A stream, or a file that is to have a core or more to itself.
    Alone(Job),
    Part(Part),
    Help(Arc<Relay>),
}

/// A large file that is being hashed.
struct Running {
    worker: usize,
    index: u64,
    len: u64,
}

pub(super) struct Plan {
    cpu: Cpu,
    small: VecDeque<Job>,
    large: BTreeMap<u64, Job>,
    large_by_len: BTreeSet<(Reverse<u64>, u64)>,
    large_running: Vec<Running>,
    /// Files that have parts left to hand out, each with the number of its next.
    cuts: VecDeque<(Arc<Cut>, u64)>,
    /// Inputs that a worker with nothing else to do can help with.
    pub relays: Vec<Arc<Relay>>,
    /// The size of all jobs that wait or run.
    bytes: u128,
    running: usize,
    /// Falls when descriptors run out.
    most_running: usize,
    workers: usize,
    idle: Vec<usize>,
}

impl Plan {
    pub(super) fn new(cpu: Cpu, most_running: usize) -> Self {
        Self {
            cpu,
            small: VecDeque::new(),
            large: BTreeMap::new(),
            large_by_len: BTreeSet::new(),
            large_running: Vec::new(),
            cuts: VecDeque::new(),
            relays: Vec::new(),
            bytes: 0,
            running: 0,
            most_running,
            workers: 1,
            idle: Vec::new(),
        }
    }

    /// Adds jobs, for this many workers to share.
    pub(super) fn extend(&mut self, jobs: impl Iterator<Item = Job>, workers: usize) {
        self.workers = workers;
        for job in jobs {
            self.bytes += u128::from(job.seen.len);
            if job.seen.len >= LARGE || job.is_stream() {
                self.large_by_len.insert((Reverse(job.seen.len), job.index));
                self.large.insert(job.index, job);
            } else {
                self.small.push_back(job);
            }
        }
    }

    /// Work for a free lane. A worker with no file gets some, if any waits and may be opened.
    pub(super) fn take(&mut self, asker: Asker, hand: &mut VecDeque<Job>) -> Option<Work> {
        self.idle.retain(|&id| id != asker.id);
        let work = self.take_part(asker).or_else(|| self.take_job(asker, hand)).or_else(|| {
            let relay = self.relays.iter().find(|relay| asker.is_empty && Relay::has_seat(relay));
            relay.cloned().map(Work::Help)
        });
        if work.is_none() && asker.sleeps {
            self.idle.push(asker.id);
        }
        work
    }

    /// Shares out the parts of a file that a worker has opened, among this many workers.
    pub(super) fn add_cut(&mut self, cut: Arc<Cut>, workers: usize) {
        self.large_running.retain(|running| running.index != cut.job.index);
        self.workers = workers;
        self.cuts.push_back((cut, 0));
    }

    fn take_part(&mut self, asker: Asker) -> Option<Work> {
        let unfinished: u64 = self.cuts.iter().map(|(cut, _)| cut.unfinished()).sum();
        let (cut, next) = self.cuts.front_mut()?;
        let earlier_waits = self.small.front().is_some_and(|job| job.index < cut.job.index);
        if asker.parts as u64 >= unfinished.div_ceil(self.workers as u64)
            || asker.id <= 1 && earlier_waits && self.running < self.most_running
        {
            return None;
        }
        let part = cut.run_from(*next, self.workers);
        *next = part.run_end;
        if *next == cut.count() {
            self.cuts.pop_front();
        }
        Some(Work::Part(part))
    }

    fn take_job(&mut self, asker: Asker, hand: &mut VecDeque<Job>) -> Option<Work> {
        let room = self.most_running.checked_sub(self.running).filter(|&room| room > 0)?;
        if let Some(index) = self.choose_large(asker.id) {
            let job = self.large.remove(&index)?;
            self.large_by_len.remove(&(Reverse(job.seen.len), index));
            let alone = job.is_stream() || self.goes_alone(&job, asker);
            self.large_running.push(Running { worker: asker.id, index, len: job.seen.len });
            self.running += 1;
            return Some(if alone { Work::Alone(job) } else { Work::Lane(job) });
        }
        let count = self.small.len().div_ceil(2 * self.workers).min(HANDFUL);
        let count = count.min(room.div_ceil(self.workers));
        hand.extend(self.small.drain(..count));
        self.running += count;
        (count > 0).then_some(Work::Handful)
    }

    /// The large file that `worker` should take now, if it should take one.
    fn choose_large(&self, worker: usize) -> Option<u64> {
        let (&earliest, _) = self.large.first_key_value()?;
        let largest = &self.large[&self.large_by_len.first()?.1];
        let own = self.large_running.iter().filter(|running| running.worker == worker).count();
        let (width, all) = (self.width(largest), self.large.len() + self.large_running.len());
        if own >= all.div_ceil(self.workers).min(width.max(8)) {
            return None;
        }
        let keeps_order = worker <= 1 && (own >= width / 2 || self.is_giant(largest, true));
        if keeps_order || self.most_running == 1 {
            return self.small.front().is_none_or(|job| earliest < job.index).then_some(earliest);
        }
        Some(largest.index)
    }

    fn goes_alone(&self, job: &Job, asker: Asker) -> bool {
        let no_company = asker.is_empty
            && self.small.is_empty()
            && self.large.len() + self.large_running.len() < self.workers;
        job.seen.len >= GIANT && no_company || self.is_giant(job, false)
    }

    /// One lane of a wide kernel runs at a fraction of the serial speed. A file that would outlast
    /// all other work there, is better hashed alone, if each of its peers can have a core too.
    fn is_giant(&self, job: &Job, is_waiting: bool) -> bool {
        let lanes = self.width(job).max(2) * self.workers;
        if self.workers < 2
            || job.seen.len < if self.small.is_empty() { GIANT } else { GIANT_AMONG_SMALL }
            || u128::from(job.seen.len) * lanes as u128 <= 2 * self.bytes
        {
            return false;
        }
        let running = self.large_running.iter().map(|running| running.len);
        let waiting = self.large_by_len.iter().map(|(len, _)| len.0).take(self.workers + 1);
        let peers = running.chain(waiting).filter(|&peer| peer >= job.seen.len / 2).count();
        peers - usize::from(is_waiting) < self.workers
    }

    fn width(&self, job: &Job) -> usize {
        job.algorithms.iter().map(|algorithm| algorithm.width(self.cpu)).max().unwrap_or(1)
    }

    /// Hears of finished jobs. Returns whether that lets others start that could not.
    pub(super) fn settle(&mut self, finished: &[Done]) -> bool {
        let was_full = self.running >= self.most_running && self.most_running > 1;
        finished.iter().for_each(|done| self.forget(done.index, done.planned_len));
        was_full && !finished.is_empty()
    }

    /// Takes back a job for which there was no descriptor, and opens fewer files from now on.
    /// Returns the job if nothing can be done.
    pub(super) fn put_back(&mut self, job: Job) -> Option<Job> {
        if self.most_running == 1 && self.running == 1 {
            return Some(job);
        }
        self.most_running = ((self.running - 1).min(self.most_running) * 3 / 4).max(1);
        self.again(job.seen.len, job);
        None
    }

    /// Takes back a job that was planned with `planned_len` bytes, to be started anew.
    pub(super) fn again(&mut self, planned_len: u64, job: Job) {
        let index = job.index;
        self.forget(index, planned_len);
        self.extend([job].into_iter(), self.workers);
        if self.small.back().is_some_and(|job| job.index == index) {
            self.small.rotate_right(1);
        }
    }

    fn forget(&mut self, index: u64, len: u64) {
        self.running -= 1;
        self.bytes -= u128::from(len);
        if len >= LARGE || len == 0 {
            self.large_running.retain(|running| running.index != index);
        }
    }

    /// Up to `count` sleeping workers, which the caller must wake. The first is among them if it
    /// sleeps.
    pub(super) fn take_idle(&mut self, count: usize) -> Vec<usize> {
        self.idle.sort_unstable();
        self.idle.drain(..count.min(self.idle.len())).collect()
    }
}
