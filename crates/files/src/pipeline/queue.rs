//! The window between inputs and results, which puts the results back in order.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{fmt, panic};

use crossbeam_channel::Receiver;

use super::crew::Crew;
use super::job::{Done, Job};
use super::look::{Cleared, Look};
use super::shared::{Report, Shared};
use super::window::is_worth_mapping;
use super::worker::Worker;
use crate::input::Source;
use crate::lock::lock;
use crate::settings::Settings;
use crate::sys::Seen;
use crate::{FileError, HashedFile, Input, Next, Output, Progress};

/// The bounds of the window: inputs, and bytes of their names.
const WINDOW_LEN: usize = 32 << 10;
const WINDOW_NAME_BYTES: usize = 6 << 20;
/// Files of unknown size give the plan nothing to choose from, so each thread needs only so many
/// ahead of it. More would leave the cache before their turn.
const UNSEEN_AHEAD: usize = 768;
/// Jobs go to the workers this many at a time, so that they are seldom woken.
const BUNCH_LEN: usize = 64;
/// Less than this is hashed before a thread would have started.
const NOT_WORTH_A_THREAD: u64 = 256 << 10;

/// A run whose inputs are pushed. Dropping it stops its threads and closes its files.
///
/// ```
/// use hashlanes::files::{FileHasher, Input};
///
/// let mut queue = FileHasher::builder().build().queue();
/// queue.push(Input::path("manifest", "Cargo.toml"));
/// queue.push(Input::note("the end"));
/// assert!(matches!(queue.pop(), Some(("manifest", Some(Ok(_))))));
/// assert!(matches!(queue.pop(), Some(("the end", None))));
/// assert!(queue.pop().is_none());
/// ```
pub struct Queue<T> {
    shared: Arc<Shared>,
    crew: Arc<Crew>,
    reports: Receiver<Report>,
    /// The worker that this thread steps.
    worker: Worker,
    look: Look,
    cleared: Vec<Cleared>,
    /// Jobs that the plan has not been given yet.
    bunch: Vec<Job>,
    /// How many jobs the plan has been given that are not done.
    planned: usize,
    /// A slot is empty if its result was handed back ahead of its turn.
    window: VecDeque<Option<Slot<T>>>,
    /// The index of the window's first slot.
    first: u64,
    /// Slots that may be handed back ahead of their turn.
    early: VecDeque<u64>,
    name_bytes: usize,
    barriers: usize,
    /// Whether the last file was pushed without its size.
    is_blind: bool,
    /// Whether the caller has been told to wait since anything last happened.
    told_to_wait: bool,
    progress: Progress,
}

struct Slot<T> {
    tag: T,
    name_len: usize,
    state: State,
}

enum State {
    Note,
    Barrier,
    Running,
    Done(Box<Result<HashedFile, FileError>>),
}

impl<T> Queue<T> {
    pub(crate) fn new(settings: Settings) -> Self {
        let (shared, reports) = Shared::new(settings);
        let crew =
            Crew::new(shared.clone(), |crew, id, mailbox| Worker::new(crew, id, mailbox).run());
        Self {
            worker: Worker::new(crew.clone(), 0, crossbeam_channel::unbounded()),
            crew,
            shared,
            reports,
            look: Look::default(),
            cleared: Vec::new(),
            bunch: Vec::new(),
            planned: 0,
            window: VecDeque::new(),
            first: 0,
            early: VecDeque::new(),
            name_bytes: 0,
            barriers: 0,
            is_blind: false,
            told_to_wait: false,
            progress: Progress::default(),
        }
    }

