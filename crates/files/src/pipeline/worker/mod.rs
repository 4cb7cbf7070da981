//! A worker: it opens files, reads them, and keeps its lanes full.
//!
//! Each step fills the lanes with whatever can be read without waiting, hashes one round, and takes
//! one turn in a relay if the worker is in one.

mod jobs;
mod storage;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

use super::buffer::Buffer;
use super::crew::{Crew, Mail, Mailbox};
use super::job::{Done, Job};
use super::lanes::{Lanes, Spent};
use super::lock::lock;
use super::parts::Part;
use super::reading::Reading;
use super::relay::Relay;
use super::shared::{Report, Shared};
use crate::FileErrorKind;
use crate::sys::Opener;

/// Results are reported when there are this many, or after this long.
const REPORT_LEN: usize = 256;
const REPORT_INTERVAL: Duration = Duration::from_millis(10);
/// A parked file is tried again after this long, and a file with no ticket asks again.
const RETRY_AFTER: Duration = Duration::from_millis(1);

pub(super) struct Worker {
    shared: Arc<Shared>,
    crew: Arc<Crew>,
    id: usize,
    mailbox: Sender<Mail>,
    inbox: Receiver<Mail>,
    /// Whether it asks the plan for more. The caller's worker only does while no thread is used.
    pub takes_work: bool,
    opener: Opener,
    blind_device: Option<u64>,
    /// Jobs that it has taken and not yet opened.
    hand: VecDeque<Job>,
    /// How many files it has: in the lanes, in the three queues below, or in the pool.
    files: usize,
    /// How many of those are parts of files.
    parts: usize,
    /// Files that need a read, that have missed the cache, and that have no ticket to wait with.
    hungry: VecDeque<Box<Reading>>,
    parked: VecDeque<Box<Reading>>,
    in_line: VecDeque<Box<Reading>>,
    in_pool: usize,
    lanes: Lanes,
    spare_buffers: Vec<Buffer>,
    /// Inputs that it sees through to their end, and one that it helps with for a turn.
    relays: VecDeque<Arc<Relay>>,
    helping: Option<Arc<Relay>>,
    chunk: Buffer,
    done: Vec<Done>,
    /// How many of those the plan knows of.
    settled: usize,
    bytes_read: u64,
    bytes_found: u64,
    reported: Instant,
}

impl Worker {
    pub(super) fn new(crew: Arc<Crew>, id: usize, (mailbox, inbox): Mailbox) -> Self {
        let shared = crew.shared.clone();
        Self {
            id,
            mailbox,
            inbox,
            takes_work: id > 0,
            opener: Opener::new(shared.keeps_handles),
            blind_device: None,
            hand: VecDeque::new(),
            files: 0,
            parts: 0,
            hungry: VecDeque::new(),
            parked: VecDeque::new(),
            in_line: VecDeque::new(),
            in_pool: 0,
            lanes: Lanes::new(shared.settings.cpu),
            spare_buffers: Vec::new(),
            relays: VecDeque::new(),
            helping: None,
            chunk: Buffer::default(),
            done: Vec::new(),
            settled: 0,
            bytes_read: 0,
            bytes_found: 0,
            reported: Instant::now(),
            shared,
            crew,
        }
    }

    /// Works until the run is stopped.
    pub(super) fn run(mut self) {
        while !self.shared.is_stopped() {
            self.step_or_sleep();
        }
    }

    fn step_or_sleep(&mut self) {
        // The step may have taken the mail that announces the stop, and no other will come.
        if !self.step() && !self.shared.is_stopped() {
            self.wait(Duration::from_secs(3600));
        }
    }

    /// Does a little work, or waits for its own files. Returns false if it has neither to do.
    pub(super) fn step_for_caller(&mut self, timeout: Duration) -> bool {
        let worked = self.step();
        self.report();
        if !worked && self.files > 0 {
            self.wait(timeout.min(REPORT_INTERVAL));
        }
        worked || self.files > 0
    }

    fn is_empty(&self) -> bool {
        self.files == 0 && self.hand.is_empty() && self.relays.is_empty()
    }

