//! What every thread of one run needs to reach the storage, and to report to the caller.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender};

use super::depth::{Depth, FILE_WORTH};
use super::job::{Done, Looked};
use super::pool::Pool;
use crate::settings::{DEFAULT_IO_DEPTH, Settings};
use crate::sys::{self, Pace};

/// Each worker has about a MiB of buffers, and one thread must put the results of all in order.
const MOST_DEFAULT_THREADS: usize = 32;

/// What the caller is told.
pub(super) enum Report {
    Done(Vec<Done>),
    Looked(Looked),
    Panicked(Box<dyn Any + Send>),
}

pub(super) struct Shared {
    pub settings: Settings,
    /// Whether files are read one at a time, by request or for want of descriptors.
    pub sequential: bool,
    /// Whether there are descriptors to spare for handles on directories.
    pub keeps_handles: bool,
    /// How many files may be open.
    pub most_files: usize,
    pub depth: Depth,
    pub pool: Pool,
    pub open_pace: Pace,
    pub read_pace: Pace,
    pub stat_pace: Pace,
    pub bytes_read: AtomicU64,
    pub files_read: AtomicU64,
    /// The size of the files that were not known before they were opened.
    pub bytes_found: AtomicU64,
    threads: OnceLock<usize>,
    stopped: AtomicBool,
    reports: Sender<Report>,
}

impl Shared {
    pub(super) fn new(settings: Settings) -> (Arc<Self>, Receiver<Report>) {
        let (reports, receiver) = crossbeam_channel::unbounded();
        let budget = sys::open_file_budget();
        let depth = settings.io_depth.unwrap_or(DEFAULT_IO_DEPTH);
        let sequential = settings.sequential || budget == 1;
        let shared = Self {
            sequential,
            keeps_handles: budget >= 500,
            most_files: if sequential { 1 } else { budget },
            depth: Depth::new(depth, settings.io_depth.is_none()),
            pool: Pool::new(depth),
            open_pace: Pace::default(),
            read_pace: Pace::default(),
            stat_pace: Pace::default(),
            bytes_read: AtomicU64::new(0),
            files_read: AtomicU64::new(0),
            bytes_found: AtomicU64::new(0),
            threads: settings.threads.map_or_else(OnceLock::new, OnceLock::from),
            stopped: AtomicBool::new(false),
            reports,
            settings,
        };
        (Arc::new(shared), receiver)
    }

    /// How many threads may hash. Finding out costs more than hashing a small file.
    pub(super) fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        *self.threads.get_or_init(|| cores().min(MOST_DEFAULT_THREADS))
    }

    pub(super) fn report(&self, report: Report) {
        // Nobody listens once the run has been dropped.
        let _ = self.reports.send(report);
    }

    /// Runs `task` on the I/O pool.
    pub(super) fn in_pool(self: &Arc<Self>, task: impl FnOnce(&Self) + Send + 'static) {
        let shared = self.clone();
        self.pool.run(move || shared.guard(|| task(&shared)));
    }

    /// Makes a call that waits for storage, and lets the depth learn from how long it took.
    pub(super) fn wait_for_storage<R>(&self, call: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = call();
        let work = self.bytes_read.load(Relaxed) + self.files_read.load(Relaxed) * FILE_WORTH;
        self.depth.record(start.elapsed(), work);
        result
    }

    /// Passes a panic on to the caller, who would otherwise wait for ever.
    pub(super) fn guard(&self, work: impl FnOnce()) {
        if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(work)) {
            self.report(Report::Panicked(panic));
            self.stop();
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(super) fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }
}
