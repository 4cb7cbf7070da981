//! Many messages that are read as they are hashed.

use std::io::{self, ErrorKind, Read};
use std::vec::Vec;

use digest::Output;
use hashlanes_constructions::{MAX_BLOCK_LEN, Serial};
use hashlanes_primitives::Cpu;

use crate::scheduler::{Feed, Refill, Scheduler};

/// The lanes share this much buffer, which stays in a level-2 cache.
const TOTAL_READ_LEN: usize = 256 * 1024;
/// From this size on, a read costs little more than its copy.
const MIN_READ_LEN: usize = 32 * 1024;
/// The kernel copies out of its page cache fastest to an address aligned like its own.
const READ_ALIGN: usize = 64;

/// The standard digest of each reader's bytes, computed in SIMD lanes.
///
/// A job is a tag and a reader. The next is taken as soon as a lane is free, so at most 16 are open
/// at once. `done` gets each tag with its digest or its read error, in the order that they finish.
/// One thread reads them all in turn, so a reader that blocks stops the others.
///
/// While some lanes are busy, `jobs` is asked again even after it has given `None`. So it can be a
/// queue that other threads fill, such as [`try_iter`](std::sync::mpsc::Receiver::try_iter).
///
/// ```
/// use hashlanes_constructions::{Sha256, digest::Digest};
/// use hashlanes_primitives::Cpu;
///
/// let texts = ["one", "two", "three"];
/// let jobs = texts.iter().map(|text| (text, text.as_bytes()));
/// hashlanes_lanes::hash_readers::<Sha256, _>(Cpu::detect(), jobs, |text, digest| {
///     assert_eq!(digest.unwrap(), Sha256::digest(text));
/// });
/// ```
pub fn hash_readers<D: Serial, T>(
    cpu: Cpu,
    jobs: impl IntoIterator<Item = (T, impl Read)>,
    mut done: impl FnMut(T, io::Result<Output<D>>),
) {
    Scheduler::of::<D::Hash>().readers(cpu, jobs.into_iter(), |tag, digest| {
        done(tag, digest.map(|digest| Output::<D>::from_fn(|i| digest[i])));
    });
}

impl Scheduler {
    /// [`hash_readers`] for this algorithm.
    pub fn readers<T>(
        self,
        cpu: Cpu,
        jobs: impl Iterator<Item = (T, impl Read)>,
        done: impl FnMut(T, io::Result<&[u8]>),
    ) {
        let width = (self.width)(cpu);
        let read_len = (TOTAL_READ_LEN / width.max(2).next_power_of_two()).max(MIN_READ_LEN);
        let empty = |_| Slot { job: None, buffer: Vec::new(), base: 0, start: 0, end: 0 };
        let slots = (0..width).map(empty).collect();
        (self.run)(cpu, &mut Readers { jobs, next: None, slots, read_len, done });
    }
}

struct Slot<T, R> {
    job: Option<(T, R)>,
    /// Room for an incomplete block, then one read.
    buffer: Vec<u8>,
    /// Where reads go.
    base: usize,
    start: usize,
    end: usize,
}

struct Readers<J, T, R, F> {
    jobs: J,
    /// A job that is taken but has no slot yet.
    next: Option<(T, R)>,
    slots: Vec<Slot<T, R>>,
    read_len: usize,
    done: F,
}

impl<J, T, R, F: FnMut(T, io::Result<&[u8]>)> Readers<J, T, R, F> {
    fn close(&mut self, slot: usize, result: io::Result<&[u8]>) {
        let (tag, reader) = self.slots[slot].job.take().expect("the slot is open");
        // `done` may want the file descriptor for the next job.
        drop(reader);
        (self.done)(tag, result);
    }
}

impl<J, T, R, F> Feed for Readers<J, T, R, F>
where
    J: Iterator<Item = (T, R)>,
    R: Read,
    F: FnMut(T, io::Result<&[u8]>),
{
    fn open(&mut self, slot: usize) -> bool {
        let Some(job) = self.next.take().or_else(|| self.jobs.next()) else { return false };
        let slot = &mut self.slots[slot];
        if slot.buffer.is_empty() {
            slot.buffer = std::vec![0; MAX_BLOCK_LEN + READ_ALIGN + self.read_len];
            let address = slot.buffer.as_ptr().addr();
            slot.base = (address + MAX_BLOCK_LEN).next_multiple_of(READ_ALIGN) - address;
        }
        (slot.job, slot.start, slot.end) = (Some(job), 0, 0);
        true
    }

    fn has_more(&mut self) -> bool {
        self.next = self.next.take().or_else(|| self.jobs.next());
        self.next.is_some()
    }

    fn pending(&self, slot: usize) -> &[u8] {
        let slot = &self.slots[slot];
        &slot.buffer[slot.start..slot.end]
    }

    fn consume(&mut self, slot: usize, len: usize) {
        self.slots[slot].start += len;
    }

    fn refill(&mut self, index: usize) -> Refill {
        let slot = &mut self.slots[index];
        let start = slot.base - (slot.end - slot.start);
        slot.buffer.copy_within(slot.start..slot.end, start);
        (slot.start, slot.end) = (start, slot.base);
        let (_, reader) = slot.job.as_mut().expect("the slot is open");
        match reader.read(&mut slot.buffer[slot.base..][..self.read_len]) {
            Ok(0) => Refill::End,
            Ok(len) => {
                slot.end += len;
                Refill::More
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Refill::More,
            Err(error) => {
                self.close(index, Err(error));
                Refill::Failed
            }
        }
    }

    fn finish(&mut self, slot: usize, digest: &[u8]) {
        self.close(slot, Ok(digest));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use hashlanes_constructions::{Sha256, digest::Digest};

    use super::*;

    /// Runs a closure at its first read, and is otherwise empty.
    struct OnRead<F>(Option<F>);

    impl<F: FnOnce()> Read for OnRead<F> {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.take().into_iter().for_each(|action| action());
            Ok(0)
        }
    }

    #[test]
    fn a_job_that_turns_up_late_gets_a_free_lane() {
        let (half, short) = (&std::vec![7; TOTAL_READ_LEN][..], &[9; 100][..]);
        for cpu in Cpu::available() {
            let (queue, jobs) = mpsc::channel::<(_, std::boxed::Box<dyn Read>)>();
            let later = queue.clone();
            let add = move || later.send(("short", std::boxed::Box::new(short))).unwrap();
            let long = half.chain(OnRead(Some(add))).chain(half);
            queue.send(("long", std::boxed::Box::new(long))).unwrap();

            let mut finished = Vec::new();
            hash_readers::<Sha256, _>(cpu, jobs.try_iter(), |tag, digest| {
                finished.push((tag, digest.unwrap()));
            });
            if crate::scheduler::width::<<Sha256 as Serial>::Hash>(cpu) == 1 {
                finished.reverse();
            }
            let long = Sha256::digest(half.repeat(2));
            assert_eq!(finished, [("short", Sha256::digest(short)), ("long", long)]);
        }
    }
}
