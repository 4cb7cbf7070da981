//! The threads that open, read and hash. They start only when there is work for them.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;
use std::{iter, process, thread};

use hashlanes::{Algorithm, Cpu};

use super::queue::{Algorithms, Job, LARGE, Queue};
use super::shortcut::Shortcut;
use super::{Outcome, single};
use crate::os;

/// Finished jobs are collected when there are this many, or after this long.
const COLLECT_LEN: usize = 1024;
const COLLECT_INTERVAL: Duration = Duration::from_millis(50);
/// Each worker has up to half a MiB of buffers, and one thread must find the files for all.
const DEFAULT_LIMIT: usize = 32;
const POISONED: &str = "a panic in a worker ends the process";

pub struct Done {
    pub index: u64,
    pub name: Vec<u8>,
    pub outcome: Outcome,
}

struct State {
    queue: Queue,
    done: Vec<Done>,
    /// Whether the calling thread has a reason to wake before its time.
    collect: bool,
    /// Falls when descriptors run out. At zero, the jobs go back to the calling thread.
    max_open: usize,
    idle: usize,
}

struct Shared {
    cpu: Cpu,
    state: Mutex<State>,
    work_arrived: Condvar,
    work_done: Condvar,
    /// Kept only for a progress bar.
    bytes_read: Option<AtomicU64>,
}

pub struct Workers {
    shared: Arc<Shared>,
    limit: OnceCell<usize>,
    outstanding: usize,
}

impl Workers {
    pub fn new(cpu: Cpu, limit: Option<usize>, count_bytes: bool) -> Self {
        let state = State {
            queue: Queue::default(),
            done: Vec::new(),
            collect: false,
            max_open: usize::MAX,
            idle: 0,
        };
        let shared = Shared {
            cpu,
            state: Mutex::new(state),
            work_arrived: Condvar::new(),
            work_done: Condvar::new(),
            bytes_read: count_bytes.then(AtomicU64::default),
        };
        let limit = limit.map_or_else(OnceCell::new, |limit| limit.min(1024).into());
        Self { shared: Arc::new(shared), limit, outstanding: 0 }
    }

    /// How many threads may hash. Finding out costs more than hashing a small file.
    pub fn limit(&self) -> usize {
        *self.limit.get_or_init(|| {
            thread::available_parallelism().map_or(1, |cores| cores.get().min(DEFAULT_LIMIT))
        })
    }

    /// Jobs handed in and not yet handed back.
    pub fn outstanding(&self) -> usize {
        self.outstanding
    }

    pub fn count_read(&self, len: usize) {
        self.shared.count_read(len);
    }

    pub fn bytes_read(&self) -> u64 {
        self.shared.bytes_read.as_ref().map_or(0, |count| count.load(Ordering::Relaxed))
    }

    /// Takes `jobs`, and fills the empty `done`, waiting a little for results if asked to.
    /// Returns a job that the caller must run itself, if the workers are unable to.
    pub fn exchange(
        &mut self,
        jobs: &mut Vec<Job>,
        done: &mut Vec<Done>,
        wait: bool,
    ) -> Option<Job> {
        self.outstanding += jobs.len();
        let wanted = self.outstanding.min(self.limit());
        let mut state = self.shared.lock();
        if !jobs.is_empty() {
            jobs.drain(..).for_each(|job| state.queue.push(job));
            self.start(&mut state, wanted);
            if state.idle > 0 {
                self.shared.work_arrived.notify_all();
            }
        }
        let orphan = state.orphan();
        if wait && orphan.is_none() && !state.collect {
            state = self.shared.work_done.wait_timeout(state, COLLECT_INTERVAL).expect(POISONED).0;
        }
        state.collect = false;
        std::mem::swap(done, &mut state.done);
        self.outstanding -= done.len() + usize::from(orphan.is_some());
        orphan
    }

