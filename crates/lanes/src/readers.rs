//! Many messages that are read as they are hashed.

use std::io::{self, ErrorKind, Read};
use std::vec::Vec;

use digest::Output;
use hashlanes_constructions::{MAX_BLOCK_LEN, Serial};
use hashlanes_primitives::Cpu;

use crate::scheduler::{Feed, Refill, Scheduler};

/// Sixteen buffers of this size stay in a level-2 cache, and a read costs little more than its copy.
const READ_LEN: usize = 32 * 1024;

/// The standard digest of each reader's bytes, computed in SIMD lanes.
///
/// A job is a tag and a reader. The next is taken as soon as a lane is free, so at most 16 are open
/// at once. `done` gets each tag with its digest or its read error, in the order that they finish.
/// One thread reads them all in turn, so a reader that blocks stops the others.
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
        let empty = |_| Slot { job: None, buffer: Vec::new(), start: 0, end: 0 };
        let slots = (0..(self.width)(cpu)).map(empty).collect();
        (self.run)(cpu, &mut Readers { jobs, slots, done });
    }
}

struct Slot<T, R> {
    job: Option<(T, R)>,
    /// Room for an incomplete block, then one read.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

struct Readers<J, T, R, F> {
    jobs: J,
    slots: Vec<Slot<T, R>>,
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
        let Some(job) = self.jobs.next() else { return false };
        let slot = &mut self.slots[slot];
        slot.buffer.resize(MAX_BLOCK_LEN + READ_LEN, 0);
        (slot.job, slot.start, slot.end) = (Some(job), 0, 0);
        true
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
        let start = MAX_BLOCK_LEN - (slot.end - slot.start);
        slot.buffer.copy_within(slot.start..slot.end, start);
        (slot.start, slot.end) = (start, MAX_BLOCK_LEN);
        let (_, reader) = slot.job.as_mut().expect("the slot is open");
        match reader.read(&mut slot.buffer[MAX_BLOCK_LEN..]) {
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
