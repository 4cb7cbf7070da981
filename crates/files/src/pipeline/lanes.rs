//! A worker's batches, one for each algorithm, and the files whose buffers they are hashing.
//!
//! A batch runs only when it has enough streams with data to fill its lanes, unless no batch has.
//! Files that use different algorithms, or several, need no more care than that.

use hashlanes_registry::{Algorithm, Batch, Cpu, Start};

use super::parts::Value;
use super::reading::{Reading, Stream};
use crate::Digests;

/// About this much is read between rounds. More would leave the core's cache. Less would start a
/// round, which moves the state of every lane, for each small file.
const ROUND_BYTES: usize = 192 << 10;
/// Streams beyond this are not waited for.
const MOST_READY: usize = 64;
/// A batch that has too few streams runs anyway after this many rounds, so that a rare algorithm
/// holds up no results.
const PATIENCE: u32 = 16;
/// Beyond this many batches, unused ones are replaced.
const KEPT_BATCHES: usize = 16;

pub(super) struct Lanes {
    cpu: Cpu,
    batches: Vec<Slot>,
    /// The files that have bytes to hash, or are at their end.
    #[allow(clippy::vec_box, reason = "files move between queues and threads")]
    ready: Vec<Box<Reading>>,
    /// How many of them have bytes.
    with_data: usize,
    /// The bytes that were read since the last round.
    new_bytes: usize,
}

struct Slot {
    algorithm: Algorithm,
    batch: Batch,
    width: usize,
    open: usize,
    passed_over: u32,
}

/// What becomes of a file after a round.
pub(super) enum Spent {
    /// Its buffer has been hashed, and there is more to read.
    Hungry(Box<Reading>),
    Finished(Box<Reading>, Digests),
    /// It was a part of a file, and has this value.
    Part(Box<Reading>, Value),
}

impl Lanes {
    pub(super) fn new(cpu: Cpu) -> Self {
        Self { cpu, batches: Vec::new(), ready: Vec::new(), with_data: 0, new_bytes: 0 }
    }

    pub(super) fn open(&mut self, algorithm: Algorithm, start: Start<'_>) -> Stream {
        let known = self.batches.iter().position(|slot| slot.algorithm == algorithm);
        let at = known.unwrap_or_else(|| {
            let batch = algorithm.batch_on(self.cpu);
            let slot = Slot { algorithm, width: batch.width(), batch, open: 0, passed_over: 0 };
            let unused = self.batches.iter().position(|slot| slot.open == 0);
            match unused.filter(|_| self.batches.len() >= KEPT_BATCHES) {
                Some(at) => {
                    self.batches[at] = slot;
                    at
                }
                None => {
                    self.batches.push(slot);
                    self.batches.len() - 1
                }
            }
        });
        self.batches[at].open += 1;
        Stream { batch: at, id: self.batches[at].batch.open(start), taken: 0 }
    }

    pub(super) fn discard(&mut self, file: &mut Reading) {
        for stream in file.streams.drain(..) {
            self.batches[stream.batch].open -= 1;
            self.batches[stream.batch].batch.discard(stream.id);
        }
    }

    /// With this many files ready, at least one batch can fill its lanes.
    fn enough(&self) -> usize {
        let in_use = self.batches.iter().filter(|slot| slot.open > 0);
        (1 + in_use.map(|slot| slot.width - 1).sum::<usize>()).min(MOST_READY)
    }

    /// How many bytes to read at a time.
    pub(super) fn read_len(&self) -> usize {
        match self.enough() {
            ..=2 => 128 << 10,
            3..=8 => 64 << 10,
            _ => 32 << 10,
        }
    }

    /// Whether another file should be made ready before the next round. Short files come in
    /// greater numbers, so that their last blocks share lanes too.
    pub(super) fn wants_more(&self) -> bool {
        let enough = self.enough();
        self.ready.len() < 2 * enough + 12
            && (self.with_data < enough || self.new_bytes < ROUND_BYTES)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ready.is_empty()
    }