    fn start(&self, state: &mut State, wanted: usize) {
        while state.queue.workers < wanted {
            let worker = Worker { shared: Arc::clone(&self.shared), id: state.queue.workers };
            // Nobody joins a worker, so its panic would otherwise be a hang.
            let run = move || {
                panic::catch_unwind(AssertUnwindSafe(|| worker.run()))
                    .map_err(|_| process::exit(101))
            };
            if thread::Builder::new().spawn(run).is_err() {
                if state.queue.workers == 0 {
                    state.max_open = 0;
                }
                break;
            }
            state.queue.workers += 1;
        }
    }
}

impl State {
    fn orphan(&mut self) -> Option<Job> {
        if self.max_open > 0 || self.queue.running > 0 {
            return None;
        }
        let job = self.queue.take(0, &self.queue.next_algorithms()?, 1)?;
        self.queue.finish(&job);
        Some(job)
    }

    fn may_open(&self) -> bool {
        self.queue.running < self.max_open
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(POISONED)
    }

    fn count_read(&self, len: usize) {
        if let Some(count) = &self.bytes_read {
            count.fetch_add(len as u64, Ordering::Relaxed);
        }
    }
}

struct Worker {
    shared: Arc<Shared>,
    id: usize,
}

impl Worker {
    /// Runs until the process ends.
    fn run(&self) {
        let cpu = self.shared.cpu;
        loop {
            let algorithms = self.wait_for_work();
            let shortcut = &mut Shortcut::default();
            if let [algorithm] = algorithms[..] {
                let width = algorithm.width(cpu);
                let jobs = iter::from_fn(|| self.open_next(&algorithms, width, shortcut));
                algorithm.hash_readers(cpu, jobs, |job, digest| {
                    self.finish(job, digest.map(|digest| [digest].into()))
                });
            } else {
                while let Some((job, mut file)) = self.open_next(&algorithms, 1, shortcut) {
                    let outcome = single::hash(cpu, &algorithms, &mut file, || 1, drop);
                    drop(file);
                    self.finish(job, outcome);
                }
            }
        }
    }

    fn wait_for_work(&self) -> Algorithms {
        let mut state = self.shared.lock();
        loop {
            if let Some(algorithms) = state.queue.next_algorithms().filter(|_| state.may_open()) {
                return algorithms;
            }
            state.collect = true;
            self.shared.work_done.notify_one();
            state.idle += 1;
            state = self.shared.work_arrived.wait(state).expect(POISONED);
            state.idle -= 1;
        }
    }

    fn open_next(
        &self,
        algorithms: &[Algorithm],
        width: usize,
        shortcut: &mut Shortcut,
    ) -> Option<(Job, Counted<'_>)> {
        loop {
            let job = {
                let mut state = self.shared.lock();
                state.may_open().then(|| state.queue.take(self.id, algorithms, width))??
            };
            match shortcut
                .open(&job.name, job.epoch)
                .map_or_else(|| File::open(os::path(&job.name)), Ok)
            {
                Ok(file) => return Some((job, Counted(file, &self.shared))),
                Err(error) if os::is_out_of_descriptors(&error) => {
                    *shortcut = Shortcut::default();
                    let mut state = self.shared.lock();
                    state.queue.finish(&job);
                    state.queue.push(job);
                    state.max_open =
                        state.max_open.saturating_sub(1).min(state.queue.running.max(1));
                }
                Err(error) => self.finish(job, Err(error)),
            }
        }
    }

    fn finish(&self, job: Job, outcome: Outcome) {
        let mut state = self.shared.lock();
        state.queue.finish(&job);
        state.done.push(Done { index: job.index, name: job.name, outcome });
        let collect = state.done.len() == COLLECT_LEN || job.size >= 16 * LARGE;
        state.collect |= collect;
        drop(state);
        if collect {
            self.shared.work_done.notify_one();
        }
    }
}

/// A file whose reads move the progress bar.
struct Counted<'a>(File, &'a Shared);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&len| self.1.count_read(len))
    }
}