    /// Adds an input. To keep memory bounded, and barriers in force, [`pop`](Self::pop) first while
    /// the queue [`is_full`](Self::is_full).
    pub fn push(&mut self, Input { tag, source, algorithms }: Input<T>) {
        let index = self.first + self.window.len() as u64;
        let settings = &self.shared.settings;
        let algorithms = algorithms.unwrap_or_else(|| settings.algorithms.clone());
        let (cpu, maps) = (settings.cpu, settings.maps && algorithms.iter().all(is_worth_mapping));
        let job = |path, access, seen, unseen| Job {
            index,
            path,
            access,
            seen,
            unseen,
            maps,
            algorithms: algorithms.clone(),
        };
        let (name_len, state) = match source {
            Source::File(path, access) => {
                self.look_at(job(path, access, Seen::default(), None), false)
            }
            Source::Found(path, access, seen, unseen) => {
                self.look_at(job(path, access, seen, unseen), true)
            }
            Source::Bytes(path, bytes) => {
                let digests = algorithms.iter().map(|a| a.digest_on(cpu, &bytes)).collect();
                let file = HashedFile { path, len: bytes.len() as u64, modified: None, digests };
                (file.path.as_os_str().len(), State::Done(Ok(file).into()))
            }
            Source::Failed(error) => (error.path.as_os_str().len(), State::Done(Err(error).into())),
            Source::Note => (0, State::Note),
            Source::Barrier => (0, State::Barrier),
        };
        self.barriers += usize::from(matches!(state, State::Barrier));
        if !self.shared.settings.in_order && matches!(state, State::Note | State::Done(_)) {
            self.early.push_back(index);
        }
        self.name_bytes += name_len;
        self.window.push_back(Some(Slot { tag, name_len, state }));
        self.told_to_wait = false;
        self.take_cleared();
        if self.bunch.len() >= BUNCH_LEN {
            self.dispatch(true);
        }
    }

    fn look_at(&mut self, job: Job, is_regular: bool) -> (usize, State) {
        let name_len = job.path.as_os_str().len();
        self.is_blind = job.unseen.is_some();
        self.look.push((job, is_regular), &self.shared, &mut self.cleared);
        (name_len, State::Running)
    }

    /// Whether results should be taken before more is pushed.
    pub fn is_full(&self) -> bool {
        self.window.len() >= if self.shared.sequential { 1 } else { WINDOW_LEN }
            || self.name_bytes >= WINDOW_NAME_BYTES
            || self.barriers > 0
            || self.look.has_stream()
    }

    /// Whether the threads have all that they need for now, although there may be room for more.
    pub(super) fn is_supplied(&self) -> bool {
        self.is_blind && self.planned >= UNSEEN_AHEAD * self.shared.threads()
    }

    /// Whether every input has been handed back. No file is open then.
    pub fn is_empty(&self) -> bool {
        self.window.is_empty()
    }

    /// Waits for the next result. There is none if the queue is empty.
    pub fn pop(&mut self) -> Option<Output<T>> {
        crate::hashed::wait(|timeout| self.pop_timeout(timeout))
    }

    /// Like [`pop`](Self::pop), but gives up after about `timeout`.
    ///
    /// A first call with a zero timeout only looks. It never starts on a stream, so a caller that
    /// flushes its output whenever that gives [`Next::Pending`] holds nothing back while one blocks.
    pub fn pop_timeout(&mut self, timeout: Duration) -> Next<Output<T>> {
        // The caller has more to push once the threads are no longer supplied, and any look at the
        // reports may find that.
        let was_supplied = self.is_supplied();
        match self.try_pop() {
            Next::Pending if was_supplied != self.is_supplied() => return Next::Pending,
            Next::Pending if self.told_to_wait || !timeout.is_zero() => {}
            Next::Pending => {
                self.told_to_wait = true;
                return Next::Pending;
            }
            other => return other,
        }
        let start = Instant::now();
        loop {
            self.look.advance(&self.shared, true, &mut self.cleared);
            self.take_cleared();
            self.bunch.extend(self.look.take_stream(self.first));
            self.dispatch(false);
            let left = timeout.saturating_sub(start.elapsed());
            if !self.can_pop() && !self.worker.step_for_caller(left) {
                self.reports.recv_timeout(left).into_iter().for_each(|report| self.receive(report));
            }
            match self.try_pop() {
                Next::Pending
                    if start.elapsed() < timeout && was_supplied == self.is_supplied() => {}
                other => return other,
            }
        }
    }