    pub(super) fn add(&mut self, file: Box<Reading>) {
        self.with_data += usize::from(file.filled > 0);
        self.new_bytes += file.filled;
        self.ready.push(file);
    }

    /// Hashes until the lanes want more, and hands over the files whose buffers are spent.
    pub(super) fn round(&mut self, spent: &mut Vec<Spent>) {
        let mut ran = false;
        for batch in 0..self.batches.len() {
            ran |= self.advance(batch, false);
        }
        if !ran && !self.ready.iter().any(|file| untaken(file) == 0) {
            (0..self.batches.len()).for_each(|batch| _ = self.advance(batch, true));
        }
        let mut ended = Vec::new();
        for file in self.ready.extract_if(.., |file| untaken(file) == 0) {
            match (file.at_end, &file.part) {
                (false, _) => spent.push(Spent::Hungry(file)),
                (true, Some(part)) if matches!(part.start().1, Start::Part(..)) => {
                    let (slot, mut value) = (&mut self.batches[file.streams[0].batch], Vec::new());
                    slot.open -= 1;
                    slot.batch
                        .finish_parts(&[file.streams[0].id], &mut |_, bytes| value.extend(bytes));
                    spent.push(Spent::Part(file, Value::Bytes(value)));
                }
                (true, _) => ended.push(file),
            }
        }
        self.with_data = self.ready.len();
        self.new_bytes = 0;
        self.finish(ended, spent);
    }

    /// Runs one batch, if it has enough streams with data or is forced. Returns whether it ran.
    fn advance(&mut self, batch: usize, force: bool) -> bool {
        let slot = &mut self.batches[batch];
        if slot.open == 0 {
            return false;
        }
        let mut slices = Vec::with_capacity(self.ready.len());
        let mut counters = Vec::with_capacity(self.ready.len());
        for file in &mut self.ready {
            let (bytes, streams) = file.bytes_and_streams();
            for stream in streams.iter_mut().filter(|s| s.batch == batch && s.taken < bytes.len()) {
                slices.push((stream.id, &bytes[stream.taken..]));
                counters.push((&mut stream.taken, bytes.len()));
            }
        }
        if slices.is_empty() {
            return false;
        }
        if slices.len() < slot.width && !force && slot.passed_over < PATIENCE {
            slot.passed_over += 1;
            return false;
        }
        slot.passed_over = 0;
        slot.batch.advance(&mut slices);
        for ((taken, filled), (_, left)) in counters.into_iter().zip(slices) {
            *taken = filled - left.len();
        }
        true
    }

    #[allow(clippy::vec_box, reason = "files move between queues and threads")]
    fn finish(&mut self, files: Vec<Box<Reading>>, spent: &mut Vec<Spent>) {
        if files.is_empty() {
            return;
        }
        let mut results = Vec::with_capacity(self.batches.len());
        for (batch, slot) in self.batches.iter_mut().enumerate() {
            let streams = files.iter().flat_map(|file| &file.streams);
            let ids: Vec<_> = streams.filter(|s| s.batch == batch).map(|s| s.id).collect();
            let mut digests = Vec::with_capacity(ids.len());
            if !ids.is_empty() {
                slot.open -= ids.len();
                slot.batch.finish(&ids, &mut |_, digest| digests.push(digest));
            }
            results.push(digests.into_iter());
        }
        for file in files {
            let digests: Digests =
                file.streams.iter().filter_map(|s| results[s.batch].next()).collect();
            spent.push(match file.part {
                Some(_) => Spent::Part(file, Value::Digest(digests[0])),
                None => Spent::Finished(file, digests),
            });
        }
    }
}

/// How many bytes of its buffer the slowest of a file's streams has yet to take.
fn untaken(file: &Reading) -> usize {
    file.streams.iter().map(|stream| file.filled - stream.taken).max().unwrap_or(0)
}