    /// Fills the lanes and hashes one round. Returns whether there was anything to do.
    fn step(&mut self) -> bool {
        let (now, results) = (Instant::now(), self.done.len());
        while let Ok(mail) = self.inbox.try_recv() {
            self.receive(mail);
        }
        self.fill(now);
        let worked = !self.lanes.is_empty() || !self.hungry.is_empty() || self.done.len() > results;
        if !self.lanes.is_empty() {
            self.hash();
        }
        let worked = worked | self.take_turn();
        if self.done.len() >= REPORT_LEN || now - self.reported >= REPORT_INTERVAL {
            self.report();
        }
        worked
    }

    fn fill(&mut self, now: Instant) {
        let age = |file: &Reading| file.parked.map_or(Duration::ZERO, |since| now - since);
        while self.lanes.wants_more() && self.parked.front().is_some_and(|f| age(f) > RETRY_AFTER) {
            if !self.retry(now) {
                break;
            }
        }
        // Long files could otherwise keep the lanes to themselves, while others are in line or in
        // hand.
        self.leave_line();
        if !self.hand.is_empty() && self.in_line.is_empty() {
            self.admit();
        }
        let most_results = self.done.len() + REPORT_LEN;
        while self.lanes.wants_more() && self.done.len() < most_results {
            if let Some(file) = self.hungry.pop_front() {
                self.read(file);
            } else if !(self.leave_line()
                || self.in_line.is_empty() && self.admit()
                || self.retry(now))
            {
                break;
            }
        }
    }

    fn hash(&mut self) {
        let mut spent = Vec::new();
        self.lanes.round(&mut spent);
        for file in spent {
            match file {
                Spent::Hungry(mut file) => {
                    self.spare_buffers.push(std::mem::take(&mut file.buffer));
                    self.hungry.push_back(file);
                }
                Spent::Part(file, value) => self.finish_part(file, value),
                Spent::Finished(file, digests) => {
                    self.files -= 1;
                    self.spare_buffers.push(file.buffer);
                    self.done.push(file.job.succeed(file.offset, file.seen.modified, digests));
                }
            }
        }
    }

    fn fail(&mut self, mut file: Box<Reading>, kind: FileErrorKind) {
        self.files -= 1;
        self.lanes.discard(&mut file);
        self.parts -= usize::from(file.part.is_some());
        file.file = None;
        let Some(first) = file.part else { return self.done.push(file.job.fail(kind)) };
        // The first error is the one that is kept.
        let mut kind = Some(kind);
        for part in std::iter::successors(Some(first), Part::following) {
            self.done.extend(part.finish(Err(kind.take().unwrap_or(FileErrorKind::Changed))));
        }
    }

    /// Tells the plan of the jobs that have finished.
    fn settle(&mut self) {
        let finished = &self.done[std::mem::replace(&mut self.settled, self.done.len())..];
        if !finished.is_empty() && lock(&self.crew.plan).settle(finished) {
            self.crew.call(self.shared.threads());
        }
    }

    fn report(&mut self) {
        if self.is_empty() {
            // These may be the last results before the caller waits for input, during which a
            // directory may be replaced.
            self.opener.forget();
        }
        self.settle();
        self.reported = Instant::now();
        self.shared.bytes_found.fetch_add(std::mem::take(&mut self.bytes_found), Relaxed);
        self.shared.bytes_read.fetch_add(std::mem::take(&mut self.bytes_read), Relaxed);
        if !self.done.is_empty() {
            self.shared.files_read.fetch_add(self.done.len() as u64, Relaxed);
            self.settled = 0;
            self.shared.report(Report::Done(std::mem::take(&mut self.done)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FileHasher;

    #[test]
    fn a_worker_does_not_sleep_through_a_stop_that_comes_as_a_step_begins() {
        let (shared, _reports) = Shared::new(FileHasher::builder().build().0);
        let (mailbox, inbox) = crossbeam_channel::unbounded();
        let mut worker =
            Worker::new(Crew::new(shared.clone(), |_, _, _| {}), 1, (mailbox.clone(), inbox));
        shared.stop();
        assert!(mailbox.send(Mail::Wake).is_ok());
        let (finished, finish) = crossbeam_channel::bounded(1);
        std::thread::spawn(move || {
            worker.step_or_sleep();
            finished.send(())
        });
        assert_eq!(finish.recv_timeout(Duration::from_secs(60)), Ok(()));
    }
}
