//! How a worker reads without waiting.
//!
//! Whatever is cached is read on the core that hashes it. A read that misses the cache parks its
//! file, while the kernel fetches the bytes and other files take the lane. Mostly the bytes are
//! there at the next try, and no other thread was involved. The I/O pool is for when the worker has
//! nothing else to do, and for storage that cannot say whether a call would wait.

use std::io;
use std::time::{Duration, Instant};

use super::{REPORT_INTERVAL, RETRY_AFTER, Worker};
use crate::FileErrorKind;
use crate::pipeline::crew::Mail;
use crate::pipeline::reading::{Attempt, Reading};
use crate::sys::Opener;

/// A file that still misses after this long goes to the pool.
const GIVE_UP_AFTER: Duration = Duration::from_millis(10);

impl Worker {
    pub(super) fn read(&mut self, mut file: Box<Reading>) {
        match self.try_read(&mut file) {
            (Attempt::Read(result), asked) => self.was_read(file, result, asked),
            // No count is short, so that a whole file does not end in a window.
            (Attempt::Mapped(len), _) => self.was_read(file, Ok(len), len),
            (Attempt::Spoilt, _) => self.read_anew(file),
            (Attempt::Checked(result), _) => {
                self.lanes.discard(&mut file);
                self.opened(file, result);
            }
            (Attempt::Miss, _) => {
                file.parked = Some(Instant::now());
                self.wait_for_storage(file);
            }
            (Attempt::Slow, _) => self.wait_for_storage(file),
        }
    }

    /// The file keeps its buffer only if the read was made.
    fn try_read(&mut self, file: &mut Reading) -> (Attempt, usize) {
        let asked = file.read_len(self.lanes.read_len());
        file.buffer = self.spare_buffers.pop().unwrap_or_default();
        let attempt = file.try_read(&self.shared, asked, &mut self.blind_device);
        if !matches!(attempt, Attempt::Read(_)) {
            self.spare_buffers.push(std::mem::take(&mut file.buffer));
        }
        (attempt, asked)
    }

    /// Tries the file that has been parked longest. Returns whether it is parked no more.
    pub(super) fn retry(&mut self, now: Instant) -> bool {
        let Some(mut file) = self.parked.pop_front() else { return false };
        match self.try_read(&mut file) {
            (Attempt::Read(result), asked) => self.was_read(file, result, asked),
            (Attempt::Miss, _) if file.parked.is_some_and(|since| now - since < GIVE_UP_AFTER) => {
                self.parked.push_front(file);
                return false;
            }
            _ => self.send_to_pool(file),
        }
        true
    }

    fn was_read(&mut self, mut file: Box<Reading>, result: io::Result<usize>, asked: usize) {
        match result {
            Ok(0) if file.part.is_some() => self.fail(file, FileErrorKind::Changed),
            Ok(len) => {
                self.bytes_read += len as u64;
                self.bytes_found += file.job.unseen.take().map_or(0, |_| file.len);
                file.count(len, asked);
                self.lanes.add(file);
            }
            Err(error) => self.fail(file, error.into()),
        }
    }

    /// Lets a file wait for storage or, if too many do, puts it in line.
    pub(super) fn wait_for_storage(&mut self, mut file: Box<Reading>) {
        if self.shared.depth.admits(file.rank(), &mut file.ticket) {
            return self.start_waiting(file);
        }
        let at = self.in_line.partition_point(|other| other.rank() < file.rank());
        self.in_line.insert(at, file);
    }

    /// Asks for a ticket for the first file in line. Returns whether there was one.
    pub(super) fn leave_line(&mut self) -> bool {
        let Some(first) = self.in_line.front_mut() else { return false };
        let admitted = self.shared.depth.admits(first.rank(), &mut first.ticket);
        if let Some(file) = admitted.then(|| self.in_line.pop_front()).flatten() {
            self.start_waiting(file);
        }
        admitted
    }

    fn start_waiting(&mut self, mut file: Box<Reading>) {
        if file.parked.is_none() {
            return self.send_to_pool(file);
        }
        file.fetch(&self.shared, self.lanes.read_len());
        file.parked = Some(Instant::now());
        self.parked.push_back(file);
    }

    /// Has the pool open the file or, if it is open, read it.
    fn send_to_pool(&mut self, mut file: Box<Reading>) {
        self.in_pool += 1;
        let (mailbox, asked) = (self.mailbox.clone(), file.read_len(self.lanes.read_len()));
        if file.file.is_some() {
            file.buffer = self.spare_buffers.pop().unwrap_or_default();
        }
        self.shared.in_pool(move |shared| {
            let _ = mailbox.send(shared.wait_for_storage(|| {
                if file.file.is_some() {
                    let result = file.read(shared, asked);
                    Mail::Read(file, result, asked)
                } else {
                    let result = file.open(shared, &mut Opener::default());
                    Mail::Opened(file, result)
                }
            }));
        });
    }

    pub(super) fn receive(&mut self, mail: Mail) {
        self.in_pool -= usize::from(!matches!(mail, Mail::Wake));
        match mail {
            Mail::Wake => {}
            Mail::Opened(file, result) => self.opened(file, result),
            Mail::Read(file, result, asked) => self.was_read(file, result, asked),
        }
    }

    /// Sleeps until there may be something to do. The pool's read of the file that has been parked
    /// longest is what wakes it when the storage answers.
    pub(super) fn wait(&mut self, timeout: Duration) {
        if self.is_empty() {
            self.report();
        }
        if let Some(file) = (self.in_pool == 0).then(|| self.parked.pop_front()).flatten() {
            self.send_to_pool(file);
        }
        let timeout = match self.parked.len() + self.in_line.len() {
            0 if self.done.is_empty() => timeout,
            0 => timeout.min(REPORT_INTERVAL),
            _ => timeout.min(RETRY_AFTER),
        };
        self.inbox.recv_timeout(timeout).into_iter().for_each(|mail| self.receive(mail));
    }
}