    /// How far the run has come.
    pub fn progress(&self) -> Progress {
        let bytes_found =
            self.progress.bytes_found.saturating_add(self.shared.bytes_found.load(Relaxed));
        Progress { bytes_read: self.shared.bytes_read.load(Relaxed), bytes_found, ..self.progress }
    }

    pub(super) fn can_pop(&self) -> bool {
        let is_ready = |slot: &Slot<T>| !matches!(slot.state, State::Running);
        !self.early.is_empty() || self.window.front().and_then(Option::as_ref).is_some_and(is_ready)
    }

    /// The next result, if it is there already.
    pub(super) fn try_pop(&mut self) -> Next<Output<T>> {
        if !self.can_pop() {
            self.receive_all();
        }
        if !self.can_pop() {
            return if self.is_empty() { Next::Done } else { Next::Pending };
        }
        let index = self.early.pop_front().unwrap_or(self.first);
        let slot = self.window[(index - self.first) as usize].take().expect("it was ready");
        while let Some(None) = self.window.front() {
            self.window.pop_front();
            self.first += 1;
        }
        self.look.passed(index, self.window.is_empty());
        self.name_bytes -= slot.name_len;
        self.barriers -= usize::from(matches!(slot.state, State::Barrier));
        self.told_to_wait = false;
        let State::Done(result) = slot.state else { return Next::Ready((slot.tag, None)) };
        self.progress.files_done += 1;
        Next::Ready((slot.tag, Some(*result)))
    }

    /// Keeps the threads supplied while the caller is busy with more inputs.
    pub(super) fn keep_going(&mut self) {
        self.receive_all();
        self.look.advance(&self.shared, true, &mut self.cleared);
        self.take_cleared();
        self.dispatch(true);
    }

    fn receive_all(&mut self) {
        while let Ok(report) = self.reports.try_recv() {
            self.receive(report);
        }
    }

    fn receive(&mut self, report: Report) {
        match report {
            Report::Done(results) => {
                self.planned -= results.len();
                results.into_iter().for_each(|done| self.record(done));
            }
            Report::Looked(looked) => {
                self.look.receive(looked, &mut self.cleared);
                self.look.advance(&self.shared, false, &mut self.cleared);
                self.take_cleared();
                if self.bunch.len() >= BUNCH_LEN {
                    self.dispatch(true);
                }
            }
            Report::Panicked(panic) => panic::resume_unwind(panic),
        }
    }

    fn take_cleared(&mut self) {
        let mut cleared = std::mem::take(&mut self.cleared);
        for item in cleared.drain(..) {
            match item {
                Cleared::Regular(job) => {
                    let len = if job.unseen.is_some() { 0 } else { job.seen.len };
                    self.progress.bytes_found = self.progress.bytes_found.saturating_add(len);
                    self.bunch.push(job);
                }
                Cleared::Failed(done) => self.record(done),
            }
        }
        self.cleared = cleared;
    }

    fn record(&mut self, Done { index, result, .. }: Done) {
        if let Some(slot) = &mut self.window[(index - self.first) as usize] {
            slot.state = result.map_or(State::Note, State::Done);
            self.early.extend((!self.shared.settings.in_order).then_some(index));
        }
    }

    /// Gives the bunch to the plan, and finds somebody to work on it.
    fn dispatch(&mut self, more_coming: bool) {
        let count = self.bunch.len();
        if count == 0 {
            return;
        }
        let bytes: u64 = self.bunch.iter().map(|job| job.seen.len.min(NOT_WORTH_A_THREAD)).sum();
        let little =
            !more_coming && self.planned == 0 && (count == 1 || bytes < NOT_WORTH_A_THREAD);
        let here = self.shared.sequential || little;
        let workers = if here { 1 } else { self.shared.threads() };
        self.planned += count;
        lock(&self.crew.plan).extend(self.bunch.drain(..), workers);
        self.worker.takes_work = here || !self.crew.call(self.planned);
    }
}

impl<T> Drop for Queue<T> {
    fn drop(&mut self) {
        self.crew.stop();
    }
}

impl<T> fmt::Debug for Queue<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queue").field("progress", &self.progress()).finish_non_exhaustive()
    }
}
